// cub::DeviceHistogram::HistogramRange on one channel.
#include "support/histograms.cuh"

#include <cub/device/device_histogram.cuh>

struct problem {
    const T *samples;
    int *histogram;
    int bins;
    const T *levels;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceHistogram::HistogramRange)(p.samples, p.histogram, p.bins + 1,
                                                                  p.levels, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const auto [samples, even] = cubtune::make_samples<T>(space, items, 1);
    const auto bins = cubtune::make_levels(space, even);
    return {samples, cubtune::histogram_outputs<1>(space, samples, items, 1, bins)[0], bins.count,
            bins.levels, static_cast<OffsetT>(items)};
}
