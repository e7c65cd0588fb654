/* Whether --output may be written. It is asked before the work starts. */
#pragma once

#include "tuner/cli/options.h"

/* Fails if the output can't be written, or would replace a database, a space, a plan or a file that the
 * arguments name. */
bool check_output_path(const struct arguments *arguments, struct error *error);
/* The same for an input that only another file names. `input` may be null. */
bool check_output_spares(const struct arguments *arguments, const char *input, struct error *error);
