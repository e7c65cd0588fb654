// cub::DeviceHistogram::HistogramRange with 64-bit counters. The levels of integers may be doubles.
#include "support/wide_histograms.cuh"

#include <cub/device/device_histogram.cuh>

using level = cubtune::wide_level<T, double>;

struct problem {
    const T *samples;
    cubtune::wide_counter *histogram;
    int bins;
    OffsetT items;
    const level *wide_levels; // Null where the others are meant.
    const T *levels;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    if (p.wide_levels != nullptr)
        return CUBTUNE_FUNCTION(cub::DeviceHistogram::HistogramRange)(p.samples, p.histogram, p.bins + 1,
                                                                      p.wide_levels, p.items, env);
    return CUBTUNE_FUNCTION(cub::DeviceHistogram::HistogramRange)(p.samples, p.histogram, p.bins + 1,
                                                                  p.levels, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const size_t levels = space.count("bins") + 1;
    problem p{};
    p.bins = static_cast<int>(levels - 1);
    p.items = static_cast<OffsetT>(items);
    if (cubtune::has_full_range<T>(space)) {
        T *samples = cubtune::make_full_range_samples<T>(space, items);
        p.samples = samples;
        p.histogram = cubtune::histogram_outputs<1, cubtune::wide_counter>(space, samples, items, 1,
                                                                           cubtune::own_bins<T>{})[0];
        p.wide_levels = cubtune::generate(space.input<level>(levels), levels,
                                          [] __device__(size_t i) { return static_cast<level>(i); });
        return p;
    }
    const auto [samples, even] = cubtune::make_samples<T>(space, items, 1);
    const auto bins = cubtune::make_levels(space, even);
    p.samples = samples;
    p.histogram = cubtune::histogram_outputs<1, cubtune::wide_counter>(space, samples, items, 1, bins)[0];
    p.levels = bins.levels;
    if (space.label("levels") == "wide") {
        cubtune::widen_level<level>(even.lower);
        cubtune::widen_level<level>(even.upper);
        p.wide_levels = cubtune::generate(space.input<level>(levels), levels, [=] __device__(size_t i) {
            return static_cast<level>(bins.levels[i]);
        });
    }
    return p;
}
