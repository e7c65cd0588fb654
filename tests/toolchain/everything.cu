// Every selector and function of a header with several algorithms, types and architectures.
#include "tuning.cuh"

template <class Selector>
constexpr auto on(int major, int minor) {
    return Selector{}(cuda::compute_capability{major, minor});
}

using long_t = cuda::std::int64_t;
using scan = cubtune::scan_exclusive_sum<int>;
using default_scan = cubtune::detail::scan_exclusive_sum_default<int, int>;

static_assert(on<scan>(9, 0).algorithm == cub::ScanAlgorithm::lookahead);
static_assert(on<scan>(10, 7).lookback.threads_per_block == 416);
static_assert(on<scan>(10, 0) == on<default_scan>(10, 0));
static_assert(on<cubtune::scan_exclusive_sum<int, long_t>>(9, 0).algorithm == cub::ScanAlgorithm::lookback);
static_assert(on<cubtune::reduce_sum<double, long_t>>(9, 0).multi_tile.threads_per_block == 608);
static_assert(on<cubtune::reduce_sum<double>>(9, 0).multi_tile.threads_per_block != 608);
static_assert(on<cubtune::reduce_sum<float, long_t>>(9, 0).multi_tile.threads_per_block != 608);

cudaError_t call_all(const int *in, int *out, const double *terms, double *sum, cudaStream_t stream) {
    if (const cudaError_t error = cubtune::ExclusiveSum(in, out, 1000, stream))
        return error;
    return cubtune::Sum(terms, sum, long_t{1000}, cuda::stream_ref{stream});
}
