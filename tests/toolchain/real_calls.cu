// Calls of the kinds that public programs make, in a program that knows nothing of the tuner. It names each
// call on stderr before it makes it, and prints a digest of its outputs. It runs on a GPU, or on
// recording_runtime.cpp.
#include "own_operator.cuh"
#include "reported_calls.cuh"

#ifdef CUB_VERSION
using counter = unsigned long long;
#else
using counter = long long;

// CUDA has none for signed counters, so a program that wants those declares its own before it includes CUB.
static __device__ long long atomicAdd(long long *total, long long count) {
    return static_cast<long long>(
        atomicAdd(reinterpret_cast<unsigned long long *>(total), static_cast<unsigned long long>(count)));
}
static __device__ long long atomicAdd_block(long long *total, long long count) {
    return atomicAdd(total, count);
}
#endif

#include <cub/device/device_adjacent_difference.cuh>
#include <cub/device/device_copy.cuh>
#include <cub/device/device_find.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_merge.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_scan.cuh>
#include <cub/device/device_segmented_sort.cuh>

#include <cuda/iterator>

// cub::Dispatch* is deprecated.
_CCCL_SUPPRESS_DEPRECATED_PUSH

namespace {

struct alignas(4) opaque {
    char bytes[4];
};

struct is_below {
    int limit;

    __host__ __device__ bool operator()(int item) const {
        return item < limit;
    }
};

auto row_starts(int first) {
    return cuda::make_strided_iterator(cuda::make_counting_iterator(0), columns) + first;
}

int *row_offsets() {
    return array<int>([](int i) { return i <= rows ? i * columns : 0; });
}

void radix_sorts() {
    auto *keys = odd<std::int64_t>();
    auto *sorted_keys = zeros<std::int64_t>();
    int *values = runs<int>();
    int *out = zeros<int>();
    report("sort of opaque values on 44 bits", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceRadixSort::SortPairs(storage, bytes, keys, sorted_keys,
                                               reinterpret_cast<opaque *>(values),
                                               reinterpret_cast<opaque *>(out), long_count, 0, 44);
    });
    report("sort of few pairs", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceRadixSort::SortPairs(storage, bytes, keys, sorted_keys, values, out,
                                               std::int64_t{500}, 3, 10);
    });
    cub::DoubleBuffer<std::int64_t> key_buffers{keys, sorted_keys};
    cub::DoubleBuffer<int> value_buffers{values, out};
    report("descending sort in double buffers", out, [&](void *storage, size_t &bytes) {
        const cudaError_t error =
            cub::DeviceRadixSort::SortPairsDescending(storage, bytes, key_buffers, value_buffers, long_count);
        out = value_buffers.Current();
        return error;
    });
    report("DispatchRadixSort", out, [&](void *storage, size_t &bytes) {
        using sort = cub::DispatchRadixSort<cub::SortOrder::Ascending, std::int64_t, int, unsigned long long>;
        const cudaError_t error =
            sort::Dispatch(storage, bytes, key_buffers, value_buffers, items, 0, 64, true, nullptr);
        out = value_buffers.Current();
        return error;
    });
    auto *floats = below<float>(100000);
    auto *sorted = zeros<float>();
    report("descending sort of floats", sorted, [&](void *storage, size_t &bytes) {
        return cub::DeviceRadixSort::SortKeysDescending(storage, bytes, floats, sorted, items);
    });
    report("sort of floats on 16 bits", sorted, [&](void *storage, size_t &bytes) {
        return cub::DeviceRadixSort::SortKeysDescending(storage, bytes, floats, sorted, items, 0, 16);
    });
    report("sort onto its input", floats, [&](void *storage, size_t &bytes) {
        return cub::DeviceRadixSort::SortKeysDescending(storage, bytes, floats, floats, items);
    });
}

void segmented_sorts() {
    auto *keys = below<float>(1000);
    auto *sorted_keys = zeros<float>();
    int *values = runs<int>();
    int *out = zeros<int>();
    report("descending radix sort of rows", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedRadixSort::SortPairsDescending(
            storage, bytes, keys, sorted_keys, values, out, items, rows, row_starts(0), row_starts(1));
    });
    report("descending sort of rows", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedSort::StableSortPairsDescending(
            storage, bytes, keys, sorted_keys, values, out, items, rows, row_starts(0), row_starts(1));
    });
    int *offsets = row_offsets();
    cub::DoubleBuffer<float> key_buffers{keys, sorted_keys};
    cub::DoubleBuffer<int> value_buffers{values, out};
    report("DispatchSegmentedRadixSort", out, [&](void *storage, size_t &bytes) {
        using sort =
            cub::DispatchSegmentedRadixSort<cub::SortOrder::Ascending, float, int, int *, int *, int>;
        return sort::Dispatch(storage, bytes, key_buffers, value_buffers, items, rows, offsets, offsets + 1,
                              0, 32, false, nullptr);
    });
}

