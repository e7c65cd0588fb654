// cub::DeviceHistogram::HistogramEven on one channel.
#include "support/histograms.cuh"

#include <cub/device/device_histogram.cuh>

struct problem {
    const T *samples;
    int *histogram;
    int bins;
    T lower;
    T upper;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceHistogram::HistogramEven)(p.samples, p.histogram, p.bins + 1, p.lower,
                                                                 p.upper, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const auto [samples, bins] = cubtune::make_samples<T>(space, items, 1);
    return {samples,    cubtune::histogram_outputs<1>(space, samples, items, 1, bins)[0],
            bins.count, bins.lower,
            bins.upper, static_cast<OffsetT>(items)};
}
