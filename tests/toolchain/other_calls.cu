// Calls that pass through a drop-in header's hooks in other ways than the adapters' do. They must compile.
#include <cub/cub.cuh>
#include <thrust/adjacent_difference.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

namespace other_calls {

struct is_odd {
    __host__ __device__ bool operator()(int item) const {
        return item % 2 != 0;
    }
};

int through_thrust(thrust::device_vector<int> &keys, thrust::device_vector<int> &values) {
    const auto pairs = thrust::make_zip_iterator(keys.begin(), values.begin());
    thrust::sort(keys.begin(), keys.end());
    thrust::sort_by_key(keys.begin(), keys.end(), values.begin(), cuda::std::greater<>{});
    thrust::stable_sort(pairs, pairs + 9);
    thrust::inclusive_scan(keys.begin(), keys.end(), keys.begin());
    thrust::inclusive_scan(keys.begin(), keys.end(), thrust::make_discard_iterator(), 1, cuda::std::plus<>{});
    thrust::exclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), values.begin());
    thrust::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), values.begin());
    thrust::partition(keys.begin(), keys.end(), is_odd{});
    thrust::merge(keys.begin(), keys.begin() + 4, keys.begin() + 4, keys.end(), values.begin());
    thrust::adjacent_difference(keys.begin(), keys.end(), values.begin());
    thrust::find_if(keys.begin(), keys.end(), is_odd{});
    thrust::unique(keys.begin(), keys.end());
    thrust::unique_by_key(keys.begin(), keys.end(), values.begin());
    return thrust::reduce(keys.begin(), keys.end()) + *thrust::min_element(keys.begin(), keys.end()) +
           thrust::transform_reduce(keys.begin(), keys.end(), is_odd{}, 0, cuda::std::plus<>{});
}

bool in_two_phases(size_t bytes, int *items, long long *wide, cub::KeyValuePair<int, int> *least) {
    const thrust::counting_iterator<int> counting{0};
    cub::DoubleBuffer<int> buffers{items, items};
    return cub::DeviceScan::ExclusiveScan(nullptr, bytes, items, items, cuda::std::plus<>{},
                                          cub::FutureValue<int>{items}, 9) ||
           cub::DeviceScan::InclusiveSum(nullptr, bytes, counting, wide, 9) ||
           cub::DeviceReduce::Sum(nullptr, bytes, items, items, 9) ||
           cub::DeviceReduce::Sum(nullptr, bytes, items, wide, size_t{9}) ||
           cub::DeviceSegmentedReduce::Sum(nullptr, bytes, items, items, 3, items, items + 1) ||
           cub::DeviceSegmentedReduce::Sum(nullptr, bytes, items, items, 3, 3) ||
           cub::DeviceSegmentedReduce::ArgMin(nullptr, bytes, items, least, 3, counting, counting + 1) ||
           cub::DeviceSegmentedRadixSort::SortKeys(nullptr, bytes, buffers, 9, 3, items, items + 1) ||
           cub::DeviceSegmentedSort::SortKeysDescending(nullptr, bytes, buffers, 9, 3, counting,
                                                        counting + 1) ||
           cub::DeviceMergeSort::StableSortKeys(nullptr, bytes, items, 9, cuda::std::less<int>{}) ||
           cub::DeviceHistogram::HistogramEven(nullptr, bytes, items, items, 3, 0.0F, 1.0F, size_t{9}) ||
           cub::DeviceMemcpy::Batched(nullptr, bytes, &items, &items, items, 1) ||
           cub::DeviceSelect::If(nullptr, bytes, items, items, 9, is_odd{});
}

bool with_requirements(const float *terms, float *sums, int *items) {
    namespace execution = cuda::execution;
    return cub::DeviceScan::ExclusiveSum(terms, sums, 9,
                                         execution::require(execution::determinism::run_to_run)) ||
           cub::DeviceReduce::Sum(items, items, 9,
                                  execution::require(execution::determinism::not_guaranteed));
}

#ifdef __CUDACC_RDC__
__global__ void from_a_kernel(size_t bytes, int *items) {
    cub::DeviceScan::InclusiveSum(items, bytes, items, items, 9);
    cub::DeviceSegmentedSort::SortKeys(items, bytes, items, items, 9, 3, items, items + 1);
}
#endif

} // namespace other_calls
