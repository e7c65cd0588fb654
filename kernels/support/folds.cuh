// A reference scan that uses nothing of CUB: each thread folds one chunk in order, and the chunks' totals are
// scanned likewise. The operator need not commute, or have an identity.
#pragma once

#include "support/for_each.cuh"
#include "support/workspace.cuh"

namespace cubtune {
namespace support {

// The chunks of all running threads must fit in the L2 cache, or each item costs a trip to memory.
inline constexpr size_t chunk_items = 8;

template <class State>
struct in_place {
    State *states;

    __device__ State operator()(size_t i) const {
        return states[i];
    }
    __device__ void operator()(size_t i, const State &state) const {
        states[i] = state;
    }
};

// Either leaves a chunk's total in `totals`, or goes on from the scanned totals and stores every prefix.
template <class State, class Load, class Op, class Store>
struct fold_chunk {
    size_t items;
    Load load;
    Op op;
    Store store;
    State *totals;
    bool stores;

    __device__ void operator()(size_t chunk) const {
        const size_t first = chunk * chunk_items;
        State state = load(first);
        if (stores && chunk > 0)
            state = op(totals[chunk - 1], state);
        for (size_t i = first;; state = op(state, load(i))) {
            if (stores)
                store(i, state);
            if (++i == items || i == first + chunk_items)
                break;
        }
        if (!stores)
            totals[chunk] = state;
    }
};

} // namespace support

// Calls `store(i, state)` with the fold of `load(0)` to `load(i)`, for every i below `items`.
template <class State, class Load, class Op, class Store>
void reference_scan(size_t items, Load load, Op op, Store store) {
    const size_t chunks = (items + support::chunk_items - 1) / support::chunk_items;
    const temporary<State> totals{chunks};
    using fold = support::fold_chunk<State, Load, Op, Store>;
    if (chunks > 1) {
        const support::in_place<State> array{totals.get()};
        for_each_index(chunks, fold{items, load, op, store, totals.get(), false});
        reference_scan<State>(chunks, array, op, array);
    }
    for_each_index(chunks, fold{items, load, op, store, totals.get(), true});
}

// The fold of all items, on the device; zero bytes if there are none.
template <class State, class Load, class Op>
State *reference_fold(workspace &space, size_t items, Load load, Op op) {
    State *total = space.scratch<State>(1);
    reference_scan<State>(items, load, op, [=] __device__(size_t i, const State &state) {
        if (i + 1 == items)
            *total = state;
    });
    return total;
}

} // namespace cubtune
