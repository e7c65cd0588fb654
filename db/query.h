/* Tables for `cubtune query`, as {"columns": [names], "rows": [objects]}. None of these can change the
 * database. */
#pragma once

#include "db/db.h"

#define ALL_ROWS INT64_MAX

/* Conditions on trials. Nulls, zeros and empty lists match everything. */
struct question {
    struct filter filter;
    int64_t run;
    const char *stage;
    struct strings statuses;
    const char *since; /* Dates or times in UTC, as ISO 8601 begins them. */
    const char *before;
    struct strings fields;    /* Each "name=value", where the name may drop its leading parts. */
    struct strings workloads; /* Each "axis=value". Figures are then over the workloads that have them all. */
    double lowest_speedup;
    const char *where; /* SQL, on the view `results`. */
    int64_t top;
};

/* For each study by itself: sound confirmations, then sound candidates, then the rest, each by score. The
 * baseline is shown if its stage is asked for, or if the study has nothing else. The member "is_cut" is true
 * if any study has more than `top`. */
json_t *db_top_results(struct db *db, const struct question *question, struct error *error);
/* Each study's best-scoring trial among the eligible, oldest first within each target and architecture.
 * Dates and the run pick the studies. The last column is the winner's kind. */
json_t *db_winners(struct db *db, const struct question *question, const struct ids *eligible,
                   struct error *error);
/* For each study, how many distinct candidates had each outcome. */
json_t *db_coverage(struct db *db, const struct filter *filter, struct error *error);
/* The targets of sweeps that have no results yet, and how the latest sweep left each. */
json_t *db_unreached_targets(struct db *db, const struct filter *filter, struct error *error);
/* A row for each target of each sweep, oldest first. Only the dates and the conditions on targets count. */
json_t *db_sweeps(struct db *db, const struct question *question, struct error *error);
/* The trial's row of `results`, and its rows of `timings`. */
json_t *db_trial(struct db *db, int64_t trial, struct error *error);
json_t *db_trial_timings(struct db *db, int64_t trial, struct error *error);
json_t *db_select(struct db *db, const char *sql, struct error *error);
