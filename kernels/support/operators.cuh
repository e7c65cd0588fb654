// Operands for operators other than the sum, and reference folds along segments and runs.
#pragma once

#include "support/adapter.cuh"

namespace cubtune {

// For minima and maxima.
template <class Item>
struct made_values<Item, any_values> {
    uint64_t seed;

    __device__ Item operator()(size_t index) const {
        return random_values<Item>{seed}(index);
    }
};

// Their product is the same in any order, and never zero: odd integers, which wrap, or 1 and -1.
template <class Item>
struct made_values<Item, factors> {
    uint64_t seed;

    __device__ Item operator()(size_t index) const {
        if constexpr (cuda::std::is_integral_v<Item>)
            return static_cast<Item>(static_cast<support::bits_of<Item>>(random_values<Item>{seed}(index)) |
                                     1U);
        else
            return static_cast<Item>(random_bits(seed, index) % 2 == 0 ? 1.0F : -1.0F);
    }
};

namespace support {

// The fold since the last run began, and whether one has.
template <class Item>
struct run_fold {
    bool has_begun;
    Item value;
};

template <class Item, class Op>
struct join_folds {
    __device__ run_fold<Item> operator()(const run_fold<Item> &a, const run_fold<Item> &b) const {
        return b.has_begun ? b : run_fold<Item>{a.has_begun, static_cast<Item>(Op{}(a.value, b.value))};
    }
};

struct is_multiple {
    size_t of;

    __device__ bool operator()(size_t i) const {
        return i % of == 0;
    }
};

} // namespace support

// For each item, the fold from the start of its run up to and including it.
template <class Op, class Item, class Begins>
Item *reference_run_folds(const Item *in, size_t items, Begins begins, Item *folds) {
    using state = support::run_fold<Item>;
    reference_scan<state>(
        items, [=] __device__(size_t i) { return state{begins(i), in[i]}; }, support::join_folds<Item, Op>{},
        [=] __device__(size_t i, const state &fold) { folds[i] = fold.value; });
    return folds;
}

// The fold of `initial` and each segment.
template <class Op, class Item, class Offset>
const Item *reference_segment_folds(workspace &space, const Item *in, size_t items, segments<Offset> parts,
                                    const Item *initial) {
    const temporary<bool> marks{items + 1};
    const temporary<Item> memory{items};
    bool *begins = generate(marks.get(), items + 1, [] __device__(size_t) { return false; });
    for_each_index(parts.count, [=] __device__(size_t i) { begins[parts.offsets[i]] = true; });
    const Item *folds = reference_run_folds<Op>(in, items, support::is_marked{begins}, memory.get());
    return generate(space.scratch<Item>(parts.count), parts.count, [=] __device__(size_t i) {
        const Offset end = parts.offsets[i + 1];
        return parts.offsets[i] < end ? static_cast<Item>(Op{}(*initial, folds[end - 1])) : *initial;
    });
}

// The same for segments that all have one size, of at least 1.
template <class Op, class Item>
const Item *reference_equal_folds(workspace &space, const Item *in, size_t count, size_t size,
                                  const Item *initial) {
    const temporary<Item> memory{count * size};
    const Item *folds = reference_run_folds<Op>(in, count * size, support::is_multiple{size}, memory.get());
    return generate(space.scratch<Item>(count), count, [=] __device__(size_t i) {
        return static_cast<Item>(Op{}(*initial, folds[(i + 1) * size - 1]));
    });
}

} // namespace cubtune
