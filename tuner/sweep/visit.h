/* One turn of a job: a slice of search and, if that is its last, the confirmation. Between visits the
 * database is all that is kept of a search, so a visit after a crash is like any other. */
#pragma once

#include "tuner/sweep/schedule.h"
#include "tuner/sweep/sweep.h"

/* The next job's adapter, which is built meanwhile so that the GPU need not wait for it. Starts zeroed. */
struct lookahead {
    const struct job *job;
    struct forge forge;
};

void lookahead_close(struct lookahead *lookahead);

/* A failure is left in the job. */
bool visit_gpu(struct sweep *sweep, struct schedule *schedule, struct job *job, struct lookahead *lookahead);
bool visit_recording(struct sweep *sweep, struct schedule *schedule, struct job *job);
