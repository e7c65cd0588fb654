// cub::DeviceHistogram::MultiHistogramRange on three of four channels.
#include "support/histograms.cuh"

#include <cub/device/device_histogram.cuh>

struct problem {
    const T *samples;
    cuda::std::array<int *, 3> histograms;
    int bins;
    const T *levels;
    OffsetT pixels;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    using cubtune::thrice;
    return CUBTUNE_FUNCTION(cub::DeviceHistogram::MultiHistogramRange)<4, 3>(
        p.samples, p.histograms, thrice(p.bins + 1), thrice(p.levels), p.pixels, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t pixels = space.count("elements");
    const auto [samples, even] = cubtune::make_samples<T>(space, pixels, 4);
    const auto bins = cubtune::make_levels(space, even);
    return {samples, cubtune::histogram_outputs<3>(space, samples, pixels, 4, bins), bins.count, bins.levels,
            static_cast<OffsetT>(pixels)};
}
