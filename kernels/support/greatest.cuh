// Outputs that hold the greatest keys in any order, and with any choice among equal ones.
#pragma once

#include "support/generate.cuh"
#include "support/sorting.cuh"

#include <algorithm>

#include <cuda/std/functional>

namespace cubtune {
namespace support {

// Each key takes one of the places that its equals have among the expected ones. If all find a place, the two
// lists hold the same keys.
template <class Key>
struct takes_a_place {
    const Key *expected;       // Descending.
    unsigned long long *taken; // At the first place of each run of equal keys.
    size_t count;

    __device__ bool operator()(const Key &key, size_t /*position*/) const {
        const size_t first = partition_point(0, count, [&](size_t i) { return expected[i] > key; });
        if (first == count || !(expected[first] == key))
            return false;
        const size_t place = first + atomicAdd(&taken[first], 1ULL);
        return place < count && expected[place] == key;
    }
};

// Equal keys carry equal values, so that a value can be checked whichever of them was selected.
template <class Value, class Key>
__device__ Value value_of(Key key) {
    uint64_t bits = 0;
    memcpy(&bits, &key, sizeof key < sizeof bits ? sizeof key : sizeof bits);
    bits = (bits + 1) * 0x9e3779b97f4a7c15ULL;
    return static_cast<Value>(bits ^ (bits >> 32U));
}

template <class Key, class Value>
struct follows_its_key {
    const Key *keys;

    __device__ bool operator()(const Value &value, size_t position) const {
        return value == value_of<Value>(keys[position]);
    }
};

} // namespace support

inline size_t selected_count(const workspace &space) {
    return std::min(space.count("selected"), space.count("elements"));
}

template <class Key>
Key *greatest_output(workspace &space, const Key *keys, size_t items, size_t count) {
    const temporary<Key> memory{items};
    const Key *sorted = reference_sort(keys, memory.get(), items, cuda::std::greater<>{});
    const Key *expected =
        generate(space.scratch<Key>(count), count, [=] __device__(size_t i) { return sorted[i]; });
    auto *taken = space.scratch<unsigned long long>(count);
    return space.judged_output<Key>(count, support::takes_a_place<Key>{expected, taken, count}, taken,
                                    count * sizeof *taken);
}

template <class Value, class Key>
Value *values_of_keys(workspace &space, const Key *keys, size_t items) {
    return generate(space.input<Value>(items), items,
                    [=] __device__(size_t i) { return support::value_of<Value>(keys[i]); });
}

// For the values that go with an output of keys.
template <class Value, class Key>
Value *following_output(workspace &space, const Key *selected_keys, size_t count) {
    return space.judged_output<Value>(count, support::follows_its_key<Key, Value>{selected_keys});
}

} // namespace cubtune
