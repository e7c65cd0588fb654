/* Fits rules to a lattice of cells. Knows nothing of GPUs. */
#pragma once

#include "tuner/space/rules.h"

enum { MAX_FIT_POLICIES = 10 };

/* The lattice spans two axes. On each, a cell holds what is above the edge before it and at most its own, and
 * the last cell all that is above the last edge. An axis that can't be dispatched on has no edges. */
struct fit_lattice {
    size_t axes[2];
    struct numbers edges[2];
    const struct policy *policies;
    size_t policy_count;
    /* By policy, then by cell: what using the policy there adds to the log score, or NAN where it must not be
     * used. */
    double *gains;
};

/* The declared values and the powers of two between them, from `lowest`. No cell holds one value alone. Free
 * its items. */
struct numbers fit_edges(const struct numbers *declared, double lowest);
size_t fit_cell_count(const struct fit_lattice *lattice);
size_t fit_cell_of(const struct fit_lattice *lattice, const struct workload *workload);

/* The best rules with at most `most` policies, where every rule and policy has to earn its place. Returns the
 * sum of the gains that they use. */
double fit_rules(const struct fit_lattice *lattice, size_t most, struct rules *rules);
