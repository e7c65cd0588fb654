// cub::DevicePartition::Flagged, out of place.
#include "support/adapter.cuh"

#include <cub/device/device_partition.cuh>

struct problem {
    const T *in;
    const bool *flags;
    T *out;
    OffsetT *count;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DevicePartition::Flagged)(p.in, p.flags, p.out, p.count, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_input<T>(space, items, cubtune::random_values<T>{space.seed()});
    const bool *flags = cubtune::make_flags(space, items);
    const auto [expected, count] =
        cubtune::reference_partition(space, in, items, [=] __device__(size_t i) { return flags[i]; });
    return {in, flags, space.output(items, expected), cubtune::count_output<OffsetT>(space, count),
            static_cast<OffsetT>(items)};
}
