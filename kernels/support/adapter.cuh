// All that an adapter includes, besides CUB. docs/spaces.md describes what an adapter defines.
#pragma once

#include "support/data.cuh"
#include "support/predicates.cuh"
#include "support/runs.cuh"
#include "support/segment_sums.cuh"
#include "support/segments.cuh"
#include "support/selection.cuh"
#include "support/sums.cuh"

// Wraps the name of the CUB function under test. The build that confirms an exported dispatching function
// puts that function here. CUBTUNE_CALL is the same for the function that the space names.
#ifndef CUBTUNE_FUNCTION
#define CUBTUNE_FUNCTION(...) __VA_ARGS__
#endif
