#include "../environment.cuh"
#include "../inputs.cuh"

namespace {

void compare_histogram_even(session &gpu, results &found) {
    constexpr int bin_width = 7;
    const auto plain = environment(gpu);
    const auto tuned = environment(gpu, cubtune::histogram_even<int>{});
    for (const histogram_input &listed : histogram_inputs) {
        const histogram_input input = scaled(listed, gpu.scale);
        auto *const samples = gpu.keys_in.items<int>(input.items, input.shift);
        auto *const counts = gpu.keys_out.items<int>(input.bins, input.shift);
        const int upper = input.bins * bin_width;
        make_items(samples, input.items, input.kind, 0, upper, gpu.stream);
        const int *const in = samples;

        const auto with = [&](const auto &env) {
            return cub::DeviceHistogram::HistogramEven(in, counts, input.bins + 1, 0, upper, input.items,
                                                       env);
        };
        const auto function = [&] {
            return cubtune::HistogramEven(in, counts, input.bins + 1, 0, upper, input.items, plain);
        };
        gpu.compare.run({name_of(input),
                         {{counts, input.bins}},
                         {[&] { return with(plain); }, function, [&] { return with(tuned); }}},
                        found);
    }
}

const algorithm histogram_even_entry{"histogram_even", compare_histogram_even};

} // namespace
