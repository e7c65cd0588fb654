/* Results in plain words. The caller frees every string. */
#pragma once

#include "tuner/choice/search_summary.h"

char *describe_target(const struct choice *choice);
/* Its score, its best workload and its worst. */
char *describe_result(const struct choice *choice, const struct confirmed_result *result);
/* Null if there is no result, or nothing disturbed its timing. */
char *describe_disturbance(const struct confirmed_result *result);
/* The GPU and the toolchain. `when` may be null. */
char *describe_setup(const struct study *study, const char *when);
/* Where the figures came from. `trial` may be null. */
char *describe_provenance(const struct choice *choice, const struct trial *trial);

/* What is gained, what is lost and where, and what else could have been chosen. `summary` may be null. */
void verdict_sentences(const struct choice *choice, const struct search_summary *summary,
                       struct strings *sentences);
/* The target, and those sentences as a list, for a terminal. */
void verdict_add_text(struct text *out, const struct choice *choice);
/* The policy that a report shows in full: the exported one, or else the best that was refused. May be null.
 */
const struct confirmed_result *featured_policy(const struct choice *choice);
/* The measurements that are clearly slower than the default or over the limit, worst first; ends in null. */
const struct measurement **list_losses(const struct choice *choice, const struct confirmed_result *result);
