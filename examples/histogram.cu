// A program that knows only CUB and an exported tuning.cuh. It counts one histogram with CUB's default, with
// the exported selector and with the exported function, checks all three, and times them with a cold L2
// cache.
//
//   nvcc -std=c++17 -O3 -arch=sm_90 -I CCCL -I FOLDER_OF_TUNING_CUH histogram.cu -o histogram
//   ./histogram [ITEMS [BINS]]
#include "tuning.cuh"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

namespace {

void require(cudaError_t error) {
    if (error != cudaSuccess) {
        std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
        std::exit(EXIT_FAILURE);
    }
}

// Holds the stream while the host queues the work, so that only the GPU's time is measured.
__global__ void hold(const volatile int *released) {
    const long long start = clock64();
    while (*released == 0 && clock64() - start < 1'000'000'000) {
    }
}

__global__ void nothing() {}

// CUB takes its temporary storage from the environment's memory resource. This one allocates only when it
// must grow.
struct reused_buffer {
    struct block {
        void *data = nullptr;
        size_t bytes = 0;
    };
    block *memory;

    void *allocate_sync(size_t bytes, size_t /*alignment*/) const {
        if (bytes > memory->bytes) {
            require(cudaFree(memory->data));
            require(cudaMalloc(&memory->data, bytes));
            memory->bytes = bytes;
        }
        return memory->data;
    }
    void *allocate(cuda::stream_ref /*stream*/, size_t bytes, size_t alignment) const {
        return allocate_sync(bytes, alignment);
    }
    void deallocate_sync(void * /*data*/, size_t /*bytes*/, size_t /*alignment*/) const noexcept {}
    void deallocate(cuda::stream_ref /*stream*/, void * /*data*/, size_t /*bytes*/,
                    size_t /*alignment*/) const noexcept {}
    [[maybe_unused]] bool operator==(const reused_buffer &other) const {
        return memory == other.memory;
    }
    [[maybe_unused]] bool operator!=(const reused_buffer &other) const {
        return memory != other.memory;
    }
};

class stopwatch {
public:
    explicit stopwatch(cudaStream_t stream) : stream_{stream} {
        require(cudaDeviceGetAttribute(&l2_bytes_, cudaDevAttrL2CacheSize, 0));
        require(cudaMalloc(&l2_sized_, l2_bytes_));
        require(cudaHostAlloc(&released_, sizeof(int), cudaHostAllocMapped));
        require(cudaEventCreate(&start_));
        require(cudaEventCreate(&stop_));
    }

    // Short runs vary with the parity of the stream's launch count, so every other sample shifts it.
    float microseconds(const std::function<cudaError_t()> &work, int sample) const {
        float milliseconds = 0;
        if (sample % 2 == 1)
            nothing<<<1, 1, 0, stream_>>>();
        require(cudaMemsetAsync(l2_sized_, 0, l2_bytes_, stream_));
        *static_cast<volatile int *>(released_) = 0;
        hold<<<1, 1, 0, stream_>>>(released_);
        require(cudaEventRecord(start_, stream_));
        require(work());
        require(cudaEventRecord(stop_, stream_));
        *static_cast<volatile int *>(released_) = 1;
        require(cudaEventSynchronize(stop_));
        require(cudaEventElapsedTime(&milliseconds, start_, stop_));
        return 1000 * milliseconds;
    }

private:
    cudaStream_t stream_;
    int l2_bytes_ = 0;
    void *l2_sized_ = nullptr;
    int *released_ = nullptr;
    cudaEvent_t start_ = nullptr;
    cudaEvent_t stop_ = nullptr;
};

double mean_of_middle_half(std::vector<float> times) {
    const auto quarter = static_cast<ptrdiff_t>(times.size() / 4);
    std::sort(times.begin(), times.end());
    return std::accumulate(times.begin() + quarter, times.end() - quarter, 0.0) /
           static_cast<double>(times.size() - 2 * quarter);
}

} // namespace

int main(int argc, char **argv) {
    const int items = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 1 << 24;
    const int bins = argc > 2 ? static_cast<int>(std::strtol(argv[2], nullptr, 10)) : 128;
    if (items < 1 || bins < 1) {
        std::fprintf(stderr, "usage: %s [ITEMS [BINS]]\n", argv[0]);
        return EXIT_FAILURE;
    }

    // Uniform from 0 to the upper level itself, which is in no bin: the data of CCCL's benchmark at
    // entropy 1.
    std::vector<int> samples(items);
    std::vector<int> expected(bins + 1);
    std::mt19937_64 random{std::random_device{}()};
    for (int &sample : samples)
        expected[sample = static_cast<int>(((random() >> 32U) * (bins + 1ULL)) >> 32U)]++;
    expected.pop_back();

    int *device_samples = nullptr;
    int *histogram = nullptr;
    cudaStream_t stream = nullptr;
    require(cudaStreamCreate(&stream));
    require(cudaMalloc(&device_samples, items * sizeof(int)));
    require(cudaMalloc(&histogram, bins * sizeof(int)));
    require(cudaMemcpy(device_samples, samples.data(), items * sizeof(int), cudaMemcpyHostToDevice));
    const int *in = device_samples;

    reused_buffer::block storage;
    const cuda::std::execution::prop resource{cuda::mr::get_memory_resource, reused_buffer{&storage}};
    const cuda::std::execution::env plain{cuda::stream_ref{stream}, resource};
    const cuda::std::execution::env tuned{cuda::stream_ref{stream}, resource,
                                          cuda::execution::tune(cubtune::histogram_even<int>{})};
    struct way {
        const char *name;
        std::function<cudaError_t()> call;
        std::vector<float> times;
    };
    way ways[] = {
        {"default",
         [&] { return cub::DeviceHistogram::HistogramEven(in, histogram, bins + 1, 0, bins, items, plain); },
         {}},
        {"selector",
         [&] { return cub::DeviceHistogram::HistogramEven(in, histogram, bins + 1, 0, bins, items, tuned); },
         {}},
        {"function",
         [&] { return cubtune::HistogramEven(in, histogram, bins + 1, 0, bins, items, plain); },
         {}},
    };

    for (const way &way : ways) {
        std::vector<int> counts(bins);
        require(cudaMemset(histogram, 0xff, bins * sizeof(int)));
        require(way.call());
        require(cudaMemcpy(counts.data(), histogram, bins * sizeof(int), cudaMemcpyDeviceToHost));
        if (counts != expected) {
            std::fprintf(stderr, "%s: wrong counts\n", way.name);
            return EXIT_FAILURE;
        }
    }

    const stopwatch watch{stream};
    const int repeats = watch.microseconds(ways[0].call, 0) < 1000 ? 20 : 2;
    for (int round = 0; round < 10; round++) {
        for (way &way : ways) {
            require(way.call());
            for (int i = 0; i < repeats; i++)
                way.times.push_back(watch.microseconds(way.call, i));
        }
    }
    for (const way &way : ways)
        std::printf("%-8s %10.2f us  %.3fx\n", way.name, mean_of_middle_half(way.times),
                    mean_of_middle_half(ways[0].times) / mean_of_middle_half(way.times));
    return EXIT_SUCCESS;
}
