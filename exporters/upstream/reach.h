/* The other targets that a tuning would reach, because CUB's selector can't tell them from its own. */
#pragma once

#include "exporters/upstream/selections.h"
#include "exporters/upstream/tuning.h"

/* The script that makes the timings that are lacking, by the architecture that it must run on. */
#define TIMING_SCRIPT "measure_sm_%d.sh"

/* Leaves the tuning out unless its policy has been confirmed, and holds, on every one of them. It is the
 * tuned target `index` of the selections. `measured` is every target in the database. */
void weigh_reach(struct tuning *tuning, const struct selections *selections, size_t index,
                 const struct choice *const *measured, size_t measured_count);
