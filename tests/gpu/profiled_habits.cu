// Ways in which programs call CUB, for test_profile.py. The argument picks one.
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include <sys/resource.h>

namespace {

constexpr int most = 1 << 24;

void check(cudaError_t error) {
    if (error != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
        std::exit(EXIT_FAILURE);
    }
}

struct caller {
    cudaStream_t stream = nullptr;
    int *items = nullptr;
    void *storage = nullptr;
    size_t bytes = 1 << 20;

    caller() {
        check(cudaStreamCreate(&stream));
        check(cudaMalloc(&items, (most + 1) * sizeof(int)));
        check(cudaMalloc(&storage, bytes));
        check(cudaMemset(items, 0, most * sizeof(int)));
    }

    void scan(int count, int calls = 1) {
        for (int i = 0; i < calls; i++)
            check(cub::DeviceScan::ExclusiveSum(storage, bytes, items, items, count, stream));
    }

    void wait() const {
        check(cudaStreamSynchronize(stream));
    }

    cudaGraph_t capture(int count) {
        cudaGraph_t graph = nullptr;
        check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        scan(count);
        check(cub::DeviceReduce::Sum(storage, bytes, items, items + most, count, stream));
        check(cudaStreamEndCapture(stream, &graph));
        return graph;
    }

    void replay(cudaGraphExec_t graph, int times) const {
        for (int i = 0; i < times; i++)
            check(cudaGraphLaunch(graph, stream));
        wait();
    }
};

void threads() {
    std::vector<std::thread> all(4);
    for (size_t i = 0; i < all.size(); i++)
        all[i] = std::thread([i] {
            caller own;
            own.scan(most >> i, 10);
            own.wait();
        });
    for (std::thread &thread : all)
        thread.join();
}

void graph(bool updates) {
    caller own;
    cudaGraphExec_t ready = nullptr;
    cudaGraph_t captured = own.capture(most);
    check(cudaGraphInstantiate(&ready, captured));
    check(cudaGraphDestroy(captured));
    own.replay(ready, 7);
    if (updates) {
        cudaGraphExecUpdateResultInfo outcome{};
        check(cudaGraphExecUpdate(ready, own.capture(most / 2), &outcome));
        own.replay(ready, 3);
    }
    check(cudaGraphExecDestroy(ready));
}

// Prints the microseconds that a launch takes, and the peak of memory in KiB.
void launches(int calls) {
    caller own;
    own.scan(1000, 100);
    own.wait();
    const auto start = std::chrono::steady_clock::now();
    own.scan(1000, calls);
    own.wait();
    const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%.3f %ld\n", taken.count() / (2.0 * calls), usage.ru_maxrss);
}

void ending(const std::string &how) {
    caller own;
    own.scan(most, 10);
    own.wait();
    if (how == "reset") {
        check(cudaDeviceReset());
        return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(400));
    own.scan(most, 2);
    std::abort();
}

} // namespace

int main(int argc, char **argv) {
    const std::string habit = argc > 1 ? argv[1] : "";
    if (habit == "threads")
        threads();
    else if (habit == "graph" || habit == "updated-graph")
        graph(habit != "graph");
    else if (habit == "launches" && argc > 2)
        launches(static_cast<int>(std::strtol(argv[2], nullptr, 10)));
    else if (habit == "reset" || habit == "crash")
        ending(habit);
    else
        return 2;
    return EXIT_SUCCESS;
}
