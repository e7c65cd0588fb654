// Failures inside a shared object: thrown where they happen, and turned into a result at the C boundary.
#pragma once

#include "support/abi.h"

#include <cstdio>
#include <string>

#include <cuda_runtime_api.h>

namespace cubtune::support {

struct failure {
    cubtune_outcome outcome;
    std::string reason;
};

inline void require(cudaError_t error, const char *doing) {
    if (error == cudaSuccess)
        return;
    cudaGetLastError();
    throw failure{error == cudaErrorMemoryAllocation ? CUBTUNE_NO_MEMORY : CUBTUNE_FAULT,
                  std::string{doing} + ": " + cudaGetErrorString(error)};
}

template <class Action>
void report_failure(cubtune_result *result, Action action) {
    try {
        action();
    } catch (const failure &caught) {
        result->outcome = caught.outcome;
        std::snprintf(result->reason, sizeof result->reason, "%s", caught.reason.c_str());
    }
}

} // namespace cubtune::support
