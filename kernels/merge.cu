// cub::DeviceMerge::MergeKeys of two halves, in the order `Op`.
#include "support/adapter.cuh"

#include <cub/device/device_merge.cuh>

struct problem {
    const T *keys;
    T *merged;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    const OffsetT half = p.items / 2;
    return CUBTUNE_FUNCTION(cub::DeviceMerge::MergeKeys)(p.keys, half, p.keys + half, p.items - half,
                                                         p.merged, Op{}, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_sorted_halves<T>(space, items, Op{});
    return {keys, cubtune::merged_output(space, keys, keys, items, Op{}), static_cast<OffsetT>(items)};
}
