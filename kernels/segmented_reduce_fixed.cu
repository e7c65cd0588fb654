// cub::DeviceSegmentedReduce::Sum of segments that all have one size.
#include "support/adapter.cuh"

#include <cub/device/device_segmented_reduce.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT count;
    int size;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceSegmentedReduce::Sum)(p.in, p.out, p.count, p.size, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t count = space.count("segments");
    const size_t size = space.count("segment");
    const T *in = cubtune::make_terms<T>(space, count * size, size);
    const T *sums = cubtune::generate(space.scratch<T>(count), count, [=] __device__(size_t i) {
        return cubtune::sum_of_range(in, i * size, (i + 1) * size);
    });
    return {in, cubtune::sum_output(space, count, sums, in, count * size), static_cast<OffsetT>(count),
            static_cast<int>(size)};
}
