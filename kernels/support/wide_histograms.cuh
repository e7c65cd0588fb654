// Histograms with 64-bit counters, whose levels may be of a wider type than the samples, by the axis
// `levels`.
#pragma once

#include "support/histograms.cuh"

namespace cubtune {

using wide_counter = unsigned long long;

template <class Sample, class Level>
using wide_level = cuda::std::conditional_t<cuda::std::is_floating_point_v<Sample>, Sample, Level>;

template <class Sample>
bool has_full_range(const workspace &space) {
    return has_bin_for_each_value<Sample> && space.count("bins") == size_t{own_bins<Sample>::count};
}

// Only a file's samples can span more than a level of type int, or a double, holds exactly.
template <class Level, class Sample>
Level widen_level(Sample level) {
    const auto wide = static_cast<Level>(level);
    if (static_cast<long double>(wide) != static_cast<long double>(level))
        throw support::failure{CUBTUNE_LAUNCH_ERROR, "the data's range does not fit the type of the levels"};
    return wide;
}

} // namespace cubtune
