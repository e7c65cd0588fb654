// One call of many algorithms, each with a count of its own, for test_profile.py. It builds with CCCL 2.8 and
// later.
#include <cub/cub.cuh>
#include <thrust/device_ptr.h>
#include <thrust/fill.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include <cuda/std/functional>

#include <cstdio>
#include <cstdlib>

namespace app {

struct point {
    float x, y;
};

struct leftmost_first {
    __host__ __device__ bool operator()(const point &a, const point &b) const {
        return a.x < b.x;
    }
};

struct is_odd {
    __host__ __device__ bool operator()(int value) const {
        return (value & 1) != 0;
    }
};

__global__ void count_up(int *offsets, int step) {
    offsets[blockIdx.x] = static_cast<int>(blockIdx.x) * step;
}

void check(cudaError_t error) {
    if (error != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
        std::exit(EXIT_FAILURE);
    }
}

template <class T>
T *zeros(size_t count = 1 << 21) {
    T *items = nullptr;
    check(cudaMalloc(&items, count * sizeof(T)));
    check(cudaMemset(items, 0, count * sizeof(T)));
    return items;
}

} // namespace app

#define CALL(...)                                                                                            \
    bytes = 1 << 26;                                                                                         \
    app::check(cub::__VA_ARGS__)

int main() { // NOLINT(bugprone-exception-escape)
    using app::zeros;
    void *storage = zeros<char>(1 << 26);
    size_t bytes = 0;
    int *in = zeros<int>();
    int *out = zeros<int>();
    int *more = zeros<int>();
    int *count = zeros<int>();
    int *offsets = zeros<int>();
    float *reals = zeros<float>();
    float *sorted = zeros<float>();
    auto *wide = zeros<unsigned long>();
    auto *wide_out = zeros<unsigned long>();
    app::count_up<<<4001, 1>>>(offsets, 100);

    CALL(DeviceHistogram::HistogramEven(storage, bytes, zeros<unsigned char>(), out, 257, 0, 256, 1000001));
    CALL(DeviceHistogram::HistogramRange(storage, bytes, in, out, 1001, offsets, 1000002));
    CALL(DeviceScan::ExclusiveSum(storage, bytes, reals, sorted, 1000003L));
    CALL(DeviceScan::ExclusiveSumByKey(storage, bytes, in, reals, sorted, 1000004));
    CALL(DeviceReduce::Max(storage, bytes, reals, sorted, 1000005));
    CALL(DeviceReduce::Max(storage, bytes, reals, sorted, 100));
    CALL(DeviceReduce::ArgMin(storage, bytes, in, out, zeros<long>(), 1000006));
    CALL(DeviceReduce::ReduceByKey(storage, bytes, in, out, reals, sorted, count, cuda::std::plus<>{},
                                   1000007));
    CALL(DeviceSegmentedReduce::Sum(storage, bytes, in, out, 4000, offsets, offsets + 1));
    CALL(DeviceRadixSort::SortPairs(storage, bytes, wide, wide_out, in, out, 1000008, 0, 44));
    CALL(DeviceRadixSort::SortPairs(storage, bytes, wide, wide_out, in, out, 1000008, 0, 44));
    CALL(DeviceRadixSort::SortKeysDescending(storage, bytes, reals, sorted, 1000009));
    CALL(DeviceRadixSort::SortKeysDescending(storage, bytes, reals, sorted, 200));
    CALL(DeviceSegmentedRadixSort::SortKeys(storage, bytes, in, out, 300000, 3000, offsets, offsets + 1));
    CALL(DeviceSegmentedRadixSort::SortKeys(storage, bytes, in, out, 300000, 3000, offsets, offsets + 1));
    CALL(DeviceSegmentedSort::SortPairs(storage, bytes, reals, sorted, in, out, 200000, 2000, offsets,
                                        offsets + 1));
    CALL(DeviceSegmentedSort::SortPairs(storage, bytes, reals, sorted, in, out, 2000, 20, offsets,
                                        offsets + 1));
    CALL(DeviceMergeSort::SortKeys(storage, bytes, in, 100010, cuda::std::less<>{}));
    CALL(DeviceMergeSort::SortKeys(storage, bytes, zeros<app::point>(), 100011, app::leftmost_first{}));
    CALL(DeviceMerge::MergeKeys(storage, bytes, in, 1000000, in, 12, out, cuda::std::less<>{}));
    CALL(DeviceSelect::If(storage, bytes, in, out, count, 1000013, app::is_odd{}));
    CALL(DeviceSelect::Unique(storage, bytes, in, out, count, 1000014));
    CALL(DeviceSelect::UniqueByKey(storage, bytes, in, wide, out, wide_out, count, 1000015));
    CALL(DevicePartition::If(storage, bytes, in, out, count, 1000016, app::is_odd{}));
    CALL(DevicePartition::If(storage, bytes, in, out, more, zeros<int>(), count, 1000017, app::is_odd{},
                             app::is_odd{}));
    CALL(DeviceRunLengthEncode::Encode(storage, bytes, in, out, more, count, 1000018));
    CALL(DeviceRunLengthEncode::NonTrivialRuns(storage, bytes, in, out, more, count, 1000019));
    CALL(DeviceAdjacentDifference::SubtractLeftCopy(storage, bytes, in, out, 1000020, cuda::std::minus<>{}));
    const thrust::device_ptr<int> first(in);
    thrust::fill(first, first + 1000021, 1);
    thrust::inclusive_scan(first, first + 1000022, first);
    std::printf("%d\n", thrust::reduce(first, first + 1000023));
    thrust::sort(first, first + 1000024);
    app::check(cudaDeviceSynchronize());
    return EXIT_SUCCESS;
}
