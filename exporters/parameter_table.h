/* How each value of a parameter fared, for `cubtune query --parameter`. */
#pragma once

#include "tuner/base/error.h"
#include "tuner/base/text.h"

#include <jansson.h>

/* From db_top_results(): a row for each study, parameter and value, the best first. A name may drop its
 * leading parts. Fails for one that no candidate has, unless there are none. */
json_t *parameter_table(const json_t *candidates, const struct strings *names, struct error *error);
