// cub::DevicePartition::If into three parts. The first two share the items below the axis `percent`.
#include "support/adapter.cuh"

#include <cub/device/device_partition.cuh>

struct problem {
    const T *in;
    T *parts[3];
    OffsetT *counts;
    OffsetT items;
    cubtune::below<T> first;
    cubtune::below<T> second;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DevicePartition::If)(p.in, p.parts[0], p.parts[1], p.parts[2], p.counts,
                                                      p.items, p.first, p.second, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_input<T>(space, items, cubtune::percentiles<T>{space.seed()});
    const auto percent = static_cast<int>(space.count("percent"));
    const cubtune::below<T> first{static_cast<T>(percent / 2)};
    const cubtune::below<T> second{static_cast<T>(percent)};
    problem made{in, {}, nullptr, static_cast<OffsetT>(items), first, second};
    auto *counts = space.scratch<OffsetT>(3);
    for (int part = 0; part < 3; part++) {
        const auto chosen = cubtune::reference_partition(space, in, items, [=] __device__(size_t i) {
            return part == (first(in[i]) ? 0 : 2 - static_cast<int>(second(in[i])));
        });
        const auto count = static_cast<OffsetT>(chosen.count);
        cubtune::generate(counts + part, 1, [=] __device__(size_t) { return count; });
        made.parts[part] = space.output(chosen.count, chosen.items);
    }
    made.counts = space.output(2, counts);
    return made;
}
