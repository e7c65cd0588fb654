// A stable reference sort that uses nothing of CUB: a bottom-up merge sort in which every item finds its own
// place.
#pragma once

#include "support/for_each.cuh"
#include "support/workspace.cuh"

#include <utility>

namespace cubtune {

// The first position from `low` up to `high` at which `is_before` is false.
template <class Predicate>
__device__ size_t partition_point(size_t low, size_t high, Predicate is_before) {
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (is_before(middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Where item `i` goes when the sorted runs that meet at `middle` are merged.
template <class Key, class Less>
__device__ size_t merged_position(const Key *keys, size_t begin, size_t middle, size_t end, size_t i,
                                  Less less) {
    const Key key = keys[i];
    if (i < middle)
        return i - middle + partition_point(middle, end, [&](size_t j) { return less(keys[j], key); });
    return i - middle + partition_point(begin, middle, [&](size_t j) { return !less(key, keys[j]); });
}

// Segments that are sorted each by itself. With no offsets, all items are one.
template <class Offset>
struct segments {
    const Offset *offsets; // One more than the count.
    size_t count;
    size_t longest;
};

namespace support {

template <class Key, class Less, class Offset>
struct merge_pass {
    const Key *keys;
    const uint32_t *origins; // Null at first.
    Key *merged_keys;
    uint32_t *merged_origins; // Null if they are not wanted.
    size_t items;
    size_t width;
    segments<Offset> parts;
    Less less;

    __device__ void operator()(size_t i) const {
        size_t first = 0;
        size_t last = items;
        if (parts.offsets != nullptr) {
            const size_t next = partition_point(
                0, parts.count, [&](size_t j) { return static_cast<size_t>(parts.offsets[j]) <= i; });
            first = parts.offsets[next - 1];
            last = parts.offsets[next];
        }
        const size_t begin = first + ((i - first) & ~(2 * width - 1));
        const size_t middle = begin + width < last ? begin + width : last;
        const size_t place =
            merged_position(keys, begin, middle, middle + width < last ? middle + width : last, i, less);
        merged_keys[place] = keys[i];
        if (merged_origins != nullptr)
            merged_origins[place] = origins != nullptr ? origins[i] : static_cast<uint32_t>(i);
    }
};

} // namespace support

// Sorts `in` into `sorted`. If there are `origins`, they get the position that each item came from.
template <class Key, class Less, class Offset = int>
Key *reference_sort(const Key *in, Key *sorted, size_t items, Less less, segments<Offset> parts = {},
                    uint32_t *origins = nullptr) {
    if (origins != nullptr && items > (size_t{1} << 32U))
        throw support::failure{CUBTUNE_NO_MEMORY, "the reference sorts at most 2^32 pairs"};
    const temporary<Key> other_keys{items};
    const temporary<uint32_t> other_origins{origins != nullptr ? items : 0};
    Key *const keys[] = {sorted, other_keys.get()};
    uint32_t *const places[] = {origins, origins != nullptr ? other_origins.get() : nullptr};
    unsigned passes = 1;
    while ((size_t{1} << passes) < (parts.offsets != nullptr ? parts.longest : items))
        passes++;
    for (unsigned pass = 0; pass < passes; pass++) {
        const unsigned to = (passes - 1 - pass) % 2;
        for_each_index(items, support::merge_pass<Key, Less, Offset>{
                                  pass == 0 ? in : keys[1 - to], pass == 0 ? nullptr : places[1 - to],
                                  keys[to], places[to], items, size_t{1} << pass, parts, less});
    }
    return sorted;
}

template <class Key, class Less, class Offset = int>
Key *sorted_output(workspace &space, const Key *keys, size_t items, Less less, segments<Offset> parts = {}) {
    return space.output(items, reference_sort(keys, space.scratch<Key>(items), items, less, parts));
}

// An output of `carried`, which may be the keys themselves, in the order that merging the keys' halves gives.
template <class Key, class Item, class Less>
Item *merged_output(workspace &space, const Key *keys, const Item *carried, size_t items, Less less) {
    Item *expected = space.scratch<Item>(items);
    for_each_index(items, [=] __device__(size_t i) {
        expected[merged_position(keys, 0, items / 2, items, i, less)] = carried[i];
    });
    return space.output(items, expected);
}

// Outputs for keys and values. Equal keys must stay in their order, and each value must follow its key.
template <class Key, class Value, class Less, class Offset = int>
std::pair<Key *, Value *> sorted_outputs(workspace &space, const Key *keys, const Value *values, size_t items,
                                         Less less, segments<Offset> parts = {}) {
    const temporary<uint32_t> memory{items};
    uint32_t *origins = memory.get();
    const Key *sorted = reference_sort(keys, space.scratch<Key>(items), items, less, parts, origins);
    const Value *moved =
        generate(space.scratch<Value>(items), items, [=] __device__(size_t i) { return values[origins[i]]; });
    return {space.output(items, sorted), space.output(items, moved)};
}

} // namespace cubtune
