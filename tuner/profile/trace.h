/* Reads what the recorder wrote. docs/profiling.md describes the lines. */
#pragma once

#include "tuner/choice/choices.h"
#include "tuner/profile/call_rules.h"

/* The profile of all processes in the files. */
json_t *profile_of_traces(const struct strings *paths, const struct call_rules *rules,
                          struct space_finder spaces, struct error *error);
/* Writes the recorder's files as one, without the zeros and any half line at the end of each. */
bool traces_join(const struct strings *paths, const char *output, struct error *error);
