// cub::DeviceRadixSort::SortKeys in either order and on a range of bits.
#include "support/sort_shapes.cuh"

#include <cub/device/device_radix_sort.cuh>

struct problem {
    const T *keys;
    T *sorted_keys;
    OffsetT items;
    cubtune::sort_order<T> order;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    if (p.order.is_descending)
        return CUBTUNE_DESCENDING(cub::DeviceRadixSort::SortKeys)(p.keys, p.sorted_keys, p.items,
                                                                  p.order.begin_bit, p.order.end_bit, env);
    return CUBTUNE_FUNCTION(cub::DeviceRadixSort::SortKeys)(p.keys, p.sorted_keys, p.items, p.order.begin_bit,
                                                            p.order.end_bit, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const auto order = cubtune::make_order_on_bits<T>(space);
    const T *keys = cubtune::make_keys<T>(space, items);
    T *sorted_keys = cubtune::sorted_output(space, keys, items, order);
    return {keys, sorted_keys, static_cast<OffsetT>(items), order};
}
