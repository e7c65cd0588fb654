/* Takes one GPU's assignments through their passes, several at a time. Each pass runs in a lane, a task of
 * its own. One lane leads: it picks an assignment, and has the cores for its search. Once it has proposed its
 * last candidate another takes the lead, while it goes on to confirm. */
#pragma once

#include "tuner/sweep/schedule.h"
#include "tuner/sweep/sweep.h"

/* A confirmation's two builds in a row outlast four short searches. */
enum { LANES = 6, FEWEST_UPCOMING = 2, MOST_UPCOMING = 7 };

/* An adapter that is built ahead. That can take longer than a whole short pass. */
struct upcoming {
    const struct assignment *assignment; /* Null if the place is free. */
    struct builder adapter;
};

/* Starts zeroed, with the first two set. */
struct pipeline {
    struct sweep *sweep;
    struct schedule schedule;
    struct upcoming upcoming[MOST_UPCOMING];
    bool has_leader;
    size_t passes;  /* That are under way. */
    int breakdowns; /* In a row. */
};

/* One lane. It ends when nothing is left to do, and no pass is under way. */
void pipeline_work(struct pipeline *pipeline);
void pipeline_close(struct pipeline *pipeline);
