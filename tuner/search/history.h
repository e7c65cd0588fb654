/* What a search has seen, and the goals by which it judges candidates.
 *
 * No single number will do: a search needs the best policy outright, the best that keeps within the
 * regression limit, and the specialists from which a dispatching function is made. */
#pragma once

#include "tuner/search/observations.h"

/* `default_seconds` is NAN for workloads that can't be run, and may be null. */
void history_init(struct history *history, const struct target *target, const struct suite *suite,
                  struct aims aims, const double *default_seconds);
void history_free(struct history *history);

struct observation observation_from_trial(const struct history *history, const struct policy *policy,
                                          const struct trial *trial);
/* A workload that was not timed takes the gain of the largest smaller one that is otherwise the same. */
void observation_fill_gaps(const struct history *history, struct observation *observation);
void observation_free(struct observation *observation);
/* Takes it over. Beyond a few thousand, old observations that lead no goal are forgotten. */
void history_add(struct history *history, struct observation observation);
void history_mark_failed(struct history *history, const struct policy *policy);
/* Takes note of what a guard trial or an audit has found. */
void history_add_guard_trial(struct history *history, const struct policy *policy, const struct trial *trial);

/* In log speed-up, with a cautious guess for workloads not timed. Minus infinity for a failure. */
double history_value(const struct history *history, const struct observation *observation,
                     const struct goal *goal);
/* The best observation that is complete and not excluded, or the count. `excluded` may be null. */
size_t history_best(const struct history *history, const struct goal *goal, const bool *excluded);
/* Whether it would be among the first two for the goal, and faster there than the default, if it held on all
 * guard inputs. */
bool history_leads(const struct history *history, const struct observation *observation,
                   const struct goal *goal);
/* Likewise for any goal. */
bool history_would_lead(const struct history *history, const struct observation *observation);
