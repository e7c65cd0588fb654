// Tuned policies for CUB, exported by cubtune. Export again rather than edit.
//
// A policy applies only to the architecture, types, offset width and operator that it was measured with.
// Everything else gets CUB's default.
//
// Speed-ups over CUB's default on sm_90 with I32 offsets: of the single policy, and of the function's rules.
// This file joins several exports. All but those marked UNGUARDED have met guard inputs.
//
// algorithm                   items    policy  function  notes
// adjacent_difference         I32       1.014            UNGUARDED
// batched_copy                I32                 1.015
// find_if                     I32                        CUB's default
// find_lower_bound            I32                 1.009
// find_upper_bound            I32                        CUB's default
// for_each                    I32                        CUB's default
// histogram_even              I32                 1.451
// histogram_multi_even        I32                 1.370  UNGUARDED
// histogram_multi_range       I32                 1.432  UNGUARDED
// histogram_range             I32                 1.865
// merge                       I32       1.008            UNGUARDED
// merge_pairs                 I32/I32                    CUB's default
// merge_sort_keys             I32                 1.016
// merge_sort_pairs            I32/I32                    CUB's default
// partition_flagged           I32                        CUB's default
// partition_if                I32                        CUB's default
// partition_three_way         I32       1.024            UNGUARDED
// radix_sort_keys             I32       1.022            UNGUARDED
// radix_sort_pairs            I32/I32                    CUB's default
// reduce_argmax               I32       1.008            UNGUARDED
// reduce_argmin               I32                        CUB's default
// reduce_by_key               I32/I32                    CUB's default
// reduce_deterministic        F32       1.012            UNGUARDED
// reduce_max                  I32                        CUB's default
// reduce_min                  I32                        CUB's default
// reduce_nondeterministic     I32                        CUB's default
// reduce_sum                  I32                        CUB's default
// rle_encode                  I32                        CUB's default
// rle_non_trivial_runs        I32                        CUB's default
// scan_by_key                 I32/I32   1.022            UNGUARDED
// scan_deterministic          F32       1.706     1.776
// scan_exclusive_sum          I32       1.050     1.094  UNGUARDED
// scan_inclusive              I32                 1.096
// segmented_radix_sort        I32                 1.457
// segmented_radix_sort_pairs  I32/I32                    CUB's default
// segmented_reduce            I32                        CUB's default
// segmented_reduce_fixed      I32       1.031            UNGUARDED
// segmented_scan              I32                 1.457
// segmented_sort              I32                        CUB's default
// segmented_sort_pairs        F32/I32             1.644
// select_flagged              I32                        CUB's default
// select_if                   I32                        CUB's default
// select_unique               I32                        CUB's default
// transform                   I32                        CUB's default
// unique_by_key               I32/I32   1.028            UNGUARDED
//
// Unless a result names another setup, it was measured on NVIDIA H100 80GB HBM3
// (GPU-8cf49cf0-2528-8c1e-1b49-41055a163bed) on 2026-12-30, with driver 580.178.04,
// nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).

#pragma once

#include <cub/device/device_adjacent_difference.cuh>
#include <cub/device/device_copy.cuh>
#include <cub/device/device_find.cuh>
#include <cub/device/device_for.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_merge.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_scan.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>

#include <cuda/execution.require.h>
#include <cuda/execution.tune.h>
#include <cuda/memory_resource>
#include <cuda/std/cstdint>
#include <cuda/std/type_traits>
#include <cuda/stream>

#if CCCL_VERSION != 3005000 && !defined(CUBTUNE_IGNORE_CCCL_VERSION)
#  pragma message("cubtune: tuned with CCCL 3.5.0, but compiled with another; tune again, or define " \
                  "CUBTUNE_IGNORE_CCCL_VERSION")
#endif

#ifdef CUB_WRAPPED_NAMESPACE
namespace cubtune
{
namespace cub = CUB_NS_QUALIFIER;
} // namespace cubtune
#endif // CUB_WRAPPED_NAMESPACE

#ifndef CUBTUNE_DETAIL_V1
#  define CUBTUNE_DETAIL_V1
namespace cubtune::detail
{
template <class T, class OffsetT, class MeasuredT, int MeasuredOffsetSize>
inline constexpr bool is_target =
  cuda::std::is_same_v<cuda::std::remove_cv_t<T>, MeasuredT> && cuda::std::is_integral_v<OffsetT>
  && sizeof(OffsetT) == MeasuredOffsetSize;

template <int Arch, int... Compiled>
inline constexpr bool is_among = ((10 * Arch == Compiled) || ...);

template <int Arch>
inline constexpr bool is_compiled_for = is_among<Arch, __CUDA_ARCH_LIST__>;

// Whether CUB would choose its policy for this compute capability on the current device. That depends on what each
// file is compiled for, so this and the functions that use it are static.
template <int Arch>
static bool runs_as()
{
  cuda::compute_capability cc{};
  return cub::detail::ptx_compute_cap(cc) == cudaSuccess && cc == cuda::compute_capability{Arch / 10, Arch % 10};
}

// A caller's own tuning, or requirements such as determinism, make it a call that was not measured.
template <class EnvT>
inline constexpr bool is_plain_env =
  !cuda::std::is_invocable_v<cuda::execution::__get_tuning_t, const EnvT&>
  && !cuda::std::is_invocable_v<cuda::execution::__get_requirements_t, const EnvT&>;

// The caller's stream and memory resource, with a policy selector.
template <class Selector, class EnvT>
auto with_tuning(const EnvT& env)
{
  cuda::stream_ref stream{cudaStream_t{}};
  if constexpr (cuda::std::is_invocable_v<cuda::get_stream_t, const EnvT&>)
  {
    stream = cuda::get_stream(env);
  }
  if constexpr (cuda::std::is_invocable_v<cuda::mr::get_memory_resource_t, const EnvT&>)
  {
    return cuda::std::execution::env{
      stream,
      cuda::std::execution::prop{cuda::mr::get_memory_resource, cuda::mr::get_memory_resource(env)},
      cuda::execution::tune(Selector{})};
  }
  else
  {
    return cuda::std::execution::env{stream, cuda::execution::tune(Selector{})};
  }
}
} // namespace cubtune::detail
#endif // CUBTUNE_DETAIL_V1

#ifndef CUBTUNE_PROBES_V1
#  define CUBTUNE_PROBES_V1
namespace cubtune::detail
{
// An algorithm whose policy or selector has changed in CUB gets this selector. CUB looks a selector up by the type that
// it returns, so this one tunes nothing.
struct changed
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability) const -> changed
  {
    return {};
  }
};

template <class Algorithm>
#ifndef CUBTUNE_IGNORE_CCCL_VERSION
[[deprecated("cubtune: this CCCL has changed the algorithm's policy, so it gets CUB's default; tune again")]]
#endif
changed announce_change();

// The message stays a warning under -Werror.
#pragma GCC diagnostic push
#pragma GCC diagnostic warning "-Wdeprecated-declarations"
template <class Algorithm>
struct if_changed
{
  using type = decltype(announce_change<Algorithm>());
};
#pragma GCC diagnostic pop

template <class Selector>
using policy_of = decltype(Selector{}(cuda::compute_capability{}));

template <class Selector>
inline constexpr bool is_unchanged = !cuda::std::is_same_v<Selector, changed>;

// It puts off the checks of a type until a mismatch is no error; in a pack of one, those of a template's arguments too.
template <class T, class>
struct put_off
{
  using type = T;
};

template <class T, class Until>
using late = typename put_off<T, Until>::type;

struct any_field
{
  template <class T>
  __host__ __device__ constexpr operator T() const;
};

template <class Struct, class Void, class... Fields>
struct field_count
{
  static constexpr int value = int{sizeof...(Fields)} - 1;
};

template <class Struct, class... Fields>
struct field_count<Struct, decltype(void(Struct{Fields{}...})), Fields...>
    : field_count<Struct, void, Fields..., any_field>
{};

template <int Count, class Struct>
using has_fields = cuda::std::enable_if_t<field_count<Struct, void>::value == Count>;

template <class...>
struct all_of
{};
} // namespace cubtune::detail
#endif // CUBTUNE_PROBES_V1

#ifndef CUBTUNE_STORAGE_V1
#  define CUBTUNE_STORAGE_V1
namespace cubtune::detail
{
// Most of CUB's two-phase functions take no tuning, so the caller's storage is lent to those that take an environment.
// If it is too small they get a null pointer, for which CUB only works out a size and launches nothing.
struct lent_storage
{
  void* storage;
  size_t capacity;
  size_t* needed;

  void* allocate_sync(size_t bytes, size_t /*alignment*/) const
  {
    *needed = bytes;
    return bytes <= capacity ? storage : nullptr;
  }
  void* allocate(cuda::stream_ref, size_t bytes, size_t alignment) const
  {
    return allocate_sync(bytes, alignment);
  }
  void deallocate_sync(void*, size_t, size_t) const noexcept {}
  void deallocate(cuda::stream_ref, void*, size_t, size_t) const noexcept {}

  bool operator==(const lent_storage& other) const
  {
    return storage == other.storage;
  }
  bool operator!=(const lent_storage& other) const
  {
    return storage != other.storage;
  }
};

// The size that it gives suits CUB's default too, so it can be used wherever CUB's own could. `untuned` sets `bytes`.
template <class Selector, class WithEnv, class Untuned>
cudaError_t in_two_phases(void* storage, size_t& bytes, cudaStream_t stream, Selector, WithEnv with_env,
    Untuned untuned)
{
  const size_t capacity   = storage ? bytes : 0;
  size_t needed           = 0;
  const cudaError_t tuned = with_env(cuda::std::execution::env{
    cuda::stream_ref{stream},
    cuda::std::execution::prop{cuda::mr::get_memory_resource, lent_storage{storage, capacity, &needed}},
    cuda::execution::tune(Selector{})});
  if (storage)
  {
    return needed <= capacity ? tuned : untuned();
  }
  const cudaError_t error = untuned();
  bytes                   = needed > bytes ? needed : bytes;
  return error;
}
} // namespace cubtune::detail
#endif // CUBTUNE_STORAGE_V1

// Some policies lose in some kinds of build. What depends on that has a name of its own in each kind, so that files
// built in different ways can be linked together.
#ifndef CUBTUNE_BUILD
#  if defined(CUBTUNE_FROM_PTX) && CUBTUNE_FROM_PTX
#    define CUBTUNE_IS_FROM_PTX true
#    define CUBTUNE_BUILD_NAME(kind) kind##_from_ptx
#  else
#    define CUBTUNE_IS_FROM_PTX false
#    define CUBTUNE_BUILD_NAME(kind) kind##_build
#  endif
#  ifdef __CUDACC_RDC__
#    define CUBTUNE_IS_RELOCATABLE true
#    define CUBTUNE_BUILD CUBTUNE_BUILD_NAME(relocatable)
#  else
#    define CUBTUNE_IS_RELOCATABLE false
#    define CUBTUNE_BUILD CUBTUNE_BUILD_NAME(whole)
#  endif
namespace cubtune::detail
{
[[maybe_unused]] static constexpr bool is_relocatable = CUBTUNE_IS_RELOCATABLE;
[[maybe_unused]] static constexpr bool is_from_ptx    = CUBTUNE_IS_FROM_PTX;
} // namespace cubtune::detail
#endif // CUBTUNE_BUILD

namespace cubtune
{
namespace detail
{
template <class T, class OffsetT>
using adjacent_difference_default =
  cub::detail::adjacent_difference::policy_selector_from_types<const T*, false>;

// ipt_5.tpb_384
struct adjacent_difference_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::AdjacentDifferencePolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::AdjacentDifferencePolicy{
        .threads_per_block = 384,
        .items_per_thread = 5,
        .load_algorithm = cub::BLOCK_LOAD_DIRECT,
        .load_modifier = cub::LOAD_DEFAULT,
        .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
      };
    }
    return adjacent_difference_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Each item less the one before it, out of place: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::adjacent_difference<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct adjacent_difference
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::adjacent_difference_default<T, OffsetT>{}(cuda::compute_capability{})), cub::AdjacentDifferencePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::AdjacentDifferencePolicy
  {
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_5.tpb_384
        // Score 1.014 (95% interval 1.006 to 1.023) over 4 workloads. Best 1.029x at elements=2^16; worst
        // 1.007x at elements=2^28.
        // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was
        // confirmed on.
        // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
        // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
        return cub::AdjacentDifferencePolicy{
          .threads_per_block = 384,
          .items_per_thread = 5,
          .load_algorithm = cub::BLOCK_LOAD_DIRECT,
          .load_modifier = cub::LOAD_DEFAULT,
          .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
        };
      }
    }
    return detail::adjacent_difference_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceAdjacentDifference::SubtractLeftCopy, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class OpT = cuda::std::minus<>, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t AdjacentDifference(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items, OpT difference_op = {},
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*> && cuda::std::is_same_v<OpT, cuda::std::minus<>>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceAdjacentDifference::SubtractLeftCopy(
        d_in, d_out, num_items, difference_op, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // No rules are confirmed; this is the policy of adjacent_difference.
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        return call(detail::adjacent_difference_i32_i32_sm90_1{});
      }
    }
  }
  return cub::DeviceAdjacentDifference::SubtractLeftCopy(d_in, d_out, num_items, difference_op, env);
}

