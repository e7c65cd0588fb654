// The exported header, and the environments that the calls are made with.
#pragma once

#ifndef TUNING_HEADER
#define TUNING_HEADER "../../tunings/sm_90.cuh"
#endif
#include TUNING_HEADER

#include "algorithm.cuh"

// Without a memory resource CUB calls cudaMallocAsync, which would be timed too. This one allocates only when
// it must grow, which the untimed first call of each form sees to.
struct kept_storage {
    device_buffer *buffer;

    // With -rdc=true CUB's entry points are compiled for the device too, though never called there.
    __host__ __device__ void *allocate_sync([[maybe_unused]] size_t bytes, size_t /*alignment*/) const {
        NV_IF_ELSE_TARGET(NV_IS_HOST, (return buffer->items<char>(bytes);), (return nullptr;))
    }
    __host__ __device__ void *allocate(cuda::stream_ref /*stream*/, size_t bytes, size_t alignment) const {
        return allocate_sync(bytes, alignment);
    }
    __host__ __device__ void deallocate_sync(void * /*data*/, size_t /*bytes*/,
                                             size_t /*alignment*/) const noexcept {}
    __host__ __device__ void deallocate(cuda::stream_ref /*stream*/, void * /*data*/, size_t /*bytes*/,
                                        size_t /*alignment*/) const noexcept {}
    bool operator==(const kept_storage &other) const {
        return buffer == other.buffer;
    }
    bool operator!=(const kept_storage &other) const {
        return buffer != other.buffer;
    }
};

// The header's functions would drop anything else from an environment.
static_assert(cuda::mr::resource<kept_storage>);

// The session's stream and storage, and a selector if one is given.
template <class... Selector>
auto environment(session &gpu, Selector... selector) {
    return cuda::std::execution::env{
        cuda::stream_ref{gpu.stream},
        cuda::std::execution::prop{cuda::mr::get_memory_resource, kept_storage{&gpu.temporary}},
        cuda::execution::tune(selector)...};
}
