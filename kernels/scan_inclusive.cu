// cub::DeviceScan::InclusiveSum, out of place.
#include "support/adapter.cuh"

#include <cub/device/device_scan.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceScan::InclusiveSum)(p.in, p.out, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_terms<T>(space, items, items);
    const T *sums = cubtune::reference_exclusive_sum(space, in, items) + 1;
    return {in, cubtune::sum_output(space, items, sums, in, items), static_cast<OffsetT>(items)};
}
