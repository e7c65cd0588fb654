// cub::DeviceScan::ExclusiveSum or InclusiveSum of integers into a wider type. The space names which.
#include "support/adapter.cuh"

#include <cub/device/device_scan.cuh>

struct problem {
    const T *in;
    V *out;
    OffsetT items;
};

// CUB adds in the type of the input, or in int. Fewer than 2^31 of these never overflow that.
struct flags {
    uint64_t seed;

    __device__ T operator()(size_t index) const {
        return static_cast<T>(cubtune::random_bits(seed, index) % 2);
    }
};

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    return CUBTUNE_CALL(p.in, p.out, p.items, env);
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in = cubtune::make_input<T>(space, items, flags{space.seed()});
    V *sums = space.scratch<V>(items + 1);
    cubtune::reference_scan<uint64_t>(
        items, [=] __device__(size_t i) { return static_cast<uint64_t>(int64_t{in[i]}); },
        cuda::std::plus<>{},
        [=] __device__(size_t i, uint64_t sum) {
            sums[i + 1] = static_cast<V>(static_cast<decltype(T{} + T{})>(sum));
        });
    return {in, space.output(items, sums + (Inclusive::value ? 1 : 0)), static_cast<OffsetT>(items)};
}
