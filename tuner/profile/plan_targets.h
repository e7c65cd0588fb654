/* The targets and workloads that stand for a profile's calls. */
#pragma once

#include "tuner/choice/choices.h"

/* The values for search_spaces/calls/plan.ini.in: "targets", costliest first, and "left_out". A target with a
 * "stub" also has the values for that. `stem` is the plan's name without its folder and ending. */
json_t *plan_targets(const json_t *profile, const char *stem, struct space_finder spaces);
