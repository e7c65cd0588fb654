// cub::DeviceSegmentedRadixSort::SortKeys in either order, on a range of bits, with any kind of offsets.
#include "support/offset_iterators.cuh"
#include "support/sort_shapes.cuh"

#include <cub/device/device_segmented_radix_sort.cuh>

struct problem {
    const T *keys;
    T *sorted_keys;
    int64_t items;
    int64_t count;
    cubtune::any_offsets<OffsetT> offsets;
    cubtune::sort_order<T> order;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return p.offsets.pass_to([&](auto begins, auto ends) {
        if (p.order.is_descending)
            return CUBTUNE_DESCENDING(cub::DeviceSegmentedRadixSort::SortKeys)(
                p.keys, p.sorted_keys, p.items, p.count, begins, ends, p.order.begin_bit, p.order.end_bit,
                env);
        return CUBTUNE_FUNCTION(cub::DeviceSegmentedRadixSort::SortKeys)(
            p.keys, p.sorted_keys, p.items, p.count, begins, ends, p.order.begin_bit, p.order.end_bit, env);
    });
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const auto order = cubtune::make_order_on_bits<T>(space);
    const T *keys = cubtune::make_keys<T>(space, items);
    const auto parts = cubtune::make_segments<OffsetT>(space, items);
    T *sorted_keys = cubtune::sorted_output(space, keys, items, order, parts);
    return {keys,
            sorted_keys,
            static_cast<int64_t>(items),
            static_cast<int64_t>(parts.count),
            cubtune::offsets_of(space, parts, items),
            order};
}
