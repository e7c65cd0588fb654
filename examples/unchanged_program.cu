// A program that calls CUB in two phases and Thrust, and knows nothing of the tuner. For each call it prints
// the median time on the GPU and a digest of the output, as CSV.
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/tabulate.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <vector>

namespace {

using numbers = thrust::device_vector<int>;

void check(cudaError_t error) {
    if (error != cudaSuccess)
        throw thrust::system_error(error, thrust::cuda_category());
}

struct scattered {
    unsigned limit;

    __host__ __device__ int operator()(std::int64_t index) const {
        std::uint64_t bits = (static_cast<std::uint64_t>(index) + 1) * 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9;
        return static_cast<int>((bits >> 32) % limit);
    }
};

numbers below(unsigned limit, int count) {
    numbers items(count);
    thrust::tabulate(items.begin(), items.end(), scattered{limit});
    return items;
}

template <class T>
T *raw(thrust::device_vector<T> &items) {
    return thrust::raw_pointer_cast(items.data());
}

template <class Call>
void report(const char *name, const numbers &output, Call call) {
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));
    std::vector<float> milliseconds(101);
    for (float &time : milliseconds) {
        check(cudaEventRecord(start));
        call();
        check(cudaEventRecord(stop));
        check(cudaEventSynchronize(stop));
        check(cudaEventElapsedTime(&time, start, stop));
    }
    check(cudaEventDestroy(start));
    check(cudaEventDestroy(stop));
    std::sort(milliseconds.begin(), milliseconds.end());
    unsigned long long digest = 0;
    for (const int item : thrust::host_vector<int>(output))
        digest = (digest ^ static_cast<unsigned>(item)) * 0x100000001B3 + 1;
    std::printf("%s,%.2f,%016llx\n", name, 1000.0 * milliseconds[milliseconds.size() / 2], digest);
}

template <class Call>
void report_two_phase(const char *name, const numbers &output, Call call) {
    size_t bytes = 0;
    check(call(nullptr, bytes));
    thrust::device_vector<char> storage(bytes);
    report(name, output, [&] { check(call(raw(storage), bytes)); });
}

void run() {
    constexpr int items = 200'000'000;
    constexpr int pairs = 10'000'000;
    constexpr int bins = 128;
    constexpr int rows = 32768;
    constexpr int columns = 128;
    numbers samples = below(bins, items);
    numbers counts = below(8, items);
    numbers keys = below(1U << 31, pairs);
    numbers histogram(bins);
    numbers sums(items);
    numbers sorted_keys(pairs);
    numbers sorted_values(pairs);
    thrust::device_vector<float> scores = below(1U << 24, rows * columns);
    thrust::device_vector<float> sorted_scores(scores.size());
    numbers ranked(scores.size());
    numbers row_starts(rows + 1);
    thrust::sequence(row_starts.begin(), row_starts.end(), 0, columns);

    std::puts("call,microseconds,digest");
    report_two_phase("HistogramEven", histogram, [&](void *storage, size_t &bytes) {
        return cub::DeviceHistogram::HistogramEven(storage, bytes, raw(samples), raw(histogram), bins + 1, 0,
                                                   bins, items);
    });
    report_two_phase("InclusiveSum", sums, [&](void *storage, size_t &bytes) {
        return cub::DeviceScan::InclusiveSum(storage, bytes, raw(counts), raw(sums), items);
    });
    report_two_phase("SortPairs", sorted_values, [&](void *storage, size_t &bytes) {
        return cub::DeviceRadixSort::SortPairs(storage, bytes, raw(keys), raw(sorted_keys), raw(samples),
                                               raw(sorted_values), pairs);
    });
    report_two_phase("StableSortPairs", ranked, [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedSort::StableSortPairs(
            storage, bytes, raw(scores), raw(sorted_scores), raw(keys), raw(ranked),
            static_cast<std::int64_t>(scores.size()), rows, raw(row_starts), raw(row_starts) + 1);
    });
    report("thrust::inclusive_scan", sums,
           [&] { thrust::inclusive_scan(counts.begin(), counts.end(), sums.begin()); });
}

} // namespace

int main() {
    try {
        run();
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
