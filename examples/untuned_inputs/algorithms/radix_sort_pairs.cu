#include "../environment.cuh"
#include "../inputs.cuh"

namespace {

void compare_radix_sort_pairs(session &gpu, results &found) {
    const auto plain = environment(gpu);
    const auto tuned = environment(gpu, cubtune::radix_sort_pairs<int, int>{});
    for (const array_input &listed : sort_inputs) {
        const array_input input = scaled(listed, gpu.scale);
        auto *const keys = gpu.keys_in.items<int>(input.items, input.shift);
        auto *const keys_out = gpu.keys_out.items<int>(input.items, input.shift);
        auto *const tags = gpu.values_in.items<int>(input.items, input.shift);
        auto *const values_out = gpu.values_out.items<int>(input.items, input.shift);
        make_items(keys, input.items, input.kind, -(1LL << 31U), 1LL << 32U, gpu.stream);
        make_items(tags, input.items, values::sorted, 0, 1LL << 31U, gpu.stream);
        const int *const keys_in = keys;
        const int *const values_in = tags;

        const auto with = [&](const auto &env) {
            return cub::DeviceRadixSort::SortPairs(keys_in, keys_out, values_in, values_out, input.items, 0,
                                                   32, env);
        };
        const auto function = [&] {
            return cubtune::RadixSortPairs(keys_in, keys_out, values_in, values_out, input.items, 0, 32,
                                           plain);
        };
        gpu.compare.run({name_of(input),
                         {{keys_out, input.items}, {values_out, input.items}},
                         {[&] { return with(plain); }, function, [&] { return with(tuned); }}},
                        found);
    }
}

const algorithm radix_sort_pairs_entry{"radix_sort_pairs", compare_radix_sort_pairs};

} // namespace
