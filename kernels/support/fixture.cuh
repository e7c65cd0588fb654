// The `cubtune_fixture` entry point. Included after the adapter, in the build of CUB's default.
#pragma once

#include "support/runner.cuh"

namespace cubtune::support {

struct prepared_workload {
    workspace space;
    problem arguments;

    explicit prepared_workload(const cubtune_workload &workload)
        : space{workload}, arguments{make_problem(space)} {}
};

// Lives as long as the process: after a hang, freeing device memory would wait for ever.
inline runner *the_runner = nullptr;

inline void open_fixture(int is_watched, cubtune_result *result) {
    report_failure(result, [&] {
        cudaStream_t stream = nullptr;
        require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "opening the GPU");
        if (is_watched == 0)
            open_memory_pool();
        the_runner = new runner{stream};
    });
}

inline void shift_memory(uint64_t seed, cubtune_result *result) {
    report_failure(result, [&] { the_runner->shift(seed); });
}

inline void trim_memory() {
    the_runner->release_temp();
    trim_memory_pool();
}

inline void *prepare_workload(const cubtune_workload *workload, cubtune_result *result) {
    void *handle = nullptr;
    report_failure(result, [&] {
        auto prepared = std::make_unique<prepared_workload>(*workload);
        require(cudaDeviceSynchronize(), "preparing a workload");
        if (prepared->space.outputs().empty())
            throw failure{CUBTUNE_LAUNCH_ERROR, "the adapter declares no output to check"};
        if (!prepared->space.has_standard_data() && !prepared->space.uses_data())
            throw failure{CUBTUNE_LAUNCH_ERROR,
                          "the adapter makes all of its input itself, and takes no other data"};
        handle = prepared.release();
    });
    if (handle == nullptr || static_cast<prepared_workload *>(handle)->space.traffic_bytes() >> 28U > 0)
        trim_memory_pool_if_short();
    return handle;
}

inline void release_workload(void *prepared) {
    delete static_cast<prepared_workload *>(prepared);
}

inline void run_batch(void *handle, cubtune_batch *batch, cubtune_result *result) {
    const auto *prepared = static_cast<const prepared_workload *>(handle);
    report_failure(result, [&] { the_runner->run(prepared->space, &prepared->arguments, *batch); });
}

} // namespace cubtune::support

extern "C" __attribute__((visibility("default"))) const cubtune_fixture *cubtune_get_fixture() {
    using namespace cubtune::support;
    static const cubtune_fixture fixture{open_fixture,     shift_memory,     trim_memory,
                                         prepare_workload, release_workload, run_batch};
    return &fixture;
}
