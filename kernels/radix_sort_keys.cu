// cub::DeviceRadixSort::SortKeys on all bits, leaving the input as it is.
#include "support/adapter.cuh"

#include <cub/device/device_radix_sort.cuh>

struct problem {
    const T *keys;
    T *sorted;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceRadixSort::SortKeys)(p.keys, p.sorted, p.items, 0, 8 * sizeof(T), env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_keys<T>(space, items);
    return {keys, cubtune::sorted_output(space, keys, items, cuda::std::less<>{}),
            static_cast<OffsetT>(items)};
}
