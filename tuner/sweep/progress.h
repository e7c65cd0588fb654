/* A sweep's clock, and its progress as the terminal and `status` show it. */
#pragma once

#include "tuner/search/search.h"
#include "tuner/sweep/sweep.h"

/* Less a small margin for writing the results. */
double progress_time_left(const struct sweep *sweep);
/* Stores the assignment's row. If that fails, the sweep is in trouble. */
void progress_set(struct sweep *sweep, struct assignment *assignment, enum progress progress);
/* Stores where this thread's GPU has spent its time since the last call. progress_set() does so too. */
void progress_store_times(struct sweep *sweep);
/* Copies the search's standing into the assignment. */
void progress_note(struct assignment *assignment, const struct search *search);

/* One search's display. */
struct ticker {
    struct sweep *sweep;
    struct assignment *assignment;
    double seconds; /* That the search may take. */
    double posted_at;
    double printed_at;
};

/* On a terminal, one line that rewrites itself; elsewhere a line now and then. */
void progress_tick(struct ticker *ticker, const struct search *search, bool is_last);
