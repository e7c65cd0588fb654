// Offsets that cut items into segments, by the axis `layout`: fixed, uniform or power_law.
#pragma once

#include "support/folds.cuh"
#include "support/generate.cuh"
#include "support/sorting.cuh"

#include <cuda/functional>

namespace cubtune {
namespace support {

// In proportion to a segment's length. The long tail is log-normal with a sigma of 1.2, as in CCCL's
// benchmarks.
struct segment_weights {
    uint64_t seed;
    bool varies;
    bool has_tail;

    __device__ uint64_t operator()(size_t segment) const {
        const double unit = random_unit(seed, segment);
        const double weight = has_tail ? exp(1.2 * normcdfinv(unit * 0.999998 + 1e-6)) : unit;
        return varies ? 1 + static_cast<uint64_t>(1000 * weight) : 1;
    }
};

} // namespace support

// Unless the layout is fixed, some segments are empty.
template <class Offset>
segments<Offset> make_segments(workspace &space, size_t items, size_t count) {
    const std::string layout = space.label("layout");
    const support::segment_weights weights{space.seed() + 200, layout != "fixed", layout == "power_law"};
    const uint64_t *total = reference_fold<uint64_t>(space, count, weights, cuda::std::plus<>{});
    Offset *offsets = space.input<Offset>(count + 1);
    reference_scan<uint64_t>(count, weights, cuda::std::plus<>{}, [=] __device__(size_t i, uint64_t weight) {
        offsets[i + 1] = static_cast<Offset>(static_cast<__uint128_t>(weight) * items / *total);
    });
    const Offset *longest = reference_fold<Offset>(
        space, count, [=] __device__(size_t i) { return offsets[i + 1] - offsets[i]; }, cuda::maximum<>{});
    return {offsets, count, static_cast<size_t>(read_back(longest))};
}

// As many as give the mean length of the axis `segment`.
template <class Offset>
segments<Offset> make_segments(workspace &space, size_t items) {
    const size_t count = items / space.count("segment");
    return make_segments<Offset>(space, items, count > 0 || items == 0 ? count : 1);
}

} // namespace cubtune
