// Times calls with CUDA events.
#pragma once

#include "device.cuh"

#include <functional>

using call = std::function<cudaError_t()>;

enum class timing {
    cold,  // One call after the L2 cache is flushed. It is queued first, so the host's time stays out.
    warm,  // Calls back to back, queued first likewise.
    eager, // Calls back to back, at the pace at which the host makes them.
};

struct sampling {
    timing how;
    int calls;          // Between the two events.
    bool waits_for_gpu; // The call synchronises the stream, so it can't be queued whole.
};

class stopwatch {
public:
    explicit stopwatch(cudaStream_t stream);
    stopwatch(const stopwatch &) = delete;
    stopwatch &operator=(const stopwatch &) = delete;
    ~stopwatch();

    // Microseconds a call. `work` must have run before, so that it loads no kernel and allocates nothing.
    double sample(const call &work, const sampling &plan);

    // The mean of four samples. On an H100 a short run takes about 1 us more or less by the parity of the
    // stream's launch count; these four meet each parity twice, however many kernels a call launches.
    double balanced_sample(const call &work, const sampling &plan);

private:
    cudaStream_t stream_;
    cudaEvent_t start_ = nullptr;
    cudaEvent_t stop_ = nullptr;
    int *released_ = nullptr;
    int l2_bytes_ = 0;
    device_buffer flush_;
};
