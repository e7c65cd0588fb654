/* Shares one GPU's time among its assignments. Every assignment gets a first look; then time goes to those
 * that are still improving; and what it takes to confirm each is always kept back. `left` is in seconds, and
 * may be infinite. A search's time is counted without the turns that others have on the GPU meanwhile. */
#pragma once

#include "tuner/sweep/assignment.h"

struct schedule {
    struct assignment **assignments; /* In the order of their first passes. */
    size_t count;
    /* The shortest time in which an assignment has seemed worth starting; zero before the first. */
    double least_pass;
    /* The last confirmation has no search beside it, so the time that it waits for builds is lost. */
    double tail;
};

/* Passes over assignments that are under way. Null when there is nothing more to do, or no time to do
 * it. */
struct assignment *schedule_next(const struct schedule *schedule, double left);
/* What an assignment can count on for search and confirmation together: at least `needed`, if the time is
 * there. */
double schedule_share(const struct schedule *schedule, const struct assignment *assignment, double left,
                      double needed);

/* What is left once it and all that have been begun are confirmed. Below zero if they are late. */
double schedule_spare(const struct schedule *schedule, const struct assignment *assignment, double left);

struct slice {
    double seconds;
    bool is_last; /* Confirm the assignment after it. */
};

struct slice schedule_slice(const struct schedule *schedule, const struct assignment *assignment, double left,
                            bool is_first);
/* How long the assignment's confirmation may have the GPU: more than its reserve only if no search could use
 * the time. */
double schedule_confirmation(const struct schedule *schedule, const struct assignment *assignment,
                             double left);
