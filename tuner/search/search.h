/* The search loop: a strategy proposes, an evaluator builds and times, and the database keeps everything. */
#pragma once

#include "db/db.h"
#include "tuner/search/convergence.h"
#include "tuner/search/strategy.h"

/* Where results come from: a GPU, or a recording. */
struct evaluator {
    void *state;
    /* Seconds on the evaluator's own clock. */
    double (*clock)(void *state);
    /* How many more candidates it wants. */
    size_t (*room)(void *state);
    /* Whether next() will keep the GPU busy, so that proposals can be made meanwhile. May be null. */
    bool (*has_work)(void *state);
    void (*submit)(void *state, const struct policy *policy);
    /* Evaluates one of the submitted candidates. False if none is ready after a short wait, or on an error.
     */
    bool (*next)(void *state, struct policy *policy, struct trial *trial, struct error *error);
};

struct search {
    struct history history;
    struct proposer proposer;
    struct db *db;
    const struct study *study;
    struct run *run;
    struct convergence convergence;
    int64_t failures; /* In this run. */
    char *first_failure;
    bool has_run_out; /* Of candidates. */
};

/* What ends a search, besides the end of the space and a signal. */
struct search_limits {
    const struct strategy *strategy;
    double seconds;
    int64_t candidates;
    bool (*goes_on)(void *state, const struct search *search); /* Asked a few times a second, or more. */
    void *state;
    int64_t fewest; /* It goes on past its time until it has seen this many candidates. */
    /* Once this is false, the search ends with the candidates that are under way. May be null. */
    bool (*wants_more)(void *state, const struct search *search);
};

/* Takes up what the database knows of the study and its peers. Free the search after a failure too. */
bool search_init(struct search *search, const struct target *target, const struct suite *suite,
                 struct aims aims, const double *default_seconds, struct db *db, const struct study *study,
                 struct run *run, struct error *error);
bool search_run(struct search *search, const struct evaluator *evaluator,
                const struct search_limits *search_limits, struct error *error);
void search_free(struct search *search);
