/* Times one candidate during the search: cheap workloads first, and costly ones only while it stays in the
 * running for some goal. A new leader is timed again and run many more times before it is believed. */
#pragma once

#include "tuner/search/guard_probes.h"
#include "tuner/search/references.h"

struct race {
    struct target_session *session;
    const struct history *history;
    size_t *order; /* The workloads that fit and have no stand-in, cheapest first. */
    size_t count;
    int fixed_samples; /* If set, nothing is dropped, timed again or guarded. */
    struct references references;
    struct guard_probes guard_probes;
};

void race_init(struct race *race, struct target_session *session, const struct history *history,
               int fixed_samples);
/* Adds measurements to the trial and sets its status; repeats what was disturbed. False if nothing can be
 * measured. */
bool race_candidate(struct race *race, const struct subject *subject, const struct policy *policy,
                    struct trial *trial, struct error *error);
void race_free(struct race *race);