namespace detail
{
template <class T, class OffsetT, class... One>
using batched_copy_in_cub =
  late<cub::detail::batch_memcpy::policy_selector, T>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto batched_copy_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.algorithm = {}, .lookback = {}})>,
  has_fields<2, decltype(decltype(Policy::lookback){.small_buffer = {}, .large_buffer = {}})>,
  has_fields<9, decltype(decltype(Policy::lookback.small_buffer){.threads_per_block = int{},
      .buffers_per_thread = int{}, .bytes_per_thread = int{}, .prefer_pow2_bits = bool{},
      .block_level_tile_size = int{}, .warp_level_threshold = int{}, .block_level_threshold = int{},
      .buffer_lookback_delay = {}, .block_lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.small_buffer.buffer_lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  has_fields<3, decltype(decltype(Policy::lookback.small_buffer.block_lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  has_fields<2, decltype(decltype(Policy::lookback.large_buffer){.threads_per_block = int{},
      .bytes_per_thread = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.small_buffer.buffer_lookback_delay.kind)::exponential_backon_jitter),
  decltype(decltype(Policy::lookback.small_buffer.block_lookback_delay.kind)::exponential_backon_jitter_window),
  decltype(decltype(Policy::lookback.small_buffer.buffer_lookback_delay.kind)::fixed_delay),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::BatchedCopyPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct batched_copy_lookup
{
  using type = typename if_changed<batched_copy_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct batched_copy_lookup<decltype(void(batched_copy_probe(policy_of<batched_copy_in_cub<T, OffsetT, One...>>{}))), T,
    OffsetT, One...>
{
  using type = batched_copy_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using batched_copy_default = typename batched_copy_lookup<void, T, OffsetT, void>::type;

// tpb_288.bpt_1.tlevbpt_16.ltpb_512.lbbpt_32.ppb_0.wlt_512.blt_1536.blns_2048.bldcid_5.bll2w_1230.buns_224.budcid_6.
// bul2w_875
template <class T>
struct batched_copy_i32_i32_sm90_1
{
  using Default = batched_copy_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .small_buffer = {
            .threads_per_block = 288,
            .buffers_per_thread = 1,
            .bytes_per_thread = 16,
            .prefer_pow2_bits = false,
            .block_level_tile_size = 16384,
            .warp_level_threshold = 512,
            .block_level_threshold = 1536,
            .buffer_lookback_delay = {
              .kind = decltype(Policy::lookback.small_buffer.buffer_lookback_delay.kind)::exponential_backon_jitter,
              .delay = 224,
              .l2_write_latency = 875,
            },
            .block_lookback_delay = {
              .kind = decltype(
                  Policy::lookback.small_buffer.block_lookback_delay.kind)::exponential_backon_jitter_window,
              .delay = 2048,
              .l2_write_latency = 1230,
            },
          },
          .large_buffer = {
            .threads_per_block = 512,
            .bytes_per_thread = 32,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

// tpb_224.bpt_4.tlevbpt_4.ltpb_1024.lbbpt_4.ppb_0.wlt_224.blt_2048.blns_1188.bldcid_5.bll2w_1190.buns_1904.budcid_1.
// bul2w_1010
template <class T>
struct batched_copy_i32_i32_sm90_2
{
  using Default = batched_copy_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .small_buffer = {
            .threads_per_block = 224,
            .buffers_per_thread = 4,
            .bytes_per_thread = 4,
            .prefer_pow2_bits = false,
            .block_level_tile_size = 4096,
            .warp_level_threshold = 224,
            .block_level_threshold = 2048,
            .buffer_lookback_delay = {
              .kind = decltype(Policy::lookback.small_buffer.buffer_lookback_delay.kind)::fixed_delay,
              .delay = 1904,
              .l2_write_latency = 1010,
            },
            .block_lookback_delay = {
              .kind = decltype(
                  Policy::lookback.small_buffer.block_lookback_delay.kind)::exponential_backon_jitter_window,
              .delay = 1188,
              .l2_write_latency = 1190,
            },
          },
          .large_buffer = {
            .threads_per_block = 1024,
            .bytes_per_thread = 4,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool batched_copy_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t batched_copy_rules([[maybe_unused]] long long buffers, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<batched_copy_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.015 (95% interval 1.001 to 1.028) over 48 workloads. Best 1.323x at
  // buffers=2^26,segment=4,layout=fixed,shuffled=0; worst 1.011x at
  // buffers=2^26,segment=4,layout=fixed,shuffled=1.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, log_normal_segments, heavy_tailed_segments, empty_segments,
  // huge_segment, segment_lengths): the worst is 0.985x, at
  // buffers=1573,segment=2^15,layout=fixed,shuffled=1,data=long_runs. It met 153 more while it was
  // chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (buffers > 1024 && buffers <= 4096)
      {
        return call(detail::batched_copy_i32_i32_sm90_1<PlainT>{});
      }
      if (buffers > (1 << 24))
      {
        return call(detail::batched_copy_i32_i32_sm90_2<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Copies of many buffers of different sizes: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::batched_copy<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct batched_copy
{
  using Default = detail::batched_copy_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceCopy::Batched, with a policy chosen at run time.
template <class SourcesT, class DestinationsT, class SizeIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t BatchedCopy(
  SourcesT input_it, DestinationsT output_it, SizeIteratorT sizes, cuda::std::int64_t num_ranges,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceCopy::Batched(input_it, output_it, sizes, num_ranges, env);
  };
  using T = cub::detail::it_value_t<cub::detail::it_value_t<SourcesT>>;
  using OffsetT = cub::detail::it_value_t<SizeIteratorT>;
  if constexpr (detail::batched_copy_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<SourcesT> && cuda::std::is_pointer_v<cub::detail::it_value_t<SourcesT>>
      && cuda::std::is_pointer_v<DestinationsT> && cuda::std::is_pointer_v<SizeIteratorT>
      && cuda::std::is_same_v<cub::detail::it_value_t<DestinationsT>, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceCopy::Batched(input_it, output_it, sizes, num_ranges,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::batched_copy_rules<T, OffsetT>(static_cast<long long>(num_ranges), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class SourcesT, class DestinationsT, class SizeIteratorT>
static cudaError_t BatchedCopy(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  SourcesT input_it, DestinationsT output_it, SizeIteratorT sizes, cuda::std::int64_t num_ranges,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceCopy::Batched(d_temp_storage, temp_storage_bytes, input_it, output_it, sizes, num_ranges, stream);
  };
  using T = cub::detail::it_value_t<cub::detail::it_value_t<SourcesT>>;
  using OffsetT = cub::detail::it_value_t<SizeIteratorT>;
  if constexpr (detail::batched_copy_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<SourcesT> && cuda::std::is_pointer_v<cub::detail::it_value_t<SourcesT>>
      && cuda::std::is_pointer_v<DestinationsT> && cuda::std::is_pointer_v<SizeIteratorT>
      && cuda::std::is_same_v<cub::detail::it_value_t<DestinationsT>, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceCopy::Batched(input_it, output_it, sizes, num_ranges, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::batched_copy_rules<T, OffsetT>(static_cast<long long>(num_ranges), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using find_if_in_cub =
  cub::detail::find::policy_selector_from_types<late<T, One>...>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto find_if_probe(Policy) -> all_of<
  has_fields<4, decltype(Policy{.threads_per_block = int{}, .items_per_thread = int{}, .vec_size = int{},
      .load_modifier = {}})>,
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::FindIfPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct find_if_lookup
{
  using type = typename if_changed<find_if_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct find_if_lookup<decltype(void(find_if_probe(policy_of<find_if_in_cub<T, OffsetT, One...>>{}))), T, OffsetT,
    One...>
{
  using type = find_if_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using find_if_default = typename find_if_lookup<void, T, OffsetT, void>::type;
} // namespace detail

//! The first item that satisfies a predicate (any, though measured with a comparison): one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::find_if<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct find_if
{
  using Default = detail::find_if_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceFind::FindIf, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class PredicateT, class OffsetT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t FindIf(
  InputIteratorT d_in, OutputIteratorT d_out, PredicateT predicate, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceFind::FindIf(d_in, d_out, predicate, num_items, env);
  };
  return untuned();
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class PredicateT, class OffsetT>
static cudaError_t FindIf(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, PredicateT predicate, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceFind::FindIf(d_temp_storage, temp_storage_bytes, d_in, d_out, predicate, num_items, stream);
  };
  return untuned();
}

namespace detail
{
template <class T, class OffsetT, class... One>
using find_lower_bound_in_cub =
  cub::detail::find_bound_sorted_values::policy_selector_from_types<late<T, One>..., T>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto find_lower_bound_probe(Policy) -> all_of<
  has_fields<3, decltype(Policy{.threads_per_block = int{}, .items_per_thread = int{}, .load_modifier = {}})>,
  decltype(decltype(Policy::load_modifier)::LOAD_DEFAULT),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::FindBoundSortedValuesPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct find_lower_bound_lookup
{
  using type = typename if_changed<find_lower_bound_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct find_lower_bound_lookup<decltype(
    void(find_lower_bound_probe(policy_of<find_lower_bound_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = find_lower_bound_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using find_lower_bound_default = typename find_lower_bound_lookup<void, T, OffsetT, void>::type;

// threads_per_block=96,items_per_thread=3,load_modifier=LOAD_DEFAULT
template <class T>
struct find_lower_bound_i32_i32_sm90_1
{
  using Default = find_lower_bound_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 96,
        .items_per_thread = 3,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool find_lower_bound_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t find_lower_bound_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<find_lower_bound_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.009 (95% interval 1.002 to 1.016) over 12 workloads, and confirmed on 6 more between and
  // beyond them. Best 1.087x at elements=2^18,percent=1; worst 1.028x at elements=2^13,percent=1.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, few_selected, some_selected, most_selected): the worst is 0.987x, at
  // elements=108064,percent=100,pointers=misaligned,cache=warm. It met 128 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 4096 && elements <= (1 << 18))
      {
        return call(detail::find_lower_bound_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Lower bounds of sorted needles in a sorted range: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::find_lower_bound<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct find_lower_bound
{
  using Default = detail::find_lower_bound_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceFind::LowerBoundSortedValues, with a policy chosen at run time.
template <class RangeIteratorT, class OffsetT, class ValuesIteratorT, class OutputIteratorT, class CompareOpT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t FindLowerBound(
  RangeIteratorT d_range, OffsetT range_num_items, ValuesIteratorT d_values, OffsetT values_num_items,
      OutputIteratorT d_output, CompareOpT comp,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceFind::LowerBoundSortedValues(d_range, range_num_items, d_values, values_num_items, d_output, comp,
        env);
  };
  using T = cub::detail::it_value_t<RangeIteratorT>;
  if constexpr (detail::find_lower_bound_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<RangeIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<cub::detail::it_value_t<ValuesIteratorT>, T>
      && cuda::std::is_same_v<OutputIteratorT, OffsetT*> && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceFind::LowerBoundSortedValues(d_range, range_num_items, d_values, values_num_items, d_output,
          comp, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::find_lower_bound_rules<T, OffsetT>(static_cast<long long>(range_num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class RangeIteratorT, class OffsetT, class ValuesIteratorT, class OutputIteratorT, class CompareOpT>
static cudaError_t FindLowerBound(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  RangeIteratorT d_range, OffsetT range_num_items, ValuesIteratorT d_values, OffsetT values_num_items,
      OutputIteratorT d_output, CompareOpT comp,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceFind::LowerBoundSortedValues(d_temp_storage, temp_storage_bytes, d_range, range_num_items,
        d_values, values_num_items, d_output, comp, stream);
  };
  using T = cub::detail::it_value_t<RangeIteratorT>;
  if constexpr (detail::find_lower_bound_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<RangeIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<cub::detail::it_value_t<ValuesIteratorT>, T>
      && cuda::std::is_same_v<OutputIteratorT, OffsetT*> && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceFind::LowerBoundSortedValues(d_range, range_num_items, d_values, values_num_items, d_output,
          comp, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::find_lower_bound_rules<T, OffsetT>(static_cast<long long>(range_num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT>
using find_upper_bound_default =
  cub::detail::find_bound_sorted_values::policy_selector_from_types<T, T>;
} // namespace detail

//! Upper bounds of sorted needles in a sorted range: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::find_upper_bound<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct find_upper_bound
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::find_upper_bound_default<T, OffsetT>{}(cuda::compute_capability{})), cub::FindBoundSortedValuesPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::FindBoundSortedValuesPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::find_upper_bound_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceFind::UpperBoundSortedValues, with a policy chosen at run time.
template <class RangeIteratorT, class OffsetT, class ValuesIteratorT, class OutputIteratorT, class CompareOpT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t FindUpperBound(
  RangeIteratorT d_range, OffsetT range_num_items, ValuesIteratorT d_values, OffsetT values_num_items, OutputIteratorT d_output, CompareOpT comp,
  const EnvT& env = {})
{
  return cub::DeviceFind::UpperBoundSortedValues(d_range, range_num_items, d_values, values_num_items, d_output, comp, env);
}

namespace detail
{
template <class T, class OffsetT>
using for_each_default =
  cub::detail::for_each::policy_selector;
} // namespace detail

//! An operator on every item (any, though measured with one that reads it): one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::for_each<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct for_each
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::for_each_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ForPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ForPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::for_each_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceFor::ForEachN, with a policy chosen at run time.
template <class InputIteratorT, class OffsetT, class OpT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ForEach(
  InputIteratorT first, OffsetT num_items, OpT op,
  const EnvT& env = {})
{
  return cub::DeviceFor::ForEachN(first, num_items, op, env);
}

namespace detail
{
template <class T, class OffsetT>
using histogram_even_default =
  cub::detail::histogram::policy_selector_from_types<T, int, 1, 1, true>;

// ipt_1.tpb_1024.rle_1.ws_0.mem_1.ld_1.laid_0.vec_0 with init_kernel_pdl_trigger_max_bins=65536
struct histogram_even_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 1024,
        .pixels_per_thread = 1,
        .vec_size = 1,
        .load_algorithm = cub::BLOCK_LOAD_DIRECT,
        .load_modifier = cub::LOAD_LDG,
        .rle_compress = true,
        .mem_preference = cub::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 65536,
      };
    }
    return histogram_even_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};

// ipt_8.tpb_1024.rle_0.ws_0.mem_1.ld_0.laid_2.vec_2 with load_modifier=LOAD_CS,init_kernel_pdl_trigger_max_bins=65536
struct histogram_even_i32_i32_sm90_2
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 1024,
        .pixels_per_thread = 8,
        .vec_size = 4,
        .load_algorithm = cub::BLOCK_LOAD_STRIPED,
        .load_modifier = cub::LOAD_CS,
        .rle_compress = false,
        .mem_preference = cub::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 65536,
      };
    }
    return histogram_even_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};

// ipt_25.tpb_1024.rle_1.ws_1.mem_1.ld_0.laid_2.vec_0 with init_kernel_pdl_trigger_max_bins=65536
struct histogram_even_i32_i32_sm90_3
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 1024,
        .pixels_per_thread = 25,
        .vec_size = 1,
        .load_algorithm = cub::BLOCK_LOAD_STRIPED,
        .load_modifier = cub::LOAD_DEFAULT,
        .rle_compress = true,
        .mem_preference = cub::SMEM,
        .use_work_stealing = true,
        .init_kernel_pdl_trigger_max_bins = 65536,
      };
    }
    return histogram_even_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Histogram of one channel over evenly spaced bins: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::histogram_even<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct histogram_even
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::histogram_even_default<T, OffsetT>{}(cuda::compute_capability{})), cub::HistogramPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::histogram_even_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceHistogram::HistogramEven, with a policy chosen at run time.
template <class SampleIteratorT, class CounterT, class LevelT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t HistogramEven(
  SampleIteratorT d_samples, CounterT* d_histogram, int num_levels, LevelT lower_level, LevelT upper_level, OffsetT num_samples,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<SampleIteratorT> && cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceHistogram::HistogramEven(
        d_samples, d_histogram, num_levels, lower_level, upper_level, num_samples, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // Score 1.451 (95% interval 1.428 to 1.474) over 32 workloads, and confirmed on 130 more between and
    // beyond them. Best 4.008x at elements=2^16,bins=2^21,entropy=0.201; worst 0.994x at
    // elements=2^24,bins=2048,entropy=0.201.
    // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
    // few_values, long_runs, misaligned, warm, entropies): the worst is 0.986x, at
    // elements=1211956,bins=6,entropy=1,data=single_bin,cache=warm. It met 460 more while it was chosen.
    // Built with -rdc=true, it holds. Built from PTX, it holds.
    // Measured on NVIDIA H100 80GB HBM3 (GPU-9226abdb-4e63-0db9-7812-5e56ab95d38a) on 2026-12-29, with
    // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        const auto elements = static_cast<long long>(num_samples);
        const auto bins = static_cast<long long>(num_levels - 1);
        if (elements <= (1 << 20) && bins <= 256)
        {
          return call(detail::histogram_even_i32_i32_sm90_1{});
        }
        if (elements > (1 << 20) && bins <= 256)
        {
          return call(detail::histogram_even_i32_i32_sm90_2{});
        }
        if (elements <= (1 << 16) && bins > 256 && bins <= (1 << 18))
        {
          return call(detail::histogram_even_i32_i32_sm90_1{});
        }
        if (bins > (1 << 18) && bins <= (3 << 21))
        {
          return call(detail::histogram_even_i32_i32_sm90_3{});
        }
      }
    }
  }
  return cub::DeviceHistogram::HistogramEven(d_samples, d_histogram, num_levels, lower_level, upper_level, num_samples, env);
}

namespace detail
{
template <class T, class OffsetT>
using histogram_multi_even_default =
  cub::detail::histogram::policy_selector_from_types<T, int, 4, 3, true>;

// No rule uses this name, which stands for CUB's default.
using histogram_multi_even_i32_i32_sm90_1 = histogram_multi_even_default<cuda::std::int32_t, cuda::std::int32_t>;

// ipt_4.tpb_512.rle_1.ws_1.mem_1.ld_1.laid_1.vec_2
struct histogram_multi_even_i32_i32_sm90_2
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 512,
        .pixels_per_thread = 4,
        .vec_size = 4,
        .load_algorithm = cub::BLOCK_LOAD_WARP_TRANSPOSE,
        .load_modifier = cub::LOAD_LDG,
        .rle_compress = true,
        .mem_preference = cub::SMEM,
        .use_work_stealing = true,
        .init_kernel_pdl_trigger_max_bins = 65536,
      };
    }
    return histogram_multi_even_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};

// ipt_11.tpb_1024.rle_1.ws_0.mem_1.ld_0.laid_0.vec_1
struct histogram_multi_even_i32_i32_sm90_3
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 1024,
        .pixels_per_thread = 11,
        .vec_size = 2,
        .load_algorithm = cub::BLOCK_LOAD_DIRECT,
        .load_modifier = cub::LOAD_DEFAULT,
        .rle_compress = true,
        .mem_preference = cub::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 4194304,
      };
    }
    return histogram_multi_even_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Histograms of three of four channels over evenly spaced bins: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::histogram_multi_even<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct histogram_multi_even
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::histogram_multi_even_default<T, OffsetT>{}(cuda::compute_capability{})), cub::HistogramPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::histogram_multi_even_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceHistogram::MultiHistogramEven<Channels, Active>, with a policy chosen at run time.
template <int Channels, int Active, class SampleIteratorT, class CounterT, class LevelT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t MultiHistogramEven(
  SampleIteratorT d_samples, cuda::std::array<CounterT*, Active> d_histogram, cuda::std::array<int, Active> num_levels, cuda::std::array<LevelT, Active> lower_level, cuda::std::array<LevelT, Active> upper_level, OffsetT num_pixels,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (Channels == 4 && Active == 3 && cuda::std::is_pointer_v<SampleIteratorT> && cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceHistogram::MultiHistogramEven<Channels, Active>(
        d_samples, d_histogram, num_levels, lower_level, upper_level, num_pixels, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // Score 1.370 (95% interval 1.347 to 1.393) over 32 workloads, and confirmed on 332 more between and
    // beyond them. Best 4.481x at elements=2^13,bins=2^21,entropy=0.201; worst 0.987x at
    // elements=2^26,bins=49152,entropy=0.201.
    // Those figures include two rules that are left out here, because their policy races. CUB's default
    // serves their regions.
    // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was confirmed
    // on.
    // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
    // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (num_levels[0] == num_levels[1] && num_levels[0] == num_levels[2] && detail::runs_as<90>())
      {
        const auto elements = static_cast<long long>(num_pixels);
        const auto bins = static_cast<long long>(num_levels[0] - 1);
        if (elements >= (1 << 20) && bins > 256 && bins < (3 << 14))
        {
          return call(detail::histogram_multi_even_i32_i32_sm90_2{});
        }
        if (elements > (1 << 16) && elements <= (1 << 26) && bins >= (3 << 14) && bins < (1 << 19))
        {
          return call(detail::histogram_multi_even_i32_i32_sm90_3{});
        }
        if (elements <= (1 << 28) && bins >= (1 << 19))
        {
          return call(detail::histogram_multi_even_i32_i32_sm90_3{});
        }
      }
    }
  }
  return cub::DeviceHistogram::MultiHistogramEven<Channels, Active>(d_samples, d_histogram, num_levels, lower_level, upper_level, num_pixels, env);
}

namespace detail
{
template <class T, class OffsetT>
using histogram_multi_range_default =
  cub::detail::histogram::policy_selector_from_types<T, int, 4, 3, false>;

// ipt_1.tpb_1024.rle_1.ws_0.mem_1.ld_0.laid_0.vec_2
struct histogram_multi_range_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 1024,
        .pixels_per_thread = 1,
        .vec_size = 4,
        .load_algorithm = cub::BLOCK_LOAD_DIRECT,
        .load_modifier = cub::LOAD_DEFAULT,
        .rle_compress = true,
        .mem_preference = cub::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 2048,
      };
    }
    return histogram_multi_range_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};

// ipt_1.tpb_704.rle_1.ws_1.mem_1.ld_0.laid_0.vec_1
struct histogram_multi_range_i32_i32_sm90_2
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 704,
        .pixels_per_thread = 1,
        .vec_size = 2,
        .load_algorithm = cub::BLOCK_LOAD_DIRECT,
        .load_modifier = cub::LOAD_DEFAULT,
        .rle_compress = true,
        .mem_preference = cub::SMEM,
        .use_work_stealing = true,
        .init_kernel_pdl_trigger_max_bins = 65536,
      };
    }
    return histogram_multi_range_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};

// ipt_12.tpb_1024.rle_1.ws_0.mem_1.ld_1.laid_0.vec_0
struct histogram_multi_range_i32_i32_sm90_3
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 1024,
        .pixels_per_thread = 12,
        .vec_size = 1,
        .load_algorithm = cub::BLOCK_LOAD_DIRECT,
        .load_modifier = cub::LOAD_LDG,
        .rle_compress = true,
        .mem_preference = cub::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 4194304,
      };
    }
    return histogram_multi_range_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Histograms of three of four channels over lists of levels: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::histogram_multi_range<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct histogram_multi_range
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::histogram_multi_range_default<T, OffsetT>{}(cuda::compute_capability{})), cub::HistogramPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::histogram_multi_range_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceHistogram::MultiHistogramRange<Channels, Active>, with a policy chosen at run time.
template <int Channels, int Active, class SampleIteratorT, class CounterT, class LevelT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t MultiHistogramRange(
  SampleIteratorT d_samples, cuda::std::array<CounterT*, Active> d_histogram, cuda::std::array<int, Active> num_levels, cuda::std::array<const LevelT*, Active> d_levels, OffsetT num_pixels,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (Channels == 4 && Active == 3 && cuda::std::is_pointer_v<SampleIteratorT> && cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceHistogram::MultiHistogramRange<Channels, Active>(
        d_samples, d_histogram, num_levels, d_levels, num_pixels, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // Score 1.432 (95% interval 1.414 to 1.451) over 32 workloads, and confirmed on 332 more between and
    // beyond them. Best 4.156x at elements=2^13,bins=2^21,entropy=0.201; worst 0.974x at
    // elements=2^26,bins=768,entropy=0.201.
    // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was confirmed
    // on.
    // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
    // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (num_levels[0] == num_levels[1] && num_levels[0] == num_levels[2] && detail::runs_as<90>())
      {
        const auto elements = static_cast<long long>(num_pixels);
        const auto bins = static_cast<long long>(num_levels[0] - 1);
        if (bins <= 256)
        {
          return call(detail::histogram_multi_range_i32_i32_sm90_1{});
        }
        if (elements <= (1 << 18) && bins > 256 && bins < 2048)
        {
          return call(detail::histogram_multi_range_i32_i32_sm90_2{});
        }
        if (elements <= (1 << 20) && bins >= 2048 && bins <= 6144)
        {
          return call(detail::histogram_multi_range_i32_i32_sm90_2{});
        }
        if (elements <= (1 << 16) && bins > 6144 && bins < (1 << 19))
        {
          return call(detail::histogram_multi_range_i32_i32_sm90_1{});
        }
        if (elements >= (1 << 18) && elements <= (1 << 24) && bins >= (3 << 14) && bins < (1 << 19))
        {
          return call(detail::histogram_multi_range_i32_i32_sm90_3{});
        }
        if (bins >= (1 << 19))
        {
          return call(detail::histogram_multi_range_i32_i32_sm90_3{});
        }
      }
    }
  }
  return cub::DeviceHistogram::MultiHistogramRange<Channels, Active>(d_samples, d_histogram, num_levels, d_levels, num_pixels, env);
}

namespace detail
{
template <class T, class OffsetT>
using histogram_range_default =
  cub::detail::histogram::policy_selector_from_types<T, int, 1, 1, false>;

// ipt_1.tpb_1024.rle_0.ws_1.mem_1.ld_0.laid_0.vec_0 with init_kernel_pdl_trigger_max_bins=0
struct histogram_range_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 1024,
        .pixels_per_thread = 1,
        .vec_size = 1,
        .load_algorithm = cub::BLOCK_LOAD_DIRECT,
        .load_modifier = cub::LOAD_DEFAULT,
        .rle_compress = false,
        .mem_preference = cub::SMEM,
        .use_work_stealing = true,
        .init_kernel_pdl_trigger_max_bins = 0,
      };
    }
    return histogram_range_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};

// ipt_4.tpb_1024.rle_0.ws_0.mem_1.ld_0.laid_0.vec_0 with init_kernel_pdl_trigger_max_bins=0
struct histogram_range_i32_i32_sm90_2
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 1024,
        .pixels_per_thread = 4,
        .vec_size = 1,
        .load_algorithm = cub::BLOCK_LOAD_DIRECT,
        .load_modifier = cub::LOAD_DEFAULT,
        .rle_compress = false,
        .mem_preference = cub::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 0,
      };
    }
    return histogram_range_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};

// ipt_25.tpb_1024.rle_0.ws_0.mem_2.ld_1.laid_2.vec_0 with init_kernel_pdl_trigger_max_bins=256
struct histogram_range_i32_i32_sm90_3
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::HistogramPolicy{
        .threads_per_block = 1024,
        .pixels_per_thread = 25,
        .vec_size = 1,
        .load_algorithm = cub::BLOCK_LOAD_STRIPED,
        .load_modifier = cub::LOAD_LDG,
        .rle_compress = false,
        .mem_preference = cub::BLEND,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 256,
      };
    }
    return histogram_range_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Histogram of one channel over a list of levels: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::histogram_range<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct histogram_range
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::histogram_range_default<T, OffsetT>{}(cuda::compute_capability{})), cub::HistogramPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::HistogramPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::histogram_range_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceHistogram::HistogramRange, with a policy chosen at run time.
template <class SampleIteratorT, class CounterT, class LevelT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t HistogramRange(
  SampleIteratorT d_samples, CounterT* d_histogram, int num_levels, const LevelT* d_levels, OffsetT num_samples,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<SampleIteratorT> && cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceHistogram::HistogramRange(
        d_samples, d_histogram, num_levels, d_levels, num_samples, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // Score 1.865 (95% interval 1.834 to 1.896) over 32 workloads, and confirmed on 124 more between and
    // beyond them. Best 3.640x at elements=2^16,bins=2^21,entropy=0.201; worst 0.984x at
    // elements=2^28,bins=2048,entropy=0.201.
    // Audited on 310 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
    // few_values, long_runs, misaligned, warm, entropies): the worst is 1.047x, at
    // elements=1,bins=38,entropy=0.544,data=sorted. It met 1130 more while it was chosen.
    // Built with -rdc=true, it holds. Built from PTX, it holds.
    // Measured on NVIDIA H100 80GB HBM3 (GPU-fe025882-62f5-d2e9-5949-7782bc42acd9) on 2026-12-29, with
    // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        const auto elements = static_cast<long long>(num_samples);
        const auto bins = static_cast<long long>(num_levels - 1);
        if (elements <= (1 << 16) && bins <= (1 << 20))
        {
          return call(detail::histogram_range_i32_i32_sm90_1{});
        }
        if (elements > (1 << 16) && bins <= 256)
        {
          return call(detail::histogram_range_i32_i32_sm90_2{});
        }
        if (elements <= (1 << 26) && bins > (1 << 20) && bins <= (3 << 21))
        {
          return call(detail::histogram_range_i32_i32_sm90_3{});
        }
      }
    }
  }
  return cub::DeviceHistogram::HistogramRange(d_samples, d_histogram, num_levels, d_levels, num_samples, env);
}

namespace detail
{
template <class T, class OffsetT>
using merge_default =
  cub::detail::merge::policy_selector_from_types<const T*, cub::NullType*, const T*, cub::NullType*, cuda::std::int64_t>;

// threads_per_block=672,items_per_thread=12,load_modifier=LOAD_LDG,store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,use_bulk_copy_for_keys=true
struct merge_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::MergePolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      const auto fallback = merge_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
      return cub::MergePolicy{
        .threads_per_block = 672,
        .items_per_thread = 12,
        .load_modifier = cub::LOAD_LDG,
        .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
        .use_bulk_copy_for_keys = true,
        .use_bulk_copy_for_values = fallback.use_bulk_copy_for_values,
        .unroll = fallback.unroll,
      };
    }
    return merge_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Merge of two sorted sequences of keys: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::merge<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct merge
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::merge_default<T, OffsetT>{}(cuda::compute_capability{})), cub::MergePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::MergePolicy
  {
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // threads_per_block=672,items_per_thread=12,load_modifier=LOAD_LDG,store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,use_bulk_copy_for_keys=true
        // Score 1.008 (95% interval 1.001 to 1.016) over 8 workloads. Best 1.046x at elements=2^20,entropy=1;
        // worst 0.986x at elements=2^16,entropy=0.201.
        // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was
        // confirmed on.
        // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
        // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
        const auto fallback = detail::merge_default<T, OffsetT>{}(cc);
        return cub::MergePolicy{
          .threads_per_block = 672,
          .items_per_thread = 12,
          .load_modifier = cub::LOAD_LDG,
          .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
          .use_bulk_copy_for_keys = true,
          .use_bulk_copy_for_values = fallback.use_bulk_copy_for_values,
          .unroll = fallback.unroll,
        };
      }
    }
    return detail::merge_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceMerge::MergeKeys, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class CompareOpT = cuda::std::less<>, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t Merge(
  InputIteratorT keys_in1, OffsetT num_keys1, InputIteratorT keys_in2, OffsetT num_keys2, OutputIteratorT keys_out, CompareOpT compare_op = {},
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*> && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceMerge::MergeKeys(
        keys_in1, num_keys1, keys_in2, num_keys2, keys_out, compare_op, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // No rules are confirmed; this is the policy of merge.
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        return call(detail::merge_i32_i32_sm90_1{});
      }
    }
  }
  return cub::DeviceMerge::MergeKeys(keys_in1, num_keys1, keys_in2, num_keys2, keys_out, compare_op, env);
}

