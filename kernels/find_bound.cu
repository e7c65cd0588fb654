// cub::DeviceFind::LowerBoundSortedValues or its upper twin. `Before` says whether an item comes before the
// place of a needle. The axis `percent` gives the needles for every 100 items.
#include "support/adapter.cuh"

#include <cub/device/device_find.cuh>

struct problem {
    const T *range;
    OffsetT items;
    const T *needles;
    OffsetT needle_count;
    OffsetT *places;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_CALL(p.range, p.items, p.needles, p.needle_count, p.places, cuda::std::less<>{}, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const size_t count = items * space.count("percent") / 100 + 1;
    const T *keys = cubtune::make_input<T>(space, items + count, cubtune::random_values<T>{space.seed()});
    const T *range = cubtune::reference_sort(keys, space.input<T>(items), items, cuda::std::less<>{});
    // Some needles are items of the range, so that the two bounds differ.
    const T *needles = cubtune::reference_sort(keys + items - std::min(items, count / 2),
                                               space.input<T>(count), count, cuda::std::less<>{});
    const OffsetT *expected =
        cubtune::generate(space.scratch<OffsetT>(count), count, [=] __device__(size_t i) {
            return static_cast<OffsetT>(
                cubtune::partition_point(0, items, [&](size_t j) { return Before{}(range[j], needles[i]); }));
        });
    OffsetT *places = space.output(count, expected);
    space.set_traffic_bytes((items + count) * sizeof(T) + count * sizeof(OffsetT));
    return {range, static_cast<OffsetT>(items), needles, static_cast<OffsetT>(count), places};
}
