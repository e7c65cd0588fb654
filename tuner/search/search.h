/* The search loop: a strategy proposes, an evaluator builds and times, and the database keeps everything. */
#pragma once

#include "db/db.h"
#include "tuner/search/strategy.h"

/* Where results come from: a GPU, or a recording. */
struct evaluator {
    void *state;
    /* Seconds on the evaluator's own clock. */
    double (*clock)(void *state);
    bool (*has_room)(void *state);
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
    size_t resumed; /* Candidates from earlier runs. */
};

/* Takes up what the database knows of the study. Free the search after a failure too. */
bool search_init(struct search *search, const struct target *target, const struct suite *suite,
                 struct aims aims, const double *default_seconds, struct db *db, const struct study *study,
                 struct run *run, struct error *error);
/* Ends after that many seconds or candidates, at the end of the space, or on a signal. */
bool search_run(struct search *search, const struct strategy *strategy, const struct evaluator *evaluator,
                double seconds, int64_t candidates, struct error *error);
void search_free(struct search *search);
