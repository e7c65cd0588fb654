// cub::DeviceHistogram::HistogramEven on one channel, with int counters and the levels of CCCL's benchmark.
#include "support/adapter.cuh"

#include <cub/device/device_histogram.cuh>

struct problem {
    const T *samples;
    int *histogram;
    int bins;
    T upper;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceHistogram::HistogramEven)(p.samples, p.histogram, p.bins + 1, T{0},
                                                                 p.upper, p.items, env);
}

// Makes one sample and counts it, in double precision.
template <class Sample>
struct make_and_count {
    cubtune::entropy_values<Sample> values;
    int bins;
    bool scale_is_exact;
    Sample *samples;
    int *expected;

    __device__ double position(Sample sample) const {
        return static_cast<double>(sample) * bins / static_cast<double>(values.upper);
    }

    // Scaling a floating-point sample rounds twice, so a sample this close to an edge has no one right bin.
    __device__ bool is_ambiguous(Sample sample) const {
        const double slack = 1.5 * cuda::std::numeric_limits<Sample>::epsilon();
        return !scale_is_exact &&
               floor(position(sample) * (1 - slack)) != floor(position(sample) * (1 + slack));
    }

    __device__ void operator()(size_t index) const {
        Sample sample = values(index);
        if (is_ambiguous(sample))
            sample = static_cast<Sample>((floor(position(sample)) + 0.5) * static_cast<double>(values.upper) /
                                         bins);
        if (is_ambiguous(sample))
            sample = 0;
        samples[index] = sample;
        const int bin = sample < values.upper ? static_cast<int>(position(sample)) : -1;
        const unsigned same_bin =
            __match_any_sync(__activemask(), bin); // Skewed data would serialise the atomics.
        if (bin >= 0 && __ffs(static_cast<int>(same_bin)) == static_cast<int>(threadIdx.x % 32) + 1)
            atomicAdd(&expected[bin], __popc(same_bin));
    }
};

inline problem make_problem(cubtune::workspace &space) {
    constexpr bool is_float = cuda::std::is_floating_point_v<T>;
    const size_t items = space.count("elements");
    const int bins = static_cast<int>(space.count("bins"));
    const T upper = is_float ? static_cast<T>(items + (items == 0 ? 1 : 0)) : static_cast<T>(bins);
    int exponent = 0;
    const bool scale_is_exact = !is_float || std::frexp(bins / static_cast<double>(upper), &exponent) == 0.5;
    const cubtune::entropy_values<T> values{space.seed(), upper,
                                            cubtune::draws_for_entropy(space.axis("entropy"))};

    T *samples = space.input<T>(items);
    int *expected = space.scratch<int>(bins);
    cubtune::for_each_index(items, make_and_count<T>{values, bins, scale_is_exact, samples, expected});
    return {samples, space.output(bins, expected), bins, upper, static_cast<OffsetT>(items)};
}
