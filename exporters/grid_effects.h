/* What the grid-constant settings were confirmed to do, and which of them is worth a patch. */
#pragma once

#include "tuner/choice/search_summary.h"

#include <jansson.h>

/* Speed-ups over the same policy as shipped, by size: a row for each setting and policy. The summary may be
 * null. */
json_t *grid_effect_table(const struct choice *choice, const struct search_summary *summary);

/* CUB's default policy with that setting, or null if it was not confirmed. */
const struct confirmed_result *default_with_setting(const struct choice *choice, const char *setting);
/* The best policy within the limit that needs a patch, if it clearly beats the best that does not. */
const struct confirmed_result *patched_winner(const struct choice *choice);
const char *result_setting(const struct choice *choice, const struct confirmed_result *result);
