// cub::DeviceHistogram::HistogramEven on one channel.
#include "support/histograms.cuh"

#include <cub/device/device_histogram.cuh>

struct problem {
    const T *samples;
    int *histogram;
    int bins;
    T lower; // With a bin for each value, the levels are ints instead, from 0 to `bins`.
    T upper;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    if constexpr (cubtune::has_bin_for_each_value<T>) {
        if (p.bins == cubtune::own_bins<T>::count)
            return CUBTUNE_FUNCTION(cub::DeviceHistogram::HistogramEven)(p.samples, p.histogram, p.bins + 1,
                                                                         0, p.bins, p.items, env);
    }
    return CUBTUNE_FUNCTION(cub::DeviceHistogram::HistogramEven)(p.samples, p.histogram, p.bins + 1, p.lower,
                                                                 p.upper, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    if constexpr (cubtune::has_bin_for_each_value<T>) {
        if (space.count("bins") == size_t{cubtune::own_bins<T>::count}) {
            T *all = cubtune::make_full_range_samples<T>(space, items);
            return {all,
                    cubtune::histogram_outputs<1>(space, all, items, 1, cubtune::own_bins<T>{})[0],
                    cubtune::own_bins<T>::count,
                    T{},
                    T{},
                    static_cast<OffsetT>(items)};
        }
    }
    const auto [samples, bins] = cubtune::make_samples<T>(space, items, 1);
    return {samples,    cubtune::histogram_outputs<1>(space, samples, items, 1, bins)[0],
            bins.count, bins.lower,
            bins.upper, static_cast<OffsetT>(items)};
}
