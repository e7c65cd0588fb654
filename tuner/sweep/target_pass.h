/* One turn of an assignment: a slice of search and, if that is its last, the confirmation. Between passes the
 * database is all that is kept of a search, so a pass after a crash is like any other. A failure is left in
 * the assignment. */
#pragma once

#include "tuner/sweep/schedule.h"
#include "tuner/sweep/sweep.h"

struct target_pass;

/* Called once, when the pass will propose no more candidates. */
struct lead {
    void (*give_up)(void *state);
    void *state;
};

/* Marks the assignment as under way. */
struct target_pass *target_pass_begin(struct sweep *sweep, struct schedule *schedule,
                                      struct assignment *assignment, struct lead lead);
/* Frees the pass. */
void target_pass_run(struct target_pass *pass);

void target_pass_recording(struct sweep *sweep, struct schedule *schedule, struct assignment *assignment);
