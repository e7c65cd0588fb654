// cub::DeviceReduce::Sum, under the determinism that the space requires.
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
    const T *in = cubtune::make_terms<T>(space, items, items);
    return {in, cubtune::sum_output(space, 1, cubtune::reference_sum(space, in, items), in, items),
            static_cast<OffsetT>(items)};
}
