// Input generators. Each item is a pure function of the seed and its index.
#pragma once

#include "support/failure.cuh"

#include <cmath>

#include <cuda/std/bit>
#include <cuda/std/limits>
#include <cuda/std/type_traits>

namespace cubtune {
namespace support {

template <class Body>
__global__ void for_each_index_kernel(size_t count, Body body) {
    const size_t stride = size_t{gridDim.x} * blockDim.x;
    for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < count; i += stride)
        body(i);
}

template <class Item>
using bits_of = cuda::std::conditional_t<sizeof(Item) == 8, uint64_t, uint32_t>;

} // namespace support

// Calls `body(i)` on the GPU for every i below `count`.
template <class Body>
void for_each_index(size_t count, Body body) {
    const size_t blocks = count / 256 + 1;
    support::for_each_index_kernel<<<static_cast<unsigned>(blocks < 8192 ? blocks : 8192), 256>>>(count,
                                                                                                  body);
    support::require(cudaGetLastError(), "preparing a workload");
}

// SplitMix64.
__host__ __device__ inline uint64_t random_bits(uint64_t seed, uint64_t index) {
    uint64_t bits = seed * 0xd1342543de82ef95U + (index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

// CCCL's entropy axis: the entropy per bit that is left after ANDing this many uniform draws.
inline int draws_for_entropy(double entropy) {
    for (int draws = 1; draws <= 8; draws++) {
        const double one = std::ldexp(1.0, -draws);
        if (std::fabs(-one * std::log2(one) - (1 - one) * std::log2(1 - one) - entropy) < 0.002)
            return draws;
    }
    throw support::failure{CUBTUNE_LAUNCH_ERROR, "entropy must be 1.000, 0.811, 0.544, 0.337 or 0.201"};
}

// Values from 0 to `upper`, distributed as in CCCL's benchmarks: uniform draws, ANDed on their bit patterns.
template <class Item>
struct entropy_values {
    uint64_t seed;
    Item upper;
    int draws;

    __device__ Item operator()(size_t index) const {
        auto pattern = ~support::bits_of<Item>{0};
        for (int draw = 0; draw < draws; draw++) {
            const double unit = static_cast<double>(random_bits(seed + draw, index) >> 11U) * 0x1p-53;
            if constexpr (cuda::std::is_floating_point_v<Item>)
                pattern &= cuda::std::bit_cast<support::bits_of<Item>>(static_cast<Item>(unit * upper));
            else
                pattern &= static_cast<support::bits_of<Item>>(unit * (static_cast<double>(upper) + 1));
        }
        if constexpr (cuda::std::is_floating_point_v<Item>)
            return cuda::std::bit_cast<Item>(pattern);
        else
            return static_cast<Item>(pattern);
    }
};

// Terms whose sum is the same in any order, so that sums are checked with no tolerance at all.
//
// Integers are uniform and wrap. Floating-point terms are k/64, with k uniform in [-A, A] and
// A = 2^(p-4)/sqrt(n) for a p-bit significand. Every sum of such terms is exact while its numerator stays
// under 2^p, and by Hoeffding's inequality a given sum leaves that range with a probability under 2
// exp(-128). An error bound for arbitrary data would not do: at 2^28 floats it is far larger than a whole
// tile's sum.
template <class Item>
class summable_values {
public:
    summable_values(uint64_t seed, size_t items) : seed_{seed} {
        if constexpr (cuda::std::is_floating_point_v<Item>) {
            const double room = std::ldexp(1.0, cuda::std::numeric_limits<Item>::digits - 4);
            amplitude_ = static_cast<int64_t>(std::fmax(1, room / std::sqrt(static_cast<double>(items) + 1)));
        }
    }

    __host__ __device__ Item operator()(size_t index) const {
        const uint64_t bits = random_bits(seed_, index);
        if constexpr (cuda::std::is_floating_point_v<Item>)
            return static_cast<Item>(static_cast<int64_t>(bits % (2 * amplitude_ + 1)) - amplitude_) / 64;
        else
            return static_cast<Item>(bits);
    }

private:
    uint64_t seed_;
    int64_t amplitude_ = 0;
};

namespace support {

template <class Item, class Values>
struct store_values {
    Item *out;
    Values values;

    __device__ void operator()(size_t index) const {
        out[index] = values(index);
    }
};

} // namespace support

template <class Item, class Values>
Item *generate(Item *out, size_t items, Values values) {
    for_each_index(items, support::store_values<Item, Values>{out, values});
    return out;
}

} // namespace cubtune
