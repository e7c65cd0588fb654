// cub::DeviceCopy::Batched. With the axis `shuffled`, successive buffers lie far apart.
#include "support/adapter.cuh"

#include <cub/device/device_copy.cuh>

struct problem {
    const T *const *sources;
    T *const *destinations;
    const OffsetT *sizes;
    int64_t count;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceCopy::Batched)(p.sources, p.destinations, p.sizes, p.count, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t count = space.count("buffers");
    const size_t items = count * space.count("segment");
    const OffsetT *offsets = cubtune::make_segments<OffsetT>(space, items, count).offsets;
    const T *in = cubtune::make_input<T>(space, items, cubtune::random_values<T>{space.seed()});
    T *out = space.output(items, in);
    // A prime stride visits every buffer once, unless it divides their number.
    const size_t stride = space.count("shuffled") != 0 && count % 1000003 != 0 ? 1000003 : 1;
    auto **sources = space.input<const T *>(count);
    auto **destinations = space.input<T *>(count);
    auto *sizes = space.input<OffsetT>(count);
    cubtune::for_each_index(count, [=] __device__(size_t i) {
        const size_t buffer = i * stride % count;
        sources[i] = in + offsets[buffer];
        destinations[i] = out + offsets[buffer];
        sizes[i] = offsets[buffer + 1] - offsets[buffer];
    });
    return {sources, destinations, sizes, static_cast<int64_t>(count)};
}
