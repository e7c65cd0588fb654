// The logarithm of a cumulative distribution, from the logarithms of its terms.
#pragma once

#include <cuda/std/cmath>
#include <cuda/std/cstdint>

namespace example {

struct log_add_exp {
    __host__ __device__ double operator()(double a, double b) const {
        const double larger = a < b ? b : a;
        return larger + cuda::std::log1p(cuda::std::exp(-cuda::std::fabs(a - b)));
    }
};

struct log_probability {
    __device__ double operator()(cuda::std::uint64_t random, cuda::std::size_t /*index*/) const {
        return -4 * static_cast<double>(random >> 11U) * 0x1p-53;
    }
};

// The operator rounds, so the order of the additions shows in the last digits. Losing even 32 of 2^32 terms
// changes a result by more than this.
struct nearly_equal {
    __device__ bool operator()(double actual, double expected) const {
        return cuda::std::fabs(actual - expected) < 2e-9;
    }
};

} // namespace example
