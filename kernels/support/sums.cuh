// Reference sums that use nothing of CUB: each thread adds one chunk in order, and the host adds the chunks.
#pragma once

#include "support/generate.cuh"
#include "support/workspace.cuh"

namespace cubtune {
namespace support {

inline constexpr size_t chunk_items = 1024;

// Exact for `summable_values`, and wraps as the item type does once it is narrowed.
template <class Item>
using wide_sum = cuda::std::conditional_t<cuda::std::is_floating_point_v<Item>, double, uint64_t>;

// Adds a chunk to its entry in `sums`, writing the running sum to `prefixes` if there are any.
template <class Item>
struct add_chunk {
    const Item *in;
    size_t items;
    wide_sum<Item> *sums;
    Item *prefixes;

    __device__ void operator()(size_t chunk) const {
        wide_sum<Item> sum = sums[chunk];
        for (size_t i = chunk * chunk_items; i < items && i < (chunk + 1) * chunk_items; i++) {
            if (prefixes != nullptr)
                prefixes[i] = static_cast<Item>(sum);
            sum += static_cast<wide_sum<Item>>(in[i]);
        }
        sums[chunk] = sum;
    }
};

// Returns the total, and writes the exclusive prefix sums unless `prefixes` is null.
template <class Item>
Item add_up(workspace &space, const Item *in, size_t items, Item *prefixes) {
    std::vector<wide_sum<Item>> sums(items / chunk_items + 1);
    const size_t bytes = sums.size() * sizeof(wide_sum<Item>);
    auto *device_sums = space.scratch<wide_sum<Item>>(sums.size());
    for_each_index(sums.size(), add_chunk<Item>{in, items, device_sums, nullptr});
    require(cudaMemcpy(sums.data(), device_sums, bytes, cudaMemcpyDeviceToHost), "computing the reference");
    wide_sum<Item> total = 0;
    for (auto &sum : sums) {
        const auto before = total;
        total += sum;
        sum = before;
    }
    if (prefixes != nullptr) {
        require(cudaMemcpy(device_sums, sums.data(), bytes, cudaMemcpyHostToDevice),
                "computing the reference");
        for_each_index(sums.size(), add_chunk<Item>{in, items, device_sums, prefixes});
    }
    return static_cast<Item>(total);
}

} // namespace support

template <class Item>
const Item *reference_exclusive_sum(workspace &space, const Item *in, size_t items) {
    Item *prefixes = space.scratch<Item>(items);
    support::add_up(space, in, items, prefixes);
    return prefixes;
}

template <class Item>
const Item *reference_sum(workspace &space, const Item *in, size_t items) {
    const Item total = support::add_up<Item>(space, in, items, nullptr);
    Item *result = space.scratch<Item>(1);
    support::require(cudaMemcpy(result, &total, sizeof total, cudaMemcpyHostToDevice),
                     "computing the reference");
    return result;
}

} // namespace cubtune
