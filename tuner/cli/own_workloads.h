/* Each value of --axis is used, refused, or named as left out. */
#pragma once

#include "tuner/cli/options.h"
#include "tuner/space/suite.h"

/* Fails for a value that the axis does not allow, and for a data file that does not suit the type or that
 * --output would replace. Tells what the suite leaves out of the values given, and what each file holds. */
bool check_own_workloads(const struct arguments *arguments, const struct target *target,
                         const struct suite *suite, struct error *error);
