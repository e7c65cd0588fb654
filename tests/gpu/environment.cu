// Calls the exported function in the ways that users do, and prints the block size of the kernel that each
// call launches. A stream that was dropped would leave the captured graph empty.
#include "tuning.cuh"

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

constexpr int items = 1 << 20;
constexpr int bins = 32;

void require(cudaError_t error) {
    if (error != cudaSuccess) {
        std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
        std::exit(EXIT_FAILURE);
    }
}

int allocations = 0;

struct counting_resource {
    void *memory;

    void *allocate_sync(size_t /*bytes*/, size_t /*alignment*/) const {
        allocations++;
        return memory;
    }
    void *allocate(cuda::stream_ref /*stream*/, size_t bytes, size_t alignment) const {
        return allocate_sync(bytes, alignment);
    }
    [[maybe_unused]] void deallocate_sync(void * /*data*/, size_t /*bytes*/,
                                          size_t /*alignment*/) const noexcept {}
    void deallocate(cuda::stream_ref /*stream*/, void * /*data*/, size_t /*bytes*/,
                    size_t /*alignment*/) const noexcept {}
    [[maybe_unused]] bool operator==(const counting_resource &other) const {
        return memory == other.memory;
    }
    [[maybe_unused]] bool operator!=(const counting_resource &other) const {
        return memory != other.memory;
    }
};

struct own_selector {
    __host__ __device__ constexpr cub::HistogramPolicy operator()(cuda::compute_capability /*cc*/) const {
        return {288, 4, 4, cub::BLOCK_LOAD_DIRECT, cub::LOAD_LDG, false, cub::SMEM, false, 0};
    }
};

template <class Counter, class Env>
void show(const char *name, cudaStream_t stream, void *memory, const Env &env) {
    const int *samples = static_cast<const int *>(memory);
    cudaGraph_t graph = nullptr;
    size_t count = 0;
    unsigned threads = 0;
    allocations = 0;
    require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    require(cubtune::HistogramEven(samples, static_cast<Counter *>(memory), bins + 1, 0, bins, items, env));
    require(cudaStreamEndCapture(stream, &graph));
    require(cudaGraphGetNodes(graph, nullptr, &count));
    std::vector<cudaGraphNode_t> nodes(count);
    require(cudaGraphGetNodes(graph, nodes.data(), &count));
    for (cudaGraphNode_t node : nodes) {
        cudaKernelNodeParams launch{};
        cudaGraphNodeType type{};
        require(cudaGraphNodeGetType(node, &type));
        if (type == cudaGraphNodeTypeKernel)
            require(cudaGraphKernelNodeGetParams(node, &launch));
        threads = launch.gridDim.x > 1 ? launch.blockDim.x
                                       : threads; // The other kernel clears the bins in one block.
    }
    std::printf("%s %u %d\n", name, threads, allocations);
}

} // namespace

int main() {
    using cuda::std::execution::env;
    cudaStream_t stream = nullptr;
    void *memory = nullptr;
    require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    require(cudaMalloc(&memory, items * sizeof(int)));
    const cuda::stream_ref wrapped{stream};
    const cuda::std::execution::prop resource{cuda::mr::get_memory_resource, counting_resource{memory}};

    show<int>("raw_stream", stream, memory, stream);
    show<int>("stream_ref", stream, memory, wrapped);
    show<int>("resource", stream, memory, env{wrapped, resource});
    show<int>("own_tuning", stream, memory, env{wrapped, resource, cuda::execution::tune(own_selector{})});
    show<unsigned>("other_counters", stream, memory, env{wrapped, resource});
    return EXIT_SUCCESS;
}
