// cub::DeviceMerge::MergePairs of two halves, in the order `Op`.
#include "support/adapter.cuh"

#include <cub/device/device_merge.cuh>

struct problem {
    const T *keys;
    const V *values;
    T *merged_keys;
    V *merged_values;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    const OffsetT half = p.items / 2;
    return CUBTUNE_FUNCTION(cub::DeviceMerge::MergePairs)(p.keys, p.values, half, p.keys + half,
                                                          p.values + half, p.items - half, p.merged_keys,
                                                          p.merged_values, Op{}, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_sorted_halves<T>(space, items, Op{});
    const V *values = cubtune::make_values<V>(space, items);
    return {keys, values, cubtune::merged_output(space, keys, keys, items, Op{}),
            cubtune::merged_output(space, keys, values, items, Op{}), static_cast<OffsetT>(items)};
}
