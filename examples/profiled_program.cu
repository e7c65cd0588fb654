// A program to try `cubtune profile` on. It makes six kinds of CUB call, and knows nothing of the tuner. For
// each kind and size it prints the number of calls and their median time by CUDA events, as CSV.
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace example {

struct either_but_not_both {
    __host__ __device__ int operator()(int a, int b) const {
        return a ^ b;
    }
};

void check(cudaError_t error) {
    if (error != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
        std::exit(EXIT_FAILURE);
    }
}

template <class T>
__global__ void scatter(T *items, int count, unsigned limit) {
    const std::uint64_t index = static_cast<std::uint64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    std::uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9;
    if (index < static_cast<std::uint64_t>(count))
        items[index] = static_cast<T>((bits >> 32) % limit);
}

// They last as long as the program.
template <class T>
T *numbers_below(unsigned limit, int count) {
    T *items = nullptr;
    check(cudaMalloc(&items, count * sizeof(T)));
    scatter<<<count / 256 + 1, 256>>>(items, count, limit);
    check(cudaGetLastError());
    return items;
}

template <class Call>
void repeat(const char *name, int items, int calls, Call call) {
    size_t bytes = 0;
    void *storage = nullptr;
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    check(call(nullptr, bytes));
    check(cudaMalloc(&storage, bytes));
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));
    std::vector<float> milliseconds(calls);
    for (float &time : milliseconds) {
        check(cudaEventRecord(start));
        check(call(storage, bytes));
        check(cudaEventRecord(stop));
        check(cudaEventSynchronize(stop));
        check(cudaEventElapsedTime(&time, start, stop));
    }
    check(cudaEventDestroy(start));
    check(cudaEventDestroy(stop));
    check(cudaFree(storage));
    std::sort(milliseconds.begin(), milliseconds.end());
    std::printf("%s,%d,%d,%.2f\n", name, items, calls, 1000.0 * milliseconds[milliseconds.size() / 2]);
}

} // namespace example

int main() {
    using example::numbers_below;
    using example::repeat;
    constexpr int most = 200'000'000;
    constexpr int some = 100'000'000;
    constexpr int pairs = 10'000'000;
    constexpr int bins = 128;
    const int *samples = numbers_below<int>(bins, most);
    const int *counts = numbers_below<int>(8, most);
    const float *terms = numbers_below<float>(2, some);
    const bool *flags = numbers_below<bool>(2, some);
    const unsigned *keys = numbers_below<unsigned>(~0U, pairs);
    int *histogram = numbers_below<int>(1, bins);
    int *output = numbers_below<int>(1, most);
    int *selected = numbers_below<int>(1, 1);
    float *sum = numbers_below<float>(1, 1);
    unsigned *sorted_keys = numbers_below<unsigned>(1, pairs);

    std::puts("call,items,calls,microseconds");
    for (const int items : {most, most / 4})
        repeat("HistogramEven", items, 400, [&](void *storage, size_t &bytes) {
            return cub::DeviceHistogram::HistogramEven(storage, bytes, samples, histogram, bins + 1, 0, bins,
                                                       items);
        });
    repeat("InclusiveSum", most, 60, [&](void *storage, size_t &bytes) {
        return cub::DeviceScan::InclusiveSum(storage, bytes, counts, output, most);
    });
    repeat("SortPairs", pairs, 20, [&](void *storage, size_t &bytes) {
        return cub::DeviceRadixSort::SortPairs(storage, bytes, keys, sorted_keys, samples, output, pairs);
    });
    repeat("Sum", some, 15, [&](void *storage, size_t &bytes) {
        return cub::DeviceReduce::Sum(storage, bytes, terms, sum, some);
    });
    repeat("Flagged", some, 5, [&](void *storage, size_t &bytes) {
        return cub::DeviceSelect::Flagged(storage, bytes, samples, flags, output, selected, some);
    });
    repeat("InclusiveScan", some, 7, [&](void *storage, size_t &bytes) {
        return cub::DeviceScan::InclusiveScan(storage, bytes, samples, output, example::either_but_not_both{},
                                              some);
    });
    return EXIT_SUCCESS;
}
