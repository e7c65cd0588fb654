/* Fits rules to a grid of measurements. Knows nothing of GPUs. */
#pragma once

#include "tuner/space/rules.h"

enum { MAX_FIT_POLICIES = 10 };

/* The grid spans two axes. If only one can be dispatched on, the other has a single value. */
struct fit_grid {
    size_t axes[2];
    struct numbers values[2];
    const struct policy *policies;
    size_t policy_count;
    /* By policy, then by the first axis, then by the second: what using the policy there adds to the log
     * score, or NAN where it must not be used. */
    double *gains;
};

double *fit_gain(const struct fit_grid *grid, size_t policy, size_t first, size_t second);

/* The best rules with at most `most` policies, where every rule and policy has to earn its place. Between two
 * measured lines of the grid, a policy is used only if it may be used on both. Returns the log score. */
double fit_rules(const struct fit_grid *grid, size_t most, struct rules *rules);
