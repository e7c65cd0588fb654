// How far rounding can take a correct sum from the exact one.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace cubtune::support {

// As a share of the sum of the terms' magnitudes, for a significand of that many bits. Equal terms can round
// the same way every time, so it counts each addition of the longest chain: a thread's items of one tile, the
// levels of a tree, and a thread's share of all items if only one warp adds them up.
inline double rounding_share(size_t items, int digits) {
    const auto count = static_cast<double>(items);
    return (std::min(count, 256.0) + 64 + count / 32) * std::ldexp(1.0, -digits);
}

} // namespace cubtune::support
