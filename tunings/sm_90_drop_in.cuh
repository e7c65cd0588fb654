// Tuned policies for a program that calls CUB or Thrust, exported by cubtune. Export again rather than edit.
//
//   nvcc -include THIS_FILE app.cu
//
// Speed-ups over CUB's default: of the single policy, of the function's rules, and of either at its worst.
//
// algorithm                           items     offsets  arch   policy  function  worst  setup  notes
// adjacent_difference                 I32       I32      sm_90   1.011     1.010  0.971  1      REPLAYED
// batched_copy                        I32       I32      sm_90             1.015  0.984  2      REPLAYED
// find_lower_bound                    I32       I32      sm_90             1.009  0.983  2      REPLAYED
// find_upper_bound                    I32       I32      sm_90             1.027  1.033  1      REPLAYED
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
// partition_flagged                   I32       I32      sm_90             1.029  0.990  1      REPLAYED
// partition_if                        I32       I32      sm_90             1.037  0.979  5      REPLAYED
// partition_three_way                 I32       I32      sm_90             1.040  0.990  1      REPLAYED
// radix_sort_keys                     I32       I32      sm_90   1.012     1.042  0.993  6      REPLAYED
// radix_sort_pairs                    U64/I8    I32      sm_90             1.031  0.998  2      REPLAYED
// radix_sort_pairs                    I32/I32   I32      sm_90   1.010     1.063  0.989  5      REPLAYED
// radix_sort_pairs_general            U64/U32   I32      sm_90             1.025  0.984  4      REPLAYED
// radix_sort_pairs_general            I32/I32   I64      sm_90             1.102  0.991  4      REPLAYED
// radix_sort_pairs_general            F32/I64   I64      sm_90             1.016  1.077  4      REPLAYED
// reduce_argmax                       I32       I32      sm_90             1.010  0.971  1      REPLAYED
// reduce_argmin                       I32       I32      sm_90             1.011  0.984  1      REPLAYED
// reduce_by_key                       U32/I32   I32      sm_90             1.016  1.001  2      REPLAYED
// reduce_by_key                       I32/F32   I32      sm_90             1.013  1.010  2      REPLAYED
// reduce_by_key                       I32/I32   I32      sm_90             1.014  1.055  1      REPLAYED
// reduce_by_key                       I64/I16   I32      sm_90             1.010  0.982  2      REPLAYED
// reduce_max                          I32       I32      sm_90             1.054  0.973  1      REPLAYED
// reduce_min                          I32       I32      sm_90             1.041  0.983  1      REPLAYED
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
// A policy applies only to the architecture, types, offset width and operator that it was measured with.
// Everything else gets CUB's default. Give every file of a program the same switches:
//
//   -DCUBTUNE_TRACE          print a line for each call that gets a tuned policy, or lacks the storage for it
//   -DCUBTUNE_KEEP_ROUNDING  leave the calls alone whose floating-point results depend on the policy
//   -DCUBTUNE_OFF            leave all calls alone, or those of one algorithm:
//   -DCUBTUNE_OFF_adjacent_difference
//   -DCUBTUNE_OFF_batched_copy
//   -DCUBTUNE_OFF_find_lower_bound
//   -DCUBTUNE_OFF_find_upper_bound
//   -DCUBTUNE_OFF_histogram_even
//   -DCUBTUNE_OFF_histogram_even_wide
//   -DCUBTUNE_OFF_histogram_multi_even
//   -DCUBTUNE_OFF_histogram_multi_range
//   -DCUBTUNE_OFF_histogram_range
//   -DCUBTUNE_OFF_merge
//   -DCUBTUNE_OFF_merge_pairs
//   -DCUBTUNE_OFF_merge_sort_keys
//   -DCUBTUNE_OFF_merge_sort_pairs
//   -DCUBTUNE_OFF_partition_flagged
//   -DCUBTUNE_OFF_partition_if
//   -DCUBTUNE_OFF_partition_three_way
//   -DCUBTUNE_OFF_radix_sort_keys
//   -DCUBTUNE_OFF_radix_sort_pairs
//   -DCUBTUNE_OFF_radix_sort_pairs_general
//   -DCUBTUNE_OFF_reduce_argmax
//   -DCUBTUNE_OFF_reduce_argmin
//   -DCUBTUNE_OFF_reduce_by_key
//   -DCUBTUNE_OFF_reduce_max
//   -DCUBTUNE_OFF_reduce_min
//   -DCUBTUNE_OFF_reduce_sum
//   -DCUBTUNE_OFF_rle_encode
//   -DCUBTUNE_OFF_rle_non_trivial_runs
//   -DCUBTUNE_OFF_scan_by_key
//   -DCUBTUNE_OFF_scan_deterministic
//   -DCUBTUNE_OFF_scan_exclusive_sum
//   -DCUBTUNE_OFF_scan_inclusive
//   -DCUBTUNE_OFF_scan_inclusive_wide
//   -DCUBTUNE_OFF_segmented_radix_sort
//   -DCUBTUNE_OFF_segmented_radix_sort_pairs
//   -DCUBTUNE_OFF_segmented_radix_sort_pairs_general
//   -DCUBTUNE_OFF_segmented_reduce
//   -DCUBTUNE_OFF_segmented_reduce_fixed
//   -DCUBTUNE_OFF_segmented_scan
//   -DCUBTUNE_OFF_segmented_sort
//   -DCUBTUNE_OFF_segmented_sort_pairs
//   -DCUBTUNE_OFF_segmented_sort_pairs_general
//   -DCUBTUNE_OFF_select_flagged
//   -DCUBTUNE_OFF_select_if
//   -DCUBTUNE_OFF_select_unique
//   -DCUBTUNE_OFF_unique_by_key
//
// ROUNDING: reduce_by_key of I32/F32 combines its items in another order, so the last bits of a result can change.
// ROUNDING: reduce_sum of F32 combines its items in another order, so the last bits of a result can change.
// ROUNDING: scan_deterministic of F32 combines its items in another order, so the last bits of a result can change.
// ROUNDING: scan_inclusive of F32 combines its items in another order, so the last bits of a result can change.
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
#define cubtune_106c0384e473_is_active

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
#  define CUBTUNE_TAG __attribute__((abi_tag("cubtune_106c0384e473_rdc")))
#else
#  define CUBTUNE_TAG __attribute__((abi_tag("cubtune_106c0384e473")))
#endif
CUB_NAMESPACE_BEGIN
struct CUBTUNE_TAG DeviceAdjacentDifference;
struct CUBTUNE_TAG DeviceCopy;
struct CUBTUNE_TAG DeviceFind;
struct CUBTUNE_TAG DeviceHistogram;
struct CUBTUNE_TAG DeviceMerge;
struct CUBTUNE_TAG DeviceMergeSort;
struct CUBTUNE_TAG DevicePartition;
struct CUBTUNE_TAG DeviceRadixSort;
struct CUBTUNE_TAG DeviceReduce;
struct CUBTUNE_TAG DeviceRunLengthEncode;
struct CUBTUNE_TAG DeviceScan;
struct CUBTUNE_TAG DeviceSegmentedRadixSort;
struct CUBTUNE_TAG DeviceSegmentedReduce;
struct CUBTUNE_TAG DeviceSegmentedScan;
struct CUBTUNE_TAG DeviceSegmentedSort;
struct CUBTUNE_TAG DeviceSelect;
CUB_NAMESPACE_END

