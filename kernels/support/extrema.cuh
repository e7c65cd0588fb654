// Input for minima and maxima.
#pragma once

#include "support/adapter.cuh"

namespace cubtune {

// The extremum occurs twice, so that an index must be the first's. For an odd number of items it occurs only
// as the last, where a partial tile would lose it. All other items are from 1 to 100.
template <class Item>
struct planted_values {
    percentiles<int> others;
    size_t first;
    size_t second;
    int extremum;

    __device__ Item operator()(size_t index) const {
        return static_cast<Item>(index == first || index == second ? extremum : 1 + others(index));
    }
};

// `Less` says which of two items is the more extreme.
template <class Item, class Less>
const Item *make_extremum_input(workspace &space, size_t items) {
    const auto place = [&](uint64_t draw) {
        return items % 2 == 1 || items == 0 ? items - 1 : random_bits(space.seed(), ~draw) % items;
    };
    return make_input<Item>(space, items,
                            planted_values<Item>{{space.seed()}, place(0), place(1), Less{}(0, 1) ? 0 : 127});
}

// On the device; zero if there are no items.
template <class Less, class Item>
const size_t *reference_extremum_index(workspace &space, const Item *in, size_t items) {
    return reference_fold<size_t>(
        space, items, [] __device__(size_t i) { return i; },
        [=] __device__(size_t a, size_t b) { return Less{}(in[b], in[a]) ? b : a; });
}

// With no items CUB gives the other end of the type's range.
template <class Less, class Item>
Item *extremum_output(workspace &space, const Item *in, size_t items, const size_t *index) {
    const Item none =
        Less{}(0, 1) ? cuda::std::numeric_limits<Item>::max() : cuda::std::numeric_limits<Item>::lowest();
    return space.output(1, generate(space.scratch<Item>(1), 1,
                                    [=] __device__(size_t) { return items > 0 ? in[*index] : none; }));
}

} // namespace cubtune
