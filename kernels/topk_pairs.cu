// cub::DeviceTopK::MaxPairs, for as many pairs as the axis `selected` says.
#include "support/adapter.cuh"
#include "support/greatest.cuh"

#include <cub/device/device_topk.cuh>

struct problem {
    const T *keys;
    T *greatest;
    const V *values;
    V *their_values;
    OffsetT items;
    OffsetT count;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceTopK::MaxPairs)(p.keys, p.greatest, p.values, p.their_values, p.items,
                                                       p.count, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const size_t count = cubtune::selected_count(space);
    const T *keys = cubtune::make_keys<T>(space, items);
    const V *values = cubtune::values_of_keys<V>(space, keys, items);
    T *greatest = cubtune::greatest_output(space, keys, items, count);
    V *their_values = cubtune::following_output<V>(space, greatest, count);
    space.set_traffic_bytes(items * sizeof(T) +
                            count * (sizeof(T) + 2 * sizeof(V))); // Only selected values are read.
    return {keys, greatest, values, their_values, static_cast<OffsetT>(items), static_cast<OffsetT>(count)};
}
