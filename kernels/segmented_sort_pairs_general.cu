// cub::DeviceSegmentedSort::StableSortPairs in either order, with any kind of offsets.
#include "support/offset_iterators.cuh"
#include "support/sort_shapes.cuh"

#include <cub/device/device_segmented_sort.cuh>

struct problem {
    const T *keys;
    T *sorted_keys;
    const V *values;
    V *sorted_values;
    int64_t items;
    int64_t count;
    cubtune::any_offsets<OffsetT> offsets;
    cubtune::sort_order<T> order;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return p.offsets.pass_to([&](auto begins, auto ends) {
        if (p.order.is_descending)
            return CUBTUNE_DESCENDING(cub::DeviceSegmentedSort::StableSortPairs)(
                p.keys, p.sorted_keys, p.values, p.sorted_values, p.items, p.count, begins, ends, env);
        return CUBTUNE_FUNCTION(cub::DeviceSegmentedSort::StableSortPairs)(
            p.keys, p.sorted_keys, p.values, p.sorted_values, p.items, p.count, begins, ends, env);
    });
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const auto order = cubtune::make_order<T>(space);
    const T *keys = cubtune::make_keys<T>(space, items);
    const V *values = cubtune::make_moved_values<V>(space, items);
    const auto parts = cubtune::make_segments<OffsetT>(space, items);
    space.allow_waiting(); // CUB counts the small and the large segments before it sorts them.
    const auto [sorted_keys, sorted_values] =
        cubtune::sorted_outputs(space, keys, values, items, order, parts);
    return {keys,
            sorted_keys,
            values,
            sorted_values,
            static_cast<int64_t>(items),
            static_cast<int64_t>(parts.count),
            cubtune::offsets_of(space, parts, items),
            order};
}
