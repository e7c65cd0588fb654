// The shapes of the launches that a call would make, as the driver sees them when it records a graph.
#pragma once

#include "support/failure.cuh"

#include <vector>

#include <cuda.h>

namespace cubtune::support {

// Each build has a runtime of its own, which knows only its own kernels. The driver knows them all.
inline std::string describe_node(cudaGraphNode_t node) {
    cudaGraphNodeType type{};
    require(cudaGraphNodeGetType(node, &type), "reading a graph");
    if (type != cudaGraphNodeTypeKernel)
        return "";
    void *function = nullptr;
    CUDA_KERNEL_NODE_PARAMS kernel{};
    require(
        cudaGetDriverEntryPointByVersion("cuGraphKernelNodeGetParams", &function, 12000, cudaEnableDefault),
        "reading a graph");
    if (reinterpret_cast<decltype(&cuGraphKernelNodeGetParams)>(function)(node, &kernel) != CUDA_SUCCESS)
        throw failure{CUBTUNE_LAUNCH_ERROR, "can't read a launch from its graph"};
    return "<<<" + std::to_string(size_t{kernel.gridDimX} * kernel.gridDimY * kernel.gridDimZ) + ", " +
           std::to_string(kernel.blockDimX * kernel.blockDimY * kernel.blockDimZ) + ", " +
           std::to_string(kernel.sharedMemBytes) + ">>> ";
}

// Empty for a call that can't be recorded, because it waits for the GPU.
template <class Call>
std::string capture_launches(cudaStream_t stream, Call call) {
    cudaGraph_t graph = nullptr;
    require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed), "recording a graph");
    call();
    if (cudaStreamEndCapture(stream, &graph) != cudaSuccess) {
        cudaGetLastError();
        return "";
    }
    size_t count = 0;
    require(cudaGraphGetNodes(graph, nullptr, &count), "reading a graph");
    std::vector<cudaGraphNode_t> nodes(count + 1);
    require(cudaGraphGetNodes(graph, count > 0 ? nodes.data() : nullptr, &count), "reading a graph");
    std::string shapes;
    for (size_t i = 0; i < count; i++)
        shapes += describe_node(nodes[i]);
    cudaGraphDestroy(graph);
    return shapes;
}

} // namespace cubtune::support
