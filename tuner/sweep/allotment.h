/* How much confirmation fits into the time that one target has. */
#pragma once

#include "tuner/measure/target_session.h"
#include "tuner/sweep/settings.h"

struct allotment {
    struct aims aims;
    size_t finalists;
    bool is_brief;
    double reserve; /* Seconds on the GPU. The rest is for the search. */
    bool gave_up_function;
};

/* The least time in which the target can be searched briefly and confirmed with all that was asked for. */
double allotment_needed(const struct settings *settings, const struct target_session *session);
/* How long its confirmation waits for builds when it is in haste. */
double allotment_waiting(const struct settings *settings, const struct target_session *session);
/* A long audit and finalists are given up first, then the dispatching function, then confirmation itself. */
struct allotment allotment_within(const struct settings *settings, const struct target_session *session,
                                  double seconds);
