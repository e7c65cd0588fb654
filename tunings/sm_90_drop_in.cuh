// Tuned policies for a program that calls CUB or Thrust, exported by cubtune. Export again rather than edit.
//
//   nvcc -include THIS_FILE app.cu
//
// Speed-ups over CUB's default: of the single policy, of the function's rules, and of either at its worst.
//
// algorithm                   items     offsets  arch   policy  function  worst  setup  notes
// batched_copy                I32       I32      sm_90             1.015  0.984  1      REPLAYED
// find_lower_bound            I32       I32      sm_90             1.009  0.983  1      REPLAYED
// histogram_even              I32       I32      sm_90             1.451  0.986  2      REPLAYED
// histogram_range             I8        I32      sm_90             1.017  1.011  1      REPLAYED
// merge_sort_pairs            I16/I8    I32      sm_90             1.202  0.981  1      REPLAYED
// merge_sort_pairs            I128/I8   I32      sm_90             1.146  0.986  1      REPLAYED
// radix_sort_pairs            U64/I8    I32      sm_90             1.031  0.998  1      REPLAYED
// reduce_by_key               U32/I32   I32      sm_90             1.016  1.001  1      REPLAYED
// reduce_by_key               I32/F32   I32      sm_90             1.013  1.010  1      REPLAYED
// reduce_by_key               I64/I16   I32      sm_90             1.010  0.982  1      REPLAYED
// scan_by_key                 I64/I32   I32      sm_90             1.044  0.976  1      REPLAYED
// scan_by_key                 I128/I16  I32      sm_90             1.012  0.998  1      REPLAYED
// scan_deterministic          F32       I32      sm_90   1.706     1.776  1.018  1      REPLAYED
// scan_inclusive              I8        I32      sm_90             1.237  0.980  1      REPLAYED
// scan_inclusive              I32       I32      sm_90             1.153  0.992  3      REPLAYED
// segmented_radix_sort        I32       I32      sm_90             1.457  0.998  1      REPLAYED
// segmented_radix_sort_pairs  I32/I128  I32      sm_90             2.030  0.977  1      REPLAYED
// segmented_reduce_fixed      U32       I32      sm_90             1.073  0.984  1      REPLAYED
// segmented_scan              I32       I32      sm_90             1.457  0.997  1      REPLAYED
// segmented_sort_pairs        F32/I32   I32      sm_90            18.667  0.974  3      REPLAYED
// unique_by_key               I16/I32   I32      sm_90             1.025  0.985  1      REPLAYED
// unique_by_key               I64/I32   I32      sm_90             1.020  0.983  1      REPLAYED
//
// Setup 1: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-8cf49cf0-2528-8c1e-1b49-41055a163bed) on
// 2026-12-30, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
// Setup 2: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-9226abdb-4e63-0db9-7812-5e56ab95d38a) on
// 2026-12-29, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
// Setup 3: REPLAYED from a recording made on NVIDIA H100 80GB HBM3 (GPU-37fdb4d4-8310-46c3-a0bf-cceeea5e988e) on
// 2026-12-30, with driver 580.178.04, nvcc 13.0.88 and CCCL 3.5.0 (cc12c994426c).
//
// A policy applies only to the architecture, types, offset width and operator that it was measured with.
// Everything else gets CUB's default. Give every file of a program the same switches:
//
//   -DCUBTUNE_TRACE          print a line for each call that gets a tuned policy, or lacks the storage for it
//   -DCUBTUNE_KEEP_ROUNDING  leave the calls alone whose floating-point results depend on the policy
//   -DCUBTUNE_OFF            leave all calls alone, or those of one algorithm:
//   -DCUBTUNE_OFF_batched_copy
//   -DCUBTUNE_OFF_find_lower_bound
//   -DCUBTUNE_OFF_histogram_even
//   -DCUBTUNE_OFF_histogram_range
//   -DCUBTUNE_OFF_merge_sort_pairs
//   -DCUBTUNE_OFF_radix_sort_pairs
//   -DCUBTUNE_OFF_reduce_by_key
//   -DCUBTUNE_OFF_scan_by_key
//   -DCUBTUNE_OFF_scan_deterministic
//   -DCUBTUNE_OFF_scan_inclusive
//   -DCUBTUNE_OFF_segmented_radix_sort
//   -DCUBTUNE_OFF_segmented_radix_sort_pairs
//   -DCUBTUNE_OFF_segmented_reduce_fixed
//   -DCUBTUNE_OFF_segmented_scan
//   -DCUBTUNE_OFF_segmented_sort_pairs
//   -DCUBTUNE_OFF_unique_by_key
//
// ROUNDING: reduce_by_key of I32/F32 combines its items in another order, so the last bits of a result can change.
// ROUNDING: scan_deterministic of F32 combines its items in another order, so the last bits of a result can change.
//
// REPLAYED: some of these results come from a recording, not from the GPU of the machine that exported them.

#pragma once

#if defined(__CUDACC__) && !defined(__CUDACC_RTC__) && !defined(CUBTUNE_OFF)
#if __has_include(<cuda/std/__cccl/version.h>)
#  include <cuda/std/__cccl/version.h>
#endif
#if !defined(CCCL_VERSION) || CCCL_VERSION != 3005000
#  pragma message("cubtune: this drop-in header is for CCCL 3.5.0, and leaves any other as it is")
#elif __cplusplus < 201703L || !defined(__cpp_exceptions)
#  pragma message("cubtune: this drop-in header does nothing in a file without C++17 or exceptions, which CUB needs")
#elif defined(CUBTUNE_HAS_DROP_IN)
#  pragma message("cubtune: this drop-in header comes after another, and does nothing")
#elif defined(CUB_VERSION)
#  pragma message("cubtune: this drop-in header comes after CUB, and leaves it as it is; pass it first, to -include")
#else
#define CUBTUNE_HAS_DROP_IN
#define cubtune_4021db4c1461_is_active

#include <cub/config.cuh>
#include <cub/detail/choose_offset.cuh>
#include <cub/util_device.cuh>
#include <cub/util_type.cuh>

#include <thrust/type_traits/is_contiguous_iterator.h>
#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <cuda/__functional/maximum.h>
#include <cuda/__functional/minimum.h>
#include <cuda/std/__execution/env.h>
#include <cuda/std/__functional/operations.h>
#include <cuda/std/array>

#include <climits>
#include <cstdio>

// CUB's functions get other symbols here than in files without this header, so that the linker keeps both.
#ifdef __CUDACC_RDC__
#  define CUBTUNE_TAG __attribute__((abi_tag("cubtune_4021db4c1461_rdc")))
#else
#  define CUBTUNE_TAG __attribute__((abi_tag("cubtune_4021db4c1461")))
#endif
CUB_NAMESPACE_BEGIN
struct CUBTUNE_TAG DeviceCopy;
struct CUBTUNE_TAG DeviceFind;
struct CUBTUNE_TAG DeviceHistogram;
struct CUBTUNE_TAG DeviceMergeSort;
struct CUBTUNE_TAG DeviceRadixSort;
struct CUBTUNE_TAG DeviceReduce;
struct CUBTUNE_TAG DeviceScan;
struct CUBTUNE_TAG DeviceSegmentedRadixSort;
struct CUBTUNE_TAG DeviceSegmentedReduce;
struct CUBTUNE_TAG DeviceSegmentedScan;
struct CUBTUNE_TAG DeviceSegmentedSort;
struct CUBTUNE_TAG DeviceSelect;
CUB_NAMESPACE_END

