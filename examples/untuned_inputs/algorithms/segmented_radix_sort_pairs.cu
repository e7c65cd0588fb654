#include "../environment.cuh"
#include "../inputs.cuh"

namespace {

void compare_segmented_radix_sort_pairs(session &gpu, results &found) {
    const auto plain = environment(gpu);
    const auto tuned = environment(gpu, cubtune::segmented_radix_sort_pairs<int, int>{});
    for (const segmented_input &listed : segmented_sort_inputs) {
        // Each segment takes a block in every pass, so millions of them take seconds.
        if (listed.segments > 400'000)
            continue;
        const segmented_input input = scaled(listed, gpu.scale);
        auto *const keys = gpu.keys_in.items<int>(input.items, input.shift);
        auto *const keys_out = gpu.keys_out.items<int>(input.items, input.shift);
        auto *const tags = gpu.values_in.items<int>(input.items, input.shift);
        auto *const values_out = gpu.values_out.items<int>(input.items, input.shift);
        auto *const bounds = gpu.bounds.items<int>(input.segments + 1, input.shift);
        make_items(keys, input.items, input.kind, -(1LL << 31U), 1LL << 32U, gpu.stream);
        make_items(tags, input.items, values::sorted, 0, 1LL << 31U, gpu.stream);
        make_offsets(bounds, input.segments, input.items, input.layout, gpu.temporary, gpu.stream);
        const int *const keys_in = keys;
        const int *const values_in = tags;
        const int *const offsets = bounds;

        const auto with = [&](const auto &env) {
            return cub::DeviceSegmentedRadixSort::SortPairs(keys_in, keys_out, values_in, values_out,
                                                            input.items, input.segments, offsets, offsets + 1,
                                                            0, 32, env);
        };
        const auto function = [&] {
            return cubtune::SegmentedRadixSortPairs(keys_in, keys_out, values_in, values_out, input.items,
                                                    input.segments, offsets, offsets + 1, 0, 32, plain);
        };
        gpu.compare.run({name_of(input),
                         {{keys_out, input.items}, {values_out, input.items}},
                         {[&] { return with(plain); }, function, [&] { return with(tuned); }}},
                        found);
    }
}

const algorithm segmented_radix_sort_pairs_entry{"segmented_radix_sort_pairs",
                                                 compare_segmented_radix_sort_pairs};

} // namespace
