// cub::DeviceRunLengthEncode::NonTrivialRuns. Lengths have the offset type.
#include "support/adapter.cuh"

#include <cub/device/device_run_length_encode.cuh>

struct problem {
    const T *keys;
    OffsetT *offsets;
    OffsetT *lengths;
    OffsetT *runs;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceRunLengthEncode::NonTrivialRuns)(p.keys, p.offsets, p.lengths, p.runs,
                                                                        p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_runs<T>(space, items);
    const cubtune::run_edges<T> edges{keys, items};
    auto *offsets = space.scratch<OffsetT>(items / 2);
    auto *lengths = space.scratch<OffsetT>(items / 2);
    const auto begins = [=] __device__(size_t i) { return edges.is_first(i) && !edges.is_last(i); };
    const size_t runs = cubtune::reference_runs<OffsetT>(
        space, items, begins, cubtune::ones{}, [=] __device__(size_t i, cubtune::run_state<OffsetT> state) {
            if (edges.is_last(i) && !edges.is_first(i)) {
                offsets[state.runs - 1] = static_cast<OffsetT>(i + 1 - state.sum);
                lengths[state.runs - 1] = state.sum;
            }
        });
    return {keys, space.output(runs, offsets), space.output(runs, lengths),
            cubtune::count_output<OffsetT>(space, runs), static_cast<OffsetT>(items)};
}
