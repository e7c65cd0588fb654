// The simulated GPU in one file, for clang-tidy.
#define __CUDA_ARCH_LIST__ 900 // NOLINT(bugprone-reserved-identifier): the name is CUDA's.
#include "sim.hpp"

#include "support/fixture.cuh"
