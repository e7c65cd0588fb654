// cub::DeviceMergeSort::StableSortKeysCopy on the user's type, in their order `Op`.
#include "support/operators.cuh"

#include <cub/device/device_merge_sort.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceMergeSort::StableSortKeysCopy)(p.in, p.out, p.items, Op{}, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_input<T>(space, items, cubtune::made_values<T, Make>{space.seed()}, Op{});
    const T *expected = cubtune::reference_sort(in, space.scratch<T>(items), items, Op{});
    return {in, space.output(items, expected, Matches{}), static_cast<OffsetT>(items)};
}
