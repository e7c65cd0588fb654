// cub::DeviceScan::ExclusiveSum, out of place, under the determinism that the space requires.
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
    const T *in = cubtune::make_terms<T>(space, items, items);
    const T *sums = cubtune::reference_exclusive_sum(space, in, items);
    return {in, cubtune::sum_output(space, items, sums, in, items), static_cast<OffsetT>(items)};
}
