// cub::DeviceReduce::Reduce on the user's type, with their operator `Op`. One more item is the initial value.
#include "support/operators.cuh"

#include <cub/device/device_reduce.cuh>

struct problem {
    const T *in;
    T *out;
    T initial;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceReduce::Reduce)(p.in, p.out, p.items, Op{}, p.initial, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_input<T>(space, items + 1, cubtune::made_values<T, Make>{space.seed()});
    const T *expected =
        cubtune::reference_fold<T>(space, items + 1, [=] __device__(size_t i) { return in[i]; }, Op{});
    return {in, space.output(1, expected, Matches{}), cubtune::read_back(in + items),
            static_cast<OffsetT>(items)};
}
