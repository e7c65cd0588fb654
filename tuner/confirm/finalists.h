/* Which of the searched candidates are worth confirming. */
#pragma once

#include "tuner/search/history.h"

enum { MAX_FINALISTS = 10 };

struct finalist {
    struct policy policy;
    bool for_dispatch; /* A dispatching function may use it. */
    bool confirmed;    /* By an earlier run. */
};

/* Points along the front of score against worst loss, and specialists; the most needed first. Returns how
 * many. */
size_t finalists_choose(const struct history *history, struct finalist *finalists, size_t most);
