// cub::DeviceSegmentedReduce::Reduce with the user's operator `Op`, and any kind of offsets. The initial
// value is made as an item is.
#include "support/offset_iterators.cuh"
#include "support/operators.cuh"

#include <cub/device/device_segmented_reduce.cuh>

struct problem {
    const T *in;
    T *out;
    int64_t count;
    cubtune::any_offsets<OffsetT> offsets;
    T initial;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return p.offsets.pass_to([&](auto begins, auto ends) {
        return CUBTUNE_FUNCTION(cub::DeviceSegmentedReduce::Reduce)(p.in, p.out, p.count, begins, ends, Op{},
                                                                    p.initial, env);
    });
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t count = space.count("segments");
    const size_t items = count * space.count("segment");
    const auto parts = cubtune::make_segments<OffsetT>(space, items, count);
    const cubtune::made_values<T, Make> values{space.seed()};
    const T *in = cubtune::make_input<T>(space, items, values);
    const T *initial = cubtune::generate(space.scratch<T>(1), 1, values);
    const T *expected = cubtune::reference_segment_folds<Op>(space, in, items, parts, initial);
    return {in, space.output(count, expected, Matches{}), static_cast<int64_t>(count),
            cubtune::offsets_of(space, parts, items), cubtune::read_back(initial)};
}
