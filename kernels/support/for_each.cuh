// The one kernel by which input and references are made.
#pragma once

#include "support/failure.cuh"

namespace cubtune {
namespace support {

template <class Body>
__global__ void for_each_index_kernel(size_t count, Body body) {
    const size_t stride = size_t{gridDim.x} * blockDim.x;
    for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < count; i += stride)
        body(i);
}

} // namespace support

// Calls `body(i)` on the GPU for every i below `count`. Candidates' builds make no problems, and are spared
// compiling these kernels.
template <class Body>
void for_each_index([[maybe_unused]] size_t count, [[maybe_unused]] Body body) {
#ifdef CUBTUNE_MAKES_PROBLEMS
    const size_t blocks = count / 256 + 1;
    support::for_each_index_kernel<<<static_cast<unsigned>(blocks < 8192 ? blocks : 8192), 256>>>(count,
                                                                                                  body);
    support::require(cudaGetLastError(), "preparing a workload");
#endif
}

template <class Item, class Values>
Item *generate(Item *out, size_t items, Values values) {
    for_each_index(items, [=] __device__(size_t i) { out[i] = values(i); });
    return out;
}

template <class Item>
Item read_back(const Item *on_device) {
    Item item;
    support::require(cudaMemcpy(&item, on_device, sizeof item, cudaMemcpyDeviceToHost),
                     "computing the reference");
    return item;
}

} // namespace cubtune
