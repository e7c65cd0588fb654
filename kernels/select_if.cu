// cub::DeviceSelect::If, out of place, keeping the items below the axis `percent`.
#include "support/adapter.cuh"

#include <cub/device/device_select.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT *count;
    OffsetT items;
    cubtune::below<T> keeps;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceSelect::If)(p.in, p.out, p.count, p.items, p.keeps, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_input<T>(space, items, cubtune::percentiles<T>{space.seed()});
    const cubtune::below<T> keeps{static_cast<T>(static_cast<int>(space.count("percent")))};
    const auto [expected, count] =
        cubtune::reference_partition(space, in, items, [=] __device__(size_t i) { return keeps(in[i]); });
    return {in, space.output(count, expected), cubtune::count_output<OffsetT>(space, count),
            static_cast<OffsetT>(items), keeps};
}
