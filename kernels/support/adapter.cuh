// All that an adapter includes, besides CUB. docs/spaces.md describes what an adapter defines.
#pragma once

#include "support/generate.cuh"
#include "support/sums.cuh"
#include "support/workspace.cuh"

// Wraps the name of the CUB function under test. The build that confirms an exported dispatching function
// puts that function here.
#ifndef CUBTUNE_FUNCTION
#define CUBTUNE_FUNCTION(name) name
#endif
