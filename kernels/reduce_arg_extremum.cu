// cub::DeviceReduce::ArgMin or ArgMax. The space names which, and its order as `Less`.
#include "support/extrema.cuh"

#include <cub/device/device_reduce.cuh>

struct problem {
    const T *in;
    T *extremum;
    OffsetT *index;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_CALL(p.in, p.extremum, p.index, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_extremum_input<T, Less>(space, items);
    const size_t *index = cubtune::reference_extremum_index<Less>(space, in, items);
    if (items == 0) // Only the index is promised.
        return {in, space.scratch<T>(1), cubtune::count_output<OffsetT>(space, 1), 0};
    return {in, cubtune::extremum_output<Less>(space, in, items, index),
            cubtune::count_output<OffsetT>(space, cubtune::read_back(index)), static_cast<OffsetT>(items)};
}
