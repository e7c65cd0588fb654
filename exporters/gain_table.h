/* The gain of what is exported, by target and by the values of axes, for `cubtune query --by`. */
#pragma once

#include "tuner/choice/choices.h"

/* A row for each target and each combination of the axes among the `keys`, which may also name algorithm,
 * type, offset_type and arch. Only workloads that have each "axis=value" of `workloads` count. */
json_t *gain_table(const struct choices *choices, const struct strings *keys, const struct strings *workloads,
                   struct error *error);
/* With the values of the last key across. */
char *gain_table_text(const json_t *table, const struct strings *keys);
