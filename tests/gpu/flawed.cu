// A real sum through CUB, with a flaw that is chosen by the policy's block size.
#include "support/adapter.cuh"

#include <cub/device/device_reduce.cuh>

struct problem {
    const T *in;
    T *out;
    OffsetT items;
};

enum flaw {
    silent = 64,
    faults = 128,
    spins = 192,
    overruns = 320,
    drops_a_tile = 384,
    fails_once_in_50 = 448
};

template <class Item>
__global__ void store(Item *out) {
    *out = 77;
}

template <class Item>
__global__ void spin(volatile Item *out) {
    for (;;)
        *out = 0;
}

inline cub::ReducePassPolicy current_pass() {
#ifdef CUBTUNE_HAS_CANDIDATE
    return cubtune_candidate{}(cuda::compute_capability{}).multi_tile;
#else
    return {};
#endif
}

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    static int calls = 0;
    const cub::ReducePassPolicy pass = current_pass();
    const int tile = pass.threads_per_block * pass.items_per_thread;
    const OffsetT dropped = pass.threads_per_block == drops_a_tile && p.items > tile ? tile : 0;
    if (pass.threads_per_block == silent)
        return cudaSuccess;
    if (const cudaError_t error = cub::DeviceReduce::Sum(p.in, p.out, p.items - dropped, env))
        return error;

    cudaStream_t stream = cuda::get_stream(env).get();
    if (pass.threads_per_block == faults)
        store<T><<<1, 1, 0, stream>>>(nullptr);
    if (pass.threads_per_block == spins)
        spin<T><<<1, 1, 0, stream>>>(p.out);
    if (pass.threads_per_block == overruns)
        store<<<1, 1, 0, stream>>>(p.out + 1);
    if (pass.threads_per_block == fails_once_in_50 && ++calls % 50 == 0)
        store<<<1, 1, 0, stream>>>(p.out);
    return cudaGetLastError();
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in =
        cubtune::generate(space.input<T>(items), items, cubtune::summable_values<T>{space.seed(), items});
    return {in, space.output(1, cubtune::reference_sum(space, in, items)), static_cast<OffsetT>(items)};
}
