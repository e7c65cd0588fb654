// The least and the greatest of the values so far.
#pragma once

#include <cuda/std/cstdint>

namespace example {

struct alignas(16) range {
    double least;
    double greatest;
};

struct widen {
    __host__ __device__ range operator()(const range &a, const range &b) const {
        return {b.least < a.least ? b.least : a.least, b.greatest > a.greatest ? b.greatest : a.greatest};
    }
};

// A series that drifts, so that the range keeps growing and a lost tile would show.
struct drifting_value {
    __device__ range operator()(cuda::std::uint64_t random, cuda::std::size_t index) const {
        const double value = (static_cast<double>(random % 2001) - 1000) * static_cast<double>(index + 1);
        return {value, value};
    }
};

} // namespace example