namespace cubtune_4021db4c1461
{
namespace cub = CUB_NS_QUALIFIER;

namespace detail
{
#ifdef __CUDACC_RDC__
[[maybe_unused]] static constexpr bool is_relocatable = true;
#else
[[maybe_unused]] static constexpr bool is_relocatable = false;
#endif
#if defined(CUBTUNE_FROM_PTX) && CUBTUNE_FROM_PTX
[[maybe_unused]] static constexpr bool is_from_ptx = true;
#else
[[maybe_unused]] static constexpr bool is_from_ptx = false;
#endif

template <class T, class OffsetT, class MeasuredT, int MeasuredOffsetSize>
inline constexpr bool is_target =
  cuda::std::is_same_v<cuda::std::remove_cv_t<T>, MeasuredT> && cuda::std::is_integral_v<OffsetT>
  && sizeof(OffsetT) == MeasuredOffsetSize;

template <int Arch, int... Compiled>
inline constexpr bool is_among = ((10 * Arch == Compiled) || ...);

template <int Arch>
static constexpr bool is_compiled_for = is_among<Arch, __CUDA_ARCH_LIST__>;

// Whether CUB would choose its policy for this compute capability. Calls from a kernel were not measured.
template <int Arch>
CUB_RUNTIME_FUNCTION static bool runs_as()
{
  bool is_on_host = false;
  NV_IF_TARGET(NV_IS_HOST, (is_on_host = true;))
  cuda::compute_capability cc{};
  return is_on_host && cub::detail::ptx_compute_cap(cc) == cudaSuccess
      && cc == cuda::compute_capability{Arch / 10, Arch % 10};
}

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
} // namespace detail

// What the conditions of the hooks below are made of.
namespace conditions
{
template <class T>
#ifdef CUBTUNE_KEEP_ROUNDING
static constexpr bool may_reorder = cuda::std::is_integral_v<T>;
#else
static constexpr bool may_reorder = true;
#endif

// A pointer, or an iterator of Thrust's that stands for one.
template <class IteratorT, class T>
inline constexpr bool is_array_of =
  cuda::std::is_same_v<THRUST_NS_QUALIFIER::try_unwrap_contiguous_iterator_t<IteratorT>, T*>
  || cuda::std::is_same_v<THRUST_NS_QUALIFIER::try_unwrap_contiguous_iterator_t<IteratorT>, const T*>;

template <class... IteratorT>
inline constexpr bool are_arrays = (is_array_of<IteratorT, cub::detail::it_value_t<IteratorT>> && ...);

// Any integers that are as wide as the count.
template <class IteratorT, class OffsetT, class T = cub::detail::it_value_t<IteratorT>,
    bool = cuda::std::is_integral_v<T>>
inline constexpr bool is_array_of_counts = false;

template <class IteratorT, class OffsetT, class T>
inline constexpr bool is_array_of_counts<IteratorT, OffsetT, T, true> = are_arrays<IteratorT>
    && sizeof(T) == sizeof(OffsetT);

template <class IteratorT>
inline constexpr bool are_flags = is_array_of_counts<IteratorT, bool>;

// The type of the sum of two. An output iterator's T can be void.
template <class T>
using promoted_t = cuda::std::conditional_t<(
    sizeof(cuda::std::conditional_t<cuda::std::is_integral_v<T>, T, int>) < sizeof(int)), int, T>;

template <class OpT>
inline constexpr bool only_compares =
  cuda::std::is_same_v<OpT, cuda::std::less<>> || cuda::std::is_same_v<OpT, cuda::std::equal_to<>>
  || cuda::std::is_same_v<OpT, cuda::minimum<>> || cuda::std::is_same_v<OpT, cuda::maximum<>>;

// Operator<T> does what Operator<> does, unless it narrows the result.
template <class OpT, template <class> class Operator, class T>
inline constexpr bool is_operator =
  cuda::std::is_same_v<OpT, Operator<void>>
  || (cuda::std::is_same_v<OpT, Operator<T>>
      && (only_compares<Operator<void>> || cuda::std::is_same_v<promoted_t<T>, T>));

// The same for the operator of a space, which may be any type.
template <class OpT, class Measured, class T>
inline constexpr bool is_like = cuda::std::is_same_v<OpT, Measured>;

template <class OpT, template <class> class Operator, class T>
inline constexpr bool is_like<OpT, Operator<void>, T> = is_operator<OpT, Operator, T>;

template <size_t Size>
using unsigned_of_size_t = cuda::std::conditional_t<Size == 1, cuda::std::uint8_t,
    cuda::std::conditional_t<Size == 2, cuda::std::uint16_t, cuda::std::uint32_t>>;

// A sort only moves its values, so a plain struct counts as the type of its size and alignment that can be tuned.
template <class V, size_t Size = sizeof(V), size_t Word = Size & (~Size + 1), class = void>
struct moved_as
{
  using type = V;
};

template <class V, size_t Size, size_t Word>
struct moved_as<V, Size, Word,
  cuda::std::enable_if_t<cuda::std::is_class_v<V> && !cuda::std::is_empty_v<V> && cuda::std::is_trivially_copyable_v<V>
      && Size <= 16 && alignof(V) == Word>>
{
  using type =
    cuda::std::conditional_t<Size != Word, cuda::std::array<unsigned_of_size_t<Word>, Size / Word>,
    cuda::std::conditional_t<Size == 16, __int128_t,
    cuda::std::conditional_t<Size == 8, cuda::std::int64_t, cuda::std::make_signed_t<unsigned_of_size_t<Size>>>>>;
};

// Buffers of values as that type, until the end of the full expression. A struct's kernels can take twice the
// registers.
template <class ValueT>
struct as_measured
{
  using V = typename moved_as<ValueT>::type;

  cub::DoubleBuffer<ValueT>& given;
  cub::DoubleBuffer<V> measured{};

  template <class From, class To>
  CUB_RUNTIME_FUNCTION static void copy(const cub::DoubleBuffer<From>& from, cub::DoubleBuffer<To>& to)
  {
    to.d_buffers[0] = reinterpret_cast<To*>(from.d_buffers[0]);
    to.d_buffers[1] = reinterpret_cast<To*>(from.d_buffers[1]);
    to.selector     = from.selector;
  }
  CUB_RUNTIME_FUNCTION explicit as_measured(cub::DoubleBuffer<ValueT>& values) : given(values)
  {
    copy(given, measured);
  }
  CUB_RUNTIME_FUNCTION ~as_measured()
  {
    copy(measured, given);
  }
  CUB_RUNTIME_FUNCTION cub::DoubleBuffer<V>& buffers()
  {
    return measured;
  }
};

// For CUB's functions that look their selector up by its policy's struct.
template <class PolicyStruct, class Selector>
using tuning_env = cuda::std::execution::env<cuda::std::execution::prop<PolicyStruct, Selector>>;

// Another selector in the wrapper that CUB has put around one.
template <class Selector, class... Wrapped>
struct rewrapped
{
  using type = void;
};

template <class Selector, template <class> class Wrapper, class Old>
struct rewrapped<Selector, Wrapper<Old>>
{
  using type = Wrapper<Selector>;
};

// The policies were measured with pointers.
template <class Argument>
CUB_RUNTIME_FUNCTION decltype(auto) unwrapped(Argument& argument)
{
  if constexpr (THRUST_NS_QUALIFIER::is_contiguous_iterator_v<Argument>)
  {
    return THRUST_NS_QUALIFIER::unwrap_contiguous_iterator(argument);
  }
  else
  {
    return (argument);
  }
}

template <class T>
CUB_RUNTIME_FUNCTION bool are_apart(const cub::DoubleBuffer<T>& buffers)
{
  return buffers.d_buffers[0] != buffers.d_buffers[1] || buffers.d_buffers[0] == nullptr;
}

CUB_RUNTIME_FUNCTION inline bool is_captured([[maybe_unused]] cudaStream_t stream)
{
  bool captured = false;
  NV_IF_TARGET(NV_IS_HOST,
               (cudaStreamCaptureStatus status{};
                captured = cudaStreamIsCapturing(stream, &status) != cudaSuccess
                    || status != cudaStreamCaptureStatusNone;))
  return captured;
}
} // namespace conditions

CUB_RUNTIME_FUNCTION static inline void trace([[maybe_unused]] const char* algorithm, [[maybe_unused]] bool fits)
{
#ifdef CUBTUNE_TRACE
  NV_IF_TARGET(NV_IS_HOST,
               (std::fprintf(stderr, "cubtune: %s %s\n", algorithm,
                   fits ? "is tuned" : "has too little storage to be tuned");))
#endif
}

// The size that this gives suits CUB's default too, which is what a call gets whose storage is too small for the
// policy. So a size can be asked for in any file, and for the largest input only.
template <class Tuning, class WithPolicy, class WithDefault>
CUB_RUNTIME_FUNCTION static cudaError_t within_storage(
  const char* algorithm, void* storage, size_t& bytes, Tuning tuning, WithPolicy with_policy, WithDefault with_default)
{
  size_t needed = 0;
  if (with_policy(tuning, nullptr, needed) != cudaSuccess)
  {
    return with_default(storage, bytes);
  }
  if (storage == nullptr)
  {
    const cudaError_t error = with_default(nullptr, bytes);
    bytes                   = needed > bytes ? needed : bytes;
    return error;
  }
  trace(algorithm, needed <= bytes);
  return needed <= bytes ? with_policy(tuning, storage, bytes) : with_default(storage, bytes);
}
} // namespace cubtune_4021db4c1461

// cub/device/dispatch/dispatch_batch_memcpy.cuh, whose functions are set aside under other names and defined anew.
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_batch_memcpy.cuh>
#undef dispatch

