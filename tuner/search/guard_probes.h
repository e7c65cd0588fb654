/* Times a promising candidate on a few guard inputs in each cell where it matters, so that the search turns
 * to policies that hold. The hunt that follows the search is far more thorough, but can only choose among
 * what the search has found. */
#pragma once

#include "tuner/measure/target_session.h"
#include "tuner/search/history.h"

struct guard_probes {
    struct target_session *session;
    const struct history *history;
    struct probe *items; /* Those that have lately found a loss come first. */
    size_t count;
    double seconds; /* Spent on them. */
    double began;
};

void guard_probes_init(struct guard_probes *probes, struct target_session *session,
                       const struct history *history);
/* Adds measurements to the trial, or fails it, and margins to the observation. */
bool guard_probes_run(struct guard_probes *probes, const struct subject *subject, bool leads,
                      struct observation *observation, struct trial *trial, struct error *error);
void guard_probes_free(struct guard_probes *probes);
