/* Which results an export goes by, when a target has been tuned with several copies of CCCL, or on several
 * sets of workloads. Scores compare only within one of each. */
#pragma once

#include "tuner/evidence/evidence.h"

struct leading_studies {
    const struct study **items;
    size_t count;
};

/* Turns the evidence to the chosen CCCL that was tuned last, and lists a study for each set of workloads that
 * has a confirmation there: the widest first, then the latest. Replays lead only if nothing was measured, and
 * `bench` only if nothing was tuned. With no confirmation at all, it is the one chosen study that was run
 * last. Free the items. */
struct leading_studies evidence_lead(struct evidence *evidence);
/* Appends the versions of the other copies of CCCL with which something was confirmed. */
void evidence_list_other_cccl(const struct evidence *evidence, struct strings *versions);