void histograms() {
    auto *samples = below<std::uint8_t>(256);
    auto *counts = zeros<counter>();
    auto *levels = array<double>([](int i) { return 2.5 * i; });
    report("even histogram of all bytes", counts, [&](void *storage, size_t &bytes) {
        return cub::DeviceHistogram::HistogramEven(storage, bytes, samples, counts, 257, 0, 256, items);
    });
    report("histogram with levels of doubles", counts, [&](void *storage, size_t &bytes) {
        return cub::DeviceHistogram::HistogramRange(storage, bytes, samples, counts, 101, levels, items);
    });
    int *pixels = below<int>(256);
    int *narrow = zeros<int>();
    const auto colours = [&](int blue_levels) {
        return [&, blue_levels](void *storage, size_t &bytes) {
            using three = cuda::std::array<int, 3>;
            return cub::DeviceHistogram::MultiHistogramEven<4, 3>(
                storage, bytes, pixels, cuda::std::array{narrow, narrow + 128, narrow + 256},
                three{129, 129, blue_levels}, three{}, three{256, 256, 256}, items / 4);
        };
    };
    report("histograms of three colours", narrow, colours(129));
    report("colours with different bins", narrow, colours(65));
    report("all bytes, with results for 128 bins", narrow, [&](void *storage, size_t &bytes) {
        return cub::DeviceHistogram::HistogramEven(storage, bytes, samples, narrow, 257, 0, 256, items);
    });
}

void scans() {
    int *small = below<int>(1000);
    int *out = zeros<int>();
    auto *wide = zeros<std::int64_t>();
    report("scan into 64 bits", wide, [&](void *storage, size_t &bytes) {
        return cub::DeviceScan::InclusiveSum(storage, bytes, small, wide, items);
    });
    report("running maximum from a future value", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceScan::ExclusiveScan(storage, bytes, small, out, cuda::maximum<int>{},
                                              cub::FutureValue<int>{small}, items);
    });
    int *keys = runs<int>();
    report("inclusive sum by key", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceScan::InclusiveSumByKey(storage, bytes, keys, small, out, items);
    });
    report("running maximum by key", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceScan::InclusiveScanByKey(storage, bytes, keys, small, out, cuda::maximum<>{},
                                                   items);
    });
    int *offsets = row_offsets();
    report("sums along rows", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedScan::ExclusiveSegmentedSum(storage, bytes, small, out, offsets,
                                                               offsets + 1, rows);
    });
    report("differences", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceAdjacentDifference::SubtractLeftCopy(storage, bytes, small, out, items);
    });
    report("differences in place", small, [&](void *storage, size_t &bytes) {
        return cub::DeviceAdjacentDifference::SubtractLeft(storage, bytes, small, items);
    });
    auto *factors = odd<unsigned>();
    auto *products = zeros<unsigned>();
    report("scan with an own operator", products, [&](void *storage, size_t &bytes) {
        return cub::DeviceScan::InclusiveScan(storage, bytes, factors, products, program::multiply{}, items);
    });
    report("DispatchScan", products, [&](void *storage, size_t &bytes) {
        using scan = cub::DispatchScan<unsigned *, unsigned *, program::multiply, cub::NullType, unsigned>;
        return scan::Dispatch(storage, bytes, factors + 1, products, {}, {}, items - 1, nullptr);
    });
}

