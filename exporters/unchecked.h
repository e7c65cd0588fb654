/* Tells which checks of a result's policies could not run. */
#pragma once

#include "tuner/choice/choice.h"

/* A sentence, or null if all ran. A function is checked by compute-sanitizer through its policies. */
char *describe_unchecked(const struct choice *choice, const struct confirmed_result *result);