namespace detail
{
template <class T, class V, class OffsetT>
using merge_pairs_default =
  cub::detail::merge::policy_selector_from_types<const T*, const V*, const T*, const V*, cuda::std::int64_t>;
} // namespace detail

//! Merge of two sorted sequences of keys with values: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::merge_pairs<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct merge_pairs
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::merge_pairs_default<T, V, OffsetT>{}(cuda::compute_capability{})), cub::MergePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::MergePolicy
  {
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    return detail::merge_pairs_default<T, V, OffsetT>{}(cc);
  }
};

//! cub::DeviceMerge::MergePairs, with a policy chosen at run time.
template <class KeysIteratorT, class ValuesIteratorT, class KeysOutIteratorT, class ValuesOutIteratorT, class OffsetT, class CompareOpT = cuda::std::less<>, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t MergePairs(
  KeysIteratorT keys_in1, ValuesIteratorT values_in1, OffsetT num_keys1, KeysIteratorT keys_in2, ValuesIteratorT values_in2, OffsetT num_keys2, KeysOutIteratorT keys_out, ValuesOutIteratorT values_out, CompareOpT compare_op = {},
  const EnvT& env = {})
{
  return cub::DeviceMerge::MergePairs(keys_in1, values_in1, num_keys1, keys_in2, values_in2, num_keys2, keys_out, values_out, compare_op, env);
}

