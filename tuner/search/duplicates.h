/* Finds the earlier candidate that a new one only repeats: the same machine code, launched in the same way on
 * every workload. Equal code alone is not enough, because some fields act only on the host. */
#pragma once

#include "tuner/search/race.h"

/* Sets `original` to an observation of the history, or to null. False if nothing can be measured. */
bool find_duplicate(const struct race *race, const struct subject *subject, const struct policy *policy,
                    int64_t code, const struct observation **original, struct error *error);
