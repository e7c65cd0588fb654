/* What guard inputs, the audit and other builds have shown of one policy or function. */
#pragma once

#include "db/records.h"
#include "tuner/space/guards.h"
#include "tuner/space/rules.h"

enum { OTHER_BUILDS = STAGE_PTX - STAGE_RDC + 1 };

struct guard_timing {
    const struct measurement *measurement;
    struct workload workload;
    bool is_drawn; /* As a guard, so that it lapses with its guard. */
    bool is_audit;
};

struct other_build {
    bool is_checked;                 /* For every policy. */
    unsigned losers;                 /* A bit for each policy that loses or fails in it. */
    const struct measurement *worst; /* Of the losses. Null if there are only failures. */
};

/* It points into the trials that it was made from. */
struct guarding {
    struct guard_timing *timings; /* The latest of each workload on which a tuned policy runs. */
    size_t count;
    size_t drawn;
    size_t audited;
    guard_set covered;
    guard_set audit_covered;
    const struct measurement *audit_worst;
    const struct measurement *worst;   /* Where the usual limit applies. Null if that is nowhere. */
    const struct measurement *excused; /* The worst beyond the usual limit where that does not apply. */
    bool breaks_own_limit;
    struct other_build builds[OTHER_BUILDS]; /* By stage, from STAGE_RDC. */
};

/* `trials` are of the stages after the confirmation, oldest first in each. Those of `name`, the text under
 * which the rules were measured, count wherever `rules` still use a policy. */
void guarding_init(struct guarding *guarding, const struct target *target, const struct limits *limits,
                   const struct rules *rules, const struct trial *confirmation, const char *name,
                   const struct trials *trials);
void guarding_free(struct guarding *guarding);

bool guard_timing_loses(const struct limits *limits, const struct guard_timing *timing);
/* Few guards without which no loss is left, or zero if no choice of guards would do. */
guard_set guarding_culprits(const struct guarding *guarding, const struct limits *limits);
