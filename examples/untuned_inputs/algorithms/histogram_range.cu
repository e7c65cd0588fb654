#include "../environment.cuh"
#include "../inputs.cuh"

namespace {

void compare_histogram_range(session &gpu, results &found) {
    constexpr int bin_width = 7;
    const auto plain = environment(gpu);
    const auto tuned = environment(gpu, cubtune::histogram_range<int>{});
    for (const histogram_input &listed : histogram_inputs) {
        const histogram_input input = scaled(listed, gpu.scale);
        auto *const bounds = gpu.bounds.items<int>(input.bins + 1, input.shift);
        auto *const samples = gpu.keys_in.items<int>(input.items, input.shift);
        auto *const counts = gpu.keys_out.items<int>(input.bins, input.shift);
        const int upper = input.bins * bin_width;
        make_items(samples, input.items, input.kind, 0, upper, gpu.stream);
        make_levels(bounds, input.bins, bin_width, gpu.stream);
        const int *const in = samples;
        const int *const levels = bounds;

        const auto with = [&](const auto &env) {
            return cub::DeviceHistogram::HistogramRange(in, counts, input.bins + 1, levels, input.items, env);
        };
        const auto function = [&] {
            return cubtune::HistogramRange(in, counts, input.bins + 1, levels, input.items, plain);
        };
        gpu.compare.run({name_of(input),
                         {{counts, input.bins}},
                         {[&] { return with(plain); }, function, [&] { return with(tuned); }}},
                        found);
    }
}

const algorithm histogram_range_entry{"histogram_range", compare_histogram_range};

} // namespace
