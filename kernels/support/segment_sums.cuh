// Reference sums along segments, in time that does not depend on the longest.
#pragma once

#include "support/runs.cuh"
#include "support/sorting.cuh"

namespace cubtune {
namespace support {

struct is_marked {
    const bool *marks;

    __device__ bool operator()(size_t i) const {
        return marks[i];
    }
};

} // namespace support

// For each item, the sum from the start of its segment up to and including it.
template <class Item, class Offset>
void reference_segment_sums(workspace &space, const Item *in, size_t items, segments<Offset> parts,
                            Item *sums) {
    const temporary<bool> memory{items + 1};
    bool *begins = generate(memory.get(), items + 1, [] __device__(size_t) { return false; });
    for_each_index(parts.count, [=] __device__(size_t i) { begins[parts.offsets[i]] = true; });
    reference_runs<wide_sum<Item>>(space, items, support::is_marked{begins}, widened<Item>{in},
                                   [=] __device__(size_t i, run_state<wide_sum<Item>> state) {
                                       sums[i] = static_cast<Item>(state.sum);
                                   });
}

// The sum of each segment.
template <class Item, class Offset>
const Item *reference_segmented_sum(workspace &space, const Item *in, size_t items, segments<Offset> parts) {
    const temporary<Item> memory{items};
    Item *sums = memory.get();
    reference_segment_sums(space, in, items, parts, sums);
    return generate(space.scratch<Item>(parts.count), parts.count, [=] __device__(size_t i) {
        return parts.offsets[i] < parts.offsets[i + 1] ? sums[parts.offsets[i + 1] - 1] : Item{};
    });
}

// For each item, the sum of those before it in its segment.
template <class Item, class Offset>
const Item *reference_segmented_scan(workspace &space, const Item *in, size_t items, segments<Offset> parts) {
    Item *shifted = space.scratch<Item>(items + 1);
    reference_segment_sums(space, in, items, parts, shifted + 1);
    for_each_index(parts.count, [=] __device__(size_t i) { shifted[parts.offsets[i]] = Item{}; });
    return shifted;
}

} // namespace cubtune
