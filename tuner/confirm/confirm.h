/* Confirmation: nvcc builds through CUB's public API, checked hard, and timed afresh beside the default. */
#pragma once

#include "tuner/confirm/finalists.h"
#include "tuner/measure/target_session.h"

/* About how long it takes to confirm that many finalists, and a dispatching function if the aims ask for one.
 * In haste, the function's rules are fitted on the search's builds while nvcc's are under way. That risks a
 * poorer choice, because now and then the two differ in speed by several percent. */
double confirm_seconds(const struct target_session *session, size_t finalists, struct aims aims,
                       bool in_haste);

/* On the clock of now(). */
struct deadlines {
    double planned; /* Optional work is left out as it nears. */
    double latest;  /* For mending a dispatching function that would otherwise be refused. */
};

/* Stores a trial for each finalist that is not yet confirmed, and appends them to `results`. With
 * `redo`, earlier confirmations do not count. */
bool confirm_finalists(struct target_session *session, struct finalist *finalists, size_t count,
                       struct aims aims, bool redo, struct deadlines deadlines, struct trials *results,
                       struct error *error);
