// Sorts in either order and on a range of bits, by the axes `order`, `bits` and `bit_end`.
#pragma once

#include "support/adapter.cuh"

// CUBTUNE_FUNCTION for the function that has Descending after this name.
#define CUBTUNE_DESCENDING(...) CUBTUNE_DESCENDING_OF(CUBTUNE_FUNCTION(__VA_ARGS__))
#define CUBTUNE_DESCENDING_OF(name) CUBTUNE_WITH_DESCENDING(name)
#define CUBTUNE_WITH_DESCENDING(name) name##Descending

namespace cubtune {

// Only integers are sorted on part of their bits.
template <class Key>
struct sort_order {
    static constexpr int width = 8 * sizeof(Key);

    bool is_descending;
    int begin_bit = 0;
    int end_bit = width;

    __device__ bool operator()(Key a, Key b) const {
        return is_descending ? rank(b) < rank(a) : rank(a) < rank(b);
    }

    __device__ auto rank(Key key) const {
        if constexpr (cuda::std::is_integral_v<Key>) {
            using bits = support::bits_of<Key>;
            const auto from_zero = static_cast<bits>(
                static_cast<bits>(key) ^ static_cast<bits>(cuda::std::numeric_limits<Key>::min()));
            const auto at_the_top = static_cast<bits>(from_zero << (width - end_bit));
            return static_cast<bits>(at_the_top >> (width - end_bit + begin_bit));
        } else {
            return key;
        }
    }
};

template <class Key>
sort_order<Key> make_order(const workspace &space) {
    return {space.label("order") == "descending"};
}

// As many bits as the axis says and the key has, from its low or its high end.
template <class Key>
sort_order<Key> make_order_on_bits(const workspace &space) {
    sort_order<Key> order = make_order<Key>(space);
    const auto bits = static_cast<int>(std::min(space.count("bits"), 8 * sizeof(Key)));
    order.begin_bit = space.label("bit_end") == "high" ? order.end_bit - bits : 0;
    order.end_bit = order.begin_bit + bits;
    return order;
}

// make_values for any size.
template <class Value>
Value *make_moved_values(workspace &space, size_t items) {
    Value *values = space.input<Value>(items);
    generate(reinterpret_cast<uint8_t *>(values), items * sizeof(Value),
             random_values<uint8_t>{space.seed() + 100});
    return values;
}

} // namespace cubtune
