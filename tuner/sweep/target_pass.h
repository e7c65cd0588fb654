/* One turn of an assignment: a slice of search and, if that is its last, the confirmation. Between passes the
 * database is all that is kept of a search, so a pass after a crash is like any other.
 *
 * A failure is left in the assignment, and the steps that follow it do nothing. Other passes may use the GPU
 * between the steps, but not between target_pass_open() and target_pass_search() unless
 * target_pass_step_aside() is called. */
#pragma once

#include "tuner/sweep/schedule.h"
#include "tuner/sweep/sweep.h"

struct target_pass;

/* Builds the adapter, and times the default. */
struct target_pass *target_pass_open(struct sweep *sweep, struct schedule *schedule,
                                     struct assignment *assignment);
/* How long its search would be now. */
double target_pass_seconds(const struct target_pass *pass);
/* Leaves the GPU, and sets the compilers to work on the first candidates. */
void target_pass_step_aside(struct target_pass *pass);
/* Returns whether there are finalists to confirm. */
bool target_pass_search(struct target_pass *pass);
/* Optional, and may be repeated: starts the builds that the confirmation will need. */
void target_pass_build_finalists(struct target_pass *pass);
void target_pass_confirm(struct target_pass *pass);
/* Frees the pass, and returns its assignment. */
struct assignment *target_pass_close(struct target_pass *pass);

void target_pass_recording(struct sweep *sweep, struct schedule *schedule, struct assignment *assignment);
