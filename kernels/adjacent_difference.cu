// cub::DeviceAdjacentDifference::SubtractLeftCopy.
#include "support/adapter.cuh"

#include <cub/device/device_adjacent_difference.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceAdjacentDifference::SubtractLeftCopy)(p.in, p.out, p.items,
                                                                             cuda::std::minus<>{}, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_terms<T>(space, items, 2);
    const T *expected = cubtune::generate(space.scratch<T>(items), items, [=] __device__(size_t i) {
        return i == 0 ? in[0] : static_cast<T>(in[i] - in[i - 1]);
    });
    return {in, space.output(items, expected), static_cast<OffsetT>(items)};
}
