/* Carrying policies over to an architecture on which nothing was measured. */
#pragma once

#include "tuner/choice/choice.h"
#include "tuner/compile/pool.h"

/* Checks that every chosen policy meets the space's constraints for the target's architecture, and that nvcc
 * compiles it there within that architecture's registers and shared memory. */
bool carry_check(const struct choice *choice, struct pool *pool, struct error *error);
