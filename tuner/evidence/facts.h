/* The evidence as a list for a user: what keeps a policy from export, what disagrees, and what has been
 * decided. */
#pragma once

#include "tuner/evidence/evidence.h"

enum fact_kind { FACT_BAR, FACT_WITHDRAWAL, FACT_LOSS, FACT_CONFLICT, FACT_ACCEPTANCE, FACT_RESULT };

/* It points into the evidence. */
struct fact {
    enum fact_kind kind; /* A result is listed only once it has been lifted. */
    const struct study *study;
    const char *policy;
    const struct lift *lift;
    const struct acceptance *acceptance; /* Only for an acceptance, which has no timings. */
    struct timing timing;                /* A bar or withdrawal has only the record. */
    struct timing contrary;              /* Of a conflict: the higher one. */
};

typedef void fact_visitor(void *state, const struct fact *fact);

/* For every target that matches, and every copy of CCCL. A loss is a trial's worst that stands, if it is over
 * `max_regression`. */
bool facts_each(struct db *db, const struct filter *filter, double max_regression, fact_visitor *visit,
                void *state, struct error *error);
/* How many policies and functions have timings that disagree. */
size_t facts_count_conflicts(struct db *db, struct error *error);
