// Calls of the kinds that public programs make, in a program that knows nothing of the tuner. It names each
// call on stderr before it makes it, and prints a digest of its outputs. It runs on a GPU, or on
// recording_runtime.cpp.
#include "own_operator.cuh"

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

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>

#include <cuda/iterator>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

// cub::Dispatch* is deprecated.
_CCCL_SUPPRESS_DEPRECATED_PUSH

namespace {

constexpr int rows = 100;
constexpr int columns = 3001;
constexpr int items = rows * columns;
constexpr std::int64_t long_count = items;

struct alignas(4) opaque {
    char bytes[4];
};

void check(cudaError_t error) {
    if (error != cudaSuccess) {
        std::fprintf(stderr, "CUDA error %d\n", static_cast<int>(error));
        std::exit(EXIT_FAILURE);
    }
}

std::uint64_t scattered(std::uint64_t index) {
    std::uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 31U) * 0xBF58476D1CE4E5B9;
    return bits ^ bits >> 29U;
}

template <class Item, class Values>
Item *array(Values values) {
    std::vector<Item> host(items);
    for (int i = 0; i < items; i++)
        host[i] = static_cast<Item>(values(i));
    void *device = nullptr;
    check(cudaMalloc(&device, items * sizeof(Item)));
    check(cudaMemcpy(device, host.data(), items * sizeof(Item), cudaMemcpyHostToDevice));
    return static_cast<Item *>(device);
}

template <class Item>
Item *zeros() {
    return array<Item>([](int) { return 0; });
}

template <class Item>
Item *below(std::uint64_t limit) {
    return array<Item>([=](int i) { return scattered(i) % limit; });
}

template <class Item>
Item *odd() {
    return array<Item>([](int i) { return scattered(i) | 1U; });
}

template <class Item>
Item *runs() {
    return array<Item>([](int i) { return i / 7 + i / 1000; });
}

// `output` is read after the call, which may have pointed it at another buffer.
template <class Item, class Call>
void report(const char *name, Item *const &output, Call call) {
    std::fprintf(stderr, "%s\n", name);
    size_t bytes = 0;
    void *storage = nullptr;
    check(call(nullptr, bytes));
    check(cudaMalloc(&storage, bytes));
    check(call(storage, bytes));
    std::vector<unsigned char> host(items * sizeof(Item));
    check(cudaMemcpy(host.data(), output, host.size(), cudaMemcpyDeviceToHost));
    unsigned long long digest = 0;
    for (const unsigned char byte : host)
        digest = (digest ^ byte) * 0x100000001B3 + 1;
    std::printf("%s: %016llx\n", name, digest);
}

auto row_starts(int first) {
    return cuda::make_strided_iterator(cuda::make_counting_iterator(0), columns) + first;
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
    int *offsets = array<int>([](int i) { return i <= rows ? i * columns : 0; });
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
    int *narrow = zeros<int>();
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
    int *keys = runs<int>();
    auto *count = zeros<std::int64_t>();
    report("run lengths", wide, [&](void *storage, size_t &bytes) {
        return cub::DeviceRunLengthEncode::Encode(storage, bytes, keys, out, wide, count, long_count);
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
}