namespace detail
{
template <class T, class OffsetT>
using merge_sort_keys_default =
  cub::detail::merge_sort::policy_selector_from_types<T*>;

// trp_1.ld_1.ipt_18.tpb_9
struct merge_sort_keys_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::MergeSortPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      const auto fallback = merge_sort_keys_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
      return cub::MergeSortPolicy{
        .threads_per_block = 512,
        .items_per_thread = 18,
        .load_algorithm = cub::BLOCK_LOAD_WARP_TRANSPOSE,
        .load_modifier = cub::LOAD_LDG,
        .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
        .unroll = fallback.unroll,
      };
    }
    return merge_sort_keys_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Merge sort of keys into a copy: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::merge_sort_keys<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct merge_sort_keys
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::merge_sort_keys_default<T, OffsetT>{}(cuda::compute_capability{})), cub::MergeSortPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::MergeSortPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::merge_sort_keys_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceMergeSort::SortKeysCopy, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class CompareOpT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t MergeSortKeys(
  InputIteratorT d_input_keys, OutputIteratorT d_output_keys, OffsetT num_items, CompareOpT compare_op,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*> && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceMergeSort::SortKeysCopy(
        d_input_keys, d_output_keys, num_items, compare_op, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // Score 1.016 (95% interval 1.012 to 1.021) over 8 workloads, and confirmed on 2 more between and
    // beyond them. Best 1.063x at elements=2^28,entropy=1; worst 0.999x at elements=2^24,entropy=1.
    // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
    // long_runs, misaligned, warm, entropies): the worst is 1.011x, at
    // elements=19583051,entropy=0.201,data=nearly_sorted,pointers=misaligned. It met 402 more while it
    // was chosen.
    // NOT GUARDED: even_steps.
    // Built with -rdc=true, 1 of its policies loses (0.751x at elements=2^28,entropy=1), so such a build
    // gets CUB's default in its place. Built from PTX, it holds.
    // Measured on NVIDIA H100 80GB HBM3 (GPU-fe025882-62f5-d2e9-5949-7782bc42acd9) on 2026-12-29, with
    // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        const auto elements = static_cast<long long>(num_items);
        if (elements > (1 << 24))
        {
          if constexpr (!(detail::is_relocatable))
          {
            return call(detail::merge_sort_keys_i32_i32_sm90_1{});
          }
        }
      }
    }
  }
  return cub::DeviceMergeSort::SortKeysCopy(d_input_keys, d_output_keys, num_items, compare_op, env);
}

namespace detail
{
template <class T, class V, class OffsetT>
using merge_sort_pairs_default =
  cub::detail::merge_sort::policy_selector_from_types<T*>;
} // namespace detail

//! Merge sort of keys with values into copies: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::merge_sort_pairs<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct merge_sort_pairs
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::merge_sort_pairs_default<T, V, OffsetT>{}(cuda::compute_capability{})), cub::MergeSortPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::MergeSortPolicy
  {
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    return detail::merge_sort_pairs_default<T, V, OffsetT>{}(cc);
  }
};

//! cub::DeviceMergeSort::SortPairsCopy, with a policy chosen at run time.
template <class KeysIteratorT, class ValuesIteratorT, class KeysOutIteratorT, class ValuesOutIteratorT, class OffsetT, class CompareOpT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t MergeSortPairs(
  KeysIteratorT d_input_keys, ValuesIteratorT d_input_values, KeysOutIteratorT d_output_keys, ValuesOutIteratorT d_output_values, OffsetT num_items, CompareOpT compare_op,
  const EnvT& env = {})
{
  return cub::DeviceMergeSort::SortPairsCopy(d_input_keys, d_input_values, d_output_keys, d_output_values, num_items, compare_op, env);
}

namespace detail
{
template <class T, class OffsetT>
struct partition_flagged_default
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::PartitionPolicy
  {
    const auto policy = cub::detail::select::policy_selector_from_types<const T*, const bool*, T*, cub::detail::choose_signed_offset_t<OffsetT>, cub::SelectImpl::Partition>{}(cc);
    return {cub::PartitionAlgorithm::lookback, {policy.lookback.threads_per_block, policy.lookback.items_per_thread, policy.lookback.load_algorithm, policy.lookback.load_modifier, policy.lookback.scan_algorithm, policy.lookback.lookback_delay}};
  }
};
} // namespace detail

//! A partition of the items whose flags are set: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::partition_flagged<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct partition_flagged
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::partition_flagged_default<T, OffsetT>{}(cuda::compute_capability{})), cub::PartitionPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::PartitionPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::partition_flagged_default<T, OffsetT>{}(cc);
  }
};

//! cub::DevicePartition::Flagged, with a policy chosen at run time.
template <class InputIteratorT, class FlagIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t PartitionFlagged(
  InputIteratorT d_in, FlagIteratorT d_flags, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items,
  const EnvT& env = {})
{
  return cub::DevicePartition::Flagged(d_in, d_flags, d_out, d_num_selected_out, num_items, env);
}

namespace detail
{
template <class T, class OffsetT>
struct partition_if_default
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::PartitionPolicy
  {
    const auto policy = cub::detail::select::policy_selector_from_types<const T*, cub::NullType*, T*, cub::detail::choose_signed_offset_t<OffsetT>, cub::SelectImpl::Partition>{}(cc);
    return {cub::PartitionAlgorithm::lookback, {policy.lookback.threads_per_block, policy.lookback.items_per_thread, policy.lookback.load_algorithm, policy.lookback.load_modifier, policy.lookback.scan_algorithm, policy.lookback.lookback_delay}};
  }
};
} // namespace detail

//! A partition of the items that satisfy a predicate (any, though measured with a comparison): one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::partition_if<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct partition_if
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::partition_if_default<T, OffsetT>{}(cuda::compute_capability{})), cub::PartitionPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::PartitionPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::partition_if_default<T, OffsetT>{}(cc);
  }
};

//! cub::DevicePartition::If, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class PredicateT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t PartitionIf(
  InputIteratorT d_in, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items, PredicateT select_op,
  const EnvT& env = {})
{
  return cub::DevicePartition::If(d_in, d_out, d_num_selected_out, num_items, select_op, env);
}

namespace detail
{
template <class T, class OffsetT>
using partition_three_way_default =
  cub::detail::three_way_partition::policy_selector_from_types<T, cub::detail::three_way_partition::per_partition_offset_t>;

// ipt_12.tpb_192.trp_1.ld_0.ns_700.dcid_1.l2w_1215
struct partition_three_way_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ThreeWayPartitionPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::ThreeWayPartitionPolicy{
        .algorithm = cub::ThreeWayPartitionAlgorithm::lookback,
        .lookback = {
          .threads_per_block = 192,
          .items_per_thread = 12,
          .load_algorithm = cub::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = cub::LOAD_DEFAULT,
          .scan_algorithm = cub::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = cub::LookbackDelayAlgorithm::fixed_delay,
            .delay = 700,
            .l2_write_latency = 1215,
          },
        },
      };
    }
    return partition_three_way_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! A partition by two predicates (any, though measured with comparisons): one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::partition_three_way<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct partition_three_way
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::partition_three_way_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ThreeWayPartitionPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ThreeWayPartitionPolicy
  {
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_12.tpb_192.trp_1.ld_0.ns_700.dcid_1.l2w_1215
        // Score 1.024 (95% interval 1.013 to 1.034) over 12 workloads. Best 1.109x at
        // elements=2^16,percent=54; worst 0.993x at elements=2^28,percent=100.
        // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was
        // confirmed on.
        // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
        // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
        return cub::ThreeWayPartitionPolicy{
          .algorithm = cub::ThreeWayPartitionAlgorithm::lookback,
          .lookback = {
            .threads_per_block = 192,
            .items_per_thread = 12,
            .load_algorithm = cub::BLOCK_LOAD_WARP_TRANSPOSE,
            .load_modifier = cub::LOAD_DEFAULT,
            .scan_algorithm = cub::BLOCK_SCAN_WARP_SCANS,
            .lookback_delay = {
              .kind = cub::LookbackDelayAlgorithm::fixed_delay,
              .delay = 700,
              .l2_write_latency = 1215,
            },
          },
        };
      }
    }
    return detail::partition_three_way_default<T, OffsetT>{}(cc);
  }
};

//! cub::DevicePartition::If, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class FirstT, class SecondT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t PartitionThreeWay(
  InputIteratorT d_in, OutputIteratorT d_first_part_out, OutputIteratorT d_second_part_out, OutputIteratorT d_unselected_out, CountIteratorT d_num_selected_out, OffsetT num_items, FirstT select_first_part_op, SecondT select_second_part_op,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DevicePartition::If(
        d_in, d_first_part_out, d_second_part_out, d_unselected_out, d_num_selected_out, num_items, select_first_part_op, select_second_part_op, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // No rules are confirmed; this is the policy of partition_three_way.
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        return call(detail::partition_three_way_i32_i32_sm90_1{});
      }
    }
  }
  return cub::DevicePartition::If(d_in, d_first_part_out, d_second_part_out, d_unselected_out, d_num_selected_out, num_items, select_first_part_op, select_second_part_op, env);
}

namespace detail
{
template <class T, class OffsetT>
using radix_sort_keys_default =
  cub::detail::radix_sort::policy_selector_from_types<T, cub::NullType, cub::detail::choose_offset_t<OffsetT>>;

// ipt_21.tpb_384
struct radix_sort_keys_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::RadixSortPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      const auto fallback = radix_sort_keys_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
      return cub::RadixSortPolicy{
        .algorithm = cub::RadixSortAlgorithm::onesweep,
        .histogram = {
          .threads_per_block = 512,
          .items_per_thread = 8,
          .private_partitions = 1,
          .radix_bits = 8,
        },
        .exclusive_sum = {
          .threads_per_block = 128,
          .radix_bits = 8,
        },
        .onesweep = {
          .threads_per_block = 384,
          .items_per_thread = 21,
          .store_algorithm = cub::RADIX_SORT_STORE_DIRECT,
          .rank_algorithm = cub::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = cub::BLOCK_SCAN_RAKING_MEMOIZE,
          .rank_private_partitions = 1,
          .radix_bits = 8,
        },
        .scan = fallback.scan,
        .downsweep = fallback.downsweep,
        .alt_downsweep = fallback.alt_downsweep,
        .upsweep = fallback.upsweep,
        .alt_upsweep = fallback.alt_upsweep,
        .single_tile = fallback.single_tile,
      };
    }
    return radix_sort_keys_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Ascending radix sort of keys, by the onesweep algorithm: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::radix_sort_keys<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct radix_sort_keys
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::radix_sort_keys_default<T, OffsetT>{}(cuda::compute_capability{})), cub::RadixSortPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::RadixSortPolicy
  {
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_21.tpb_384
        // Score 1.022 (95% interval 1.016 to 1.028) over 12 workloads. Best 1.060x at
        // elements=2^20,entropy=1; worst 0.979x at elements=2^16,entropy=0.544.
        // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was
        // confirmed on.
        // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
        // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
        const auto fallback = detail::radix_sort_keys_default<T, OffsetT>{}(cc);
        return cub::RadixSortPolicy{
          .algorithm = cub::RadixSortAlgorithm::onesweep,
          .histogram = {
            .threads_per_block = 512,
            .items_per_thread = 8,
            .private_partitions = 1,
            .radix_bits = 8,
          },
          .exclusive_sum = {
            .threads_per_block = 128,
            .radix_bits = 8,
          },
          .onesweep = {
            .threads_per_block = 384,
            .items_per_thread = 21,
            .store_algorithm = cub::RADIX_SORT_STORE_DIRECT,
            .rank_algorithm = cub::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
            .scan_algorithm = cub::BLOCK_SCAN_RAKING_MEMOIZE,
            .rank_private_partitions = 1,
            .radix_bits = 8,
          },
          .scan = fallback.scan,
          .downsweep = fallback.downsweep,
          .alt_downsweep = fallback.alt_downsweep,
          .upsweep = fallback.upsweep,
          .alt_upsweep = fallback.alt_upsweep,
          .single_tile = fallback.single_tile,
        };
      }
    }
    return detail::radix_sort_keys_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceRadixSort::SortKeys, with a policy chosen at run time.
template <class KeyT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t RadixSortKeys(
  const KeyT* d_keys_in, KeyT* d_keys_out, OffsetT num_items, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  using T = KeyT;
  if constexpr (detail::is_plain_env<EnvT> && (true))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceRadixSort::SortKeys(
        d_keys_in, d_keys_out, num_items, begin_bit, end_bit, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // No rules are confirmed; this is the policy of radix_sort_keys.
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (begin_bit == 0 && end_bit == 8 * sizeof(T) && detail::runs_as<90>())
      {
        return call(detail::radix_sort_keys_i32_i32_sm90_1{});
      }
    }
  }
  return cub::DeviceRadixSort::SortKeys(d_keys_in, d_keys_out, num_items, begin_bit, end_bit, env);
}

