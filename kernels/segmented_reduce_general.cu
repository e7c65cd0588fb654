// cub::DeviceSegmentedReduce::Sum with any kind of offsets.
#include "support/adapter.cuh"
#include "support/offset_iterators.cuh"

#include <cub/device/device_segmented_reduce.cuh>

struct problem {
    const T *in;
    T *out;
    int64_t count;
    cubtune::any_offsets<OffsetT> offsets;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return p.offsets.pass_to([&](auto begins, auto ends) {
        return CUBTUNE_FUNCTION(cub::DeviceSegmentedReduce::Sum)(p.in, p.out, p.count, begins, ends, env);
    });
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t count = space.count("segments");
    const size_t items = count * space.count("segment");
    const auto parts = cubtune::make_segments<OffsetT>(space, items, count);
    const T *in = cubtune::make_terms<T>(space, items, parts.longest);
    const T *sums = cubtune::reference_segmented_sum(space, in, items, parts);
    return {in, cubtune::sum_output(space, count, sums, in, items), static_cast<int64_t>(count),
            cubtune::offsets_of(space, parts, items)};
}
