/* What kind of call it is, and whether it can be tuned. */
#pragma once

#include "tuner/choice/choices.h"
#include "tuner/profile/call.h"

/* The members of a profile's call that docs/profiling.md lists, but for its counts, times and sizes. Appends
 * the items of its rule's `sizes`. */
json_t *call_kind(const struct call *call, const struct call_rules *rules, struct space_finder spaces,
                  struct strings *sizes);
