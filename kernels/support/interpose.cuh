// The NVRTC route. CUB's host dispatch runs with the loaded candidate's policy, and the linker's --wrap sends
// each runtime call that takes a kernel here, where a kernel that depends on the policy is exchanged for the
// candidate's.
#pragma once

#include "support/failure.cuh"
#include "support/trace.cuh"

#include <algorithm>
#include <cstring>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cubtune::support {

// Loading takes longer than timing a candidate on small inputs, so those of one build share it.
inline std::shared_ptr<CUlib_st> load_library(const void *cubin) {
    static std::unordered_map<const void *, std::weak_ptr<CUlib_st>> loaded;
    std::shared_ptr<CUlib_st> library = loaded[cubin].lock();
    if (library == nullptr) {
        cudaLibrary_t handle = nullptr;
        require(cudaLibraryLoadData(&handle, cubin, nullptr, nullptr, 0, nullptr, nullptr, 0),
                "loading the cubin");
        loaded[cubin] = library = {handle, cudaLibraryUnload};
    }
    return library;
}

struct loaded_candidate {
    cubtune_policy policy;
    std::string selector; // As it stands in a mangled name.
    std::shared_ptr<CUlib_st> library;
    std::unordered_map<const void *, const void *> kernels;
};

inline loaded_candidate *current_candidate = nullptr;
inline launch_trace *current_trace = nullptr; // If set, launches go here and not to the GPU.

inline void *load_candidate(const void *cubin, const char *selector, const int64_t *values,
                            cubtune_result *result) {
    void *handle = nullptr;
    report_failure(result, [&] {
        auto candidate = std::make_unique<loaded_candidate>();
        candidate->policy = cubtune_policy_from_values(values);
        candidate->selector = std::to_string(std::strlen(selector)) + selector;
        candidate->library = load_library(cubin);
        handle = candidate.release();
    });
    return handle;
}

inline void unload_candidate(void *handle) {
    delete static_cast<loaded_candidate *>(handle);
}

inline bool is_tuned(const std::string &mangled) {
    const std::vector<std::string> names{CUBTUNE_TUNED_KERNELS};
    return names.empty() || std::any_of(names.begin(), names.end(), [&](const std::string &name) {
               return mangled.find(std::to_string(name.size()) + name) != std::string::npos;
           });
}

// Null, which the runtime rejects, if the candidate lacks the kernel: the placeholder must never run.
inline const void *exchange(const void *kernel) {
    if (current_candidate == nullptr)
        return kernel;
    const auto [entry, is_new] = current_candidate->kernels.try_emplace(kernel, nullptr);
    const char *name = nullptr;
    if (is_new && cudaFuncGetName(&name, kernel) == cudaSuccess) {
        constexpr std::string_view placeholder = "17cubtune_candidate";
        std::string wanted = name;
        const size_t at = wanted.find(placeholder);
        cudaKernel_t replacement = nullptr;
        if (at == std::string::npos || !is_tuned(wanted))
            entry->second = kernel;
        else if (cudaLibraryGetKernel(
                     &replacement, current_candidate->library.get(),
                     wanted.replace(at, placeholder.size(), current_candidate->selector).c_str()) ==
                 cudaSuccess)
            entry->second = replacement;
    }
    return entry->second;
}

template <class Call>
cudaError_t call_as_candidate(void *handle, int64_t *digest, Call call) {
    launch_trace trace;
    current_trace = digest != nullptr ? &trace : nullptr;
    current_candidate = static_cast<loaded_candidate *>(handle);
    cubtune_current_policy = current_candidate->policy;
    cubtune_policy_was_read = false;
    const cudaError_t error = call();
    current_candidate = nullptr;
    current_trace = nullptr;
    if (digest != nullptr)
        *digest = error == cudaSuccess ? trace.digest() : 0;
    // A dispatch that reads its policy at compile time would launch the candidate in the placeholder's shape.
    return error == cudaSuccess && !cubtune_policy_was_read ? cudaErrorNotSupported : error;
}

} // namespace cubtune::support

// NOLINTBEGIN(bugprone-reserved-identifier): the linker dictates these names.
extern "C" {

cudaError_t __real_cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *, void **);
cudaError_t __real_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *, const void *, int, size_t,
                                                                          unsigned);
cudaError_t __real_cudaLaunchKernel(const void *, dim3, dim3, void **, size_t, cudaStream_t);
cudaError_t __real_cudaFuncGetAttributes(cudaFuncAttributes *, const void *);
cudaError_t __real_cudaFuncSetAttribute(const void *, cudaFuncAttribute, int);

cudaError_t __wrap_cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t shared, cudaStream_t stream) {
    if (auto *trace = cubtune::support::current_trace) {
        trace->add_launch(kernel, grid, block, shared, arguments);
        return cudaSuccess;
    }
    return __real_cudaLaunchKernel(cubtune::support::exchange(kernel), grid, block, arguments, shared,
                                   stream);
}

cudaError_t __wrap_cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                       void **arguments) {
    if (auto *trace = cubtune::support::current_trace) {
        trace->add_launch(kernel, config->gridDim, config->blockDim, config->dynamicSmemBytes, arguments);
        for (unsigned i = 0; i < config->numAttrs; i++)
            trace->add_attribute(config->attrs[i]);
        return cudaSuccess;
    }
    return __real_cudaLaunchKernelExC(config, cubtune::support::exchange(kernel), arguments);
}

cudaError_t __wrap_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                          int threads, size_t shared,
                                                                          unsigned flags) {
    return __real_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks, cubtune::support::exchange(kernel), threads, shared, flags);
}

cudaError_t __wrap_cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
    return __real_cudaFuncGetAttributes(attributes, cubtune::support::exchange(kernel));
}

cudaError_t __wrap_cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
    return __real_cudaFuncSetAttribute(cubtune::support::exchange(kernel), attribute, value);
}
}
// NOLINTEND(bugprone-reserved-identifier)
