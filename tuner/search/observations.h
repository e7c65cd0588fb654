/* The data of a search's history, which history.c keeps up to date. */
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
