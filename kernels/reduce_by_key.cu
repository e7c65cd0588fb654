// cub::DeviceReduce::ReduceByKey with a sum.
#include "support/adapter.cuh"

#include <cub/device/device_reduce.cuh>

struct problem {
    const T *keys;
    T *unique;
    const V *values;
    V *sums;
    OffsetT *runs;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceReduce::ReduceByKey)(p.keys, p.unique, p.values, p.sums, p.runs,
                                                            cuda::std::plus<>{}, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_runs<T>(space, items);
    const cubtune::run_edges<T> edges{keys, items};
    const V *values = cubtune::make_run_terms<V>(space, items);
    using sum = cubtune::wide_sum<V>;
    T *unique = space.scratch<T>(items);
    V *sums = space.scratch<V>(items);
    const size_t runs = cubtune::reference_runs<sum>(space, items, edges, cubtune::widened<V>{values},
                                                     [=] __device__(size_t i, cubtune::run_state<sum> state) {
                                                         if (edges.is_last(i)) {
                                                             unique[state.runs - 1] = keys[i];
                                                             sums[state.runs - 1] = static_cast<V>(state.sum);
                                                         }
                                                     });
    return {keys,
            space.output(runs, unique),
            values,
            space.output(runs, sums),
            cubtune::count_output<OffsetT>(space, runs),
            static_cast<OffsetT>(items)};
}
