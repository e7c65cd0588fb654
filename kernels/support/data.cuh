// An adapter's main input, as the axis `data` asks: its own, another distribution of its own values, or a
// file's.
#pragma once

#include "support/generate.cuh"
#include "support/sorting.cuh"

#include <algorithm>

#include <cuda/std/functional>
#include <cuda/std/limits>

namespace cubtune {
namespace support {

// Draws from the adapter's own values, so that every item is one that it can take.
template <class Item, class Values>
struct distributed {
    Values values;
    uint64_t seed;
    bool
        is_skewed; // The value of rank r comes up about 1/r times as often as the commonest, among a million.
    size_t distinct;  // If not zero, there are at most this many values.
    size_t run_items; // Each value is repeated this often.

    __device__ Item operator()(size_t index) const {
        if (is_skewed)
            index = static_cast<size_t>(exp2(20 * random_unit(~seed, index))) - 1;
        else if (distinct > 0)
            index = random_bits(~seed, index) % distinct;
        return values(index / run_items);
    }
};

// How many values are few, and how long a long run is, differ with the seed and the size.
template <class Item, class Values>
distributed<Item, Values> distribute(Values values, const std::string &data, uint64_t seed, size_t items) {
    const double draw = random_unit(seed + 400, items);
    const auto few = static_cast<size_t>(std::exp2(1 + 4 * draw));
    const auto run = static_cast<size_t>(std::exp2(4 + 10 * draw));
    const size_t distinct = data == "single_bin" ? 1 : data == "few_values" ? few : 0;
    return {values, seed, data == "skewed", distinct, data == "long_runs" ? run : 1};
}

// Sorted items, perhaps backwards, or with one in a hundred out of place.
template <class Item>
struct reordered {
    const Item *sorted;
    size_t items;
    size_t repeats; // Of each sorted item.
    uint64_t seed;
    bool is_reversed;
    bool has_strays;

    __device__ Item operator()(size_t index) const {
        if (has_strays && random_bits(seed + 500, index) % 100 == 0)
            index = random_bits(seed + 600, index) % items;
        return sorted[(is_reversed ? items - 1 - index : index) / repeats];
    }
};

template <class Item>
struct evenly_spaced {
    __uint128_t span;
    uint64_t lowest;
    size_t items;
    bool is_reversed;

    __device__ Item operator()(size_t index) const {
        const size_t rank = is_reversed ? items - 1 - index : index;
        return static_cast<Item>(lowest + static_cast<uint64_t>(span * rank / items));
    }
};

template <class Item>
void repeat_file(const workspace &space, Item *in, size_t items) {
    const size_t given = std::min(items, space.file_bytes() / sizeof(Item));
    require(cudaMemcpy(in, space.file(), given * sizeof(Item), cudaMemcpyHostToDevice), "copying the data");
    for_each_index(items - given, [=] __device__(size_t i) { in[given + i] = in[i % given]; });
}

} // namespace support

// Sorting takes a hundred times as long as a scan. Where equal neighbours change nothing, this many items are
// sorted, and repeated.
inline constexpr size_t sorted_sample = size_t{1} << 22U;

template <class Item, class Values, class Less = cuda::std::less<>>
Item *make_input(workspace &space, size_t items, Values values, [[maybe_unused]] Less less = {},
                 [[maybe_unused]] size_t most_sorted = ~size_t{0}) {
    const std::string data = space.use_data();
    Item *in = space.input<Item>(items);
    const auto drawn = support::distribute<Item>(values, data, space.seed(), items);
    const bool is_reversed = data == "reversed";
    const bool has_strays = data == "nearly_sorted";
    if (space.file() != nullptr) {
        support::repeat_file(space, in, items);
    } else if (data != "sorted" && data != "even_steps" && !is_reversed && !has_strays) {
        generate(in, items, drawn);
    } else if constexpr (cuda::std::is_invocable_v<Less, Item, Item>) {
        const size_t repeats = items / most_sorted + 1;
        const size_t sample = (items + repeats - 1) / repeats;
        const temporary<Item> sorted{sample};
        reference_sort(generate(in, sample, drawn), sorted.get(), sample, less);
        generate(
            in, items,
            support::reordered<Item>{sorted.get(), items, repeats, space.seed(), is_reversed, has_strays});
    } else {
        throw support::failure{CUBTUNE_LAUNCH_ERROR,
                               "data can't be sorted, because its type has no operator <"};
    }
    return in;
}

// Keys over the whole of their type, of the workload's entropy. Even steps, as of counters and time stamps,
// give a radix sort's bins equal sizes. The size decides which of three kinds they are.
template <class Key>
Key *make_keys(workspace &space, size_t items) {
    Key *keys = make_input<Key>(space, items,
                                random_values<Key>{space.seed(), draws_for_entropy(space.axis("entropy"))});
    if constexpr (cuda::std::is_integral_v<Key> && sizeof(Key) >= 4 && sizeof(Key) <= 8) {
        const bool counts = items % 3 == 0;
        const __uint128_t span = counts ? items : __uint128_t{1} << (8 * sizeof(Key));
        const auto lowest = static_cast<uint64_t>(counts ? 0 : cuda::std::numeric_limits<Key>::min());
        if (items > 1 && space.use_data() == "even_steps")
            generate(keys, items, support::evenly_spaced<Key>{span, lowest, items, items % 3 == 2});
    }
    return keys;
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
    return make_input<Item>(space, items, summable_values<Item>{space.seed(), longest_sum}, {},
                            sorted_sample);
}

} // namespace cubtune
