// The simulated `cubtune_subject`. Its problem is a `simulated_call`.
#pragma once

#include "support/abi.h"

struct simulated_call {
    double elements;
    int bins;
    cub::SimPolicy *used;
};

#ifndef CUBTUNE_FUNCTION
#define CUBTUNE_FUNCTION(name) name
#endif

inline int call_subject([[maybe_unused]] void *candidate, const void *problem, cubtune_launch * /*launch*/) {
    const auto *call = static_cast<const simulated_call *>(problem);
#ifdef CUBTUNE_RUNTIME_POLICY
    cubtune_current_policy = *static_cast<cubtune_policy *>(candidate);
#endif
#ifdef CUBTUNE_HAS_CANDIDATE
    const cuda::std::execution::env<cubtune_candidate> env{{}};
#else
    const cuda::std::execution::env<> env;
#endif
    return CUBTUNE_FUNCTION(cub::Simulate)(static_cast<const T *>(nullptr), call->used,
                                           static_cast<OffsetT>(call->elements), call->bins, env);
}

extern "C" __attribute__((visibility("default"))) const cubtune_subject *cubtune_get_subject() {
    static const cubtune_subject subject{
#ifdef CUBTUNE_RUNTIME_POLICY
        [](const void *, const int64_t *values, cubtune_result *) -> void * {
            return new cubtune_policy{cubtune_policy_from_values(values)};
        },
        [](void *candidate) { delete static_cast<cubtune_policy *>(candidate); },
#else
        nullptr, nullptr,
#endif
        call_subject, cubtune_describe_default};
    return &subject;
}