namespace detail
{
template <class T, class V, class OffsetT>
using radix_sort_pairs_default =
  cub::detail::radix_sort::policy_selector_from_types<T, V, cub::detail::choose_offset_t<OffsetT>>;

// No rule uses this name, which stands for CUB's default.
using radix_sort_pairs_i32_i32_i32_sm90_1 = radix_sort_pairs_default<cuda::std::int32_t, cuda::std::int32_t, cuda::std::int32_t>;
} // namespace detail

//! Ascending radix sort of keys with values, by the onesweep algorithm: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::radix_sort_pairs<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct radix_sort_pairs
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::radix_sort_pairs_default<T, V, OffsetT>{}(cuda::compute_capability{})), cub::RadixSortPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::RadixSortPolicy
  {
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    return detail::radix_sort_pairs_default<T, V, OffsetT>{}(cc);
  }
};

//! cub::DeviceRadixSort::SortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t RadixSortPairs(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out, OffsetT num_items, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  return cub::DeviceRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items, begin_bit, end_bit, env);
}

namespace detail
{
template <class T, class OffsetT>
using reduce_argmax_default =
  cub::detail::reduce::policy_selector_from_types<cub::KeyValuePair<int, T>, int, cub::detail::arg_reduce_op<cuda::std::greater<>>>;

// ipt_8.tpb_256.ipv_0
struct reduce_argmax_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ReducePolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::ReducePolicy{
        .multi_tile = {
          .threads_per_block = 256,
          .items_per_thread = 8,
          .vec_size = 1,
          .reduce_algorithm = cub::BLOCK_REDUCE_RAKING,
          .load_modifier = cub::LOAD_DEFAULT,
        },
        .single_tile = {
          .threads_per_block = 320,
          .items_per_thread = 8,
          .vec_size = 1,
          .reduce_algorithm = cub::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = cub::LOAD_LDG,
        },
      };
    }
    return reduce_argmax_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! The maximum, and the index where it first occurs: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_argmax<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_argmax
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::reduce_argmax_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ReducePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ReducePolicy
  {
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_8.tpb_256.ipv_0
        // Score 1.008 (95% interval 1.002 to 1.015) over 4 workloads. Best 1.016x at elements=2^24; worst
        // 1.002x at elements=2^28.
        // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was
        // confirmed on.
        // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
        // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
        return cub::ReducePolicy{
          .multi_tile = {
            .threads_per_block = 256,
            .items_per_thread = 8,
            .vec_size = 1,
            .reduce_algorithm = cub::BLOCK_REDUCE_RAKING,
            .load_modifier = cub::LOAD_DEFAULT,
          },
          .single_tile = {
            .threads_per_block = 320,
            .items_per_thread = 8,
            .vec_size = 1,
            .reduce_algorithm = cub::BLOCK_REDUCE_WARP_REDUCTIONS,
            .load_modifier = cub::LOAD_LDG,
          },
        };
      }
    }
    return detail::reduce_argmax_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceReduce::ArgMax, with a policy chosen at run time.
template <class InputIteratorT, class ExtremumIteratorT, class IndexIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ArgMax(
  InputIteratorT d_in, ExtremumIteratorT d_extremum_out, IndexIteratorT d_index_out, OffsetT num_items,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_pointer_v<IndexIteratorT> && cuda::std::is_same_v<ExtremumIteratorT, T*>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceReduce::ArgMax(
        d_in, d_extremum_out, d_index_out, num_items, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // No rules are confirmed; this is the policy of reduce_argmax.
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        return call(detail::reduce_argmax_i32_i32_sm90_1{});
      }
    }
  }
  return cub::DeviceReduce::ArgMax(d_in, d_extremum_out, d_index_out, num_items, env);
}

namespace detail
{
template <class T, class OffsetT>
using reduce_argmin_default =
  cub::detail::reduce::policy_selector_from_types<cub::KeyValuePair<int, T>, int, cub::detail::arg_min>;
} // namespace detail

//! The minimum, and the index where it first occurs: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_argmin<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_argmin
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::reduce_argmin_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ReducePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ReducePolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::reduce_argmin_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceReduce::ArgMin, with a policy chosen at run time.
template <class InputIteratorT, class ExtremumIteratorT, class IndexIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ArgMin(
  InputIteratorT d_in, ExtremumIteratorT d_extremum_out, IndexIteratorT d_index_out, OffsetT num_items,
  const EnvT& env = {})
{
  return cub::DeviceReduce::ArgMin(d_in, d_extremum_out, d_index_out, num_items, env);
}

namespace detail
{
template <class T, class V, class OffsetT>
using reduce_by_key_default =
  cub::detail::reduce_by_key::policy_selector_from_types<cuda::std::plus<>, decltype(V{} + V{}), T>;
} // namespace detail

//! Sums of the values of runs of equal keys: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_by_key<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct reduce_by_key
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::reduce_by_key_default<T, V, OffsetT>{}(cuda::compute_capability{})), cub::ReduceByKeyPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ReduceByKeyPolicy
  {
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    return detail::reduce_by_key_default<T, V, OffsetT>{}(cc);
  }
};

//! cub::DeviceReduce::ReduceByKey, with a policy chosen at run time.
template <class KeysIteratorT, class UniqueIteratorT, class ValuesIteratorT, class SumsIteratorT, class CountIteratorT, class OpT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ReduceByKey(
  KeysIteratorT d_keys_in, UniqueIteratorT d_unique_out, ValuesIteratorT d_values_in, SumsIteratorT d_aggregates_out, CountIteratorT d_num_runs_out, OpT reduction_op, OffsetT num_items,
  const EnvT& env = {})
{
  return cub::DeviceReduce::ReduceByKey(d_keys_in, d_unique_out, d_values_in, d_aggregates_out, d_num_runs_out, reduction_op, num_items, env);
}

namespace detail
{
template <class T, class OffsetT>
using reduce_deterministic_default =
  cub::detail::reduce::policy_selector_from_types<T, cub::detail::choose_offset_t<OffsetT>, cub::detail::rfa::deterministic_sum_t<T>, cuda::execution::determinism::__determinism_t::__gpu_to_gpu>;

// CUB looks a selector up by the type that it returns, so this one tunes nothing.
struct reduce_deterministic_untuned
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability) const -> reduce_deterministic_untuned
  {
    return {};
  }
};

// ipt_13.tpb_224
struct reduce_deterministic_f32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ReducePolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      const auto fallback = reduce_deterministic_default<float, cuda::std::int32_t>{}(cc);
      return cub::ReducePolicy{
        .multi_tile = {
          .threads_per_block = 224,
          .items_per_thread = 13,
          .vec_size = fallback.multi_tile.vec_size,
          .reduce_algorithm = cub::BLOCK_REDUCE_RAKING,
          .load_modifier = fallback.multi_tile.load_modifier,
        },
        .single_tile = {
          .threads_per_block = 224,
          .items_per_thread = 17,
          .vec_size = fallback.single_tile.vec_size,
          .reduce_algorithm = cub::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = fallback.single_tile.load_modifier,
        },
      };
    }
    return reduce_deterministic_default<float, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Floating-point sum, the same on every GPU: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_deterministic<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_deterministic
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::reduce_deterministic_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ReducePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ReducePolicy
  {
    if constexpr (detail::is_target<T, OffsetT, float, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_13.tpb_224
        // Score 1.012 (95% interval 1.006 to 1.018) over 4 workloads. Best 1.030x at elements=2^16; worst
        // 1.000x at elements=2^28.
        // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was
        // confirmed on.
        // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
        // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
        const auto fallback = detail::reduce_deterministic_default<T, OffsetT>{}(cc);
        return cub::ReducePolicy{
          .multi_tile = {
            .threads_per_block = 224,
            .items_per_thread = 13,
            .vec_size = fallback.multi_tile.vec_size,
            .reduce_algorithm = cub::BLOCK_REDUCE_RAKING,
            .load_modifier = fallback.multi_tile.load_modifier,
          },
          .single_tile = {
            .threads_per_block = 224,
            .items_per_thread = 17,
            .vec_size = fallback.single_tile.vec_size,
            .reduce_algorithm = cub::BLOCK_REDUCE_WARP_REDUCTIONS,
            .load_modifier = fallback.single_tile.load_modifier,
          },
        };
      }
    }
    return detail::reduce_deterministic_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceReduce::Sum under cuda::execution::determinism::gpu_to_gpu, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t DeterministicSum(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  static_assert(detail::is_plain_env<EnvT>, "this function sets the requirements and the tuning itself");
  const auto call = [&](auto selector) {
    return cub::DeviceReduce::Sum(
      d_in, d_out, num_items,
      cuda::std::execution::env{cuda::execution::require(cuda::execution::determinism::gpu_to_gpu), detail::with_tuning<decltype(selector)>(env)});
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {

    // F32 items, I32 offsets, sm_90
    // No rules are confirmed; this is the policy of reduce_deterministic.
    if constexpr (detail::is_target<T, OffsetT, float, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        return call(detail::reduce_deterministic_f32_i32_sm90_1{});
      }
    }
  }
  return call(detail::reduce_deterministic_untuned{});
}

namespace detail
{
template <class T, class OffsetT>
using reduce_max_default =
  cub::detail::reduce::policy_selector_from_types<T, cub::detail::choose_offset_t<OffsetT>, cuda::maximum<>>;
} // namespace detail

//! The maximum of all items: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_max<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_max
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::reduce_max_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ReducePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ReducePolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::reduce_max_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceReduce::Max, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t Max(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  return cub::DeviceReduce::Max(d_in, d_out, num_items, env);
}

namespace detail
{
template <class T, class OffsetT>
using reduce_min_default =
  cub::detail::reduce::policy_selector_from_types<T, cub::detail::choose_offset_t<OffsetT>, cuda::minimum<>>;
} // namespace detail

//! The minimum of all items: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_min<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_min
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::reduce_min_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ReducePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ReducePolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::reduce_min_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceReduce::Min, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t Min(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  return cub::DeviceReduce::Min(d_in, d_out, num_items, env);
}

namespace detail
{
template <class T, class OffsetT>
using reduce_nondeterministic_default =
  cub::detail::reduce::policy_selector_from_types<T, cub::detail::choose_offset_t<OffsetT>, cuda::std::plus<>, cuda::execution::determinism::__determinism_t::__not_guaranteed>;

// CUB looks a selector up by the type that it returns, so this one tunes nothing.
struct reduce_nondeterministic_untuned
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability) const -> reduce_nondeterministic_untuned
  {
    return {};
  }
};
} // namespace detail

//! Sum by atomics, in one kernel and in no fixed order: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_nondeterministic<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_nondeterministic
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::reduce_nondeterministic_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ReducePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ReducePolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::reduce_nondeterministic_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceReduce::Sum under cuda::execution::determinism::not_guaranteed, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t NondeterministicSum(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  static_assert(detail::is_plain_env<EnvT>, "this function sets the requirements and the tuning itself");
  const auto call = [&](auto selector) {
    return cub::DeviceReduce::Sum(
      d_in, d_out, num_items,
      cuda::std::execution::env{cuda::execution::require(cuda::execution::determinism::not_guaranteed), detail::with_tuning<decltype(selector)>(env)});
  };
  return call(detail::reduce_nondeterministic_untuned{});
}

namespace detail
{
template <class T, class OffsetT>
using reduce_sum_default =
  cub::detail::reduce::policy_selector_from_types<decltype(T{} + T{}), cub::detail::choose_offset_t<OffsetT>, cuda::std::plus<>>;
} // namespace detail

//! Sum of all items, the same from run to run: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_sum<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_sum
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::reduce_sum_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ReducePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ReducePolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::reduce_sum_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceReduce::Sum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t Sum(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  return cub::DeviceReduce::Sum(d_in, d_out, num_items, env);
}

namespace detail
{
template <class T, class OffsetT>
using rle_encode_default =
  #if CCCL_VERSION >= 3006000
  cub::detail::rle::encode::policy_selector_from_types<OffsetT, T, const T*, T*, OffsetT*, OffsetT*, cub::detail::choose_signed_offset_t<OffsetT>>
  #else
  cub::detail::rle::encode::policy_selector_from_types<OffsetT, T>
  #endif
  ;
} // namespace detail

//! Run-length encoding: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::rle_encode<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct rle_encode
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::rle_encode_default<T, OffsetT>{}(cuda::compute_capability{})), cub::RleEncodePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::RleEncodePolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::rle_encode_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceRunLengthEncode::Encode, with a policy chosen at run time.
template <class InputIteratorT, class UniqueIteratorT, class LengthsIteratorT, class CountIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t RleEncode(
  InputIteratorT d_in, UniqueIteratorT d_unique_out, LengthsIteratorT d_counts_out, CountIteratorT d_num_runs_out, OffsetT num_items,
  const EnvT& env = {})
{
  return cub::DeviceRunLengthEncode::Encode(d_in, d_unique_out, d_counts_out, d_num_runs_out, num_items, env);
}

namespace detail
{
template <class T, class OffsetT>
using rle_non_trivial_runs_default =
  cub::detail::rle::non_trivial_runs::policy_selector_from_types<OffsetT, T>;
} // namespace detail

//! Offsets and lengths of the runs of more than one item: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::rle_non_trivial_runs<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct rle_non_trivial_runs
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::rle_non_trivial_runs_default<T, OffsetT>{}(cuda::compute_capability{})), cub::RleNonTrivialRunsPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::RleNonTrivialRunsPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::rle_non_trivial_runs_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceRunLengthEncode::NonTrivialRuns, with a policy chosen at run time.
template <class InputIteratorT, class OffsetsIteratorT, class LengthsIteratorT, class CountIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t RleNonTrivialRuns(
  InputIteratorT d_in, OffsetsIteratorT d_offsets_out, LengthsIteratorT d_lengths_out, CountIteratorT d_num_runs_out, OffsetT num_items,
  const EnvT& env = {})
{
  return cub::DeviceRunLengthEncode::NonTrivialRuns(d_in, d_offsets_out, d_lengths_out, d_num_runs_out, num_items, env);
}

