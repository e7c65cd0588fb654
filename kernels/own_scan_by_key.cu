// cub::DeviceScan::InclusiveScanByKey with the user's operator `Op` on the values.
#include "support/operators.cuh"

#include <cub/device/device_scan.cuh>

struct problem {
    const T *keys;
    const V *values;
    V *out;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceScan::InclusiveScanByKey)(p.keys, p.values, p.out, Op{}, p.items,
                                                                 cuda::std::equal_to<>{}, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_runs<T>(space, items);
    const V *values =
        cubtune::generate(space.input<V>(items), items, cubtune::made_values<V, Make>{space.seed() + 100});
    const V *expected = cubtune::reference_run_folds<Op>(values, items, cubtune::run_edges<T>{keys, items},
                                                         space.scratch<V>(items));
    return {keys, values, space.output(items, expected, Matches{}), static_cast<OffsetT>(items)};
}
