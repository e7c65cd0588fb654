/* All that is known of one policy or function, from every study, put together as if it were one result. */
#pragma once

#include "tuner/evidence/losses.h"

/* Two standing timings of one workload that disagree. */
struct conflict {
    struct timing low;
    struct timing high;
};

/* It points into the evidence. */
struct known {
    const struct record *basis;
    /* The basis, with the lowest standing timing of each workload that any confirmation has. Its summary
     * figures are the basis's own until it is scored. */
    struct trial confirmation;
    struct trials guard_trials; /* Likewise: at most one guard trial and one audit. */
    struct timing worst;        /* Of all those. */
    struct timing left_out;     /* The worst in studies that were not chosen. */
    struct conflict conflict;   /* The one with the lowest speed-up. */
    size_t conflict_count;
    bool has_met_guards; /* Itself, and not only its policies. */
};

/* The confirmation that speaks for the policy or rules on the study's workloads, or null if there is none. It
 * is the one with the lowest score among those that still stand. With `alone`, the study's own. */
const struct record *known_basis(const struct evidence *evidence, const char *policy,
                                 const struct study *study, bool alone);
/* With the basis's `rules`, the `losses` of its policies count too, wherever it uses them. Both may be null.
 */
void known_init(struct known *known, const struct evidence *evidence, const struct record *basis,
                const struct rules *rules, const struct policy_losses *losses);
/* Adds a guard trial for each other build in which the policy has been checked: a failure if one stands, and
 * otherwise the lowest standing timings. */
void known_add_builds(struct known *known, const struct evidence *evidence, const char *policy);
void known_free(struct known *known);

/* Appends the models of GPU on which it has a confirmation, or with a null `policy` those on which anything
 * has. */
void known_list_models(const struct evidence *evidence, const struct record *basis, const char *policy,
                       struct strings *models);
/* How many pairs of a model of GPU and a workload of the suite it has been confirmed on, undisturbed. */
size_t known_coverage(const struct evidence *evidence, const struct record *basis, const struct space *space,
                      const struct suite *suite);
