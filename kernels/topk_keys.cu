// cub::DeviceTopK::MaxKeys, for as many keys as the axis `selected` says.
#include "support/adapter.cuh"
#include "support/greatest.cuh"

#include <cub/device/device_topk.cuh>

struct problem {
    const T *keys;
    T *greatest;
    OffsetT items;
    OffsetT count;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceTopK::MaxKeys)(p.keys, p.greatest, p.items, p.count, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const size_t count = cubtune::selected_count(space);
    const T *keys = cubtune::make_keys<T>(space, items);
    return {keys, cubtune::greatest_output(space, keys, items, count), static_cast<OffsetT>(items),
            static_cast<OffsetT>(count)};
}