namespace detail
{
template <class T, class V, class OffsetT>
using scan_by_key_default =
  cub::detail::scan_by_key::policy_selector_from_types<T, decltype(V{} + V{}), V, cuda::std::plus<>>;

// ipt_14.tpb_224.trp_0.ld_0.ns_700.dcid_1.l2w_1005
struct scan_by_key_i32_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ScanByKeyPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::ScanByKeyPolicy{
        .algorithm = cub::ScanByKeyAlgorithm::lookback,
        .lookback = {
          .threads_per_block = 224,
          .items_per_thread = 14,
          .load_algorithm = cub::BLOCK_LOAD_DIRECT,
          .load_modifier = cub::LOAD_DEFAULT,
          .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = cub::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = cub::LookbackDelayAlgorithm::fixed_delay,
            .delay = 700,
            .l2_write_latency = 1005,
          },
        },
      };
    }
    return scan_by_key_default<cuda::std::int32_t, cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Exclusive prefix sums within runs of equal keys: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::scan_by_key<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct scan_by_key
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::scan_by_key_default<T, V, OffsetT>{}(cuda::compute_capability{})), cub::ScanByKeyPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ScanByKeyPolicy
  {
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_14.tpb_224.trp_0.ld_0.ns_700.dcid_1.l2w_1005
        // Score 1.022 (95% interval 1.012 to 1.032) over 12 workloads. Best 1.083x at
        // elements=2^16,max_run=16; worst 0.976x at elements=2^28,max_run=2.
        // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was
        // confirmed on.
        // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
        // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
        return cub::ScanByKeyPolicy{
          .algorithm = cub::ScanByKeyAlgorithm::lookback,
          .lookback = {
            .threads_per_block = 224,
            .items_per_thread = 14,
            .load_algorithm = cub::BLOCK_LOAD_DIRECT,
            .load_modifier = cub::LOAD_DEFAULT,
            .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
            .scan_algorithm = cub::BLOCK_SCAN_RAKING,
            .lookback_delay = {
              .kind = cub::LookbackDelayAlgorithm::fixed_delay,
              .delay = 700,
              .l2_write_latency = 1005,
            },
          },
        };
      }
    }
    return detail::scan_by_key_default<T, V, OffsetT>{}(cc);
  }
};

//! cub::DeviceScan::ExclusiveSumByKey, with a policy chosen at run time.
template <class KeysIteratorT, class ValuesIteratorT, class SumsIteratorT, class OffsetT, class EqualityOpT = cuda::std::equal_to<>, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ScanByKey(
  KeysIteratorT d_keys_in, ValuesIteratorT d_values_in, SumsIteratorT d_values_out, OffsetT num_items, EqualityOpT equality_op = {},
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT> && cuda::std::is_same_v<SumsIteratorT, V*> && cuda::std::is_same_v<EqualityOpT, cuda::std::equal_to<>>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceScan::ExclusiveSumByKey(
        d_keys_in, d_values_in, d_values_out, num_items, equality_op, detail::with_tuning<decltype(selector)>(env));
    };

    // I32/I32 items, I32 offsets, sm_90
    // No rules are confirmed; this is the policy of scan_by_key.
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        return call(detail::scan_by_key_i32_i32_i32_sm90_1{});
      }
    }
  }
  return cub::DeviceScan::ExclusiveSumByKey(d_keys_in, d_values_in, d_values_out, num_items, equality_op, env);
}

namespace detail
{
template <class T, class OffsetT, class... One>
using scan_deterministic_in_cub =
  cub::detail::scan::policy_selector_from_types<late<const T*, One>..., T*, T, cub::detail::choose_offset_t<OffsetT>,
      cuda::std::plus<>, true>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto scan_deterministic_probe(Policy) -> all_of<
  has_fields<3, decltype(Policy{.algorithm = {}, .lookback = {}, .lookahead = {}})>,
  has_fields<7, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}, .scan_algorithm = {}, .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  has_fields<5, decltype(decltype(Policy::lookahead){.reduce_and_scan_warps = int{}, .items_per_thread = int{},
      .lookahead_items_per_thread = int{}, .lookahead_stages = int{}, .block_idx_stages = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::no_delay),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::fixed_delay),
  decltype(decltype(Policy::algorithm)::lookahead),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ScanPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct scan_deterministic_lookup
{
  using type = typename if_changed<scan_deterministic_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct scan_deterministic_lookup<decltype(
    void(scan_deterministic_probe(policy_of<scan_deterministic_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = scan_deterministic_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using scan_deterministic_default = typename scan_deterministic_lookup<void, T, OffsetT, void>::type;

// CUB looks a selector up by the type that it returns, so this one tunes nothing.
struct scan_deterministic_untuned
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability) const -> scan_deterministic_untuned
  {
    return {};
  }
};

// ipt_11.tpb_256.ns_0.dcid_0.l2w_830.trp_1.ld_0 with lookback.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE
template <class T>
struct scan_deterministic_f32_i32_sm90_1
{
  using Default = scan_deterministic_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 256,
          .items_per_thread = 11,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 830,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// ipt_28.tpb_384.ns_1816.dcid_1.l2w_1445.trp_1.ld_0
template <class T>
struct scan_deterministic_f32_i32_sm90_2
{
  using Default = scan_deterministic_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 384,
          .items_per_thread = 28,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 1816,
            .l2_write_latency = 1445,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// wrps_2.lbi_9.ipt_96.lbs_1.bis_-2
template <class T>
struct scan_deterministic_f32_i32_sm90_3
{
  using Default = scan_deterministic_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookahead,
        .lookback = {},
        .lookahead = {
          .reduce_and_scan_warps = 2,
          .items_per_thread = 95,
          .lookahead_items_per_thread = 9,
          .lookahead_stages = 1,
          .block_idx_stages = -2,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool scan_deterministic_is_tuned =
  (is_target<T, OffsetT, float, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t scan_deterministic_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<scan_deterministic_default<PlainT, OffsetT>>;
  // F32 items, I32 offsets, sm_90
  // Score 1.776 (95% interval 1.751 to 1.801) over 4 workloads, and confirmed on 7 more between and
  // beyond them. Best 2.799x at elements=2^20; worst 1.133x at elements=2^28.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm): the worst is 1.065x, at
  // elements=2^27,data=nearly_sorted,cache=warm. It met 114 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.810x at elements=2^28), so such a build gets CUB's
  // default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, float, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 16))
      {
        return call(detail::scan_deterministic_f32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 16) && elements <= (1 << 27))
      {
        return call(detail::scan_deterministic_f32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 27) && elements <= (1 << 30))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::scan_deterministic_f32_i32_sm90_3<PlainT>{});
        }
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Exclusive floating-point prefix sum, the same from run to run: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::scan_deterministic<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct scan_deterministic
{
  using Default = detail::scan_deterministic_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if constexpr (detail::is_unchanged<Default> && detail::is_target<T, OffsetT, float, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_28.tpb_384.ns_0.dcid_0.l2w_1445.trp_1.ld_0
        // Score 1.706 (95% interval 1.686 to 1.726) over 4 workloads. Best 2.829x at elements=2^20; worst
        // 1.049x at elements=2^28.
        // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
        // few_values, long_runs, misaligned, warm): the worst is 1.026x, at
        // elements=1381968021,data=reversed. It met 304 more while it was chosen.
        // Built with -rdc=true, it holds. Built from PTX, it holds.
        return Policy{
          .algorithm = decltype(Policy::algorithm)::lookback,
          .lookback = {
            .threads_per_block = 384,
            .items_per_thread = 28,
            .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
            .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
            .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
            .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
            .lookback_delay = {
              .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
              .delay = {},
              .l2_write_latency = 1445,
            },
          },
          .lookahead = {},
        };
      }
    }
    return Default{}(cc);
  }
};

//! cub::DeviceScan::ExclusiveSum under cuda::execution::determinism::run_to_run, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t DeterministicExclusiveSum(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  static_assert(detail::is_plain_env<EnvT>, "this function sets the requirements and the tuning itself");
  const auto call = [&](auto selector) {
    return cub::DeviceScan::ExclusiveSum(
      d_in, d_out, num_items,
      cuda::std::execution::env{cuda::execution::require(cuda::execution::determinism::run_to_run),
          detail::with_tuning<decltype(selector)>(env)});
  };
  const auto untuned = [&] {
    return call(detail::scan_deterministic_untuned{});
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::scan_deterministic_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    return detail::scan_deterministic_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceScan::ExclusiveSum under cuda::execution::determinism::run_to_run, with a policy chosen at run time.
template <class InputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t DeterministicExclusiveSum(
  InputIteratorT d_data, OffsetT num_items,
  const EnvT& env = {})
{
  static_assert(detail::is_plain_env<EnvT>, "this function sets the requirements and the tuning itself");
  const auto call = [&](auto selector) {
    return cub::DeviceScan::ExclusiveSum(
      d_data, num_items,
      cuda::std::execution::env{cuda::execution::require(cuda::execution::determinism::run_to_run),
          detail::with_tuning<decltype(selector)>(env)});
  };
  const auto untuned = [&] {
    return call(detail::scan_deterministic_untuned{});
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::scan_deterministic_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT>))
  {
    return detail::scan_deterministic_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT>
using scan_exclusive_sum_default =
  cub::detail::scan::policy_selector_from_types<const T*, T*, decltype(T{} + T{}), cub::detail::choose_offset_t<OffsetT>, cuda::std::plus<>>;

// ipt_11.tpb_352.ns_376.dcid_1.l2w_245.trp_1.ld_0
struct scan_exclusive_sum_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ScanPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::ScanPolicy{
        .algorithm = cub::ScanAlgorithm::lookback,
        .lookback = {
          .threads_per_block = 352,
          .items_per_thread = 11,
          .load_algorithm = cub::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = cub::LOAD_DEFAULT,
          .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = cub::BLOCK_SCAN_RAKING_MEMOIZE,
          .lookback_delay = {
            .kind = cub::LookbackDelayAlgorithm::fixed_delay,
            .delay = 376,
            .l2_write_latency = 245,
          },
        },
        .lookahead = {},
      };
    }
    return scan_exclusive_sum_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};

// ipt_32.tpb_224.ns_544.dcid_1.l2w_1245.trp_1.ld_0
struct scan_exclusive_sum_i32_i32_sm90_2
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ScanPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::ScanPolicy{
        .algorithm = cub::ScanAlgorithm::lookback,
        .lookback = {
          .threads_per_block = 224,
          .items_per_thread = 32,
          .load_algorithm = cub::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = cub::LOAD_DEFAULT,
          .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = cub::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = cub::LookbackDelayAlgorithm::fixed_delay,
            .delay = 544,
            .l2_write_latency = 1245,
          },
        },
        .lookahead = {},
      };
    }
    return scan_exclusive_sum_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};

// wrps_2.lbi_2.ipt_168.lbs_2.bis_-1
struct scan_exclusive_sum_i32_i32_sm90_3
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ScanPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::ScanPolicy{
        .algorithm = cub::ScanAlgorithm::lookahead,
        .lookback = {},
        .lookahead = {
          .reduce_and_scan_warps = 2,
          .items_per_thread = 167,
          .lookahead_items_per_thread = 2,
          .lookahead_stages = 2,
          .block_idx_stages = -1,
        },
      };
    }
    return scan_exclusive_sum_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Exclusive prefix sum, by decoupled lookback or by lookahead: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::scan_exclusive_sum<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct scan_exclusive_sum
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::scan_exclusive_sum_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ScanPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ScanPolicy
  {
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_32.tpb_128.ns_648.dcid_1.l2w_1440.trp_1.ld_0
        // Score 1.050 (95% interval 1.039 to 1.062) over 4 workloads. Best 1.086x at elements=2^28; worst
        // 0.997x at elements=2^16.
        // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was
        // confirmed on.
        // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
        // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
        return cub::ScanPolicy{
          .algorithm = cub::ScanAlgorithm::lookback,
          .lookback = {
            .threads_per_block = 128,
            .items_per_thread = 32,
            .load_algorithm = cub::BLOCK_LOAD_WARP_TRANSPOSE,
            .load_modifier = cub::LOAD_DEFAULT,
            .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
            .scan_algorithm = cub::BLOCK_SCAN_WARP_SCANS,
            .lookback_delay = {
              .kind = cub::LookbackDelayAlgorithm::fixed_delay,
              .delay = 648,
              .l2_write_latency = 1440,
            },
          },
          .lookahead = {},
        };
      }
    }
    return detail::scan_exclusive_sum_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceScan::ExclusiveSum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ExclusiveSum(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceScan::ExclusiveSum(
        d_in, d_out, num_items, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // Score 1.094 (95% interval 1.083 to 1.104) over 4 workloads, and confirmed on 12 more between and
    // beyond them. Best 1.272x at elements=3*2^29; worst 1.000x at elements=24576.
    // Built with -rdc=true, its lookahead policy loses, so such a build gets CUB's default in its place.
    // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was confirmed
    // on.
    // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
    // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        const auto elements = static_cast<long long>(num_items);
        if (elements > (3 << 13) && elements <= (1 << 20))
        {
          return call(detail::scan_exclusive_sum_i32_i32_sm90_1{});
        }
        if (elements > (1 << 20) && elements <= (1 << 25))
        {
          return call(detail::scan_exclusive_sum_i32_i32_sm90_2{});
        }
        if (elements > (1 << 25) && elements <= (3 << 29))
        {
          if constexpr (!(detail::is_relocatable))
          {
            return call(detail::scan_exclusive_sum_i32_i32_sm90_3{});
          }
        }
      }
    }
  }
  return cub::DeviceScan::ExclusiveSum(d_in, d_out, num_items, env);
}

namespace detail
{
template <class T, class OffsetT>
using scan_inclusive_default =
  cub::detail::scan::policy_selector_from_types<const T*, T*, decltype(T{} + T{}), cub::detail::choose_offset_t<OffsetT>, cuda::std::plus<>>;

// ipt_38.tpb_128.ns_648.dcid_1.l2w_1245.trp_1.ld_0
struct scan_inclusive_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ScanPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::ScanPolicy{
        .algorithm = cub::ScanAlgorithm::lookback,
        .lookback = {
          .threads_per_block = 128,
          .items_per_thread = 38,
          .load_algorithm = cub::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = cub::LOAD_DEFAULT,
          .store_algorithm = cub::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = cub::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = cub::LookbackDelayAlgorithm::fixed_delay,
            .delay = 648,
            .l2_write_latency = 1245,
          },
        },
        .lookahead = {},
      };
    }
    return scan_inclusive_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};

// wrps_2.lbi_3.ipt_182.lbs_2.bis_-1
struct scan_inclusive_i32_i32_sm90_2
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ScanPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::ScanPolicy{
        .algorithm = cub::ScanAlgorithm::lookahead,
        .lookback = {},
        .lookahead = {
          .reduce_and_scan_warps = 2,
          .items_per_thread = 181,
          .lookahead_items_per_thread = 3,
          .lookahead_stages = 2,
          .block_idx_stages = -1,
        },
      };
    }
    return scan_inclusive_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Inclusive prefix sum, by decoupled lookback or by lookahead: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::scan_inclusive<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct scan_inclusive
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::scan_inclusive_default<T, OffsetT>{}(cuda::compute_capability{})), cub::ScanPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::ScanPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::scan_inclusive_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceScan::InclusiveSum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t InclusiveSum(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceScan::InclusiveSum(
        d_in, d_out, num_items, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // Score 1.096 (95% interval 1.087 to 1.105) over 4 workloads, and confirmed on 4 more between and
    // beyond them. Best 1.283x at elements=3*2^28; worst 0.999x at elements=2^16.
    // Audited on 600 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
    // long_runs, misaligned, warm): the worst is 0.994x, at elements=420629,data=sorted. It met 320 more
    // while it was chosen.
    // Built with -rdc=true, it holds. Built from PTX, it holds.
    // Measured on NVIDIA H100 80GB HBM3 (GPU-313c30b1-6170-3ea1-34e7-20b80c8f5852) on 2026-12-29, with
    // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        const auto elements = static_cast<long long>(num_items);
        if (elements > (1 << 18) && elements <= (1 << 26))
        {
          return call(detail::scan_inclusive_i32_i32_sm90_1{});
        }
        if (elements > (1 << 26) && elements <= (1 << 30))
        {
          return call(detail::scan_inclusive_i32_i32_sm90_2{});
        }
      }
    }
  }
  return cub::DeviceScan::InclusiveSum(d_in, d_out, num_items, env);
}

