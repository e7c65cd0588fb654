#pragma once

#include "../../examples/running_min_max.cuh"

struct least_first {
    __host__ __device__ bool operator()(const example::range &a, const example::range &b) const {
        return a.least < b.least;
    }
};

// Few distinct keys, so that an unstable sort would show.
struct numbered_range {
    __device__ example::range operator()(cuda::std::uint64_t random, cuda::std::size_t index) const {
        return {static_cast<double>(random % 1000), static_cast<double>(index)};
    }
};
