// cub::DeviceSelect::UniqueByKey.
#include "support/adapter.cuh"

#include <cub/device/device_select.cuh>

struct problem {
    const T *keys;
    const V *values;
    T *unique_keys;
    V *first_values;
    OffsetT *count;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceSelect::UniqueByKey)(p.keys, p.values, p.unique_keys, p.first_values,
                                                            p.count, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_runs<T>(space, items);
    const cubtune::run_edges<T> edges{keys, items};
    const V *values = cubtune::make_values<V>(space, items);
    const auto [unique, count] = cubtune::reference_partition(space, keys, items, edges);
    const V *first_values = cubtune::reference_partition(space, values, items, edges).items;
    return {keys,
            values,
            space.output(count, unique),
            space.output(count, first_values),
            cubtune::count_output<OffsetT>(space, count),
            static_cast<OffsetT>(items)};
}
