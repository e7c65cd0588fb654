/* The sweep that `tune` and `slurm` are asked for. Reading it needs no GPU, and finds all bad input. */
#pragma once

#include "tuner/cli/common.h"
#include "tuner/sweep/assignment.h"
#include "tuner/sweep/plan.h"

#define TAKES_SWEEP                                                                                          \
    (TAKES(PLAN) | TAKES(ALL) | TAKES(TYPE) | TAKES(OFFSET) | TAKES(AXIS) | TAKES(WEIGHT) | TAKES(BUDGET) |  \
     TAKES(SEARCH_TIME) | TAKES(CANDIDATES) | TAKES(FINALISTS) | TAKES(SAMPLES) | TAKES(GRID_CONSTANT) |     \
     TAKES(PER_BUILD) | TAKES(STRATEGY) | TAKES(SEED) | TAKES_LIMITS | TAKES(MAX_POLICIES) | TAKES(REPLAY) | \
     TAKES(SPACE) | TAKES(ROUTE) | TAKES(DEVICE) | TAKES(JOBS) | TAKES_TOOLCHAIN)

struct request {
    struct catalog catalog;
    struct plan plan; /* The command line's own targets are put here too. */
    struct settings settings;
    struct recording recording;
    bool replays;
    struct assignments assignments; /* Unless they are replayed, they have no architecture yet. */
};

/* Free the request after a failure too. */
bool request_read(struct request *request, const struct arguments *arguments, struct error *error);
void request_free(struct request *request);
