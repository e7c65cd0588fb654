// Reference sums, and how closely a sum must match them.
#pragma once

#include "support/folds.cuh"
#include "support/generate.cuh"
#include "support/rounding.hpp"

#include <cuda/std/functional>

namespace cubtune {

// Exact for `summable_values`, and wraps as the item type does once it is narrowed.
template <class Item>
using wide_sum = cuda::std::conditional_t<
    support::is_complex<Item>, Item,
    cuda::std::conditional_t<cuda::is_floating_point_v<Item>, double, support::bits_of<Item>>>;

template <class Item>
struct widened {
    const Item *items;

    __device__ wide_sum<Item> operator()(size_t i) const {
        return static_cast<wide_sum<Item>>(items[i]);
    }
};

// `items + 1` sums, from that of no item to that of all.
template <class Item>
const Item *reference_exclusive_sum(workspace &space, const Item *in, size_t items) {
    Item *sums = space.scratch<Item>(items + 1);
    reference_scan<wide_sum<Item>>(
        items, widened<Item>{in}, cuda::std::plus<wide_sum<Item>>{},
        [=] __device__(size_t i, wide_sum<Item> sum) { sums[i + 1] = static_cast<Item>(sum); });
    return sums;
}

template <class Item>
const Item *reference_sum(workspace &space, const Item *in, size_t items) {
    const auto *sum =
        reference_fold<wide_sum<Item>>(space, items, widened<Item>{in}, cuda::std::plus<wide_sum<Item>>{});
    return generate(space.scratch<Item>(1), 1, [=] __device__(size_t) { return static_cast<Item>(*sum); });
}

// In order, by one thread. If there are `prefixes`, each gets the sum of the items before it.
template <class Item>
__device__ Item sum_of_range(const Item *in, size_t begin, size_t end, Item *prefixes = nullptr) {
    wide_sum<Item> sum{};
    for (size_t i = begin; i < end; i++) {
        if (prefixes != nullptr)
            prefixes[i] = static_cast<Item>(sum);
        sum += static_cast<wide_sum<Item>>(in[i]);
    }
    return static_cast<Item>(sum);
}

namespace support {

template <class Item>
struct magnitude {
    const Item *items;

    __device__ static double of(Item item) {
        if constexpr (is_complex<Item>)
            return fabs(static_cast<double>(item.real())) + fabs(static_cast<double>(item.imag()));
        else
            return fabs(static_cast<double>(item));
    }
    __device__ double operator()(size_t i) const {
        return of(items[i]);
    }
};

template <class Item>
struct within {
    double bound;

    __device__ bool operator()(Item actual, Item expected) const {
        return actual == expected || magnitude<Item>::of(actual - expected) <= bound ||
               isnan(magnitude<Item>::of(expected));
    }
};

} // namespace support

// An output of sums of these terms. It must be exact, unless they are floating-point numbers that the adapter
// did not choose. Then it may be off by what rounding could do.
template <class Item>
Item *sum_output(workspace &space, size_t outputs, const Item *expected, const Item *terms, size_t items) {
    if constexpr (!cuda::std::is_integral_v<Item>) {
        if (!space.has_standard_data()) {
            int digits = 24;
            if constexpr (cuda::is_floating_point_v<Item>)
                digits = cuda::std::numeric_limits<Item>::digits;
            const double all = read_back(
                reference_fold<double>(space, items, support::magnitude<Item>{terms}, cuda::std::plus<>{}));
            return space.output(outputs, expected,
                                support::within<Item>{all * support::rounding_share(items, digits)});
        }
    }
    return space.output(outputs, expected);
}

} // namespace cubtune
