// The simulated `cubtune_fixture`: a known speed for every policy and workload, with noise, and flaws that
// act as they would on a GPU. With $SIM_FLAT all policies are equally fast, and with $SIM_BLIND the check
// misses damage. All policies are wrong for $SIM_BAD_SIZE items. With $SIM_LOCK, a file, a second worker
// fails to start. With $SIM_MEMORY, another, only one worker at a time has room for inputs. With $SIM_RUNS, a
// third, each batch takes a millisecond, and is logged there with its worker and whether it met another's.
// GPU n takes n + 1 times as long as GPU 0. $SIM_WEAK names a weakness of the policies with
// 16 items a thread, which no tuned workload shows. With $SIM_REAL_TIME, runs and inputs take as long as on a
// GPU, and over 256 bins are that many times as slow. From 2^17 bins on, $SIM_SERIAL adds as many seconds at
// any size, which is too much for a tool.
#pragma once

#include "mishaps.hpp"
#include "support/subject.cuh"

#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <sys/file.h>
#include <unistd.h>

namespace sim {

inline bool wrecked = false;
inline bool corrupted = false;

inline double setting(const char *name, double otherwise) {
    const char *text = std::getenv(name);
    return text != nullptr ? std::strtod(text, nullptr) : otherwise;
}

// From 2^28 items on, all policies but the default take $SIM_PENALTY times as long.
inline double penalty(const simulated_call &call) {
    return call.elements < 0x1p28 || *call.used == cub::SimPolicy{256, 8, {}} ? 1 : setting("SIM_PENALTY", 1);
}

inline double serial_seconds(const simulated_call &call) {
    return call.bins < 0x1p17 ? 0 : setting("SIM_SERIAL", 0);
}

// Small inputs want 2 items a thread and large ones 16. Few bins want 128 threads and many want 1024.
inline double seconds(const simulated_call &call) {
    const cub::SimPolicy policy =
        std::getenv("SIM_FLAT") != nullptr ? cub::SimPolicy{256, 8, {}} : *call.used;
    const double items_off = std::log2(policy.items / (call.elements <= 0x1p21 ? 2.0 : 16.0));
    const double threads_off = std::log2(policy.threads / (call.bins <= 256 ? 128.0 : 1024.0));
    return (6e-6 + call.elements * 2e-12) * (1 + 0.1 * std::fabs(items_off)) *
               (1 + 0.15 * std::fabs(threads_off)) * penalty(call) +
           serial_seconds(call);
}

inline bool is_weak(const simulated_call &call, const char *weakness) {
    const char *chosen = std::getenv("SIM_WEAK");
    return call.used->items == 16 && chosen != nullptr && std::strcmp(chosen, weakness) == 0;
}

inline double weakness(const simulated_call &call) {
    const bool is_slow =
        (is_weak(call, "sorted") && call.is_sorted) || is_weak(call, *call.build) ||
        (is_weak(call, "one_tile") && call.elements <= 2304) ||
        (is_weak(call, "some_bins") && call.is_sorted && call.bins > 512 && call.bins <= 1024);
    return is_slow ? 2 : 1;
}

// nvml.c describes the file.
inline double slowdown() {
    const char *path = std::getenv("SIM_TROUBLE");
    const char *device = std::getenv("CUDA_VISIBLE_DEVICES");
    double factor = 1;
    if (path != nullptr)
        std::ifstream{path} >> factor;
    return factor * (1 + std::strtod(device != nullptr ? device : "0", nullptr));
}

inline void fail(cubtune_result *result, cubtune_outcome outcome, const char *reason) {
    wrecked = wrecked || outcome == CUBTUNE_FAULT || outcome == CUBTUNE_HANG;
    result->outcome = outcome;
    std::snprintf(result->reason, sizeof result->reason, "%s", reason);
}

inline void act_out(cub::Flaw flaw, cubtune_result *result) {
    const char *tool = std::getenv("SIM_TOOL");
    corrupted = corrupted || flaw == cub::Flaw::corrupts;
    if (tool != nullptr)
        std::printf("========= Warning: seen in every kernel at 0x%lx\n", lrand48());
    if (tool != nullptr && tool[0] == 'r' && flaw == cub::Flaw::races)
        std::puts("========= Error: Race reported between Write access at Kernel<cubtune_candidate>()+0x1a0");
    if (flaw == cub::Flaw::kills_worker)
        std::raise(SIGKILL);
    if (wrecked || flaw == cub::Flaw::faults)
        fail(result, CUBTUNE_FAULT, "running: an illegal memory access was encountered");
    else if (flaw == cub::Flaw::spins)
        fail(result, CUBTUNE_HANG, "still running after 500 ms");
    else if (flaw == cub::Flaw::silent)
        fail(result, CUBTUNE_WRONG, "left its output unwritten");
    else if (corrupted || (flaw == cub::Flaw::flaky && drand48() < 0.02))
        fail(result, CUBTUNE_WRONG, "gave wrong output");
}

inline void start(int /*is_watched*/, cubtune_result *result) {
    const char *lock = std::getenv("SIM_LOCK");
    if (lock != nullptr && std::getenv("SIM_TOOL") == nullptr &&
        flock(open(lock, O_RDONLY), LOCK_EX | LOCK_NB) != 0)
        fail(result, CUBTUNE_FAULT, "another worker has the GPU");
}

inline void shift(uint64_t seed, cubtune_result * /*result*/) {
    srand48(static_cast<long>(seed));
}

// Open until the worker ends.
inline int file_of(const char *name) noexcept {
    const char *path = std::getenv(name);
    return path != nullptr && std::getenv("SIM_TOOL") == nullptr ? open(path, O_WRONLY | O_APPEND) : -1;
}

inline const int memory = file_of("SIM_MEMORY");
inline const int runs = file_of("SIM_RUNS");

inline void trim() {
    flock(memory, LOCK_UN);
}

inline void log_batch() {
    const bool is_alone = flock(runs, LOCK_EX | LOCK_NB) == 0;
    dprintf(runs, "%d %s\n", getpid(), is_alone ? "alone" : "disturbed");
    usleep(1000);
    flock(runs, LOCK_UN);
}

inline void spend(double seconds) {
    if (std::getenv("SIM_REAL_TIME") != nullptr)
        usleep(static_cast<useconds_t>(1e6 * seconds));
}

inline void *prepare(const cubtune_workload *workload, cubtune_result *result) {
    static cub::SimPolicy used;
    static const char *build;
    const bool is_sorted = std::strcmp(workload->labels[workload->axis_count - 1], "sorted") == 0;
    spend(1e-3 + 5e-11 * workload->values[0]);
    if (workload->values[0] <= setting("SIM_MOST_ITEMS", 0x1p30) &&
        (memory < 0 || flock(memory, LOCK_EX | LOCK_NB) == 0))
        return new simulated_call{workload->values[0], static_cast<int>(workload->values[1]), &used, &build,
                                  is_sorted};
    fail(result, CUBTUNE_NO_MEMORY, "allocating device memory: out of memory");
    return nullptr;
}

inline void run(void *prepared, cubtune_batch *batch, cubtune_result *result) {
    const auto &call = *static_cast<simulated_call *>(prepared);
    batch->subject->call(batch->candidate, &call, nullptr);
    if (!(*call.used == cub::detail::sim_default{}({})) && batch->trace == nullptr)
        if (const cubtune_outcome outcome = suffer_mishap(); outcome != CUBTUNE_OK)
            fail(result, outcome, "met a mishap");
    if (runs >= 0 && batch->untimed + batch->timed > 0)
        log_batch();
    batch->outputs = 1;
    if (batch->grids != nullptr)
        std::snprintf(batch->grids, CUBTUNE_GRIDS_BYTES, "<<<1, %d, 0>>>", call.used->threads);
    if (batch->sabotage > 0 && std::getenv("SIM_BLIND") == nullptr)
        fail(result, CUBTUNE_WRONG, "gave wrong output");
    if (const char *size = std::getenv("SIM_BAD_SIZE");
        size != nullptr && call.elements == std::strtod(size, nullptr))
        fail(result, CUBTUNE_WRONG, "left its output unwritten");
    if (is_weak(call, "wrong_on_sorted") && call.is_sorted)
        fail(result, CUBTUNE_WRONG, "gave wrong output");
    if (std::getenv("SIM_TOOL") != nullptr && (call.elements > 0x1p26 || serial_seconds(call) > 0))
        fail(result, CUBTUNE_HANG, "too much for this tool");
    batch->temp_bytes = size_t{4} * call.used->threads;
    batch->traffic_bytes = static_cast<size_t>(4 * call.elements);
    if (batch->trace != nullptr)
        *batch->trace =
            1 + static_cast<int>(call.used->flaw == cub::Flaw::harmless ? cub::Flaw::none : call.used->flaw);
    const double typical =
        seconds(call) * weakness(call) * slowdown() * (call.bins > 256 ? setting("SIM_REAL_TIME", 1) : 1);
    spend((batch->untimed + batch->timed) * (1.3 * typical + 80e-6));
    for (int i = -batch->untimed; i < batch->timed && result->outcome == CUBTUNE_OK; i++) {
        act_out(call.used->flaw, result);
        if (i >= 0)
            batch->seconds[i] =
                static_cast<float>(typical * (1 + 0.01 * (drand48() - 0.5)) + 1e-6 * (drand48() - 0.5));
    }
}

} // namespace sim

extern "C" __attribute__((visibility("default"))) const cubtune_fixture *cubtune_get_fixture() {
    static const cubtune_fixture fixture{
        sim::start,
        sim::shift,
        sim::trim,
        sim::prepare,
        [](void *prepared) { delete static_cast<simulated_call *>(prepared); },
        sim::run};
    return &fixture;
}