namespace detail
{
template <class T, class OffsetT, class... One>
using segmented_radix_sort_in_cub =
  cub::detail::segmented_radix_sort::policy_selector_from_types<late<T, One>..., cub::NullType, cuda::std::int32_t>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto segmented_radix_sort_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.regular_pass = {}, .alternate_pass = {}})>,
  has_fields<7, decltype(decltype(Policy::regular_pass){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  has_fields<7, decltype(decltype(Policy::alternate_pass){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  decltype(decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH),
  decltype(decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH),
  decltype(decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SegmentedRadixSortPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct segmented_radix_sort_lookup
{
  using type = typename if_changed<segmented_radix_sort_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct segmented_radix_sort_lookup<decltype(
    void(segmented_radix_sort_probe(policy_of<segmented_radix_sort_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = segmented_radix_sort_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using segmented_radix_sort_default = typename segmented_radix_sort_lookup<void, T, OffsetT, void>::type;

// regular_pass.threads_per_block=128,regular_pass.items_per_thread=17,regular_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// regular_pass.load_modifier=LOAD_DEFAULT,regular_pass.rank_algorithm=RADIX_RANK_MATCH,
// regular_pass.scan_algorithm=BLOCK_SCAN_RAKING,regular_pass.radix_bits=7,alternate_pass.threads_per_block=128,
// alternate_pass.items_per_thread=17,alternate_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// alternate_pass.load_modifier=LOAD_DEFAULT,alternate_pass.rank_algorithm=RADIX_RANK_MATCH,
// alternate_pass.scan_algorithm=BLOCK_SCAN_RAKING,alternate_pass.radix_bits=6
template <class T>
struct segmented_radix_sort_i32_i32_sm90_1
{
  using Default = segmented_radix_sort_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .regular_pass = {
          .threads_per_block = 128,
          .items_per_thread = 17,
          .load_algorithm = decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING,
          .radix_bits = 7,
        },
        .alternate_pass = {
          .threads_per_block = 128,
          .items_per_thread = 17,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING,
          .radix_bits = 6,
        },
      };
    }
    return Default{}(cc);
  }
};

// regular_pass.threads_per_block=192,regular_pass.items_per_thread=29,regular_pass.load_algorithm=BLOCK_LOAD_DIRECT,
// regular_pass.load_modifier=LOAD_DEFAULT,regular_pass.rank_algorithm=RADIX_RANK_MATCH,
// regular_pass.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,regular_pass.radix_bits=8,alternate_pass.threads_per_block=192,
// alternate_pass.items_per_thread=29,alternate_pass.load_algorithm=BLOCK_LOAD_DIRECT,
// alternate_pass.load_modifier=LOAD_DEFAULT,alternate_pass.rank_algorithm=RADIX_RANK_MATCH,
// alternate_pass.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,alternate_pass.radix_bits=7
template <class T>
struct segmented_radix_sort_i32_i32_sm90_2
{
  using Default = segmented_radix_sort_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .regular_pass = {
          .threads_per_block = 192,
          .items_per_thread = 29,
          .load_algorithm = decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 8,
        },
        .alternate_pass = {
          .threads_per_block = 192,
          .items_per_thread = 29,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 7,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool segmented_radix_sort_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t segmented_radix_sort_rules([[maybe_unused]] long long elements, [[maybe_unused]] long long segment,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_radix_sort_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.457 (95% interval 1.438 to 1.476) over 28 workloads, and confirmed on 19 more between and
  // beyond them. Best 2.253x at elements=2^22,segment=2,layout=uniform,entropy=1; worst 1.038x at
  // elements=2^30,segment=2^17,layout=uniform,entropy=1.
  // Audited on 239 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, equal_segments, heavy_tailed_segments,
  // empty_segments, huge_segment): the worst is 0.998x, at
  // elements=290094,segment=148039,layout=one_huge,entropy=1,data=few_values,pointers=misaligned. It
  // met 224 more while it was chosen.
  // Where it lost too much, by up to 24.6% at elements=3922355,segment=115,layout=one_huge,entropy=1,
  // the region has gone back to CUB's default. Its figures count those regions as 1, and its audit
  // leaves them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 22) && segment <= 64)
      {
        return call(detail::segmented_radix_sort_i32_i32_sm90_1<PlainT>{});
      }
      if (elements <= (1 << 21) && segment > 64 && segment <= 128)
      {
        return call(detail::segmented_radix_sort_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 25) && segment > 112 && segment <= 4096)
      {
        return call(detail::segmented_radix_sort_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 18) && segment > (7 << 14) && segment <= (1 << 18))
      {
        return call(detail::segmented_radix_sort_i32_i32_sm90_2<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Ascending radix sort of the keys of each segment: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_radix_sort<T, OffsetT>{})`, naming the types of the
//! call.
template <class T, class OffsetT = cuda::std::int32_t>
struct segmented_radix_sort
{
  using Default = detail::segmented_radix_sort_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSegmentedRadixSort::SortKeys, with a policy chosen at run time.
template <class KeyT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedRadixSort(
  const KeyT* d_keys_in, KeyT* d_keys_out, cuda::std::int64_t num_items, cuda::std::int64_t num_segments,
      OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortKeys(d_keys_in, d_keys_out, num_items, num_segments, d_begin_offsets,
        d_end_offsets, begin_bit, end_bit, env);
  };
  using T = KeyT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedRadixSort::SortKeys(d_keys_in, d_keys_out, num_items, num_segments, d_begin_offsets,
          d_end_offsets, begin_bit, end_bit, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_rules<T, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class OffsetIteratorT>
static cudaError_t SegmentedRadixSort(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, cuda::std::int64_t num_items, cuda::std::int64_t num_segments,
      OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortKeys(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out, num_items,
        num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_is_tuned<T, OffsetT> && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedRadixSort::SortKeys(d_keys_in, d_keys_out, num_items, num_segments, d_begin_offsets,
          d_end_offsets, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_rules<T, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSegmentedRadixSort::SortKeys, with a policy chosen at run time.
template <class KeyT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedRadixSort(
  cub::DoubleBuffer<KeyT>& d_keys, cuda::std::int64_t num_items, cuda::std::int64_t num_segments,
      OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortKeys(d_keys, num_items, num_segments, d_begin_offsets, d_end_offsets,
        begin_bit, end_bit, env);
  };
  using T = KeyT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedRadixSort::SortKeys(d_keys, num_items, num_segments, d_begin_offsets, d_end_offsets,
          begin_bit, end_bit, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_rules<T, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class OffsetIteratorT>
static cudaError_t SegmentedRadixSort(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cuda::std::int64_t num_items, cuda::std::int64_t num_segments,
      OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortKeys(d_temp_storage, temp_storage_bytes, d_keys, num_items, num_segments,
        d_begin_offsets, d_end_offsets, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_is_tuned<T, OffsetT> && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedRadixSort::SortKeys(d_keys, num_items, num_segments, d_begin_offsets, d_end_offsets,
          begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_rules<T, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT>
using segmented_radix_sort_pairs_default =
  cub::detail::segmented_radix_sort::policy_selector_from_types<T, V, cuda::std::int32_t>;
} // namespace detail

//! Ascending radix sort of the keys and values of each segment: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_radix_sort_pairs<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct segmented_radix_sort_pairs
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::segmented_radix_sort_pairs_default<T, V, OffsetT>{}(cuda::compute_capability{})), cub::SegmentedRadixSortPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::SegmentedRadixSortPolicy
  {
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    return detail::segmented_radix_sort_pairs_default<T, V, OffsetT>{}(cc);
  }
};

//! cub::DeviceSegmentedRadixSort::SortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedRadixSortPairs(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out, cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  return cub::DeviceSegmentedRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items, num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, env);
}

namespace detail
{
template <class T, class OffsetT>
using segmented_reduce_default =
  cub::detail::segmented_reduce::policy_selector_from_types<decltype(T{} + T{}), OffsetT, cuda::std::plus<>>;

// No rule uses this name, which stands for CUB's default.
using segmented_reduce_i32_i32_sm90_1 = segmented_reduce_default<cuda::std::int32_t, cuda::std::int32_t>;

// No rule uses this name, which stands for CUB's default.
using segmented_reduce_i32_i32_sm90_2 = segmented_reduce_default<cuda::std::int32_t, cuda::std::int32_t>;
} // namespace detail

//! Sums of segments that are given by offsets: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_reduce<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct segmented_reduce
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::segmented_reduce_default<T, OffsetT>{}(cuda::compute_capability{})), cub::SegmentedReducePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::SegmentedReducePolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::segmented_reduce_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceSegmentedReduce::Sum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedReduce(
  InputIteratorT d_in, OutputIteratorT d_out, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  return cub::DeviceSegmentedReduce::Sum(d_in, d_out, num_segments, d_begin_offsets, d_end_offsets, env);
}

namespace detail
{
template <class T, class OffsetT>
using segmented_reduce_fixed_default =
  cub::detail::segmented_reduce::policy_selector_from_types<decltype(T{} + T{}), int, cuda::std::plus<>>;

// large_reduce.threads_per_block=256,large_reduce.items_per_thread=16,large_reduce.vec_size=4,large_reduce.reduce_algorithm=BLOCK_REDUCE_RAKING,large_reduce.load_modifier=LOAD_LDG,medium_reduce.threads_per_block=256,medium_reduce.threads_per_warp=16,medium_reduce.items_per_thread=16,medium_reduce.vec_size=4,medium_reduce.load_modifier=LOAD_LDG,small_reduce.threads_per_block=256,small_reduce.threads_per_warp=1,small_reduce.items_per_thread=16,small_reduce.vec_size=4,small_reduce.load_modifier=LOAD_LDG
struct segmented_reduce_fixed_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::SegmentedReducePolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::SegmentedReducePolicy{
        .large_reduce = {
          .threads_per_block = 256,
          .items_per_thread = 16,
          .vec_size = 4,
          .reduce_algorithm = cub::BLOCK_REDUCE_RAKING,
          .load_modifier = cub::LOAD_LDG,
        },
        .medium_reduce = {
          .threads_per_block = 256,
          .threads_per_warp = 16,
          .items_per_thread = 16,
          .vec_size = 4,
          .load_modifier = cub::LOAD_LDG,
        },
        .small_reduce = {
          .threads_per_block = 256,
          .threads_per_warp = 1,
          .items_per_thread = 16,
          .vec_size = 4,
          .load_modifier = cub::LOAD_LDG,
        },
      };
    }
    return segmented_reduce_fixed_default<cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Sums of segments that all have one size: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_reduce_fixed<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct segmented_reduce_fixed
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::segmented_reduce_fixed_default<T, OffsetT>{}(cuda::compute_capability{})), cub::SegmentedReducePolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::SegmentedReducePolicy
  {
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // large_reduce.threads_per_block=256,large_reduce.items_per_thread=16,large_reduce.vec_size=4,large_reduce.reduce_algorithm=BLOCK_REDUCE_RAKING,large_reduce.load_modifier=LOAD_LDG,medium_reduce.threads_per_block=256,medium_reduce.threads_per_warp=16,medium_reduce.items_per_thread=16,medium_reduce.vec_size=4,medium_reduce.load_modifier=LOAD_LDG,small_reduce.threads_per_block=256,small_reduce.threads_per_warp=1,small_reduce.items_per_thread=16,small_reduce.vec_size=4,small_reduce.load_modifier=LOAD_LDG
        // Score 1.031 (95% interval 1.018 to 1.044) over 25 workloads. Best 1.305x at
        // segments=16,segment=256; worst 0.991x at segments=256,segment=1.
        // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was
        // confirmed on.
        // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
        // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
        return cub::SegmentedReducePolicy{
          .large_reduce = {
            .threads_per_block = 256,
            .items_per_thread = 16,
            .vec_size = 4,
            .reduce_algorithm = cub::BLOCK_REDUCE_RAKING,
            .load_modifier = cub::LOAD_LDG,
          },
          .medium_reduce = {
            .threads_per_block = 256,
            .threads_per_warp = 16,
            .items_per_thread = 16,
            .vec_size = 4,
            .load_modifier = cub::LOAD_LDG,
          },
          .small_reduce = {
            .threads_per_block = 256,
            .threads_per_warp = 1,
            .items_per_thread = 16,
            .vec_size = 4,
            .load_modifier = cub::LOAD_LDG,
          },
        };
      }
    }
    return detail::segmented_reduce_fixed_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceSegmentedReduce::Sum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedReduceFixed(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_segments, int segment_size,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceSegmentedReduce::Sum(
        d_in, d_out, num_segments, segment_size, detail::with_tuning<decltype(selector)>(env));
    };

    // I32 items, I32 offsets, sm_90
    // No rules are confirmed; this is the policy of segmented_reduce_fixed.
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        return call(detail::segmented_reduce_fixed_i32_i32_sm90_1{});
      }
    }
  }
  return cub::DeviceSegmentedReduce::Sum(d_in, d_out, num_segments, segment_size, env);
}

namespace detail
{
template <class T, class OffsetT, class... One>
using segmented_scan_in_cub =
  cub::detail::segmented_scan::policy_selector_from_types<late<decltype(T{} + T{}), One>...>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto segmented_scan_probe(Policy) -> all_of<
  has_fields<1, decltype(Policy{.block = {}})>,
  has_fields<7, decltype(decltype(Policy::block){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}, .scan_algorithm = {}, .max_segments = int{}})>,
  decltype(decltype(Policy::block.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::block.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::block.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  decltype(decltype(Policy::block.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::block.load_modifier)::LOAD_DEFAULT),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SegmentedScanPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct segmented_scan_lookup
{
  using type = typename if_changed<segmented_scan_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct segmented_scan_lookup<decltype(void(
    segmented_scan_probe(policy_of<segmented_scan_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = segmented_scan_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using segmented_scan_default = typename segmented_scan_lookup<void, T, OffsetT, void>::type;

// ipt_12.tpb_128.trp_0.ld_1.spb_1 with
// block.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,block.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE
template <class T>
struct segmented_scan_i32_i32_sm90_1
{
  using Default = segmented_scan_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .block = {
          .threads_per_block = 128,
          .items_per_thread = 12,
          .load_algorithm = decltype(Policy::block.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::block.load_modifier)::LOAD_CA,
          .store_algorithm = decltype(Policy::block.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::block.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .max_segments = 1,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_11.tpb_64.trp_0.ld_1.spb_1 with
// block.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,block.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE
template <class T>
struct segmented_scan_i32_i32_sm90_2
{
  using Default = segmented_scan_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .block = {
          .threads_per_block = 64,
          .items_per_thread = 11,
          .load_algorithm = decltype(Policy::block.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::block.load_modifier)::LOAD_CA,
          .store_algorithm = decltype(Policy::block.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::block.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .max_segments = 1,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_19.tpb_32.trp_0.ld_0.spb_1 with
// block.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,block.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE
template <class T>
struct segmented_scan_i32_i32_sm90_3
{
  using Default = segmented_scan_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .block = {
          .threads_per_block = 32,
          .items_per_thread = 19,
          .load_algorithm = decltype(Policy::block.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::block.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::block.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::block.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .max_segments = 1,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool segmented_scan_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t segmented_scan_rules([[maybe_unused]] long long segments, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_scan_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.457 (95% interval 1.447 to 1.468) over 30 workloads, and confirmed on 30 more between and
  // beyond them. Best 2.500x at segments=2^21,segment=51,layout=fixed; worst 1.015x at
  // segments=64,segment=233,layout=fixed.
  // Audited on 232 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, log_normal_segments, heavy_tailed_segments,
  // empty_segments, huge_segment, segment_lengths): the worst is 0.997x, at
  // segments=8,segment=51,layout=uniform. It met 303 more while it was chosen.
  // Where it lost too much, by up to 3.4% at
  // segments=685,segment=233,layout=fixed,data=reversed,cache=warm, the region has gone back to CUB's
  // default. Its figures count those regions as 1, and its audit leaves them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (segments <= 512)
      {
        return call(detail::segmented_scan_i32_i32_sm90_1<PlainT>{});
      }
      if (segments > 1024 && segments <= (1 << 15))
      {
        return call(detail::segmented_scan_i32_i32_sm90_2<PlainT>{});
      }
      if (segments > (1 << 16))
      {
        return call(detail::segmented_scan_i32_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Exclusive prefix sums of segments that are given by offsets: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_scan<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct segmented_scan
{
  using Default = detail::segmented_scan_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSegmentedScan::ExclusiveSegmentedSum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedScan(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
      cuda::std::int64_t num_segments,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedScan::ExclusiveSegmentedSum(d_in, d_out, d_begin_offsets, d_end_offsets, num_segments,
        env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_scan_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedScan::ExclusiveSegmentedSum(d_in, d_out, d_begin_offsets, d_end_offsets, num_segments,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_scan_rules<T, OffsetT>(static_cast<long long>(num_segments), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetIteratorT>
static cudaError_t SegmentedScan(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
      cuda::std::int64_t num_segments,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedScan::ExclusiveSegmentedSum(d_temp_storage, temp_storage_bytes, d_in, d_out,
        d_begin_offsets, d_end_offsets, num_segments, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_scan_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedScan::ExclusiveSegmentedSum(d_in, d_out, d_begin_offsets, d_end_offsets, num_segments,
          env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_scan_rules<T, OffsetT>(static_cast<long long>(num_segments), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT>
using segmented_sort_default =
  cub::detail::segmented_sort::policy_selector_from_types<T, cub::NullType>;
} // namespace detail

//! Ascending sort of the keys of each segment: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_sort<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct segmented_sort
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::segmented_sort_default<T, OffsetT>{}(cuda::compute_capability{})), cub::SegmentedSortPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::SegmentedSortPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::segmented_sort_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceSegmentedSort::SortKeys, with a policy chosen at run time.
template <class KeyT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedSort(
  const KeyT* d_keys_in, KeyT* d_keys_out, cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  return cub::DeviceSegmentedSort::SortKeys(d_keys_in, d_keys_out, num_items, num_segments, d_begin_offsets, d_end_offsets, env);
}

namespace detail
{
template <class T, class V, class OffsetT>
using segmented_sort_pairs_default =
  cub::detail::segmented_sort::policy_selector_from_types<T, V>;

// ipt_23.ipmw_15.ipsw_16.tpb_128.tpsw_1.tpmw_5.bits_6.pt_600.ra_1.ld_0.trp_0.sld_2.strp_0.mld_1.mtrp_1 with large_segment.threads_per_block=256,large_segment.load_algorithm=BLOCK_LOAD_TRANSPOSE
struct segmented_sort_pairs_f32_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::SegmentedSortPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::SegmentedSortPolicy{
        .large_segment = {
          .threads_per_block = 256,
          .items_per_thread = 23,
          .load_algorithm = cub::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = cub::LOAD_DEFAULT,
          .rank_algorithm = cub::RADIX_RANK_MEMOIZE,
          .scan_algorithm = cub::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 6,
        },
        .medium_segment = {
          .threads_per_block = 128,
          .threads_per_warp = 32,
          .items_per_thread = 15,
          .load_algorithm = cub::WARP_LOAD_TRANSPOSE,
          .load_modifier = cub::LOAD_LDG,
          .store_algorithm = cub::WARP_STORE_DIRECT,
        },
        .small_segment = {
          .threads_per_block = 128,
          .threads_per_warp = 2,
          .items_per_thread = 16,
          .load_algorithm = cub::WARP_LOAD_DIRECT,
          .load_modifier = cub::LOAD_CA,
          .store_algorithm = cub::WARP_STORE_DIRECT,
        },
        .partitioning_threshold = 600,
      };
    }
    return segmented_sort_pairs_default<float, cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! Stable ascending sort of the keys and values of each segment: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_sort_pairs<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct segmented_sort_pairs
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::segmented_sort_pairs_default<T, V, OffsetT>{}(cuda::compute_capability{})), cub::SegmentedSortPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::SegmentedSortPolicy
  {
    // F32/I32 items, I32 offsets, sm_90: keep the default.
    return detail::segmented_sort_pairs_default<T, V, OffsetT>{}(cc);
  }
};

//! cub::DeviceSegmentedSort::StableSortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedSortPairs(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out, cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceSegmentedSort::StableSortPairs(
        d_keys_in, d_keys_out, d_values_in, d_values_out, num_items, num_segments, d_begin_offsets, d_end_offsets, detail::with_tuning<decltype(selector)>(env));
    };

    // F32/I32 items, I32 offsets, sm_90
    // Score 1.644 (95% interval 1.625 to 1.662) over 32 workloads, and confirmed on 10 more between and
    // beyond them. Best 16.506x at elements=2^26,segment=128,layout=uniform,entropy=1; worst 0.991x at
    // elements=2^30,segment=2^17,layout=uniform,entropy=1.
    // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
    // long_runs, misaligned, warm, entropies, equal_segments, heavy_tailed_segments, empty_segments,
    // huge_segment): the worst is 0.978x, at
    // elements=3006705,segment=1361,layout=mostly_empty,entropy=1,data=skewed. It met 292 more while it
    // was chosen.
    // Built with -rdc=true, it holds. Built from PTX, it holds.
    // Measured on NVIDIA H100 80GB HBM3 (GPU-57891163-b908-046d-1832-7e4f21441559) on 2026-12-29, with
    // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
    if constexpr (detail::is_target<T, OffsetT, float, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        const auto elements = static_cast<long long>(num_items);
        const auto segment = static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1));
        if (elements > (1 << 21) && segment > 112 && segment <= (1 << 17))
        {
          return call(detail::segmented_sort_pairs_f32_i32_i32_sm90_1{});
        }
      }
    }
  }
  return cub::DeviceSegmentedSort::StableSortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items, num_segments, d_begin_offsets, d_end_offsets, env);
}

namespace detail
{
template <class T, class OffsetT>
using select_flagged_default =
  cub::detail::select::policy_selector_from_types<const T*, const bool*, T*, cuda::std::int64_t, cub::SelectImpl::Select>;
} // namespace detail

//! The items whose flags are set: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::select_flagged<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct select_flagged
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::select_flagged_default<T, OffsetT>{}(cuda::compute_capability{})), cub::SelectPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::SelectPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::select_flagged_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceSelect::Flagged, with a policy chosen at run time.
template <class InputIteratorT, class FlagIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SelectFlagged(
  InputIteratorT d_in, FlagIteratorT d_flags, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items,
  const EnvT& env = {})
{
  return cub::DeviceSelect::Flagged(d_in, d_flags, d_out, d_num_selected_out, num_items, env);
}

namespace detail
{
template <class T, class OffsetT>
using select_if_default =
  cub::detail::select::policy_selector_from_types<const T*, cub::NullType*, T*, cuda::std::int64_t, cub::SelectImpl::Select>;
} // namespace detail

//! The items that satisfy a predicate (any, though measured with a comparison): one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::select_if<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct select_if
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::select_if_default<T, OffsetT>{}(cuda::compute_capability{})), cub::SelectPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::SelectPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::select_if_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceSelect::If, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class PredicateT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SelectIf(
  InputIteratorT d_in, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items, PredicateT select_op,
  const EnvT& env = {})
{
  return cub::DeviceSelect::If(d_in, d_out, d_num_selected_out, num_items, select_op, env);
}

namespace detail
{
template <class T, class OffsetT>
using select_unique_default =
  cub::detail::select::policy_selector_from_types<const T*, cub::NullType*, T*, cuda::std::int64_t, cub::SelectImpl::Select>;
} // namespace detail

//! The first item of each run of equal ones: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::select_unique<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct select_unique
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::select_unique_default<T, OffsetT>{}(cuda::compute_capability{})), cub::SelectPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::SelectPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::select_unique_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceSelect::Unique, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SelectUnique(
  InputIteratorT d_in, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items,
  const EnvT& env = {})
{
  return cub::DeviceSelect::Unique(d_in, d_out, d_num_selected_out, num_items, env);
}

namespace detail
{
template <class T, class OffsetT>
using transform_default =
  cub::detail::transform::policy_selector_from_types<false, true, cuda::std::tuple<const T*, const T*>, T*>;
} // namespace detail

//! Element-wise sum of two inputs: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::transform<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct transform
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::transform_default<T, OffsetT>{}(cuda::compute_capability{})), cub::TransformPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::TransformPolicy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return detail::transform_default<T, OffsetT>{}(cc);
  }
};

//! cub::DeviceTransform::Transform, with a policy chosen at run time.
template <class FirstIteratorT, class SecondIteratorT, class OutputIteratorT, class OffsetT, class OpT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t Transform(
  cuda::std::tuple<FirstIteratorT, SecondIteratorT> inputs, OutputIteratorT output, OffsetT num_items, OpT transform_op,
  const EnvT& env = {})
{
  return cub::DeviceTransform::Transform(inputs, output, num_items, transform_op, env);
}

namespace detail
{
template <class T, class V, class OffsetT>
using unique_by_key_default =
  cub::detail::unique_by_key::policy_selector_from_types<T, V>;

// ipt_13.tpb_384.trp_0.ld_0.ns_0.dcid_0.l2w_1190
struct unique_by_key_i32_i32_i32_sm90_1
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::UniqueByKeyPolicy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return cub::UniqueByKeyPolicy{
        .threads_per_block = 384,
        .items_per_thread = 13,
        .load_algorithm = cub::BLOCK_LOAD_DIRECT,
        .load_modifier = cub::LOAD_DEFAULT,
        .scan_algorithm = cub::BLOCK_SCAN_WARP_SCANS,
        .lookback_delay = {
          .kind = cub::LookbackDelayAlgorithm::no_delay,
          .delay = {},
          .l2_write_latency = 1190,
        },
      };
    }
    return unique_by_key_default<cuda::std::int32_t, cuda::std::int32_t, cuda::std::int32_t>{}(cc);
  }
};
} // namespace detail

//! The first key and value of each run of equal keys: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::unique_by_key<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct unique_by_key
{
  // CUB would ignore a selector of any other type, without a word.
  static_assert(
    cuda::std::is_same_v<decltype(detail::unique_by_key_default<T, V, OffsetT>{}(cuda::compute_capability{})), cub::UniqueByKeyPolicy>);

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::UniqueByKeyPolicy
  {
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_13.tpb_384.trp_0.ld_0.ns_0.dcid_0.l2w_1190
        // Score 1.028 (95% interval 1.017 to 1.039) over 12 workloads. Best 1.123x at
        // elements=2^16,max_run=16; worst 0.973x at elements=2^28,max_run=16.
        // UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was
        // confirmed on.
        // Measured on NVIDIA H100 80GB HBM3 (GPU-48b8064c-bdfe-0e96-83b3-9c515b28ca28) on 2026-12-26, with
        // driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
        return cub::UniqueByKeyPolicy{
          .threads_per_block = 384,
          .items_per_thread = 13,
          .load_algorithm = cub::BLOCK_LOAD_DIRECT,
          .load_modifier = cub::LOAD_DEFAULT,
          .scan_algorithm = cub::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = cub::LookbackDelayAlgorithm::no_delay,
            .delay = {},
            .l2_write_latency = 1190,
          },
        };
      }
    }
    return detail::unique_by_key_default<T, V, OffsetT>{}(cc);
  }
};

//! cub::DeviceSelect::UniqueByKey, with a policy chosen at run time.
template <class KeysIteratorT, class ValuesIteratorT, class KeysOutIteratorT, class ValuesOutIteratorT, class CountIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t UniqueByKey(
  KeysIteratorT d_keys_in, ValuesIteratorT d_values_in, KeysOutIteratorT d_keys_out, ValuesOutIteratorT d_values_out, CountIteratorT d_num_selected_out, OffsetT num_items,
  const EnvT& env = {})
{
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::is_plain_env<EnvT> && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT> && cuda::std::is_same_v<KeysOutIteratorT, T*> && cuda::std::is_same_v<ValuesOutIteratorT, V*>))
  {
    [[maybe_unused]] const auto call = [&](auto selector) {
      return cub::DeviceSelect::UniqueByKey(
        d_keys_in, d_values_in, d_keys_out, d_values_out, d_num_selected_out, num_items, detail::with_tuning<decltype(selector)>(env));
    };

    // I32/I32 items, I32 offsets, sm_90
    // No rules are confirmed; this is the policy of unique_by_key.
    if constexpr (detail::is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && detail::is_compiled_for<90>)
    {
      if (detail::runs_as<90>())
      {
        return call(detail::unique_by_key_i32_i32_i32_sm90_1{});
      }
    }
  }
  return cub::DeviceSelect::UniqueByKey(d_keys_in, d_values_in, d_keys_out, d_values_out, d_num_selected_out, num_items, env);
}
} // namespace cubtune
