/* A trial's score over a suite, and what counts as a loss. */
#pragma once

#include "db/records.h"
#include "tuner/space/suite.h"

#define DEFAULT_MAX_REGRESSION 0.03

struct score {
    double value; /* The weighted geometric mean of the speed-ups; NAN if none of the suite was measured. */
    double low; /* The same mean of their intervals' ends, which holds however their errors are correlated. */
    double high;
    double arithmetic;
    size_t covered;                  /* Workloads of the suite. */
    const struct measurement *worst; /* Among all that were measured, in the suite or not. */
    const struct measurement *best;
};

/* Weights are normalised over the workloads that were measured. */
struct score score_trial(const struct trial *trial, const struct space *space, const struct suite *suite);
/* Fills in the trial's summary fields. Only a trial that is ok gets a score. */
void trial_set_score(struct trial *trial, const struct space *space, const struct suite *suite);
/* The measurement's position in the suite, or the suite's count. */
size_t suite_position(const struct suite *suite, const struct space *space,
                      const struct measurement *measurement);

/* How much longer it takes: 0.25 for a speed-up of 0.8. */
double loss_of(double speedup);
/* The lowest speed-up that a regression limit allows. */
double lowest_speedup(double max_regression);
