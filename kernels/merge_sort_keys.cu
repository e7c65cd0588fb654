// cub::DeviceMergeSort::SortKeysCopy, in the order `Op`.
#include "support/adapter.cuh"

#include <cub/device/device_merge_sort.cuh>

struct problem {
    const T *keys;
    T *sorted;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceMergeSort::SortKeysCopy)(p.keys, p.sorted, p.items, Op{}, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_keys<T>(space, items);
    return {keys, cubtune::sorted_output(space, keys, items, Op{}), static_cast<OffsetT>(items)};
}
