// cub::DeviceRadixSort::SortPairs on all bits, leaving the input as it is.
#include "support/adapter.cuh"

#include <cub/device/device_radix_sort.cuh>

struct problem {
    const T *keys;
    T *sorted_keys;
    const V *values;
    V *sorted_values;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceRadixSort::SortPairs)(p.keys, p.sorted_keys, p.values, p.sorted_values,
                                                             p.items, 0, 8 * sizeof(T), env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_keys<T>(space, items);
    const V *values = cubtune::make_values<V>(space, items);
    const auto [sorted_keys, sorted_values] =
        cubtune::sorted_outputs(space, keys, values, items, cuda::std::less<>{});
    return {keys, sorted_keys, values, sorted_values, static_cast<OffsetT>(items)};
}
