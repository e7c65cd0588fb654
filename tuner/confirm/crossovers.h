/* Measures specialists on a grid that reaches between and beyond the tuned workloads, fits rules to it, and
 * measures more where the rules change policy or a loss is in doubt. */
#pragma once

#include "tuner/confirm/contest.h"
#include "tuner/confirm/fit.h"
#include "tuner/search/history.h"

struct crossovers {
    struct contest contest; /* An entrant for each policy. */
    struct aims aims;
    struct numbers axes[MAX_AXES];
    struct policy policies[MAX_FIT_POLICIES];
    struct trial trials[MAX_FIT_POLICIES]; /* A policy whose trial is not ok is left out of the rules. */
    struct rules rules;
    double score;
};

/* False if the space has no function, or nothing to dispatch on, or too many values to fit. */
bool crossovers_possible(const struct lab *lab);
/* The time of one pass over the grid, for one subject. */
double crossovers_pass_seconds(const struct lab *lab, int rounds);

void crossovers_init(struct crossovers *crossovers, struct lab *lab, struct aims aims);
void crossovers_add_policy(struct crossovers *crossovers, const struct policy *policy,
                           struct subject subject);
/* Sets the rules. Refining stops at the deadline. It can be called again after a policy has failed. */
bool crossovers_fit(struct crossovers *crossovers, double deadline, struct error *error);
/* Takes the losses that a confirmation of these rules has shown as evidence against the policies used there.
 */
void crossovers_learn(struct crossovers *crossovers, const struct rules *rules,
                      const struct trial *confirmation);
void crossovers_free(struct crossovers *crossovers);

enum { CROSSOVER_ROUNDS = 2 };
