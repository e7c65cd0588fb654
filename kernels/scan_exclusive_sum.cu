// cub::DeviceScan::ExclusiveSum, out of place.
#include "support/adapter.cuh"

#include <cub/device/device_scan.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceScan::ExclusiveSum)(p.in, p.out, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in =
        cubtune::generate(space.input<T>(items), items, cubtune::summable_values<T>{space.seed(), items});
    return {in, space.output(items, cubtune::reference_exclusive_sum(space, in, items)),
            static_cast<OffsetT>(items)};
}
