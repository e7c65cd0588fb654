// References for algorithms that keep some items.
#pragma once

#include "support/runs.cuh"

namespace cubtune {

template <class Item>
struct selection {
    const Item *items;
    size_t count;
};

// The items for whose index `keeps` holds, in order. The others follow, from the end backwards.
template <class Item, class Keeps>
selection<Item> reference_partition(workspace &space, const Item *in, size_t items, Keeps keeps) {
    Item *expected = space.scratch<Item>(items);
    const size_t count =
        reference_runs<int>(space, items, keeps, ones{}, [=] __device__(size_t i, run_state<int> state) {
            expected[keeps(i) ? state.runs - 1 : items - 1 - (i - state.runs)] = in[i];
        });
    return {expected, count};
}

// An output that must hold this number.
template <class Count>
Count *count_output(workspace &space, size_t count) {
    return space.output(1, generate(space.scratch<Count>(1), 1,
                                    [=] __device__(size_t) { return static_cast<Count>(count); }));
}

// True for the share of items that the axis `percent` gives.
inline const bool *make_flags(workspace &space, size_t items) {
    const percentiles<int> draws{space.seed() + 300};
    const auto percent = static_cast<int>(space.count("percent"));
    return generate(space.input<bool>(items), items, [=] __device__(size_t i) { return draws(i) < percent; });
}

} // namespace cubtune
