// Two threads' shares of CUB's deterministic sum, added on the host. Prints the exact sum, the sum as CUB's
// kernel forms it, and the sum if each thread renormalises at its end.
#include <cstdio>
#include <cub/detail/rfa.cuh>

namespace {

using accumulator = cub::detail::rfa::ReproducibleFloatingAccumulator<float>;

// The share is just under zero when it is renormalised, and above zero at its end.
constexpr float first = -0.5F;
constexpr float last = 1;

float sum_of_two(bool renormalises_at_end) {
    accumulator share{};
    share.set_max_val(last);
    share.unsafe_add(first);
    for (int i = 1; i < share.endurance(); i++)
        share.unsafe_add(0);
    share.renorm();
    share.unsafe_add(last);
    if (renormalises_at_end)
        share.renorm();
    accumulator both = share;
    both += share;
    return both.conv_to_fp();
}

} // namespace

int main() {
    constexpr int bin_count = accumulator::max_index + accumulator::max_fold;
    auto *bins = cub::detail::rfa::get_shared_bin_array<float, bin_count>();
    for (int i = 0; i < bin_count; i++)
        bins[i] = accumulator::initialize_bin(i);
    std::printf("%g %g %g\n", 2 * (first + last), sum_of_two(false), sum_of_two(true));
}
