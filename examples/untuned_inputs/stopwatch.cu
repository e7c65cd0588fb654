#include "stopwatch.cuh"

namespace {

// About half a second, which only a stalled host reaches, and 50 us, in which it queues a few launches.
constexpr long long long_hold_cycles = 1'000'000'000;
constexpr long long short_hold_cycles = 100'000;

__global__ void hold(const volatile int *released, long long cycles) {
    const long long start = clock64();
    while (*released == 0 && clock64() - start < cycles) {
    }
}

__global__ void shift_parity() {}

} // namespace

stopwatch::stopwatch(cudaStream_t stream) : stream_{stream} {
    require(cudaDeviceGetAttribute(&l2_bytes_, cudaDevAttrL2CacheSize, 0));
    require(cudaHostAlloc(&released_, sizeof(int), cudaHostAllocMapped));
    require(cudaEventCreate(&start_));
    require(cudaEventCreate(&stop_));
}

stopwatch::~stopwatch() {
    cudaEventDestroy(stop_);
    cudaEventDestroy(start_);
    cudaFreeHost(released_);
}

double stopwatch::sample(const call &work, const sampling &plan) {
    volatile int &released = *released_;
    if (plan.how == timing::cold)
        require(cudaMemsetAsync(flush_.items<char>(l2_bytes_), 0, l2_bytes_, stream_));
    released = 0;
    if (plan.how == timing::eager)
        require(cudaStreamSynchronize(stream_));
    else
        hold<<<1, 1, 0, stream_>>>(released_, plan.waits_for_gpu ? short_hold_cycles : long_hold_cycles);
    require(cudaEventRecord(start_, stream_));
    for (int i = 0; i < plan.calls; i++)
        require(work());
    require(cudaEventRecord(stop_, stream_));
    released = 1;

    float milliseconds = 0;
    require(cudaEventSynchronize(stop_));
    require(cudaEventElapsedTime(&milliseconds, start_, stop_));
    return 1000.0 * milliseconds / plan.calls;
}

double stopwatch::balanced_sample(const call &work, const sampling &plan) {
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        if (i % 2 == 1)
            shift_parity<<<1, 1, 0, stream_>>>();
        sum += sample(work, plan);
    }
    return sum / 4;
}
