/* What other commands show of a profile. */
#pragma once

#include "tuner/cli/common.h"

/* The summary of the profile that goes with --plan, with the savings that --db predicts. Null after a
 * failure. */
char *summary_of_plans_profile(const struct arguments *arguments, enum table_format format,
                               struct error *error);
/* The same, but null with no failure if there is no such profile. */
char *predicted_saving(const struct arguments *arguments, enum table_format format, struct error *error);
/* After a sweep: prints that on stderr. */
void tell_predicted_saving(const struct arguments *arguments);
