// The `cubtune_subject` entry point. Included after the adapter, in every build.
#pragma once

#include "support/abi.h"
#ifdef CUBTUNE_RUNTIME_POLICY
#include "support/interpose.cuh"
#endif

#include <new>

#include <cuda/execution.determinism.h>
#include <cuda/execution.require.h>
#include <cuda/execution.tune.h>
#include <cuda/memory_resource>
#include <cuda/stream>

namespace cubtune::support {

// Hands CUB storage that was allocated before the timed region.
struct preallocated_resource {
    cubtune_launch *launch;

    void *allocate_sync(size_t bytes, size_t /*alignment*/) const {
        launch->temp_requested = bytes;
        if (bytes > launch->temp_capacity)
            throw std::bad_alloc{};
        return launch->temp;
    }
    void *allocate(cuda::stream_ref /*stream*/, size_t bytes, size_t alignment) const {
        return allocate_sync(bytes, alignment);
    }
    void deallocate_sync(void * /*pointer*/, size_t /*bytes*/, size_t /*alignment*/) const noexcept {}
    void deallocate(cuda::stream_ref /*stream*/, void * /*pointer*/, size_t /*bytes*/,
                    size_t /*alignment*/) const noexcept {}

    bool operator==(const preallocated_resource &other) const {
        return launch == other.launch;
    }
    bool operator!=(const preallocated_resource &other) const {
        return launch != other.launch;
    }
};

// A selector of void leaves CUB to its default.
template <class Selector>
auto make_environment(cubtune_launch *launch) {
    const cuda::stream_ref stream{static_cast<cudaStream_t>(launch->stream)};
    const cuda::std::execution::prop resource{cuda::mr::get_memory_resource, preallocated_resource{launch}};
#ifdef CUBTUNE_REQUIREMENT
    const auto requirements = cuda::execution::require(CUBTUNE_REQUIREMENT);
#else
    const cuda::std::execution::env<> requirements;
#endif
    if constexpr (cuda::std::is_void_v<Selector>)
        return cuda::std::execution::env{stream, resource, requirements};
    else
        return cuda::std::execution::env{stream, resource, requirements, cuda::execution::tune(Selector{})};
}

template <class Selector>
int call_subject([[maybe_unused]] void *candidate, const void *arguments, cubtune_launch *launch) {
    const auto call = [&] {
        return call_cub(*static_cast<const problem *>(arguments), make_environment<Selector>(launch));
    };
#ifdef CUBTUNE_RUNTIME_POLICY
    const cudaError_t error = call_as_candidate(candidate, launch->trace, call);
#else
    const cudaError_t error = call();
#endif
    cudaGetLastError();
    return error;
}

} // namespace cubtune::support

#include "support/entry.hpp"
