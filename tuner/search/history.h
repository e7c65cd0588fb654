/* What a search has seen, and the goals by which it judges candidates.
 *
 * No single number will do: a search needs the best policy outright, the best that keeps within the
 * regression limit, and the specialists from which a dispatching function is made. */
#pragma once

#include "db/records.h"
#include "tuner/space/guards.h"
#include "tuner/space/policy.h"

struct observation {
    struct policy policy;
    float *gains;         /* Log speed-ups by workload; NAN where it was not timed. */
    float *guard_margins; /* Null if it has met no guard input. */
    bool failed;
    bool complete;
    double compile_seconds;
    int64_t code;
};

struct goal {
    double *weights;       /* By workload; they add up to 1. */
    double max_regression; /* Losses beyond it are penalised; may be infinite. */
    double share;          /* Of the search's effort. */
    bool is_regional;      /* For a specialist, whose gain in a cell counts as far as it holds there. */
};

/* What the user wants from the search. */
struct aims {
    double max_regression;
    size_t max_policies; /* For a dispatching function, CUB's default included. Below 2 there is none. */
    struct guard_request guarding; /* It has been checked against the space. */
};

struct history {
    const struct target *target;
    const struct suite *suite;
    struct aims aims;
    struct limits limits;
    double *leeway; /* By workload: what a limit of its own adds to the usual one, in log speed-up. */
    struct observation *items;
    size_t count;
    size_t added;
    struct goal *goals; /* The first is the score itself. */
    size_t goal_count;
    size_t fixed_goal_count; /* The rest follow the best portfolio. */
    size_t *cells;           /* By workload. A dispatching function can't tell those of one cell apart. */
    size_t cell_count;
    size_t *guard_cells; /* By cell: the one whose guard inputs speak for it. */
    bool has_guards;     /* Some observation has met one. */
    struct gain_moments *moments;
};

/* `default_seconds` is NAN for workloads that can't be run, and may be null. */
void history_init(struct history *history, const struct target *target, const struct suite *suite,
                  struct aims aims, const double *default_seconds);
void history_free(struct history *history);

struct observation observation_from_trial(const struct history *history, const struct policy *policy,
                                          const struct trial *trial);
void observation_free(struct observation *observation);
/* Takes it over. Beyond a few thousand, old observations that lead no goal are forgotten. */
void history_add(struct history *history, struct observation observation);
void history_mark_failed(struct history *history, const struct policy *policy);
/* Takes note of what a guard trial or an audit has found. */
void history_add_guard_trial(struct history *history, const struct policy *policy, const struct trial *trial);

/* What it would add to the score in each cell. Minus infinity where it loses or was not timed. */
void history_cell_gains(const struct history *history, const struct observation *observation, double *gains);
/* In log speed-up, with a cautious guess for workloads not timed. Minus infinity for a failure. */
double history_value(const struct history *history, const struct observation *observation,
                     const struct goal *goal);
/* The best observation that is complete and not excluded, or the count. `excluded` may be null. */
size_t history_best(const struct history *history, const struct goal *goal, const bool *excluded);
/* Whether it would be among the first two for the goal, and faster there than the default, if it held on all
 * guard inputs. */
bool history_leads(const struct history *history, const struct observation *observation,
                   const struct goal *goal);
/* Likewise for any goal. */
bool history_would_lead(const struct history *history, const struct observation *observation);
