/* What all parts of a sweep share. */
#pragma once

#include "tuner/measure/target_session.h"
#include "tuner/sweep/assignment.h"
#include "tuner/sweep/settings.h"

struct sweep {
    struct settings settings;
    struct assignments assignments;
    struct gpu_context *contexts; /* For a replay there is one, which has only the database. */
    size_t context_count;
    bool replays;
    const char *arguments; /* As typed. */
    double started;

    struct sweep_status status;
    double seconds;          /* What this command may take: less than the budget if it resumes a sweep. */
    double spent_before;     /* By the commands that it resumes. */
    double replayed_seconds; /* A replay's clock. */
    double shown_at;
    struct error trouble; /* Ends the whole sweep. */
};
