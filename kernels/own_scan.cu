// cub::DeviceScan::InclusiveScan on the user's type, with their operator `Op`.
#include "support/operators.cuh"

#include <cub/device/device_scan.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceScan::InclusiveScan)(p.in, p.out, Op{}, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_input<T>(space, items, cubtune::made_values<T, Make>{space.seed()});
    T *expected = space.scratch<T>(items);
    cubtune::reference_scan<T>(
        items, [=] __device__(size_t i) { return in[i]; }, Op{},
        [=] __device__(size_t i, const T &state) { expected[i] = state; });
    return {in, space.output(items, expected, Matches{}), static_cast<OffsetT>(items)};
}
