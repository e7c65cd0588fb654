/* Confirmation: nvcc builds through CUB's public API, checked hard, and timed afresh beside the default. */
#pragma once

#include "tuner/confirm/finalists.h"
#include "tuner/measure/target_session.h"

struct deadlines {
    double planned; /* On session_clock(). Optional work is left out as it nears. */
    double latest;  /* On the clock of now(). What would make builds late for it is not begun. */
};

/* Stores a trial for each finalist that is not yet confirmed, and appends them to `results`. With
 * `redo`, earlier confirmations do not count. */
bool confirm_finalists(struct target_session *session, struct finalist *finalists, size_t count,
                       struct aims aims, bool redo, struct deadlines deadlines, struct trials *results,
                       struct error *error);