namespace cubtune_106c0384e473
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
} // namespace cubtune_106c0384e473

// cub/device/dispatch/dispatch_adjacent_difference.cuh, whose functions are set aside under other names and defined
// anew.
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_adjacent_difference.cuh>
#undef dispatch

namespace cubtune_106c0384e473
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
CUB_RUNTIME_FUNCTION static cudaError_t adjacent_difference_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

CUB_NAMESPACE_BEGIN
namespace detail::adjacent_difference
{
template <MayAlias Aliasing, ReadOption Side, class InputIteratorT, class OutputIteratorT, class OffsetT, class OpT,
    class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items, OpT difference_op, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
  using T = it_value_t<InputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::adjacent_difference::cubtune_untuned_dispatch<Aliasing, Side>(
      storage, bytes, d_in, d_out, num_items, difference_op, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::adjacent_difference::cubtune_untuned_dispatch<Aliasing, Side>(
      storage, bytes, unwrapped(d_in), unwrapped(d_out), unwrapped(num_items), unwrapped(difference_op),
          unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_adjacent_difference
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::adjacent_difference_is_tuned<T, TunedOffsetT>
                  && (Aliasing == MayAlias::No && Side == ReadOption::Left && is_array_of<InputIteratorT, T>
                      && is_array_of<OutputIteratorT, T>) && (is_operator<OpT, cuda::std::minus, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, cuda::std::execution::env<>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("adjacent_difference", d_temp_storage, temp_storage_bytes,
              tuning_env<AdjacentDifferencePolicy, Policy>{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::adjacent_difference_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_adjacent_difference
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::adjacent_difference
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_batch_memcpy.cuh, whose functions are set aside under other names and defined anew.
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_batch_memcpy.cuh>
#undef dispatch

namespace cubtune_106c0384e473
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("batched_copy", d_temp_storage, temp_storage_bytes, Policy{},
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

namespace cubtune_106c0384e473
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
CUB_RUNTIME_FUNCTION static cudaError_t find_upper_bound_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("find_lower_bound", d_temp_storage, temp_storage_bytes,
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

#ifndef CUBTUNE_OFF_find_upper_bound
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::find_upper_bound_is_tuned<T, TunedOffsetT>
                  && (is_array_of<RangeT, T> && is_array_of<ValuesT, T> && is_array_of_counts<OutputIteratorT, OffsetT>
                      && is_operator<OpT, cuda::std::less, T>) && (cuda::std::is_same_v<Mode, upper_bound_mode>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, T>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("find_upper_bound", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::find_upper_bound_rules<T, TunedOffsetT>(
            static_cast<long long>(range_num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_find_upper_bound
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

namespace cubtune_106c0384e473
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
CUB_RUNTIME_FUNCTION static cudaError_t histogram_even_wide_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long bins, [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t histogram_multi_even_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long bins, [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t histogram_multi_range_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long bins, [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("histogram_even", d_temp_storage, temp_storage_bytes, Policy{},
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
          return ::cubtune_106c0384e473::within_storage("histogram_even", d_temp_storage, temp_storage_bytes, Policy{},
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

#ifndef CUBTUNE_OFF_histogram_even_wide
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::histogram_even_wide_is_tuned<T, TunedOffsetT>
                  && (is_array_of<SamplesT, T> && Channels == 1 && Active == 1)
                      && (cuda::std::is_integral_v<CounterT> && sizeof(CounterT) == 8
                      && (cuda::std::is_same_v<LevelT, T>
                      || (cuda::std::is_integral_v<T> && cuda::std::is_same_v<LevelT, int>))))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, CounterT, Channels, Active, true>>
          && ...))
      {
        [[maybe_unused]] const auto num_samples = num_pixels;
        [[maybe_unused]] const auto num_levels = num_output_levels[0];
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("histogram_even_wide", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((num_rows == 1) && (num_levels - 1.0 <=
            1.0 * cuda::std::numeric_limits<T>::max() + cuda::std::is_unsigned_v<T>))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::histogram_even_wide_rules<T, TunedOffsetT>(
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
    if constexpr (tuned::histogram_even_wide_is_tuned<T, TunedOffsetT>
                  && (is_array_of<SamplesT, T> && Channels == 1 && Active == 1)
                      && (cuda::std::is_integral_v<CounterT> && sizeof(CounterT) == 8
                      && (cuda::std::is_same_v<LevelT, T>
                      || (cuda::std::is_integral_v<T> && cuda::std::is_same_v<LevelT, int>))))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, CounterT, Channels, Active, true>>
          && ...))
      {
        [[maybe_unused]] const auto num_samples = num_pixels;
        [[maybe_unused]] const auto num_levels = num_output_levels[0];
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("histogram_even_wide", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((num_rows == 1) && (num_levels - 1.0 <=
            1.0 * cuda::std::numeric_limits<T>::max() + cuda::std::is_unsigned_v<T>))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::histogram_even_wide_rules<T, TunedOffsetT>(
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
#endif // CUBTUNE_OFF_histogram_even_wide

#ifndef CUBTUNE_OFF_histogram_multi_even
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::histogram_multi_even_is_tuned<T, TunedOffsetT>
                  && (is_array_of<SamplesT, T> && Channels == 4 && Active == 3)
                      && (cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, CounterT, Channels, Active, true>>
          && ...))
      {
        [[maybe_unused]] const auto num_levels = num_output_levels;
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("histogram_multi_even", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((num_rows == 1) && (num_levels[0] == num_levels[1] && num_levels[0] == num_levels[2]))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::histogram_multi_even_rules<T, TunedOffsetT>(
            static_cast<long long>(num_pixels), static_cast<long long>(num_levels[0] - 1), call,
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
    if constexpr (tuned::histogram_multi_even_is_tuned<T, TunedOffsetT>
                  && (is_array_of<SamplesT, T> && Channels == 4 && Active == 3)
                      && (cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, CounterT, Channels, Active, true>>
          && ...))
      {
        [[maybe_unused]] const auto num_levels = num_output_levels;
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("histogram_multi_even", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((num_rows == 1) && (num_levels[0] == num_levels[1] && num_levels[0] == num_levels[2]))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::histogram_multi_even_rules<T, TunedOffsetT>(
            static_cast<long long>(num_pixels), static_cast<long long>(num_levels[0] - 1), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_histogram_multi_even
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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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

#ifndef CUBTUNE_OFF_histogram_multi_range
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::histogram_multi_range_is_tuned<T, TunedOffsetT>
                  && (is_array_of<SamplesT, T> && Channels == 4 && Active == 3)
                      && (cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, CounterT, Channels, Active, false>>
          && ...))
      {
        [[maybe_unused]] const auto num_levels = num_output_levels;
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("histogram_multi_range", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((num_rows == 1) && (num_levels[0] == num_levels[1] && num_levels[0] == num_levels[2]))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::histogram_multi_range_rules<T, TunedOffsetT>(
            static_cast<long long>(num_pixels), static_cast<long long>(num_levels[0] - 1), call,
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
    if constexpr (tuned::histogram_multi_range_is_tuned<T, TunedOffsetT>
                  && (is_array_of<SamplesT, T> && Channels == 4 && Active == 3)
                      && (cuda::std::is_same_v<CounterT, int> && cuda::std::is_same_v<LevelT, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, CounterT, Channels, Active, false>>
          && ...))
      {
        [[maybe_unused]] const auto num_levels = num_output_levels;
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("histogram_multi_range", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((num_rows == 1) && (num_levels[0] == num_levels[1] && num_levels[0] == num_levels[2]))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::histogram_multi_range_rules<T, TunedOffsetT>(
            static_cast<long long>(num_pixels), static_cast<long long>(num_levels[0] - 1), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_histogram_multi_range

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
          return ::cubtune_106c0384e473::within_storage("histogram_range", d_temp_storage, temp_storage_bytes, Policy{},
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
          return ::cubtune_106c0384e473::within_storage("histogram_range", d_temp_storage, temp_storage_bytes, Policy{},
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

// cub/device/dispatch/dispatch_merge.cuh, whose functions are set aside under other names and defined anew.
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_merge.cuh>
#undef dispatch

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t merge_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t merge_pairs_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

CUB_NAMESPACE_BEGIN
namespace detail::merge
{
template <class Keys1T, class Values1T, class Keys2T, class Values2T, class KeysOutT, class ValuesOutT, class OffsetT,
    class OpT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  Keys1T d_keys1, Values1T d_values1, OffsetT num_keys1, Keys2T d_keys2, Values2T d_values2, OffsetT num_keys2,
      KeysOutT d_keys_out, ValuesOutT d_values_out, OpT compare_op, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
  using T = it_value_t<Keys1T>;
  using V [[maybe_unused]] = it_value_t<Values1T>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::merge::cubtune_untuned_dispatch(
      storage, bytes, d_keys1, d_values1, num_keys1, d_keys2, d_values2, num_keys2, d_keys_out, d_values_out,
          compare_op, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::merge::cubtune_untuned_dispatch(
      storage, bytes, unwrapped(d_keys1), unwrapped(d_values1), unwrapped(num_keys1), unwrapped(d_keys2),
          unwrapped(d_values2), unwrapped(num_keys2), unwrapped(d_keys_out), unwrapped(d_values_out),
          unwrapped(compare_op), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_merge
  {
    using TunedOffsetT = cuda::std::int64_t;
    if constexpr (tuned::merge_is_tuned<T, TunedOffsetT>
                  && (is_array_of<Keys1T, T> && is_array_of<Keys2T, T> && is_array_of<KeysOutT, T>
                      && is_array_of<Values1T, V> && is_array_of<Values2T, V> && is_array_of<ValuesOutT, V>)
                      && (cuda::std::is_same_v<V, NullType> && is_like<OpT, cuda::std::less<>, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<Keys1T, Values1T, Keys2T, Values2T, OffsetT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("merge", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_keys1 + num_keys2 <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::merge_rules<T, TunedOffsetT>(
            static_cast<long long>(num_keys1 + static_cast<long long>(num_keys2)), call,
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
    if constexpr (tuned::merge_is_tuned<T, TunedOffsetT>
                  && (is_array_of<Keys1T, T> && is_array_of<Keys2T, T> && is_array_of<KeysOutT, T>
                      && is_array_of<Values1T, V> && is_array_of<Values2T, V> && is_array_of<ValuesOutT, V>)
                      && (cuda::std::is_same_v<V, NullType> && is_like<OpT, cuda::std::less<>, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<Keys1T, Values1T, Keys2T, Values2T, OffsetT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("merge", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_keys1 + num_keys2 <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::merge_rules<T, TunedOffsetT>(
            static_cast<long long>(num_keys1 + static_cast<long long>(num_keys2)), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_merge

#ifndef CUBTUNE_OFF_merge_pairs
  {
    using TunedOffsetT = cuda::std::int64_t;
    if constexpr (tuned::merge_pairs_is_tuned<T, V, TunedOffsetT>
                  && (is_array_of<Keys1T, T> && is_array_of<Keys2T, T> && is_array_of<KeysOutT, T>
                      && is_array_of<Values1T, V> && is_array_of<Values2T, V> && is_array_of<ValuesOutT, V>)
                      && (is_like<OpT, cuda::std::less<>, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<Keys1T, Values1T, Keys2T, Values2T, OffsetT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("merge_pairs", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_keys1 + num_keys2 <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::merge_pairs_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_keys1 + static_cast<long long>(num_keys2)), call,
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
    if constexpr (tuned::merge_pairs_is_tuned<T, V, TunedOffsetT>
                  && (is_array_of<Keys1T, T> && is_array_of<Keys2T, T> && is_array_of<KeysOutT, T>
                      && is_array_of<Values1T, V> && is_array_of<Values2T, V> && is_array_of<ValuesOutT, V>)
                      && (is_like<OpT, cuda::std::less<>, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<Keys1T, Values1T, Keys2T, Values2T, OffsetT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("merge_pairs", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_keys1 + num_keys2 <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::merge_pairs_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_keys1 + static_cast<long long>(num_keys2)), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_merge_pairs
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::merge
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_merge_sort.cuh, whose functions are set aside under other names and defined anew.
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_merge_sort.cuh>
#undef dispatch

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t merge_sort_keys_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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

#ifndef CUBTUNE_OFF_merge_sort_keys
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::merge_sort_keys_is_tuned<T, TunedOffsetT>
                  && (is_array_of<KeysT, T> && is_array_of<KeysOutT, T> && is_array_of<ValuesT, V>
                      && is_array_of<ValuesOutT, V>)
                      && (cuda::std::is_same_v<V, NullType> && is_like<OpT, cuda::std::less<>, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<KeysOutT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("merge_sort_keys", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::merge_sort_keys_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_merge_sort_keys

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
          return ::cubtune_106c0384e473::within_storage("merge_sort_pairs", d_temp_storage, temp_storage_bytes,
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

// cub/device/dispatch/dispatch_scan.cuh, whose functions are set aside under other names and defined anew.
#define dispatch cubtune_untuned_dispatch
#define dispatch_with_accum cubtune_untuned_dispatch_with_accum
#define DispatchScan cubtune_untuned_DispatchScan
#include <cub/device/dispatch/dispatch_scan.cuh>
#undef dispatch
#undef dispatch_with_accum
#undef DispatchScan

namespace cubtune_106c0384e473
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
CUB_RUNTIME_FUNCTION static cudaError_t scan_exclusive_sum_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t scan_inclusive_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t scan_inclusive_wide_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("scan_deterministic", d_temp_storage, temp_storage_bytes,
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

#ifndef CUBTUNE_OFF_scan_exclusive_sum
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_exclusive_sum_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && Inclusive == ForceInclusive::No && !Stable)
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
          return ::cubtune_106c0384e473::within_storage("scan_exclusive_sum", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_exclusive_sum_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_exclusive_sum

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
          return ::cubtune_106c0384e473::within_storage("scan_inclusive", d_temp_storage, temp_storage_bytes, Policy{},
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

#ifndef CUBTUNE_OFF_scan_inclusive_wide
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_inclusive_wide_is_tuned<T, V, TunedOffsetT>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && Inclusive == ForceInclusive::No && !Stable)
                      && (is_operator<OpT, cuda::std::plus, T> && cuda::std::is_same_v<InitT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, OutputIteratorT, cuda::std::__accumulator_t<OpT, T, T>, OffsetT,
          OpT, Stable>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("scan_inclusive_wide", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_inclusive_wide_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_inclusive_wide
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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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

#ifndef CUBTUNE_OFF_scan_exclusive_sum
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_exclusive_sum_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && Inclusive == ForceInclusive::No && !Stable)
                      && (cuda::std::is_same_v<V, T> && is_operator<OpT, cuda::std::plus, T>
                      && cuda::std::is_same_v<InitT, InputValue<T>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, OutputIteratorT, cuda::std::__accumulator_t<OpT, T, T>, OffsetT,
          OpT, Stable>> && ...) && (cuda::std::is_same_v<AccumT, cuda::std::__accumulator_t<OpT, T, T>>))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("scan_exclusive_sum", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_exclusive_sum_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_exclusive_sum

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
          return ::cubtune_106c0384e473::within_storage("scan_inclusive", d_temp_storage, temp_storage_bytes, Policy{},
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

#ifndef CUBTUNE_OFF_scan_inclusive_wide
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_inclusive_wide_is_tuned<T, V, TunedOffsetT>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && Inclusive == ForceInclusive::No && !Stable)
                      && (is_operator<OpT, cuda::std::plus, T> && cuda::std::is_same_v<InitT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, OutputIteratorT, cuda::std::__accumulator_t<OpT, T, T>, OffsetT,
          OpT, Stable>> && ...) && (cuda::std::is_same_v<AccumT, cuda::std::__accumulator_t<OpT, T, T>>))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("scan_inclusive_wide", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_inclusive_wide_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_inclusive_wide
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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
  using T = it_value_t<InputIteratorT>;
  using V [[maybe_unused]] = it_value_t<OutputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return untuned::Dispatch(storage, bytes, d_in, d_out, scan_op, init, num_items, stream);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return scan::dispatch_with_accum<AccumT>(storage, bytes, unwrapped(d_in), unwrapped(d_out), scan_op, init,
        static_cast<choose_offset_t<OffsetT>>(num_items), stream, tuning);
  };

#ifndef CUBTUNE_OFF_scan_exclusive_sum
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_exclusive_sum_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && Inclusive == ForceInclusive::No)
                      && (cuda::std::is_same_v<V, T> && is_operator<OpT, cuda::std::plus, T>
                      && cuda::std::is_same_v<InitT, InputValue<T>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, void> && ...)
          && (cuda::std::is_same_v<AccumT, cuda::std::__accumulator_t<OpT, T, T>>))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("scan_exclusive_sum", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_exclusive_sum_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_exclusive_sum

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
          return ::cubtune_106c0384e473::within_storage("scan_inclusive", d_temp_storage, temp_storage_bytes, Policy{},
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

#ifndef CUBTUNE_OFF_scan_inclusive_wide
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::scan_inclusive_wide_is_tuned<T, V, TunedOffsetT>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && Inclusive == ForceInclusive::No)
                      && (is_operator<OpT, cuda::std::plus, T> && cuda::std::is_same_v<InitT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, void> && ...)
          && (cuda::std::is_same_v<AccumT, cuda::std::__accumulator_t<OpT, T, T>>))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("scan_inclusive_wide", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::scan_inclusive_wide_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_scan_inclusive_wide
  return with_default(d_temp_storage, temp_storage_bytes);
}
};
_CCCL_SUPPRESS_DEPRECATED_POP
} // namespace detail::scan
using detail::scan::DispatchScan;
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_select_if.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_select_if.cuh>
#undef dispatch

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t partition_flagged_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t partition_if_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t select_flagged_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t select_if_rules([[maybe_unused]] long long elements, [[maybe_unused]] Call call,
    Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t select_unique_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

CUB_NAMESPACE_BEGIN
namespace detail::select
{
template <SelectImpl Kind, class InputIteratorT, class FlagsT, class OutputIteratorT, class CountT, class SelectT,
    class EqualT, class OffsetT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, FlagsT d_flags, OutputIteratorT d_out, CountT d_count, SelectT select_op, EqualT equality_op,
      OffsetT num_items, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
  using T = it_value_t<InputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::select::cubtune_untuned_dispatch<Kind>(
      storage, bytes, d_in, d_flags, d_out, d_count, select_op, equality_op, num_items, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::select::cubtune_untuned_dispatch<Kind>(
      storage, bytes, unwrapped(d_in), unwrapped(d_flags), unwrapped(d_out), unwrapped(d_count), unwrapped(select_op),
          unwrapped(equality_op), unwrapped(num_items), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_partition_flagged
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::partition_flagged_is_tuned<T, TunedOffsetT>
                  && (Kind == SelectImpl::Partition && sizeof...(Selector) == 1 && is_array_of<InputIteratorT, T>
                      && is_array_of<OutputIteratorT, T>)
                      && (are_flags<FlagsT> && cuda::std::is_same_v<SelectT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          typename rewrapped<policy_selector_from_types<InputIteratorT, FlagsT, OutputIteratorT, OffsetT, Kind>,
          Selector>::type> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("partition_flagged", d_temp_storage, temp_storage_bytes,
              typename rewrapped<Policy, Selector...>::type{}, with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::partition_flagged_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_partition_flagged

#ifndef CUBTUNE_OFF_partition_if
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::partition_if_is_tuned<T, TunedOffsetT>
                  && (Kind == SelectImpl::Partition && sizeof...(Selector) == 1 && is_array_of<InputIteratorT, T>
                      && is_array_of<OutputIteratorT, T>) && (cuda::std::is_same_v<FlagsT, NullType*>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          typename rewrapped<policy_selector_from_types<InputIteratorT, FlagsT, OutputIteratorT, OffsetT, Kind>,
          Selector>::type> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("partition_if", d_temp_storage, temp_storage_bytes,
              typename rewrapped<Policy, Selector...>::type{}, with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::partition_if_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_partition_if

#ifndef CUBTUNE_OFF_select_flagged
  {
    using TunedOffsetT = cuda::std::int64_t;
    if constexpr (tuned::select_flagged_is_tuned<T, TunedOffsetT>
                  && (Kind == SelectImpl::Select && is_array_of<InputIteratorT, T> && is_array_of<OutputIteratorT, T>)
                      && (are_flags<FlagsT> && cuda::std::is_same_v<SelectT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, FlagsT, OutputIteratorT, OffsetT, Kind>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("select_flagged", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::select_flagged_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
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
    if constexpr (tuned::select_flagged_is_tuned<T, TunedOffsetT>
                  && (Kind == SelectImpl::Select && is_array_of<InputIteratorT, T> && is_array_of<OutputIteratorT, T>)
                      && (are_flags<FlagsT> && cuda::std::is_same_v<SelectT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, FlagsT, OutputIteratorT, OffsetT, Kind>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("select_flagged", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::select_flagged_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_select_flagged

#ifndef CUBTUNE_OFF_select_if
  {
    using TunedOffsetT = cuda::std::int64_t;
    if constexpr (tuned::select_if_is_tuned<T, TunedOffsetT>
                  && (Kind == SelectImpl::Select && is_array_of<InputIteratorT, T> && is_array_of<OutputIteratorT, T>)
                      && (cuda::std::is_same_v<FlagsT, NullType*> && !cuda::std::is_same_v<SelectT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, FlagsT, OutputIteratorT, OffsetT, Kind>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("select_if", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::select_if_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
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
    if constexpr (tuned::select_if_is_tuned<T, TunedOffsetT>
                  && (Kind == SelectImpl::Select && is_array_of<InputIteratorT, T> && is_array_of<OutputIteratorT, T>)
                      && (cuda::std::is_same_v<FlagsT, NullType*> && !cuda::std::is_same_v<SelectT, NullType>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, FlagsT, OutputIteratorT, OffsetT, Kind>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("select_if", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::select_if_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_select_if

#ifndef CUBTUNE_OFF_select_unique
  {
    using TunedOffsetT = cuda::std::int64_t;
    if constexpr (tuned::select_unique_is_tuned<T, TunedOffsetT>
                  && (Kind == SelectImpl::Select && is_array_of<InputIteratorT, T> && is_array_of<OutputIteratorT, T>)
                      && (cuda::std::is_same_v<FlagsT, NullType*> && cuda::std::is_same_v<SelectT, NullType>
                      && is_operator<EqualT, cuda::std::equal_to, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, FlagsT, OutputIteratorT, OffsetT, Kind>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("select_unique", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::select_unique_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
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
    if constexpr (tuned::select_unique_is_tuned<T, TunedOffsetT>
                  && (Kind == SelectImpl::Select && is_array_of<InputIteratorT, T> && is_array_of<OutputIteratorT, T>)
                      && (cuda::std::is_same_v<FlagsT, NullType*> && cuda::std::is_same_v<SelectT, NullType>
                      && is_operator<EqualT, cuda::std::equal_to, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<InputIteratorT, FlagsT, OutputIteratorT, OffsetT, Kind>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("select_unique", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::select_unique_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_select_unique
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::select
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_three_way_partition.cuh, whose functions are set aside under other names and defined
// anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_three_way_partition.cuh>
#undef dispatch

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t partition_three_way_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

CUB_NAMESPACE_BEGIN
namespace detail::three_way_partition
{
template <class InputIteratorT, class FirstOutT, class SecondOutT, class RestOutT, class CountT, class FirstT,
    class SecondT, class OffsetT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, FirstOutT d_first, SecondOutT d_second, RestOutT d_rest, CountT d_count, FirstT select_first,
      SecondT select_second, OffsetT num_items, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
  using T = it_value_t<InputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::three_way_partition::cubtune_untuned_dispatch(
      storage, bytes, d_in, d_first, d_second, d_rest, d_count, select_first, select_second, num_items, stream,
          selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::three_way_partition::cubtune_untuned_dispatch(
      storage, bytes, unwrapped(d_in), unwrapped(d_first), unwrapped(d_second), unwrapped(d_rest), unwrapped(d_count),
          unwrapped(select_first), unwrapped(select_second), unwrapped(num_items), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_partition_three_way
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::partition_three_way_is_tuned<T, TunedOffsetT>
                  && (is_array_of<InputIteratorT, T> && is_array_of<FirstOutT, T> && is_array_of<SecondOutT, T>
                      && is_array_of<RestOutT, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<T, per_partition_offset_t>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("partition_three_way", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::partition_three_way_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_partition_three_way
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::three_way_partition
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_segmented_radix_sort.cuh, whose functions are set aside under other names and defined
// anew.
#define dispatch cubtune_untuned_dispatch
#define DispatchSegmentedRadixSort cubtune_untuned_DispatchSegmentedRadixSort
#include <cub/device/dispatch/dispatch_segmented_radix_sort.cuh>
#undef dispatch
#undef DispatchSegmentedRadixSort

namespace cubtune_106c0384e473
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
CUB_RUNTIME_FUNCTION static cudaError_t segmented_radix_sort_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long segment, [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t segmented_radix_sort_pairs_rules([[maybe_unused]] long long elements,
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
CUB_RUNTIME_FUNCTION static cudaError_t segmented_radix_sort_pairs_general_rules([[maybe_unused]] long long elements,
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("segmented_radix_sort", d_temp_storage, temp_storage_bytes,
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
          return ::cubtune_106c0384e473::within_storage("segmented_radix_sort_pairs", d_temp_storage,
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

#ifndef CUBTUNE_OFF_segmented_radix_sort_pairs_general
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_radix_sort_pairs_general_is_tuned<T, V, TunedOffsetT>
                  && (cuda::std::is_same_v<DecomposerT, identity_decomposer_t>
                      && cuda::std::is_same_v<it_value_t<BeginT>, it_value_t<EndT>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, cuda::std::execution::env<>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("segmented_radix_sort_pairs_general", d_temp_storage,
              temp_storage_bytes, tuning_env<SegmentedRadixSortPolicy, Policy>{}, with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values))
            && (cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_radix_sort_pairs_general_rules<T, V, TunedOffsetT>(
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
#endif // CUBTUNE_OFF_segmented_radix_sort_pairs_general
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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("segmented_radix_sort", d_temp_storage, temp_storage_bytes,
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
          return ::cubtune_106c0384e473::within_storage("segmented_radix_sort_pairs", d_temp_storage,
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

#ifndef CUBTUNE_OFF_segmented_radix_sort_pairs_general
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_radix_sort_pairs_general_is_tuned<T, V, TunedOffsetT>
                  && (cuda::std::is_same_v<SegmentSizeT, int>
                      && cuda::std::is_same_v<it_value_t<BeginT>, it_value_t<EndT>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, void> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("segmented_radix_sort_pairs_general", d_temp_storage,
              temp_storage_bytes, tuning_env<SegmentedRadixSortPolicy, Policy>{}, with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values))
            && (cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_radix_sort_pairs_general_rules<T, V, TunedOffsetT>(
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
#endif // CUBTUNE_OFF_segmented_radix_sort_pairs_general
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

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t radix_sort_keys_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t radix_sort_pairs_general_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long bits, [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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

#ifndef CUBTUNE_OFF_radix_sort_keys
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::radix_sort_keys_is_tuned<T, TunedOffsetT>
                  && (cuda::std::is_same_v<DecomposerT, identity_decomposer_t>)
                      && (cuda::std::is_same_v<V, NullType> && Order == SortOrder::Ascending))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<KeyT, ValueT, OffsetT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("radix_sort_keys", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values)) && (begin_bit == 0 && end_bit == 8 * sizeof(T)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::radix_sort_keys_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_radix_sort_keys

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
          return ::cubtune_106c0384e473::within_storage("radix_sort_pairs", d_temp_storage, temp_storage_bytes,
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

#ifndef CUBTUNE_OFF_radix_sort_pairs_general
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::radix_sort_pairs_general_is_tuned<T, V, TunedOffsetT>
                  && (cuda::std::is_same_v<DecomposerT, identity_decomposer_t>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<KeyT, ValueT, OffsetT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("radix_sort_pairs_general", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values))
            && (cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::radix_sort_pairs_general_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), static_cast<long long>(end_bit - begin_bit), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_radix_sort_pairs_general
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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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

#ifndef CUBTUNE_OFF_radix_sort_keys
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::radix_sort_keys_is_tuned<T, TunedOffsetT>
                  && (cuda::std::is_same_v<DecomposerT, identity_decomposer_t>)
                      && (cuda::std::is_same_v<V, NullType> && Order == SortOrder::Ascending))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, void> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("radix_sort_keys", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values)) && (begin_bit == 0 && end_bit == 8 * sizeof(T)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::radix_sort_keys_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_radix_sort_keys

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
          return ::cubtune_106c0384e473::within_storage("radix_sort_pairs", d_temp_storage, temp_storage_bytes,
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

#ifndef CUBTUNE_OFF_radix_sort_pairs_general
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::radix_sort_pairs_general_is_tuned<T, V, TunedOffsetT>
                  && (cuda::std::is_same_v<DecomposerT, identity_decomposer_t>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, void> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("radix_sort_pairs_general", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((are_apart(d_keys) && are_apart(d_values))
            && (cuda::std::is_integral_v<T> || (begin_bit == 0 && end_bit == 8 * sizeof(T))))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::radix_sort_pairs_general_rules<T, V, TunedOffsetT>(
            static_cast<long long>(num_items), static_cast<long long>(end_bit - begin_bit), call,
                [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_radix_sort_pairs_general
  return with_default(d_temp_storage, temp_storage_bytes);
}
};
_CCCL_SUPPRESS_DEPRECATED_POP
} // namespace detail::radix_sort
using detail::radix_sort::DispatchRadixSort;
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_segmented_reduce.cuh, whose functions are set aside under other names and defined anew.
#define dispatch cubtune_untuned_dispatch
#define dispatch_fixed_size cubtune_untuned_dispatch_fixed_size
#include <cub/device/dispatch/dispatch_segmented_reduce.cuh>
#undef dispatch
#undef dispatch_fixed_size

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t segmented_reduce_rules([[maybe_unused]] long long segments,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

CUB_NAMESPACE_BEGIN
namespace detail::segmented_reduce
{
template <class AccumT = use_default, class OverrideOffsetT = use_default, class InputIteratorT, class OutputIteratorT,
    class BeginT, class EndT, class OpT, class InitT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, cuda::std::int64_t num_segments, BeginT d_begin_offsets,
      EndT d_end_offsets, OpT reduction_op, InitT init, size_t max_segment_size, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
  using T = it_value_t<InputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::segmented_reduce::cubtune_untuned_dispatch<AccumT, OverrideOffsetT>(
      storage, bytes, d_in, d_out, num_segments, d_begin_offsets, d_end_offsets, reduction_op, init, max_segment_size,
          stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::segmented_reduce::cubtune_untuned_dispatch<AccumT, OverrideOffsetT>(
      storage, bytes, unwrapped(d_in), unwrapped(d_out), unwrapped(num_segments), unwrapped(d_begin_offsets),
          unwrapped(d_end_offsets), unwrapped(reduction_op), unwrapped(init), unwrapped(max_segment_size),
          unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_segmented_reduce
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_reduce_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (is_array_of<InputIteratorT, T> && is_array_of<OutputIteratorT, T>
                      && cuda::std::is_same_v<InitT, T> && cuda::std::is_same_v<it_value_t<BeginT>, it_value_t<EndT>>)
                      && (is_operator<OpT, cuda::std::plus, T> && are_arrays<BeginT, EndT>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<cuda::std::__accumulator_t<OpT, T, T>, it_value_t<BeginT>, OpT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("segmented_reduce", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((max_segment_size == 0))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_reduce_rules<T, TunedOffsetT>(
            static_cast<long long>(num_segments), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_segmented_reduce
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::segmented_reduce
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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("segmented_reduce_fixed", d_temp_storage, temp_storage_bytes,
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
          return ::cubtune_106c0384e473::within_storage("segmented_reduce_fixed", d_temp_storage, temp_storage_bytes,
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

// cub/device/dispatch/dispatch_reduce.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_segmented_reduce.cuh>
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_reduce.cuh>
#undef dispatch

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t reduce_max_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t reduce_min_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t reduce_sum_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

CUB_NAMESPACE_BEGIN
namespace detail::reduce
{
template <class AccumT = use_default, bool Stable = true, class InputIteratorT, class OutputIteratorT, class OffsetT,
    class OpT, class InitT, class TransformT = cuda::std::identity, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, OutputIteratorT d_out, OffsetT num_items, OpT reduction_op, InitT init, cudaStream_t stream,
      TransformT transform_op = {},
  Selector... selector)
{
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
  using T = it_value_t<InputIteratorT>;
  using V [[maybe_unused]] = it_value_t<OutputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::reduce::cubtune_untuned_dispatch<AccumT, Stable>(
      storage, bytes, d_in, d_out, num_items, reduction_op, init, stream, transform_op, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::reduce::cubtune_untuned_dispatch<AccumT, Stable>(
      storage, bytes, unwrapped(d_in), unwrapped(d_out), unwrapped(num_items), unwrapped(reduction_op), unwrapped(init),
          unwrapped(stream), unwrapped(transform_op), tuning);
  };

#ifndef CUBTUNE_OFF_reduce_max
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::reduce_max_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && cuda::std::is_same_v<InitT, V>
                      && cuda::std::is_same_v<TransformT, cuda::std::identity>)
                      && (Stable && cuda::std::is_same_v<V, T> && is_operator<OpT, cuda::maximum, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<cuda::std::__accumulator_t<OpT, T, V>, choose_offset_t<OffsetT>, OpT,
          Stable ? __determinism_t::__run_to_run : __determinism_t::__not_guaranteed>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("reduce_max", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::reduce_max_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_reduce_max

#ifndef CUBTUNE_OFF_reduce_min
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::reduce_min_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && cuda::std::is_same_v<InitT, V>
                      && cuda::std::is_same_v<TransformT, cuda::std::identity>)
                      && (Stable && cuda::std::is_same_v<V, T> && is_operator<OpT, cuda::minimum, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<cuda::std::__accumulator_t<OpT, T, V>, choose_offset_t<OffsetT>, OpT,
          Stable ? __determinism_t::__run_to_run : __determinism_t::__not_guaranteed>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("reduce_min", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::reduce_min_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_reduce_min

#ifndef CUBTUNE_OFF_reduce_sum
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::reduce_sum_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (are_arrays<InputIteratorT, OutputIteratorT> && cuda::std::is_same_v<InitT, V>
                      && cuda::std::is_same_v<TransformT, cuda::std::identity>)
                      && (Stable && cuda::std::is_same_v<V, T> && is_operator<OpT, cuda::std::plus, T>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          policy_selector_from_types<cuda::std::__accumulator_t<OpT, T, V>, choose_offset_t<OffsetT>, OpT,
          Stable ? __determinism_t::__run_to_run : __determinism_t::__not_guaranteed>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("reduce_sum", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::reduce_sum_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_reduce_sum
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::reduce
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_streaming_reduce.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_segmented_reduce.cuh>
#include <cub/device/dispatch/dispatch_reduce.cuh>
#define dispatch_streaming_arg_reduce cubtune_untuned_dispatch_streaming_arg_reduce
#include <cub/device/dispatch/dispatch_streaming_reduce.cuh>
#undef dispatch_streaming_arg_reduce

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t reduce_argmax_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t reduce_argmin_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

CUB_NAMESPACE_BEGIN
namespace detail::reduce
{
template <class PartOffsetT, class InputIteratorT, class ExtremumT, class IndexT, class OffsetT, class OpT,
    class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch_streaming_arg_reduce(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, ExtremumT d_extremum, IndexT d_index, OffsetT num_items, OpT reduction_op, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
  using T = it_value_t<InputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::reduce::cubtune_untuned_dispatch_streaming_arg_reduce<PartOffsetT>(
      storage, bytes, d_in, d_extremum, d_index, num_items, reduction_op, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::reduce::cubtune_untuned_dispatch_streaming_arg_reduce<PartOffsetT>(
      storage, bytes, unwrapped(d_in), unwrapped(d_extremum), unwrapped(d_index), unwrapped(num_items),
          unwrapped(reduction_op), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_reduce_argmax
  {
    using TunedOffsetT = cuda::std::int64_t;
    if constexpr (tuned::reduce_argmax_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (is_array_of<InputIteratorT, T> && cuda::std::is_same_v<non_void_value_t<ExtremumT, T>, T>)
                      && (cuda::std::is_same_v<OpT, arg_reduce_op<cuda::std::greater<>>>
                      || cuda::std::is_same_v<OpT, arg_max>
                      || cuda::std::is_same_v<OpT, arg_reduce_op<swap_args<cuda::std::less<T>>>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, cuda::std::execution::env<>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("reduce_argmax", d_temp_storage, temp_storage_bytes,
              tuning_env<ReducePolicy, Policy>{}, with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::reduce_argmax_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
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
    if constexpr (tuned::reduce_argmax_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (is_array_of<InputIteratorT, T> && cuda::std::is_same_v<non_void_value_t<ExtremumT, T>, T>)
                      && (cuda::std::is_same_v<OpT, arg_reduce_op<cuda::std::greater<>>>
                      || cuda::std::is_same_v<OpT, arg_max>
                      || cuda::std::is_same_v<OpT, arg_reduce_op<swap_args<cuda::std::less<T>>>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, cuda::std::execution::env<>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("reduce_argmax", d_temp_storage, temp_storage_bytes,
              tuning_env<ReducePolicy, Policy>{}, with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::reduce_argmax_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_reduce_argmax

#ifndef CUBTUNE_OFF_reduce_argmin
  {
    using TunedOffsetT = cuda::std::int64_t;
    if constexpr (tuned::reduce_argmin_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (is_array_of<InputIteratorT, T> && cuda::std::is_same_v<non_void_value_t<ExtremumT, T>, T>)
                      && (cuda::std::is_same_v<OpT, arg_min>
                      || cuda::std::is_same_v<OpT, arg_reduce_op<cuda::std::less<T>>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, cuda::std::execution::env<>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("reduce_argmin", d_temp_storage, temp_storage_bytes,
              tuning_env<ReducePolicy, Policy>{}, with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::reduce_argmin_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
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
    if constexpr (tuned::reduce_argmin_is_tuned<T, TunedOffsetT> && may_reorder<T>
                  && (is_array_of<InputIteratorT, T> && cuda::std::is_same_v<non_void_value_t<ExtremumT, T>, T>)
                      && (cuda::std::is_same_v<OpT, arg_min>
                      || cuda::std::is_same_v<OpT, arg_reduce_op<cuda::std::less<T>>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, cuda::std::execution::env<>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("reduce_argmin", d_temp_storage, temp_storage_bytes,
              tuning_env<ReducePolicy, Policy>{}, with_policy, with_default);
        };
        if ((num_items <= INT_MAX || sizeof(TunedOffsetT) == 8))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::reduce_argmin_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_reduce_argmin
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::reduce
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_reduce_by_key.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_reduce_by_key.cuh>
#undef dispatch

namespace cubtune_106c0384e473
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("reduce_by_key", d_temp_storage, temp_storage_bytes, Policy{},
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

// cub/device/dispatch/dispatch_streaming_reduce_by_key.cuh, whose functions are set aside under other names and defined
// anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#include <cub/device/dispatch/dispatch_reduce_by_key.cuh>
#include <cub/device/dispatch/tuning/tuning_rle_encode.cuh>
#include <cuda/__iterator/constant_iterator.h>
#define dispatch_streaming cubtune_untuned_dispatch_streaming
#include <cub/device/dispatch/dispatch_streaming_reduce_by_key.cuh>
#undef dispatch_streaming

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t rle_encode_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

CUB_NAMESPACE_BEGIN
namespace detail::reduce_by_key
{
template <class KeysT, class KeysOutT, class OnesT, class LengthsT, class CountT, class EqualT, class OpT,
    class OffsetT, class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch_streaming(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  KeysT d_keys, KeysOutT d_keys_out, OnesT ones, LengthsT d_lengths, CountT d_count, EqualT equality_op,
      OpT reduction_op, OffsetT num_items, cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
  using T = it_value_t<KeysT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::reduce_by_key::cubtune_untuned_dispatch_streaming(
      storage, bytes, d_keys, d_keys_out, ones, d_lengths, d_count, equality_op, reduction_op, num_items, stream,
          selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::reduce_by_key::cubtune_untuned_dispatch_streaming(
      storage, bytes, unwrapped(d_keys), unwrapped(d_keys_out), unwrapped(ones), unwrapped(d_lengths),
          unwrapped(d_count), unwrapped(equality_op), unwrapped(reduction_op), unwrapped(num_items), unwrapped(stream),
          tuning);
  };

#ifndef CUBTUNE_OFF_rle_encode
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::rle_encode_is_tuned<T, TunedOffsetT>
                  && (sizeof...(Selector) == 1 && is_array_of<KeysT, T> && is_array_of<KeysOutT, T>
                      && is_array_of<LengthsT, OffsetT>
                      && cuda::std::is_same_v<OnesT, cuda::constant_iterator<OffsetT, OffsetT>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          typename rewrapped<rle::encode::policy_selector_from_types<OffsetT, T>, Selector>::type> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("rle_encode", d_temp_storage, temp_storage_bytes,
              typename rewrapped<Policy, Selector...>::type{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::rle_encode_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_rle_encode
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::reduce_by_key
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_rle.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_rle.cuh>
#undef dispatch

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t rle_non_trivial_runs_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

CUB_NAMESPACE_BEGIN
namespace detail::rle
{
template <class InputIteratorT, class StartsT, class LengthsT, class CountT, class EqualT, class OffsetT,
    class... Selector>
CUB_RUNTIME_FUNCTION static cudaError_t dispatch(
  void* d_temp_storage,
  size_t& temp_storage_bytes,
  InputIteratorT d_in, StartsT d_starts, LengthsT d_lengths, CountT d_count, EqualT equality_op, OffsetT num_items,
      cudaStream_t stream,
  Selector... selector)
{
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
  using T = it_value_t<InputIteratorT>;
  const auto with_default = [&](void* storage, size_t& bytes) -> cudaError_t {
    return detail::rle::cubtune_untuned_dispatch(
      storage, bytes, d_in, d_starts, d_lengths, d_count, equality_op, num_items, stream, selector...);
  };
  [[maybe_unused]] const auto with_policy = [&](auto tuning, void* storage, size_t& bytes) -> cudaError_t {
    return detail::rle::cubtune_untuned_dispatch(
      storage, bytes, unwrapped(d_in), unwrapped(d_starts), unwrapped(d_lengths), unwrapped(d_count),
          unwrapped(equality_op), unwrapped(num_items), unwrapped(stream), tuning);
  };

#ifndef CUBTUNE_OFF_rle_non_trivial_runs
  {
    using TunedOffsetT = OffsetT;
    if constexpr (tuned::rle_non_trivial_runs_is_tuned<T, TunedOffsetT>
                  && (is_array_of<InputIteratorT, T> && is_array_of<StartsT, OffsetT>
                      && is_array_of<LengthsT, OffsetT>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector,
          non_trivial_runs::policy_selector_from_types<it_value_t<LengthsT>, T>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("rle_non_trivial_runs", d_temp_storage, temp_storage_bytes,
              Policy{}, with_policy, with_default);
        };
        if ((true))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::rle_non_trivial_runs_rules<T, TunedOffsetT>(
            static_cast<long long>(num_items), call, [&] { has_rule = false; return cudaSuccess; });
          if (has_rule)
          {
            return error;
          }
        }
      }
    }
  }
#endif // CUBTUNE_OFF_rle_non_trivial_runs
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::rle
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_scan_by_key.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_scan_by_key.cuh>
#undef dispatch

namespace cubtune_106c0384e473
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
CUB_RUNTIME_FUNCTION static cudaError_t scan_by_key_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] Call call, Untuned untuned)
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("scan_by_key", d_temp_storage, temp_storage_bytes, Policy{},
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

// cub/device/dispatch/dispatch_segmented_scan.cuh, whose functions are set aside under other names and defined anew.
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_segmented_scan.cuh>
#undef dispatch

namespace cubtune_106c0384e473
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("segmented_scan", d_temp_storage, temp_storage_bytes, Policy{},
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
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_segmented_sort.cuh>
#undef dispatch

namespace cubtune_106c0384e473
{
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
CUB_RUNTIME_FUNCTION static cudaError_t segmented_sort_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long segment, [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t segmented_sort_pairs_rules([[maybe_unused]] long long elements,
    [[maybe_unused]] long long segment, [[maybe_unused]] Call call, Untuned untuned)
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
CUB_RUNTIME_FUNCTION static cudaError_t segmented_sort_pairs_general_rules([[maybe_unused]] long long elements,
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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

#ifndef CUBTUNE_OFF_segmented_sort
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_sort_is_tuned<T, TunedOffsetT>
                  && (cuda::std::is_same_v<it_value_t<BeginT>, it_value_t<EndT>>)
                      && (cuda::std::is_same_v<V, NullType> && Order == SortOrder::Ascending
                      && are_arrays<BeginT, EndT>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<KeyT, ValueT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("segmented_sort", d_temp_storage, temp_storage_bytes, Policy{},
              with_policy, with_default);
        };
        if ((!is_captured(stream) && are_apart(d_keys) && are_apart(d_values)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_sort_rules<T, TunedOffsetT>(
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
#endif // CUBTUNE_OFF_segmented_sort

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
          return ::cubtune_106c0384e473::within_storage("segmented_sort_pairs", d_temp_storage, temp_storage_bytes,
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

#ifndef CUBTUNE_OFF_segmented_sort_pairs_general
  {
    using TunedOffsetT = it_value_t<BeginT>;
    if constexpr (tuned::segmented_sort_pairs_general_is_tuned<T, V, TunedOffsetT>
                  && (cuda::std::is_same_v<it_value_t<BeginT>, it_value_t<EndT>>))
    {
      // Any other selector is the caller's own tuning.
      if constexpr ((cuda::std::is_same_v<Selector, policy_selector_from_types<KeyT, ValueT>> && ...))
      {
        const auto call = [&](auto policy) {
          using Policy = decltype(policy);
          return ::cubtune_106c0384e473::within_storage("segmented_sort_pairs_general", d_temp_storage,
              temp_storage_bytes, Policy{}, with_policy, with_default);
        };
        if ((!is_captured(stream) && are_apart(d_keys) && are_apart(d_values)))
        {
          bool has_rule = true;
          const cudaError_t error = tuned::segmented_sort_pairs_general_rules<T, V, TunedOffsetT>(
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
#endif // CUBTUNE_OFF_segmented_sort_pairs_general
  return with_default(d_temp_storage, temp_storage_bytes);
}
} // namespace detail::segmented_sort
CUB_NAMESPACE_END

// cub/device/dispatch/dispatch_unique_by_key.cuh, whose functions are set aside under other names and defined anew.
#include <cub/device/dispatch/dispatch_scan.cuh>
#define dispatch cubtune_untuned_dispatch
#include <cub/device/dispatch/dispatch_unique_by_key.cuh>
#undef dispatch

namespace cubtune_106c0384e473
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
} // namespace cubtune_106c0384e473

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
  using namespace ::cubtune_106c0384e473::conditions;
  namespace tuned = ::cubtune_106c0384e473::detail;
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
          return ::cubtune_106c0384e473::within_storage("unique_by_key", d_temp_storage, temp_storage_bytes, Policy{},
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
