/* Measures specialists on a lattice that reaches between and beyond the tuned workloads, fits rules to that
 * and to what a hunt finds, and measures more where a loss is in doubt. */
#pragma once

#include "tuner/confirm/cells.h"
#include "tuner/confirm/hunt.h"

struct crossovers {
    struct paired_timing paired; /* An entry for each policy. */
    struct hunt *hunt;           /* It has the same policies, and may have more. */
    struct cells cells;
    struct aims aims;
    struct policy policies[MAX_FIT_POLICIES];
    struct trial trials[MAX_FIT_POLICIES]; /* A policy whose trial is not ok is left out of the rules. */
    struct rules rules;
};

/* False if the space has no function, or nothing to dispatch on, or too many values to fit. */
bool crossovers_possible(const struct target_session *session);
/* The time of that many passes over the lattice, for one subject. */
double crossovers_seconds(const struct target_session *session, double passes);

void crossovers_init(struct crossovers *crossovers, struct hunt *hunt, struct aims aims);
void crossovers_add_policy(struct crossovers *crossovers, const struct policy *policy, struct subject subject,
                           enum route route);
/* Sets the rules. Refining and hunting are cut short at the deadline. It can be called again after a policy
 * has failed or lost. */
bool crossovers_fit(struct crossovers *crossovers, double deadline, struct error *error);
/* Takes the losses that a confirmation of these rules has shown as evidence against the policies used there.
 */
void crossovers_learn(struct crossovers *crossovers, const struct rules *rules,
                      const struct trial *confirmation);
void crossovers_free(struct crossovers *crossovers);

enum { CROSSOVER_ROUNDS = 2 };
