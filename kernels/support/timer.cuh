// Timing. A blocking kernel holds the stream until all of a run is queued, so launch overhead on the
// host stays out of the time between the two events.
#pragma once

#include "support/workspace.cuh"

namespace cubtune::support {

struct gate {
    int open;
    int timed_out;
};

// Gives up if the host does not open the gate, which happens when a launch itself waits for the device.
static __global__ void blocking_kernel(volatile gate *state, long long timeout_cycles) {
    const long long start = clock64();
    while (state->open == 0) {
        if (clock64() - start > timeout_cycles) {
            state->timed_out = 1;
            return;
        }
    }
}

static __global__ void empty_kernel() {}

class timer {
public:
    explicit timer(cudaStream_t stream) : stream_{stream} {
        int l2_bytes = 0;
        require(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, 0), "reading the L2 size");
        flush_bytes_ = l2_bytes;
        flush_ = allocate(flush_bytes_);
        gate *state = nullptr;
        require(cudaHostAlloc(&state, sizeof(gate), cudaHostAllocMapped), "allocating pinned memory");
        gate_ = state;
        require(cudaEventCreate(&start_), "creating events");
        require(cudaEventCreate(&stop_), "creating events");
    }

    void flush_l2() const {
        require(cudaMemsetAsync(flush_.get(), 0, flush_bytes_, stream_), "flushing L2");
    }

    // On an H100 a short run takes about 1 us more or less according to the parity of the stream's launch
    // count. A loop with an even number of launches would stay on one side, which can be a different side for
    // each subject. One more launch in every other sample puts half of any four samples on each side.
    void begin(int sample, bool holds_stream, bool is_cold) const {
        constexpr long long timeout_cycles = 200'000'000; // About 0.1 s.
        if (sample % 2 == 1)
            empty_kernel<<<1, 1, 0, stream_>>>();
        if (is_cold)
            flush_l2();
        gate_->open = 0;
        gate_->timed_out = 0;
        if (holds_stream)
            blocking_kernel<<<1, 1, 0, stream_>>>(gate_, timeout_cycles);
        cudaEventRecord(start_, stream_);
    }

    void end() const {
        cudaEventRecord(stop_, stream_);
        gate_->open = 1;
    }

    // Call once the stream has drained. Negative if the gate timed out, which spoils the sample.
    float seconds() const {
        float milliseconds = 0;
        require(cudaEventElapsedTime(&milliseconds, start_, stop_), "reading the time");
        return gate_->timed_out != 0 ? -1.0F : milliseconds * 1e-3F;
    }

private:
    cudaStream_t stream_;
    device_memory flush_;
    size_t flush_bytes_ = 0;
    volatile gate *gate_ = nullptr;
    cudaEvent_t start_ = nullptr;
    cudaEvent_t stop_ = nullptr;
};

} // namespace cubtune::support
