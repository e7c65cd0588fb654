// cub::DeviceSegmentedSort::SortKeys, leaving the input as it is.
#include "support/adapter.cuh"

#include <cub/device/device_segmented_sort.cuh>

struct problem {
    const T *keys;
    T *sorted;
    int64_t items;
    int64_t count;
    const OffsetT *offsets;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceSegmentedSort::SortKeys)(p.keys, p.sorted, p.items, p.count, p.offsets,
                                                                p.offsets + 1, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *keys = cubtune::make_keys<T>(space, items);
    const auto parts = cubtune::make_segments<OffsetT>(space, items);
    space.allow_waiting(); // CUB counts the small and the large segments before it sorts them.
    return {keys, cubtune::sorted_output(space, keys, items, cuda::std::less<>{}, parts),
            static_cast<int64_t>(items), static_cast<int64_t>(parts.count), parts.offsets};
}
