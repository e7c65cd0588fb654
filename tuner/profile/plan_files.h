/* Writes a profile's plan, its stubs, and the profile itself. */
#pragma once

#include "tuner/choice/choices.h"

/* A plan or profile that is there already is kept, with ~ after its name. A stub is never replaced. */
bool write_plan_files(const json_t *profile, const char *plan_path, struct space_finder spaces,
                      struct error *error);
