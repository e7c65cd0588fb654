// Input generators. Each item is a pure function of the seed and its index.
#pragma once

#include "support/for_each.cuh"

#include <cmath>

#include <cuda/std/bit>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#include <cuda/type_traits>

namespace cubtune {
namespace support {

template <class Item>
using bits_of = cuda::std::conditional_t<
    sizeof(Item) == 16, __uint128_t,
    cuda::std::conditional_t<
        sizeof(Item) == 8, uint64_t,
        cuda::std::conditional_t<sizeof(Item) == 4, uint32_t,
                                 cuda::std::conditional_t<sizeof(Item) == 2, uint16_t, uint8_t>>>>;

template <class Item, class = void>
inline constexpr bool is_complex = false;
template <class Item>
inline constexpr bool is_complex<Item, cuda::std::void_t<decltype(Item{}.imag())>> = true;

} // namespace support

// SplitMix64.
__host__ __device__ inline uint64_t random_bits(uint64_t seed, uint64_t index) {
    uint64_t bits = seed * 0xd1342543de82ef95U + (index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

__host__ __device__ inline double random_unit(uint64_t seed, uint64_t index) {
    return static_cast<double>(random_bits(seed, index) >> 11U) * 0x1p-53;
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
        auto pattern = static_cast<support::bits_of<Item>>(-1);
        for (int draw = 0; draw < draws; draw++) {
            const double unit = random_unit(seed + draw, index);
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

// The same over all of a type's bit patterns, less those that have no one place in an order: NaNs and -0.
template <class Item>
struct random_values {
    uint64_t seed;
    int draws = 1;

    __device__ Item operator()(size_t index) const {
        using bits = support::bits_of<Item>;
        auto pattern = static_cast<bits>(-1);
        for (int draw = 0; draw < draws; draw++) {
            auto word = static_cast<bits>(random_bits(seed + draw, index));
            if constexpr (sizeof(Item) == 16)
                word = word << 64U | random_bits(~seed + draw, index);
            pattern &= word;
        }
        const auto item = cuda::std::bit_cast<Item>(pattern);
        if constexpr (cuda::is_floating_point_v<Item>)
            return item < Item{} || Item{} < item ? item : Item{};
        else
            return item;
    }
};

// Whole numbers from 0 to 99, so that `below{n}` holds for n percent of them.
template <class Item>
struct percentiles {
    uint64_t seed;

    __device__ Item operator()(size_t index) const {
        return static_cast<Item>(static_cast<int>(random_bits(seed, index) % 100));
    }
};

// Terms whose sum is the same in any order, so that sums are checked with no tolerance at all.
//
// Integers are uniform and wrap. Floating-point terms are k/64, with k uniform in [-A, A] and
// A = 2^(p-4)/sqrt(n) for a p-bit significand. Every sum of such terms is exact while its numerator stays
// under 2^p, and by Hoeffding's inequality a given sum leaves that range with a probability under 2
// exp(-128). Where A would be under 1, as for long sums of 16-bit floats, all but a share A^2 are zero. An
// error bound for arbitrary data would not do: at 2^28 floats it is far larger than a whole tile's sum.
template <class Item>
class summable_values {
public:
    summable_values(uint64_t seed, size_t items) : seed_{seed} {
        int digits = 24;
        if constexpr (cuda::is_floating_point_v<Item>)
            digits = cuda::std::numeric_limits<Item>::digits;
        room_ = std::ldexp(1.0, digits - 4) / std::sqrt(static_cast<double>(items) + 1);
    }

    __device__ Item operator()(size_t index) const {
        if constexpr (support::is_complex<Item>)
            return {static_cast<float>(term(2 * index)), static_cast<float>(term(2 * index + 1))};
        else if constexpr (cuda::is_floating_point_v<Item>)
            return static_cast<Item>(term(index));
        else
            return random_values<Item>{seed_}(index);
    }

private:
    __device__ double term(size_t index) const {
        const auto amplitude = static_cast<int64_t>(room_ < 1 ? 1 : room_);
        if (room_ < 1 && random_unit(~seed_, index) > room_ * room_)
            return 0;
        return static_cast<double>(static_cast<int64_t>(random_bits(seed_, index) % (2 * amplitude + 1)) -
                                   amplitude) /
               64;
    }

    uint64_t seed_;
    double room_;
};

// The user's `Make`, which turns random bits and an index into an item.
template <class Item, class Make>
struct made_values {
    uint64_t seed;

    __device__ Item operator()(size_t index) const {
        return Make{}(random_bits(seed, index), index);
    }
};

} // namespace cubtune
