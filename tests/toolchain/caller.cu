// A user's calls, for comparing machine code. With TUNED they go through the exported header.
#include <cub/device/device_histogram.cuh>

#ifdef TUNED
#include "tuning.cuh"
#endif

cudaError_t by_selector(const int *samples, int *counts, int bins, int items) {
#ifdef TUNED
    const auto env = cuda::execution::tune(cubtune::histogram_even<int>{});
#else
    const cuda::std::execution::env<> env;
#endif
    return cub::DeviceHistogram::HistogramEven(samples, counts, bins + 1, 0, bins, items, env);
}

cudaError_t untuned_type(const short *samples, int *counts, short bins, int items) {
#ifdef TUNED
    const auto env = cuda::execution::tune(cubtune::histogram_even<short>{});
#else
    const cuda::std::execution::env<> env;
#endif
    return cub::DeviceHistogram::HistogramEven(samples, counts, bins + 1, short{0}, bins, items, env);
}

#ifdef TUNED
cudaError_t by_function(const int *samples, int *counts, int bins, int items) {
    return cubtune::HistogramEven(samples, counts, bins + 1, 0, bins, items);
}

cudaError_t untuned_type_by_function(const short *samples, int *counts, short bins, int items) {
    return cubtune::HistogramEven(samples, counts, bins + 1, short{0}, bins, items);
}
#endif
