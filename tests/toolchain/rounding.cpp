// Sums equal floats in two orders that CUB's policies can have. Prints the greatest error of each, as a share
// of what the checks allow.
#include "support/rounding.hpp"

#include <cstdio>

namespace {

float add_up(float start, float term, size_t count) {
    for (size_t i = 0; i < count; i++)
        start += term;
    return start;
}

double share_of_bound(float sum, float term, size_t items) {
    const double exact = static_cast<double>(term) * static_cast<double>(items);
    return std::fabs(sum - exact) / (exact * cubtune::support::rounding_share(items, 24));
}

} // namespace

int main() {
    double scan = 0;
    double warp = 0;
    // The last of four threads, each with the most items that a lookahead scan's space has.
    for (int term = 1; term < 1 << 15; term += 2) {
        const auto item = static_cast<float>(term);
        scan = std::max(scan, share_of_bound(add_up(item * 765, item, 255), item, 1020));
    }
    // One warp sums a whole segment.
    for (int term = 1; term < 1 << 10; term += 2) {
        const auto item = static_cast<float>(term);
        warp = std::max(warp, share_of_bound(32 * add_up(0, item, 1U << 16U), item, 1U << 21U));
    }
    std::printf("%g %g\n", scan, warp);
}
