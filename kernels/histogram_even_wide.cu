// cub::DeviceHistogram::HistogramEven with 64-bit counters. The levels of integers may be ints.
#include "support/wide_histograms.cuh"

#include <cub/device/device_histogram.cuh>

using level = cubtune::wide_level<T, int>;

struct problem {
    const T *samples;
    cubtune::wide_counter *histogram;
    int bins;
    OffsetT items;
    bool has_wide_levels;
    level wide_lower;
    level wide_upper;
    T lower;
    T upper;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    if (p.has_wide_levels)
        return CUBTUNE_FUNCTION(cub::DeviceHistogram::HistogramEven)(
            p.samples, p.histogram, p.bins + 1, p.wide_lower, p.wide_upper, p.items, env);
    return CUBTUNE_FUNCTION(cub::DeviceHistogram::HistogramEven)(p.samples, p.histogram, p.bins + 1, p.lower,
                                                                 p.upper, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    problem p{};
    p.bins = static_cast<int>(space.count("bins"));
    p.items = static_cast<OffsetT>(items);
    p.has_wide_levels = space.label("levels") == "wide";
    if (cubtune::has_full_range<T>(space)) {
        T *samples = cubtune::make_full_range_samples<T>(space, items);
        p.samples = samples;
        p.histogram = cubtune::histogram_outputs<1, cubtune::wide_counter>(space, samples, items, 1,
                                                                           cubtune::own_bins<T>{})[0];
        p.wide_upper = static_cast<level>(p.bins);
        return p;
    }
    const auto [samples, bins] = cubtune::make_samples<T>(space, items, 1);
    p.samples = samples;
    p.histogram = cubtune::histogram_outputs<1, cubtune::wide_counter>(space, samples, items, 1, bins)[0];
    p.lower = bins.lower;
    p.upper = bins.upper;
    if (p.has_wide_levels) {
        p.wide_lower = cubtune::widen_level<level>(bins.lower);
        p.wide_upper = cubtune::widen_level<level>(bins.upper);
    }
    return p;
}
