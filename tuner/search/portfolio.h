/* The few observations that, with CUB's default, score best if each cell can have its own. */
#pragma once

#include "tuner/search/observations.h"
#include "tuner/space/rules.h"

struct portfolio {
    size_t members[MAX_RULE_POLICIES]; /* Indices into the history. */
    size_t count;
    size_t *owners;                  /* By cell: a member's number, or the count for the default. */
    double gains[MAX_RULE_POLICIES]; /* What each member adds to the value. */
    double value;                    /* The log of its score. */
};

/* `excluded` may be null. */
void portfolio_choose(struct portfolio *portfolio, const struct history *history, const bool *excluded);
void portfolio_free(struct portfolio *portfolio);
