// Runs a batch. Checking and timing share this one path, so no sample comes from an unchecked run.
#pragma once

#include "support/capture.cuh"
#include "support/checker.cuh"
#include "support/timer.cuh"

#include <chrono>

namespace cubtune::support {

class runner {
public:
    explicit runner(cudaStream_t stream) : stream_{stream}, timer_{stream}, checker_{stream} {}

    // The padding moves later allocations, small and large, so that passes sample separate placements in
    // memory.
    void shift(uint64_t seed) {
        release_temp();
        padding_.clear();
        padding_.push_back(allocate((seed % 61 + 1) << 21U));
        padding_.push_back(allocate((seed % 509 + 1) << 12U));
    }

    void release_temp() {
        temp_capacity_ = 0;
        temp_.reset();
    }

    void run(const workspace &space, const void *problem, cubtune_batch &batch) {
        batch.traffic_bytes = space.traffic_bytes();
        batch.temp_bytes = reserve_temp(problem, batch);
        if (batch.trace != nullptr) {
            if (space.allows_waiting())
                return; // Its launches depend on what its kernels find.
            cubtune_launch launch{stream_, temp_.get() + guard_bytes, batch.temp_bytes, 0, batch.trace};
            batch.subject->call(batch.candidate, problem, &launch);
            drain(batch.timeout);
            return;
        }
        if (batch.grids != nullptr) {
            cubtune_launch launch{stream_, temp_.get() + guard_bytes, batch.temp_bytes, 0, nullptr};
            const std::string grids =
                capture_launches(stream_, [&] { batch.subject->call(batch.candidate, problem, &launch); });
            std::snprintf(batch.grids, CUBTUNE_GRIDS_BYTES, "%s", grids.c_str());
        }
        int runs = 0;
        for (int i = 0; i < batch.untimed; i++)
            run_once(space, problem, batch, runs++, false);
        for (int kept = 0; kept < batch.timed;) {
            run_once(space, problem, batch, runs++, true);
            batch.seconds[kept] = timer_.seconds() / static_cast<float>(calls_per_sample(space, batch));
            if (batch.seconds[kept] >= 0)
                kept++;
            else if (runs - batch.untimed - kept > 8)
                throw failure{CUBTUNE_LAUNCH_ERROR,
                              "waits for the GPU while launching, so it can't be timed"};
        }
    }

private:
    // Offers no storage, to learn how much the subject wants.
    size_t reserve_temp(const void *problem, const cubtune_batch &batch) {
        cubtune_launch launch{stream_, nullptr, 0, 0, nullptr};
        batch.subject->call(batch.candidate, problem, &launch);
        drain(batch.timeout);
        const size_t needed = launch.temp_requested + 2 * guard_bytes;
        if (needed > temp_capacity_) {
            release_temp();
            temp_ = allocate(needed);
            temp_capacity_ = needed;
        }
        return launch.temp_requested;
    }

    // Enough for the calls to overlap as they do in a loop. One that moves more than any cache holds takes so
    // long that a second adds nothing.
    static int calls_per_sample(const workspace &space, const cubtune_batch &batch) {
        constexpr size_t large = size_t{256} << 20U;
        return batch.warm == 0 || space.traffic_bytes() > large ? 1
               : space.traffic_bytes() > large / 32             ? 2
                                                                : 4;
    }

    void run_once(const workspace &space, const void *problem, cubtune_batch &batch, int run, bool timed) {
        unsigned char *temp = temp_.get() + guard_bytes;
        cubtune_launch launch{stream_, temp, batch.temp_bytes, 0, nullptr};
        checker_.poison(space, temp, batch.temp_bytes);
        const auto call = [&] {
            return static_cast<cudaError_t>(batch.subject->call(batch.candidate, problem, &launch));
        };
        cudaError_t error = timed && batch.warm != 0 ? call() : cudaSuccess;
        if (timed)
            timer_.begin(run - batch.untimed, !space.allows_waiting(), batch.warm == 0);
        else if (run % 2 == 1)
            timer_.flush_l2(); // Races show under different timings, so repeats alternate warm and cold.
        for (int i = 0; i < (timed ? calls_per_sample(space, batch) : 1) && error == cudaSuccess; i++)
            error = call();
        if (timed)
            timer_.end();
        if (timed || error != cudaSuccess)
            drain(batch.timeout); // Queueing the checks any earlier would disturb the run.
        if (error != cudaSuccess)
            throw failure{CUBTUNE_LAUNCH_ERROR,
                          std::string{"CUB returned an error: "} + cudaGetErrorString(error)};
        batch.outputs = checker_.sabotage(space, batch.sabotage);
        checker_.enqueue(space, temp, batch.temp_bytes);
        drain(batch.timeout);
        checker_.judge(run);
    }

    void drain(double timeout) const {
        const auto start = std::chrono::steady_clock::now();
        cudaError_t state = cudaSuccess;
        while ((state = cudaStreamQuery(stream_)) == cudaErrorNotReady) {
            if (std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() > timeout) {
                const auto milliseconds = static_cast<long long>(timeout * 1000);
                throw failure{CUBTUNE_HANG, "still running after " + std::to_string(milliseconds) + " ms"};
            }
        }
        cudaGetLastError();
        require(state, "running");
    }

    cudaStream_t stream_;
    std::vector<device_memory> padding_;
    timer timer_;
    checker checker_;
    device_memory temp_;
    size_t temp_capacity_ = 0;
};

} // namespace cubtune::support
