/* One turn of a job: a slice of search and, if that is its last, the confirmation. Between visits the
 * database is all that is kept of a search, so a visit after a crash is like any other.
 *
 * A failure is left in the job, and the steps that follow it do nothing. Other visits may use the GPU between
 * the steps, but not between visit_open() and visit_search() unless visit_step_aside() is called. */
#pragma once

#include "tuner/sweep/schedule.h"
#include "tuner/sweep/sweep.h"

struct visit;

/* Builds the adapter, and times the default. */
struct visit *visit_open(struct sweep *sweep, struct schedule *schedule, struct job *job);
/* How long its search would be now. */
double visit_seconds(const struct visit *visit);
/* Leaves the GPU, and sets the compilers to work on the first candidates. */
void visit_step_aside(struct visit *visit);
/* Returns whether there are finalists to confirm. */
bool visit_search(struct visit *visit);
/* Optional, and may be repeated: starts the builds that the confirmation will need. */
void visit_build_finalists(struct visit *visit);
void visit_confirm(struct visit *visit);
/* Frees the visit, and returns its job. */
struct job *visit_close(struct visit *visit);

void visit_recording(struct sweep *sweep, struct schedule *schedule, struct job *job);
