/* What may be claimed of a result beyond the tuned workloads, and what may not. */
#pragma once

#include "tuner/choice/choice.h"

#include <jansson.h>

/* Appends sentences: the audit, what was not guarded, what was given back, and other builds. */
void guard_claims(const struct choice *choice, const struct confirmed_result *result,
                  struct strings *sentences);
/* "--guard no-sorted", under which the result would keep within the limits; or null. */
char *guard_flag_for(const struct choice *choice, const struct confirmed_result *result);
/* For each guard: how many inputs it had, and the worst of them. */
json_t *guard_table(const struct choice *choice, const struct confirmed_result *result);
