// cub::DeviceReduce::Sum, with CUB's default run-to-run determinism.
#include "support/adapter.cuh"

#include <cub/device/device_reduce.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceReduce::Sum)(p.in, p.out, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in =
        cubtune::generate(space.input<T>(items), items, cubtune::summable_values<T>{space.seed(), items});
    return {in, space.output(1, cubtune::reference_sum(space, in, items)), static_cast<OffsetT>(items)};
}
