// cub::DeviceFind::FindIf. The first match is at the axis `percent` of the way, and more follow it.
#include "support/adapter.cuh"

#include <cub/device/device_find.cuh>

struct problem {
    const T *in;
    OffsetT *index;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceFind::FindIf)(p.in, p.index, cubtune::below<T>{static_cast<T>(1)},
                                                     p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const size_t first = items * space.count("percent") / 100;
    const cubtune::percentiles<int> draws{space.seed()};
    const T *in = cubtune::generate(space.input<T>(items), items, [=] __device__(size_t i) {
        return static_cast<T>(i == first ? 0 : draws(i) + (i < first ? 1 : 0));
    });
    OffsetT *index = cubtune::count_output<OffsetT>(space, first);
    space.set_traffic_bytes(first * sizeof(T));
    return {in, index, static_cast<OffsetT>(items)};
}
