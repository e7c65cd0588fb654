// Offsets that cut items into segments, by the axis `layout`.
#pragma once

#include "support/folds.cuh"
#include "support/generate.cuh"
#include "support/sorting.cuh"

#include <cuda/functional>

namespace cubtune {
namespace support {

enum class layout { fixed, uniform, power_law, pareto, mostly_empty, one_huge };

// An adapter's own name for a layout means uniform lengths.
inline layout layout_named(const std::string &name) {
    const std::pair<const char *, layout> layouts[] = {{"fixed", layout::fixed},
                                                       {"power_law", layout::power_law},
                                                       {"pareto", layout::pareto},
                                                       {"mostly_empty", layout::mostly_empty},
                                                       {"one_huge", layout::one_huge}};
    for (const auto &[known, value] : layouts)
        if (name == known)
            return value;
    return layout::uniform;
}

// In proportion to a segment's length.
struct segment_weights {
    uint64_t seed;
    layout kind;
    size_t count;

    __device__ uint64_t operator()(size_t segment) const {
        const double unit = random_unit(seed, segment);
        const bool is_picked = segment == random_bits(~seed, count) % count;
        switch (kind) {
        case layout::fixed:
            return 1;
        case layout::power_law: // Log-normal with a sigma of 1.2, as in CCCL's benchmarks.
            return scaled(exp(1.2 * normcdfinv(unit * 0.999998 + 1e-6)));
        case layout::pareto: // With an index of 1.1, the longest has a few percent of all items.
            return scaled(pow(unit + 0.5 / static_cast<double>(count), -1 / 1.1));
        case layout::mostly_empty: // Nine in ten.
            return is_picked || random_bits(~seed, segment) % 10 == 0 ? scaled(unit) : 0;
        case layout::one_huge: // It holds half of the items.
            return scaled(is_picked ? 0.5 * static_cast<double>(count) : unit);
        default:
            return scaled(unit);
        }
    }

    __device__ static uint64_t scaled(double weight) {
        return 1 + static_cast<uint64_t>(1000 * weight);
    }
};

} // namespace support

// Unless the layout is fixed, some segments are empty.
template <class Offset>
segments<Offset> make_segments(workspace &space, size_t items, size_t count) {
    const support::segment_weights weights{space.seed() + 200, support::layout_named(space.label("layout")),
                                           count};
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
