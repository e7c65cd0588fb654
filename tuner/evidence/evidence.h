/* What a database knows of one target on one architecture: which results stand, and what bars a policy.
 * docs/evidence.md states the rules. No answer depends on the numbers of rows, and so on the order of
 * merging. */
#pragma once

#include "tuner/evidence/record.h"

struct evidence {
    struct evidence_rows rows;
    struct record *records; /* Each comes after all that it succeeds. */
    size_t count;
    struct ids chosen; /* Studies. */
    /* The copy of CCCL that questions are about. It starts as the given study's; any study's may be put here.
     */
    const char *cccl_hash;
};

/* For the study's target and architecture. `chosen` picks the studies whose timings count; null picks all.
 * Free the evidence after a failure too. */
bool evidence_load(struct evidence *evidence, struct db *db, const struct study *study,
                   const struct filter *chosen, enum detail detail, struct error *error);
void evidence_free(struct evidence *evidence);
/* The same target on the same architecture. */
bool is_same_target(const struct study *a, const struct study *b);
/* One study for each target and architecture that has results which match and are not imported. */
bool evidence_list_targets(struct db *db, const struct filter *filter, struct studies *targets,
                           struct error *error);

/* It is of the CCCL in question, and has not been lifted. */
bool evidence_counts(const struct evidence *evidence, const struct record *record);
/* Null if the trial is not part of the evidence. */
const struct record *evidence_record(const struct evidence *evidence, int64_t trial);
const struct study *evidence_study(const struct evidence *evidence, int64_t study);

/* Whether the record keeps its policy from export: it found a fault, or is a failure to build or launch, or a
 * function's withdrawal, that no later confirmation has made good. What happens in another build is never
 * one. */
bool evidence_is_obstacle(const struct evidence *evidence, const struct record *record);
/* One such record for the policy or rules, a fault if there is any. Null if there is none. */
const struct record *evidence_obstacle(const struct evidence *evidence, const char *policy);
/* Whether the acceptance is of the CCCL in question, and has not been lifted. */
bool evidence_acceptance_stands(const struct evidence *evidence, const struct acceptance *acceptance);
/* The standing acceptance with the tightest limit, or null. */
const struct acceptance *evidence_acceptance(const struct evidence *evidence, const char *policy);
