// Runs of equal keys: making them, and folding along them.
#pragma once

#include "support/data.cuh"
#include "support/sums.cuh"

namespace cubtune {
namespace support {

// Each stretch of the mean length holds the start of one run, at a random place.
template <class Key>
struct run_values {
    uint64_t seed;
    double mean;

    __device__ Key operator()(size_t index) const {
        const double place = static_cast<double>(index) / mean;
        const auto stretch = static_cast<uint64_t>(place);
        const uint64_t run =
            stretch + (place - static_cast<double>(stretch) >= random_unit(seed, stretch) ? 1 : 0);
        return static_cast<Key>(static_cast<int>(run % 127));
    }
};

} // namespace support

// In runs of up to the axis `max_run`, and half as long on average.
template <class Key>
Key *make_runs(workspace &space, size_t items) {
    return make_input<Key>(space, items,
                           support::run_values<Key>{space.seed(), (space.axis("max_run") + 1) / 2}, {},
                           sorted_sample);
}

// Values that go with those keys, and can be summed exactly along any run.
template <class Value>
Value *make_run_terms(workspace &space, size_t items) {
    const size_t longest = space.has_standard_data() ? space.count("max_run") + 1 : items;
    return generate(space.input<Value>(items), items, summable_values<Value>{space.seed() + 100, longest});
}

template <class Key>
struct run_edges {
    const Key *keys;
    size_t items;

    __device__ bool is_first(size_t i) const {
        return i == 0 || !(keys[i - 1] == keys[i]);
    }
    __device__ bool is_last(size_t i) const {
        return i + 1 == items || is_first(i + 1);
    }
    __device__ bool operator()(size_t i) const {
        return is_first(i);
    }
};

// How many runs have begun, and the sum since the last of them began.
template <class Sum>
struct run_state {
    size_t runs;
    Sum sum;
};

namespace support {

template <class Sum>
struct join_runs {
    __device__ run_state<Sum> operator()(const run_state<Sum> &a, const run_state<Sum> &b) const {
        return {a.runs + b.runs, b.runs > 0 ? b.sum : static_cast<Sum>(a.sum + b.sum)};
    }
};

template <class Sum, class Begins, class Term>
struct load_run {
    Begins begins;
    Term term;

    __device__ run_state<Sum> operator()(size_t i) const {
        return {begins(i) ? 1U : 0U, static_cast<Sum>(term(i))};
    }
};

template <class Sum, class Store>
struct store_run {
    Store store;
    size_t items;
    size_t *runs;

    __device__ void operator()(size_t i, const run_state<Sum> &state) const {
        store(i, state);
        if (i + 1 == items)
            *runs = state.runs;
    }
};

} // namespace support

// Calls `store(i, run_state)` for every item, and returns the number of runs.
template <class Sum, class Begins, class Term, class Store>
size_t reference_runs(workspace &space, size_t items, Begins begins, Term term, Store store) {
    auto *runs = space.scratch<size_t>(1);
    reference_scan<run_state<Sum>>(items, support::load_run<Sum, Begins, Term>{begins, term},
                                   support::join_runs<Sum>{},
                                   support::store_run<Sum, Store>{store, items, runs});
    return read_back(runs);
}

struct ones {
    __device__ int operator()(size_t /*index*/) const {
        return 1;
    }
};

} // namespace cubtune
