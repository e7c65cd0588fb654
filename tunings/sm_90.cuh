// Tuned policies for CUB, exported by cubtune. Export again rather than edit.
//
// A policy applies only to the architecture, types, offset width and operator that it was measured with.
// Everything else gets CUB's default.
//
// Speed-ups over CUB's default: of the single policy, of the function's rules, and of either at its worst.
//
// algorithm                           items     offsets  arch   policy  function  worst  setup  notes
// adjacent_difference                 I32       I32      sm_90   1.011     1.010  0.971  1      REPLAYED
// batched_copy                        I32       I32      sm_90             1.015  0.984  2      REPLAYED
// find_if                             I32       I32      sm_90                                  CUB's default
// find_lower_bound                    I32       I32      sm_90             1.009  0.983  2      REPLAYED
// find_upper_bound                    I32       I32      sm_90             1.027  1.033  1      REPLAYED
// for_each                            I32       I32      sm_90             1.078  1.010  1      REPLAYED
// histogram_even                      I32       I32      sm_90             1.451  0.986  3      REPLAYED
// histogram_even_wide                 I32       I32      sm_90             1.278  0.989  4      REPLAYED
// histogram_multi_even                I32       I32      sm_90             1.293  0.988  5      REPLAYED
// histogram_multi_range               I32       I32      sm_90             1.408  0.971  1      REPLAYED
// histogram_range                     I8        I32      sm_90             1.017  1.011  2      REPLAYED
// histogram_range                     I32       I32      sm_90             1.900  0.977  6      REPLAYED
// merge                               I32       I32      sm_90             1.024  0.987  1      REPLAYED
// merge_pairs                         I32/I32   I32      sm_90             1.025  0.972  1      REPLAYED
// merge_sort_keys                     I32       I32      sm_90             1.016  1.008  6      REPLAYED
// merge_sort_pairs                    I16/I8    I32      sm_90             1.202  0.981  2      REPLAYED
// merge_sort_pairs                    I128/I8   I32      sm_90             1.146  0.986  2      REPLAYED
// merge_sort_pairs                    I32/I32   I32      sm_90                                  CUB's default
// partition_flagged                   I32       I32      sm_90             1.029  0.990  1      REPLAYED
// partition_if                        I32       I32      sm_90             1.037  0.979  5      REPLAYED
// partition_three_way                 I32       I32      sm_90             1.040  0.990  1      REPLAYED
// radix_sort_keys                     I32       I32      sm_90   1.012     1.042  0.993  6      REPLAYED
// radix_sort_pairs                    U64/I8    I32      sm_90             1.031  0.998  2      REPLAYED
// radix_sort_pairs                    I16/I16   I32      sm_90                                  CUB's default
// radix_sort_pairs                    I32/I32   I32      sm_90   1.010     1.063  0.989  5      REPLAYED
// radix_sort_pairs_general            U64/U32   I32      sm_90             1.025  0.984  4      REPLAYED
// radix_sort_pairs_general            I32/I32   I64      sm_90             1.102  0.991  4      REPLAYED
// radix_sort_pairs_general            I64/I64   I64      sm_90                                  CUB's default
// radix_sort_pairs_general            F32/I64   I64      sm_90             1.016  1.077  4      REPLAYED
// reduce_argmax                       I32       I32      sm_90             1.010  0.971  1      REPLAYED
// reduce_argmin                       I32       I32      sm_90             1.011  0.984  1      REPLAYED
// reduce_by_key                       U32/I32   I32      sm_90             1.016  1.001  2      REPLAYED
// reduce_by_key                       I32/F32   I32      sm_90             1.013  1.010  2      REPLAYED
// reduce_by_key                       I32/I32   I32      sm_90             1.014  1.055  1      REPLAYED
// reduce_by_key                       I64/I16   I32      sm_90             1.010  0.982  2      REPLAYED
// reduce_max                          I32       I32      sm_90             1.054  0.973  1      REPLAYED
// reduce_min                          I32       I32      sm_90             1.041  0.983  1      REPLAYED
// reduce_nondeterministic             I32       I32      sm_90                                  CUB's default
// reduce_sum                          I32       I32      sm_90             1.040  0.986  1      REPLAYED
// reduce_sum                          F32       I64      sm_90             1.028  0.981  7      REPLAYED
// rle_encode                          I32       I32      sm_90             1.006  0.977  5      REPLAYED
// rle_encode                          I64       I64      sm_90             1.081  0.981  7      REPLAYED
// rle_non_trivial_runs                I32       I32      sm_90             1.052  0.996  1      REPLAYED
// scan_by_key                         I32/I32   I32      sm_90             1.057  0.980  1      REPLAYED
// scan_by_key                         I64/I32   I32      sm_90             1.044  0.976  2      REPLAYED
// scan_by_key                         I128/I16  I32      sm_90             1.012  0.998  2      REPLAYED
// scan_deterministic                  F32       I32      sm_90   1.706     1.776  1.018  2      REPLAYED
// scan_exclusive_sum                  U32       I32      sm_90             1.088  0.985  7      REPLAYED
// scan_exclusive_sum                  I32       I32      sm_90             1.105  0.995  6      REPLAYED
// scan_inclusive                      U32       I32      sm_90             1.089  0.974  4      REPLAYED
// scan_inclusive                      I8        I32      sm_90             1.237  0.980  2      REPLAYED
// scan_inclusive                      I32       I32      sm_90             1.086  0.999  1      REPLAYED
// scan_inclusive                      I64       I64      sm_90             1.043  0.985  4      REPLAYED
// scan_inclusive                      F32       I32      sm_90             1.094  1.001  4      REPLAYED
// scan_inclusive                      F32       I64      sm_90             1.060  0.990  4      REPLAYED
// scan_inclusive_wide                 I32/I64   I32      sm_90             1.060  0.988  7      REPLAYED
// segmented_radix_sort                I32       I32      sm_90             1.185  0.971  8      REPLAYED
// segmented_radix_sort_pairs          I32/I32   I32      sm_90             1.252  0.992  8      REPLAYED
// segmented_radix_sort_pairs_general  F32/I32   I32      sm_90             1.532  0.999  8      REPLAYED
// segmented_reduce                    I32       I32      sm_90             1.075  1.000  4      REPLAYED
// segmented_reduce_fixed              U32       I32      sm_90             1.073  0.984  2      REPLAYED
// segmented_reduce_fixed              I32       I32      sm_90             1.071  0.972  1      REPLAYED
// segmented_scan                      I32       I32      sm_90             1.457  0.997  2      REPLAYED
// segmented_sort                      I32       I32      sm_90             1.728  0.990  9      REPLAYED
// segmented_sort_pairs                F32/I32   I32      sm_90             1.671  0.982  6      REPLAYED
// segmented_sort_pairs_general        F32/I32   I32      sm_90             2.127  1.003  4      REPLAYED
// select_flagged                      I32       I32      sm_90             1.013  0.973  1      REPLAYED
// select_if                           I32       I32      sm_90             1.025  0.989  6      REPLAYED
// select_unique                       I32       I32      sm_90             1.025  0.981  1      REPLAYED
// select_unique                       I64       I64      sm_90                                  CUB's default
// transform                           I32       I32      sm_90             1.013  0.986  1      REPLAYED
// unique_by_key                       I16/I32   I32      sm_90             1.025  0.985  2      REPLAYED
// unique_by_key                       I32/I32   I32      sm_90             1.044  0.985  1      REPLAYED
// unique_by_key                       I64/I32   I32      sm_90             1.020  0.983  2      REPLAYED
// unique_by_key                       I64/I64   I64      sm_90   1.264     1.297  0.992  7      REPLAYED
//
// Setup 1: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-239a8fd9-b5fa-a0ea-1e5d-1dffa48fd92e) on
// 2026-12-30, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
// Setup 2: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-8cf49cf0-2528-8c1e-1b49-41055a163bed) on
// 2026-12-30, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
// Setup 3: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-9226abdb-4e63-0db9-7812-5e56ab95d38a) on
// 2026-12-29, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
// Setup 4: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-b788d9d0-15b0-7217-f860-db33b28b1149) on
// 2026-12-31, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
// Setup 5: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-0a35442c-9090-ceb1-5b7f-5343ee546534) on
// 2026-12-31, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
// Setup 6: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-95f5717e-bc82-bdab-6b20-baf1c503dfca) on
// 2026-12-30, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
// Setup 7: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-553631a8-80dd-f603-d61f-d323d0651520) on
// 2026-12-31, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
// Setup 8: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-93478dd5-0ba2-a0d8-947b-b749a146691d) on
// 2026-12-31, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
// Setup 9: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-89db6e42-f5b0-731c-5850-0e3c67a5c548) on
// 2026-12-31, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
//
// These have no results, and call CUB's default:
//   reduce_deterministic
//
// REPLAYED: some of these results come from a recording, not from the GPU of the machine that exported them.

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
template <class T, class OffsetT, class... One>
using adjacent_difference_in_cub =
  cub::detail::adjacent_difference::policy_selector_from_types<late<const T*, One>..., false>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto adjacent_difference_probe(Policy) -> all_of<
  has_fields<5, decltype(Policy{.threads_per_block = int{}, .items_per_thread = int{}, .load_algorithm = {},
      .load_modifier = {}, .store_algorithm = {}})>,
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::AdjacentDifferencePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct adjacent_difference_lookup
{
  using type = typename if_changed<adjacent_difference_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct adjacent_difference_lookup<decltype(
    void(adjacent_difference_probe(policy_of<adjacent_difference_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = adjacent_difference_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using adjacent_difference_default = typename adjacent_difference_lookup<void, T, OffsetT, void>::type;

// ipt_4.tpb_224 with load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_DEFAULT
template <class T>
struct adjacent_difference_i32_i32_sm90_1
{
  using Default = adjacent_difference_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 224,
        .items_per_thread = 4,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool adjacent_difference_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t adjacent_difference_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<adjacent_difference_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.010 (95% interval 1.003 to 1.018) over 4 workloads, and confirmed on 4 more between and
  // beyond them. Best 1.055x at elements=2^13; worst 1.006x at elements=2^24.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm): the worst is 0.988x, at
  // elements=12065798,data=nearly_sorted,pointers=misaligned. It met 143 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 18))
      {
        return call(detail::adjacent_difference_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 23) && elements <= (1 << 28))
      {
        return call(detail::adjacent_difference_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Each item less the one before it, out of place: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::adjacent_difference<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct adjacent_difference
{
  using Default = detail::adjacent_difference_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if constexpr (detail::is_unchanged<Default> && detail::is_target<T, OffsetT, cuda::std::int32_t, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_5.tpb_224 with load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_DEFAULT
        // Score 1.011 (95% interval 1.003 to 1.019) over 4 workloads. Best 1.037x at elements=2^16; worst
        // 1.002x at elements=2^24.
        // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
        // few_values, long_runs, misaligned, warm): the worst is 0.971x, at elements=991. It met 166 more
        // while it was chosen.
        // Built with -rdc=true, it holds. Built from PTX, it holds.
        return Policy{
          .threads_per_block = 224,
          .items_per_thread = 5,
          .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
        };
      }
    }
    return Default{}(cc);
  }
};

//! cub::DeviceAdjacentDifference::SubtractLeftCopy, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class OpT = cuda::std::minus<>,
    class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t AdjacentDifference(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items, OpT difference_op = {},
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceAdjacentDifference::SubtractLeftCopy(d_in, d_out, num_items, difference_op, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::adjacent_difference_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_same_v<OpT, cuda::std::minus<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceAdjacentDifference::SubtractLeftCopy(d_in, d_out, num_items, difference_op,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::adjacent_difference_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class OpT = cuda::std::minus<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t AdjacentDifference(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items, OpT difference_op = {},
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceAdjacentDifference::SubtractLeftCopy(d_temp_storage, temp_storage_bytes, d_in, d_out, num_items,
        difference_op, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::adjacent_difference_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_same_v<OpT, cuda::std::minus<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceAdjacentDifference::SubtractLeftCopy(d_in, d_out, num_items, difference_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::adjacent_difference_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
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
  // buffers=2^26,segment=4,layout=fixed,shuffled=0; worst 1.012x at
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
template <class T, class OffsetT, class... One>
using find_upper_bound_in_cub =
  cub::detail::find_bound_sorted_values::policy_selector_from_types<late<T, One>..., T>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto find_upper_bound_probe(Policy) -> all_of<
  has_fields<3, decltype(Policy{.threads_per_block = int{}, .items_per_thread = int{}, .load_modifier = {}})>,
  decltype(decltype(Policy::load_modifier)::LOAD_LDG),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::FindBoundSortedValuesPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct find_upper_bound_lookup
{
  using type = typename if_changed<find_upper_bound_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct find_upper_bound_lookup<decltype(
    void(find_upper_bound_probe(policy_of<find_upper_bound_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = find_upper_bound_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using find_upper_bound_default = typename find_upper_bound_lookup<void, T, OffsetT, void>::type;

// threads_per_block=64,items_per_thread=1,load_modifier=LOAD_LDG
template <class T>
struct find_upper_bound_i32_i32_sm90_1
{
  using Default = find_upper_bound_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 64,
        .items_per_thread = 1,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool find_upper_bound_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t find_upper_bound_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<find_upper_bound_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.027 (95% interval 1.017 to 1.037) over 12 workloads, and confirmed on 3 more between and
  // beyond them. Best 1.207x at elements=2^16,percent=50; worst 1.074x at elements=2^13,percent=1.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, few_selected, some_selected, most_selected): the worst is 1.033x, at
  // elements=25243,percent=0,data=reversed,cache=warm. It met 90 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 4096 && elements <= (1 << 16))
      {
        return call(detail::find_upper_bound_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Upper bounds of sorted needles in a sorted range: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::find_upper_bound<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct find_upper_bound
{
  using Default = detail::find_upper_bound_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceFind::UpperBoundSortedValues, with a policy chosen at run time.
template <class RangeIteratorT, class OffsetT, class ValuesIteratorT, class OutputIteratorT, class CompareOpT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t FindUpperBound(
  RangeIteratorT d_range, OffsetT range_num_items, ValuesIteratorT d_values, OffsetT values_num_items,
      OutputIteratorT d_output, CompareOpT comp,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceFind::UpperBoundSortedValues(d_range, range_num_items, d_values, values_num_items, d_output, comp,
        env);
  };
  using T = cub::detail::it_value_t<RangeIteratorT>;
  if constexpr (detail::find_upper_bound_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<RangeIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<cub::detail::it_value_t<ValuesIteratorT>, T>
      && cuda::std::is_same_v<OutputIteratorT, OffsetT*> && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceFind::UpperBoundSortedValues(d_range, range_num_items, d_values, values_num_items, d_output,
          comp, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::find_upper_bound_rules<T, OffsetT>(static_cast<long long>(range_num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class RangeIteratorT, class OffsetT, class ValuesIteratorT, class OutputIteratorT, class CompareOpT>
static cudaError_t FindUpperBound(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  RangeIteratorT d_range, OffsetT range_num_items, ValuesIteratorT d_values, OffsetT values_num_items,
      OutputIteratorT d_output, CompareOpT comp,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceFind::UpperBoundSortedValues(d_temp_storage, temp_storage_bytes, d_range, range_num_items,
        d_values, values_num_items, d_output, comp, stream);
  };
  using T = cub::detail::it_value_t<RangeIteratorT>;
  if constexpr (detail::find_upper_bound_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<RangeIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<cub::detail::it_value_t<ValuesIteratorT>, T>
      && cuda::std::is_same_v<OutputIteratorT, OffsetT*> && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceFind::UpperBoundSortedValues(d_range, range_num_items, d_values, values_num_items, d_output,
          comp, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::find_upper_bound_rules<T, OffsetT>(static_cast<long long>(range_num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using for_each_in_cub =
  late<cub::detail::for_each::policy_selector, T>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto for_each_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.threads_per_block = int{}, .items_per_thread = int{}})>,
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ForPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct for_each_lookup
{
  using type = typename if_changed<for_each_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct for_each_lookup<decltype(void(for_each_probe(policy_of<for_each_in_cub<T, OffsetT, One...>>{}))), T, OffsetT,
    One...>
{
  using type = for_each_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using for_each_default = typename for_each_lookup<void, T, OffsetT, void>::type;

// threads_per_block=1024,items_per_thread=1
template <class T>
struct for_each_i32_i32_sm90_1
{
  using Default = for_each_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .items_per_thread = 1,
      };
    }
    return Default{}(cc);
  }
};

// threads_per_block=128,items_per_thread=5
template <class T>
struct for_each_i32_i32_sm90_2
{
  using Default = for_each_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 128,
        .items_per_thread = 5,
      };
    }
    return Default{}(cc);
  }
};

// threads_per_block=64,items_per_thread=26
template <class T>
struct for_each_i32_i32_sm90_3
{
  using Default = for_each_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 64,
        .items_per_thread = 26,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool for_each_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t for_each_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<for_each_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.078 (95% interval 1.070 to 1.086) over 4 workloads, and confirmed on 4 more between and
  // beyond them. Best 1.166x at elements=3*2^28; worst 1.067x at elements=2^24.
  // Audited on 48 fresh inputs (sizes, misaligned, warm): the worst is 1.028x, at
  // elements=14193313,pointers=misaligned. It met 132 more while it was chosen.
  // NOT GUARDED: sorted, reversed, nearly_sorted, constant, skewed, few_values, long_runs.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 2048 && elements <= (1 << 18))
      {
        return call(detail::for_each_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 23) && elements <= (1 << 27))
      {
        return call(detail::for_each_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 27))
      {
        return call(detail::for_each_i32_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! An operator on every item (any, though measured with one that reads it): one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::for_each<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct for_each
{
  using Default = detail::for_each_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceFor::ForEachN, with a policy chosen at run time.
template <class InputIteratorT, class OffsetT, class OpT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ForEach(
  InputIteratorT first, OffsetT num_items, OpT op,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceFor::ForEachN(first, num_items, op, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::for_each_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceFor::ForEachN(first, num_items, op, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::for_each_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases.
template <class InputIteratorT, class OffsetT, class OpT>
static cudaError_t ForEach(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT first, OffsetT num_items, OpT op,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceFor::ForEachN(d_temp_storage, temp_storage_bytes, first, num_items, op, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::for_each_is_tuned<T, OffsetT> && (cuda::std::is_pointer_v<InputIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceFor::ForEachN(first, num_items, op, env);
    };
    const auto call = [&](auto selector) {
      return d_temp_storage ? with_env(detail::with_tuning<decltype(selector)>(cuda::stream_ref{stream})) : untuned();
    };
    return detail::for_each_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using histogram_even_in_cub =
  cub::detail::histogram::policy_selector_from_types<late<T, One>..., int, 1, 1, true>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto histogram_even_probe(Policy) -> all_of<
  has_fields<9, decltype(Policy{.threads_per_block = int{}, .pixels_per_thread = int{}, .vec_size = int{},
      .load_algorithm = {}, .load_modifier = {}, .rle_compress = bool{}, .mem_preference = {},
      .use_work_stealing = bool{}, .init_kernel_pdl_trigger_max_bins = int{}})>,
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::mem_preference)::SMEM),
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_STRIPED),
  decltype(decltype(Policy::load_modifier)::LOAD_CS),
  decltype(decltype(Policy::load_modifier)::LOAD_DEFAULT),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::HistogramPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct histogram_even_lookup
{
  using type = typename if_changed<histogram_even_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct histogram_even_lookup<decltype(void(
    histogram_even_probe(policy_of<histogram_even_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = histogram_even_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using histogram_even_default = typename histogram_even_lookup<void, T, OffsetT, void>::type;

// ipt_1.tpb_1024.rle_1.ws_0.mem_1.ld_1.laid_0.vec_0 with init_kernel_pdl_trigger_max_bins=65536
template <class T>
struct histogram_even_i32_i32_sm90_1
{
  using Default = histogram_even_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 1,
        .vec_size = 1,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
        .rle_compress = true,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 65536,
      };
    }
    return Default{}(cc);
  }
};

// ipt_8.tpb_1024.rle_0.ws_0.mem_1.ld_0.laid_2.vec_2 with load_modifier=LOAD_CS,init_kernel_pdl_trigger_max_bins=65536
template <class T>
struct histogram_even_i32_i32_sm90_2
{
  using Default = histogram_even_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 8,
        .vec_size = 4,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_STRIPED,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_CS,
        .rle_compress = false,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 65536,
      };
    }
    return Default{}(cc);
  }
};

// ipt_25.tpb_1024.rle_1.ws_1.mem_1.ld_0.laid_2.vec_0 with init_kernel_pdl_trigger_max_bins=65536
template <class T>
struct histogram_even_i32_i32_sm90_3
{
  using Default = histogram_even_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 25,
        .vec_size = 1,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_STRIPED,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .rle_compress = true,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = true,
        .init_kernel_pdl_trigger_max_bins = 65536,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool histogram_even_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Whether the policies were confirmed on calls with type_max IN (255, 65535) && bins == type_max + 1.
template <class T, class OffsetT>
static constexpr bool histogram_even_full_range =
  !(is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) &&
  true;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t histogram_even_rules([[maybe_unused]] long long elements, [[maybe_unused]] long long bins,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<histogram_even_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.451 (95% interval 1.428 to 1.474) over 32 workloads, and confirmed on 130 more between and
  // beyond them. Best 4.008x at elements=2^16,bins=2^21,entropy=0.201; worst 1.104x at
  // elements=3*2^27,bins=2^21,entropy=1.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies): the worst is 0.986x, at
  // elements=1211956,bins=6,entropy=1,data=single_bin,cache=warm. It met 460 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 20) && bins <= 256)
      {
        return call(detail::histogram_even_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 20) && bins <= 256)
      {
        return call(detail::histogram_even_i32_i32_sm90_2<PlainT>{});
      }
      if (elements <= (1 << 16) && bins > 256 && bins <= (1 << 18))
      {
        return call(detail::histogram_even_i32_i32_sm90_1<PlainT>{});
      }
      if (bins > (1 << 18) && bins <= (3 << 21))
      {
        return call(detail::histogram_even_i32_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Histogram of one channel over evenly spaced bins: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::histogram_even<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct histogram_even
{
  using Default = detail::histogram_even_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceHistogram::HistogramEven, with a policy chosen at run time.
template <class SampleIteratorT, class CounterT, class LevelT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t HistogramEven(
  SampleIteratorT d_samples, CounterT* d_histogram, int num_levels, LevelT lower_level, LevelT upper_level,
      OffsetT num_samples,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceHistogram::HistogramEven(d_samples, d_histogram, num_levels, lower_level, upper_level,
        num_samples, env);
  };
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::histogram_even_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<SampleIteratorT> && cuda::std::is_same_v<CounterT, int>
      && (cuda::std::is_same_v<LevelT, T>
      || (cuda::std::is_same_v<LevelT, int> && detail::histogram_even_full_range<T, OffsetT>))))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceHistogram::HistogramEven(d_samples, d_histogram, num_levels, lower_level, upper_level,
          num_samples, detail::with_tuning<decltype(selector)>(env));
    };
    if (!((cuda::std::is_same_v<LevelT, T> || num_levels == (sizeof(T) == 1 ? 257 : 65537))))
    {
      return untuned();
    }
    return detail::histogram_even_rules<T, OffsetT>(static_cast<long long>(num_samples),
        static_cast<long long>(num_levels - 1), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class SampleIteratorT, class CounterT, class LevelT, class OffsetT>
static cudaError_t HistogramEven(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  SampleIteratorT d_samples, CounterT* d_histogram, int num_levels, LevelT lower_level, LevelT upper_level,
      OffsetT num_samples,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceHistogram::HistogramEven(d_temp_storage, temp_storage_bytes, d_samples, d_histogram, num_levels,
        lower_level, upper_level, num_samples, stream);
  };
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::histogram_even_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<SampleIteratorT> && cuda::std::is_same_v<CounterT, int>
      && (cuda::std::is_same_v<LevelT, T>
      || (cuda::std::is_same_v<LevelT, int> && detail::histogram_even_full_range<T, OffsetT>))))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceHistogram::HistogramEven(d_samples, d_histogram, num_levels, lower_level, upper_level,
          num_samples, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!((cuda::std::is_same_v<LevelT, T> || num_levels == (sizeof(T) == 1 ? 257 : 65537))))
    {
      return untuned();
    }
    return detail::histogram_even_rules<T, OffsetT>(static_cast<long long>(num_samples),
        static_cast<long long>(num_levels - 1), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using histogram_even_wide_in_cub =
  cub::detail::histogram::policy_selector_from_types<late<T, One>..., unsigned long long, 1, 1, true>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto histogram_even_wide_probe(Policy) -> all_of<
  has_fields<9, decltype(Policy{.threads_per_block = int{}, .pixels_per_thread = int{}, .vec_size = int{},
      .load_algorithm = {}, .load_modifier = {}, .rle_compress = bool{}, .mem_preference = {},
      .use_work_stealing = bool{}, .init_kernel_pdl_trigger_max_bins = int{}})>,
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::mem_preference)::GMEM),
  decltype(decltype(Policy::mem_preference)::BLEND),
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_STRIPED),
  decltype(decltype(Policy::load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::mem_preference)::SMEM),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::HistogramPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct histogram_even_wide_lookup
{
  using type = typename if_changed<histogram_even_wide_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct histogram_even_wide_lookup<decltype(
    void(histogram_even_wide_probe(policy_of<histogram_even_wide_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = histogram_even_wide_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using histogram_even_wide_default = typename histogram_even_wide_lookup<void, T, OffsetT, void>::type;

// threads_per_block=544,pixels_per_thread=16,vec_size=4,load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_LDG,
// rle_compress=true,mem_preference=GMEM,use_work_stealing=false,init_kernel_pdl_trigger_max_bins=0
template <class T>
struct histogram_even_wide_i32_i32_sm90_1
{
  using Default = histogram_even_wide_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 544,
        .pixels_per_thread = 16,
        .vec_size = 4,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
        .rle_compress = true,
        .mem_preference = decltype(Policy::mem_preference)::GMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 0,
      };
    }
    return Default{}(cc);
  }
};

// threads_per_block=1024,pixels_per_thread=1,vec_size=1,load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_LDG,
// rle_compress=true,mem_preference=BLEND,use_work_stealing=false,init_kernel_pdl_trigger_max_bins=2048
template <class T>
struct histogram_even_wide_i32_i32_sm90_2
{
  using Default = histogram_even_wide_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 1,
        .vec_size = 1,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
        .rle_compress = true,
        .mem_preference = decltype(Policy::mem_preference)::BLEND,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 2048,
      };
    }
    return Default{}(cc);
  }
};

// threads_per_block=1024,pixels_per_thread=25,vec_size=1,load_algorithm=BLOCK_LOAD_STRIPED,load_modifier=LOAD_DEFAULT,
// rle_compress=true,mem_preference=SMEM,use_work_stealing=true,init_kernel_pdl_trigger_max_bins=65536
template <class T>
struct histogram_even_wide_i32_i32_sm90_3
{
  using Default = histogram_even_wide_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 25,
        .vec_size = 1,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_STRIPED,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .rle_compress = true,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = true,
        .init_kernel_pdl_trigger_max_bins = 65536,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool histogram_even_wide_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t histogram_even_wide_rules([[maybe_unused]] long long elements, [[maybe_unused]] long long bins,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<histogram_even_wide_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.278 (95% interval 1.263 to 1.294) over 32 workloads, and confirmed on 58 more between and
  // beyond them. Best 3.239x at elements=2^16,bins=32,entropy=0.201,levels=wide; worst 1.126x at
  // elements=3*2^27,bins=2^21,entropy=1,levels=wide.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, own_levels): the worst is 0.989x, at
  // elements=522278,bins=1,entropy=0.201,levels=own,cache=warm. It met 504 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 1024 && elements <= (1 << 19) && bins <= 8)
      {
        return call(detail::histogram_even_wide_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 14) && elements <= (1 << 16) && bins > 8 && bins <= 64)
      {
        return call(detail::histogram_even_wide_i32_i32_sm90_1<PlainT>{});
      }
      if (elements <= (1 << 16) && bins > 256 && bins <= (1 << 16))
      {
        return call(detail::histogram_even_wide_i32_i32_sm90_2<PlainT>{});
      }
      if (bins > (1 << 18) && bins <= (3 << 21))
      {
        return call(detail::histogram_even_wide_i32_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Histogram over evenly spaced bins, with 64-bit counters: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::histogram_even_wide<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct histogram_even_wide
{
  using Default = detail::histogram_even_wide_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceHistogram::HistogramEven, with a policy chosen at run time.
template <class SampleIteratorT, class CounterT, class LevelT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t HistogramEvenWide(
  SampleIteratorT d_samples, CounterT* d_histogram, int num_levels, LevelT lower_level, LevelT upper_level,
      OffsetT num_samples,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceHistogram::HistogramEven(d_samples, d_histogram, num_levels, lower_level, upper_level,
        num_samples, env);
  };
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::histogram_even_wide_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<SampleIteratorT> && cuda::std::is_integral_v<CounterT> && sizeof(CounterT) == 8
      && (cuda::std::is_same_v<LevelT, T> || (cuda::std::is_integral_v<T> && cuda::std::is_same_v<LevelT, int>))))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceHistogram::HistogramEven(d_samples, d_histogram, num_levels, lower_level, upper_level,
          num_samples, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(num_levels - 1.0 <= 1.0 * cuda::std::numeric_limits<T>::max() + cuda::std::is_unsigned_v<T>))
    {
      return untuned();
    }
    return detail::histogram_even_wide_rules<T, OffsetT>(static_cast<long long>(num_samples),
        static_cast<long long>(num_levels - 1), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class SampleIteratorT, class CounterT, class LevelT, class OffsetT>
static cudaError_t HistogramEvenWide(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  SampleIteratorT d_samples, CounterT* d_histogram, int num_levels, LevelT lower_level, LevelT upper_level,
      OffsetT num_samples,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceHistogram::HistogramEven(d_temp_storage, temp_storage_bytes, d_samples, d_histogram, num_levels,
        lower_level, upper_level, num_samples, stream);
  };
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::histogram_even_wide_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<SampleIteratorT> && cuda::std::is_integral_v<CounterT> && sizeof(CounterT) == 8
      && (cuda::std::is_same_v<LevelT, T> || (cuda::std::is_integral_v<T> && cuda::std::is_same_v<LevelT, int>))))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceHistogram::HistogramEven(d_samples, d_histogram, num_levels, lower_level, upper_level,
          num_samples, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(num_levels - 1.0 <= 1.0 * cuda::std::numeric_limits<T>::max() + cuda::std::is_unsigned_v<T>))
    {
      return untuned();
    }
    return detail::histogram_even_wide_rules<T, OffsetT>(static_cast<long long>(num_samples),
        static_cast<long long>(num_levels - 1), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using histogram_multi_even_in_cub =
  cub::detail::histogram::policy_selector_from_types<late<T, One>..., int, 4, 3, true>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto histogram_multi_even_probe(Policy) -> all_of<
  has_fields<9, decltype(Policy{.threads_per_block = int{}, .pixels_per_thread = int{}, .vec_size = int{},
      .load_algorithm = {}, .load_modifier = {}, .rle_compress = bool{}, .mem_preference = {},
      .use_work_stealing = bool{}, .init_kernel_pdl_trigger_max_bins = int{}})>,
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::load_modifier)::LOAD_CS),
  decltype(decltype(Policy::mem_preference)::SMEM),
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::load_modifier)::LOAD_DEFAULT),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::HistogramPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct histogram_multi_even_lookup
{
  using type = typename if_changed<histogram_multi_even_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct histogram_multi_even_lookup<decltype(
    void(histogram_multi_even_probe(policy_of<histogram_multi_even_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = histogram_multi_even_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using histogram_multi_even_default = typename histogram_multi_even_lookup<void, T, OffsetT, void>::type;

// ipt_1.tpb_992.rle_0.ws_1.mem_1.ld_0.laid_1.vec_0 with load_modifier=LOAD_CS,init_kernel_pdl_trigger_max_bins=4194304
template <class T>
struct histogram_multi_even_i32_i32_sm90_1
{
  using Default = histogram_multi_even_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 992,
        .pixels_per_thread = 1,
        .vec_size = 1,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_CS,
        .rle_compress = false,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = true,
        .init_kernel_pdl_trigger_max_bins = 4194304,
      };
    }
    return Default{}(cc);
  }
};

// ipt_4.tpb_1024.rle_0.ws_0.mem_1.ld_0.laid_0.vec_0 with init_kernel_pdl_trigger_max_bins=0
template <class T>
struct histogram_multi_even_i32_i32_sm90_2
{
  using Default = histogram_multi_even_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 4,
        .vec_size = 1,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .rle_compress = false,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 0,
      };
    }
    return Default{}(cc);
  }
};

// ipt_12.tpb_1024.rle_1.ws_1.mem_1.ld_0.laid_0.vec_1 with init_kernel_pdl_trigger_max_bins=4194304
template <class T>
struct histogram_multi_even_i32_i32_sm90_3
{
  using Default = histogram_multi_even_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 12,
        .vec_size = 2,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .rle_compress = true,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = true,
        .init_kernel_pdl_trigger_max_bins = 4194304,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool histogram_multi_even_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t histogram_multi_even_rules([[maybe_unused]] long long elements, [[maybe_unused]] long long bins,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<histogram_multi_even_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.293 (95% interval 1.277 to 1.309) over 32 workloads, and confirmed on 108 more between and
  // beyond them. Best 4.003x at elements=2^16,bins=2^17,entropy=0.201; worst 0.995x at
  // elements=2^28,bins=2^14,entropy=0.201.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies): the worst is 0.997x, at
  // elements=14604910,bins=58,entropy=0.201,data=single_bin,pointers=misaligned,cache=warm. It met 322
  // more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 18) && bins <= 256)
      {
        return call(detail::histogram_multi_even_i32_i32_sm90_1<PlainT>{});
      }
      if (elements <= (1 << 18) && bins > (1 << 15) && bins <= (3 << 21))
      {
        return call(detail::histogram_multi_even_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 23) && bins > 16 && bins <= 128)
      {
        return call(detail::histogram_multi_even_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 19) && bins > (1 << 13) && bins <= (3 << 20))
      {
        return call(detail::histogram_multi_even_i32_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Histograms of three of four channels over evenly spaced bins: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::histogram_multi_even<T, OffsetT>{})`, naming the types of the
//! call.
template <class T, class OffsetT = cuda::std::int32_t>
struct histogram_multi_even
{
  using Default = detail::histogram_multi_even_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceHistogram::MultiHistogramEven<Channels, Active>, with a policy chosen at run time.
template <int Channels, int Active, class SampleIteratorT, class CounterT, class LevelT, class OffsetT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t MultiHistogramEven(
  SampleIteratorT d_samples, cuda::std::array<CounterT*, Active> d_histogram, cuda::std::array<int, Active> num_levels,
      cuda::std::array<LevelT, Active> lower_level, cuda::std::array<LevelT, Active> upper_level, OffsetT num_pixels,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceHistogram::MultiHistogramEven<Channels, Active>(d_samples, d_histogram, num_levels, lower_level,
        upper_level, num_pixels, env);
  };
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::histogram_multi_even_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (Channels == 4 && Active == 3 && cuda::std::is_pointer_v<SampleIteratorT>
      && cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceHistogram::MultiHistogramEven<Channels, Active>(d_samples, d_histogram, num_levels, lower_level,
          upper_level, num_pixels, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(num_levels[0] == num_levels[1] && num_levels[0] == num_levels[2]))
    {
      return untuned();
    }
    return detail::histogram_multi_even_rules<T, OffsetT>(static_cast<long long>(num_pixels),
        static_cast<long long>(num_levels[0] - 1), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <int Channels, int Active, class SampleIteratorT, class CounterT, class LevelT, class OffsetT>
static cudaError_t MultiHistogramEven(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  SampleIteratorT d_samples, cuda::std::array<CounterT*, Active> d_histogram, cuda::std::array<int, Active> num_levels,
      cuda::std::array<LevelT, Active> lower_level, cuda::std::array<LevelT, Active> upper_level, OffsetT num_pixels,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceHistogram::MultiHistogramEven<Channels, Active>(d_temp_storage, temp_storage_bytes, d_samples,
        d_histogram, num_levels, lower_level, upper_level, num_pixels, stream);
  };
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::histogram_multi_even_is_tuned<T, OffsetT>
      && (Channels == 4 && Active == 3 && cuda::std::is_pointer_v<SampleIteratorT>
      && cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceHistogram::MultiHistogramEven<Channels, Active>(d_samples, d_histogram, num_levels, lower_level,
          upper_level, num_pixels, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(num_levels[0] == num_levels[1] && num_levels[0] == num_levels[2]))
    {
      return untuned();
    }
    return detail::histogram_multi_even_rules<T, OffsetT>(static_cast<long long>(num_pixels),
        static_cast<long long>(num_levels[0] - 1), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using histogram_multi_range_in_cub =
  cub::detail::histogram::policy_selector_from_types<late<T, One>..., int, 4, 3, false>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto histogram_multi_range_probe(Policy) -> all_of<
  has_fields<9, decltype(Policy{.threads_per_block = int{}, .pixels_per_thread = int{}, .vec_size = int{},
      .load_algorithm = {}, .load_modifier = {}, .rle_compress = bool{}, .mem_preference = {},
      .use_work_stealing = bool{}, .init_kernel_pdl_trigger_max_bins = int{}})>,
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::mem_preference)::SMEM),
  decltype(decltype(Policy::load_modifier)::LOAD_CS),
  decltype(decltype(Policy::load_modifier)::LOAD_LDG),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::HistogramPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct histogram_multi_range_lookup
{
  using type = typename if_changed<histogram_multi_range_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct histogram_multi_range_lookup<decltype(
    void(histogram_multi_range_probe(policy_of<histogram_multi_range_in_cub<T, OffsetT, One...>>{}))), T, OffsetT,
    One...>
{
  using type = histogram_multi_range_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using histogram_multi_range_default = typename histogram_multi_range_lookup<void, T, OffsetT, void>::type;

// ipt_1.tpb_1024.rle_1.ws_0.mem_1.ld_0.laid_0.vec_2
template <class T>
struct histogram_multi_range_i32_i32_sm90_1
{
  using Default = histogram_multi_range_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 1,
        .vec_size = 4,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .rle_compress = true,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 2048,
      };
    }
    return Default{}(cc);
  }
};

// ipt_3.tpb_384.rle_1.ws_0.mem_1.ld_0.laid_0.vec_2 with load_modifier=LOAD_CS,init_kernel_pdl_trigger_max_bins=256
template <class T>
struct histogram_multi_range_i32_i32_sm90_2
{
  using Default = histogram_multi_range_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 384,
        .pixels_per_thread = 3,
        .vec_size = 4,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_CS,
        .rle_compress = true,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 256,
      };
    }
    return Default{}(cc);
  }
};

// ipt_12.tpb_1024.rle_1.ws_0.mem_1.ld_1.laid_0.vec_0 with init_kernel_pdl_trigger_max_bins=4194304
template <class T>
struct histogram_multi_range_i32_i32_sm90_3
{
  using Default = histogram_multi_range_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 12,
        .vec_size = 1,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
        .rle_compress = true,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 4194304,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool histogram_multi_range_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t histogram_multi_range_rules([[maybe_unused]] long long elements, [[maybe_unused]] long long bins,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<histogram_multi_range_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.408 (95% interval 1.397 to 1.419) over 32 workloads, and confirmed on 136 more between and
  // beyond them. Best 3.878x at elements=2^13,bins=2^21,entropy=0.201; worst 1.069x at
  // elements=3*2^21,bins=2048,entropy=0.201.
  // Audited on 214 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies): the worst is 0.971x, at
  // elements=1160380,bins=1910,entropy=0.544,data=single_bin. It met 525 more while it was chosen.
  // Where it lost too much, by up to 15.6% at
  // elements=479135,bins=1829,entropy=1,data=sorted,cache=warm, the region has gone back to CUB's
  // default. Its figures count those regions as 1, and its audit leaves them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (bins <= 256)
      {
        return call(detail::histogram_multi_range_i32_i32_sm90_1<PlainT>{});
      }
      if (elements <= (1 << 16) && bins > 256 && bins <= (7 << 18))
      {
        return call(detail::histogram_multi_range_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 17) && elements <= (1 << 18) && bins > 1024 && bins <= 2048)
      {
        return call(detail::histogram_multi_range_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 20) && elements <= (3 << 21) && bins > 1024 && bins <= 2048)
      {
        return call(detail::histogram_multi_range_i32_i32_sm90_2<PlainT>{});
      }
      if (bins > (7 << 18) && bins <= (3 << 21))
      {
        return call(detail::histogram_multi_range_i32_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Histograms of three of four channels over lists of levels: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::histogram_multi_range<T, OffsetT>{})`, naming the types of the
//! call.
template <class T, class OffsetT = cuda::std::int32_t>
struct histogram_multi_range
{
  using Default = detail::histogram_multi_range_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceHistogram::MultiHistogramRange<Channels, Active>, with a policy chosen at run time.
template <int Channels, int Active, class SampleIteratorT, class CounterT, class LevelT, class OffsetT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t MultiHistogramRange(
  SampleIteratorT d_samples, cuda::std::array<CounterT*, Active> d_histogram, cuda::std::array<int, Active> num_levels,
      cuda::std::array<const LevelT*, Active> d_levels, OffsetT num_pixels,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceHistogram::MultiHistogramRange<Channels, Active>(d_samples, d_histogram, num_levels, d_levels,
        num_pixels, env);
  };
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::histogram_multi_range_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (Channels == 4 && Active == 3 && cuda::std::is_pointer_v<SampleIteratorT>
      && cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceHistogram::MultiHistogramRange<Channels, Active>(d_samples, d_histogram, num_levels, d_levels,
          num_pixels, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(num_levels[0] == num_levels[1] && num_levels[0] == num_levels[2]))
    {
      return untuned();
    }
    return detail::histogram_multi_range_rules<T, OffsetT>(static_cast<long long>(num_pixels),
        static_cast<long long>(num_levels[0] - 1), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <int Channels, int Active, class SampleIteratorT, class CounterT, class LevelT, class OffsetT>
static cudaError_t MultiHistogramRange(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  SampleIteratorT d_samples, cuda::std::array<CounterT*, Active> d_histogram, cuda::std::array<int, Active> num_levels,
      cuda::std::array<const LevelT*, Active> d_levels, OffsetT num_pixels,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceHistogram::MultiHistogramRange<Channels, Active>(d_temp_storage, temp_storage_bytes, d_samples,
        d_histogram, num_levels, d_levels, num_pixels, stream);
  };
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::histogram_multi_range_is_tuned<T, OffsetT>
      && (Channels == 4 && Active == 3 && cuda::std::is_pointer_v<SampleIteratorT>
      && cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceHistogram::MultiHistogramRange<Channels, Active>(d_samples, d_histogram, num_levels, d_levels,
          num_pixels, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(num_levels[0] == num_levels[1] && num_levels[0] == num_levels[2]))
    {
      return untuned();
    }
    return detail::histogram_multi_range_rules<T, OffsetT>(static_cast<long long>(num_pixels),
        static_cast<long long>(num_levels[0] - 1), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using histogram_range_in_cub =
  cub::detail::histogram::policy_selector_from_types<late<T, One>..., int, 1, 1, false>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto histogram_range_probe(Policy) -> all_of<
  has_fields<9, decltype(Policy{.threads_per_block = int{}, .pixels_per_thread = int{}, .vec_size = int{},
      .load_algorithm = {}, .load_modifier = {}, .rle_compress = bool{}, .mem_preference = {},
      .use_work_stealing = bool{}, .init_kernel_pdl_trigger_max_bins = int{}})>,
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::load_modifier)::LOAD_CS),
  decltype(decltype(Policy::mem_preference)::SMEM),
  decltype(decltype(Policy::load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_STRIPED),
  decltype(decltype(Policy::load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::mem_preference)::BLEND),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::HistogramPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct histogram_range_lookup
{
  using type = typename if_changed<histogram_range_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct histogram_range_lookup<decltype(void(
    histogram_range_probe(policy_of<histogram_range_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = histogram_range_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using histogram_range_default = typename histogram_range_lookup<void, T, OffsetT, void>::type;

// ipt_8.tpb_512.rle_0.ws_0.mem_1.ld_0.laid_0.vec_2 with load_modifier=LOAD_CS,init_kernel_pdl_trigger_max_bins=4194304
template <class T>
struct histogram_range_i8_i32_sm90_1
{
  using Default = histogram_range_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 512,
        .pixels_per_thread = 8,
        .vec_size = 4,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_CS,
        .rle_compress = false,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 4194304,
      };
    }
    return Default{}(cc);
  }
};

// ipt_1.tpb_1024.rle_0.ws_1.mem_1.ld_0.laid_0.vec_0 with init_kernel_pdl_trigger_max_bins=0
template <class T>
struct histogram_range_i32_i32_sm90_1
{
  using Default = histogram_range_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 1,
        .vec_size = 1,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .rle_compress = false,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = true,
        .init_kernel_pdl_trigger_max_bins = 0,
      };
    }
    return Default{}(cc);
  }
};

// ipt_4.tpb_1024.rle_0.ws_0.mem_1.ld_0.laid_0.vec_0 with init_kernel_pdl_trigger_max_bins=0
template <class T>
struct histogram_range_i32_i32_sm90_2
{
  using Default = histogram_range_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 4,
        .vec_size = 1,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .rle_compress = false,
        .mem_preference = decltype(Policy::mem_preference)::SMEM,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 0,
      };
    }
    return Default{}(cc);
  }
};

// ipt_25.tpb_1024.rle_0.ws_0.mem_2.ld_1.laid_2.vec_0 with init_kernel_pdl_trigger_max_bins=256
template <class T>
struct histogram_range_i32_i32_sm90_3
{
  using Default = histogram_range_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 1024,
        .pixels_per_thread = 25,
        .vec_size = 1,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_STRIPED,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
        .rle_compress = false,
        .mem_preference = decltype(Policy::mem_preference)::BLEND,
        .use_work_stealing = false,
        .init_kernel_pdl_trigger_max_bins = 256,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool histogram_range_is_tuned =
  (is_target<T, OffsetT, cuda::std::int8_t, 4> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t histogram_range_rules([[maybe_unused]] long long elements, [[maybe_unused]] long long bins,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<histogram_range_default<PlainT, OffsetT>>;
  // I8 items, I32 offsets, sm_90
  // Score 1.017 (95% interval 1.008 to 1.025) over 8 workloads, and confirmed on 16 more between and
  // beyond them. Best 1.077x at elements=1024,bins=32,entropy=1; worst 1.034x at
  // elements=2^20,bins=32,entropy=0.201.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies): the worst is 1.011x, at
  // elements=7,bins=4,entropy=0.544,data=long_runs,pointers=misaligned. It met 104 more while it was
  // chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int8_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 20) && bins <= 32)
      {
        return call(detail::histogram_range_i8_i32_sm90_1<PlainT>{});
      }
    }
  }
  // I32 items, I32 offsets, sm_90
  // Score 1.900 (95% interval 1.878 to 1.921) over 32 workloads, and confirmed on 130 more between and
  // beyond them. Best 3.574x at elements=2^16,bins=2^21,entropy=0.201; worst 1.014x at
  // elements=3*2^27,bins=2^21,entropy=0.201.
  // Audited on 232 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies): the worst is 0.977x, at
  // elements=164410945,bins=2152536,entropy=1,data=reversed. It met 806 more while it was chosen.
  // Where it lost too much, by up to 15.3% at
  // elements=394175428,bins=2119219,entropy=1,data=reversed,pointers=misaligned, the region has gone
  // back to CUB's default. Its figures count those regions as 1, and its audit leaves them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 17) && bins <= (1 << 18))
      {
        return call(detail::histogram_range_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 17) && bins <= 256)
      {
        return call(detail::histogram_range_i32_i32_sm90_2<PlainT>{});
      }
      if (elements <= (1 << 26) && bins > (1 << 18) && bins <= (3 << 21))
      {
        return call(detail::histogram_range_i32_i32_sm90_3<PlainT>{});
      }
      if (elements > (1 << 26) && bins > (7 << 18) && bins <= (1 << 21))
      {
        return call(detail::histogram_range_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 26) && elements <= (1 << 28) && bins > (1 << 21) && bins <= (3 << 20))
      {
        return call(detail::histogram_range_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Histogram of one channel over a list of levels: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::histogram_range<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct histogram_range
{
  using Default = detail::histogram_range_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I8 items, I32 offsets, sm_90: keep the default.
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceHistogram::HistogramRange, with a policy chosen at run time.
template <class SampleIteratorT, class CounterT, class LevelT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t HistogramRange(
  SampleIteratorT d_samples, CounterT* d_histogram, int num_levels, const LevelT* d_levels, OffsetT num_samples,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceHistogram::HistogramRange(d_samples, d_histogram, num_levels, d_levels, num_samples, env);
  };
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::histogram_range_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<SampleIteratorT> && cuda::std::is_same_v<CounterT, int>
      && cuda::std::is_same_v<LevelT, T>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceHistogram::HistogramRange(d_samples, d_histogram, num_levels, d_levels, num_samples,
          detail::with_tuning<decltype(selector)>(env));
    };
    if (!((cuda::std::is_same_v<LevelT, T> || num_levels == (sizeof(T) == 1 ? 257 : 65537))))
    {
      return untuned();
    }
    return detail::histogram_range_rules<T, OffsetT>(static_cast<long long>(num_samples),
        static_cast<long long>(num_levels - 1), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class SampleIteratorT, class CounterT, class LevelT, class OffsetT>
static cudaError_t HistogramRange(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  SampleIteratorT d_samples, CounterT* d_histogram, int num_levels, const LevelT* d_levels, OffsetT num_samples,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceHistogram::HistogramRange(d_temp_storage, temp_storage_bytes, d_samples, d_histogram, num_levels,
        d_levels, num_samples, stream);
  };
  using T = cub::detail::it_value_t<SampleIteratorT>;
  if constexpr (detail::histogram_range_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<SampleIteratorT> && cuda::std::is_same_v<CounterT, int>
      && cuda::std::is_same_v<LevelT, T>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceHistogram::HistogramRange(d_samples, d_histogram, num_levels, d_levels, num_samples, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!((cuda::std::is_same_v<LevelT, T> || num_levels == (sizeof(T) == 1 ? 257 : 65537))))
    {
      return untuned();
    }
    return detail::histogram_range_rules<T, OffsetT>(static_cast<long long>(num_samples),
        static_cast<long long>(num_levels - 1), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using merge_in_cub =
  cub::detail::merge::policy_selector_from_types<late<const T*, One>..., cub::NullType*, const T*, cub::NullType*,
      cuda::std::int64_t>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto merge_probe(Policy) -> all_of<
  has_fields<7, decltype(Policy{.threads_per_block = int{}, .items_per_thread = int{}, .load_modifier = {},
      .store_algorithm = {}, .use_bulk_copy_for_keys = bool{}, .use_bulk_copy_for_values = {}, .unroll = {}})>,
  decltype(decltype(Policy::load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::MergePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct merge_lookup
{
  using type = typename if_changed<merge_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct merge_lookup<decltype(void(merge_probe(policy_of<merge_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = merge_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using merge_default = typename merge_lookup<void, T, OffsetT, void>::type;

// trp_1.ld_3.ipt_10.tpb_8 with threads_per_block=224
template <class T>
struct merge_i32_i32_sm90_1
{
  using Default = merge_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .threads_per_block = 224,
        .items_per_thread = 10,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
        .use_bulk_copy_for_keys = true,
        .use_bulk_copy_for_values = fallback.use_bulk_copy_for_values,
        .unroll = fallback.unroll,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool merge_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t merge_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<merge_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.024 (95% interval 1.020 to 1.028) over 8 workloads, and confirmed on 6 more between and
  // beyond them. Best 1.080x at elements=2^20,entropy=1; worst 1.003x at elements=3*2^21,entropy=1.
  // Audited on 213 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, entropies, even_steps): the worst is 0.987x, at
  // elements=4387851,entropy=0.201,data=reversed,cache=warm. It met 112 more while it was chosen.
  // Where it lost too much, by up to 4.2% at elements=3799967,entropy=0.201,data=even_steps,cache=warm,
  // the region has gone back to CUB's default. Its figures count those regions as 1, and its audit
  // leaves them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 15) && elements <= (1 << 21))
      {
        return call(detail::merge_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 22) && elements <= (3 << 21))
      {
        return call(detail::merge_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Merge of two sorted sequences of keys: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::merge<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct merge
{
  using Default = detail::merge_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceMerge::MergeKeys, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class CompareOpT = cuda::std::less<>,
    class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t Merge(
  InputIteratorT keys_in1, OffsetT num_keys1, InputIteratorT keys_in2, OffsetT num_keys2, OutputIteratorT keys_out,
      CompareOpT compare_op = {},
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceMerge::MergeKeys(keys_in1, num_keys1, keys_in2, num_keys2, keys_out, compare_op, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::merge_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceMerge::MergeKeys(keys_in1, num_keys1, keys_in2, num_keys2, keys_out, compare_op,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::merge_rules<T, OffsetT>(static_cast<long long>(num_keys1 + static_cast<long long>(num_keys2)), call,
        untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class CompareOpT = cuda::std::less<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t Merge(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT keys_in1, OffsetT num_keys1, InputIteratorT keys_in2, OffsetT num_keys2, OutputIteratorT keys_out,
      CompareOpT compare_op = {},
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceMerge::MergeKeys(d_temp_storage, temp_storage_bytes, keys_in1, num_keys1, keys_in2, num_keys2,
        keys_out, compare_op, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::merge_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceMerge::MergeKeys(keys_in1, num_keys1, keys_in2, num_keys2, keys_out, compare_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::merge_rules<T, OffsetT>(static_cast<long long>(num_keys1 + static_cast<long long>(num_keys2)), call,
        untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using merge_pairs_in_cub =
  cub::detail::merge::policy_selector_from_types<late<const T*, One>..., const V*, const T*, const V*,
      cuda::std::int64_t>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto merge_pairs_probe(Policy) -> all_of<
  has_fields<7, decltype(Policy{.threads_per_block = int{}, .items_per_thread = int{}, .load_modifier = {},
      .store_algorithm = {}, .use_bulk_copy_for_keys = bool{}, .use_bulk_copy_for_values = bool{}, .unroll = {}})>,
  decltype(decltype(Policy::load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::MergePolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct merge_pairs_lookup
{
  using type = typename if_changed<merge_pairs_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct merge_pairs_lookup<decltype(void(merge_pairs_probe(policy_of<merge_pairs_in_cub<T, V, OffsetT, One...>>{}))), T,
    V, OffsetT, One...>
{
  using type = merge_pairs_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using merge_pairs_default = typename merge_pairs_lookup<void, T, V, OffsetT, void>::type;

// trp_1.ld_1.ipt_2.tpb_9 with threads_per_block=480
template <class T>
struct merge_pairs_i32_i32_i32_sm90_1
{
  using Default = merge_pairs_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .threads_per_block = 480,
        .items_per_thread = 2,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
        .use_bulk_copy_for_keys = false,
        .use_bulk_copy_for_values = false,
        .unroll = fallback.unroll,
      };
    }
    return Default{}(cc);
  }
};

// trp_1.ld_1.ipt_7.tpb_7 with threads_per_block=192
template <class T>
struct merge_pairs_i32_i32_i32_sm90_2
{
  using Default = merge_pairs_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .threads_per_block = 192,
        .items_per_thread = 7,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
        .use_bulk_copy_for_keys = false,
        .use_bulk_copy_for_values = false,
        .unroll = fallback.unroll,
      };
    }
    return Default{}(cc);
  }
};

// trp_1.ld_1.ipt_20.tpb_9 with use_bulk_copy_for_keys=true,use_bulk_copy_for_values=true
template <class T>
struct merge_pairs_i32_i32_i32_sm90_3
{
  using Default = merge_pairs_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .threads_per_block = 512,
        .items_per_thread = 20,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
        .use_bulk_copy_for_keys = true,
        .use_bulk_copy_for_values = true,
        .unroll = fallback.unroll,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool merge_pairs_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t merge_pairs_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<merge_pairs_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // I32/I32 items, I32 offsets, sm_90
  // Score 1.025 (95% interval 1.022 to 1.029) over 8 workloads, and confirmed on 4 more between and
  // beyond them. Best 1.092x at elements=2^16,entropy=1; worst 1.035x at elements=2^28,entropy=0.201.
  // Audited on 205 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, entropies, even_steps): the worst is 0.972x, at
  // elements=460131,entropy=1,data=long_runs,cache=warm. It met 66 more while it was chosen.
  // Where it lost too much, by up to 6.4% at elements=899912,entropy=1,data=skewed,cache=warm, the
  // region has gone back to CUB's default. Its figures count those regions as 1, and its audit leaves
  // them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 4096 && elements <= (1 << 18))
      {
        return call(detail::merge_pairs_i32_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 18) && elements <= (1 << 19))
      {
        return call(detail::merge_pairs_i32_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 27) && elements <= (1 << 29))
      {
        return call(detail::merge_pairs_i32_i32_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Merge of two sorted sequences of keys with values: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::merge_pairs<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct merge_pairs
{
  using Default = detail::merge_pairs_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceMerge::MergePairs, with a policy chosen at run time.
template <class KeysIteratorT, class ValuesIteratorT, class KeysOutIteratorT, class ValuesOutIteratorT, class OffsetT,
    class CompareOpT = cuda::std::less<>, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t MergePairs(
  KeysIteratorT keys_in1, ValuesIteratorT values_in1, OffsetT num_keys1, KeysIteratorT keys_in2,
      ValuesIteratorT values_in2, OffsetT num_keys2, KeysOutIteratorT keys_out, ValuesOutIteratorT values_out,
      CompareOpT compare_op = {},
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceMerge::MergePairs(keys_in1, values_in1, num_keys1, keys_in2, values_in2, num_keys2, keys_out,
        values_out, compare_op, env);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::merge_pairs_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<KeysOutIteratorT, T*> && cuda::std::is_same_v<ValuesOutIteratorT, V*>
      && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceMerge::MergePairs(keys_in1, values_in1, num_keys1, keys_in2, values_in2, num_keys2, keys_out,
          values_out, compare_op, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::merge_pairs_rules<T, V,
        OffsetT>(static_cast<long long>(num_keys1 + static_cast<long long>(num_keys2)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeysIteratorT, class ValuesIteratorT, class KeysOutIteratorT, class ValuesOutIteratorT, class OffsetT,
    class CompareOpT = cuda::std::less<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t MergePairs(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysIteratorT keys_in1, ValuesIteratorT values_in1, OffsetT num_keys1, KeysIteratorT keys_in2,
      ValuesIteratorT values_in2, OffsetT num_keys2, KeysOutIteratorT keys_out, ValuesOutIteratorT values_out,
      CompareOpT compare_op = {},
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceMerge::MergePairs(d_temp_storage, temp_storage_bytes, keys_in1, values_in1, num_keys1, keys_in2,
        values_in2, num_keys2, keys_out, values_out, compare_op, stream);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::merge_pairs_is_tuned<T, V, OffsetT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<KeysOutIteratorT, T*> && cuda::std::is_same_v<ValuesOutIteratorT, V*>
      && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceMerge::MergePairs(keys_in1, values_in1, num_keys1, keys_in2, values_in2, num_keys2, keys_out,
          values_out, compare_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::merge_pairs_rules<T, V,
        OffsetT>(static_cast<long long>(num_keys1 + static_cast<long long>(num_keys2)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using merge_sort_keys_in_cub =
  cub::detail::merge_sort::policy_selector_from_types<late<T*, One>...>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto merge_sort_keys_probe(Policy) -> all_of<
  has_fields<6, decltype(Policy{.threads_per_block = int{}, .items_per_thread = int{}, .load_algorithm = {},
      .load_modifier = {}, .store_algorithm = {}, .unroll = {}})>,
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::MergeSortPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct merge_sort_keys_lookup
{
  using type = typename if_changed<merge_sort_keys_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct merge_sort_keys_lookup<decltype(void(
    merge_sort_keys_probe(policy_of<merge_sort_keys_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = merge_sort_keys_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using merge_sort_keys_default = typename merge_sort_keys_lookup<void, T, OffsetT, void>::type;

// trp_1.ld_1.ipt_18.tpb_9
template <class T>
struct merge_sort_keys_i32_i32_sm90_1
{
  using Default = merge_sort_keys_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .threads_per_block = 512,
        .items_per_thread = 18,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
        .unroll = fallback.unroll,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool merge_sort_keys_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t merge_sort_keys_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<merge_sort_keys_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.016 (95% interval 1.010 to 1.022) over 8 workloads, and confirmed on 2 more between and
  // beyond them. Best 1.062x at elements=2^28,entropy=1; worst 1.047x at elements=2^26,entropy=0.201.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, entropies, even_steps): the worst is 1.008x, at
  // elements=27132005,entropy=1,data=long_runs. It met 89 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 24) && elements <= (1 << 30))
      {
        return call(detail::merge_sort_keys_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Merge sort of keys into a copy: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::merge_sort_keys<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct merge_sort_keys
{
  using Default = detail::merge_sort_keys_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceMergeSort::SortKeysCopy, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class CompareOpT,
    class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t MergeSortKeys(
  InputIteratorT d_input_keys, OutputIteratorT d_output_keys, OffsetT num_items, CompareOpT compare_op,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceMergeSort::SortKeysCopy(d_input_keys, d_output_keys, num_items, compare_op, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::merge_sort_keys_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceMergeSort::SortKeysCopy(d_input_keys, d_output_keys, num_items, compare_op,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::merge_sort_keys_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class CompareOpT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t MergeSortKeys(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_input_keys, OutputIteratorT d_output_keys, OffsetT num_items, CompareOpT compare_op,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceMergeSort::SortKeysCopy(d_temp_storage, temp_storage_bytes, d_input_keys, d_output_keys,
        num_items, compare_op, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::merge_sort_keys_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceMergeSort::SortKeysCopy(d_input_keys, d_output_keys, num_items, compare_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::merge_sort_keys_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceMergeSort::SortKeys, with a policy chosen at run time.
template <class InputIteratorT, class OffsetT, class CompareOpT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t MergeSortKeys(
  InputIteratorT d_keys, OffsetT num_items, CompareOpT compare_op,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceMergeSort::SortKeys(d_keys, num_items, compare_op, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::merge_sort_keys_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceMergeSort::SortKeys(d_keys, num_items, compare_op,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::merge_sort_keys_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OffsetT, class CompareOpT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t MergeSortKeys(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_keys, OffsetT num_items, CompareOpT compare_op,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceMergeSort::SortKeys(d_temp_storage, temp_storage_bytes, d_keys, num_items, compare_op, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::merge_sort_keys_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceMergeSort::SortKeys(d_keys, num_items, compare_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::merge_sort_keys_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using merge_sort_pairs_in_cub =
  cub::detail::merge_sort::policy_selector_from_types<late<T*, One>...>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto merge_sort_pairs_probe(Policy) -> all_of<
  has_fields<6, decltype(Policy{.threads_per_block = int{}, .items_per_thread = int{}, .load_algorithm = {},
      .load_modifier = {}, .store_algorithm = {}, .unroll = {}})>,
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::store_algorithm)::BLOCK_STORE_DIRECT),
  decltype(decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  decltype(decltype(Policy::load_modifier)::LOAD_LDG),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::MergeSortPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct merge_sort_pairs_lookup
{
  using type = typename if_changed<merge_sort_pairs_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct merge_sort_pairs_lookup<decltype(
    void(merge_sort_pairs_probe(policy_of<merge_sort_pairs_in_cub<T, V, OffsetT, One...>>{}))), T, V, OffsetT, One...>
{
  using type = merge_sort_pairs_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using merge_sort_pairs_default = typename merge_sort_pairs_lookup<void, T, V, OffsetT, void>::type;

// trp_0.ld_0.ipt_4.tpb_8
template <class T>
struct merge_sort_pairs_i16_i8_i32_sm90_1
{
  using Default = merge_sort_pairs_default<T, cuda::std::int8_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .threads_per_block = 256,
        .items_per_thread = 4,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_DIRECT,
        .unroll = fallback.unroll,
      };
    }
    return Default{}(cc);
  }
};

// trp_0.ld_0.ipt_10.tpb_7 with store_algorithm=BLOCK_STORE_WARP_TRANSPOSE
template <class T>
struct merge_sort_pairs_i16_i8_i32_sm90_2
{
  using Default = merge_sort_pairs_default<T, cuda::std::int8_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .threads_per_block = 128,
        .items_per_thread = 10,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
        .unroll = fallback.unroll,
      };
    }
    return Default{}(cc);
  }
};

// trp_0.ld_1.ipt_8.tpb_9 with store_algorithm=BLOCK_STORE_WARP_TRANSPOSE
template <class T>
struct merge_sort_pairs_i128_i8_i32_sm90_1
{
  using Default = merge_sort_pairs_default<T, cuda::std::int8_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .threads_per_block = 512,
        .items_per_thread = 2,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_LDG,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
        .unroll = fallback.unroll,
      };
    }
    return Default{}(cc);
  }
};

// trp_0.ld_0.ipt_36.tpb_7 with store_algorithm=BLOCK_STORE_WARP_TRANSPOSE
template <class T>
struct merge_sort_pairs_i128_i8_i32_sm90_2
{
  using Default = merge_sort_pairs_default<T, cuda::std::int8_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .threads_per_block = 128,
        .items_per_thread = 9,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
        .unroll = fallback.unroll,
      };
    }
    return Default{}(cc);
  }
};

// trp_0.ld_0.ipt_36.tpb_8 with store_algorithm=BLOCK_STORE_WARP_TRANSPOSE
template <class T>
struct merge_sort_pairs_i128_i8_i32_sm90_3
{
  using Default = merge_sort_pairs_default<T, cuda::std::int8_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .threads_per_block = 256,
        .items_per_thread = 9,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .store_algorithm = decltype(Policy::store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
        .unroll = fallback.unroll,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool merge_sort_pairs_is_tuned =
  (is_target<T, OffsetT, cuda::std::int16_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int8_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, __int128_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int8_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t merge_sort_pairs_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<merge_sort_pairs_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // I16/I8 items, I32 offsets, sm_90
  // Score 1.202 (95% interval 1.196 to 1.208) over 8 workloads, and confirmed on 12 more between and
  // beyond them. Best 2.024x at elements=1024,entropy=1; worst 1.157x at elements=2^18,entropy=1.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, even_steps): the worst is 1.014x, at
  // elements=4332,entropy=0.201,data=reversed. It met 307 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int16_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int8_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 19))
      {
        return call(detail::merge_sort_pairs_i16_i8_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 20) && elements <= (1 << 28))
      {
        return call(detail::merge_sort_pairs_i16_i8_i32_sm90_2<PlainT>{});
      }
    }
  }
  // I128/I8 items, I32 offsets, sm_90
  // Score 1.146 (95% interval 1.140 to 1.152) over 8 workloads, and confirmed on 10 more between and
  // beyond them. Best 1.184x at elements=2^26,entropy=0.201; worst 1.039x at elements=2^16,entropy=1.
  // Audited on 239 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, even_steps): the worst is 1.021x, at
  // elements=40525,entropy=0.811,pointers=misaligned,cache=warm. It met 330 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, __int128_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int8_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 16))
      {
        return call(detail::merge_sort_pairs_i128_i8_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 18) && elements <= (1 << 20))
      {
        return call(detail::merge_sort_pairs_i128_i8_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 20) && elements <= (1 << 28))
      {
        return call(detail::merge_sort_pairs_i128_i8_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Merge sort of keys with values into copies: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::merge_sort_pairs<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct merge_sort_pairs
{
  using Default = detail::merge_sort_pairs_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I16/I8 items, I32 offsets, sm_90: keep the default.
    // I128/I8 items, I32 offsets, sm_90: keep the default.
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceMergeSort::SortPairsCopy, with a policy chosen at run time.
template <class KeysIteratorT, class ValuesIteratorT, class KeysOutIteratorT, class ValuesOutIteratorT, class OffsetT,
    class CompareOpT, cuda::std::enable_if_t<!cuda::std::is_integral_v<ValuesIteratorT>, int> = 0,
    class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t MergeSortPairs(
  KeysIteratorT d_input_keys, ValuesIteratorT d_input_values, KeysOutIteratorT d_output_keys,
      ValuesOutIteratorT d_output_values, OffsetT num_items, CompareOpT compare_op,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceMergeSort::SortPairsCopy(d_input_keys, d_input_values, d_output_keys, d_output_values, num_items,
        compare_op, env);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::merge_sort_pairs_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<KeysOutIteratorT, T*> && cuda::std::is_same_v<ValuesOutIteratorT, V*>
      && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceMergeSort::SortPairsCopy(d_input_keys, d_input_values, d_output_keys, d_output_values,
          num_items, compare_op, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::merge_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeysIteratorT, class ValuesIteratorT, class KeysOutIteratorT, class ValuesOutIteratorT, class OffsetT,
    class CompareOpT, cuda::std::enable_if_t<!cuda::std::is_integral_v<ValuesIteratorT>, int> = 0,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t MergeSortPairs(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysIteratorT d_input_keys, ValuesIteratorT d_input_values, KeysOutIteratorT d_output_keys,
      ValuesOutIteratorT d_output_values, OffsetT num_items, CompareOpT compare_op,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceMergeSort::SortPairsCopy(d_temp_storage, temp_storage_bytes, d_input_keys, d_input_values,
        d_output_keys, d_output_values, num_items, compare_op, stream);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::merge_sort_pairs_is_tuned<T, V, OffsetT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<KeysOutIteratorT, T*> && cuda::std::is_same_v<ValuesOutIteratorT, V*>
      && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceMergeSort::SortPairsCopy(d_input_keys, d_input_values, d_output_keys, d_output_values,
          num_items, compare_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::merge_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceMergeSort::SortPairs, with a policy chosen at run time.
template <class KeysIteratorT, class ValuesIteratorT, class OffsetT, class CompareOpT,
    class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t MergeSortPairs(
  KeysIteratorT d_keys, ValuesIteratorT d_values, OffsetT num_items, CompareOpT compare_op,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceMergeSort::SortPairs(d_keys, d_values, num_items, compare_op, env);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::merge_sort_pairs_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceMergeSort::SortPairs(d_keys, d_values, num_items, compare_op,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::merge_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeysIteratorT, class ValuesIteratorT, class OffsetT, class CompareOpT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t MergeSortPairs(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysIteratorT d_keys, ValuesIteratorT d_values, OffsetT num_items, CompareOpT compare_op,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceMergeSort::SortPairs(d_temp_storage, temp_storage_bytes, d_keys, d_values, num_items, compare_op,
        stream);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::merge_sort_pairs_is_tuned<T, V, OffsetT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<CompareOpT, cuda::std::less<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceMergeSort::SortPairs(d_keys, d_values, num_items, compare_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::merge_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class Selector>
struct partition_flagged_converted
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::PartitionPolicy
  {
    const auto policy = Selector{}(cc);
    return {cub::PartitionAlgorithm::lookback,
        {policy.lookback.threads_per_block, policy.lookback.items_per_thread, policy.lookback.load_algorithm,
        policy.lookback.load_modifier, policy.lookback.scan_algorithm, policy.lookback.lookback_delay}};
  }
};

template <class T, class OffsetT, class... One>
using partition_flagged_in_cub =
  partition_flagged_converted<cub::detail::select::policy_selector_from_types<late<const T*, One>..., const bool*, T*,
      cub::detail::choose_signed_offset_t<OffsetT>, cub::SelectImpl::Partition>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto partition_flagged_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.algorithm = {}, .lookback = {}})>,
  has_fields<6, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .scan_algorithm = {}, .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::no_delay),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::PartitionPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct partition_flagged_lookup
{
  using type = typename if_changed<partition_flagged_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct partition_flagged_lookup<decltype(
    void(partition_flagged_probe(policy_of<partition_flagged_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = partition_flagged_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using partition_flagged_default = typename partition_flagged_lookup<void, T, OffsetT, void>::type;

// trp_0.ld_0.ipt_10.tpb_256.ns_0.dcid_0.l2w_1165
template <class T>
struct partition_flagged_i32_i32_sm90_1
{
  using Default = partition_flagged_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 256,
          .items_per_thread = 10,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 1165,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool partition_flagged_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t partition_flagged_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<partition_flagged_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.029 (95% interval 1.018 to 1.040) over 12 workloads, and confirmed on 9 more between and
  // beyond them. Best 1.138x at elements=2^13,percent=0; worst 1.024x at elements=2^18,percent=0.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, few_selected, some_selected, most_selected): the worst is
  // 0.990x, at elements=574599,percent=95,data=few_values. It met 91 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 21))
      {
        return call(detail::partition_flagged_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! A partition of the items whose flags are set: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::partition_flagged<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct partition_flagged
{
  using Default = detail::partition_flagged_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DevicePartition::Flagged, with a policy chosen at run time.
template <class InputIteratorT, class FlagIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t PartitionFlagged(
  InputIteratorT d_in, FlagIteratorT d_flags, OutputIteratorT d_out, CountIteratorT d_num_selected_out,
      OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DevicePartition::Flagged(d_in, d_flags, d_out, d_num_selected_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::partition_flagged_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_pointer_v<FlagIteratorT> && sizeof(cub::detail::it_value_t<FlagIteratorT>) == 1))
  {
    const auto call = [&](auto selector) {
      return cub::DevicePartition::Flagged(d_in, d_flags, d_out, d_num_selected_out, num_items,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::partition_flagged_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class FlagIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT>
static cudaError_t PartitionFlagged(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, FlagIteratorT d_flags, OutputIteratorT d_out, CountIteratorT d_num_selected_out,
      OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DevicePartition::Flagged(d_temp_storage, temp_storage_bytes, d_in, d_flags, d_out, d_num_selected_out,
        num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::partition_flagged_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_pointer_v<FlagIteratorT> && sizeof(cub::detail::it_value_t<FlagIteratorT>) == 1))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DevicePartition::Flagged(d_in, d_flags, d_out, d_num_selected_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::partition_flagged_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class Selector>
struct partition_if_converted
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> cub::PartitionPolicy
  {
    const auto policy = Selector{}(cc);
    return {cub::PartitionAlgorithm::lookback,
        {policy.lookback.threads_per_block, policy.lookback.items_per_thread, policy.lookback.load_algorithm,
        policy.lookback.load_modifier, policy.lookback.scan_algorithm, policy.lookback.lookback_delay}};
  }
};

template <class T, class OffsetT, class... One>
using partition_if_in_cub =
  partition_if_converted<cub::detail::select::policy_selector_from_types<late<const T*, One>..., cub::NullType*, T*,
      cub::detail::choose_signed_offset_t<OffsetT>, cub::SelectImpl::Partition>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto partition_if_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.algorithm = {}, .lookback = {}})>,
  has_fields<6, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .scan_algorithm = {}, .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::no_delay),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::exponential_backon),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::PartitionPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct partition_if_lookup
{
  using type = typename if_changed<partition_if_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct partition_if_lookup<decltype(void(partition_if_probe(policy_of<partition_if_in_cub<T, OffsetT, One...>>{}))), T,
    OffsetT, One...>
{
  using type = partition_if_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using partition_if_default = typename partition_if_lookup<void, T, OffsetT, void>::type;

// trp_1.ld_1.ipt_22.tpb_192.ns_0.dcid_0.l2w_1440 with lookback.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE
template <class T>
struct partition_if_i32_i32_sm90_1
{
  using Default = partition_if_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 192,
          .items_per_thread = 22,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_CA,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 1440,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

// trp_1.ld_0.ipt_22.tpb_128.ns_964.dcid_7.l2w_1055 with lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct partition_if_i32_i32_sm90_2
{
  using Default = partition_if_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 128,
          .items_per_thread = 22,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::exponential_backon,
            .delay = 964,
            .l2_write_latency = 1055,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool partition_if_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t partition_if_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<partition_if_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.037 (95% interval 1.014 to 1.061) over 12 workloads, and confirmed on 12 more between and
  // beyond them. Best 1.084x at elements=2^28,percent=54; worst 1.016x at elements=2^20,percent=0.
  // Audited on 600 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, few_selected, some_selected, most_selected): the worst is 0.979x, at
  // elements=689294,percent=95,data=few_values. It met 643 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 19) && elements <= (1 << 21))
      {
        return call(detail::partition_if_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 21))
      {
        return call(detail::partition_if_i32_i32_sm90_2<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! A partition of the items that satisfy a predicate (any, though measured with a comparison): one policy for all
//! inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::partition_if<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct partition_if
{
  using Default = detail::partition_if_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DevicePartition::If, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class PredicateT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t PartitionIf(
  InputIteratorT d_in, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items,
      PredicateT select_op,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DevicePartition::If(d_in, d_out, d_num_selected_out, num_items, select_op, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::partition_if_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DevicePartition::If(d_in, d_out, d_num_selected_out, num_items, select_op,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::partition_if_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class PredicateT>
static cudaError_t PartitionIf(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items,
      PredicateT select_op,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DevicePartition::If(d_temp_storage, temp_storage_bytes, d_in, d_out, d_num_selected_out, num_items,
        select_op, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::partition_if_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DevicePartition::If(d_in, d_out, d_num_selected_out, num_items, select_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::partition_if_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using partition_three_way_in_cub =
  cub::detail::three_way_partition::policy_selector_from_types<late<T, One>...,
      cub::detail::three_way_partition::per_partition_offset_t>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto partition_three_way_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.algorithm = {}, .lookback = {}})>,
  has_fields<6, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .scan_algorithm = {}, .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::no_delay),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ThreeWayPartitionPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct partition_three_way_lookup
{
  using type = typename if_changed<partition_three_way_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct partition_three_way_lookup<decltype(
    void(partition_three_way_probe(policy_of<partition_three_way_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = partition_three_way_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using partition_three_way_default = typename partition_three_way_lookup<void, T, OffsetT, void>::type;

// trp_1.ipt_7.tpb_384.ns_0.dcid_0.l2w_370
template <class T>
struct partition_three_way_i32_i32_sm90_1
{
  using Default = partition_three_way_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 384,
          .items_per_thread = 7,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 370,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool partition_three_way_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t partition_three_way_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<partition_three_way_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.040 (95% interval 1.030 to 1.050) over 12 workloads, and confirmed on 9 more between and
  // beyond them. Best 1.203x at elements=2^13,percent=54; worst 1.038x at elements=2^20,percent=100.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, few_selected, some_selected, most_selected): the worst is
  // 0.990x, at elements=3464,percent=90,data=single_bin. It met 94 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 20))
      {
        return call(detail::partition_three_way_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! A partition by two predicates (any, though measured with comparisons): one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::partition_three_way<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct partition_three_way
{
  using Default = detail::partition_three_way_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DevicePartition::If, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class FirstT, class SecondT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t PartitionThreeWay(
  InputIteratorT d_in, OutputIteratorT d_first_part_out, OutputIteratorT d_second_part_out,
      OutputIteratorT d_unselected_out, CountIteratorT d_num_selected_out, OffsetT num_items,
      FirstT select_first_part_op, SecondT select_second_part_op,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DevicePartition::If(d_in, d_first_part_out, d_second_part_out, d_unselected_out, d_num_selected_out,
        num_items, select_first_part_op, select_second_part_op, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::partition_three_way_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DevicePartition::If(d_in, d_first_part_out, d_second_part_out, d_unselected_out, d_num_selected_out,
          num_items, select_first_part_op, select_second_part_op, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::partition_three_way_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class FirstT, class SecondT>
static cudaError_t PartitionThreeWay(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_first_part_out, OutputIteratorT d_second_part_out,
      OutputIteratorT d_unselected_out, CountIteratorT d_num_selected_out, OffsetT num_items,
      FirstT select_first_part_op, SecondT select_second_part_op,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DevicePartition::If(d_temp_storage, temp_storage_bytes, d_in, d_first_part_out, d_second_part_out,
        d_unselected_out, d_num_selected_out, num_items, select_first_part_op, select_second_part_op, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::partition_three_way_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DevicePartition::If(d_in, d_first_part_out, d_second_part_out, d_unselected_out, d_num_selected_out,
          num_items, select_first_part_op, select_second_part_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::partition_three_way_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using radix_sort_keys_in_cub =
  cub::detail::radix_sort::policy_selector_from_types<late<T, One>..., cub::NullType,
      cub::detail::choose_offset_t<OffsetT>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto radix_sort_keys_probe(Policy) -> all_of<
  has_fields<10, decltype(Policy{.algorithm = {}, .histogram = {}, .exclusive_sum = {}, .onesweep = {}, .scan = {},
      .downsweep = {}, .alt_downsweep = {}, .upsweep = {}, .alt_upsweep = {}, .single_tile = {}})>,
  has_fields<4, decltype(decltype(Policy::histogram){.threads_per_block = int{}, .items_per_thread = int{},
      .private_partitions = int{}, .radix_bits = int{}})>,
  has_fields<2, decltype(decltype(Policy::exclusive_sum){.threads_per_block = int{}, .radix_bits = int{}})>,
  has_fields<7, decltype(decltype(Policy::onesweep){.threads_per_block = int{}, .items_per_thread = int{},
      .store_algorithm = {}, .rank_algorithm = {}, .scan_algorithm = {}, .rank_private_partitions = int{},
      .radix_bits = int{}})>,
  decltype(decltype(Policy::algorithm)::onesweep),
  decltype(decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT),
  decltype(decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY),
  decltype(decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::RadixSortPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct radix_sort_keys_lookup
{
  using type = typename if_changed<radix_sort_keys_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct radix_sort_keys_lookup<decltype(void(
    radix_sort_keys_probe(policy_of<radix_sort_keys_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = radix_sort_keys_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using radix_sort_keys_default = typename radix_sort_keys_lookup<void, T, OffsetT, void>::type;

// ipt_5.tpb_416 with
// histogram.items_per_thread=4,exclusive_sum.threads_per_block=128,onesweep.scan_algorithm=BLOCK_SCAN_WARP_SCANS
template <class T>
struct radix_sort_keys_i32_i32_sm90_1
{
  using Default = radix_sort_keys_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::onesweep,
        .histogram = {
          .threads_per_block = 128,
          .items_per_thread = 4,
          .private_partitions = 1,
          .radix_bits = 8,
        },
        .exclusive_sum = {
          .threads_per_block = 128,
          .radix_bits = 8,
        },
        .onesweep = {
          .threads_per_block = 416,
          .items_per_thread = 5,
          .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
          .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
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
    return Default{}(cc);
  }
};

// ipt_21.tpb_384 with histogram.threads_per_block=512,histogram.items_per_thread=8
template <class T>
struct radix_sort_keys_i32_i32_sm90_2
{
  using Default = radix_sort_keys_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::onesweep,
        .histogram = {
          .threads_per_block = 512,
          .items_per_thread = 8,
          .private_partitions = 1,
          .radix_bits = 8,
        },
        .exclusive_sum = {
          .threads_per_block = 256,
          .radix_bits = 8,
        },
        .onesweep = {
          .threads_per_block = 384,
          .items_per_thread = 21,
          .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
          .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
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
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool radix_sort_keys_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t radix_sort_keys_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<radix_sort_keys_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.042 (95% interval 1.034 to 1.049) over 12 workloads, and confirmed on 11 more between and
  // beyond them. Best 1.359x at elements=2^13,entropy=0.544; worst 1.017x at
  // elements=2^28,entropy=0.544.
  // Audited on 136 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, entropies, even_steps): the worst is 0.997x, at
  // elements=4097,entropy=0.201,data=nearly_sorted,pointers=misaligned. It met 51 more while it was
  // chosen.
  // Where it lost too much, by up to 14.9% at
  // elements=107712525,entropy=0.544,data=even_steps,cache=warm, the region has gone back to CUB's
  // default. Its figures count those regions as 1, and its audit leaves them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 4096 && elements <= (1 << 17))
      {
        return call(detail::radix_sort_keys_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 20) && elements <= (1 << 21))
      {
        return call(detail::radix_sort_keys_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 23) && elements <= (1 << 24))
      {
        return call(detail::radix_sort_keys_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 27) && elements <= (1 << 28))
      {
        return call(detail::radix_sort_keys_i32_i32_sm90_2<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Ascending radix sort of keys, by the onesweep algorithm: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::radix_sort_keys<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct radix_sort_keys
{
  using Default = detail::radix_sort_keys_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if constexpr (detail::is_unchanged<Default> && detail::is_target<T, OffsetT, cuda::std::int32_t, 4>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_20.tpb_384 with
        // histogram.threads_per_block=512,histogram.items_per_thread=8,exclusive_sum.threads_per_block=128
        // Score 1.012 (95% interval 1.006 to 1.018) over 12 workloads. Best 1.033x at
        // elements=2^20,entropy=0.544; worst 0.999x at elements=2^28,entropy=1.
        // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
        // few_values, long_runs, misaligned, warm, entropies, even_steps): the worst is 0.993x, at
        // elements=732,entropy=0.201,data=few_values,pointers=misaligned. It met 302 more while it was chosen.
        // Built with -rdc=true, it holds. Built from PTX, it holds.
        [[maybe_unused]] const auto fallback = Default{}(cc);
        return Policy{
          .algorithm = decltype(Policy::algorithm)::onesweep,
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
            .items_per_thread = 20,
            .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
            .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
            .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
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
    return Default{}(cc);
  }
};

//! cub::DeviceRadixSort::SortKeys, with a policy chosen at run time.
template <class KeyT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t RadixSortKeys(
  const KeyT* d_keys_in, KeyT* d_keys_out, OffsetT num_items, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortKeys(d_keys_in, d_keys_out, num_items, begin_bit, end_bit, env);
  };
  using T = KeyT;
  if constexpr (detail::radix_sort_keys_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceRadixSort::SortKeys(d_keys_in, d_keys_out, num_items, begin_bit, end_bit,
          detail::with_tuning<decltype(selector)>(env));
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::radix_sort_keys_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class OffsetT, cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t RadixSortKeys(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, OffsetT num_items, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortKeys(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out, num_items,
        begin_bit, end_bit, stream);
  };
  using T = KeyT;
  if constexpr (detail::radix_sort_keys_is_tuned<T, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceRadixSort::SortKeys(d_keys_in, d_keys_out, num_items, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::radix_sort_keys_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceRadixSort::SortKeys, with a policy chosen at run time.
template <class KeyT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t RadixSortKeys(
  cub::DoubleBuffer<KeyT>& d_keys, OffsetT num_items, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortKeys(d_keys, num_items, begin_bit, end_bit, env);
  };
  using T = KeyT;
  if constexpr (detail::radix_sort_keys_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceRadixSort::SortKeys(d_keys, num_items, begin_bit, end_bit,
          detail::with_tuning<decltype(selector)>(env));
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::radix_sort_keys_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class OffsetT, cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t RadixSortKeys(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, OffsetT num_items, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortKeys(d_temp_storage, temp_storage_bytes, d_keys, num_items, begin_bit, end_bit,
        stream);
  };
  using T = KeyT;
  if constexpr (detail::radix_sort_keys_is_tuned<T, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceRadixSort::SortKeys(d_keys, num_items, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::radix_sort_keys_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using radix_sort_pairs_in_cub =
  cub::detail::radix_sort::policy_selector_from_types<late<T, One>..., V, cub::detail::choose_offset_t<OffsetT>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto radix_sort_pairs_probe(Policy) -> all_of<
  has_fields<10, decltype(Policy{.algorithm = {}, .histogram = {}, .exclusive_sum = {}, .onesweep = {}, .scan = {},
      .downsweep = {}, .alt_downsweep = {}, .upsweep = {}, .alt_upsweep = {}, .single_tile = {}})>,
  has_fields<4, decltype(decltype(Policy::histogram){.threads_per_block = int{}, .items_per_thread = int{},
      .private_partitions = int{}, .radix_bits = int{}})>,
  has_fields<2, decltype(decltype(Policy::exclusive_sum){.threads_per_block = int{}, .radix_bits = int{}})>,
  has_fields<7, decltype(decltype(Policy::onesweep){.threads_per_block = int{}, .items_per_thread = int{},
      .store_algorithm = {}, .rank_algorithm = {}, .scan_algorithm = {}, .rank_private_partitions = int{},
      .radix_bits = int{}})>,
  decltype(decltype(Policy::algorithm)::onesweep),
  decltype(decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT),
  decltype(decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY),
  decltype(decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::RadixSortPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct radix_sort_pairs_lookup
{
  using type = typename if_changed<radix_sort_pairs_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct radix_sort_pairs_lookup<decltype(
    void(radix_sort_pairs_probe(policy_of<radix_sort_pairs_in_cub<T, V, OffsetT, One...>>{}))), T, V, OffsetT, One...>
{
  using type = radix_sort_pairs_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using radix_sort_pairs_default = typename radix_sort_pairs_lookup<void, T, V, OffsetT, void>::type;

// ipt_12.tpb_352 with
// histogram.items_per_thread=8,exclusive_sum.threads_per_block=128,onesweep.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct radix_sort_pairs_u64_i8_i32_sm90_1
{
  using Default = radix_sort_pairs_default<T, cuda::std::int8_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::onesweep,
        .histogram = {
          .threads_per_block = 128,
          .items_per_thread = 8,
          .private_partitions = 1,
          .radix_bits = 8,
        },
        .exclusive_sum = {
          .threads_per_block = 128,
          .radix_bits = 8,
        },
        .onesweep = {
          .threads_per_block = 352,
          .items_per_thread = 6,
          .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
          .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING,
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
    return Default{}(cc);
  }
};

// ipt_4.tpb_576 with histogram.threads_per_block=256,histogram.items_per_thread=4,exclusive_sum.threads_per_block=128,
// onesweep.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct radix_sort_pairs_i32_i32_i32_sm90_1
{
  using Default = radix_sort_pairs_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::onesweep,
        .histogram = {
          .threads_per_block = 256,
          .items_per_thread = 4,
          .private_partitions = 1,
          .radix_bits = 8,
        },
        .exclusive_sum = {
          .threads_per_block = 128,
          .radix_bits = 8,
        },
        .onesweep = {
          .threads_per_block = 576,
          .items_per_thread = 4,
          .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
          .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING,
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
    return Default{}(cc);
  }
};

// ipt_23.tpb_384 with histogram.threads_per_block=512,histogram.items_per_thread=8
template <class T>
struct radix_sort_pairs_i32_i32_i32_sm90_2
{
  using Default = radix_sort_pairs_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::onesweep,
        .histogram = {
          .threads_per_block = 512,
          .items_per_thread = 8,
          .private_partitions = 1,
          .radix_bits = 8,
        },
        .exclusive_sum = {
          .threads_per_block = 256,
          .radix_bits = 8,
        },
        .onesweep = {
          .threads_per_block = 384,
          .items_per_thread = 23,
          .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
          .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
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
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool radix_sort_pairs_is_tuned =
  (is_target<T, OffsetT, cuda::std::uint64_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int8_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t radix_sort_pairs_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<radix_sort_pairs_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // U64/I8 items, I32 offsets, sm_90
  // Score 1.031 (95% interval 1.021 to 1.041) over 8 workloads, and confirmed on 2 more between and
  // beyond them. Best 1.369x at elements=2^13,entropy=1; worst 1.188x at elements=2^16,entropy=0.201.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, entropies, even_steps): the worst is 0.998x, at
  // elements=2118,entropy=0.201,data=few_values,cache=warm. It met 269 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::uint64_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int8_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 2048 && elements <= (1 << 17))
      {
        return call(detail::radix_sort_pairs_u64_i8_i32_sm90_1<PlainT>{});
      }
    }
  }
  // I32/I32 items, I32 offsets, sm_90
  // Score 1.063 (95% interval 1.052 to 1.073) over 8 workloads, and confirmed on 8 more between and
  // beyond them. Best 1.542x at elements=2^13,entropy=0.201; worst 1.013x at
  // elements=2^24,entropy=0.201.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, entropies, even_steps): the worst is 0.992x, at
  // elements=1270764,entropy=0.201,data=few_values,cache=warm. It met 596 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 4096 && elements <= (1 << 18))
      {
        return call(detail::radix_sort_pairs_i32_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 19) && elements <= (1 << 24))
      {
        return call(detail::radix_sort_pairs_i32_i32_i32_sm90_2<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Ascending radix sort of keys with values, by the onesweep algorithm: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::radix_sort_pairs<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct radix_sort_pairs
{
  using Default = detail::radix_sort_pairs_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // U64/I8 items, I32 offsets, sm_90: keep the default.
    // I16/I16 items, I32 offsets, sm_90: keep the default.
    if constexpr (detail::is_unchanged<Default> && detail::is_target<T, OffsetT, cuda::std::int32_t, 4>
        && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_23.tpb_384 with histogram.threads_per_block=512,histogram.items_per_thread=8
        // Score 1.010 (95% interval 1.004 to 1.016) over 8 workloads. Best 1.033x at elements=2^20,entropy=1;
        // worst 0.999x at elements=2^28,entropy=0.201.
        // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
        // few_values, long_runs, misaligned, warm, entropies, even_steps): the worst is 0.991x, at
        // elements=2^22,entropy=0.201,data=single_bin. It met 548 more while it was chosen.
        // Built with -rdc=true, it holds. Built from PTX, it holds.
        [[maybe_unused]] const auto fallback = Default{}(cc);
        return Policy{
          .algorithm = decltype(Policy::algorithm)::onesweep,
          .histogram = {
            .threads_per_block = 512,
            .items_per_thread = 8,
            .private_partitions = 1,
            .radix_bits = 8,
          },
          .exclusive_sum = {
            .threads_per_block = 256,
            .radix_bits = 8,
          },
          .onesweep = {
            .threads_per_block = 384,
            .items_per_thread = 23,
            .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
            .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
            .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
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
    return Default{}(cc);
  }
};

//! cub::DeviceRadixSort::SortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t RadixSortPairs(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out, OffsetT num_items,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items, begin_bit,
        end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items, begin_bit,
          end_bit, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t RadixSortPairs(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out, OffsetT num_items,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairs(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out, d_values_in,
        d_values_out, num_items, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items, begin_bit,
          end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceRadixSort::SortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t RadixSortPairs(
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, OffsetT num_items, int begin_bit = 0,
      int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairs(d_keys, d_values, num_items, begin_bit, end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceRadixSort::SortPairs(d_keys, d_values, num_items, begin_bit, end_bit,
          detail::with_tuning<decltype(selector)>(env));
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t RadixSortPairs(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, OffsetT num_items, int begin_bit = 0,
      int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairs(d_temp_storage, temp_storage_bytes, d_keys, d_values, num_items, begin_bit,
        end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceRadixSort::SortPairs(d_keys, d_values, num_items, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using radix_sort_pairs_general_in_cub =
  cub::detail::radix_sort::policy_selector_from_types<late<T, One>..., V, cub::detail::choose_offset_t<OffsetT>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto radix_sort_pairs_general_probe(Policy) -> all_of<
  has_fields<10, decltype(Policy{.algorithm = {}, .histogram = {}, .exclusive_sum = {}, .onesweep = {}, .scan = {},
      .downsweep = {}, .alt_downsweep = {}, .upsweep = {}, .alt_upsweep = {}, .single_tile = {}})>,
  has_fields<4, decltype(decltype(Policy::histogram){.threads_per_block = int{}, .items_per_thread = int{},
      .private_partitions = int{}, .radix_bits = int{}})>,
  has_fields<2, decltype(decltype(Policy::exclusive_sum){.threads_per_block = int{}, .radix_bits = int{}})>,
  has_fields<7, decltype(decltype(Policy::onesweep){.threads_per_block = int{}, .items_per_thread = int{},
      .store_algorithm = {}, .rank_algorithm = {}, .scan_algorithm = {}, .rank_private_partitions = int{},
      .radix_bits = int{}})>,
  has_fields<7, decltype(decltype(Policy::downsweep){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  has_fields<7, decltype(decltype(Policy::alt_downsweep){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  has_fields<4, decltype(decltype(Policy::upsweep){.threads_per_block = int{}, .items_per_thread = int{},
      .load_modifier = {}, .radix_bits = int{}})>,
  has_fields<4, decltype(decltype(Policy::alt_upsweep){.threads_per_block = int{}, .items_per_thread = int{},
      .load_modifier = {}, .radix_bits = int{}})>,
  has_fields<7, decltype(decltype(Policy::single_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  decltype(decltype(Policy::algorithm)::onesweep),
  decltype(decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT),
  decltype(decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY),
  decltype(decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::single_tile.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::single_tile.rank_algorithm)::RADIX_RANK_MEMOIZE),
  decltype(decltype(Policy::single_tile.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::single_tile.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::algorithm)::multi_pass),
  decltype(decltype(Policy::downsweep.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::downsweep.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::downsweep.rank_algorithm)::RADIX_RANK_MEMOIZE),
  decltype(decltype(Policy::downsweep.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::alt_downsweep.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::alt_downsweep.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::alt_downsweep.rank_algorithm)::RADIX_RANK_MEMOIZE),
  decltype(decltype(Policy::alt_downsweep.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::upsweep.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::alt_upsweep.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::single_tile.rank_algorithm)::RADIX_RANK_BASIC),
  decltype(decltype(Policy::single_tile.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_ALIGNED),
  decltype(decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::single_tile.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::RadixSortPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct radix_sort_pairs_general_lookup
{
  using type = typename if_changed<radix_sort_pairs_general_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct radix_sort_pairs_general_lookup<decltype(
    void(radix_sort_pairs_general_probe(policy_of<radix_sort_pairs_general_in_cub<T, V, OffsetT, One...>>{}))), T, V,
    OffsetT, One...>
{
  using type = radix_sort_pairs_general_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using radix_sort_pairs_general_default = typename radix_sort_pairs_general_lookup<void, T, V, OffsetT, void>::type;

// algorithm=onesweep,histogram.threads_per_block=1024,histogram.items_per_thread=32,histogram.private_partitions=4,
// histogram.radix_bits=7,exclusive_sum.threads_per_block=128,exclusive_sum.radix_bits=7,onesweep.threads_per_block=576,
// onesweep.items_per_thread=9,onesweep.store_algorithm=RADIX_SORT_STORE_DIRECT,
// onesweep.rank_algorithm=RADIX_RANK_MATCH_EARLY_COUNTS_ANY,onesweep.scan_algorithm=BLOCK_SCAN_RAKING,
// onesweep.rank_private_partitions=1,onesweep.radix_bits=7,single_tile.threads_per_block=160,
// single_tile.items_per_thread=9,single_tile.load_algorithm=BLOCK_LOAD_DIRECT,
// single_tile.rank_algorithm=RADIX_RANK_MEMOIZE,single_tile.scan_algorithm=BLOCK_SCAN_WARP_SCANS,
// single_tile.radix_bits=4
template <class T>
struct radix_sort_pairs_general_u64_u32_i32_sm90_1
{
  using Default = radix_sort_pairs_general_default<T, cuda::std::uint32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::onesweep,
        .histogram = {
          .threads_per_block = 1024,
          .items_per_thread = 32,
          .private_partitions = 4,
          .radix_bits = 7,
        },
        .exclusive_sum = {
          .threads_per_block = 128,
          .radix_bits = 7,
        },
        .onesweep = {
          .threads_per_block = 576,
          .items_per_thread = 9,
          .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
          .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING,
          .rank_private_partitions = 1,
          .radix_bits = 7,
        },
        .scan = fallback.scan,
        .downsweep = {},
        .alt_downsweep = {},
        .upsweep = {},
        .alt_upsweep = {},
        .single_tile = {
          .threads_per_block = 160,
          .items_per_thread = 9,
          .load_algorithm = decltype(Policy::single_tile.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = fallback.single_tile.load_modifier,
          .rank_algorithm = decltype(Policy::single_tile.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::single_tile.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 4,
        },
      };
    }
    return Default{}(cc);
  }
};

// algorithm=onesweep,histogram.threads_per_block=128,histogram.items_per_thread=16,histogram.private_partitions=1,
// histogram.radix_bits=8,exclusive_sum.threads_per_block=256,exclusive_sum.radix_bits=8,onesweep.threads_per_block=384,
// onesweep.items_per_thread=13,onesweep.store_algorithm=RADIX_SORT_STORE_DIRECT,
// onesweep.rank_algorithm=RADIX_RANK_MATCH_EARLY_COUNTS_ANY,onesweep.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,
// onesweep.rank_private_partitions=1,onesweep.radix_bits=8,single_tile.threads_per_block=256,
// single_tile.items_per_thread=19,single_tile.load_algorithm=BLOCK_LOAD_DIRECT,
// single_tile.rank_algorithm=RADIX_RANK_MEMOIZE,single_tile.scan_algorithm=BLOCK_SCAN_RAKING,single_tile.radix_bits=6
template <class T>
struct radix_sort_pairs_general_u64_u32_i32_sm90_2
{
  using Default = radix_sort_pairs_general_default<T, cuda::std::uint32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::onesweep,
        .histogram = {
          .threads_per_block = 128,
          .items_per_thread = 16,
          .private_partitions = 1,
          .radix_bits = 8,
        },
        .exclusive_sum = {
          .threads_per_block = 256,
          .radix_bits = 8,
        },
        .onesweep = {
          .threads_per_block = 384,
          .items_per_thread = 13,
          .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
          .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .rank_private_partitions = 1,
          .radix_bits = 8,
        },
        .scan = fallback.scan,
        .downsweep = {},
        .alt_downsweep = {},
        .upsweep = {},
        .alt_upsweep = {},
        .single_tile = {
          .threads_per_block = 256,
          .items_per_thread = 19,
          .load_algorithm = decltype(Policy::single_tile.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = fallback.single_tile.load_modifier,
          .rank_algorithm = decltype(Policy::single_tile.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::single_tile.scan_algorithm)::BLOCK_SCAN_RAKING,
          .radix_bits = 6,
        },
      };
    }
    return Default{}(cc);
  }
};

// algorithm=multi_pass,downsweep.threads_per_block=512,downsweep.items_per_thread=9,
// downsweep.load_algorithm=BLOCK_LOAD_DIRECT,downsweep.load_modifier=LOAD_DEFAULT,
// downsweep.rank_algorithm=RADIX_RANK_MEMOIZE,downsweep.scan_algorithm=BLOCK_SCAN_WARP_SCANS,downsweep.radix_bits=4,
// alt_downsweep.threads_per_block=512,alt_downsweep.items_per_thread=9,alt_downsweep.load_algorithm=BLOCK_LOAD_DIRECT,
// alt_downsweep.load_modifier=LOAD_DEFAULT,alt_downsweep.rank_algorithm=RADIX_RANK_MEMOIZE,
// alt_downsweep.scan_algorithm=BLOCK_SCAN_WARP_SCANS,alt_downsweep.radix_bits=3,upsweep.threads_per_block=256,
// upsweep.items_per_thread=9,upsweep.load_modifier=LOAD_DEFAULT,upsweep.radix_bits=4,alt_upsweep.threads_per_block=256,
// alt_upsweep.items_per_thread=9,alt_upsweep.load_modifier=LOAD_DEFAULT,alt_upsweep.radix_bits=3,
// single_tile.threads_per_block=384,single_tile.items_per_thread=7,single_tile.load_algorithm=BLOCK_LOAD_DIRECT,
// single_tile.rank_algorithm=RADIX_RANK_BASIC,single_tile.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,
// single_tile.radix_bits=5
template <class T>
struct radix_sort_pairs_general_i32_i32_i64_sm90_1
{
  using Default = radix_sort_pairs_general_default<T, cuda::std::int32_t, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::multi_pass,
        .histogram = {},
        .exclusive_sum = {},
        .onesweep = {},
        .scan = fallback.scan,
        .downsweep = {
          .threads_per_block = 512,
          .items_per_thread = 9,
          .load_algorithm = decltype(Policy::downsweep.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::downsweep.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::downsweep.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::downsweep.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 4,
        },
        .alt_downsweep = {
          .threads_per_block = 512,
          .items_per_thread = 9,
          .load_algorithm = decltype(Policy::alt_downsweep.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::alt_downsweep.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::alt_downsweep.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::alt_downsweep.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 3,
        },
        .upsweep = {
          .threads_per_block = 256,
          .items_per_thread = 9,
          .load_modifier = decltype(Policy::upsweep.load_modifier)::LOAD_DEFAULT,
          .radix_bits = 4,
        },
        .alt_upsweep = {
          .threads_per_block = 256,
          .items_per_thread = 9,
          .load_modifier = decltype(Policy::alt_upsweep.load_modifier)::LOAD_DEFAULT,
          .radix_bits = 3,
        },
        .single_tile = {
          .threads_per_block = 384,
          .items_per_thread = 7,
          .load_algorithm = decltype(Policy::single_tile.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = fallback.single_tile.load_modifier,
          .rank_algorithm = decltype(Policy::single_tile.rank_algorithm)::RADIX_RANK_BASIC,
          .scan_algorithm = decltype(Policy::single_tile.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 5,
        },
      };
    }
    return Default{}(cc);
  }
};

// algorithm=onesweep,histogram.threads_per_block=128,histogram.items_per_thread=4,histogram.private_partitions=4,
// histogram.radix_bits=6,exclusive_sum.threads_per_block=256,exclusive_sum.radix_bits=6,onesweep.threads_per_block=864,
// onesweep.items_per_thread=7,onesweep.store_algorithm=RADIX_SORT_STORE_ALIGNED,
// onesweep.rank_algorithm=RADIX_RANK_MATCH_EARLY_COUNTS_ANY,onesweep.scan_algorithm=BLOCK_SCAN_WARP_SCANS,
// onesweep.rank_private_partitions=1,onesweep.radix_bits=6,single_tile.threads_per_block=384,
// single_tile.items_per_thread=27,single_tile.load_algorithm=BLOCK_LOAD_WARP_TRANSPOSE,
// single_tile.rank_algorithm=RADIX_RANK_MEMOIZE,single_tile.scan_algorithm=BLOCK_SCAN_WARP_SCANS,
// single_tile.radix_bits=4
template <class T>
struct radix_sort_pairs_general_i32_i32_i64_sm90_2
{
  using Default = radix_sort_pairs_general_default<T, cuda::std::int32_t, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::onesweep,
        .histogram = {
          .threads_per_block = 128,
          .items_per_thread = 4,
          .private_partitions = 4,
          .radix_bits = 6,
        },
        .exclusive_sum = {
          .threads_per_block = 256,
          .radix_bits = 6,
        },
        .onesweep = {
          .threads_per_block = 864,
          .items_per_thread = 7,
          .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_ALIGNED,
          .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .rank_private_partitions = 1,
          .radix_bits = 6,
        },
        .scan = fallback.scan,
        .downsweep = {},
        .alt_downsweep = {},
        .upsweep = {},
        .alt_upsweep = {},
        .single_tile = {
          .threads_per_block = 384,
          .items_per_thread = 27,
          .load_algorithm = decltype(Policy::single_tile.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = fallback.single_tile.load_modifier,
          .rank_algorithm = decltype(Policy::single_tile.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::single_tile.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 4,
        },
      };
    }
    return Default{}(cc);
  }
};

// algorithm=onesweep,histogram.threads_per_block=128,histogram.items_per_thread=16,histogram.private_partitions=1,
// histogram.radix_bits=8,exclusive_sum.threads_per_block=256,exclusive_sum.radix_bits=8,onesweep.threads_per_block=384,
// onesweep.items_per_thread=13,onesweep.store_algorithm=RADIX_SORT_STORE_DIRECT,
// onesweep.rank_algorithm=RADIX_RANK_MATCH_EARLY_COUNTS_ANY,onesweep.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,
// onesweep.rank_private_partitions=1,onesweep.radix_bits=8,single_tile.threads_per_block=256,
// single_tile.items_per_thread=19,single_tile.load_algorithm=BLOCK_LOAD_DIRECT,
// single_tile.rank_algorithm=RADIX_RANK_MEMOIZE,single_tile.scan_algorithm=BLOCK_SCAN_RAKING,single_tile.radix_bits=6
template <class T>
struct radix_sort_pairs_general_i32_i32_i64_sm90_3
{
  using Default = radix_sort_pairs_general_default<T, cuda::std::int32_t, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::onesweep,
        .histogram = {
          .threads_per_block = 128,
          .items_per_thread = 16,
          .private_partitions = 1,
          .radix_bits = 8,
        },
        .exclusive_sum = {
          .threads_per_block = 256,
          .radix_bits = 8,
        },
        .onesweep = {
          .threads_per_block = 384,
          .items_per_thread = 13,
          .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
          .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .rank_private_partitions = 1,
          .radix_bits = 8,
        },
        .scan = fallback.scan,
        .downsweep = {},
        .alt_downsweep = {},
        .upsweep = {},
        .alt_upsweep = {},
        .single_tile = {
          .threads_per_block = 256,
          .items_per_thread = 19,
          .load_algorithm = decltype(Policy::single_tile.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = fallback.single_tile.load_modifier,
          .rank_algorithm = decltype(Policy::single_tile.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::single_tile.scan_algorithm)::BLOCK_SCAN_RAKING,
          .radix_bits = 6,
        },
      };
    }
    return Default{}(cc);
  }
};

// algorithm=onesweep,histogram.threads_per_block=1024,histogram.items_per_thread=32,histogram.private_partitions=4,
// histogram.radix_bits=7,exclusive_sum.threads_per_block=128,exclusive_sum.radix_bits=7,onesweep.threads_per_block=576,
// onesweep.items_per_thread=9,onesweep.store_algorithm=RADIX_SORT_STORE_DIRECT,
// onesweep.rank_algorithm=RADIX_RANK_MATCH_EARLY_COUNTS_ANY,onesweep.scan_algorithm=BLOCK_SCAN_RAKING,
// onesweep.rank_private_partitions=1,onesweep.radix_bits=7,single_tile.threads_per_block=160,
// single_tile.items_per_thread=9,single_tile.load_algorithm=BLOCK_LOAD_DIRECT,
// single_tile.rank_algorithm=RADIX_RANK_MEMOIZE,single_tile.scan_algorithm=BLOCK_SCAN_WARP_SCANS,
// single_tile.radix_bits=4
template <class T>
struct radix_sort_pairs_general_f32_i64_i64_sm90_1
{
  using Default = radix_sort_pairs_general_default<T, cuda::std::int64_t, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::onesweep,
        .histogram = {
          .threads_per_block = 1024,
          .items_per_thread = 32,
          .private_partitions = 4,
          .radix_bits = 7,
        },
        .exclusive_sum = {
          .threads_per_block = 128,
          .radix_bits = 7,
        },
        .onesweep = {
          .threads_per_block = 576,
          .items_per_thread = 9,
          .store_algorithm = decltype(Policy::onesweep.store_algorithm)::RADIX_SORT_STORE_DIRECT,
          .rank_algorithm = decltype(Policy::onesweep.rank_algorithm)::RADIX_RANK_MATCH_EARLY_COUNTS_ANY,
          .scan_algorithm = decltype(Policy::onesweep.scan_algorithm)::BLOCK_SCAN_RAKING,
          .rank_private_partitions = 1,
          .radix_bits = 7,
        },
        .scan = fallback.scan,
        .downsweep = {},
        .alt_downsweep = {},
        .upsweep = {},
        .alt_upsweep = {},
        .single_tile = {
          .threads_per_block = 160,
          .items_per_thread = 9,
          .load_algorithm = decltype(Policy::single_tile.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = fallback.single_tile.load_modifier,
          .rank_algorithm = decltype(Policy::single_tile.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::single_tile.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 4,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool radix_sort_pairs_general_is_tuned =
  (is_target<T, OffsetT, cuda::std::uint64_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::uint32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int32_t, 8> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, float, 8> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int64_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t radix_sort_pairs_general_rules([[maybe_unused]] long long elements, [[maybe_unused]] long long bits,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<radix_sort_pairs_general_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // U64/U32 items, I32 offsets, sm_90
  // Score 1.025 (95% interval 1.016 to 1.035) over 16 workloads, and confirmed on 2 more between and
  // beyond them. Best 1.101x at elements=128,entropy=1,order=ascending,bits=44,bit_end=low; worst
  // 1.030x at elements=1024,entropy=1,order=descending,bits=64,bit_end=low.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, even_steps, high_bits): the worst is 0.985x, at
  // elements=1004,entropy=1,order=ascending,bits=41,bit_end=low. It met 338 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::uint64_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::uint32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= 1024 && bits > 38 && bits <= 64)
      {
        return call(detail::radix_sort_pairs_general_u64_u32_i32_sm90_1<PlainT>{});
      }
      if (elements > 4096 && elements <= (1 << 16) && bits > 8 && bits <= 64)
      {
        return call(detail::radix_sort_pairs_general_u64_u32_i32_sm90_2<PlainT>{});
      }
    }
  }
  // I32/I32 items, I64 offsets, sm_90
  // Score 1.102 (95% interval 1.078 to 1.126) over 16 workloads, and confirmed on 2 more between and
  // beyond them. Best 1.693x at elements=2^13,entropy=1,order=ascending,bits=20,bit_end=low; worst
  // 1.082x at elements=2^16,entropy=1,order=ascending,bits=20,bit_end=low.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, even_steps, high_bits): the worst is 1.009x, at
  // elements=11124,entropy=0.201,order=descending,bits=6,bit_end=low,data=few_values,pointers=misaligned.
  // It met 364 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 8>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= 2048 && bits > 16 && bits <= 32)
      {
        return call(detail::radix_sort_pairs_general_i32_i32_i64_sm90_1<PlainT>{});
      }
      if (elements > 7168 && elements <= (1 << 13) && bits > 16 && bits <= 32)
      {
        return call(detail::radix_sort_pairs_general_i32_i32_i64_sm90_2<PlainT>{});
      }
      if (elements > (1 << 13) && elements <= (1 << 16) && bits <= 32)
      {
        return call(detail::radix_sort_pairs_general_i32_i32_i64_sm90_3<PlainT>{});
      }
    }
  }
  // F32/I64 items, I64 offsets, sm_90
  // Score 1.016 (95% interval 1.009 to 1.022) over 8 workloads, and confirmed on 1 more between and
  // beyond them. Best 1.110x at elements=128,entropy=1,order=ascending,bits=32,bit_end=low; worst
  // 1.097x at elements=1024,entropy=1,order=descending,bits=32,bit_end=low.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, even_steps, high_bits): the worst is 1.077x, at
  // elements=983,entropy=0.201,order=ascending,bits=32,bit_end=low. It met 260 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, float, 8>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int64_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= 1024 && bits > 28 && bits <= 32)
      {
        return call(detail::radix_sort_pairs_general_f32_i64_i64_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Radix sort of keys with values in either order and on any bits, by one block, onesweep or several passes: one policy
//! for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::radix_sort_pairs_general<T, V, OffsetT>{})`, naming the types of
//! the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct radix_sort_pairs_general
{
  using Default = detail::radix_sort_pairs_general_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // U64/U32 items, I32 offsets, sm_90: keep the default.
    // I32/I32 items, I64 offsets, sm_90: keep the default.
    // I64/I64 items, I64 offsets, sm_90: keep the default.
    // F32/I64 items, I64 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceRadixSort::SortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t RadixSortPairsGeneral(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out, OffsetT num_items,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items, begin_bit,
        end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items, begin_bit,
          end_bit, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(end_bit - begin_bit), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t RadixSortPairsGeneral(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out, OffsetT num_items,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairs(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out, d_values_in,
        d_values_out, num_items, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items, begin_bit,
          end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(end_bit - begin_bit), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceRadixSort::SortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t RadixSortPairsGeneral(
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, OffsetT num_items, int begin_bit = 0,
      int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairs(d_keys, d_values, num_items, begin_bit, end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceRadixSort::SortPairs(d_keys, d_values, num_items, begin_bit, end_bit,
          detail::with_tuning<decltype(selector)>(env));
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(end_bit - begin_bit), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t RadixSortPairsGeneral(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, OffsetT num_items, int begin_bit = 0,
      int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairs(d_temp_storage, temp_storage_bytes, d_keys, d_values, num_items, begin_bit,
        end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceRadixSort::SortPairs(d_keys, d_values, num_items, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(end_bit - begin_bit), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceRadixSort::SortPairsDescending, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t RadixSortPairsGeneralDescending(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out, OffsetT num_items,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairsDescending(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
        begin_bit, end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceRadixSort::SortPairsDescending(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
          begin_bit, end_bit, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(end_bit - begin_bit), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t RadixSortPairsGeneralDescending(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out, OffsetT num_items,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairsDescending(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out,
        d_values_in, d_values_out, num_items, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceRadixSort::SortPairsDescending(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
          begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(end_bit - begin_bit), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceRadixSort::SortPairsDescending, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t RadixSortPairsGeneralDescending(
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, OffsetT num_items, int begin_bit = 0,
      int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairsDescending(d_keys, d_values, num_items, begin_bit, end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceRadixSort::SortPairsDescending(d_keys, d_values, num_items, begin_bit, end_bit,
          detail::with_tuning<decltype(selector)>(env));
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(end_bit - begin_bit), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t RadixSortPairsGeneralDescending(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, OffsetT num_items, int begin_bit = 0,
      int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceRadixSort::SortPairsDescending(d_temp_storage, temp_storage_bytes, d_keys, d_values, num_items,
        begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  if constexpr (detail::radix_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceRadixSort::SortPairsDescending(d_keys, d_values, num_items, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(end_bit - begin_bit), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using reduce_argmax_in_cub =
  cub::detail::reduce::policy_selector_from_types<late<cub::KeyValuePair<int, T>, One>..., int,
      cub::detail::arg_reduce_op<cuda::std::greater<>>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto reduce_argmax_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.multi_tile = {}, .single_tile = {}})>,
  has_fields<5, decltype(decltype(Policy::multi_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  has_fields<5, decltype(decltype(Policy::single_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  decltype(decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY),
  decltype(decltype(Policy::multi_tile.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS),
  decltype(decltype(Policy::single_tile.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING),
  decltype(decltype(Policy::single_tile.load_modifier)::LOAD_LDG),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ReducePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct reduce_argmax_lookup
{
  using type = typename if_changed<reduce_argmax_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct reduce_argmax_lookup<decltype(void(reduce_argmax_probe(policy_of<reduce_argmax_in_cub<T, OffsetT, One...>>{}))),
    T, OffsetT, One...>
{
  using type = reduce_argmax_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using reduce_argmax_default = typename reduce_argmax_lookup<void, T, OffsetT, void>::type;

// ipt_20.tpb_640.ipv_0 with multi_tile.reduce_algorithm=BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
// single_tile.threads_per_block=1024,single_tile.items_per_thread=24
template <class T>
struct reduce_argmax_i32_i32_sm90_1
{
  using Default = reduce_argmax_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .multi_tile = {
          .threads_per_block = 640,
          .items_per_thread = 20,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
          .load_modifier = decltype(Policy::multi_tile.load_modifier)::LOAD_DEFAULT,
        },
        .single_tile = {
          .threads_per_block = 1024,
          .items_per_thread = 24,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::single_tile.load_modifier)::LOAD_DEFAULT,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_8.tpb_256.ipv_0 with
// multi_tile.reduce_algorithm=BLOCK_REDUCE_RAKING,single_tile.threads_per_block=288,single_tile.load_modifier=LOAD_LDG
template <class T>
struct reduce_argmax_i32_i32_sm90_2
{
  using Default = reduce_argmax_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .multi_tile = {
          .threads_per_block = 256,
          .items_per_thread = 8,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING,
          .load_modifier = decltype(Policy::multi_tile.load_modifier)::LOAD_DEFAULT,
        },
        .single_tile = {
          .threads_per_block = 288,
          .items_per_thread = 8,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::single_tile.load_modifier)::LOAD_LDG,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool reduce_argmax_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t reduce_argmax_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<reduce_argmax_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.010 (95% interval 1.003 to 1.017) over 4 workloads, and confirmed on 4 more between and
  // beyond them. Best 1.204x at elements=2^13; worst 1.005x at elements=2^24.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.971x, at
  // elements=11414673,pointers=misaligned,cache=warm. It met 149 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 2048 && elements <= (1 << 14))
      {
        return call(detail::reduce_argmax_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 14) && elements <= (1 << 21))
      {
        return call(detail::reduce_argmax_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 23) && elements <= (1 << 30))
      {
        return call(detail::reduce_argmax_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! The maximum, and the index where it first occurs: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_argmax<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_argmax
{
  using Default = detail::reduce_argmax_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceReduce::ArgMax, with a policy chosen at run time.
template <class InputIteratorT, class ExtremumIteratorT, class IndexIteratorT, class OffsetT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ArgMax(
  InputIteratorT d_in, ExtremumIteratorT d_extremum_out, IndexIteratorT d_index_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceReduce::ArgMax(d_in, d_extremum_out, d_index_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::reduce_argmax_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_pointer_v<IndexIteratorT>
      && cuda::std::is_same_v<ExtremumIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceReduce::ArgMax(d_in, d_extremum_out, d_index_out, num_items,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::reduce_argmax_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class ExtremumIteratorT, class IndexIteratorT, class OffsetT>
static cudaError_t ArgMax(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, ExtremumIteratorT d_extremum_out, IndexIteratorT d_index_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceReduce::ArgMax(d_temp_storage, temp_storage_bytes, d_in, d_extremum_out, d_index_out, num_items,
        stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::reduce_argmax_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_pointer_v<IndexIteratorT>
      && cuda::std::is_same_v<ExtremumIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceReduce::ArgMax(d_in, d_extremum_out, d_index_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::reduce_argmax_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using reduce_argmin_in_cub =
  cub::detail::reduce::policy_selector_from_types<late<cub::KeyValuePair<int, T>, One>..., int, cub::detail::arg_min>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto reduce_argmin_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.multi_tile = {}, .single_tile = {}})>,
  has_fields<5, decltype(decltype(Policy::multi_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  has_fields<5, decltype(decltype(Policy::single_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  decltype(decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY),
  decltype(decltype(Policy::multi_tile.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING),
  decltype(decltype(Policy::single_tile.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS),
  decltype(decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS),
  decltype(decltype(Policy::single_tile.load_modifier)::LOAD_DEFAULT),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ReducePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct reduce_argmin_lookup
{
  using type = typename if_changed<reduce_argmin_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct reduce_argmin_lookup<decltype(void(reduce_argmin_probe(policy_of<reduce_argmin_in_cub<T, OffsetT, One...>>{}))),
    T, OffsetT, One...>
{
  using type = reduce_argmin_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using reduce_argmin_default = typename reduce_argmin_lookup<void, T, OffsetT, void>::type;

// ipt_24.tpb_608.ipv_0 with multi_tile.threads_per_block=1024,
// multi_tile.reduce_algorithm=BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,single_tile.items_per_thread=26,
// single_tile.vec_size=2,single_tile.reduce_algorithm=BLOCK_REDUCE_RAKING,single_tile.load_modifier=LOAD_LDG
template <class T>
struct reduce_argmin_i32_i32_sm90_1
{
  using Default = reduce_argmin_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .multi_tile = {
          .threads_per_block = 1024,
          .items_per_thread = 24,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
          .load_modifier = decltype(Policy::multi_tile.load_modifier)::LOAD_DEFAULT,
        },
        .single_tile = {
          .threads_per_block = 608,
          .items_per_thread = 26,
          .vec_size = 2,
          .reduce_algorithm = decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING,
          .load_modifier = decltype(Policy::single_tile.load_modifier)::LOAD_LDG,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_3.tpb_256.ipv_0 with multi_tile.items_per_thread=8
template <class T>
struct reduce_argmin_i32_i32_sm90_2
{
  using Default = reduce_argmin_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .multi_tile = {
          .threads_per_block = 256,
          .items_per_thread = 8,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::multi_tile.load_modifier)::LOAD_DEFAULT,
        },
        .single_tile = {
          .threads_per_block = 256,
          .items_per_thread = 3,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::single_tile.load_modifier)::LOAD_DEFAULT,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool reduce_argmin_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t reduce_argmin_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<reduce_argmin_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.011 (95% interval 1.004 to 1.017) over 4 workloads, and confirmed on 3 more between and
  // beyond them. Best 1.359x at elements=2^13; worst 1.010x at elements=2^18.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.984x, at
  // elements=856403005,data=few_values,pointers=misaligned. It met 304 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 2048 && elements <= (1 << 13))
      {
        return call(detail::reduce_argmin_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 15) && elements <= (1 << 20))
      {
        return call(detail::reduce_argmin_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 27))
      {
        return call(detail::reduce_argmin_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! The minimum, and the index where it first occurs: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_argmin<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_argmin
{
  using Default = detail::reduce_argmin_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceReduce::ArgMin, with a policy chosen at run time.
template <class InputIteratorT, class ExtremumIteratorT, class IndexIteratorT, class OffsetT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ArgMin(
  InputIteratorT d_in, ExtremumIteratorT d_extremum_out, IndexIteratorT d_index_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceReduce::ArgMin(d_in, d_extremum_out, d_index_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::reduce_argmin_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_pointer_v<IndexIteratorT>
      && cuda::std::is_same_v<ExtremumIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceReduce::ArgMin(d_in, d_extremum_out, d_index_out, num_items,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::reduce_argmin_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class ExtremumIteratorT, class IndexIteratorT, class OffsetT>
static cudaError_t ArgMin(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, ExtremumIteratorT d_extremum_out, IndexIteratorT d_index_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceReduce::ArgMin(d_temp_storage, temp_storage_bytes, d_in, d_extremum_out, d_index_out, num_items,
        stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::reduce_argmin_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_pointer_v<IndexIteratorT>
      && cuda::std::is_same_v<ExtremumIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceReduce::ArgMin(d_in, d_extremum_out, d_index_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::reduce_argmin_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using reduce_by_key_in_cub =
  cub::detail::reduce_by_key::policy_selector_from_types<late<cuda::std::plus<>, One>..., decltype(V{} + V{}), T>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto reduce_by_key_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.algorithm = {}, .lookback = {}})>,
  has_fields<6, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .scan_algorithm = {}, .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::no_delay),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ReduceByKeyPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct reduce_by_key_lookup
{
  using type = typename if_changed<reduce_by_key_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct reduce_by_key_lookup<decltype(void(
    reduce_by_key_probe(policy_of<reduce_by_key_in_cub<T, V, OffsetT, One...>>{}))), T, V, OffsetT, One...>
{
  using type = reduce_by_key_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using reduce_by_key_default = typename reduce_by_key_lookup<void, T, V, OffsetT, void>::type;

// ipt_5.tpb_416.trp_0.ld_0.ns_0.dcid_0.l2w_185 with lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct reduce_by_key_u32_i32_i32_sm90_1
{
  using Default = reduce_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 416,
          .items_per_thread = 5,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 185,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_5.tpb_256.trp_0.ld_0.ns_0.dcid_0.l2w_185 with lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct reduce_by_key_i32_f32_i32_sm90_1
{
  using Default = reduce_by_key_default<T, float, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 256,
          .items_per_thread = 5,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 185,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_3.tpb_256.trp_0.ld_0.ns_0.dcid_0.l2w_1175
template <class T>
struct reduce_by_key_i32_i32_i32_sm90_1
{
  using Default = reduce_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 256,
          .items_per_thread = 3,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 1175,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_13.tpb_128.trp_1.ld_0.ns_0.dcid_0.l2w_560
template <class T>
struct reduce_by_key_i64_i16_i32_sm90_1
{
  using Default = reduce_by_key_default<T, cuda::std::int16_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 128,
          .items_per_thread = 13,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 560,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool reduce_by_key_is_tuned =
  (is_target<T, OffsetT, cuda::std::uint32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, float>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int64_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int16_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t reduce_by_key_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<reduce_by_key_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // U32/I32 items, I32 offsets, sm_90
  // Score 1.016 (95% interval 1.005 to 1.027) over 12 workloads, and confirmed on 9 more between and
  // beyond them. Best 1.118x at elements=1024,max_run=16; worst 1.036x at elements=2^18,max_run=16.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, run_lengths): the worst is 1.008x, at
  // elements=2171,max_run=9430,data=long_runs,cache=warm. It met 668 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::uint32_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 18))
      {
        return call(detail::reduce_by_key_u32_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  // I32/F32 items, I32 offsets, sm_90
  // Score 1.013 (95% interval 1.003 to 1.024) over 12 workloads, and confirmed on 9 more between and
  // beyond them. Best 1.154x at elements=2^13,max_run=2; worst 1.016x at elements=2^18,max_run=16.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, run_lengths): the worst is 1.032x, at
  // elements=128536,max_run=212347. It met 274 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, float> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 18))
      {
        return call(detail::reduce_by_key_i32_f32_i32_sm90_1<PlainT>{});
      }
    }
  }
  // I32/I32 items, I32 offsets, sm_90
  // Score 1.014 (95% interval 1.004 to 1.024) over 12 workloads, and confirmed on 6 more between and
  // beyond them. Best 1.169x at elements=2^13,max_run=2; worst 1.078x at elements=2^16,max_run=256.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, run_lengths): the worst is 1.061x, at
  // elements=33238,max_run=256,data=nearly_sorted. It met 270 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 16))
      {
        return call(detail::reduce_by_key_i32_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  // I64/I16 items, I32 offsets, sm_90
  // Score 1.010 (95% interval 1.008 to 1.012) over 12 workloads, and confirmed on 4 more between and
  // beyond them. Best 1.042x at elements=2^20,max_run=256; worst 0.997x at elements=2^18,max_run=16.
  // Audited on 155 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, run_lengths): the worst is 0.982x, at elements=149413,max_run=171. It
  // met 117 more while it was chosen.
  // Where it lost too much, by up to 9.0% at elements=77013,max_run=2,data=nearly_sorted, the region
  // has gone back to CUB's default. Its figures count those regions as 1, and its audit leaves them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int64_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int16_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 17) && elements <= (1 << 21))
      {
        return call(detail::reduce_by_key_i64_i16_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Sums of the values of runs of equal keys: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_by_key<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct reduce_by_key
{
  using Default = detail::reduce_by_key_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // U32/I32 items, I32 offsets, sm_90: keep the default.
    // I32/F32 items, I32 offsets, sm_90: keep the default.
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    // I64/I16 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceReduce::ReduceByKey, with a policy chosen at run time.
template <class KeysIteratorT, class UniqueIteratorT, class ValuesIteratorT, class SumsIteratorT, class CountIteratorT,
    class OpT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ReduceByKey(
  KeysIteratorT d_keys_in, UniqueIteratorT d_unique_out, ValuesIteratorT d_values_in, SumsIteratorT d_aggregates_out,
      CountIteratorT d_num_runs_out, OpT reduction_op, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceReduce::ReduceByKey(d_keys_in, d_unique_out, d_values_in, d_aggregates_out, d_num_runs_out,
        reduction_op, num_items, env);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::reduce_by_key_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<UniqueIteratorT, T*> && cuda::std::is_same_v<SumsIteratorT, V*>
      && cuda::std::is_same_v<OpT, cuda::std::plus<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceReduce::ReduceByKey(d_keys_in, d_unique_out, d_values_in, d_aggregates_out, d_num_runs_out,
          reduction_op, num_items, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::reduce_by_key_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeysIteratorT, class UniqueIteratorT, class ValuesIteratorT, class SumsIteratorT, class CountIteratorT,
    class OpT, class OffsetT>
static cudaError_t ReduceByKey(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysIteratorT d_keys_in, UniqueIteratorT d_unique_out, ValuesIteratorT d_values_in, SumsIteratorT d_aggregates_out,
      CountIteratorT d_num_runs_out, OpT reduction_op, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceReduce::ReduceByKey(d_temp_storage, temp_storage_bytes, d_keys_in, d_unique_out, d_values_in,
        d_aggregates_out, d_num_runs_out, reduction_op, num_items, stream);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::reduce_by_key_is_tuned<T, V, OffsetT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<UniqueIteratorT, T*> && cuda::std::is_same_v<SumsIteratorT, V*>
      && cuda::std::is_same_v<OpT, cuda::std::plus<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceReduce::ReduceByKey(d_keys_in, d_unique_out, d_values_in, d_aggregates_out, d_num_runs_out,
          reduction_op, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::reduce_by_key_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using reduce_max_in_cub =
  cub::detail::reduce::policy_selector_from_types<late<T, One>..., cub::detail::choose_offset_t<OffsetT>,
      cuda::maximum<>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto reduce_max_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.multi_tile = {}, .single_tile = {}})>,
  has_fields<5, decltype(decltype(Policy::multi_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  has_fields<5, decltype(decltype(Policy::single_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  decltype(decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY),
  decltype(decltype(Policy::multi_tile.load_modifier)::LOAD_CS),
  decltype(decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING),
  decltype(decltype(Policy::single_tile.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS),
  decltype(decltype(Policy::multi_tile.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS),
  decltype(decltype(Policy::single_tile.load_modifier)::LOAD_LDG),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ReducePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct reduce_max_lookup
{
  using type = typename if_changed<reduce_max_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct reduce_max_lookup<decltype(void(reduce_max_probe(policy_of<reduce_max_in_cub<T, OffsetT, One...>>{}))), T,
    OffsetT, One...>
{
  using type = reduce_max_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using reduce_max_default = typename reduce_max_lookup<void, T, OffsetT, void>::type;

// ipt_12.tpb_768.ipv_0 with multi_tile.vec_size=4,multi_tile.reduce_algorithm=BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
// multi_tile.load_modifier=LOAD_CS,single_tile.threads_per_block=896,single_tile.items_per_thread=31,
// single_tile.reduce_algorithm=BLOCK_REDUCE_RAKING,single_tile.load_modifier=LOAD_CA
template <class T>
struct reduce_max_i32_i32_sm90_1
{
  using Default = reduce_max_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .multi_tile = {
          .threads_per_block = 768,
          .items_per_thread = 12,
          .vec_size = 4,
          .reduce_algorithm = decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
          .load_modifier = decltype(Policy::multi_tile.load_modifier)::LOAD_CS,
        },
        .single_tile = {
          .threads_per_block = 896,
          .items_per_thread = 31,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING,
          .load_modifier = decltype(Policy::single_tile.load_modifier)::LOAD_CA,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_1.tpb_128.ipv_0 with multi_tile.threads_per_block=512,multi_tile.load_modifier=LOAD_LDG,
// single_tile.items_per_thread=29,single_tile.load_modifier=LOAD_LDG
template <class T>
struct reduce_max_i32_i32_sm90_2
{
  using Default = reduce_max_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .multi_tile = {
          .threads_per_block = 512,
          .items_per_thread = 1,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::multi_tile.load_modifier)::LOAD_LDG,
        },
        .single_tile = {
          .threads_per_block = 128,
          .items_per_thread = 29,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::single_tile.load_modifier)::LOAD_LDG,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool reduce_max_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t reduce_max_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<reduce_max_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.054 (95% interval 1.046 to 1.062) over 4 workloads, and confirmed on 3 more between and
  // beyond them. Best 1.578x at elements=2^13; worst 1.023x at elements=2^26.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.973x, at elements=20669,data=nearly_sorted,cache=warm.
  // It met 228 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 1024 && elements <= (1 << 14))
      {
        return call(detail::reduce_max_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 14) && elements <= (1 << 17))
      {
        return call(detail::reduce_max_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 22) && elements <= (1 << 26))
      {
        return call(detail::reduce_max_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! The maximum of all items: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_max<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_max
{
  using Default = detail::reduce_max_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceReduce::Max, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t Max(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceReduce::Max(d_in, d_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::reduce_max_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceReduce::Max(d_in, d_out, num_items, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::reduce_max_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetT>
static cudaError_t Max(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceReduce::Max(d_temp_storage, temp_storage_bytes, d_in, d_out, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::reduce_max_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceReduce::Max(d_in, d_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::reduce_max_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using reduce_min_in_cub =
  cub::detail::reduce::policy_selector_from_types<late<T, One>..., cub::detail::choose_offset_t<OffsetT>,
      cuda::minimum<>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto reduce_min_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.multi_tile = {}, .single_tile = {}})>,
  has_fields<5, decltype(decltype(Policy::multi_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  has_fields<5, decltype(decltype(Policy::single_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  decltype(decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS),
  decltype(decltype(Policy::multi_tile.load_modifier)::LOAD_CS),
  decltype(decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING),
  decltype(decltype(Policy::single_tile.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS),
  decltype(decltype(Policy::single_tile.load_modifier)::LOAD_LDG),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ReducePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct reduce_min_lookup
{
  using type = typename if_changed<reduce_min_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct reduce_min_lookup<decltype(void(reduce_min_probe(policy_of<reduce_min_in_cub<T, OffsetT, One...>>{}))), T,
    OffsetT, One...>
{
  using type = reduce_min_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using reduce_min_default = typename reduce_min_lookup<void, T, OffsetT, void>::type;

// ipt_27.tpb_384.ipv_0 with multi_tile.items_per_thread=28,multi_tile.vec_size=2,multi_tile.load_modifier=LOAD_CS,
// single_tile.threads_per_block=960,single_tile.reduce_algorithm=BLOCK_REDUCE_RAKING,single_tile.load_modifier=LOAD_CA
template <class T>
struct reduce_min_i32_i32_sm90_1
{
  using Default = reduce_min_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .multi_tile = {
          .threads_per_block = 384,
          .items_per_thread = 28,
          .vec_size = 2,
          .reduce_algorithm = decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::multi_tile.load_modifier)::LOAD_CS,
        },
        .single_tile = {
          .threads_per_block = 960,
          .items_per_thread = 27,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING,
          .load_modifier = decltype(Policy::single_tile.load_modifier)::LOAD_CA,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_16.tpb_128.ipv_0 with multi_tile.threads_per_block=256,multi_tile.vec_size=4,multi_tile.load_modifier=LOAD_CS,
// single_tile.items_per_thread=23,single_tile.load_modifier=LOAD_LDG
template <class T>
struct reduce_min_i32_i32_sm90_2
{
  using Default = reduce_min_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .multi_tile = {
          .threads_per_block = 256,
          .items_per_thread = 16,
          .vec_size = 4,
          .reduce_algorithm = decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::multi_tile.load_modifier)::LOAD_CS,
        },
        .single_tile = {
          .threads_per_block = 128,
          .items_per_thread = 23,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::single_tile.load_modifier)::LOAD_LDG,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool reduce_min_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t reduce_min_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<reduce_min_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.041 (95% interval 1.034 to 1.049) over 4 workloads, and confirmed on 2 more between and
  // beyond them. Best 1.363x at elements=2^13; worst 1.008x at elements=2^26.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.992x, at
  // elements=41062,data=reversed,pointers=misaligned. It met 728 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 4096 && elements <= (1 << 14))
      {
        return call(detail::reduce_min_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 15) && elements <= (1 << 16))
      {
        return call(detail::reduce_min_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 23) && elements <= (1 << 26))
      {
        return call(detail::reduce_min_i32_i32_sm90_2<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! The minimum of all items: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_min<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_min
{
  using Default = detail::reduce_min_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceReduce::Min, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t Min(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceReduce::Min(d_in, d_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::reduce_min_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceReduce::Min(d_in, d_out, num_items, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::reduce_min_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetT>
static cudaError_t Min(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceReduce::Min(d_temp_storage, temp_storage_bytes, d_in, d_out, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::reduce_min_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceReduce::Min(d_in, d_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::reduce_min_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using reduce_nondeterministic_in_cub =
  cub::detail::reduce::policy_selector_from_types<late<T, One>..., cub::detail::choose_offset_t<OffsetT>,
      cuda::std::plus<>, cuda::execution::determinism::__determinism_t::__not_guaranteed>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto reduce_nondeterministic_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.multi_tile = {}, .single_tile = {}})>,
  has_fields<5, decltype(decltype(Policy::multi_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ReducePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct reduce_nondeterministic_lookup
{
  using type = typename if_changed<reduce_nondeterministic_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct reduce_nondeterministic_lookup<decltype(
    void(reduce_nondeterministic_probe(policy_of<reduce_nondeterministic_in_cub<T, OffsetT, One...>>{}))), T, OffsetT,
    One...>
{
  using type = reduce_nondeterministic_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using reduce_nondeterministic_default = typename reduce_nondeterministic_lookup<void, T, OffsetT, void>::type;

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
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_nondeterministic<T, OffsetT>{})`, naming the types of the
//! call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_nondeterministic
{
  using Default = detail::reduce_nondeterministic_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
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
      cuda::std::execution::env{cuda::execution::require(cuda::execution::determinism::not_guaranteed),
          detail::with_tuning<decltype(selector)>(env)});
  };
  const auto untuned = [&] {
    return call(detail::reduce_nondeterministic_untuned{});
  };
  return untuned();
}

namespace detail
{
template <class T, class OffsetT, class... One>
using reduce_sum_in_cub =
  cub::detail::reduce::policy_selector_from_types<late<decltype(T{} + T{}), One>...,
      cub::detail::choose_offset_t<OffsetT>, cuda::std::plus<>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto reduce_sum_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.multi_tile = {}, .single_tile = {}})>,
  has_fields<5, decltype(decltype(Policy::multi_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  has_fields<5, decltype(decltype(Policy::single_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  decltype(decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING),
  decltype(decltype(Policy::multi_tile.load_modifier)::LOAD_CS),
  decltype(decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS),
  decltype(decltype(Policy::single_tile.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS),
  decltype(decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING),
  decltype(decltype(Policy::single_tile.load_modifier)::LOAD_CA),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ReducePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct reduce_sum_lookup
{
  using type = typename if_changed<reduce_sum_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct reduce_sum_lookup<decltype(void(reduce_sum_probe(policy_of<reduce_sum_in_cub<T, OffsetT, One...>>{}))), T,
    OffsetT, One...>
{
  using type = reduce_sum_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using reduce_sum_default = typename reduce_sum_lookup<void, T, OffsetT, void>::type;

// ipt_8.tpb_992.ipv_0 with multi_tile.threads_per_block=1024,multi_tile.vec_size=4,
// multi_tile.reduce_algorithm=BLOCK_REDUCE_RAKING,multi_tile.load_modifier=LOAD_CS,single_tile.items_per_thread=27
template <class T>
struct reduce_sum_i32_i32_sm90_1
{
  using Default = reduce_sum_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .multi_tile = {
          .threads_per_block = 1024,
          .items_per_thread = 8,
          .vec_size = 4,
          .reduce_algorithm = decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING,
          .load_modifier = decltype(Policy::multi_tile.load_modifier)::LOAD_CS,
        },
        .single_tile = {
          .threads_per_block = 992,
          .items_per_thread = 27,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::single_tile.load_modifier)::LOAD_DEFAULT,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_27.tpb_384.ipv_0 with multi_tile.items_per_thread=28,multi_tile.vec_size=4,multi_tile.load_modifier=LOAD_CS,
// single_tile.threads_per_block=1024,single_tile.reduce_algorithm=BLOCK_REDUCE_RAKING,single_tile.load_modifier=LOAD_CA
template <class T>
struct reduce_sum_f32_i64_sm90_1
{
  using Default = reduce_sum_default<T, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .multi_tile = {
          .threads_per_block = 384,
          .items_per_thread = 28,
          .vec_size = 4,
          .reduce_algorithm = decltype(Policy::multi_tile.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::multi_tile.load_modifier)::LOAD_CS,
        },
        .single_tile = {
          .threads_per_block = 1024,
          .items_per_thread = 27,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::single_tile.reduce_algorithm)::BLOCK_REDUCE_RAKING,
          .load_modifier = decltype(Policy::single_tile.load_modifier)::LOAD_CA,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool reduce_sum_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, float, 8> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t reduce_sum_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<reduce_sum_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.040 (95% interval 1.033 to 1.047) over 4 workloads, and confirmed on 3 more between and
  // beyond them. Best 1.330x at elements=2^13; worst 1.009x at elements=2^26.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.986x, at elements=5947072,cache=warm. It met 76 more
  // while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 1024 && elements <= (1 << 14))
      {
        return call(detail::reduce_sum_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 22) && elements <= (1 << 26))
      {
        return call(detail::reduce_sum_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  // F32 items, I64 offsets, sm_90
  // Score 1.028 (95% interval 1.026 to 1.030) over 5 workloads, and confirmed on 2 more between and
  // beyond them. Best 1.302x at elements=2^13; worst 1.004x at elements=2^26.
  // Audited on 160 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.985x, at elements=64300032,pointers=misaligned. It met
  // 272 more while it was chosen.
  // Where it lost too much, by up to 3.1% at elements=2150941794,pointers=misaligned, the region has
  // gone back to CUB's default. Its figures count those regions as 1, and its audit leaves them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, float, 8> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 4096 && elements <= (1 << 14))
      {
        return call(detail::reduce_sum_f32_i64_sm90_1<PlainT>{});
      }
      if (elements > (3 << 21) && elements <= (1 << 26))
      {
        return call(detail::reduce_sum_f32_i64_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Sum of all items, the same from run to run: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_sum<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_sum
{
  using Default = detail::reduce_sum_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    // F32 items, I64 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceReduce::Sum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t Sum(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceReduce::Sum(d_in, d_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::reduce_sum_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceReduce::Sum(d_in, d_out, num_items, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::reduce_sum_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetT>
static cudaError_t Sum(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceReduce::Sum(d_temp_storage, temp_storage_bytes, d_in, d_out, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::reduce_sum_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceReduce::Sum(d_in, d_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::reduce_sum_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using rle_encode_in_cub =
#if CCCL_VERSION >= 3006000
  cub::detail::rle::encode::policy_selector_from_types<late<OffsetT, One>..., T, const T*, T*, OffsetT*, OffsetT*,
      cub::detail::choose_signed_offset_t<OffsetT>>;
#else
  cub::detail::rle::encode::policy_selector_from_types<late<OffsetT, One>..., T>;
#endif

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto rle_encode_probe(Policy) -> all_of<
  has_fields<2 + (CCCL_VERSION >= 3006000), decltype(Policy{.algorithm = {}, .lookback = {},
#if CCCL_VERSION >= 3006000
    .lookahead = {},
#endif
   })>,
  has_fields<6, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .scan_algorithm = {}, .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::no_delay),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::fixed_delay),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::exponential_backoff),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::RleEncodePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct rle_encode_lookup
{
  using type = typename if_changed<rle_encode_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct rle_encode_lookup<decltype(void(rle_encode_probe(policy_of<rle_encode_in_cub<T, OffsetT, One...>>{}))), T,
    OffsetT, One...>
{
  using type = rle_encode_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using rle_encode_default = typename rle_encode_lookup<void, T, OffsetT, void>::type;

// ipt_10.tpb_256.trp_0.ld_0.ns_0.dcid_0.l2w_1165
template <class T>
struct rle_encode_i32_i32_sm90_1
{
  using Default = rle_encode_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 256,
          .items_per_thread = 10,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 1165,
          },
        },
#if CCCL_VERSION >= 3006000
        .lookahead = fallback.lookahead,
#endif
      };
    }
    return Default{}(cc);
  }
};

// ipt_17.tpb_128.trp_1.ld_1.ns_64.dcid_1.l2w_1160
template <class T>
struct rle_encode_i64_i64_sm90_1
{
  using Default = rle_encode_default<T, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 128,
          .items_per_thread = 17,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_CA,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 64,
            .l2_write_latency = 1160,
          },
        },
#if CCCL_VERSION >= 3006000
        .lookahead = fallback.lookahead,
#endif
      };
    }
    return Default{}(cc);
  }
};

// ipt_18.tpb_128.trp_1.ld_1.ns_120.dcid_2.l2w_700
template <class T>
struct rle_encode_i64_i64_sm90_2
{
  using Default = rle_encode_default<T, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 128,
          .items_per_thread = 18,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_CA,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::exponential_backoff,
            .delay = 120,
            .l2_write_latency = 700,
          },
        },
#if CCCL_VERSION >= 3006000
        .lookahead = fallback.lookahead,
#endif
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool rle_encode_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int64_t, 8> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t rle_encode_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<rle_encode_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.006 (95% interval 1.002 to 1.010) over 12 workloads, and confirmed on 7 more between and
  // beyond them. Best 1.025x at elements=2^13,max_run=256; worst 1.013x at elements=2^18,max_run=2.
  // Audited on 205 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, run_lengths): the worst is 0.978x, at
  // elements=94741,max_run=16,data=skewed,cache=warm. It met 440 more while it was chosen.
  // Where it lost too much, by up to 5.0% at elements=56799,max_run=256,data=skewed, the region has
  // gone back to CUB's default. Its figures count those regions as 1, and its audit leaves them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 4096 && elements <= (1 << 15))
      {
        return call(detail::rle_encode_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 16) && elements <= (1 << 20))
      {
        return call(detail::rle_encode_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  // I64 items, I64 offsets, sm_90
  // Score 1.081 (95% interval 1.063 to 1.100) over 12 workloads, and confirmed on 6 more between and
  // beyond them. Best 1.304x at elements=3*2^28,max_run=16; worst 1.065x at elements=2^28,max_run=2.
  // Audited on 484 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, run_lengths): the worst is 0.981x, at
  // elements=8829652,max_run=2,data=few_values,cache=warm. It met 549 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int64_t, 8> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (3 << 21) && elements <= (1 << 24))
      {
        return call(detail::rle_encode_i64_i64_sm90_1<PlainT>{});
      }
      if (elements > (1 << 24) && elements <= (1LL << 31))
      {
        return call(detail::rle_encode_i64_i64_sm90_2<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Run-length encoding: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::rle_encode<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct rle_encode
{
  using Default = detail::rle_encode_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    // I64 items, I64 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceRunLengthEncode::Encode, with a policy chosen at run time.
template <class InputIteratorT, class UniqueIteratorT, class LengthsIteratorT, class CountIteratorT, class OffsetT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t RleEncode(
  InputIteratorT d_in, UniqueIteratorT d_unique_out, LengthsIteratorT d_counts_out, CountIteratorT d_num_runs_out,
      OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceRunLengthEncode::Encode(d_in, d_unique_out, d_counts_out, d_num_runs_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::rle_encode_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<UniqueIteratorT, T*>
      && cuda::std::is_same_v<LengthsIteratorT, OffsetT*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceRunLengthEncode::Encode(d_in, d_unique_out, d_counts_out, d_num_runs_out, num_items,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::rle_encode_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class UniqueIteratorT, class LengthsIteratorT, class CountIteratorT, class OffsetT>
static cudaError_t RleEncode(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, UniqueIteratorT d_unique_out, LengthsIteratorT d_counts_out, CountIteratorT d_num_runs_out,
      OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceRunLengthEncode::Encode(d_temp_storage, temp_storage_bytes, d_in, d_unique_out, d_counts_out,
        d_num_runs_out, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::rle_encode_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<UniqueIteratorT, T*>
      && cuda::std::is_same_v<LengthsIteratorT, OffsetT*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceRunLengthEncode::Encode(d_in, d_unique_out, d_counts_out, d_num_runs_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::rle_encode_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using rle_non_trivial_runs_in_cub =
  cub::detail::rle::non_trivial_runs::policy_selector_from_types<late<OffsetT, One>..., T>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto rle_non_trivial_runs_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.algorithm = {}, .lookback = {}})>,
  has_fields<7, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .store_with_time_slicing = bool{}, .scan_algorithm = {},
      .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::no_delay),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::exponential_backon_jitter_window),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::RleNonTrivialRunsPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct rle_non_trivial_runs_lookup
{
  using type = typename if_changed<rle_non_trivial_runs_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct rle_non_trivial_runs_lookup<decltype(
    void(rle_non_trivial_runs_probe(policy_of<rle_non_trivial_runs_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = rle_non_trivial_runs_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using rle_non_trivial_runs_default = typename rle_non_trivial_runs_lookup<void, T, OffsetT, void>::type;

// ipt_4.tpb_256.trp_0.ts_0.ld_0.ns_0.dcid_0.l2w_695 with lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct rle_non_trivial_runs_i32_i32_sm90_1
{
  using Default = rle_non_trivial_runs_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 256,
          .items_per_thread = 4,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_with_time_slicing = false,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 695,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_18.tpb_256.trp_1.ts_0.ld_0.ns_0.dcid_0.l2w_695
template <class T>
struct rle_non_trivial_runs_i32_i32_sm90_2
{
  using Default = rle_non_trivial_runs_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 256,
          .items_per_thread = 18,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_with_time_slicing = false,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 695,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_21.tpb_224.trp_1.ts_0.ld_0.ns_1304.dcid_5.l2w_695
template <class T>
struct rle_non_trivial_runs_i32_i32_sm90_3
{
  using Default = rle_non_trivial_runs_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 224,
          .items_per_thread = 21,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_with_time_slicing = false,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::exponential_backon_jitter_window,
            .delay = 1304,
            .l2_write_latency = 695,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool rle_non_trivial_runs_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t rle_non_trivial_runs_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<rle_non_trivial_runs_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.052 (95% interval 1.032 to 1.073) over 12 workloads, and confirmed on 18 more between and
  // beyond them. Best 1.176x at elements=1024,max_run=16; worst 1.001x at elements=2^20,max_run=256.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, run_lengths): the worst is 0.997x, at
  // elements=1744201,max_run=16,data=single_bin. It met 229 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 16))
      {
        return call(detail::rle_non_trivial_runs_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 19) && elements <= (1 << 26))
      {
        return call(detail::rle_non_trivial_runs_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 26) && elements <= (3 << 28))
      {
        return call(detail::rle_non_trivial_runs_i32_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Offsets and lengths of the runs of more than one item: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::rle_non_trivial_runs<T, OffsetT>{})`, naming the types of the
//! call.
template <class T, class OffsetT = cuda::std::int32_t>
struct rle_non_trivial_runs
{
  using Default = detail::rle_non_trivial_runs_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceRunLengthEncode::NonTrivialRuns, with a policy chosen at run time.
template <class InputIteratorT, class OffsetsIteratorT, class LengthsIteratorT, class CountIteratorT, class OffsetT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t RleNonTrivialRuns(
  InputIteratorT d_in, OffsetsIteratorT d_offsets_out, LengthsIteratorT d_lengths_out, CountIteratorT d_num_runs_out,
      OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceRunLengthEncode::NonTrivialRuns(d_in, d_offsets_out, d_lengths_out, d_num_runs_out, num_items,
        env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::rle_non_trivial_runs_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OffsetsIteratorT, OffsetT*>
      && cuda::std::is_same_v<LengthsIteratorT, OffsetT*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceRunLengthEncode::NonTrivialRuns(d_in, d_offsets_out, d_lengths_out, d_num_runs_out, num_items,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::rle_non_trivial_runs_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OffsetsIteratorT, class LengthsIteratorT, class CountIteratorT, class OffsetT>
static cudaError_t RleNonTrivialRuns(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OffsetsIteratorT d_offsets_out, LengthsIteratorT d_lengths_out, CountIteratorT d_num_runs_out,
      OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceRunLengthEncode::NonTrivialRuns(d_temp_storage, temp_storage_bytes, d_in, d_offsets_out,
        d_lengths_out, d_num_runs_out, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::rle_non_trivial_runs_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OffsetsIteratorT, OffsetT*>
      && cuda::std::is_same_v<LengthsIteratorT, OffsetT*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceRunLengthEncode::NonTrivialRuns(d_in, d_offsets_out, d_lengths_out, d_num_runs_out, num_items,
          env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::rle_non_trivial_runs_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using scan_by_key_in_cub =
  cub::detail::scan_by_key::policy_selector_from_types<late<T, One>..., decltype(V{} + V{}), V, cuda::std::plus<>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto scan_by_key_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.algorithm = {}, .lookback = {}})>,
  has_fields<7, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}, .scan_algorithm = {}, .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::no_delay),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::exponential_backon),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ScanByKeyPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct scan_by_key_lookup
{
  using type = typename if_changed<scan_by_key_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct scan_by_key_lookup<decltype(void(scan_by_key_probe(policy_of<scan_by_key_in_cub<T, V, OffsetT, One...>>{}))), T,
    V, OffsetT, One...>
{
  using type = scan_by_key_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using scan_by_key_default = typename scan_by_key_lookup<void, T, V, OffsetT, void>::type;

// ipt_7.tpb_384.ns_0.dcid_0.l2w_340.trp_0.ld_0 with lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE
template <class T>
struct scan_by_key_i32_i32_i32_sm90_1
{
  using Default = scan_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 384,
          .items_per_thread = 7,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 340,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_20.tpb_224.ns_1856.dcid_7.l2w_280.trp_1.ld_1
template <class T>
struct scan_by_key_i32_i32_i32_sm90_2
{
  using Default = scan_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 224,
          .items_per_thread = 20,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_CA,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::exponential_backon,
            .delay = 1856,
            .l2_write_latency = 280,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_7.tpb_384.ns_0.dcid_0.l2w_340.trp_0.ld_0 with lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE
template <class T>
struct scan_by_key_i64_i32_i32_sm90_1
{
  using Default = scan_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 384,
          .items_per_thread = 7,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 340,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_6.tpb_192.ns_0.dcid_0.l2w_35.trp_0.ld_1 with lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE
template <class T>
struct scan_by_key_i128_i16_i32_sm90_1
{
  using Default = scan_by_key_default<T, cuda::std::int16_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 192,
          .items_per_thread = 6,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_CA,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 35,
          },
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool scan_by_key_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int64_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, __int128_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int16_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t scan_by_key_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<scan_by_key_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // I32/I32 items, I32 offsets, sm_90
  // Score 1.057 (95% interval 1.045 to 1.070) over 12 workloads, and confirmed on 18 more between and
  // beyond them. Best 1.133x at elements=2^13,max_run=2; worst 1.027x at elements=2^28,max_run=2.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, run_lengths): the worst is 0.980x, at
  // elements=3037,max_run=256. It met 110 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.891x at elements=2^28,max_run=16), so such a build
  // gets CUB's default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 20))
      {
        return call(detail::scan_by_key_i32_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 21) && elements <= (1 << 28))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::scan_by_key_i32_i32_i32_sm90_2<PlainT>{});
        }
      }
    }
  }
  // I64/I32 items, I32 offsets, sm_90
  // Score 1.044 (95% interval 1.037 to 1.051) over 12 workloads, and confirmed on 9 more between and
  // beyond them. Best 1.126x at elements=2^20,max_run=256; worst 1.045x at elements=2^13,max_run=256.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, run_lengths): the worst is 0.976x, at
  // elements=10681,max_run=3,data=few_values,cache=warm. It met 90 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int64_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 21))
      {
        return call(detail::scan_by_key_i64_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  // I128/I16 items, I32 offsets, sm_90
  // Score 1.012 (95% interval 1.003 to 1.021) over 12 workloads, and confirmed on 9 more between and
  // beyond them. Best 1.164x at elements=2^13,max_run=16; worst 1.028x at elements=2^18,max_run=16.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, run_lengths): the worst is 0.998x, at
  // elements=262143,max_run=194,data=nearly_sorted,pointers=misaligned,cache=warm. It met 446 more
  // while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, __int128_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int16_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 18))
      {
        return call(detail::scan_by_key_i128_i16_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Exclusive prefix sums within runs of equal keys: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::scan_by_key<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct scan_by_key
{
  using Default = detail::scan_by_key_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    // I64/I32 items, I32 offsets, sm_90: keep the default.
    // I128/I16 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceScan::ExclusiveSumByKey, with a policy chosen at run time.
template <class KeysIteratorT, class ValuesIteratorT, class SumsIteratorT, class OffsetT,
    class EqualityOpT = cuda::std::equal_to<>, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t ScanByKey(
  KeysIteratorT d_keys_in, ValuesIteratorT d_values_in, SumsIteratorT d_values_out, OffsetT num_items,
      EqualityOpT equality_op = {},
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceScan::ExclusiveSumByKey(d_keys_in, d_values_in, d_values_out, num_items, equality_op, env);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::scan_by_key_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<SumsIteratorT, V*> && cuda::std::is_same_v<EqualityOpT, cuda::std::equal_to<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceScan::ExclusiveSumByKey(d_keys_in, d_values_in, d_values_out, num_items, equality_op,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::scan_by_key_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeysIteratorT, class ValuesIteratorT, class SumsIteratorT, class OffsetT,
    class EqualityOpT = cuda::std::equal_to<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t ScanByKey(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysIteratorT d_keys_in, ValuesIteratorT d_values_in, SumsIteratorT d_values_out, OffsetT num_items,
      EqualityOpT equality_op = {},
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceScan::ExclusiveSumByKey(d_temp_storage, temp_storage_bytes, d_keys_in, d_values_in, d_values_out,
        num_items, equality_op, stream);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::scan_by_key_is_tuned<T, V, OffsetT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<SumsIteratorT, V*> && cuda::std::is_same_v<EqualityOpT, cuda::std::equal_to<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceScan::ExclusiveSumByKey(d_keys_in, d_values_in, d_values_out, num_items, equality_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::scan_by_key_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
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
template <class T, class OffsetT, class... One>
using scan_exclusive_sum_in_cub =
  cub::detail::scan::policy_selector_from_types<late<const T*, One>..., T*, decltype(T{} + T{}),
      cub::detail::choose_offset_t<OffsetT>, cuda::std::plus<>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto scan_exclusive_sum_probe(Policy) -> all_of<
  has_fields<3, decltype(Policy{.algorithm = {}, .lookback = {}, .lookahead = {}})>,
  has_fields<7, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}, .scan_algorithm = {}, .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  has_fields<5, decltype(decltype(Policy::lookahead){.reduce_and_scan_warps = int{}, .items_per_thread = int{},
      .lookahead_items_per_thread = int{}, .lookahead_stages = int{}, .block_idx_stages = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::exponential_backon_jitter_window),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::fixed_delay),
  decltype(decltype(Policy::algorithm)::lookahead),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ScanPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct scan_exclusive_sum_lookup
{
  using type = typename if_changed<scan_exclusive_sum_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct scan_exclusive_sum_lookup<decltype(
    void(scan_exclusive_sum_probe(policy_of<scan_exclusive_sum_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = scan_exclusive_sum_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using scan_exclusive_sum_default = typename scan_exclusive_sum_lookup<void, T, OffsetT, void>::type;

// ipt_11.tpb_352.ns_376.dcid_5.l2w_245.trp_0.ld_0 with
// lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct scan_exclusive_sum_u32_i32_sm90_1
{
  using Default = scan_exclusive_sum_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 352,
          .items_per_thread = 11,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::exponential_backon_jitter_window,
            .delay = 376,
            .l2_write_latency = 245,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// ipt_32.tpb_128.ns_544.dcid_1.l2w_1245.trp_1.ld_0
template <class T>
struct scan_exclusive_sum_u32_i32_sm90_2
{
  using Default = scan_exclusive_sum_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 128,
          .items_per_thread = 32,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 544,
            .l2_write_latency = 1245,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// wrps_2.lbi_5.ipt_108.lbs_-1.bis_0
template <class T>
struct scan_exclusive_sum_u32_i32_sm90_3
{
  using Default = scan_exclusive_sum_default<T, cuda::std::int32_t>;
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
          .items_per_thread = 107,
          .lookahead_items_per_thread = 5,
          .lookahead_stages = -1,
          .block_idx_stages = 0,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_11.tpb_352.ns_376.dcid_5.l2w_245.trp_0.ld_0 with
// lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct scan_exclusive_sum_i32_i32_sm90_1
{
  using Default = scan_exclusive_sum_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 352,
          .items_per_thread = 11,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::exponential_backon_jitter_window,
            .delay = 376,
            .l2_write_latency = 245,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// ipt_32.tpb_128.ns_544.dcid_1.l2w_1245.trp_1.ld_0
template <class T>
struct scan_exclusive_sum_i32_i32_sm90_2
{
  using Default = scan_exclusive_sum_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 128,
          .items_per_thread = 32,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 544,
            .l2_write_latency = 1245,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// wrps_2.lbi_2.ipt_184.lbs_2.bis_-1
template <class T>
struct scan_exclusive_sum_i32_i32_sm90_3
{
  using Default = scan_exclusive_sum_default<T, cuda::std::int32_t>;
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
          .items_per_thread = 183,
          .lookahead_items_per_thread = 2,
          .lookahead_stages = 2,
          .block_idx_stages = -1,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool scan_exclusive_sum_is_tuned =
  (is_target<T, OffsetT, cuda::std::uint32_t, 4> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t scan_exclusive_sum_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<scan_exclusive_sum_default<PlainT, OffsetT>>;
  // U32 items, I32 offsets, sm_90
  // Score 1.088 (95% interval 1.077 to 1.099) over 4 workloads, and confirmed on 5 more between and
  // beyond them. Best 1.292x at elements=3*2^28; worst 1.011x at elements=2^22.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.993x, at elements=8388609,data=reversed,cache=warm. It
  // met 309 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.615x at elements=2^28), so such a build gets CUB's
  // default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::uint32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 16) && elements <= (1 << 21))
      {
        return call(detail::scan_exclusive_sum_u32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 21) && elements <= (1 << 26))
      {
        return call(detail::scan_exclusive_sum_u32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 26))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::scan_exclusive_sum_u32_i32_sm90_3<PlainT>{});
        }
      }
    }
  }
  // I32 items, I32 offsets, sm_90
  // Score 1.105 (95% interval 1.094 to 1.116) over 4 workloads, and confirmed on 5 more between and
  // beyond them. Best 1.282x at elements=3*2^28; worst 1.006x at elements=3*2^21.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.996x, at elements=14335269,data=few_values,cache=warm.
  // It met 227 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 17) && elements <= (1 << 21))
      {
        return call(detail::scan_exclusive_sum_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 21) && elements <= (1 << 26))
      {
        return call(detail::scan_exclusive_sum_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 26) && elements <= (1 << 30))
      {
        return call(detail::scan_exclusive_sum_i32_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Exclusive prefix sum, by decoupled lookback or by lookahead: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::scan_exclusive_sum<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct scan_exclusive_sum
{
  using Default = detail::scan_exclusive_sum_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // U32 items, I32 offsets, sm_90: keep the default.
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceScan::ExclusiveSum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t ExclusiveSum(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceScan::ExclusiveSum(d_in, d_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::scan_exclusive_sum_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceScan::ExclusiveSum(d_in, d_out, num_items, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::scan_exclusive_sum_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t ExclusiveSum(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceScan::ExclusiveSum(d_temp_storage, temp_storage_bytes, d_in, d_out, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::scan_exclusive_sum_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceScan::ExclusiveSum(d_in, d_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::scan_exclusive_sum_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceScan::ExclusiveSum, with a policy chosen at run time.
template <class InputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t ExclusiveSum(
  InputIteratorT d_data, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceScan::ExclusiveSum(d_data, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::scan_exclusive_sum_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceScan::ExclusiveSum(d_data, num_items, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::scan_exclusive_sum_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t ExclusiveSum(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_data, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceScan::ExclusiveSum(d_temp_storage, temp_storage_bytes, d_data, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::scan_exclusive_sum_is_tuned<T, OffsetT> && (cuda::std::is_pointer_v<InputIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceScan::ExclusiveSum(d_data, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::scan_exclusive_sum_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using scan_inclusive_in_cub =
  cub::detail::scan::policy_selector_from_types<late<const T*, One>..., T*, decltype(T{} + T{}),
      cub::detail::choose_offset_t<OffsetT>, cuda::std::plus<>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto scan_inclusive_probe(Policy) -> all_of<
  has_fields<3, decltype(Policy{.algorithm = {}, .lookback = {}, .lookahead = {}})>,
  has_fields<7, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}, .scan_algorithm = {}, .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  has_fields<5, decltype(decltype(Policy::lookahead){.reduce_and_scan_warps = int{}, .items_per_thread = int{},
      .lookahead_items_per_thread = int{}, .lookahead_stages = int{}, .block_idx_stages = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::no_delay),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::fixed_delay),
  decltype(decltype(Policy::algorithm)::lookahead),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::exponential_backon_jitter_window),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ScanPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct scan_inclusive_lookup
{
  using type = typename if_changed<scan_inclusive_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct scan_inclusive_lookup<decltype(void(
    scan_inclusive_probe(policy_of<scan_inclusive_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = scan_inclusive_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using scan_inclusive_default = typename scan_inclusive_lookup<void, T, OffsetT, void>::type;

// ipt_11.tpb_384.ns_0.dcid_0.l2w_280.trp_0.ld_1 with
// lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct scan_inclusive_u32_i32_sm90_1
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 384,
          .items_per_thread = 11,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_CA,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 280,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// ipt_32.tpb_128.ns_544.dcid_1.l2w_1245.trp_1.ld_0
template <class T>
struct scan_inclusive_u32_i32_sm90_2
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 128,
          .items_per_thread = 32,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 544,
            .l2_write_latency = 1245,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// wrps_2.lbi_2.ipt_184.lbs_2.bis_-1
template <class T>
struct scan_inclusive_u32_i32_sm90_3
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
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
          .items_per_thread = 183,
          .lookahead_items_per_thread = 2,
          .lookahead_stages = 2,
          .block_idx_stages = -1,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_12.tpb_224.ns_884.dcid_1.l2w_1105.trp_0.ld_0 with lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE
template <class T>
struct scan_inclusive_i8_i32_sm90_1
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 224,
          .items_per_thread = 12,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 884,
            .l2_write_latency = 1105,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// ipt_31.tpb_224.ns_916.dcid_1.l2w_1105.trp_0.ld_0 with lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE
template <class T>
struct scan_inclusive_i8_i32_sm90_2
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 224,
          .items_per_thread = 31,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 916,
            .l2_write_latency = 1105,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// wrps_2.lbi_1.ipt_213.lbs_2.bis_-2
template <class T>
struct scan_inclusive_i8_i32_sm90_3
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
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
          .items_per_thread = 212,
          .lookahead_items_per_thread = 1,
          .lookahead_stages = 2,
          .block_idx_stages = -2,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_29.tpb_192.ns_648.dcid_1.l2w_1490.trp_1.ld_0
template <class T>
struct scan_inclusive_i32_i32_sm90_1
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 192,
          .items_per_thread = 29,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 648,
            .l2_write_latency = 1490,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// wrps_1.lbi_8.ipt_150.lbs_-2.bis_-2
template <class T>
struct scan_inclusive_i32_i32_sm90_2
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookahead,
        .lookback = {},
        .lookahead = {
          .reduce_and_scan_warps = 1,
          .items_per_thread = 149,
          .lookahead_items_per_thread = 8,
          .lookahead_stages = -2,
          .block_idx_stages = -2,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_26.tpb_160.ns_0.dcid_0.l2w_1105.trp_1.ld_0 with lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct scan_inclusive_i64_i64_sm90_1
{
  using Default = scan_inclusive_default<T, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 160,
          .items_per_thread = 13,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 1105,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// ipt_64.tpb_96.ns_0.dcid_0.l2w_1415.trp_1.ld_1
template <class T>
struct scan_inclusive_i64_i64_sm90_2
{
  using Default = scan_inclusive_default<T, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 96,
          .items_per_thread = 32,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_CA,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 1415,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// wrps_2.lbi_5.ipt_88.lbs_2.bis_-1
template <class T>
struct scan_inclusive_i64_i64_sm90_3
{
  using Default = scan_inclusive_default<T, cuda::std::int64_t>;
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
          .items_per_thread = 87,
          .lookahead_items_per_thread = 5,
          .lookahead_stages = 2,
          .block_idx_stages = -1,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_11.tpb_352.ns_376.dcid_5.l2w_245.trp_0.ld_0 with
// lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct scan_inclusive_f32_i32_sm90_1
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 352,
          .items_per_thread = 11,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::exponential_backon_jitter_window,
            .delay = 376,
            .l2_write_latency = 245,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// ipt_29.tpb_192.ns_648.dcid_1.l2w_1490.trp_1.ld_0
template <class T>
struct scan_inclusive_f32_i32_sm90_2
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 192,
          .items_per_thread = 29,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 648,
            .l2_write_latency = 1490,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// wrps_2.lbi_2.ipt_184.lbs_2.bis_-1
template <class T>
struct scan_inclusive_f32_i32_sm90_3
{
  using Default = scan_inclusive_default<T, cuda::std::int32_t>;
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
          .items_per_thread = 183,
          .lookahead_items_per_thread = 2,
          .lookahead_stages = 2,
          .block_idx_stages = -1,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_11.tpb_352.ns_376.dcid_5.l2w_245.trp_0.ld_0 with
// lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct scan_inclusive_f32_i64_sm90_1
{
  using Default = scan_inclusive_default<T, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 352,
          .items_per_thread = 11,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::exponential_backon_jitter_window,
            .delay = 376,
            .l2_write_latency = 245,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// ipt_32.tpb_128.ns_544.dcid_1.l2w_1245.trp_1.ld_0
template <class T>
struct scan_inclusive_f32_i64_sm90_2
{
  using Default = scan_inclusive_default<T, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 128,
          .items_per_thread = 32,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 544,
            .l2_write_latency = 1245,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool scan_inclusive_is_tuned =
  (is_target<T, OffsetT, cuda::std::uint32_t, 4> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int8_t, 4> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int64_t, 8> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, float, 4> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, float, 8> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t scan_inclusive_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<scan_inclusive_default<PlainT, OffsetT>>;
  // U32 items, I32 offsets, sm_90
  // Score 1.089 (95% interval 1.070 to 1.108) over 4 workloads, and confirmed on 4 more between and
  // beyond them. Best 1.276x at elements=3*2^28; worst 1.016x at elements=3*2^21.
  // Audited on 600 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.974x, at
  // elements=835647,data=reversed,pointers=misaligned,cache=warm. It met 875 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::uint32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 18) && elements <= (1 << 20))
      {
        return call(detail::scan_inclusive_u32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 20) && elements <= (1 << 26))
      {
        return call(detail::scan_inclusive_u32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 26))
      {
        return call(detail::scan_inclusive_u32_i32_sm90_3<PlainT>{});
      }
    }
  }
  // I8 items, I32 offsets, sm_90
  // Score 1.237 (95% interval 1.223 to 1.250) over 4 workloads, and confirmed on 6 more between and
  // beyond them. Best 1.521x at elements=3*2^28; worst 1.026x at elements=2^18.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.980x, at
  // elements=100632,data=nearly_sorted,pointers=misaligned. It met 145 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.661x at elements=2^28), so such a build gets CUB's
  // default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int8_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 4096 && elements <= (1 << 18))
      {
        return call(detail::scan_inclusive_i8_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 19) && elements <= (1 << 26))
      {
        return call(detail::scan_inclusive_i8_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 27))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::scan_inclusive_i8_i32_sm90_3<PlainT>{});
        }
      }
    }
  }
  // I32 items, I32 offsets, sm_90
  // Score 1.086 (95% interval 1.056 to 1.117) over 4 workloads, and confirmed on 4 more between and
  // beyond them. Best 1.295x at elements=3*2^28; worst 1.029x at elements=2^24.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.999x, at elements=2463005,data=long_runs. It met 156
  // more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.603x at elements=2^28), so such a build gets CUB's
  // default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 19) && elements <= (1 << 26))
      {
        return call(detail::scan_inclusive_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 26) && elements <= (1 << 30))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::scan_inclusive_i32_i32_sm90_2<PlainT>{});
        }
      }
    }
  }
  // I64 items, I64 offsets, sm_90
  // Score 1.043 (95% interval 1.034 to 1.053) over 4 workloads, and confirmed on 7 more between and
  // beyond them. Best 1.100x at elements=3*2^28; worst 0.997x at elements=2^20.
  // Audited on 239 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm): the worst is 0.985x, at elements=524289,data=long_runs.
  // It met 164 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.666x at elements=2^28), so such a build gets CUB's
  // default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int64_t, 8> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 18))
      {
        return call(detail::scan_inclusive_i64_i64_sm90_1<PlainT>{});
      }
      if (elements > (1 << 19) && elements <= (1 << 27))
      {
        return call(detail::scan_inclusive_i64_i64_sm90_2<PlainT>{});
      }
      if (elements > (1 << 27) && elements <= (1 << 30))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::scan_inclusive_i64_i64_sm90_3<PlainT>{});
        }
      }
    }
  }
  // F32 items, I32 offsets, sm_90
  // Score 1.094 (95% interval 1.075 to 1.113) over 4 workloads, and confirmed on 5 more between and
  // beyond them. Best 1.284x at elements=3*2^28; worst 1.024x at elements=2^22.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 1.001x, at elements=2586196,data=skewed. It met 299 more
  // while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, float, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 17) && elements <= (1 << 20))
      {
        return call(detail::scan_inclusive_f32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 20) && elements <= (1 << 26))
      {
        return call(detail::scan_inclusive_f32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 26))
      {
        return call(detail::scan_inclusive_f32_i32_sm90_3<PlainT>{});
      }
    }
  }
  // F32 items, I64 offsets, sm_90
  // Score 1.060 (95% interval 1.038 to 1.083) over 5 workloads, and confirmed on 6 more between and
  // beyond them. Best 1.092x at elements=3*2^28; worst 1.029x at elements=3*2^21.
  // Audited on 225 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.990x, at
  // elements=76790,data=reversed,pointers=misaligned. It met 318 more while it was chosen.
  // Where it lost too much, by up to 6.4% at elements=1130225,data=sorted, the region has gone back to
  // CUB's default. Its figures count those regions as 1, and its audit leaves them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, float, 8> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 16) && elements <= (1 << 20))
      {
        return call(detail::scan_inclusive_f32_i64_sm90_1<PlainT>{});
      }
      if (elements > (1 << 21))
      {
        return call(detail::scan_inclusive_f32_i64_sm90_2<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Inclusive prefix sum, by decoupled lookback or by lookahead: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::scan_inclusive<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct scan_inclusive
{
  using Default = detail::scan_inclusive_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // U32 items, I32 offsets, sm_90: keep the default.
    // I8 items, I32 offsets, sm_90: keep the default.
    // I32 items, I32 offsets, sm_90: keep the default.
    // I64 items, I64 offsets, sm_90: keep the default.
    // F32 items, I32 offsets, sm_90: keep the default.
    // F32 items, I64 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceScan::InclusiveSum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t InclusiveSum(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceScan::InclusiveSum(d_in, d_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::scan_inclusive_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceScan::InclusiveSum(d_in, d_out, num_items, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::scan_inclusive_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t InclusiveSum(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceScan::InclusiveSum(d_temp_storage, temp_storage_bytes, d_in, d_out, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::scan_inclusive_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceScan::InclusiveSum(d_in, d_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::scan_inclusive_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceScan::InclusiveSum, with a policy chosen at run time.
template <class InputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t InclusiveSum(
  InputIteratorT d_data, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceScan::InclusiveSum(d_data, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::scan_inclusive_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceScan::InclusiveSum(d_data, num_items, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::scan_inclusive_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t InclusiveSum(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_data, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceScan::InclusiveSum(d_temp_storage, temp_storage_bytes, d_data, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::scan_inclusive_is_tuned<T, OffsetT> && (cuda::std::is_pointer_v<InputIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceScan::InclusiveSum(d_data, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::scan_inclusive_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using scan_inclusive_wide_in_cub =
  cub::detail::scan::policy_selector_from_types<late<const T*, One>..., V*, decltype(T{} + T{}),
      cub::detail::choose_offset_t<OffsetT>, cuda::std::plus<>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto scan_inclusive_wide_probe(Policy) -> all_of<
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
  decltype(decltype(Policy::lookback.lookback_delay.kind)::fixed_delay),
  decltype(decltype(Policy::algorithm)::lookahead),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ScanPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct scan_inclusive_wide_lookup
{
  using type = typename if_changed<scan_inclusive_wide_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct scan_inclusive_wide_lookup<decltype(
    void(scan_inclusive_wide_probe(policy_of<scan_inclusive_wide_in_cub<T, V, OffsetT, One...>>{}))), T, V, OffsetT,
    One...>
{
  using type = scan_inclusive_wide_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using scan_inclusive_wide_default = typename scan_inclusive_wide_lookup<void, T, V, OffsetT, void>::type;

// algorithm=lookback,lookback.threads_per_block=128,lookback.items_per_thread=32,
// lookback.load_algorithm=BLOCK_LOAD_WARP_TRANSPOSE,lookback.load_modifier=LOAD_DEFAULT,
// lookback.store_algorithm=BLOCK_STORE_WARP_TRANSPOSE,lookback.scan_algorithm=BLOCK_SCAN_WARP_SCANS,
// lookback.lookback_delay.kind=fixed_delay,lookback.lookback_delay.delay=648,
// lookback.lookback_delay.l2_write_latency=1245
template <class T>
struct scan_inclusive_wide_i32_i64_i32_sm90_1
{
  using Default = scan_inclusive_wide_default<T, cuda::std::int64_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 128,
          .items_per_thread = 32,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 648,
            .l2_write_latency = 1245,
          },
        },
        .lookahead = {},
      };
    }
    return Default{}(cc);
  }
};

// algorithm=lookahead,lookahead.reduce_and_scan_warps=2,lookahead.items_per_thread=95,
// lookahead.lookahead_items_per_thread=9,lookahead.lookahead_stages=1,lookahead.block_idx_stages=-2
template <class T>
struct scan_inclusive_wide_i32_i64_i32_sm90_2
{
  using Default = scan_inclusive_wide_default<T, cuda::std::int64_t, cuda::std::int32_t>;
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

template <class T, class V, class OffsetT>
static constexpr bool scan_inclusive_wide_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int64_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t scan_inclusive_wide_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<scan_inclusive_wide_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // I32/I64 items, I32 offsets, sm_90
  // Score 1.060 (95% interval 1.049 to 1.071) over 4 workloads, and confirmed on 2 more between and
  // beyond them. Best 1.187x at elements=3*2^28; worst 1.051x at elements=2^24.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.988x, at
  // elements=7486932,data=single_bin,pointers=misaligned. It met 130 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.550x at elements=2^28), so such a build gets CUB's
  // default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int64_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (3 << 21) && elements <= (1 << 27))
      {
        return call(detail::scan_inclusive_wide_i32_i64_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 27))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::scan_inclusive_wide_i32_i64_i32_sm90_2<PlainT>{});
        }
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Inclusive prefix sum of integers into a wider type: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::scan_inclusive_wide<T, V, OffsetT>{})`, naming the types of the
//! call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct scan_inclusive_wide
{
  using Default = detail::scan_inclusive_wide_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32/I64 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceScan::InclusiveSum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t ScanInclusiveWide(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceScan::InclusiveSum(d_in, d_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  using V = cub::detail::it_value_t<OutputIteratorT>;
  if constexpr (detail::scan_inclusive_wide_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_pointer_v<OutputIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceScan::InclusiveSum(d_in, d_out, num_items, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::scan_inclusive_wide_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetT>
static cudaError_t ScanInclusiveWide(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceScan::InclusiveSum(d_temp_storage, temp_storage_bytes, d_in, d_out, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  using V = cub::detail::it_value_t<OutputIteratorT>;
  if constexpr (detail::scan_inclusive_wide_is_tuned<T, V, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_pointer_v<OutputIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceScan::InclusiveSum(d_in, d_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::scan_inclusive_wide_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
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
  decltype(decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH),
  decltype(decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::regular_pass.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MEMOIZE),
  decltype(decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::alternate_pass.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MEMOIZE),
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

// regular_pass.threads_per_block=128,regular_pass.items_per_thread=13,regular_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// regular_pass.load_modifier=LOAD_DEFAULT,regular_pass.rank_algorithm=RADIX_RANK_MATCH,
// regular_pass.scan_algorithm=BLOCK_SCAN_WARP_SCANS,regular_pass.radix_bits=7,alternate_pass.threads_per_block=128,
// alternate_pass.items_per_thread=13,alternate_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// alternate_pass.load_modifier=LOAD_DEFAULT,alternate_pass.rank_algorithm=RADIX_RANK_MATCH,
// alternate_pass.scan_algorithm=BLOCK_SCAN_WARP_SCANS,alternate_pass.radix_bits=6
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
          .items_per_thread = 13,
          .load_algorithm = decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 7,
        },
        .alternate_pass = {
          .threads_per_block = 128,
          .items_per_thread = 13,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 6,
        },
      };
    }
    return Default{}(cc);
  }
};

// regular_pass.threads_per_block=64,regular_pass.items_per_thread=5,regular_pass.load_algorithm=BLOCK_LOAD_DIRECT,
// regular_pass.load_modifier=LOAD_CA,regular_pass.rank_algorithm=RADIX_RANK_MEMOIZE,
// regular_pass.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,regular_pass.radix_bits=5,alternate_pass.threads_per_block=64,
// alternate_pass.items_per_thread=5,alternate_pass.load_algorithm=BLOCK_LOAD_DIRECT,
// alternate_pass.load_modifier=LOAD_CA,alternate_pass.rank_algorithm=RADIX_RANK_MEMOIZE,
// alternate_pass.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,alternate_pass.radix_bits=4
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
          .threads_per_block = 64,
          .items_per_thread = 5,
          .load_algorithm = decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::regular_pass.load_modifier)::LOAD_CA,
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 5,
        },
        .alternate_pass = {
          .threads_per_block = 64,
          .items_per_thread = 5,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::alternate_pass.load_modifier)::LOAD_CA,
          .rank_algorithm = decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 4,
        },
      };
    }
    return Default{}(cc);
  }
};

// regular_pass.threads_per_block=192,regular_pass.items_per_thread=39,regular_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// regular_pass.load_modifier=LOAD_DEFAULT,regular_pass.rank_algorithm=RADIX_RANK_MEMOIZE,
// regular_pass.scan_algorithm=BLOCK_SCAN_WARP_SCANS,regular_pass.radix_bits=6,alternate_pass.threads_per_block=192,
// alternate_pass.items_per_thread=39,alternate_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// alternate_pass.load_modifier=LOAD_DEFAULT,alternate_pass.rank_algorithm=RADIX_RANK_MEMOIZE,
// alternate_pass.scan_algorithm=BLOCK_SCAN_WARP_SCANS,alternate_pass.radix_bits=5
template <class T>
struct segmented_radix_sort_i32_i32_sm90_3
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
          .items_per_thread = 39,
          .load_algorithm = decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 6,
        },
        .alternate_pass = {
          .threads_per_block = 192,
          .items_per_thread = 39,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 5,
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
  // Score 1.185 (95% interval 1.176 to 1.193) over 28 workloads, and confirmed on 12 more between and
  // beyond them. Best 6.645x at elements=2^22,segment=2,layout=uniform,entropy=1; worst 1.037x at
  // elements=2^22,segment=2^17,layout=uniform,entropy=0.201.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, equal_segments, heavy_tailed_segments,
  // empty_segments, huge_segment): the worst is 0.971x, at
  // elements=2397668,segment=122066,layout=power_law,entropy=0.337,data=single_bin,pointers=misaligned.
  // It met 471 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 13) && segment <= 512)
      {
        return call(detail::segmented_radix_sort_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 13) && elements <= (1 << 20) && segment <= 16)
      {
        return call(detail::segmented_radix_sort_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 20) && elements <= (1 << 23) && segment <= 4)
      {
        return call(detail::segmented_radix_sort_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 21) && elements <= (1 << 25) && segment > 4 && segment <= 16)
      {
        return call(detail::segmented_radix_sort_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 21) && segment > (7 << 14) && segment <= (1 << 18))
      {
        return call(detail::segmented_radix_sort_i32_i32_sm90_3<PlainT>{});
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
template <class T, class V, class OffsetT, class... One>
using segmented_radix_sort_pairs_in_cub =
  cub::detail::segmented_radix_sort::policy_selector_from_types<late<T, One>..., V, cuda::std::int32_t>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto segmented_radix_sort_pairs_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.regular_pass = {}, .alternate_pass = {}})>,
  has_fields<7, decltype(decltype(Policy::regular_pass){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  has_fields<7, decltype(decltype(Policy::alternate_pass){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  decltype(decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH),
  decltype(decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH),
  decltype(decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::regular_pass.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::alternate_pass.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SegmentedRadixSortPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct segmented_radix_sort_pairs_lookup
{
  using type = typename if_changed<segmented_radix_sort_pairs_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct segmented_radix_sort_pairs_lookup<decltype(
    void(segmented_radix_sort_pairs_probe(policy_of<segmented_radix_sort_pairs_in_cub<T, V, OffsetT, One...>>{}))), T,
    V, OffsetT, One...>
{
  using type = segmented_radix_sort_pairs_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using segmented_radix_sort_pairs_default = typename segmented_radix_sort_pairs_lookup<void, T, V, OffsetT, void>::type;

// regular_pass.threads_per_block=128,regular_pass.items_per_thread=13,regular_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// regular_pass.load_modifier=LOAD_DEFAULT,regular_pass.rank_algorithm=RADIX_RANK_MATCH,
// regular_pass.scan_algorithm=BLOCK_SCAN_WARP_SCANS,regular_pass.radix_bits=7,alternate_pass.threads_per_block=128,
// alternate_pass.items_per_thread=13,alternate_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// alternate_pass.load_modifier=LOAD_DEFAULT,alternate_pass.rank_algorithm=RADIX_RANK_MATCH,
// alternate_pass.scan_algorithm=BLOCK_SCAN_WARP_SCANS,alternate_pass.radix_bits=6
template <class T>
struct segmented_radix_sort_pairs_i32_i32_i32_sm90_1
{
  using Default = segmented_radix_sort_pairs_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .regular_pass = {
          .threads_per_block = 128,
          .items_per_thread = 13,
          .load_algorithm = decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 7,
        },
        .alternate_pass = {
          .threads_per_block = 128,
          .items_per_thread = 13,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 6,
        },
      };
    }
    return Default{}(cc);
  }
};

// regular_pass.threads_per_block=64,regular_pass.items_per_thread=5,regular_pass.load_algorithm=BLOCK_LOAD_DIRECT,
// regular_pass.load_modifier=LOAD_CA,regular_pass.rank_algorithm=RADIX_RANK_MATCH,
// regular_pass.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,regular_pass.radix_bits=5,alternate_pass.threads_per_block=64,
// alternate_pass.items_per_thread=5,alternate_pass.load_algorithm=BLOCK_LOAD_DIRECT,
// alternate_pass.load_modifier=LOAD_CA,alternate_pass.rank_algorithm=RADIX_RANK_MATCH,
// alternate_pass.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,alternate_pass.radix_bits=4
template <class T>
struct segmented_radix_sort_pairs_i32_i32_i32_sm90_2
{
  using Default = segmented_radix_sort_pairs_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .regular_pass = {
          .threads_per_block = 64,
          .items_per_thread = 5,
          .load_algorithm = decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::regular_pass.load_modifier)::LOAD_CA,
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 5,
        },
        .alternate_pass = {
          .threads_per_block = 64,
          .items_per_thread = 5,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::alternate_pass.load_modifier)::LOAD_CA,
          .rank_algorithm = decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 4,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool segmented_radix_sort_pairs_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t segmented_radix_sort_pairs_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long segment, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_radix_sort_pairs_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // I32/I32 items, I32 offsets, sm_90
  // Score 1.252 (95% interval 1.245 to 1.258) over 28 workloads, and confirmed on 10 more between and
  // beyond them. Best 13.418x at elements=2^22,segment=2,layout=uniform,entropy=1; worst 3.249x at
  // elements=2^14,segment=16,layout=uniform,entropy=0.201.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, equal_segments, heavy_tailed_segments,
  // empty_segments, huge_segment): the worst is 0.992x, at
  // elements=1327,segment=737,layout=uniform,entropy=1,pointers=misaligned. It met 509 more while it
  // was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= 4096 && segment <= 1024)
      {
        return call(detail::segmented_radix_sort_pairs_i32_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > 4096 && elements <= (1 << 22) && segment <= 8)
      {
        return call(detail::segmented_radix_sort_pairs_i32_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > 4096 && elements <= (1 << 24) && segment > 8 && segment <= 32)
      {
        return call(detail::segmented_radix_sort_pairs_i32_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Ascending radix sort of the keys and values of each segment: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_radix_sort_pairs<T, V, OffsetT>{})`, naming the types of
//! the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct segmented_radix_sort_pairs
{
  using Default = detail::segmented_radix_sort_pairs_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSegmentedRadixSort::SortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedRadixSortPairs(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
        num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
          num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit,
          detail::with_tuning<decltype(selector)>(env));
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedRadixSortPairs(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairs(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out,
        d_values_in, d_values_out, num_items, num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_is_tuned<T, V, OffsetT>
      && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
          num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSegmentedRadixSort::SortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedRadixSortPairs(
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
        d_end_offsets, begin_bit, end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedRadixSort::SortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
          d_end_offsets, begin_bit, end_bit, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedRadixSortPairs(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairs(d_temp_storage, temp_storage_bytes, d_keys, d_values, num_items,
        num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_is_tuned<T, V, OffsetT>
      && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedRadixSort::SortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
          d_end_offsets, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(begin_bit == 0 && end_bit == 8 * sizeof(T)))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using segmented_radix_sort_pairs_general_in_cub =
  cub::detail::segmented_radix_sort::policy_selector_from_types<late<T, One>..., V, cuda::std::int32_t>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto segmented_radix_sort_pairs_general_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.regular_pass = {}, .alternate_pass = {}})>,
  has_fields<7, decltype(decltype(Policy::regular_pass){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  has_fields<7, decltype(decltype(Policy::alternate_pass){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  decltype(decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH),
  decltype(decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH),
  decltype(decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::regular_pass.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::alternate_pass.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SegmentedRadixSortPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct segmented_radix_sort_pairs_general_lookup
{
  using type = typename if_changed<segmented_radix_sort_pairs_general_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct segmented_radix_sort_pairs_general_lookup<decltype(
    void(segmented_radix_sort_pairs_general_probe(
    policy_of<segmented_radix_sort_pairs_general_in_cub<T, V, OffsetT, One...>>{}))), T, V, OffsetT, One...>
{
  using type = segmented_radix_sort_pairs_general_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using segmented_radix_sort_pairs_general_default =
    typename segmented_radix_sort_pairs_general_lookup<void, T, V, OffsetT, void>::type;

// regular_pass.threads_per_block=128,regular_pass.items_per_thread=13,regular_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// regular_pass.load_modifier=LOAD_DEFAULT,regular_pass.rank_algorithm=RADIX_RANK_MATCH,
// regular_pass.scan_algorithm=BLOCK_SCAN_WARP_SCANS,regular_pass.radix_bits=7,alternate_pass.threads_per_block=128,
// alternate_pass.items_per_thread=13,alternate_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// alternate_pass.load_modifier=LOAD_DEFAULT,alternate_pass.rank_algorithm=RADIX_RANK_MATCH,
// alternate_pass.scan_algorithm=BLOCK_SCAN_WARP_SCANS,alternate_pass.radix_bits=6
template <class T>
struct segmented_radix_sort_pairs_general_f32_i32_i32_sm90_1
{
  using Default = segmented_radix_sort_pairs_general_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .regular_pass = {
          .threads_per_block = 128,
          .items_per_thread = 13,
          .load_algorithm = decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 7,
        },
        .alternate_pass = {
          .threads_per_block = 128,
          .items_per_thread = 13,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 6,
        },
      };
    }
    return Default{}(cc);
  }
};

// regular_pass.threads_per_block=64,regular_pass.items_per_thread=5,regular_pass.load_algorithm=BLOCK_LOAD_DIRECT,
// regular_pass.load_modifier=LOAD_CA,regular_pass.rank_algorithm=RADIX_RANK_MATCH,
// regular_pass.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,regular_pass.radix_bits=5,alternate_pass.threads_per_block=64,
// alternate_pass.items_per_thread=5,alternate_pass.load_algorithm=BLOCK_LOAD_DIRECT,
// alternate_pass.load_modifier=LOAD_CA,alternate_pass.rank_algorithm=RADIX_RANK_MATCH,
// alternate_pass.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,alternate_pass.radix_bits=4
template <class T>
struct segmented_radix_sort_pairs_general_f32_i32_i32_sm90_2
{
  using Default = segmented_radix_sort_pairs_general_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .regular_pass = {
          .threads_per_block = 64,
          .items_per_thread = 5,
          .load_algorithm = decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::regular_pass.load_modifier)::LOAD_CA,
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 5,
        },
        .alternate_pass = {
          .threads_per_block = 64,
          .items_per_thread = 5,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::alternate_pass.load_modifier)::LOAD_CA,
          .rank_algorithm = decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 4,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool segmented_radix_sort_pairs_general_is_tuned =
  (is_target<T, OffsetT, float, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t segmented_radix_sort_pairs_general_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long segment, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_radix_sort_pairs_general_default<PlainT, cuda::std::remove_cv_t<V>,
      OffsetT>>;
  // F32/I32 items, I32 offsets, sm_90
  // Score 1.532 (95% interval 1.525 to 1.540) over 25 workloads, and confirmed on 5 more between and
  // beyond them. Best 11.578x at
  // elements=2^22,segment=2,layout=fixed,entropy=1,order=ascending,offset_kind=iterator,bits=128,bit_end=low;
  // worst 2.280x at
  // elements=4096,segment=16,layout=fixed,entropy=1,order=ascending,offset_kind=iterator,bits=128,bit_end=low.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, log_normal_segments, heavy_tailed_segments,
  // empty_segments, huge_segment, offset_arrays, bit_ranges, high_bits): the worst is 1.179x, at
  // elements=2,segment=1,layout=fixed,entropy=1,order=ascending,offset_kind=iterator,bits=128,bit_end=low,
  // data=long_runs.
  // It met 572 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, float, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 13) && segment <= 64)
      {
        return call(detail::segmented_radix_sort_pairs_general_f32_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 13) && elements <= (1 << 22) && segment <= 4)
      {
        return call(detail::segmented_radix_sort_pairs_general_f32_i32_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 13) && elements <= (1 << 24) && segment > 4 && segment <= 16)
      {
        return call(detail::segmented_radix_sort_pairs_general_f32_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Radix sort of the keys and values of each segment, in either order, on any bits and with any kind of offsets: one
//! policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_radix_sort_pairs_general<T, V, OffsetT>{})`, naming the
//! types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct segmented_radix_sort_pairs_general
{
  using Default = detail::segmented_radix_sort_pairs_general_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // F32/I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSegmentedRadixSort::SortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedRadixSortPairsGeneral(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
        num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
          num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit,
          detail::with_tuning<decltype(selector)>(env));
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedRadixSortPairsGeneral(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairs(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out,
        d_values_in, d_values_out, num_items, num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedRadixSort::SortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
          num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSegmentedRadixSort::SortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedRadixSortPairsGeneral(
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
        d_end_offsets, begin_bit, end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedRadixSort::SortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
          d_end_offsets, begin_bit, end_bit, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedRadixSortPairsGeneral(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairs(d_temp_storage, temp_storage_bytes, d_keys, d_values, num_items,
        num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedRadixSort::SortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
          d_end_offsets, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSegmentedRadixSort::SortPairsDescending, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedRadixSortPairsGeneralDescending(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairsDescending(d_keys_in, d_keys_out, d_values_in, d_values_out,
        num_items, num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedRadixSort::SortPairsDescending(d_keys_in, d_keys_out, d_values_in, d_values_out,
          num_items, num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit,
          detail::with_tuning<decltype(selector)>(env));
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedRadixSortPairsGeneralDescending(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets, int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairsDescending(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out,
        d_values_in, d_values_out, num_items, num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedRadixSort::SortPairsDescending(d_keys_in, d_keys_out, d_values_in, d_values_out,
          num_items, num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSegmentedRadixSort::SortPairsDescending, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedRadixSortPairsGeneralDescending(
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairsDescending(d_keys, d_values, num_items, num_segments,
        d_begin_offsets, d_end_offsets, begin_bit, end_bit, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedRadixSort::SortPairsDescending(d_keys, d_values, num_items, num_segments,
          d_begin_offsets, d_end_offsets, begin_bit, end_bit, detail::with_tuning<decltype(selector)>(env));
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedRadixSortPairsGeneralDescending(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
      int begin_bit = 0, int end_bit = sizeof(KeyT) * 8,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedRadixSort::SortPairsDescending(d_temp_storage, temp_storage_bytes, d_keys, d_values,
        num_items, num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_radix_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedRadixSort::SortPairsDescending(d_keys, d_values, num_items, num_segments,
          d_begin_offsets, d_end_offsets, begin_bit, end_bit, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    if (!(cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
    {
      return untuned();
    }
    return detail::segmented_radix_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using segmented_reduce_in_cub =
  cub::detail::segmented_reduce::policy_selector_from_types<late<decltype(T{} + T{}), One>..., OffsetT,
      cuda::std::plus<>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto segmented_reduce_probe(Policy) -> all_of<
  has_fields<3, decltype(Policy{.large_reduce = {}, .medium_reduce = {}, .small_reduce = {}})>,
  has_fields<5, decltype(decltype(Policy::large_reduce){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  decltype(decltype(Policy::large_reduce.reduce_algorithm)::BLOCK_REDUCE_RAKING),
  decltype(decltype(Policy::large_reduce.load_modifier)::LOAD_DEFAULT),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SegmentedReducePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct segmented_reduce_lookup
{
  using type = typename if_changed<segmented_reduce_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct segmented_reduce_lookup<decltype(
    void(segmented_reduce_probe(policy_of<segmented_reduce_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = segmented_reduce_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using segmented_reduce_default = typename segmented_reduce_lookup<void, T, OffsetT, void>::type;

// large_reduce.threads_per_block=128,large_reduce.items_per_thread=20,large_reduce.vec_size=2,
// large_reduce.reduce_algorithm=BLOCK_REDUCE_RAKING,large_reduce.load_modifier=LOAD_DEFAULT
template <class T>
struct segmented_reduce_i32_i32_sm90_1
{
  using Default = segmented_reduce_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .large_reduce = {
          .threads_per_block = 128,
          .items_per_thread = 20,
          .vec_size = 2,
          .reduce_algorithm = decltype(Policy::large_reduce.reduce_algorithm)::BLOCK_REDUCE_RAKING,
          .load_modifier = decltype(Policy::large_reduce.load_modifier)::LOAD_DEFAULT,
        },
        .medium_reduce = fallback.medium_reduce,
        .small_reduce = fallback.small_reduce,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool segmented_reduce_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t segmented_reduce_rules([[maybe_unused]] long long segments, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_reduce_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.075 (95% interval 1.066 to 1.085) over 25 workloads, and confirmed on 2 more between and
  // beyond them. Best 1.866x at segments=2^22,segment=16,layout=uniform; worst 1.599x at
  // segments=2^22,segment=1,layout=uniform.
  // Audited on 426 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, equal_segments, log_normal_segments, heavy_tailed_segments,
  // empty_segments, huge_segment, segment_lengths): the worst is 1.006x, at
  // segments=2399651,segment=1,layout=mostly_empty,data=single_bin,cache=warm. It met 458 more while it
  // was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (segments > (1 << 21) && segments <= (1 << 22))
      {
        return call(detail::segmented_reduce_i32_i32_sm90_1<PlainT>{});
      }
      if (segments > (1 << 23))
      {
        return call(detail::segmented_reduce_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Sums of segments that are given by offsets: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_reduce<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct segmented_reduce
{
  using Default = detail::segmented_reduce_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSegmentedReduce::Sum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedReduce(
  InputIteratorT d_in, OutputIteratorT d_out, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedReduce::Sum(d_in, d_out, num_segments, d_begin_offsets, d_end_offsets, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_reduce_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedReduce::Sum(d_in, d_out, num_segments, d_begin_offsets, d_end_offsets,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_reduce_rules<T, OffsetT>(static_cast<long long>(num_segments), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetIteratorT>
static cudaError_t SegmentedReduce(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedReduce::Sum(d_temp_storage, temp_storage_bytes, d_in, d_out, num_segments,
        d_begin_offsets, d_end_offsets, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_reduce_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedReduce::Sum(d_in, d_out, num_segments, d_begin_offsets, d_end_offsets, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_reduce_rules<T, OffsetT>(static_cast<long long>(num_segments), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using segmented_reduce_fixed_in_cub =
  cub::detail::segmented_reduce::policy_selector_from_types<late<decltype(T{} + T{}), One>..., int, cuda::std::plus<>>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto segmented_reduce_fixed_probe(Policy) -> all_of<
  has_fields<3, decltype(Policy{.large_reduce = {}, .medium_reduce = {}, .small_reduce = {}})>,
  has_fields<5, decltype(decltype(Policy::large_reduce){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}, .reduce_algorithm = {}, .load_modifier = {}})>,
  has_fields<5, decltype(decltype(Policy::medium_reduce){.threads_per_block = int{}, .threads_per_warp = int{},
      .items_per_thread = int{}, .vec_size = int{}, .load_modifier = {}})>,
  has_fields<5, decltype(decltype(Policy::small_reduce){.threads_per_block = int{}, .threads_per_warp = int{},
      .items_per_thread = int{}, .vec_size = int{}, .load_modifier = {}})>,
  decltype(decltype(Policy::large_reduce.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS),
  decltype(decltype(Policy::large_reduce.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::medium_reduce.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::small_reduce.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::large_reduce.reduce_algorithm)::BLOCK_REDUCE_RAKING),
  decltype(decltype(Policy::large_reduce.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::medium_reduce.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::small_reduce.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::large_reduce.load_modifier)::LOAD_CS),
  decltype(decltype(Policy::medium_reduce.load_modifier)::LOAD_CS),
  decltype(decltype(Policy::small_reduce.load_modifier)::LOAD_CS),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SegmentedReducePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct segmented_reduce_fixed_lookup
{
  using type = typename if_changed<segmented_reduce_fixed_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct segmented_reduce_fixed_lookup<decltype(
    void(segmented_reduce_fixed_probe(policy_of<segmented_reduce_fixed_in_cub<T, OffsetT, One...>>{}))), T, OffsetT,
    One...>
{
  using type = segmented_reduce_fixed_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using segmented_reduce_fixed_default = typename segmented_reduce_fixed_lookup<void, T, OffsetT, void>::type;

// ipv_1.stpw_2.mtpw_32.ltpb_256.sipt_20.mipt_8.lipt_16 with large_reduce.vec_size=4
template <class T>
struct segmented_reduce_fixed_u32_i32_sm90_1
{
  using Default = segmented_reduce_fixed_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .large_reduce = {
          .threads_per_block = 256,
          .items_per_thread = 16,
          .vec_size = 4,
          .reduce_algorithm = decltype(Policy::large_reduce.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::large_reduce.load_modifier)::LOAD_LDG,
        },
        .medium_reduce = {
          .threads_per_block = 256,
          .threads_per_warp = 32,
          .items_per_thread = 8,
          .vec_size = 2,
          .load_modifier = decltype(Policy::medium_reduce.load_modifier)::LOAD_LDG,
        },
        .small_reduce = {
          .threads_per_block = 256,
          .threads_per_warp = 2,
          .items_per_thread = 20,
          .vec_size = 2,
          .load_modifier = decltype(Policy::small_reduce.load_modifier)::LOAD_LDG,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipv_0.stpw_2.mtpw_32.ltpb_192.sipt_26.mipt_16.lipt_27 with
// large_reduce.reduce_algorithm=BLOCK_REDUCE_RAKING,large_reduce.load_modifier=LOAD_DEFAULT,medium_reduce.vec_size=4
template <class T>
struct segmented_reduce_fixed_u32_i32_sm90_2
{
  using Default = segmented_reduce_fixed_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .large_reduce = {
          .threads_per_block = 192,
          .items_per_thread = 27,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::large_reduce.reduce_algorithm)::BLOCK_REDUCE_RAKING,
          .load_modifier = decltype(Policy::large_reduce.load_modifier)::LOAD_DEFAULT,
        },
        .medium_reduce = {
          .threads_per_block = 192,
          .threads_per_warp = 32,
          .items_per_thread = 16,
          .vec_size = 4,
          .load_modifier = decltype(Policy::medium_reduce.load_modifier)::LOAD_DEFAULT,
        },
        .small_reduce = {
          .threads_per_block = 192,
          .threads_per_warp = 2,
          .items_per_thread = 26,
          .vec_size = 1,
          .load_modifier = decltype(Policy::small_reduce.load_modifier)::LOAD_DEFAULT,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipv_1.stpw_1.mtpw_32.ltpb_256.sipt_16.mipt_16.lipt_16 with
// large_reduce.load_modifier=LOAD_CS,medium_reduce.vec_size=4
template <class T>
struct segmented_reduce_fixed_u32_i32_sm90_3
{
  using Default = segmented_reduce_fixed_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .large_reduce = {
          .threads_per_block = 256,
          .items_per_thread = 16,
          .vec_size = 2,
          .reduce_algorithm = decltype(Policy::large_reduce.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::large_reduce.load_modifier)::LOAD_CS,
        },
        .medium_reduce = {
          .threads_per_block = 256,
          .threads_per_warp = 32,
          .items_per_thread = 16,
          .vec_size = 4,
          .load_modifier = decltype(Policy::medium_reduce.load_modifier)::LOAD_CS,
        },
        .small_reduce = {
          .threads_per_block = 256,
          .threads_per_warp = 1,
          .items_per_thread = 16,
          .vec_size = 2,
          .load_modifier = decltype(Policy::small_reduce.load_modifier)::LOAD_CS,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipv_1.stpw_2.mtpw_32.ltpb_256.sipt_15.mipt_8.lipt_16 with small_reduce.vec_size=1
template <class T>
struct segmented_reduce_fixed_i32_i32_sm90_1
{
  using Default = segmented_reduce_fixed_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .large_reduce = {
          .threads_per_block = 256,
          .items_per_thread = 16,
          .vec_size = 2,
          .reduce_algorithm = decltype(Policy::large_reduce.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::large_reduce.load_modifier)::LOAD_LDG,
        },
        .medium_reduce = {
          .threads_per_block = 256,
          .threads_per_warp = 32,
          .items_per_thread = 8,
          .vec_size = 2,
          .load_modifier = decltype(Policy::medium_reduce.load_modifier)::LOAD_LDG,
        },
        .small_reduce = {
          .threads_per_block = 256,
          .threads_per_warp = 2,
          .items_per_thread = 15,
          .vec_size = 1,
          .load_modifier = decltype(Policy::small_reduce.load_modifier)::LOAD_LDG,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipv_0.stpw_2.mtpw_32.ltpb_192.sipt_26.mipt_16.lipt_27 with
// large_reduce.reduce_algorithm=BLOCK_REDUCE_RAKING,large_reduce.load_modifier=LOAD_DEFAULT,medium_reduce.vec_size=4
template <class T>
struct segmented_reduce_fixed_i32_i32_sm90_2
{
  using Default = segmented_reduce_fixed_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .large_reduce = {
          .threads_per_block = 192,
          .items_per_thread = 27,
          .vec_size = 1,
          .reduce_algorithm = decltype(Policy::large_reduce.reduce_algorithm)::BLOCK_REDUCE_RAKING,
          .load_modifier = decltype(Policy::large_reduce.load_modifier)::LOAD_DEFAULT,
        },
        .medium_reduce = {
          .threads_per_block = 192,
          .threads_per_warp = 32,
          .items_per_thread = 16,
          .vec_size = 4,
          .load_modifier = decltype(Policy::medium_reduce.load_modifier)::LOAD_DEFAULT,
        },
        .small_reduce = {
          .threads_per_block = 192,
          .threads_per_warp = 2,
          .items_per_thread = 26,
          .vec_size = 1,
          .load_modifier = decltype(Policy::small_reduce.load_modifier)::LOAD_DEFAULT,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipv_1.stpw_1.mtpw_32.ltpb_256.sipt_16.mipt_16.lipt_16 with
// large_reduce.load_modifier=LOAD_CS,medium_reduce.vec_size=4
template <class T>
struct segmented_reduce_fixed_i32_i32_sm90_3
{
  using Default = segmented_reduce_fixed_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .large_reduce = {
          .threads_per_block = 256,
          .items_per_thread = 16,
          .vec_size = 2,
          .reduce_algorithm = decltype(Policy::large_reduce.reduce_algorithm)::BLOCK_REDUCE_WARP_REDUCTIONS,
          .load_modifier = decltype(Policy::large_reduce.load_modifier)::LOAD_CS,
        },
        .medium_reduce = {
          .threads_per_block = 256,
          .threads_per_warp = 32,
          .items_per_thread = 16,
          .vec_size = 4,
          .load_modifier = decltype(Policy::medium_reduce.load_modifier)::LOAD_CS,
        },
        .small_reduce = {
          .threads_per_block = 256,
          .threads_per_warp = 1,
          .items_per_thread = 16,
          .vec_size = 2,
          .load_modifier = decltype(Policy::small_reduce.load_modifier)::LOAD_CS,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool segmented_reduce_fixed_is_tuned =
  (is_target<T, OffsetT, cuda::std::uint32_t, 4> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t segmented_reduce_fixed_rules([[maybe_unused]] long long segments, [[maybe_unused]] long long segment,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_reduce_fixed_default<PlainT, OffsetT>>;
  // U32 items, I32 offsets, sm_90
  // Score 1.073 (95% interval 1.060 to 1.087) over 25 workloads, and confirmed on 10 more between and
  // beyond them. Best 1.526x at segments=1,segment=4096; worst 1.063x at segments=2^20,segment=256.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm): the worst is 0.990x, at
  // segments=5,segment=239,data=skewed,cache=warm. It met 197 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::uint32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (segments <= 4096 && segment > 224 && segment <= 256)
      {
        return call(detail::segmented_reduce_fixed_u32_i32_sm90_1<PlainT>{});
      }
      if (segments <= 1024 && segment > 3584 && segment <= 4096)
      {
        return call(detail::segmented_reduce_fixed_u32_i32_sm90_2<PlainT>{});
      }
      if (segments > 64 && segments <= 256 && segment > (1 << 15) && segment <= (1 << 16))
      {
        return call(detail::segmented_reduce_fixed_u32_i32_sm90_3<PlainT>{});
      }
      if (segments > 2048 && segments <= 4096 && segment > 3072 && segment <= 4096)
      {
        return call(detail::segmented_reduce_fixed_u32_i32_sm90_3<PlainT>{});
      }
      if (segments > (1 << 13) && segments <= (1 << 16) && segment > 224 && segment <= 2048)
      {
        return call(detail::segmented_reduce_fixed_u32_i32_sm90_3<PlainT>{});
      }
      if (segments > (1 << 18) && segments <= (1 << 20) && segment > 224 && segment <= 256)
      {
        return call(detail::segmented_reduce_fixed_u32_i32_sm90_1<PlainT>{});
      }
    }
  }
  // I32 items, I32 offsets, sm_90
  // Score 1.071 (95% interval 1.058 to 1.085) over 25 workloads, and confirmed on 10 more between and
  // beyond them. Best 1.495x at segments=1,segment=4096; worst 1.009x at segments=1024,segment=2^16.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm): the worst is 0.972x, at
  // segments=1110,segment=255,data=skewed,cache=warm. It met 137 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (segments <= (1 << 20) && segment > 224 && segment <= 256)
      {
        return call(detail::segmented_reduce_fixed_i32_i32_sm90_1<PlainT>{});
      }
      if (segments <= 1024 && segment > 3584 && segment <= 4096)
      {
        return call(detail::segmented_reduce_fixed_i32_i32_sm90_2<PlainT>{});
      }
      if (segments > 64 && segments <= 1024 && segment > (1 << 14) && segment <= (1 << 16))
      {
        return call(detail::segmented_reduce_fixed_i32_i32_sm90_3<PlainT>{});
      }
      if (segments > 3584 && segments <= 4096 && segment > 512 && segment <= 4096)
      {
        return call(detail::segmented_reduce_fixed_i32_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Sums of segments that all have one size: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_reduce_fixed<T, OffsetT>{})`, naming the types of the
//! call.
template <class T, class OffsetT = cuda::std::int32_t>
struct segmented_reduce_fixed
{
  using Default = detail::segmented_reduce_fixed_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // U32 items, I32 offsets, sm_90: keep the default.
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSegmentedReduce::Sum, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedReduceFixed(
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_segments, int segment_size,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedReduce::Sum(d_in, d_out, num_segments, segment_size, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::segmented_reduce_fixed_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedReduce::Sum(d_in, d_out, num_segments, segment_size,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_reduce_fixed_rules<T, OffsetT>(static_cast<long long>(num_segments),
        static_cast<long long>(segment_size), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class OffsetT>
static cudaError_t SegmentedReduceFixed(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_segments, int segment_size,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedReduce::Sum(d_temp_storage, temp_storage_bytes, d_in, d_out, num_segments, segment_size,
        stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::segmented_reduce_fixed_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedReduce::Sum(d_in, d_out, num_segments, segment_size, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_reduce_fixed_rules<T, OffsetT>(static_cast<long long>(num_segments),
        static_cast<long long>(segment_size), call, untuned);
  }
  else
  {
    return untuned();
  }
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
template <class T, class OffsetT, class... One>
using segmented_sort_in_cub =
  cub::detail::segmented_sort::policy_selector_from_types<late<T, One>..., cub::NullType>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto segmented_sort_probe(Policy) -> all_of<
  has_fields<4, decltype(Policy{.large_segment = {}, .medium_segment = {}, .small_segment = {},
      .partitioning_threshold = int{}})>,
  has_fields<7, decltype(decltype(Policy::large_segment){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  has_fields<6, decltype(decltype(Policy::medium_segment){.threads_per_block = int{}, .threads_per_warp = int{},
      .items_per_thread = int{}, .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}})>,
  has_fields<6, decltype(decltype(Policy::small_segment){.threads_per_block = int{}, .threads_per_warp = int{},
      .items_per_thread = int{}, .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}})>,
  decltype(decltype(Policy::large_segment.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::large_segment.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::large_segment.rank_algorithm)::RADIX_RANK_MEMOIZE),
  decltype(decltype(Policy::large_segment.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::medium_segment.load_algorithm)::WARP_LOAD_TRANSPOSE),
  decltype(decltype(Policy::medium_segment.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::medium_segment.store_algorithm)::WARP_STORE_DIRECT),
  decltype(decltype(Policy::small_segment.load_algorithm)::WARP_LOAD_TRANSPOSE),
  decltype(decltype(Policy::small_segment.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::small_segment.store_algorithm)::WARP_STORE_TRANSPOSE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SegmentedSortPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct segmented_sort_lookup
{
  using type = typename if_changed<segmented_sort_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct segmented_sort_lookup<decltype(void(
    segmented_sort_probe(policy_of<segmented_sort_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = segmented_sort_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using segmented_sort_default = typename segmented_sort_lookup<void, T, OffsetT, void>::type;

// ipt_23.ipmw_11.ipsw_8.tpb_256.tpsw_3.tpmw_5.bits_6.pt_100.ra_1.ld_0.trp_0.sld_1.strp_1.mld_1.mtrp_1 with
// large_segment.load_algorithm=BLOCK_LOAD_TRANSPOSE,small_segment.store_algorithm=WARP_STORE_TRANSPOSE
template <class T>
struct segmented_sort_i32_i32_sm90_1
{
  using Default = segmented_sort_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .large_segment = {
          .threads_per_block = 256,
          .items_per_thread = 23,
          .load_algorithm = decltype(Policy::large_segment.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::large_segment.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::large_segment.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::large_segment.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 6,
        },
        .medium_segment = {
          .threads_per_block = 256,
          .threads_per_warp = 32,
          .items_per_thread = 11,
          .load_algorithm = decltype(Policy::medium_segment.load_algorithm)::WARP_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::medium_segment.load_modifier)::LOAD_LDG,
          .store_algorithm = decltype(Policy::medium_segment.store_algorithm)::WARP_STORE_DIRECT,
        },
        .small_segment = {
          .threads_per_block = 256,
          .threads_per_warp = 8,
          .items_per_thread = 8,
          .load_algorithm = decltype(Policy::small_segment.load_algorithm)::WARP_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::small_segment.load_modifier)::LOAD_LDG,
          .store_algorithm = decltype(Policy::small_segment.store_algorithm)::WARP_STORE_TRANSPOSE,
        },
        .partitioning_threshold = 100,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool segmented_sort_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t segmented_sort_rules([[maybe_unused]] long long elements, [[maybe_unused]] long long segment,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_sort_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.728 (95% interval 1.707 to 1.748) over 32 workloads, and confirmed on 8 more between and
  // beyond them. Best 31.847x at elements=2^26,segment=128,layout=uniform,entropy=0.201; worst 0.999x
  // at elements=2^24,segment=4096,layout=power_law,entropy=0.201.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, entropies, equal_segments, heavy_tailed_segments, empty_segments,
  // huge_segment): the worst is 0.990x, at
  // elements=6507235,segment=3222,layout=pareto,entropy=0.201,data=reversed. It met 531 more while it
  // was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 20) && elements <= (1 << 26) && segment > 112 && segment <= 256)
      {
        return call(detail::segmented_sort_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 22) && segment > 256 && segment <= 4096)
      {
        return call(detail::segmented_sort_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Ascending sort of the keys of each segment: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_sort<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct segmented_sort
{
  using Default = detail::segmented_sort_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSegmentedSort::SortKeys, with a policy chosen at run time.
template <class KeyT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedSort(
  const KeyT* d_keys_in, KeyT* d_keys_out, cuda::std::int64_t num_items, cuda::std::int64_t num_segments,
      OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::SortKeys(d_keys_in, d_keys_out, num_items, num_segments, d_begin_offsets,
        d_end_offsets, env);
  };
  using T = KeyT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedSort::SortKeys(d_keys_in, d_keys_out, num_items, num_segments, d_begin_offsets,
          d_end_offsets, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_sort_rules<T, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class OffsetIteratorT>
static cudaError_t SegmentedSort(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, cuda::std::int64_t num_items, cuda::std::int64_t num_segments,
      OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::SortKeys(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out, num_items,
        num_segments, d_begin_offsets, d_end_offsets, stream);
  };
  using T = KeyT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_is_tuned<T, OffsetT> && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedSort::SortKeys(d_keys_in, d_keys_out, num_items, num_segments, d_begin_offsets,
          d_end_offsets, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_sort_rules<T, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSegmentedSort::SortKeys, with a policy chosen at run time.
template <class KeyT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedSort(
  cub::DoubleBuffer<KeyT>& d_keys, cuda::std::int64_t num_items, cuda::std::int64_t num_segments,
      OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::SortKeys(d_keys, num_items, num_segments, d_begin_offsets, d_end_offsets, env);
  };
  using T = KeyT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedSort::SortKeys(d_keys, num_items, num_segments, d_begin_offsets, d_end_offsets,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_sort_rules<T, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class OffsetIteratorT>
static cudaError_t SegmentedSort(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cuda::std::int64_t num_items, cuda::std::int64_t num_segments,
      OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::SortKeys(d_temp_storage, temp_storage_bytes, d_keys, num_items, num_segments,
        d_begin_offsets, d_end_offsets, stream);
  };
  using T = KeyT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_is_tuned<T, OffsetT> && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedSort::SortKeys(d_keys, num_items, num_segments, d_begin_offsets, d_end_offsets, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_sort_rules<T, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using segmented_sort_pairs_in_cub =
  cub::detail::segmented_sort::policy_selector_from_types<late<T, One>..., V>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto segmented_sort_pairs_probe(Policy) -> all_of<
  has_fields<4, decltype(Policy{.large_segment = {}, .medium_segment = {}, .small_segment = {},
      .partitioning_threshold = int{}})>,
  has_fields<7, decltype(decltype(Policy::large_segment){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  has_fields<6, decltype(decltype(Policy::medium_segment){.threads_per_block = int{}, .threads_per_warp = int{},
      .items_per_thread = int{}, .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}})>,
  has_fields<6, decltype(decltype(Policy::small_segment){.threads_per_block = int{}, .threads_per_warp = int{},
      .items_per_thread = int{}, .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}})>,
  decltype(decltype(Policy::large_segment.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::large_segment.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::large_segment.rank_algorithm)::RADIX_RANK_MEMOIZE),
  decltype(decltype(Policy::large_segment.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::medium_segment.load_algorithm)::WARP_LOAD_TRANSPOSE),
  decltype(decltype(Policy::medium_segment.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::medium_segment.store_algorithm)::WARP_STORE_DIRECT),
  decltype(decltype(Policy::small_segment.load_algorithm)::WARP_LOAD_TRANSPOSE),
  decltype(decltype(Policy::small_segment.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::small_segment.store_algorithm)::WARP_STORE_TRANSPOSE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SegmentedSortPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct segmented_sort_pairs_lookup
{
  using type = typename if_changed<segmented_sort_pairs_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct segmented_sort_pairs_lookup<decltype(
    void(segmented_sort_pairs_probe(policy_of<segmented_sort_pairs_in_cub<T, V, OffsetT, One...>>{}))), T, V, OffsetT,
    One...>
{
  using type = segmented_sort_pairs_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using segmented_sort_pairs_default = typename segmented_sort_pairs_lookup<void, T, V, OffsetT, void>::type;

// ipt_23.ipmw_11.ipsw_8.tpb_256.tpsw_3.tpmw_5.bits_6.pt_100.ra_1.ld_0.trp_0.sld_1.strp_1.mld_1.mtrp_1 with
// large_segment.load_algorithm=BLOCK_LOAD_TRANSPOSE,small_segment.store_algorithm=WARP_STORE_TRANSPOSE
template <class T>
struct segmented_sort_pairs_f32_i32_i32_sm90_1
{
  using Default = segmented_sort_pairs_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .large_segment = {
          .threads_per_block = 256,
          .items_per_thread = 23,
          .load_algorithm = decltype(Policy::large_segment.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::large_segment.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::large_segment.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::large_segment.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 6,
        },
        .medium_segment = {
          .threads_per_block = 256,
          .threads_per_warp = 32,
          .items_per_thread = 11,
          .load_algorithm = decltype(Policy::medium_segment.load_algorithm)::WARP_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::medium_segment.load_modifier)::LOAD_LDG,
          .store_algorithm = decltype(Policy::medium_segment.store_algorithm)::WARP_STORE_DIRECT,
        },
        .small_segment = {
          .threads_per_block = 256,
          .threads_per_warp = 8,
          .items_per_thread = 8,
          .load_algorithm = decltype(Policy::small_segment.load_algorithm)::WARP_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::small_segment.load_modifier)::LOAD_LDG,
          .store_algorithm = decltype(Policy::small_segment.store_algorithm)::WARP_STORE_TRANSPOSE,
        },
        .partitioning_threshold = 100,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool segmented_sort_pairs_is_tuned =
  (is_target<T, OffsetT, float, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t segmented_sort_pairs_rules([[maybe_unused]] long long elements, [[maybe_unused]] long long segment,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_sort_pairs_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // F32/I32 items, I32 offsets, sm_90
  // Score 1.671 (95% interval 1.653 to 1.690) over 32 workloads, and confirmed on 8 more between and
  // beyond them. Best 23.878x at elements=2^26,segment=128,layout=uniform,entropy=1; worst 1.007x at
  // elements=2^24,segment=4096,layout=power_law,entropy=1.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, entropies, equal_segments, heavy_tailed_segments, empty_segments,
  // huge_segment): the worst is 0.987x, at elements=5647498,segment=2632,layout=pareto,entropy=0.201.
  // It met 399 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, float, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 21) && elements <= (1 << 26) && segment > 112 && segment <= 256)
      {
        return call(detail::segmented_sort_pairs_f32_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 22) && segment > 256 && segment <= 4096)
      {
        return call(detail::segmented_sort_pairs_f32_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Stable ascending sort of the keys and values of each segment: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_sort_pairs<T, V, OffsetT>{})`, naming the types of the
//! call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct segmented_sort_pairs
{
  using Default = detail::segmented_sort_pairs_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // F32/I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSegmentedSort::StableSortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedSortPairs(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
        num_segments, d_begin_offsets, d_end_offsets, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedSort::StableSortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
          num_segments, d_begin_offsets, d_end_offsets, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedSortPairs(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairs(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out,
        d_values_in, d_values_out, num_items, num_segments, d_begin_offsets, d_end_offsets, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_is_tuned<T, V, OffsetT> && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedSort::StableSortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
          num_segments, d_begin_offsets, d_end_offsets, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSegmentedSort::StableSortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedSortPairs(
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
        d_end_offsets, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedSort::StableSortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
          d_end_offsets, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedSortPairs(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairs(d_temp_storage, temp_storage_bytes, d_keys, d_values, num_items,
        num_segments, d_begin_offsets, d_end_offsets, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_is_tuned<T, V, OffsetT> && (cuda::std::is_pointer_v<OffsetIteratorT>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedSort::StableSortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
          d_end_offsets, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_sort_pairs_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using segmented_sort_pairs_general_in_cub =
  cub::detail::segmented_sort::policy_selector_from_types<late<T, One>..., V>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto segmented_sort_pairs_general_probe(Policy) -> all_of<
  has_fields<4, decltype(Policy{.large_segment = {}, .medium_segment = {}, .small_segment = {},
      .partitioning_threshold = int{}})>,
  has_fields<7, decltype(decltype(Policy::large_segment){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .rank_algorithm = {}, .scan_algorithm = {}, .radix_bits = int{}})>,
  has_fields<6, decltype(decltype(Policy::medium_segment){.threads_per_block = int{}, .threads_per_warp = int{},
      .items_per_thread = int{}, .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}})>,
  has_fields<6, decltype(decltype(Policy::small_segment){.threads_per_block = int{}, .threads_per_warp = int{},
      .items_per_thread = int{}, .load_algorithm = {}, .load_modifier = {}, .store_algorithm = {}})>,
  decltype(decltype(Policy::large_segment.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::large_segment.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::large_segment.rank_algorithm)::RADIX_RANK_MEMOIZE),
  decltype(decltype(Policy::large_segment.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::medium_segment.load_algorithm)::WARP_LOAD_TRANSPOSE),
  decltype(decltype(Policy::medium_segment.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::medium_segment.store_algorithm)::WARP_STORE_DIRECT),
  decltype(decltype(Policy::small_segment.load_algorithm)::WARP_LOAD_TRANSPOSE),
  decltype(decltype(Policy::small_segment.load_modifier)::LOAD_LDG),
  decltype(decltype(Policy::small_segment.store_algorithm)::WARP_STORE_TRANSPOSE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SegmentedSortPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct segmented_sort_pairs_general_lookup
{
  using type = typename if_changed<segmented_sort_pairs_general_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct segmented_sort_pairs_general_lookup<decltype(
    void(segmented_sort_pairs_general_probe(policy_of<segmented_sort_pairs_general_in_cub<T, V, OffsetT, One...>>{}))),
    T, V, OffsetT, One...>
{
  using type = segmented_sort_pairs_general_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using segmented_sort_pairs_general_default =
    typename segmented_sort_pairs_general_lookup<void, T, V, OffsetT, void>::type;

// large_segment.threads_per_block=256,large_segment.items_per_thread=23,
// large_segment.load_algorithm=BLOCK_LOAD_TRANSPOSE,large_segment.load_modifier=LOAD_DEFAULT,
// large_segment.rank_algorithm=RADIX_RANK_MEMOIZE,large_segment.scan_algorithm=BLOCK_SCAN_WARP_SCANS,
// large_segment.radix_bits=6,medium_segment.threads_per_block=256,medium_segment.threads_per_warp=32,
// medium_segment.items_per_thread=11,medium_segment.load_algorithm=WARP_LOAD_TRANSPOSE,
// medium_segment.load_modifier=LOAD_LDG,medium_segment.store_algorithm=WARP_STORE_DIRECT,
// small_segment.threads_per_block=256,small_segment.threads_per_warp=8,small_segment.items_per_thread=8,
// small_segment.load_algorithm=WARP_LOAD_TRANSPOSE,small_segment.load_modifier=LOAD_LDG,
// small_segment.store_algorithm=WARP_STORE_TRANSPOSE,partitioning_threshold=100
template <class T>
struct segmented_sort_pairs_general_f32_i32_i32_sm90_1
{
  using Default = segmented_sort_pairs_general_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .large_segment = {
          .threads_per_block = 256,
          .items_per_thread = 23,
          .load_algorithm = decltype(Policy::large_segment.load_algorithm)::BLOCK_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::large_segment.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::large_segment.rank_algorithm)::RADIX_RANK_MEMOIZE,
          .scan_algorithm = decltype(Policy::large_segment.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .radix_bits = 6,
        },
        .medium_segment = {
          .threads_per_block = 256,
          .threads_per_warp = 32,
          .items_per_thread = 11,
          .load_algorithm = decltype(Policy::medium_segment.load_algorithm)::WARP_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::medium_segment.load_modifier)::LOAD_LDG,
          .store_algorithm = decltype(Policy::medium_segment.store_algorithm)::WARP_STORE_DIRECT,
        },
        .small_segment = {
          .threads_per_block = 256,
          .threads_per_warp = 8,
          .items_per_thread = 8,
          .load_algorithm = decltype(Policy::small_segment.load_algorithm)::WARP_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::small_segment.load_modifier)::LOAD_LDG,
          .store_algorithm = decltype(Policy::small_segment.store_algorithm)::WARP_STORE_TRANSPOSE,
        },
        .partitioning_threshold = 100,
      };
    }
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool segmented_sort_pairs_general_is_tuned =
  (is_target<T, OffsetT, float, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t segmented_sort_pairs_general_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long segment, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_sort_pairs_general_default<PlainT, cuda::std::remove_cv_t<V>,
      OffsetT>>;
  // F32/I32 items, I32 offsets, sm_90
  // Score 2.127 (95% interval 2.095 to 2.160) over 27 workloads, and confirmed on 2 more between and
  // beyond them. Best 34.663x at
  // elements=2^26,segment=128,layout=fixed,entropy=1,order=ascending,offset_kind=iterator; worst
  // 15.930x at elements=2^22,segment=128,layout=uniform,entropy=1,order=descending,offset_kind=iterator.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, entropies, log_normal_segments, heavy_tailed_segments, empty_segments,
  // huge_segment, offset_arrays): the worst is 1.003x, at
  // elements=3178519,segment=123,layout=one_huge,entropy=1,order=descending,offset_kind=iterator. It
  // met 135 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, float, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 21) && segment > 112 && segment <= 128)
      {
        return call(detail::segmented_sort_pairs_general_f32_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Stable sort of the keys and values of each segment, in either order and with any kind of offsets: one policy for all
//! inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::segmented_sort_pairs_general<T, V, OffsetT>{})`, naming the types
//! of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct segmented_sort_pairs_general
{
  using Default = detail::segmented_sort_pairs_general_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // F32/I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSegmentedSort::StableSortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedSortPairsGeneral(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
        num_segments, d_begin_offsets, d_end_offsets, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedSort::StableSortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
          num_segments, d_begin_offsets, d_end_offsets, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedSortPairsGeneral(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairs(d_temp_storage, temp_storage_bytes, d_keys_in, d_keys_out,
        d_values_in, d_values_out, num_items, num_segments, d_begin_offsets, d_end_offsets, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedSort::StableSortPairs(d_keys_in, d_keys_out, d_values_in, d_values_out, num_items,
          num_segments, d_begin_offsets, d_end_offsets, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSegmentedSort::StableSortPairs, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedSortPairsGeneral(
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
        d_end_offsets, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedSort::StableSortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
          d_end_offsets, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedSortPairsGeneral(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairs(d_temp_storage, temp_storage_bytes, d_keys, d_values, num_items,
        num_segments, d_begin_offsets, d_end_offsets, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedSort::StableSortPairs(d_keys, d_values, num_items, num_segments, d_begin_offsets,
          d_end_offsets, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSegmentedSort::StableSortPairsDescending, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedSortPairsGeneralDescending(
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairsDescending(d_keys_in, d_keys_out, d_values_in, d_values_out,
        num_items, num_segments, d_begin_offsets, d_end_offsets, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedSort::StableSortPairsDescending(d_keys_in, d_keys_out, d_values_in, d_values_out,
          num_items, num_segments, d_begin_offsets, d_end_offsets, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedSortPairsGeneralDescending(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  const KeyT* d_keys_in, KeyT* d_keys_out, const ValueT* d_values_in, ValueT* d_values_out,
      cuda::std::int64_t num_items, cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets,
      OffsetIteratorT d_end_offsets,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairsDescending(d_temp_storage, temp_storage_bytes, d_keys_in,
        d_keys_out, d_values_in, d_values_out, num_items, num_segments, d_begin_offsets, d_end_offsets, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedSort::StableSortPairsDescending(d_keys_in, d_keys_out, d_values_in, d_values_out,
          num_items, num_segments, d_begin_offsets, d_end_offsets, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSegmentedSort::StableSortPairsDescending, with a policy chosen at run time.
template <class KeyT, class ValueT, class OffsetIteratorT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t SegmentedSortPairsGeneralDescending(
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairsDescending(d_keys, d_values, num_items, num_segments,
        d_begin_offsets, d_end_offsets, env);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_general_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT> && (true))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSegmentedSort::StableSortPairsDescending(d_keys, d_values, num_items, num_segments,
          d_begin_offsets, d_end_offsets, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::segmented_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeyT, class ValueT, class OffsetIteratorT>
static cudaError_t SegmentedSortPairsGeneralDescending(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cub::DoubleBuffer<KeyT>& d_keys, cub::DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, OffsetIteratorT d_begin_offsets, OffsetIteratorT d_end_offsets,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSegmentedSort::StableSortPairsDescending(d_temp_storage, temp_storage_bytes, d_keys, d_values,
        num_items, num_segments, d_begin_offsets, d_end_offsets, stream);
  };
  using T = KeyT;
  using V = ValueT;
  using OffsetT = cub::detail::it_value_t<OffsetIteratorT>;
  if constexpr (detail::segmented_sort_pairs_general_is_tuned<T, V, OffsetT> && (true))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSegmentedSort::StableSortPairsDescending(d_keys, d_values, num_items, num_segments,
          d_begin_offsets, d_end_offsets, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::segmented_sort_pairs_general_rules<T, V, OffsetT>(static_cast<long long>(num_items),
        static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using select_flagged_in_cub =
  cub::detail::select::policy_selector_from_types<late<const T*, One>..., const bool*, T*, cuda::std::int64_t,
      cub::SelectImpl::Select>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto select_flagged_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.algorithm = {}, .lookback = {}})>,
  has_fields<7, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .scan_algorithm = {}, .lookback_delay = {}, ._load_prefetch = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::fixed_delay),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SelectPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct select_flagged_lookup
{
  using type = typename if_changed<select_flagged_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct select_flagged_lookup<decltype(void(
    select_flagged_probe(policy_of<select_flagged_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = select_flagged_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using select_flagged_default = typename select_flagged_lookup<void, T, OffsetT, void>::type;

// trp_0.ld_0.ipt_7.tpb_384.ns_416.dcid_1.l2w_1200.pf_0
template <class T>
struct select_flagged_i32_i32_sm90_1
{
  using Default = select_flagged_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 384,
          .items_per_thread = 7,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 416,
            .l2_write_latency = 1200,
          },
          ._load_prefetch = fallback.lookback._load_prefetch,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool select_flagged_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t select_flagged_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<select_flagged_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.013 (95% interval 1.002 to 1.023) over 12 workloads, and confirmed on 6 more between and
  // beyond them. Best 1.104x at elements=2^13,percent=0; worst 1.014x at elements=2^18,percent=0.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, few_selected, some_selected, most_selected): the worst is 0.973x, at
  // elements=4869,percent=10,data=nearly_sorted. It met 319 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > 4096 && elements <= (1 << 18))
      {
        return call(detail::select_flagged_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! The items whose flags are set: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::select_flagged<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct select_flagged
{
  using Default = detail::select_flagged_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSelect::Flagged, with a policy chosen at run time.
template <class InputIteratorT, class FlagIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT,
    class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t SelectFlagged(
  InputIteratorT d_in, FlagIteratorT d_flags, OutputIteratorT d_out, CountIteratorT d_num_selected_out,
      OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSelect::Flagged(d_in, d_flags, d_out, d_num_selected_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_flagged_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_pointer_v<FlagIteratorT> && sizeof(cub::detail::it_value_t<FlagIteratorT>) == 1))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSelect::Flagged(d_in, d_flags, d_out, d_num_selected_out, num_items,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::select_flagged_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class FlagIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t SelectFlagged(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, FlagIteratorT d_flags, OutputIteratorT d_out, CountIteratorT d_num_selected_out,
      OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSelect::Flagged(d_temp_storage, temp_storage_bytes, d_in, d_flags, d_out, d_num_selected_out,
        num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_flagged_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_pointer_v<FlagIteratorT> && sizeof(cub::detail::it_value_t<FlagIteratorT>) == 1))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSelect::Flagged(d_in, d_flags, d_out, d_num_selected_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::select_flagged_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSelect::Flagged, with a policy chosen at run time.
template <class InputIteratorT, class FlagIteratorT, class CountIteratorT, class OffsetT,
    class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t SelectFlagged(
  InputIteratorT d_data, FlagIteratorT d_flags, CountIteratorT d_num_selected_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSelect::Flagged(d_data, d_flags, d_num_selected_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_flagged_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT> && (false))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSelect::Flagged(d_data, d_flags, d_num_selected_out, num_items,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::select_flagged_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class FlagIteratorT, class CountIteratorT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t SelectFlagged(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_data, FlagIteratorT d_flags, CountIteratorT d_num_selected_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSelect::Flagged(d_temp_storage, temp_storage_bytes, d_data, d_flags, d_num_selected_out,
        num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_flagged_is_tuned<T, OffsetT> && (false))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSelect::Flagged(d_data, d_flags, d_num_selected_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::select_flagged_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using select_if_in_cub =
  cub::detail::select::policy_selector_from_types<late<const T*, One>..., cub::NullType*, T*, cuda::std::int64_t,
      cub::SelectImpl::Select>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto select_if_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.algorithm = {}, .lookback = {}})>,
  has_fields<7, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .scan_algorithm = {}, .lookback_delay = {}, ._load_prefetch = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::fixed_delay),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SelectPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct select_if_lookup
{
  using type = typename if_changed<select_if_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct select_if_lookup<decltype(void(select_if_probe(policy_of<select_if_in_cub<T, OffsetT, One...>>{}))), T, OffsetT,
    One...>
{
  using type = select_if_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using select_if_default = typename select_if_lookup<void, T, OffsetT, void>::type;

// trp_1.ld_0.ipt_9.tpb_512.ns_76.dcid_1.l2w_945 with lookback.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE
template <class T>
struct select_if_i32_i32_sm90_1
{
  using Default = select_if_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 512,
          .items_per_thread = 9,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 76,
            .l2_write_latency = 945,
          },
          ._load_prefetch = fallback.lookback._load_prefetch,
        },
      };
    }
    return Default{}(cc);
  }
};

// trp_1.ld_0.ipt_23.tpb_512.ns_168.dcid_1.l2w_1150
template <class T>
struct select_if_i32_i32_sm90_2
{
  using Default = select_if_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 512,
          .items_per_thread = 23,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 168,
            .l2_write_latency = 1150,
          },
          ._load_prefetch = fallback.lookback._load_prefetch,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool select_if_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t select_if_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<select_if_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.025 (95% interval 1.019 to 1.031) over 12 workloads, and confirmed on 15 more between and
  // beyond them. Best 1.079x at elements=3*2^28,percent=0; worst 1.008x at elements=2^18,percent=54.
  // Audited on 199 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, few_selected, some_selected, most_selected): the worst is
  // 0.998x, at elements=43625542,percent=99,data=sorted. It met 183 more while it was chosen.
  // Where it lost too much, by up to 6.9% at
  // elements=6078,percent=5,data=few_values,pointers=misaligned, the region has gone back to CUB's
  // default. Its figures count those regions as 1, and its audit leaves them out.
  // Built with -rdc=true, 1 of its policies loses (0.676x at elements=2^28,percent=0), so such a build
  // gets CUB's default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= 4096)
      {
        return call(detail::select_if_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 13) && elements <= (1 << 18))
      {
        return call(detail::select_if_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 24))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::select_if_i32_i32_sm90_2<PlainT>{});
        }
      }
    }
  }
  return untuned();
}
} // namespace detail

//! The items that satisfy a predicate (any, though measured with a comparison): one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::select_if<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct select_if
{
  using Default = detail::select_if_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSelect::If, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class PredicateT,
    class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t SelectIf(
  InputIteratorT d_in, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items,
      PredicateT select_op,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSelect::If(d_in, d_out, d_num_selected_out, num_items, select_op, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_if_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSelect::If(d_in, d_out, d_num_selected_out, num_items, select_op,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::select_if_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT, class PredicateT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t SelectIf(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items,
      PredicateT select_op,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSelect::If(d_temp_storage, temp_storage_bytes, d_in, d_out, d_num_selected_out, num_items,
        select_op, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_if_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSelect::If(d_in, d_out, d_num_selected_out, num_items, select_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::select_if_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSelect::If, with a policy chosen at run time.
template <class InputIteratorT, class CountIteratorT, class OffsetT, class PredicateT,
    class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t SelectIf(
  InputIteratorT d_data, CountIteratorT d_num_selected_out, OffsetT num_items, PredicateT select_op,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSelect::If(d_data, d_num_selected_out, num_items, select_op, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_if_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT> && (false))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSelect::If(d_data, d_num_selected_out, num_items, select_op,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::select_if_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class CountIteratorT, class OffsetT, class PredicateT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t SelectIf(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_data, CountIteratorT d_num_selected_out, OffsetT num_items, PredicateT select_op,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSelect::If(d_temp_storage, temp_storage_bytes, d_data, d_num_selected_out, num_items, select_op,
        stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_if_is_tuned<T, OffsetT> && (false))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSelect::If(d_data, d_num_selected_out, num_items, select_op, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::select_if_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using select_unique_in_cub =
  cub::detail::select::policy_selector_from_types<late<const T*, One>..., cub::NullType*, T*, cuda::std::int64_t,
      cub::SelectImpl::Select>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto select_unique_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.algorithm = {}, .lookback = {}})>,
  has_fields<7, decltype(decltype(Policy::lookback){.threads_per_block = int{}, .items_per_thread = int{},
      .load_algorithm = {}, .load_modifier = {}, .scan_algorithm = {}, .lookback_delay = {}, ._load_prefetch = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback.lookback_delay){.kind = {}, .delay = int{},
      .l2_write_latency = int{}})>,
  decltype(decltype(Policy::algorithm)::lookback),
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::fixed_delay),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::SelectPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct select_unique_lookup
{
  using type = typename if_changed<select_unique_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct select_unique_lookup<decltype(void(select_unique_probe(policy_of<select_unique_in_cub<T, OffsetT, One...>>{}))),
    T, OffsetT, One...>
{
  using type = select_unique_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using select_unique_default = typename select_unique_lookup<void, T, OffsetT, void>::type;

// trp_1.ld_0.ipt_29.tpb_384.ns_76.dcid_1.l2w_1150 with lookback.scan_algorithm=BLOCK_SCAN_RAKING
template <class T>
struct select_unique_i32_i32_sm90_1
{
  using Default = select_unique_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .algorithm = decltype(Policy::algorithm)::lookback,
        .lookback = {
          .threads_per_block = 384,
          .items_per_thread = 29,
          .load_algorithm = decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT,
          .scan_algorithm = decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_RAKING,
          .lookback_delay = {
            .kind = decltype(Policy::lookback.lookback_delay.kind)::fixed_delay,
            .delay = 76,
            .l2_write_latency = 1150,
          },
          ._load_prefetch = fallback.lookback._load_prefetch,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool select_unique_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t select_unique_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<select_unique_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.025 (95% interval 1.012 to 1.038) over 12 workloads, and confirmed on 6 more between and
  // beyond them. Best 1.077x at elements=2^28,max_run=2; worst 1.009x at elements=2^24,max_run=256.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, run_lengths): the worst is 0.991x, at
  // elements=14392570,max_run=256,pointers=misaligned,cache=warm. It met 90 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.674x at elements=2^28,max_run=256), so such a
  // build gets CUB's default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 23) && elements <= (1 << 30))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::select_unique_i32_i32_sm90_1<PlainT>{});
        }
      }
    }
  }
  return untuned();
}
} // namespace detail

//! The first item of each run of equal ones: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::select_unique<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct select_unique
{
  using Default = detail::select_unique_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    // I64 items, I64 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceSelect::Unique, with a policy chosen at run time.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT,
    class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t SelectUnique(
  InputIteratorT d_in, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSelect::Unique(d_in, d_out, d_num_selected_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_unique_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSelect::Unique(d_in, d_out, d_num_selected_out, num_items,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::select_unique_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class OutputIteratorT, class CountIteratorT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t SelectUnique(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, CountIteratorT d_num_selected_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSelect::Unique(d_temp_storage, temp_storage_bytes, d_in, d_out, d_num_selected_out, num_items,
        stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_unique_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<InputIteratorT> && cuda::std::is_same_v<OutputIteratorT, T*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSelect::Unique(d_in, d_out, d_num_selected_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::select_unique_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! cub::DeviceSelect::Unique, with a policy chosen at run time.
template <class InputIteratorT, class CountIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
[[nodiscard]] static cudaError_t SelectUnique(
  InputIteratorT d_data, CountIteratorT d_num_selected_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSelect::Unique(d_data, d_num_selected_out, num_items, env);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_unique_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT> && (false))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSelect::Unique(d_data, d_num_selected_out, num_items,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::select_unique_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class InputIteratorT, class CountIteratorT, class OffsetT,
    cuda::std::enable_if_t<cuda::std::is_convertible_v<OffsetT, long long>, int> = 0>
static cudaError_t SelectUnique(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_data, CountIteratorT d_num_selected_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSelect::Unique(d_temp_storage, temp_storage_bytes, d_data, d_num_selected_out, num_items, stream);
  };
  using T = cub::detail::it_value_t<InputIteratorT>;
  if constexpr (detail::select_unique_is_tuned<T, OffsetT> && (false))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSelect::Unique(d_data, d_num_selected_out, num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::select_unique_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using transform_in_cub =
  cub::detail::transform::policy_selector_from_types<false, true, late<cuda::std::tuple<const T*, const T*>, One>...,
      T*>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto transform_probe(Policy) -> all_of<
  has_fields<5, decltype(Policy{.min_bytes_in_flight = int{}, .algorithm = {}, .prefetch = {}, .vectorized = {},
      .async_copy = {}})>,
  has_fields<6, decltype(decltype(Policy::prefetch){.threads_per_block = int{}, .items_per_thread_no_input = {},
      .min_items_per_thread = int{}, .max_items_per_thread = int{}, .prefetch_byte_stride = int{},
      .unroll_factor = int{}})>,
  has_fields<3, decltype(decltype(Policy::vectorized){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = int{}})>,
  has_fields<5, decltype(decltype(Policy::async_copy){.threads_per_block = int{}, .min_items_per_thread = int{},
      .max_items_per_thread = int{}, .unroll_factor = int{}, .store_vec_size = int{}})>,
  decltype(decltype(Policy::algorithm)::vectorized),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::TransformPolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct transform_lookup
{
  using type = typename if_changed<transform_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct transform_lookup<decltype(void(transform_probe(policy_of<transform_in_cub<T, OffsetT, One...>>{}))), T, OffsetT,
    One...>
{
  using type = transform_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using transform_default = typename transform_lookup<void, T, OffsetT, void>::type;

// bif_0.alg_1.tpb_768.unrl_3.pref_1.vsp2_1 with prefetch.min_items_per_thread=3,prefetch.max_items_per_thread=16,
// prefetch.prefetch_byte_stride=128,vectorized.items_per_thread=1,vectorized.vec_size=1
template <class T>
struct transform_i32_i32_sm90_1
{
  using Default = transform_default<T, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      [[maybe_unused]] const auto fallback = Default{}(cc);
      return Policy{
        .min_bytes_in_flight = 49152,
        .algorithm = decltype(Policy::algorithm)::vectorized,
        .prefetch = {
          .threads_per_block = {},
          .items_per_thread_no_input = fallback.prefetch.items_per_thread_no_input,
          .min_items_per_thread = 3,
          .max_items_per_thread = 16,
          .prefetch_byte_stride = 128,
          .unroll_factor = 3,
        },
        .vectorized = {
          .threads_per_block = 768,
          .items_per_thread = 1,
          .vec_size = 1,
        },
        .async_copy = {},
      };
    }
    return Default{}(cc);
  }
};

template <class T, class OffsetT>
static constexpr bool transform_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
static cudaError_t transform_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<transform_default<PlainT, OffsetT>>;
  // I32 items, I32 offsets, sm_90
  // Score 1.013 (95% interval 1.006 to 1.021) over 8 workloads, and confirmed on 6 more between and
  // beyond them. Best 1.153x at elements=2^13,shift=1; worst 0.986x at elements=2^18,shift=0.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm): the worst is 0.997x, at
  // elements=228568,shift=0,data=single_bin. It met 92 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 18))
      {
        return call(detail::transform_i32_i32_sm90_1<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail

//! Element-wise sum of two inputs: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::transform<T, OffsetT>{})`, naming the types of the call.
template <class T, class OffsetT = cuda::std::int32_t>
struct transform
{
  using Default = detail::transform_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I32 items, I32 offsets, sm_90: keep the default.
    return Default{}(cc);
  }
};

//! cub::DeviceTransform::Transform, with a policy chosen at run time.
template <class FirstIteratorT, class SecondIteratorT, class OutputIteratorT, class OffsetT, class OpT,
    class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t Transform(
  cuda::std::tuple<FirstIteratorT, SecondIteratorT> inputs, OutputIteratorT output, OffsetT num_items, OpT transform_op,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceTransform::Transform(inputs, output, num_items, transform_op, env);
  };
  using T = cub::detail::it_value_t<FirstIteratorT>;
  if constexpr (detail::transform_is_tuned<T, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<FirstIteratorT> && cuda::std::is_pointer_v<SecondIteratorT>
      && cuda::std::is_same_v<cub::detail::it_value_t<SecondIteratorT>, T> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_same_v<OpT, cuda::std::plus<>>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceTransform::Transform(inputs, output, num_items, transform_op,
          detail::with_tuning<decltype(selector)>(env));
    };
    return detail::transform_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases.
template <class FirstIteratorT, class SecondIteratorT, class OutputIteratorT, class OffsetT, class OpT>
static cudaError_t Transform(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  cuda::std::tuple<FirstIteratorT, SecondIteratorT> inputs, OutputIteratorT output, OffsetT num_items, OpT transform_op,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceTransform::Transform(d_temp_storage, temp_storage_bytes, inputs, output, num_items, transform_op,
        stream);
  };
  using T = cub::detail::it_value_t<FirstIteratorT>;
  if constexpr (detail::transform_is_tuned<T, OffsetT>
      && (cuda::std::is_pointer_v<FirstIteratorT> && cuda::std::is_pointer_v<SecondIteratorT>
      && cuda::std::is_same_v<cub::detail::it_value_t<SecondIteratorT>, T> && cuda::std::is_same_v<OutputIteratorT, T*>
      && cuda::std::is_same_v<OpT, cuda::std::plus<>>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceTransform::Transform(inputs, output, num_items, transform_op, env);
    };
    const auto call = [&](auto selector) {
      return d_temp_storage ? with_env(detail::with_tuning<decltype(selector)>(cuda::stream_ref{stream})) : untuned();
    };
    return detail::transform_rules<T, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class V, class OffsetT, class... One>
using unique_by_key_in_cub =
  cub::detail::unique_by_key::policy_selector_from_types<late<T, One>..., V>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto unique_by_key_probe(Policy) -> all_of<
  has_fields<6, decltype(Policy{.threads_per_block = int{}, .items_per_thread = int{}, .load_algorithm = {},
      .load_modifier = {}, .scan_algorithm = {}, .lookback_delay = {}})>,
  has_fields<3, decltype(decltype(Policy::lookback_delay){.kind = {}, .delay = int{}, .l2_write_latency = int{}})>,
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::load_modifier)::LOAD_CA),
  decltype(decltype(Policy::scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback_delay.kind)::no_delay),
  decltype(decltype(Policy::lookback_delay.kind)::exponential_backon),
  decltype(decltype(Policy::load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::lookback_delay.kind)::fixed_delay),
  decltype(decltype(Policy::load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::UniqueByKeyPolicy>>>;

template <class Void, class T, class V, class OffsetT, class... One>
struct unique_by_key_lookup
{
  using type = typename if_changed<unique_by_key_lookup>::type;
};

template <class T, class V, class OffsetT, class... One>
struct unique_by_key_lookup<decltype(void(
    unique_by_key_probe(policy_of<unique_by_key_in_cub<T, V, OffsetT, One...>>{}))), T, V, OffsetT, One...>
{
  using type = unique_by_key_in_cub<T, V, OffsetT, One...>;
};

template <class T, class V, class OffsetT>
using unique_by_key_default = typename unique_by_key_lookup<void, T, V, OffsetT, void>::type;

// ipt_7.tpb_384.trp_0.ld_1.ns_0.dcid_0.l2w_525
template <class T>
struct unique_by_key_i16_i32_i32_sm90_1
{
  using Default = unique_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 384,
        .items_per_thread = 7,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_CA,
        .scan_algorithm = decltype(Policy::scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
        .lookback_delay = {
          .kind = decltype(Policy::lookback_delay.kind)::no_delay,
          .delay = {},
          .l2_write_latency = 525,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_11.tpb_384.trp_0.ld_1.ns_1740.dcid_7.l2w_1500
template <class T>
struct unique_by_key_i16_i32_i32_sm90_2
{
  using Default = unique_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 384,
        .items_per_thread = 11,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_CA,
        .scan_algorithm = decltype(Policy::scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
        .lookback_delay = {
          .kind = decltype(Policy::lookback_delay.kind)::exponential_backon,
          .delay = 1740,
          .l2_write_latency = 1500,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_7.tpb_384.trp_0.ld_1.ns_0.dcid_0.l2w_525
template <class T>
struct unique_by_key_i32_i32_i32_sm90_1
{
  using Default = unique_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 384,
        .items_per_thread = 7,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_CA,
        .scan_algorithm = decltype(Policy::scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
        .lookback_delay = {
          .kind = decltype(Policy::lookback_delay.kind)::no_delay,
          .delay = {},
          .l2_write_latency = 525,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_11.tpb_384.trp_0.ld_1.ns_1740.dcid_7.l2w_1500
template <class T>
struct unique_by_key_i32_i32_i32_sm90_2
{
  using Default = unique_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 384,
        .items_per_thread = 11,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_CA,
        .scan_algorithm = decltype(Policy::scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
        .lookback_delay = {
          .kind = decltype(Policy::lookback_delay.kind)::exponential_backon,
          .delay = 1740,
          .l2_write_latency = 1500,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_4.tpb_608.trp_0.ld_0.ns_512.dcid_1.l2w_605 with scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE
template <class T>
struct unique_by_key_i64_i32_i32_sm90_1
{
  using Default = unique_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 608,
        .items_per_thread = 4,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .scan_algorithm = decltype(Policy::scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
        .lookback_delay = {
          .kind = decltype(Policy::lookback_delay.kind)::fixed_delay,
          .delay = 512,
          .l2_write_latency = 605,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_7.tpb_640.trp_0.ld_0.ns_1024.dcid_1.l2w_1070
template <class T>
struct unique_by_key_i64_i32_i32_sm90_2
{
  using Default = unique_by_key_default<T, cuda::std::int32_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 640,
        .items_per_thread = 7,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .scan_algorithm = decltype(Policy::scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
        .lookback_delay = {
          .kind = decltype(Policy::lookback_delay.kind)::fixed_delay,
          .delay = 1024,
          .l2_write_latency = 1070,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_7.tpb_384.trp_0.ld_1.ns_0.dcid_0.l2w_525
template <class T>
struct unique_by_key_i64_i64_i64_sm90_1
{
  using Default = unique_by_key_default<T, cuda::std::int64_t, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 384,
        .items_per_thread = 7,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_CA,
        .scan_algorithm = decltype(Policy::scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
        .lookback_delay = {
          .kind = decltype(Policy::lookback_delay.kind)::no_delay,
          .delay = {},
          .l2_write_latency = 525,
        },
      };
    }
    return Default{}(cc);
  }
};

// ipt_9.tpb_512.trp_1.ld_0.ns_0.dcid_0.l2w_1190
template <class T>
struct unique_by_key_i64_i64_i64_sm90_2
{
  using Default = unique_by_key_default<T, cuda::std::int64_t, cuda::std::int64_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .threads_per_block = 512,
        .items_per_thread = 9,
        .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
        .load_modifier = decltype(Policy::load_modifier)::LOAD_DEFAULT,
        .scan_algorithm = decltype(Policy::scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
        .lookback_delay = {
          .kind = decltype(Policy::lookback_delay.kind)::no_delay,
          .delay = {},
          .l2_write_latency = 1190,
        },
      };
    }
    return Default{}(cc);
  }
};

template <class T, class V, class OffsetT>
static constexpr bool unique_by_key_is_tuned =
  (is_target<T, OffsetT, cuda::std::int16_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int64_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int64_t, 8> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int64_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
static cudaError_t unique_by_key_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<unique_by_key_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // I16/I32 items, I32 offsets, sm_90
  // Score 1.025 (95% interval 1.014 to 1.036) over 12 workloads, and confirmed on 6 more between and
  // beyond them. Best 1.139x at elements=1024,max_run=16; worst 0.997x at elements=2^28,max_run=256.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, run_lengths): the worst is 0.985x, at
  // elements=250797457,max_run=118387. It met 121 more while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int16_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= 2048)
      {
        return call(detail::unique_by_key_i16_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 13) && elements <= (1 << 18))
      {
        return call(detail::unique_by_key_i16_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 27) && elements <= (1 << 28))
      {
        return call(detail::unique_by_key_i16_i32_i32_sm90_2<PlainT>{});
      }
    }
  }
  // I32/I32 items, I32 offsets, sm_90
  // Score 1.044 (95% interval 1.031 to 1.056) over 12 workloads, and confirmed on 15 more between and
  // beyond them. Best 1.268x at elements=2^13,max_run=2; worst 0.985x at elements=2^26,max_run=16.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, run_lengths): the worst is 0.995x, at
  // elements=30043340,max_run=2,data=long_runs. It met 157 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.934x at elements=2^24,max_run=256), so such a
  // build gets CUB's default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 20))
      {
        return call(detail::unique_by_key_i32_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 22) && elements <= (1 << 27))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::unique_by_key_i32_i32_i32_sm90_2<PlainT>{});
        }
      }
    }
  }
  // I64/I32 items, I32 offsets, sm_90
  // Score 1.020 (95% interval 1.009 to 1.030) over 12 workloads, and confirmed on 3 more between and
  // beyond them. Best 1.078x at elements=2^16,max_run=2; worst 0.994x at elements=2^26,max_run=256.
  // Audited on 239 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, run_lengths): the worst is 0.987x, at
  // elements=11706077,max_run=21,data=nearly_sorted. It met 122 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.942x at elements=2^24,max_run=16), so such a build
  // gets CUB's default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int64_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 13) && elements <= (1 << 16))
      {
        return call(detail::unique_by_key_i64_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 19) && elements <= (1 << 21))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::unique_by_key_i64_i32_i32_sm90_2<PlainT>{});
        }
      }
      if (elements > (1 << 23) && elements <= (1 << 29))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::unique_by_key_i64_i32_i32_sm90_2<PlainT>{});
        }
      }
    }
  }
  // I64/I64 items, I64 offsets, sm_90
  // Score 1.297 (95% interval 1.268 to 1.326) over 12 workloads, and confirmed on 21 more between and
  // beyond them. Best 1.649x at elements=3*2^28,max_run=256; worst 1.049x at elements=2^18,max_run=256.
  // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, run_lengths): the worst is 0.999x, at
  // elements=439048,max_run=198545,data=sorted,cache=warm. It met 622 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.935x at elements=2^28,max_run=256), so such a
  // build gets CUB's default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int64_t, 8>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int64_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements <= (1 << 23))
      {
        return call(detail::unique_by_key_i64_i64_i64_sm90_1<PlainT>{});
      }
      if (elements > (1 << 23) && elements <= (1LL << 31))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::unique_by_key_i64_i64_i64_sm90_2<PlainT>{});
        }
      }
    }
  }
  return untuned();
}
} // namespace detail

//! The first key and value of each run of equal keys: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::unique_by_key<T, V, OffsetT>{})`, naming the types of the call.
template <class T, class V, class OffsetT = cuda::std::int32_t>
struct unique_by_key
{
  using Default = detail::unique_by_key_default<T, V, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    // I16/I32 items, I32 offsets, sm_90: keep the default.
    // I32/I32 items, I32 offsets, sm_90: keep the default.
    // I64/I32 items, I32 offsets, sm_90: keep the default.
    if constexpr (detail::is_unchanged<Default> && detail::is_target<T, OffsetT, cuda::std::int64_t, 8>
        && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int64_t>)
    {
      if (cc == cuda::compute_capability{9, 0})
      {
        // ipt_7.tpb_384.trp_0.ld_1.ns_0.dcid_0.l2w_525
        // Score 1.264 (95% interval 1.253 to 1.276) over 12 workloads. Best 1.513x at
        // elements=2^28,max_run=256; worst 1.129x at elements=2^16,max_run=16.
        // Audited on 240 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
        // few_values, long_runs, misaligned, warm, run_lengths): the worst is 1.008x, at
        // elements=2^19,max_run=2,data=single_bin,pointers=misaligned. It met 514 more while it was chosen.
        // Built with -rdc=true, it holds. Built from PTX, it holds.
        return Policy{
          .threads_per_block = 384,
          .items_per_thread = 7,
          .load_algorithm = decltype(Policy::load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::load_modifier)::LOAD_CA,
          .scan_algorithm = decltype(Policy::scan_algorithm)::BLOCK_SCAN_WARP_SCANS,
          .lookback_delay = {
            .kind = decltype(Policy::lookback_delay.kind)::no_delay,
            .delay = {},
            .l2_write_latency = 525,
          },
        };
      }
    }
    return Default{}(cc);
  }
};

//! cub::DeviceSelect::UniqueByKey, with a policy chosen at run time.
template <class KeysIteratorT, class ValuesIteratorT, class KeysOutIteratorT, class ValuesOutIteratorT,
    class CountIteratorT, class OffsetT, class EnvT = cuda::std::execution::env<>>
[[nodiscard]] static cudaError_t UniqueByKey(
  KeysIteratorT d_keys_in, ValuesIteratorT d_values_in, KeysOutIteratorT d_keys_out, ValuesOutIteratorT d_values_out,
      CountIteratorT d_num_selected_out, OffsetT num_items,
  const EnvT& env = {})
{
  const auto untuned = [&] {
    return cub::DeviceSelect::UniqueByKey(d_keys_in, d_values_in, d_keys_out, d_values_out, d_num_selected_out,
        num_items, env);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::unique_by_key_is_tuned<T, V, OffsetT> && detail::is_plain_env<EnvT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<KeysOutIteratorT, T*> && cuda::std::is_same_v<ValuesOutIteratorT, V*>))
  {
    const auto call = [&](auto selector) {
      return cub::DeviceSelect::UniqueByKey(d_keys_in, d_values_in, d_keys_out, d_values_out, d_num_selected_out,
          num_items, detail::with_tuning<decltype(selector)>(env));
    };
    return detail::unique_by_key_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

//! The same in two phases. With too little storage for the tuned policy, it is CUB's own call.
template <class KeysIteratorT, class ValuesIteratorT, class KeysOutIteratorT, class ValuesOutIteratorT,
    class CountIteratorT, class OffsetT>
static cudaError_t UniqueByKey(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysIteratorT d_keys_in, ValuesIteratorT d_values_in, KeysOutIteratorT d_keys_out, ValuesOutIteratorT d_values_out,
      CountIteratorT d_num_selected_out, OffsetT num_items,
  cudaStream_t stream = nullptr)
{
  const auto untuned = [&] {
    return cub::DeviceSelect::UniqueByKey(d_temp_storage, temp_storage_bytes, d_keys_in, d_values_in, d_keys_out,
        d_values_out, d_num_selected_out, num_items, stream);
  };
  using T = cub::detail::it_value_t<KeysIteratorT>;
  using V = cub::detail::it_value_t<ValuesIteratorT>;
  if constexpr (detail::unique_by_key_is_tuned<T, V, OffsetT>
      && (cuda::std::is_pointer_v<KeysIteratorT> && cuda::std::is_pointer_v<ValuesIteratorT>
      && cuda::std::is_same_v<KeysOutIteratorT, T*> && cuda::std::is_same_v<ValuesOutIteratorT, V*>))
  {
    const auto with_env = [&](const auto& env) {
      return cub::DeviceSelect::UniqueByKey(d_keys_in, d_values_in, d_keys_out, d_values_out, d_num_selected_out,
          num_items, env);
    };
    const auto call = [&](auto selector) {
      return detail::in_two_phases(d_temp_storage, temp_storage_bytes, stream, selector, with_env, untuned);
    };
    return detail::unique_by_key_rules<T, V, OffsetT>(static_cast<long long>(num_items), call, untuned);
  }
  else
  {
    return untuned();
  }
}

namespace detail
{
template <class T, class OffsetT, class... One>
using reduce_deterministic_in_cub =
  cub::detail::reduce::policy_selector_from_types<late<T, One>..., cub::detail::choose_offset_t<OffsetT>,
      cub::detail::rfa::deterministic_sum_t<T>, cuda::execution::determinism::__determinism_t::__gpu_to_gpu>;

// The policy as it was tuned: these fields and no others.
template <class Policy>
auto reduce_deterministic_probe(Policy) -> all_of<
  has_fields<2, decltype(Policy{.multi_tile = {}, .single_tile = {}})>,
  has_fields<5, decltype(decltype(Policy::multi_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = {}, .reduce_algorithm = {}, .load_modifier = {}})>,
  has_fields<5, decltype(decltype(Policy::single_tile){.threads_per_block = int{}, .items_per_thread = int{},
      .vec_size = {}, .reduce_algorithm = {}, .load_modifier = {}})>,
  cuda::std::enable_if_t<cuda::std::is_same_v<Policy, cub::ReducePolicy>>>;

template <class Void, class T, class OffsetT, class... One>
struct reduce_deterministic_lookup
{
  using type = typename if_changed<reduce_deterministic_lookup>::type;
};

template <class T, class OffsetT, class... One>
struct reduce_deterministic_lookup<decltype(
    void(reduce_deterministic_probe(policy_of<reduce_deterministic_in_cub<T, OffsetT, One...>>{}))), T, OffsetT, One...>
{
  using type = reduce_deterministic_in_cub<T, OffsetT, One...>;
};

template <class T, class OffsetT>
using reduce_deterministic_default = typename reduce_deterministic_lookup<void, T, OffsetT, void>::type;

// CUB looks a selector up by the type that it returns, so this one tunes nothing.
struct reduce_deterministic_untuned
{
  __host__ __device__ constexpr auto operator()(cuda::compute_capability) const -> reduce_deterministic_untuned
  {
    return {};
  }
};
} // namespace detail

//! Floating-point sum, the same on every GPU: one policy for all inputs.
//! Pass it to CUB as `cuda::execution::tune(cubtune::reduce_deterministic<T, OffsetT>{})`, naming the types of the
//! call.
template <class T, class OffsetT = cuda::std::int32_t>
struct reduce_deterministic
{
  using Default = detail::reduce_deterministic_default<T, OffsetT>;
  using Policy  = detail::policy_of<Default>;

  [[nodiscard]] __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    return Default{}(cc);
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
      cuda::std::execution::env{cuda::execution::require(cuda::execution::determinism::gpu_to_gpu),
          detail::with_tuning<decltype(selector)>(env)});
  };
  const auto untuned = [&] {
    return call(detail::reduce_deterministic_untuned{});
  };
  return untuned();
}

} // namespace cubtune
