// A real sum through CUB. Every policy but the default also adds up 3% more items, all zero.
#include "support/adapter.cuh"

#include <cub/device/device_reduce.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT items;
    OffsetT padded_items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
#ifdef CUBTUNE_HAS_CANDIDATE
    return cub::DeviceReduce::Sum(p.in, p.out, p.padded_items, env);
#else
    return cub::DeviceReduce::Sum(p.in, p.out, p.items, env);
#endif
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const size_t padded_items = items + items * 3 / 100;
    const T *in = cubtune::generate(space.input<T>(padded_items), items,
                                    cubtune::summable_values<T>{space.seed(), items});
    return {in, space.output(1, cubtune::reference_sum(space, in, items)), static_cast<OffsetT>(items),
            static_cast<OffsetT>(padded_items)};
}
