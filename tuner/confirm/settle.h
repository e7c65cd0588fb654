/* Times entrants on one input until it is clear on which side of a limit each of them is. Most take a single
 * round. */
#pragma once

#include "tuner/confirm/contest.h"
#include "tuner/space/guards.h"

/* A bit for each of a contest's entrants. */
typedef unsigned entrant_set;

/* An input that the adapter can't make, or on which CUB's default fails, is skipped. */
bool settle(struct contest *contest, size_t workload, entrant_set entrants, double lowest_speedup,
            struct error *error);
/* Settles all entrants on all workloads against the limits, and gives their trials the measurements.
 *
 * Among hundreds of inputs some seem to lose by chance, and adding rounds to an unlucky start would keep the
 * bias. So whatever seems to lose is timed again from nothing, in fresh processes, and only that counts. */
bool settle_all(struct contest *contest, const struct limits *limits, struct error *error);
/* About what making an input of the usual mix and settling that many entrants on it takes. */
double settle_seconds(const struct target_session *session, size_t entrants);
/* How many inputs an audit takes: at least 240, and more where they are cheap. */
int inputs_worth_timing(const struct target_session *session);
