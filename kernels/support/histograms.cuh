// Samples and reference histograms, with the levels of CCCL's benchmarks.
#pragma once

#include "support/adapter.cuh"

#include <cuda/std/array>

namespace cubtune {

template <class Sample>
struct even_bins {
    Sample lower;
    Sample upper;
    int count;
    bool scale_is_exact;

    __device__ double position(Sample sample) const {
        return static_cast<double>(static_cast<Sample>(sample - lower)) * count /
               static_cast<double>(static_cast<Sample>(upper - lower));
    }

    // Scaling a floating-point sample rounds twice, so a sample this close to an edge has no one right bin.
    __device__ bool is_ambiguous(Sample sample) const {
        const double slack = 1.5 * cuda::std::numeric_limits<Sample>::epsilon();
        return !scale_is_exact && sample >= lower && sample < upper &&
               floor(position(sample) * (1 - slack)) != floor(position(sample) * (1 + slack));
    }

    __device__ Sample at(double place) const {
        return static_cast<Sample>(static_cast<double>(lower) +
                                   place * (static_cast<double>(upper) - static_cast<double>(lower)) / count);
    }

    // Moves an ambiguous sample to the middle of its bin.
    __device__ Sample clarified(Sample sample) const {
        if (is_ambiguous(sample))
            sample = at(floor(position(sample)) + 0.5);
        return is_ambiguous(sample) ? lower : sample;
    }

    __device__ int operator()(Sample sample) const {
        if (!(sample >= lower && sample < upper))
            return -1;
        if constexpr (cuda::std::is_floating_point_v<Sample>)
            return static_cast<int>(position(sample));
        else if constexpr (sizeof(Sample) < 8)
            return static_cast<int>((int64_t{sample} - lower) * count / (int64_t{upper} - lower));
        else
            return static_cast<int>((__int128_t{sample} - lower) * count / (__int128_t{upper} - lower));
    }
};

template <class Sample>
struct range_bins {
    const Sample *levels;
    int count;

    __device__ Sample clarified(Sample sample) const {
        return sample;
    }

    __device__ int operator()(Sample sample) const {
        const auto bin =
            static_cast<int>(partition_point(0, count + 1, [&](size_t i) { return levels[i] <= sample; })) -
            1;
        return bin < count ? bin : -1;
    }
};

template <class Sample>
struct binned_samples {
    Sample *samples;
    even_bins<Sample> bins;
};

// Integers range up to the number of bins, and floats up to that of pixels. A file's levels span its own
// samples.
template <class Sample>
binned_samples<Sample> make_samples(workspace &space, size_t pixels, int channels) {
    constexpr bool is_float = cuda::std::is_floating_point_v<Sample>;
    const size_t items = pixels * channels;
    const auto count = static_cast<int>(space.count("bins"));
    Sample lower = 0;
    Sample upper =
        is_float ? static_cast<Sample>(pixels + (pixels == 0 ? 1 : 0)) : static_cast<Sample>(count);
    // The upper level lies outside every bin, so a single value must not be that one.
    const Sample largest = space.label("data") == "single_bin" ? static_cast<Sample>(upper / 2) : upper;
    Sample *samples = make_input<Sample>(
        space, items,
        entropy_values<Sample>{space.seed(), largest, draws_for_entropy(space.axis("entropy"))});
    if (space.file() != nullptr) {
        const auto *given = static_cast<const Sample *>(space.file());
        const size_t given_items = space.file_bytes() / sizeof(Sample);
        const auto [least, most] = std::minmax_element(given, given + given_items);
        lower = *least;
        upper = *most < cuda::std::numeric_limits<Sample>::max() && (!is_float || *most == *least)
                    ? static_cast<Sample>(*most + 1)
                    : *most;
        if (!std::isfinite(static_cast<double>(upper) - static_cast<double>(lower)))
            throw support::failure{CUBTUNE_LAUNCH_ERROR, "a histogram's data must be finite"};
    }
    int exponent = 0;
    const bool scale_is_exact =
        !is_float || std::frexp(count / static_cast<double>(upper - lower), &exponent) == 0.5;
    return {samples, {lower, upper, count, scale_is_exact}};
}

// Whether every value can have a bin of its own. The upper level then does not fit the type.
template <class Sample>
inline constexpr bool has_bin_for_each_value = cuda::std::is_unsigned_v<Sample> && sizeof(Sample) <= 2;

template <class Sample>
struct own_bins {
    static constexpr int count = sizeof(Sample) == 1 ? 256 : 65536;

    __device__ Sample clarified(Sample sample) const {
        return sample;
    }

    __device__ int operator()(Sample sample) const {
        return static_cast<int>(sample);
    }
};

template <class Sample>
Sample *make_full_range_samples(workspace &space, size_t items) {
    return make_input<Sample>(space, items,
                              entropy_values<Sample>{space.seed(), cuda::std::numeric_limits<Sample>::max(),
                                                     draws_for_entropy(space.axis("entropy"))});
}

// Evenly spaced, but given as a list.
template <class Sample>
range_bins<Sample> make_levels(workspace &space, even_bins<Sample> bins) {
    const size_t levels = size_t{1} + bins.count;
    return {generate(space.input<Sample>(levels), levels,
                     [=] __device__(size_t i) { return bins.at(static_cast<double>(i)); }),
            bins.count};
}

template <class Item>
cuda::std::array<Item, 3> thrice(Item item) {
    return {item, item, item};
}

// One output for each of the first `Active` channels.
template <int Active, class Counter = int, class Sample, class Bins>
cuda::std::array<Counter *, Active> histogram_outputs(workspace &space, Sample *samples, size_t pixels,
                                                      int channels, Bins bins) {
    cuda::std::array<Counter *, Active> outputs{};
    for (int channel = 0; channel < Active; channel++) {
        auto *expected = space.scratch<Counter>(bins.count);
        for_each_index(pixels, [=] __device__(size_t pixel) {
            Sample &sample = samples[pixel * channels + channel];
            sample = bins.clarified(sample);
            const int bin = bins(sample);
            const unsigned same_bin =
                __match_any_sync(__activemask(), bin); // Skewed data would serialise the atomics.
            if (bin >= 0 && __ffs(static_cast<int>(same_bin)) == static_cast<int>(threadIdx.x % 32) + 1)
                atomicAdd(&expected[bin], static_cast<Counter>(__popc(same_bin)));
        });
        outputs[channel] = space.output(bins.count, expected);
    }
    return outputs;
}

} // namespace cubtune
