#include "../environment.cuh"
#include "../inputs.cuh"

namespace {

void compare_merge_sort_keys(session &gpu, results &found) {
    const auto plain = environment(gpu);
    const auto tuned = environment(gpu, cubtune::merge_sort_keys<int>{});
    for (const array_input &listed : sort_inputs) {
        const array_input input = scaled(listed, gpu.scale);
        auto *const keys = gpu.keys_in.items<int>(input.items, input.shift);
        auto *const keys_out = gpu.keys_out.items<int>(input.items, input.shift);
        make_items(keys, input.items, input.kind, -(1LL << 31U), 1LL << 32U, gpu.stream);
        const int *const keys_in = keys;

        const auto with = [&](const auto &env) {
            return cub::DeviceMergeSort::SortKeysCopy(keys_in, keys_out, input.items, cuda::std::less<>{},
                                                      env);
        };
        const auto function = [&] {
            return cubtune::MergeSortKeys(keys_in, keys_out, input.items, cuda::std::less<>{}, plain);
        };
        gpu.compare.run({name_of(input),
                         {{keys_out, input.items}},
                         {[&] { return with(plain); }, function, [&] { return with(tuned); }}},
                        found);
    }
}

const algorithm merge_sort_keys_entry{"merge_sort_keys", compare_merge_sort_keys};

} // namespace