void reductions() {
    int *numbers = odd<int>();
    int *out = zeros<int>();
    auto *wide = zeros<std::int64_t>();
    report("sum into 64 bits", wide, [&](void *storage, size_t &bytes) {
        return cub::DeviceReduce::Sum(storage, bytes, numbers, wide, items);
    });
    report("sum of an iterator", wide, [&](void *storage, size_t &bytes) {
        return cub::DeviceReduce::Sum(storage, bytes, cuda::make_counting_iterator(0), wide, items);
    });
    auto *longest = odd<long long>();
    auto *least = zeros<long long>();
    report("minimum of long long", least, [&](void *storage, size_t &bytes) {
        return cub::DeviceReduce::Min(storage, bytes, longest, least, items);
    });
    auto *shorts = below<short>(30000);
    auto *greatest = zeros<short>();
    report("maximum with an operator for shorts", greatest, [&](void *storage, size_t &bytes) {
        return cub::DeviceReduce::Reduce(storage, bytes, shorts, greatest, items, cuda::maximum<short>{},
                                         short{});
    });
    report("product", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceReduce::Reduce(storage, bytes, numbers, out, items, cuda::std::multiplies<>{}, 1);
    });
    report("sums of rows", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedReduce::Sum(storage, bytes, numbers, out, rows, row_starts(0),
                                               row_starts(1));
    });
    report("maxima of rows", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedReduce::Max(storage, bytes, numbers, out, rows, row_starts(0),
                                               row_starts(1));
    });
    report("minima of rows of one size", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedReduce::Min(storage, bytes, numbers, out, rows, columns);
    });
    report("sums of rows of one size", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedReduce::Sum(storage, bytes, numbers, out, rows, columns);
    });
    int *keys = runs<int>();
    auto *count = zeros<std::int64_t>();
    report("run lengths", wide, [&](void *storage, size_t &bytes) {
        return cub::DeviceRunLengthEncode::Encode(storage, bytes, keys, out, wide, count, long_count);
    });
    int *more = zeros<int>();
    report("runs of several", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceRunLengthEncode::NonTrivialRuns(storage, bytes, keys, more, out, count, items);
    });
    report("sums by key", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceReduce::ReduceByKey(storage, bytes, keys, more, numbers, out, count,
                                              cuda::std::plus<>{}, items);
    });
    report("place of the first minimum", wide, [&](void *storage, size_t &bytes) {
        return cub::DeviceReduce::ArgMin(storage, bytes, keys + 700, out, wide, items - 700);
    });
    report("place of the maximum", wide, [&](void *storage, size_t &bytes) {
        return cub::DeviceReduce::ArgMax(storage, bytes, numbers, out, wide, items);
    });
}

void partitions() {
    int *numbers = below<int>(1000);
    int *out = zeros<int>();
    int *counts = zeros<int>();
    report("two parts", out, [&](void *storage, size_t &bytes) {
        return cub::DevicePartition::If(storage, bytes, numbers, out, counts, items, is_below{300});
    });
    auto *flags = below<char>(2);
    report("two parts by flags", out, [&](void *storage, size_t &bytes) {
        return cub::DevicePartition::Flagged(storage, bytes, numbers, flags, out, counts, items);
    });
    report("three parts", out, [&](void *storage, size_t &bytes) {
        return cub::DevicePartition::If(storage, bytes, numbers, out, out + items / 3, out + 2 * items / 3,
                                        counts, items / 3, is_below{300}, is_below{600});
    });
}

void searches() {
    int *sorted = runs<int>();
    int *out = zeros<int>();
    int *numbers = below<int>(100000);
    report("first match", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceFind::FindIf(storage, bytes, numbers, out, is_below{3}, items);
    });
    report("lower bounds", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceFind::LowerBoundSortedValues(storage, bytes, sorted, items, sorted + 99, items / 4,
                                                       out, cuda::std::less<>{});
    });
    report("upper bounds", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceFind::UpperBoundSortedValues(storage, bytes, sorted, items, sorted + 99, items / 4,
                                                       out, cuda::std::less<int>{});
    });
    report("merge", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceMerge::MergeKeys(storage, bytes, sorted, items / 2, sorted + 99, items / 4, out);
    });
    int *keys = zeros<int>();
    report("merge of pairs", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceMerge::MergePairs(storage, bytes, sorted, numbers, items / 2, sorted + 99,
                                            numbers + items / 2, items / 4, keys, out);
    });
}

void copies() {
    int *numbers = odd<int>();
    int *out = zeros<int>();
    int **sources = array<int *>([=](int i) { return numbers + i % rows * columns; });
    int **destinations = array<int *>([=](int i) { return out + (rows - 1 - i % rows) * columns; });
    int *lengths = below<int>(columns);
    report("copies of rows", out, [&](void *storage, size_t &bytes) {
        return cub::DeviceCopy::Batched(storage, bytes, sources, destinations, lengths, rows);
    });
}

} // namespace

_CCCL_SUPPRESS_DEPRECATED_POP

int main() {
    radix_sorts();
    segmented_sorts();
    histograms();
    scans();
    reductions();
    partitions();
    searches();
    copies();
}
