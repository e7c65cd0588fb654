// A PyTorch extension that calls CUB as PyTorch itself does, and knows nothing of the tuner.
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_sort.cuh>

namespace {

namespace cub = at_cuda_detail::cub;

template <class Call>
void in_two_phases(const at::Tensor &like, Call call) {
    const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
    size_t bytes = 0;
    C10_CUDA_CHECK(call(nullptr, bytes, stream));
    const at::Tensor storage = at::empty({static_cast<int64_t>(bytes)}, like.options().dtype(at::kByte));
    C10_CUDA_CHECK(call(storage.data_ptr(), bytes, stream));
}

at::Tensor histogram(const at::Tensor &samples, int64_t bins) {
    const at::Tensor counts = at::empty({bins}, samples.options());
    in_two_phases(samples, [&](void *storage, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceHistogram::HistogramEven(
            storage, bytes, samples.const_data_ptr<int>(), counts.data_ptr<int>(), static_cast<int>(bins + 1),
            0, static_cast<int>(bins), static_cast<int>(samples.numel()), stream);
    });
    return counts;
}

at::Tensor inclusive_sum(const at::Tensor &items) {
    const at::Tensor sums = at::empty({items.numel()}, items.options());
    in_two_phases(items, [&](void *storage, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceScan::InclusiveSum(storage, bytes, items.const_data_ptr<int>(),
                                             sums.data_ptr<int>(), static_cast<int>(items.numel()), stream);
    });
    return sums;
}

at::Tensor sorted_by(const at::Tensor &values, const at::Tensor &keys) {
    const at::Tensor sorted_keys = at::empty({keys.numel()}, keys.options());
    const at::Tensor sorted = at::empty({keys.numel()}, values.options());
    in_two_phases(keys, [&](void *storage, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceRadixSort::SortPairs(storage, bytes, keys.const_data_ptr<int>(),
                                               sorted_keys.data_ptr<int>(), values.const_data_ptr<int>(),
                                               sorted.data_ptr<int>(), static_cast<int>(keys.numel()), 0, 32,
                                               stream);
    });
    return sorted;
}

at::Tensor rows_sorted_by(const at::Tensor &values, const at::Tensor &keys, const at::Tensor &row_starts) {
    const at::Tensor sorted_keys = at::empty({keys.numel()}, keys.options());
    const at::Tensor sorted = at::empty({keys.numel()}, values.options());
    const int *starts = row_starts.const_data_ptr<int>();
    in_two_phases(keys, [&](void *storage, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceSegmentedSort::StableSortPairs(
            storage, bytes, keys.const_data_ptr<float>(), sorted_keys.data_ptr<float>(),
            values.const_data_ptr<int>(), sorted.data_ptr<int>(), keys.numel(), row_starts.numel() - 1,
            starts, starts + 1, stream);
    });
    return sorted;
}

} // namespace

// TORCH_LIBRARY would not expand the name.
#define LIBRARY_NAMED(name) TORCH_LIBRARY(name, library)

LIBRARY_NAMED(TORCH_EXTENSION_NAME) {
    library.def("histogram", histogram);
    library.def("inclusive_sum", inclusive_sum);
    library.def("sorted_by", sorted_by);
    library.def("rows_sorted_by", rows_sorted_by);
}
