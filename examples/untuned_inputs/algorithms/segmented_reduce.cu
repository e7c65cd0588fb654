#include "../environment.cuh"
#include "../inputs.cuh"

namespace {

void compare_segmented_reduce(session &gpu, results &found) {
    const auto plain = environment(gpu);
    const auto tuned = environment(gpu, cubtune::segmented_reduce<int>{});
    for (const segmented_input &listed : segmented_reduce_inputs) {
        const segmented_input input = scaled(listed, gpu.scale);
        auto *const terms = gpu.keys_in.items<int>(input.items, input.shift);
        auto *const sums = gpu.keys_out.items<int>(input.segments, input.shift);
        auto *const bounds = gpu.bounds.items<int>(input.segments + 1, input.shift);
        make_items(terms, input.items, input.kind, -3, 7, gpu.stream);
        make_offsets(bounds, input.segments, input.items, input.layout, gpu.temporary, gpu.stream);
        const int *const in = terms;
        const int *const offsets = bounds;

        const auto with = [&](const auto &env) {
            return cub::DeviceSegmentedReduce::Sum(in, sums, input.segments, offsets, offsets + 1, env);
        };
        const auto function = [&] {
            return cubtune::SegmentedReduce(in, sums, input.segments, offsets, offsets + 1, plain);
        };
        gpu.compare.run({name_of(input),
                         {{sums, input.segments}},
                         {[&] { return with(plain); }, function, [&] { return with(tuned); }}},
                        found);
    }
}

const algorithm segmented_reduce_entry{"segmented_reduce", compare_segmented_reduce};

} // namespace
