/* Times entries on one input until it is clear on which side of a limit each of them is. Most take a single
 * round. */
#pragma once

#include "tuner/confirm/paired_timing.h"
#include "tuner/space/guards.h"

/* A bit for each of a paired timing's entries. */
typedef unsigned entry_set;

/* An input that the adapter can't make, or on which CUB's default fails, is skipped. */
bool settle(struct paired_timing *paired, size_t workload, entry_set entries, double lowest_speedup,
            struct error *error);
/* Settles all entries on all workloads against the limits, and gives their trials the measurements.
 *
 * Among hundreds of inputs some seem to lose by chance, and adding rounds to an unlucky start would keep the
 * bias. So whatever seems to lose is timed again from nothing, in fresh passes, and only that counts. */
bool settle_all(struct paired_timing *paired, const struct limits *limits, struct error *error);
/* About what making an input of the usual mix and settling that many entries on it takes. */
double settle_seconds(const struct target_session *session, size_t entries);
/* How many inputs an audit takes: at least 240, and more where they are cheap. */
int inputs_worth_timing(const struct target_session *session);
