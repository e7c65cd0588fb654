// cub::DeviceScan::ExclusiveScan with the user's operator `Op`. The initial value is made as an item is.
#include "support/operators.cuh"

#include <cub/device/device_scan.cuh>

struct problem {
    const T *in;
    T *out;
    T initial;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceScan::ExclusiveScan)(p.in, p.out, Op{}, p.initial, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const cubtune::made_values<T, Make> values{space.seed()};
    const T *in = cubtune::make_input<T>(space, items, values);
    const T *initial = cubtune::generate(space.scratch<T>(1), 1, values);
    T *expected = space.scratch<T>(items);
    cubtune::reference_scan<T>(
        items, [=] __device__(size_t i) { return i == 0 ? *initial : in[i - 1]; }, Op{},
        [=] __device__(size_t i, const T &state) { expected[i] = state; });
    return {in, space.output(items, expected, Matches{}), cubtune::read_back(initial),
            static_cast<OffsetT>(items)};
}
