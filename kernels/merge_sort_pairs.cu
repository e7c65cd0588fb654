// cub::DeviceMergeSort::SortPairsCopy, in the order `Op`.
#include "support/adapter.cuh"

#include <cub/device/device_merge_sort.cuh>

struct problem {
    const T *keys;
    T *sorted_keys;
    const V *values;
    V *sorted_values;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceMergeSort::SortPairsCopy)(p.keys, p.values, p.sorted_keys,
                                                                 p.sorted_values, p.items, Op{}, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_keys<T>(space, items);
    const V *values = cubtune::make_values<V>(space, items);
    const auto [sorted_keys, sorted_values] = cubtune::sorted_outputs(space, keys, values, items, Op{});
    return {keys, sorted_keys, values, sorted_values, static_cast<OffsetT>(items)};
}
