// cub::DeviceReduce::Sum into a wider type, in which CUB then adds.
#include "support/adapter.cuh"

#include <cub/device/device_reduce.cuh>

struct problem {
    const T *in;
    V *out;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceReduce::Sum)(p.in, p.out, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_terms<T>(space, items, items);
    const cubtune::temporary<V> memory{items};
    const V *terms =
        cubtune::generate(memory.get(), items, [=] __device__(size_t i) { return static_cast<V>(in[i]); });
    return {in, cubtune::sum_output(space, 1, cubtune::reference_sum(space, terms, items), terms, items),
            static_cast<OffsetT>(items)};
}
