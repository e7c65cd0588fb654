// cub::DeviceSegmentedScan::ExclusiveSegmentedSum.
#include "support/adapter.cuh"

#include <cub/device/device_segmented_scan.cuh>

struct problem {
    const T *in;
    T *out;
    int64_t count;
    const OffsetT *offsets;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceSegmentedScan::ExclusiveSegmentedSum)(p.in, p.out, p.offsets,
                                                                             p.offsets + 1, p.count, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t count = space.count("segments");
    const size_t items = count * space.count("segment");
    const auto parts = cubtune::make_segments<OffsetT>(space, items, count);
    const OffsetT *offsets = parts.offsets;
    const T *in = cubtune::make_terms<T>(space, items, parts.longest);
    const T *sums = cubtune::reference_segmented_scan(space, in, items, parts);
    return {in, cubtune::sum_output(space, items, sums, in, items), static_cast<int64_t>(count), offsets};
}
