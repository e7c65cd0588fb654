// cub::DeviceSelect::Unique, out of place.
#include "support/adapter.cuh"

#include <cub/device/device_select.cuh>

struct problem {
    const T *keys;
    T *unique;
    OffsetT *count;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceSelect::Unique)(p.keys, p.unique, p.count, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_runs<T>(space, items);
    const cubtune::run_edges<T> edges{keys, items};
    const auto [unique, count] = cubtune::reference_partition(space, keys, items, edges);
    return {keys, space.output(count, unique), cubtune::count_output<OffsetT>(space, count),
            static_cast<OffsetT>(items)};
}
