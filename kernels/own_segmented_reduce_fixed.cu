// cub::DeviceSegmentedReduce::Reduce of segments that all have one size, with the user's operator `Op`. The
// initial value is made as an item is.
#include "support/operators.cuh"

#include <cub/device/device_segmented_reduce.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT count;
    int size;
    T initial;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceSegmentedReduce::Reduce)(p.in, p.out, p.count, p.size, Op{}, p.initial,
                                                                env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t count = space.count("segments");
    const size_t size = space.count("segment");
    const cubtune::made_values<T, Make> values{space.seed()};
    const T *in = cubtune::make_input<T>(space, count * size, values);
    const T *initial = cubtune::generate(space.scratch<T>(1), 1, values);
    const T *expected = cubtune::reference_equal_folds<Op>(space, in, count, size, initial);
    return {in, space.output(count, expected, Matches{}), static_cast<OffsetT>(count), static_cast<int>(size),
            cubtune::read_back(initial)};
}
