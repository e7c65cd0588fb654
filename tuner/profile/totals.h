/* Counts and times, added up by kind of call and by size. */
#pragma once

#include "tuner/choice/choices.h"
#include "tuner/profile/call.h"

struct kind_total;

/* Starts zeroed, but for the first two. */
struct totals {
    const struct call_rules *rules;
    struct space_finder spaces;
    struct kind_total **kinds;
    size_t kind_count;
    json_t *known_calls; /* Positions among the kinds, by what a call's kind depends on. */
    double other_seconds;
    struct strings warnings;
};

/* `seconds` is NAN if the call was not timed. Its kernels and GPU must outlive the totals. */
void totals_add(struct totals *totals, const struct call *call, double seconds, bool knows_sizes);
/* Unless it is there already. Takes the text over. */
void totals_warn(struct totals *totals, char *warning);
/* The profile, as docs/profiling.md describes it. */
json_t *totals_profile(const struct totals *totals);
void totals_free(struct totals *totals);
