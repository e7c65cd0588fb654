// Device memory. The driver takes longer to map a buffer than a kernel takes to fill it, so what is freed
// stays in the stream-ordered pool. Both calls wait as cudaMalloc() and cudaFree() do.
#pragma once

#include "support/failure.cuh"

#include <memory>

namespace cubtune::support {

inline cudaMemPool_t memory_pool = nullptr;

inline void open_memory_pool() {
    int is_supported = 0;
    require(cudaDeviceGetAttribute(&is_supported, cudaDevAttrMemoryPoolsSupported, 0), "opening the GPU");
    if (is_supported == 0)
        return;
    uint64_t everything = ~uint64_t{0};
    require(cudaDeviceGetDefaultMemPool(&memory_pool, 0), "opening the GPU");
    require(cudaMemPoolSetAttribute(memory_pool, cudaMemPoolAttrReleaseThreshold, &everything),
            "opening the GPU");
}

inline void trim_memory_pool() {
    if (memory_pool != nullptr)
        cudaMemPoolTrimTo(memory_pool, 0);
}

// Other workers can't have what lies unused in the pool.
inline void trim_memory_pool_if_short() {
    size_t free = 0;
    size_t total = 0;
    if (cudaMemGetInfo(&free, &total) == cudaSuccess && free < total / 5)
        trim_memory_pool();
}

struct device_free {
    void operator()(void *pointer) const {
        if (memory_pool == nullptr) {
            cudaFree(pointer);
            return;
        }
        cudaDeviceSynchronize();
        cudaFreeAsync(pointer, nullptr);
        cudaStreamSynchronize(nullptr);
    }
};
using device_memory = std::unique_ptr<unsigned char, device_free>;

inline device_memory allocate(size_t bytes) {
    void *pointer = nullptr;
    bytes = bytes > 0 ? bytes : 1;
    require(memory_pool != nullptr ? cudaMallocAsync(&pointer, bytes, nullptr) : cudaMalloc(&pointer, bytes),
            "allocating device memory");
    device_memory memory{static_cast<unsigned char *>(pointer)};
    require(cudaStreamSynchronize(nullptr), "allocating device memory");
    return memory;
}

} // namespace cubtune::support
