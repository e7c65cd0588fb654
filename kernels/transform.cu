// cub::DeviceTransform::Transform of two inputs by `Op`, on buffers that are shifted by the axis `shift`.
#include "support/adapter.cuh"

#include <cub/device/device_transform.cuh>

struct problem {
    const T *a;
    const T *b;
    T *out;
    OffsetT items;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceTransform::Transform)(cuda::std::tuple{p.a, p.b}, p.out, p.items, Op{},
                                                             env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    space.misalign(space.count("shift"));
    const T *a = cubtune::make_terms<T>(space, items, 2);
    const T *b =
        cubtune::generate(space.input<T>(items), items, cubtune::summable_values<T>{space.seed() + 100, 2});
    const T *expected = cubtune::generate(space.scratch<T>(items), items, [=] __device__(size_t i) {
        return static_cast<T>(Op{}(a[i], b[i]));
    });
    return {a, b, space.output(items, expected), static_cast<OffsetT>(items)};
}
