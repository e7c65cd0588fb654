/* The man page and the shells' completions, which the build makes from the table of options. */
#pragma once

#include "tuner/cli/options.h"

/* Fills in the template at that path, onto stdout. */
bool print_manual(const struct subcommand *const *commands, size_t count, const char *path,
                  struct error *error);
