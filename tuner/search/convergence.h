/* How a search's results have risen with the effort spent, earlier runs included. Starts zeroed. */
#pragma once

#include "tuner/search/history.h"

/* Log scores of the best found so far, none below zero. */
struct standing {
    double unlimited;
    double limited;
    double dispatching;
};

struct milestone {
    int64_t candidates;
    double value;
};

struct convergence {
    int64_t candidates;
    double seconds;
    struct milestone *milestones; /* A few percent apart. */
    size_t milestone_count;
};

struct standing standing_of(const struct history *history);

/* Call after each candidate has entered the history. */
void convergence_add(struct convergence *convergence, const struct history *history, double seconds);
/* What the latest share of the candidates has added to the mean of the standing. */
double convergence_gain(const struct convergence *convergence, double share);
/* The last two thirds of a sizeable search have added next to nothing. */
bool convergence_has_levelled(const struct convergence *convergence);
void convergence_free(struct convergence *convergence);
