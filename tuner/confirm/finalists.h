/* Which of the searched candidates are worth confirming. */
#pragma once

#include "tuner/search/history.h"

enum { MAX_FINALISTS = 10, MOST_CONFIRMED = MAX_FINALISTS + 4 };

struct finalist {
    struct policy policy;
    bool for_dispatch; /* A dispatching function may use it. */
    bool confirmed;    /* By an earlier run. */
};

/* Points along the front of score against worst loss, and specialists; all with CUB as shipped, and the most
 * needed first. If none gains, the nearest rival of the default. Returns how many. */
size_t finalists_choose(const struct history *history, const struct policy *default_policy,
                        struct finalist *finalists, size_t most);
/* Adds up to four: CUB's default with each other grid-constant setting that changes its code, and the best
 * candidate that needs a patch, with and without it. Returns the new count. */
size_t finalists_add_grid(const struct history *history, const struct policy *default_policy,
                          struct finalist *finalists, size_t count);
