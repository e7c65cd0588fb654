// cub::DeviceScan::InclusiveSumByKey.
#include "support/adapter.cuh"

#include <cub/device/device_scan.cuh>

struct problem {
    const T *keys;
    const V *values;
    V *sums;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceScan::InclusiveSumByKey)(p.keys, p.values, p.sums, p.items,
                                                                cuda::std::equal_to<>{}, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_runs<T>(space, items);
    const V *values = cubtune::make_run_terms<V>(space, items);
    using sum = cubtune::wide_sum<V>;
    V *sums = space.scratch<V>(items);
    cubtune::reference_runs<sum>(
        space, items, cubtune::run_edges<T>{keys, items}, cubtune::widened<V>{values},
        [=] __device__(size_t i, cubtune::run_state<sum> state) { sums[i] = static_cast<V>(state.sum); });
    return {keys, values, space.output(items, sums), static_cast<OffsetT>(items)};
}
