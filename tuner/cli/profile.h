/* What other commands show of a profile. */
#pragma once

#include "tuner/cli/common.h"

/* The profile that goes with --plan, with the savings that --db predicts. Null after a failure, or if there
 * is none. */
json_t *plans_prediction(const struct arguments *arguments, struct error *error);
/* Its summary. Here it is a failure if there is none. */
char *summary_of_plans_profile(const struct arguments *arguments, enum table_format format,
                               struct error *error);
/* After a sweep: takes over the prediction and prints it on stderr, or else why it failed. */
void tell_prediction(json_t *prediction, const struct error *cause);