namespace cubtune_4021db4c1461
{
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
CUB_RUNTIME_FUNCTION static cudaError_t batched_copy_rules([[maybe_unused]] long long buffers,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::batch_memcpy
{
template <CopyAlg Kind, class BlockOffsetT, class SourcesT, class DestinationsT, class SizesT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  SourcesT d_sources, DestinationsT d_destinations, SizesT d_sizes, cuda::std::int64_t num_ranges, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = cuda::std::remove_cv_t<cuda::std::remove_pointer_t<it_value_t<SourcesT>>>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::batch_memcpy::cubtune_untuned_dispatch<Kind, BlockOffsetT>(
      storage, bytes, d_sources, d_destinations, d_sizes, num_ranges, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::batch_memcpy::cubtune_untuned_dispatch<Kind, BlockOffsetT>(
      storage, bytes, unwrapped(d_sources), unwrapped(d_destinations), unwrapped(d_sizes), unwrapped(num_ranges),
          unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_batched_copy
  {
    using TunedOffsetT = it_value_t<SizesT>;
    if constexpr (tuned::batched_copy_is_tuned<T, TunedOffsetT>
                  && (Kind == CopyAlg::Copy && (is_array_of<SourcesT, T*> || is_array_of<SourcesT, const T*>)
                      && is_array_of<DestinationsT, T*> && are_arrays<SizesT>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("batched_copy", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::batched_copy_rules<T, TunedOffsetT>(
            static_cast<long long>(num_ranges), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_batched_copy
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::batch_memcpy
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_find_bound_sorted_values.cuh, whose functions are set aside under other names and
// defined anew.
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_find_bound_sorted_values.cuh>
#undef dispatch

namespace cubtune_4021db4c1461
{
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
CUB_RUNTIME_FUNCTION static cudaError_t find_lower_bound_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::find_bound_sorted_values
{
template <class Mode, class RangeT, class ValuesT, class OutputIteratorT, class OffsetT, class OpT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  RangeT d_range, OffsetT range_num_items, ValuesT d_values, OffsetT values_num_items, OutputIteratorT d_out,
      OpT compare_op, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<RangeT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::find_bound_sorted_values::cubtune_untuned_dispatch<Mode>(
      storage, bytes, d_range, range_num_items, d_values, values_num_items, d_out, compare_op, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::find_bound_sorted_values::cubtune_untuned_dispatch<Mode>(
      storage, bytes, unwrapped(d_range), unwrapped(range_num_items), unwrapped(d_values), unwrapped(values_num_items),
          unwrapped(d_out), unwrapped(compare_op), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_find_lower_bound
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::find_lower_bound_is_tuned<T, TunedOffsetT>
                  && (is_array_of<RangeT, T> && is_array_of<ValuesT, T> && is_array_of_counts<OutputIteratorT, OffsetT>
                      && is_operator<OpT, cuda::std::less, T>) && (cuda::std::is_same_v<Mode, lower_bound_mode>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, T>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("find_lower_bound", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::find_lower_bound_rules<T, TunedOffsetT>(
            static_cast<long long>(range_num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_find_lower_bound
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::find_bound_sorted_values
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_histogram.cuh, whose functions are set aside under other names and defined anew.
#define dispatch_even cubtune_untuned_dispatch_even
#define dispatch_range cubtune_untuned_dispatch_range
#include <cub/device/dispatch/dispatch_histogram.cuh>
#undef dispatch_even
#undef dispatch_range

namespace cubtune_4021db4c1461
{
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
CUB_RUNTIME_FUNCTION static cudaError_t histogram_even_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long bins, [[maybe_unused]] Call call, Untuned untuned)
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

template <class T, class OffsetT>
static constexpr bool histogram_range_is_tuned =
  (is_target<T, OffsetT, cuda::std::int8_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
CUB_RUNTIME_FUNCTION static cudaError_t histogram_range_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long bins, [[maybe_unused]] Call call, Untuned untuned)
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
  return untuned();
}
} // namespace detail
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::histogram
{
template <int Channels, int Active, class SamplesT, class CounterT, class LevelT, class OffsetT, class IsByteT,
    class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch_even(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  SamplesT d_samples, cuda::std::array<CounterT*, Active> d_histograms, cuda::std::array<int, Active> num_output_levels,
      cuda::std::array<LevelT, Active> lower_level, cuda::std::array<LevelT, Active> upper_level, OffsetT num_pixels,
      OffsetT num_rows, OffsetT row_stride, cudaStream_t stream, IsByteT is_byte,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<SamplesT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::histogram::cubtune_untuned_dispatch_even<Channels, Active>(
      storage, bytes, d_samples, d_histograms, num_output_levels, lower_level, upper_level, num_pixels, num_rows,
          row_stride, stream, is_byte, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::histogram::cubtune_untuned_dispatch_even<Channels, Active>(
      storage, bytes, unwrapped(d_samples), unwrapped(d_histograms), unwrapped(num_output_levels),
          unwrapped(lower_level), unwrapped(upper_level), unwrapped(num_pixels), unwrapped(num_rows),
          unwrapped(row_stride), unwrapped(stream), unwrapped(is_byte), tuning);
  };

#ifndef CUBTUNE_OFF_histogram_even
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::histogram_even_is_tuned<T, TunedOffsetT>
                  && (is_array_of<SamplesT, T> && Channels == 1 && Active == 1)
                      && (cuda::std::is_same_v<CounterT, int>
                      && (cuda::std::is_same_v<LevelT, T>
                      || (cuda::std::is_same_v<LevelT, int> && tuned::histogram_even_full_range<T, TunedOffsetT>))))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, CounterT, Channels, Active, true>>
          && ...))
      {
        [[maybe_unused]] const auto num_samples = num_pixels;
        [[maybe_unused]] const auto num_levels = num_output_levels[0];
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("histogram_even", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_rows == 1) && (cuda::std::is_same_v<LevelT, T> || num_levels == (sizeof(T) == 1 ? 257 : 65537)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::histogram_even_rules<T, TunedOffsetT>(
            static_cast<long long>(num_samples), static_cast<long long>(num_levels - 1), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
  {
    using TunedOffsetT = cuda::std::int64_t;
    if constexpr (tuned::histogram_even_is_tuned<T, TunedOffsetT>
                  && (is_array_of<SamplesT, T> && Channels == 1 && Active == 1)
                      && (cuda::std::is_same_v<CounterT, int>
                      && (cuda::std::is_same_v<LevelT, T>
                      || (cuda::std::is_same_v<LevelT, int> && tuned::histogram_even_full_range<T, TunedOffsetT>))))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, CounterT, Channels, Active, true>>
          && ...))
      {
        [[maybe_unused]] const auto num_samples = num_pixels;
        [[maybe_unused]] const auto num_levels = num_output_levels[0];
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("histogram_even", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_rows == 1) && (cuda::std::is_same_v<LevelT, T> || num_levels == (sizeof(T) == 1 ? 257 : 65537)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::histogram_even_rules<T, TunedOffsetT>(
            static_cast<long long>(num_samples), static_cast<long long>(num_levels - 1), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_histogram_even
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::histogram
namespace detail::histogram
{
template <int Channels, int Active, class SamplesT, class CounterT, class LevelT, class OffsetT, class IsByteT,
    class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch_range(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  SamplesT d_samples, cuda::std::array<CounterT*, Active> d_histograms, cuda::std::array<int, Active> num_output_levels,
      cuda::std::array<const LevelT*, Active> d_levels, OffsetT num_pixels, OffsetT num_rows, OffsetT row_stride,
      cudaStream_t stream, IsByteT is_byte,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<SamplesT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::histogram::cubtune_untuned_dispatch_range<Channels, Active>(
      storage, bytes, d_samples, d_histograms, num_output_levels, d_levels, num_pixels, num_rows, row_stride, stream,
          is_byte, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::histogram::cubtune_untuned_dispatch_range<Channels, Active>(
      storage, bytes, unwrapped(d_samples), unwrapped(d_histograms), unwrapped(num_output_levels), unwrapped(d_levels),
          unwrapped(num_pixels), unwrapped(num_rows), unwrapped(row_stride), unwrapped(stream), unwrapped(is_byte),
          tuning);
  };

#ifndef CUBTUNE_OFF_histogram_range
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::histogram_range_is_tuned<T, TunedOffsetT>
                  && (is_array_of<SamplesT, T> && Channels == 1 && Active == 1)
                      && (cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, CounterT, Channels, Active, false>>
          && ...))
      {
        [[maybe_unused]] const auto num_samples = num_pixels;
        [[maybe_unused]] const auto num_levels = num_output_levels[0];
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("histogram_range", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_rows == 1))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::histogram_range_rules<T, TunedOffsetT>(
            static_cast<long long>(num_samples), static_cast<long long>(num_levels - 1), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
  {
    using TunedOffsetT = cuda::std::int64_t;
    if constexpr (tuned::histogram_range_is_tuned<T, TunedOffsetT>
                  && (is_array_of<SamplesT, T> && Channels == 1 && Active == 1)
                      && (cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, CounterT, Channels, Active, false>>
          && ...))
      {
        [[maybe_unused]] const auto num_samples = num_pixels;
        [[maybe_unused]] const auto num_levels = num_output_levels[0];
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("histogram_range", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_rows == 1))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::histogram_range_rules<T, TunedOffsetT>(
            static_cast<long long>(num_samples), static_cast<long long>(num_levels - 1), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_histogram_range
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::histogram
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_merge_sort.cuh, whose functions are set aside under other names and defined anew.
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_merge_sort.cuh>
#undef dispatch

namespace cubtune_4021db4c1461
{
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
CUB_RUNTIME_FUNCTION static cudaError_t merge_sort_pairs_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::merge_sort
{
template <class KeysT, class ValuesT, class KeysOutT, class ValuesOutT, class OffsetT, class OpT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysT d_keys, ValuesT d_values, KeysOutT d_keys_out, ValuesOutT d_values_out, OffsetT num_items, OpT compare_op,
      cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<KeysT>;
  using V [[maybe_unused]] = it_value_t<ValuesT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::merge_sort::cubtune_untuned_dispatch(
      storage, bytes, d_keys, d_values, d_keys_out, d_values_out, num_items, compare_op, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::merge_sort::cubtune_untuned_dispatch(
      storage, bytes, unwrapped(d_keys), unwrapped(d_values), unwrapped(d_keys_out), unwrapped(d_values_out),
          unwrapped(num_items), unwrapped(compare_op), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_merge_sort_pairs
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::merge_sort_pairs_is_tuned<T, V, TunedOffsetT>
                  && (is_array_of<KeysT, T> && is_array_of<KeysOutT, T> && is_array_of<ValuesT, V>
                      && is_array_of<ValuesOutT, V>) && (is_like<OpT, cuda::std::less<>, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<KeysOutT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("merge_sort_pairs", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::merge_sort_pairs_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_merge_sort_pairs
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::merge_sort
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_segmented_radix_sort.cuh, whose functions are set aside under other names and defined
// anew.
#define dispatch cubtune_untuned_dispatch
#define DispatchSegmentedRadixSort cubtune_untuned_DispatchSegmentedRadixSort
#include <cub/device/dispatch/dispatch_segmented_radix_sort.cuh>
#undef dispatch
#undef DispatchSegmentedRadixSort

namespace cubtune_4021db4c1461
{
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
CUB_RUNTIME_FUNCTION static cudaError_t segmented_radix_sort_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long segment, [[maybe_unused]] Call call, Untuned untuned)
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
  decltype(decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::regular_pass.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_BASIC),
  decltype(decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_DIRECT),
  decltype(decltype(Policy::alternate_pass.load_modifier)::LOAD_CA),
  decltype(decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_BASIC),
  decltype(decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE),
  decltype(decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH),
  decltype(decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::alternate_pass.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_MATCH),
  decltype(decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING),
  decltype(decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
  decltype(decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_TRANSPOSE),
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

// regular_pass.threads_per_block=64,regular_pass.items_per_thread=5,regular_pass.load_algorithm=BLOCK_LOAD_DIRECT,
// regular_pass.load_modifier=LOAD_CA,regular_pass.rank_algorithm=RADIX_RANK_BASIC,
// regular_pass.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,regular_pass.radix_bits=5,alternate_pass.threads_per_block=64,
// alternate_pass.items_per_thread=5,alternate_pass.load_algorithm=BLOCK_LOAD_DIRECT,
// alternate_pass.load_modifier=LOAD_CA,alternate_pass.rank_algorithm=RADIX_RANK_BASIC,
// alternate_pass.scan_algorithm=BLOCK_SCAN_RAKING_MEMOIZE,alternate_pass.radix_bits=4
template <class T>
struct segmented_radix_sort_pairs_i32_i128_i32_sm90_1
{
  using Default = segmented_radix_sort_pairs_default<T, __int128_t, cuda::std::int32_t>;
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
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_BASIC,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 5,
        },
        .alternate_pass = {
          .threads_per_block = 64,
          .items_per_thread = 5,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_DIRECT,
          .load_modifier = decltype(Policy::alternate_pass.load_modifier)::LOAD_CA,
          .rank_algorithm = decltype(Policy::alternate_pass.rank_algorithm)::RADIX_RANK_BASIC,
          .scan_algorithm = decltype(Policy::alternate_pass.scan_algorithm)::BLOCK_SCAN_RAKING_MEMOIZE,
          .radix_bits = 4,
        },
      };
    }
    return Default{}(cc);
  }
};

// regular_pass.threads_per_block=192,regular_pass.items_per_thread=4,
// regular_pass.load_algorithm=BLOCK_LOAD_WARP_TRANSPOSE,regular_pass.load_modifier=LOAD_DEFAULT,
// regular_pass.rank_algorithm=RADIX_RANK_MATCH,regular_pass.scan_algorithm=BLOCK_SCAN_RAKING,regular_pass.radix_bits=7,
// alternate_pass.threads_per_block=192,alternate_pass.items_per_thread=4,
// alternate_pass.load_algorithm=BLOCK_LOAD_WARP_TRANSPOSE,alternate_pass.load_modifier=LOAD_DEFAULT,
// alternate_pass.rank_algorithm=RADIX_RANK_MATCH,alternate_pass.scan_algorithm=BLOCK_SCAN_RAKING,
// alternate_pass.radix_bits=6
template <class T>
struct segmented_radix_sort_pairs_i32_i128_i32_sm90_2
{
  using Default = segmented_radix_sort_pairs_default<T, __int128_t, cuda::std::int32_t>;
  using Policy  = policy_of<Default>;

  __host__ __device__ constexpr auto operator()(cuda::compute_capability cc) const -> Policy
  {
    if (cc == cuda::compute_capability{9, 0})
    {
      return Policy{
        .regular_pass = {
          .threads_per_block = 192,
          .items_per_thread = 4,
          .load_algorithm = decltype(Policy::regular_pass.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
          .load_modifier = decltype(Policy::regular_pass.load_modifier)::LOAD_DEFAULT,
          .rank_algorithm = decltype(Policy::regular_pass.rank_algorithm)::RADIX_RANK_MATCH,
          .scan_algorithm = decltype(Policy::regular_pass.scan_algorithm)::BLOCK_SCAN_RAKING,
          .radix_bits = 7,
        },
        .alternate_pass = {
          .threads_per_block = 192,
          .items_per_thread = 4,
          .load_algorithm = decltype(Policy::alternate_pass.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE,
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

// regular_pass.threads_per_block=128,regular_pass.items_per_thread=17,regular_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// regular_pass.load_modifier=LOAD_DEFAULT,regular_pass.rank_algorithm=RADIX_RANK_MATCH,
// regular_pass.scan_algorithm=BLOCK_SCAN_RAKING,regular_pass.radix_bits=7,alternate_pass.threads_per_block=128,
// alternate_pass.items_per_thread=17,alternate_pass.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// alternate_pass.load_modifier=LOAD_DEFAULT,alternate_pass.rank_algorithm=RADIX_RANK_MATCH,
// alternate_pass.scan_algorithm=BLOCK_SCAN_RAKING,alternate_pass.radix_bits=6
template <class T>
struct segmented_radix_sort_pairs_i32_i128_i32_sm90_3
{
  using Default = segmented_radix_sort_pairs_default<T, __int128_t, cuda::std::int32_t>;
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

template <class T, class V, class OffsetT>
static constexpr bool segmented_radix_sort_pairs_is_tuned =
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, __int128_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
CUB_RUNTIME_FUNCTION static cudaError_t segmented_radix_sort_pairs_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long segment, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_radix_sort_pairs_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // I32/I128 items, I32 offsets, sm_90
  // Score 2.030 (95% interval 1.998 to 2.063) over 24 workloads, and confirmed on 32 more between and
  // beyond them. Best 4.224x at elements=2^22,segment=2,layout=uniform,entropy=0.201; worst 1.185x at
  // elements=2^14,segment=128,layout=uniform,entropy=1.
  // Audited on 227 fresh inputs (sizes, small, sorted, reversed, nearly_sorted, constant, skewed,
  // few_values, long_runs, misaligned, warm, entropies, equal_segments, heavy_tailed_segments,
  // empty_segments, huge_segment): the worst is 0.984x, at
  // elements=131073,segment=23,layout=one_huge,entropy=1,data=single_bin,pointers=misaligned. It met
  // 687 more while it was chosen.
  // Where it lost too much, by up to 60.8% at
  // elements=32769,segment=4,layout=one_huge,entropy=0.201,data=long_runs,pointers=misaligned, the
  // region has gone back to CUB's default. Its figures count those regions as 1, and its audit leaves
  // them out.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, __int128_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 14) && elements <= (1 << 22) && segment <= 2)
      {
        return call(detail::segmented_radix_sort_pairs_i32_i128_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 14) && elements <= (1 << 15) && segment > 2 && segment <= 4)
      {
        return call(detail::segmented_radix_sort_pairs_i32_i128_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 16) && elements <= (1 << 22) && segment > 2 && segment <= 4)
      {
        return call(detail::segmented_radix_sort_pairs_i32_i128_i32_sm90_1<PlainT>{});
      }
      if (elements <= (1 << 24) && segment > 4 && segment <= 128)
      {
        return call(detail::segmented_radix_sort_pairs_i32_i128_i32_sm90_2<PlainT>{});
      }
      if (elements <= (1 << 24) && segment > 256 && segment <= 512)
      {
        return call(detail::segmented_radix_sort_pairs_i32_i128_i32_sm90_2<PlainT>{});
      }
      if (elements > (1 << 25) && elements <= (1 << 26) && segment > 112 && segment <= 128)
      {
        return call(detail::segmented_radix_sort_pairs_i32_i128_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 14) && elements <= (1 << 17) && segment > 512 && segment <= (1 << 15))
      {
        return call(detail::segmented_radix_sort_pairs_i32_i128_i32_sm90_3<PlainT>{});
      }
      if (elements > (1 << 17) && elements <= (1 << 26) && segment > 512 && segment <= (1 << 18))
      {
        return call(detail::segmented_radix_sort_pairs_i32_i128_i32_sm90_3<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::segmented_radix_sort
{
template <SortOrder Order, class SegmentSizeT, class KeyT, class ValueT, class BeginT, class EndT,
    class DecomposerT = identity_decomposer_t, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  DoubleBuffer<KeyT>& d_keys, DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, BeginT d_begin_offsets, EndT d_end_offsets, int begin_bit, int end_bit,
      bool may_overwrite, cudaStream_t stream, DecomposerT decomposer = {},
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = KeyT;
  using V [[maybe_unused]] = typename moved_as<ValueT>::type;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::segmented_radix_sort::cubtune_untuned_dispatch<Order, SegmentSizeT>(
      storage, bytes, d_keys, d_values, num_items, num_segments, d_begin_offsets, d_end_offsets, begin_bit, end_bit,
          may_overwrite, stream, decomposer, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return segmented_radix_sort::cubtune_untuned_dispatch<Order, SegmentSizeT>(storage, bytes, d_keys,
        as_measured<ValueT>{d_values}.buffers(), num_items, num_segments, unwrapped(d_begin_offsets),
        unwrapped(d_end_offsets), begin_bit, end_bit, may_overwrite, stream, decomposer, tuning);
  };

#ifndef CUBTUNE_OFF_segmented_radix_sort
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_radix_sort_is_tuned<T, TunedOffsetT>
                  && (cuda::std::is_same_v<DecomposerT, identity_decomposer_t>
                      && cuda::std::is_same_v<it_value_t<BeginT>, it_value_t<EndT>>)
                      && (cuda::std::is_same_v<V, NullType> && Order == SortOrder::Ascending
                      && are_arrays<BeginT, EndT>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, cuda::std::execution::env<>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("segmented_radix_sort", d_temp_storage, temp_storage_bytes,
              tuning_env<SegmentedRadixSortPolicy, Policy>{}, with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values)) && (begin_bit == 0 && end_bit == 8 * sizeof(T)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_radix_sort_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items),
                static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_segmented_radix_sort

#ifndef CUBTUNE_OFF_segmented_radix_sort_pairs
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_radix_sort_pairs_is_tuned<T, V, TunedOffsetT>
                  && (cuda::std::is_same_v<DecomposerT, identity_decomposer_t>
                      && cuda::std::is_same_v<it_value_t<BeginT>, it_value_t<EndT>>)
                      && (Order == SortOrder::Ascending && are_arrays<BeginT, EndT>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, cuda::std::execution::env<>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("segmented_radix_sort_pairs", d_temp_storage,
              temp_storage_bytes, tuning_env<SegmentedRadixSortPolicy, Policy>{}, with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values)) && (begin_bit == 0 && end_bit == 8 * sizeof(T)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_radix_sort_pairs_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items),
                static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_segmented_radix_sort_pairs
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::segmented_radix_sort
namespace detail::segmented_radix_sort
{
_CCCL_SUPPRESS_DEPRECATED_PUSH
template <SortOrder Order, class KeyT, class ValueT, class BeginT, class EndT, class SegmentSizeT, class... Selector>
struct CUBTUNE_TAG DispatchSegmentedRadixSort : cubtune_untuned_DispatchSegmentedRadixSort<Order, KeyT, ValueT, BeginT,
    EndT, SegmentSizeT, Selector...>
{
using untuned = cubtune_untuned_DispatchSegmentedRadixSort<Order, KeyT, ValueT, BeginT, EndT, SegmentSizeT,
    Selector...>;
using untuned::untuned;
using untuned::Dispatch;

CUB_RUNTIME_FUNCTION static cudaError_t Dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  DoubleBuffer<KeyT>& d_keys, DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, BeginT d_begin_offsets, EndT d_end_offsets, int begin_bit, int end_bit,
      bool may_overwrite, cudaStream_t stream)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = KeyT;
  using V [[maybe_unused]] = typename moved_as<ValueT>::type;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return untuned::Dispatch(storage, bytes, d_keys, d_values, num_items, num_segments, d_begin_offsets, d_end_offsets,
        begin_bit, end_bit, may_overwrite, stream);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return segmented_radix_sort::dispatch<Order, SegmentSizeT>(storage, bytes, d_keys,
        as_measured<ValueT>{d_values}.buffers(), num_items, num_segments, unwrapped(d_begin_offsets),
        unwrapped(d_end_offsets), begin_bit, end_bit, may_overwrite, stream, identity_decomposer_t{}, tuning);
  };

#ifndef CUBTUNE_OFF_segmented_radix_sort
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_radix_sort_is_tuned<T, TunedOffsetT>
                  && (cuda::std::is_same_v<SegmentSizeT, int>
                      && cuda::std::is_same_v<it_value_t<BeginT>, it_value_t<EndT>>)
                      && (cuda::std::is_same_v<V, NullType> && Order == SortOrder::Ascending
                      && are_arrays<BeginT, EndT>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, void> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("segmented_radix_sort", d_temp_storage, temp_storage_bytes,
              tuning_env<SegmentedRadixSortPolicy, Policy>{}, with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values)) && (begin_bit == 0 && end_bit == 8 * sizeof(T)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_radix_sort_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items),
                static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_segmented_radix_sort

#ifndef CUBTUNE_OFF_segmented_radix_sort_pairs
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_radix_sort_pairs_is_tuned<T, V, TunedOffsetT>
                  && (cuda::std::is_same_v<SegmentSizeT, int>
                      && cuda::std::is_same_v<it_value_t<BeginT>, it_value_t<EndT>>)
                      && (Order == SortOrder::Ascending && are_arrays<BeginT, EndT>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, void> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("segmented_radix_sort_pairs", d_temp_storage,
              temp_storage_bytes, tuning_env<SegmentedRadixSortPolicy, Policy>{}, with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values)) && (begin_bit == 0 && end_bit == 8 * sizeof(T)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_radix_sort_pairs_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items),
                static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_segmented_radix_sort_pairs
  return with_default(d_temp_storage, temp_storage_bytes);
}
};
_CCCL_SUPPRESS_DEPRECATED_POP
} // namespace detail::segmented_radix_sort
using detail::segmented_radix_sort::DispatchSegmentedRadixSort;
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_radix_sort.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_segmented_radix_sort.cuh>
#define dispatch cubtune_untuned_dispatch
#define DispatchRadixSort cubtune_untuned_DispatchRadixSort
#include <cub/device/dispatch/dispatch_radix_sort.cuh>
#undef dispatch
#undef DispatchRadixSort

namespace cubtune_4021db4c1461
{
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

template <class T, class V, class OffsetT>
static constexpr bool radix_sort_pairs_is_tuned =
  (is_target<T, OffsetT, cuda::std::uint64_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int8_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
CUB_RUNTIME_FUNCTION static cudaError_t radix_sort_pairs_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
  return untuned();
}
} // namespace detail
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::radix_sort
{
template <SortOrder Order, class KeyT, class ValueT, class OffsetT, class DecomposerT = identity_decomposer_t,
    class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  DoubleBuffer<KeyT>& d_keys, DoubleBuffer<ValueT>& d_values, OffsetT num_items, int begin_bit, int end_bit,
      bool may_overwrite, cudaStream_t stream, DecomposerT decomposer = {},
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = KeyT;
  using V [[maybe_unused]] = typename moved_as<ValueT>::type;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::radix_sort::cubtune_untuned_dispatch<Order>(
      storage, bytes, d_keys, d_values, num_items, begin_bit, end_bit, may_overwrite, stream, decomposer, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return radix_sort::cubtune_untuned_dispatch<Order>(storage, bytes, d_keys, as_measured<ValueT>{d_values}.buffers(),
        num_items, begin_bit, end_bit, may_overwrite, stream, decomposer, tuning);
  };

#ifndef CUBTUNE_OFF_radix_sort_pairs
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::radix_sort_pairs_is_tuned<T, V, TunedOffsetT>
                  && (cuda::std::is_same_v<DecomposerT, identity_decomposer_t>) && (Order == SortOrder::Ascending))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<KeyT, ValueT, OffsetT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("radix_sort_pairs", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values)) && (begin_bit == 0 && end_bit == 8 * sizeof(T)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::radix_sort_pairs_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_radix_sort_pairs
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::radix_sort
namespace detail::radix_sort
{
_CCCL_SUPPRESS_DEPRECATED_PUSH
template <SortOrder Order, class KeyT, class ValueT, class OffsetT, class DecomposerT = identity_decomposer_t,
    class... Selector>
struct CUBTUNE_TAG DispatchRadixSort : cubtune_untuned_DispatchRadixSort<Order, KeyT, ValueT, OffsetT, DecomposerT,
    Selector...>
{
using untuned = cubtune_untuned_DispatchRadixSort<Order, KeyT, ValueT, OffsetT, DecomposerT, Selector...>;
using untuned::untuned;
using untuned::Dispatch;

CUB_RUNTIME_FUNCTION static cudaError_t Dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  DoubleBuffer<KeyT>& d_keys, DoubleBuffer<ValueT>& d_values, OffsetT num_items, int begin_bit, int end_bit,
      bool may_overwrite, cudaStream_t stream)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = KeyT;
  using V [[maybe_unused]] = typename moved_as<ValueT>::type;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return untuned::Dispatch(storage, bytes, d_keys, d_values, num_items, begin_bit, end_bit, may_overwrite, stream);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return radix_sort::dispatch<Order>(storage, bytes, d_keys, as_measured<ValueT>{d_values}.buffers(),
        static_cast<choose_offset_t<OffsetT>>(num_items), begin_bit, end_bit, may_overwrite, stream,
        identity_decomposer_t{}, tuning);
  };

#ifndef CUBTUNE_OFF_radix_sort_pairs
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::radix_sort_pairs_is_tuned<T, V, TunedOffsetT>
                  && (cuda::std::is_same_v<DecomposerT, identity_decomposer_t>) && (Order == SortOrder::Ascending))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, void> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("radix_sort_pairs", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values)) && (begin_bit == 0 && end_bit == 8 * sizeof(T)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::radix_sort_pairs_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_radix_sort_pairs
  return with_default(d_temp_storage, temp_storage_bytes);
}
};
_CCCL_SUPPRESS_DEPRECATED_POP
} // namespace detail::radix_sort
using detail::radix_sort::DispatchRadixSort;
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_scan.cuh, whose functions are set aside under other names and defined anew.
#define dispatch cubtune_untuned_dispatch
#define dispatch_with_accum cubtune_untuned_dispatch_with_accum
#define DispatchScan cubtune_untuned_DispatchScan
#include <cub/device/dispatch/dispatch_scan.cuh>
#undef dispatch
#undef dispatch_with_accum
#undef DispatchScan

namespace cubtune_4021db4c1461
{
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
CUB_RUNTIME_FUNCTION static cudaError_t scan_deterministic_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::lookback.store_algorithm)::BLOCK_STORE_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
  decltype(decltype(Policy::lookback.lookback_delay.kind)::fixed_delay),
  decltype(decltype(Policy::algorithm)::lookahead),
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

// wrps_1.lbi_8.ipt_150.lbs_-2.bis_-2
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

template <class T, class OffsetT>
static constexpr bool scan_inclusive_is_tuned =
  (is_target<T, OffsetT, cuda::std::int8_t, 4> && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
CUB_RUNTIME_FUNCTION static cudaError_t scan_inclusive_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<scan_inclusive_default<PlainT, OffsetT>>;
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
  // Score 1.153 (95% interval 1.139 to 1.168) over 2 workloads, and confirmed on 1 more between and
  // beyond them. Best 1.283x at elements=3*2^28; worst 1.258x at elements=2^28.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm): the worst is 0.992x, at
  // elements=111214841,data=sorted,pointers=misaligned. It met 76 more while it was chosen.
  // Built with -rdc=true, 1 of its policies loses (0.599x at elements=2^28), so such a build gets CUB's
  // default in its place. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, cuda::std::int32_t, 4> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 26) && elements <= (1 << 30))
      {
        if constexpr (!(detail::is_relocatable))
        {
          return call(detail::scan_inclusive_i32_i32_sm90_1<PlainT>{});
        }
      }
    }
  }
  return untuned();
}
} // namespace detail
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::scan
{
template <ForceInclusive Inclusive = ForceInclusive::No, bool Stable = false, class InputIteratorT,
    class OutputIteratorT, class OpT, class InitT, class OffsetT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OpT scan_op, InitT init, OffsetT num_items, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<InputIteratorT>;
  using V [[maybe_unused]] = it_value_t<OutputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::scan::cubtune_untuned_dispatch<Inclusive, Stable>(
      storage, bytes, d_in, d_out, scan_op, init, num_items, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::scan::cubtune_untuned_dispatch<Inclusive, Stable>(
      storage, bytes, unwrapped(d_in), unwrapped(d_out), unwrapped(scan_op), unwrapped(init), unwrapped(num_items),
          unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_scan_deterministic
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_deterministic_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && Inclusive == ForceInclusive::No && Stable)
                      && (cuda::std::is_same_v<V, T> && is_operator<OpT, cuda::std::plus, T>
                      && cuda::std::is_same_v<InitT, InputValue<T>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, OutputIteratorT, cuda::std::__accumulator_t<OpT, T, T>, OffsetT,
          OpT, Stable>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("scan_deterministic", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_deterministic_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_deterministic

#ifndef CUBTUNE_OFF_scan_inclusive
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_inclusive_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && Inclusive == ForceInclusive::No && !Stable)
                      && (cuda::std::is_same_v<V, T> && is_operator<OpT, cuda::std::plus, T>
                      && cuda::std::is_same_v<InitT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, OutputIteratorT, cuda::std::__accumulator_t<OpT, T, T>, OffsetT,
          OpT, Stable>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("scan_inclusive", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_inclusive_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_inclusive
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::scan
namespace detail::scan
{
template <class AccumT, ForceInclusive Inclusive = ForceInclusive::No, bool Stable = false, class InputIteratorT,
    class OutputIteratorT, class OpT, class InitT, class OffsetT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch_with_accum(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OpT scan_op, InitT init, OffsetT num_items, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<InputIteratorT>;
  using V [[maybe_unused]] = it_value_t<OutputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::scan::cubtune_untuned_dispatch_with_accum<AccumT, Inclusive, Stable>(
      storage, bytes, d_in, d_out, scan_op, init, num_items, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::scan::cubtune_untuned_dispatch_with_accum<AccumT, Inclusive, Stable>(
      storage, bytes, unwrapped(d_in), unwrapped(d_out), unwrapped(scan_op), unwrapped(init), unwrapped(num_items),
          unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_scan_inclusive
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_inclusive_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && Inclusive == ForceInclusive::No && !Stable)
                      && (cuda::std::is_same_v<V, T> && is_operator<OpT, cuda::std::plus, T>
                      && cuda::std::is_same_v<InitT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, OutputIteratorT, cuda::std::__accumulator_t<OpT, T, T>, OffsetT,
          OpT, Stable>> && ...) && (cuda::std::is_same_v<AccumT, cuda::std::__accumulator_t<OpT, T, T>>))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("scan_inclusive", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_inclusive_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_inclusive
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::scan
namespace detail::scan
{
_CCCL_SUPPRESS_DEPRECATED_PUSH
template <class InputIteratorT, class OutputIteratorT, class OpT, class InitT, class OffsetT,
    class AccumT = cuda::std::__accumulator_t<OpT, it_value_t<InputIteratorT>,
    cuda::std::conditional_t< cuda::std::is_same_v<InitT, NullType>, it_value_t<InputIteratorT>,
    typename InitT::value_type>>, ForceInclusive Inclusive = ForceInclusive::No, class... Selector>
struct CUBTUNE_TAG DispatchScan : cubtune_untuned_DispatchScan<InputIteratorT, OutputIteratorT, OpT, InitT, OffsetT,
    AccumT, Inclusive, Selector...>
{
using untuned = cubtune_untuned_DispatchScan<InputIteratorT, OutputIteratorT, OpT, InitT, OffsetT, AccumT, Inclusive,
    Selector...>;
using untuned::untuned;
using untuned::Dispatch;

CUB_RUNTIME_FUNCTION static cudaError_t Dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OpT scan_op, InitT init, OffsetT num_items, cudaStream_t stream)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<InputIteratorT>;
  using V [[maybe_unused]] = it_value_t<OutputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return untuned::Dispatch(storage, bytes, d_in, d_out, scan_op, init, num_items, stream);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return scan::dispatch_with_accum<AccumT>(storage, bytes, unwrapped(d_in), unwrapped(d_out), scan_op, init,
        static_cast<choose_offset_t<OffsetT>>(num_items), stream, tuning);
  };

#ifndef CUBTUNE_OFF_scan_inclusive
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_inclusive_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && Inclusive == ForceInclusive::No)
                      && (cuda::std::is_same_v<V, T> && is_operator<OpT, cuda::std::plus, T>
                      && cuda::std::is_same_v<InitT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, void> && ...)
          && (cuda::std::is_same_v<AccumT, cuda::std::__accumulator_t<OpT, T, T>>))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("scan_inclusive", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_inclusive_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_inclusive
  return with_default(d_temp_storage, temp_storage_bytes);
}
};
_CCCL_SUPPRESS_DEPRECATED_POP
} // namespace detail::scan
using detail::scan::DispatchScan;
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_reduce_by_key.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_reduce_by_key.cuh>
#undef dispatch

namespace cubtune_4021db4c1461
{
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
  decltype(decltype(Policy::lookback.load_algorithm)::BLOCK_LOAD_WARP_TRANSPOSE),
  decltype(decltype(Policy::lookback.scan_algorithm)::BLOCK_SCAN_WARP_SCANS),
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
  (is_target<T, OffsetT, cuda::std::int64_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int16_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
CUB_RUNTIME_FUNCTION static cudaError_t reduce_by_key_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::reduce_by_key
{
template <class KeysT, class KeysOutT, class ValuesT, class ValuesOutT, class CountT, class EqualT, class OpT,
    class OffsetT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysT d_keys, KeysOutT d_keys_out, ValuesT d_values, ValuesOutT d_values_out, CountT d_count, EqualT equality_op,
      OpT reduction_op, OffsetT num_items, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<KeysT>;
  using V [[maybe_unused]] = it_value_t<ValuesT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::reduce_by_key::cubtune_untuned_dispatch(
      storage, bytes, d_keys, d_keys_out, d_values, d_values_out, d_count, equality_op, reduction_op, num_items, stream,
          selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::reduce_by_key::cubtune_untuned_dispatch(
      storage, bytes, unwrapped(d_keys), unwrapped(d_keys_out), unwrapped(d_values), unwrapped(d_values_out),
          unwrapped(d_count), unwrapped(equality_op), unwrapped(reduction_op), unwrapped(num_items), unwrapped(stream),
          tuning);
  };

#ifndef CUBTUNE_OFF_reduce_by_key
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::reduce_by_key_is_tuned<T, V, TunedOffsetT> && may_reorder<V>
                  && (is_array_of<KeysT, T> && is_array_of<KeysOutT, T> && is_array_of<ValuesT, V>
                      && is_array_of<ValuesOutT, V>) && (is_operator<OpT, cuda::std::plus, V>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<OpT, cuda::std::__accumulator_t<OpT, V>, T>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("reduce_by_key", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::reduce_by_key_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_reduce_by_key
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::reduce_by_key
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_scan_by_key.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_scan_by_key.cuh>
#undef dispatch

namespace cubtune_4021db4c1461
{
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
  decltype(decltype(Policy::lookback.load_modifier)::LOAD_CA),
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
  (is_target<T, OffsetT, cuda::std::int64_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, __int128_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int16_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
CUB_RUNTIME_FUNCTION static cudaError_t scan_by_key_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<scan_by_key_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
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
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::scan_by_key
{
template <class AccumT = use_default, class KeysT, class ValuesT, class ValuesOutT, class EqualT, class OpT,
    class InitT, class OffsetT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysT d_keys, ValuesT d_values, ValuesOutT d_values_out, EqualT equality_op, OpT scan_op, InitT init,
      OffsetT num_items, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<KeysT>;
  using V [[maybe_unused]] = it_value_t<ValuesT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::scan_by_key::cubtune_untuned_dispatch<AccumT>(
      storage, bytes, d_keys, d_values, d_values_out, equality_op, scan_op, init, num_items, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::scan_by_key::cubtune_untuned_dispatch<AccumT>(
      storage, bytes, unwrapped(d_keys), unwrapped(d_values), unwrapped(d_values_out), unwrapped(equality_op),
          unwrapped(scan_op), unwrapped(init), unwrapped(num_items), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_scan_by_key
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_by_key_is_tuned<T, V, TunedOffsetT> && may_reorder<V>
                  && (are_arrays<KeysT, ValuesT> && is_array_of<ValuesOutT, V>
                      && is_operator<EqualT, cuda::std::equal_to, T>)
                      && (is_operator<OpT, cuda::std::plus, V> && cuda::std::is_same_v<InitT, V>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<T, cuda::std::__accumulator_t<OpT, V, V>, V, OpT>> && ...)
          && (cuda::std::is_same_v<AccumT, use_default>
          || cuda::std::is_same_v<AccumT, cuda::std::__accumulator_t<OpT, V, V>>))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("scan_by_key", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_by_key_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_by_key
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::scan_by_key
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_segmented_reduce.cuh, whose functions are set aside under other names and defined anew.
#define dispatch_fixed_size cubtune_untuned_dispatch_fixed_size
#include <cub/device/dispatch/dispatch_segmented_reduce.cuh>
#undef dispatch_fixed_size

namespace cubtune_4021db4c1461
{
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

template <class T, class OffsetT>
static constexpr bool segmented_reduce_fixed_is_tuned =
  (is_target<T, OffsetT, cuda::std::uint32_t, 4> && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class OffsetT, class Call, class Untuned>
CUB_RUNTIME_FUNCTION static cudaError_t segmented_reduce_fixed_rules([[maybe_unused]] long long segments,
    [[maybe_unused]] long long segment, [[maybe_unused]] Call call, Untuned untuned)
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
  return untuned();
}
} // namespace detail
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::segmented_reduce
{
template <class AccumT = use_default, class InputIteratorT, class OutputIteratorT, class SizeT, class OpT, class InitT,
    class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch_fixed_size(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, cuda::std::int64_t num_segments, SizeT segment_size, OpT reduction_op,
      InitT init, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<InputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::segmented_reduce::cubtune_untuned_dispatch_fixed_size<AccumT>(
      storage, bytes, d_in, d_out, num_segments, segment_size, reduction_op, init, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::segmented_reduce::cubtune_untuned_dispatch_fixed_size<AccumT>(
      storage, bytes, unwrapped(d_in), unwrapped(d_out), unwrapped(num_segments), unwrapped(segment_size),
          unwrapped(reduction_op), unwrapped(init), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_segmented_reduce_fixed
  {
    using TunedOffsetT = cuda::std::int64_t;
    if constexpr (tuned::segmented_reduce_fixed_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (is_array_of<InputIteratorT, T> && is_array_of<OutputIteratorT, T>
                      && cuda::std::is_same_v<InitT, T>) && (is_operator<OpT, cuda::std::plus, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<cuda::std::__accumulator_t<OpT, T, T>, SizeT, OpT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("segmented_reduce_fixed", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((num_segments <= INT_MAX))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_reduce_fixed_rules<T, TunedOffsetT>(
            static_cast<long long>(num_segments), static_cast<long long>(segment_size), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
  {
    using TunedOffsetT = int;
    if constexpr (tuned::segmented_reduce_fixed_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (is_array_of<InputIteratorT, T> && is_array_of<OutputIteratorT, T>
                      && cuda::std::is_same_v<InitT, T>) && (is_operator<OpT, cuda::std::plus, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<cuda::std::__accumulator_t<OpT, T, T>, SizeT, OpT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("segmented_reduce_fixed", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((num_segments <= INT_MAX))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_reduce_fixed_rules<T, TunedOffsetT>(
            static_cast<long long>(num_segments), static_cast<long long>(segment_size), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_segmented_reduce_fixed
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::segmented_reduce
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_segmented_scan.cuh, whose functions are set aside under other names and defined anew.
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_segmented_scan.cuh>
#undef dispatch

namespace cubtune_4021db4c1461
{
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
CUB_RUNTIME_FUNCTION static cudaError_t segmented_scan_rules([[maybe_unused]] long long segments,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::segmented_scan
{
template <ForceInclusive Inclusive = ForceInclusive::No, class InputIteratorT, class OutputIteratorT, class BeginT,
    class EndT, class BeginOutT, class OpT, class InitT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, cuda::std::int64_t num_segments, BeginT d_begin_offsets,
      EndT d_end_offsets, BeginOutT d_out_offsets, OpT scan_op, InitT init, int segments_per_worker,
      worker kind_of_worker, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<InputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::segmented_scan::cubtune_untuned_dispatch<Inclusive>(
      storage, bytes, d_in, d_out, num_segments, d_begin_offsets, d_end_offsets, d_out_offsets, scan_op, init,
          segments_per_worker, kind_of_worker, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::segmented_scan::cubtune_untuned_dispatch<Inclusive>(
      storage, bytes, unwrapped(d_in), unwrapped(d_out), unwrapped(num_segments), unwrapped(d_begin_offsets),
          unwrapped(d_end_offsets), unwrapped(d_out_offsets), unwrapped(scan_op), unwrapped(init),
          unwrapped(segments_per_worker), unwrapped(kind_of_worker), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_segmented_scan
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_scan_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (is_array_of<InputIteratorT, T> && is_array_of<OutputIteratorT, T>
                      && Inclusive == ForceInclusive::No && is_array_of<BeginT, TunedOffsetT>
                      && is_array_of<EndT, TunedOffsetT> && is_array_of<BeginOutT, TunedOffsetT>)
                      && (is_operator<OpT, cuda::std::plus, T> && cuda::std::is_same_v<InitT, InputValue<T>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<cuda::std::__accumulator_t<OpT, T, T>>>
          && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("segmented_scan", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((static_cast<const void*>(unwrapped(d_out_offsets)) == unwrapped(d_begin_offsets)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_scan_rules<T, TunedOffsetT>(
            static_cast<long long>(num_segments), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_segmented_scan
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::segmented_scan
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_segmented_sort.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#include <cub/device/dispatch/dispatch_select_if.cuh>
#include <cub/device/dispatch/dispatch_three_way_partition.cuh>
#include <cub/device/device_partition.cuh>
CUB_NAMESPACE_BEGIN
namespace detail::three_way_partition
{
// The header's calls of this function get the other name too.
template <class... Arguments>
CUB_RUNTIME_FUNCTION cudaError_t cubtune_untuned_dispatch(Arguments&&... arguments)
{
  return detail::three_way_partition::dispatch(static_cast<Arguments&&>(arguments)...);
}
} // namespace detail::three_way_partition
CUB_NAMESPACE_END
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_segmented_sort.cuh>
#undef dispatch

namespace cubtune_4021db4c1461
{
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
  decltype(decltype(Policy::medium_segment.load_algorithm)::WARP_LOAD_DIRECT),
  decltype(decltype(Policy::medium_segment.load_modifier)::LOAD_DEFAULT),
  decltype(decltype(Policy::medium_segment.store_algorithm)::WARP_STORE_TRANSPOSE),
  decltype(decltype(Policy::small_segment.load_modifier)::LOAD_DEFAULT),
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

// ipt_23.ipmw_17.ipsw_13.tpb_128.tpsw_3.tpmw_4.bits_6.pt_300.ra_1.ld_0.trp_0.sld_0.strp_1.mld_0.mtrp_0 with
// large_segment.threads_per_block=256,large_segment.load_algorithm=BLOCK_LOAD_TRANSPOSE,
// medium_segment.store_algorithm=WARP_STORE_TRANSPOSE,small_segment.store_algorithm=WARP_STORE_TRANSPOSE
template <class T>
struct segmented_sort_pairs_f32_i32_i32_sm90_2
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
          .threads_per_block = 128,
          .threads_per_warp = 16,
          .items_per_thread = 17,
          .load_algorithm = decltype(Policy::medium_segment.load_algorithm)::WARP_LOAD_DIRECT,
          .load_modifier = decltype(Policy::medium_segment.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::medium_segment.store_algorithm)::WARP_STORE_TRANSPOSE,
        },
        .small_segment = {
          .threads_per_block = 128,
          .threads_per_warp = 8,
          .items_per_thread = 13,
          .load_algorithm = decltype(Policy::small_segment.load_algorithm)::WARP_LOAD_TRANSPOSE,
          .load_modifier = decltype(Policy::small_segment.load_modifier)::LOAD_DEFAULT,
          .store_algorithm = decltype(Policy::small_segment.store_algorithm)::WARP_STORE_TRANSPOSE,
        },
        .partitioning_threshold = 300,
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
CUB_RUNTIME_FUNCTION static cudaError_t segmented_sort_pairs_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long segment, [[maybe_unused]] Call call, Untuned untuned)
{
  using PlainT = cuda::std::remove_cv_t<T>;
  constexpr bool applies = is_unchanged<segmented_sort_pairs_default<PlainT, cuda::std::remove_cv_t<V>, OffsetT>>;
  // F32/I32 items, I32 offsets, sm_90
  // Score 18.667 (95% interval 18.213 to 19.132) over 4 workloads, and confirmed on 6 more between and
  // beyond them. Best 29.870x at elements=2^26,segment=128,layout=uniform,entropy=0.201; worst 12.986x
  // at elements=2^21,segment=128,layout=uniform,entropy=0.201.
  // Audited on 240 fresh inputs (sizes, sorted, reversed, nearly_sorted, constant, skewed, few_values,
  // long_runs, misaligned, warm, entropies, equal_segments, log_normal_segments, heavy_tailed_segments,
  // empty_segments, huge_segment): the worst is 0.974x, at
  // elements=3081601,segment=782,layout=mostly_empty,entropy=0.201,data=single_bin. It met 102 more
  // while it was chosen.
  // Built with -rdc=true, it holds. Built from PTX, it holds.
  if constexpr (applies && is_target<T, OffsetT, float, 4>
      && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t> && is_compiled_for<90>)
  {
    if (runs_as<90>())
    {
      if (elements > (1 << 20) && elements <= (1 << 21) && segment > 112 && segment <= 128)
      {
        return call(detail::segmented_sort_pairs_f32_i32_i32_sm90_1<PlainT>{});
      }
      if (elements > (1 << 21) && elements <= (1 << 26) && segment > 112 && segment <= 1024)
      {
        return call(detail::segmented_sort_pairs_f32_i32_i32_sm90_2<PlainT>{});
      }
    }
  }
  return untuned();
}
} // namespace detail
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::segmented_sort
{
template <SortOrder Order, class OffsetT, class KeyT, class ValueT, class BeginT, class EndT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  DoubleBuffer<KeyT>& d_keys, DoubleBuffer<ValueT>& d_values, cuda::std::int64_t num_items,
      cuda::std::int64_t num_segments, BeginT d_begin_offsets, EndT d_end_offsets, bool may_overwrite,
      cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = KeyT;
  using V [[maybe_unused]] = typename moved_as<ValueT>::type;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::segmented_sort::cubtune_untuned_dispatch<Order, OffsetT>(
      storage, bytes, d_keys, d_values, num_items, num_segments, d_begin_offsets, d_end_offsets, may_overwrite, stream,
          selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return segmented_sort::cubtune_untuned_dispatch<Order, OffsetT>(storage, bytes, d_keys,
        as_measured<ValueT>{d_values}.buffers(), num_items, num_segments, unwrapped(d_begin_offsets),
        unwrapped(d_end_offsets), may_overwrite, stream, tuning);
  };

#ifndef CUBTUNE_OFF_segmented_sort_pairs
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_sort_pairs_is_tuned<T, V, TunedOffsetT>
                  && (cuda::std::is_same_v<it_value_t<BeginT>, it_value_t<EndT>>)
                      && (Order == SortOrder::Ascending && are_arrays<BeginT, EndT>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<KeyT, ValueT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("segmented_sort_pairs", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((!is_captured(stream) && are_apart(d_keys) && are_apart(d_values)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_sort_pairs_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items),
                static_cast<long long>(num_items / (num_segments > 0 ? num_segments : 1)), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_segmented_sort_pairs
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::segmented_sort
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_unique_by_key.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_unique_by_key.cuh>
#undef dispatch

namespace cubtune_4021db4c1461
{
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

template <class T, class V, class OffsetT>
static constexpr bool unique_by_key_is_tuned =
  (is_target<T, OffsetT, cuda::std::int16_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  (is_target<T, OffsetT, cuda::std::int64_t, 4> && cuda::std::is_same_v<cuda::std::remove_cv_t<V>, cuda::std::int32_t>
      && is_compiled_for<90>) ||
  false;

// Calls CUB with the selector for these sizes, or else untuned.
template <class T, class V, class OffsetT, class Call, class Untuned>
CUB_RUNTIME_FUNCTION static cudaError_t unique_by_key_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
  return untuned();
}
} // namespace detail
} // namespace cubtune_4021db4c1461

CUB_NAMESPACE_BEGIN
namespace detail::unique_by_key
{
template <class KeysT, class ValuesT, class KeysOutT, class ValuesOutT, class CountT, class EqualT, class OffsetT,
    class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysT d_keys, ValuesT d_values, KeysOutT d_keys_out, ValuesOutT d_values_out, CountT d_count, EqualT equality_op,
      OffsetT num_items, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_4021db4c1461::conditions;
  namespace tuned = ::cubtune_4021db4c1461::detail;
  using T = it_value_t<KeysT>;
  using V [[maybe_unused]] = it_value_t<ValuesT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::unique_by_key::cubtune_untuned_dispatch(
      storage, bytes, d_keys, d_values, d_keys_out, d_values_out, d_count, equality_op, num_items, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::unique_by_key::cubtune_untuned_dispatch(
      storage, bytes, unwrapped(d_keys), unwrapped(d_values), unwrapped(d_keys_out), unwrapped(d_values_out),
          unwrapped(d_count), unwrapped(equality_op), unwrapped(num_items), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_unique_by_key
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::unique_by_key_is_tuned<T, V, TunedOffsetT>
                  && (is_array_of<KeysT, T> && is_array_of<ValuesT, V> && is_array_of<ValuesOutT, V>
                      && is_operator<EqualT, cuda::std::equal_to, T> && is_array_of<KeysOutT, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, V>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_4021db4c1461::within_storage("unique_by_key", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if (((d_temp_storage == nullptr || unwrapped(d_keys) != unwrapped(d_keys_out))))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::unique_by_key_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_unique_by_key
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::unique_by_key
CUB_NAMESPACE_END

#endif // The CCCL is the right one, and not yet included.
#endif // __CUDACC__
