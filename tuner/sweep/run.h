/* Tunes any number of targets, on one or more GPUs or on a recording, within a time. */
#pragma once

#include "tuner/sweep/sweep.h"

/* Gives each assignment to a GPU. Every model of GPU gets all of the targets, and GPUs of one model share
 * them. */
void sweep_spread(struct assignments *assignments, const struct gpu_context *contexts, size_t context_count);
/* An assignment's own failure is left in the assignment. `key` tells this sweep from others, for resuming it.
 */
bool sweep_run(struct sweep *sweep, const char *key, struct error *error);
