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
    fails_once_in_50 = 448,
    races_harmlessly = 512,
    reads_past_the_end = 576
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

// Neither of these changes the output, so only compute-sanitizer can tell.
template <class Item>
__global__ void race() {
    __shared__ volatile Item shared[64];
    shared[threadIdx.x] = 1;
    shared[threadIdx.x] = shared[63 - threadIdx.x];
}

template <class Item>
__global__ void peek(const volatile Item *item) {
    [[maybe_unused]] const Item seen = *item;
}

template <class Env>
cub::ReducePassPolicy current_pass([[maybe_unused]] const Env &env) {
#ifdef CUBTUNE_HAS_CANDIDATE
    return cuda::execution::__get_tuning(env)
        .query(cub::ReducePolicy{})(cuda::compute_capability{})
        .multi_tile;
#else
    return {};
#endif
}

template <class Env>
cudaError_t call_cub(const problem &p, const Env &env) {
    static int calls = 0;
    const cub::ReducePassPolicy pass = current_pass(env);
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
    if (pass.threads_per_block == races_harmlessly)
        race<T><<<1, 64, 0, stream>>>();
    if (pass.threads_per_block == reads_past_the_end && p.items % 2 == 1) // Others may end where a page does.
        peek<T><<<1, 1, 0, stream>>>(p.in + p.items);
    return cudaGetLastError();
}

inline problem make_problem(cubtune::workspace &space) {
    const size_t items = space.count("elements");
    const T *in =
        cubtune::generate(space.input<T>(items), items, cubtune::summable_values<T>{space.seed(), items});
    return {in, space.output(1, cubtune::reference_sum(space, in, items)), static_cast<OffsetT>(items)};
}
