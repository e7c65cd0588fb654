// cub::DeviceFor::ForEachN with an operator that, as in CCCL's benchmark, reads every item and seldom writes.
#include "support/adapter.cuh"

#include <cub/device/device_for.cuh>

// Each stretch of items has one that is not zero, at a random place.
struct mark_rare {
    static constexpr size_t stretch = 1024;
    const T *first;
    bool *marks;

    __device__ void operator()(const T &item) const {
        if (!(item == T{}))
            marks[static_cast<size_t>(&item - first) / stretch] = true;
    }
};

struct problem {
    const T *in;
    OffsetT items;
    mark_rare op;
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_FUNCTION(cub::DeviceFor::ForEachN)(p.in, p.items, p.op, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const size_t stretches = (items + mark_rare::stretch - 1) / mark_rare::stretch;
    const uint64_t seed = space.seed();
    const T *in = cubtune::generate(space.input<T>(items), items, [=] __device__(size_t i) {
        const size_t place = i / mark_rare::stretch * mark_rare::stretch +
                             cubtune::random_bits(seed, i / mark_rare::stretch) % mark_rare::stretch;
        return static_cast<T>(i == place || (i + 1 == items && place > i) ? 1 : 0);
    });
    const bool *expected =
        cubtune::generate(space.scratch<bool>(stretches), stretches, [] __device__(size_t) { return true; });
    return {in, static_cast<OffsetT>(items), {in, space.output(stretches, expected)}};
}
