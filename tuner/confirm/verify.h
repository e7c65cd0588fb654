/* The checks that a finalist passes before it is timed. Each adds a line to the trial's `checks`, or fails
 * the trial. They return false only if nothing can be measured. */
#pragma once

#include "tuner/measure/target_session.h"

/* Hundreds of runs on every workload that is quick enough, because some policies are wrong only now and then.
 */
bool verify_repeats(struct target_session *session, const struct subject *subject, struct trial *trial,
                    struct error *error);
/* 0 and 1 items, a tile and one more or less, and more tiles than blocks with a partial one last; aligned and
 * misaligned. */
bool verify_edges(struct target_session *session, const struct subject *subject,
                  const struct policy *policies, size_t count, struct trial *trial, struct error *error);

/* Items in one of the policy's tiles. */
double tile_items(const struct target_session *session, const struct policy *policy);
/* A size at which some thread block gets a full tile and then a partial one, even with the GPU full of
 * blocks. */
double wrapping_items(const struct target_session *session, const struct policy *policy);
void trial_add_check(struct trial *trial, const char *check);
