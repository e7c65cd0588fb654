// The simulated `cubtune_subject`. Its problem is a `simulated_call`.
#pragma once

#include "support/abi.h"

struct simulated_call {
    double elements;
    int bins;
    cub::SimPolicy *used;
    const char **build; // "usual", "rdc" or "ptx": how the subject that ran last was built.
    bool is_sorted;
};

#ifndef CUBTUNE_FUNCTION
#define CUBTUNE_FUNCTION(...) __VA_ARGS__
#endif

namespace cubtune::support {

#ifdef CUBTUNE_RUNTIME_POLICY
inline void *load_candidate(const void * /*cubin*/, const char * /*selector*/, const int64_t *values,
                            cubtune_result * /*result*/) {
    return new cubtune_policy{cubtune_policy_from_values(values)};
}

inline void unload_candidate(void *candidate) {
    delete static_cast<cubtune_policy *>(candidate);
}
#endif

template <class Selector>
int call_subject([[maybe_unused]] void *candidate, const void *problem, cubtune_launch * /*launch*/) {
    const auto *call = static_cast<const simulated_call *>(problem);
#ifdef CUBTUNE_RUNTIME_POLICY
    cubtune_current_policy = *static_cast<cubtune_policy *>(candidate);
#endif
#if defined(__CUDACC_RDC__)
    *call->build = "rdc";
#elif defined(SIM_FROM_PTX)
    *call->build = "ptx";
#else
    *call->build = "usual";
#endif
    const cuda::std::execution::env<std::conditional_t<std::is_void_v<Selector>, int, Selector>> env{{}};
    return CUBTUNE_FUNCTION(cub::Simulate)(static_cast<const T *>(nullptr), call->used,
                                           static_cast<OffsetT>(call->elements), call->bins, env);
}

} // namespace cubtune::support

#include "support/entry.hpp"
