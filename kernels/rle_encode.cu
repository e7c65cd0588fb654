// cub::DeviceRunLengthEncode::Encode. Lengths have the offset type.
#include "support/adapter.cuh"

#include <cub/device/device_run_length_encode.cuh>

struct problem {
    const T *keys;
    T *unique;
    OffsetT *lengths;
    OffsetT *runs;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceRunLengthEncode::Encode)(p.keys, p.unique, p.lengths, p.runs, p.items,
                                                                env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_runs<T>(space, items);
    const cubtune::run_edges<T> edges{keys, items};
    T *unique = space.scratch<T>(items);
    auto *lengths = space.scratch<OffsetT>(items);
    const size_t runs = cubtune::reference_runs<OffsetT>(
        space, items, edges, cubtune::ones{}, [=] __device__(size_t i, cubtune::run_state<OffsetT> state) {
            if (edges.is_last(i)) {
                unique[state.runs - 1] = keys[i];
                lengths[state.runs - 1] = state.sum;
            }
        });
    return {keys, space.output(runs, unique), space.output(runs, lengths),
            cubtune::count_output<OffsetT>(space, runs), static_cast<OffsetT>(items)};
}
