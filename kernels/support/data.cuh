// An adapter's main input, as the axis `data` asks: its own, another distribution of its own values, or a
// file's.
#pragma once

#include "support/generate.cuh"
#include "support/sorting.cuh"

#include <algorithm>

#include <cuda/std/functional>

namespace cubtune {
namespace support {

// The value of rank r comes up about 1/r times as often as the commonest, among a million.
template <class Item, class Values>
struct distributed {
    Values values;
    uint64_t seed;
    bool is_skewed;
    bool is_single;

    __device__ Item operator()(size_t index) const {
        if (is_skewed)
            index = static_cast<size_t>(exp2(20 * random_unit(~seed, index))) - 1;
        return values(is_single ? 0 : index);
    }
};

template <class Item>
void repeat_file(const workspace &space, Item *in, size_t items) {
    const size_t given = std::min(items, space.file_bytes() / sizeof(Item));
    require(cudaMemcpy(in, space.file(), given * sizeof(Item), cudaMemcpyHostToDevice), "copying the data");
    for_each_index(items - given, [=] __device__(size_t i) { in[given + i] = in[i % given]; });
}

} // namespace support

template <class Item, class Values, class Less = cuda::std::less<>>
Item *make_input(workspace &space, size_t items, Values values, [[maybe_unused]] Less less = {}) {
    const std::string data = space.use_data();
    Item *in = space.input<Item>(items);
    const support::distributed<Item, Values> drawn{values, space.seed(), data == "skewed",
                                                   data == "single_bin"};
    if (space.file() != nullptr) {
        support::repeat_file(space, in, items);
    } else if (data != "sorted") {
        generate(in, items, drawn);
    } else if constexpr (cuda::std::is_invocable_v<Less, Item, Item>) {
        const temporary<Item> unsorted{items};
        reference_sort(generate(unsorted.get(), items, drawn), in, items, less);
    } else {
        throw support::failure{CUBTUNE_LAUNCH_ERROR,
                               "data can't be sorted, because its type has no operator <"};
    }
    return in;
}

// Keys over the whole of their type, of the workload's entropy.
template <class Key>
Key *make_keys(workspace &space, size_t items) {
    return make_input<Key>(space, items,
                           random_values<Key>{space.seed(), draws_for_entropy(space.axis("entropy"))});
}

// The same, with each half sorted, for merging.
template <class Key, class Less>
Key *make_sorted_halves(workspace &space, size_t items, Less less) {
    Key *keys = make_keys<Key>(space, items);
    const temporary<Key> memory{items};
    Key *sorted = memory.get();
    reference_sort(keys, sorted, items / 2, less);
    reference_sort(keys + items / 2, sorted + items / 2, items - items / 2, less);
    return generate(keys, items, [=] __device__(size_t i) { return sorted[i]; });
}

// What goes with keys.
template <class Value>
Value *make_values(workspace &space, size_t items) {
    return generate(space.input<Value>(items), items, random_values<Value>{space.seed() + 100});
}

template <class Item>
Item *make_terms(workspace &space, size_t items, size_t longest_sum) {
    return make_input<Item>(space, items, summable_values<Item>{space.seed(), longest_sum});
}

} // namespace cubtune
