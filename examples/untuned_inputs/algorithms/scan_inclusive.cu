#include "../environment.cuh"
#include "../inputs.cuh"

namespace {

void compare_scan_inclusive(session &gpu, results &found) {
    const auto plain = environment(gpu);
    const auto tuned = environment(gpu, cubtune::scan_inclusive<int>{});
    for (const array_input &listed : scan_inputs) {
        const array_input input = scaled(listed, gpu.scale);
        auto *const terms = gpu.keys_in.items<int>(input.items, input.shift);
        auto *const sums = gpu.keys_out.items<int>(input.items, input.shift);
        make_items(terms, input.items, input.kind, -3, 7, gpu.stream);
        const int *const in = terms;

        const auto with = [&](const auto &env) {
            return cub::DeviceScan::InclusiveSum(in, sums, input.items, env);
        };
        const auto function = [&] { return cubtune::InclusiveSum(in, sums, input.items, plain); };
        gpu.compare.run({name_of(input),
                         {{sums, input.items}},
                         {[&] { return with(plain); }, function, [&] { return with(tuned); }}},
                        found);
    }
}

const algorithm scan_inclusive_entry{"scan_inclusive", compare_scan_inclusive};

} // namespace
