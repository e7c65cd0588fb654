/* Which of a kernel's parameters are __grid_constant__. That is no field of a policy, but it is searched like
 * one. A space gains the parameter when it is first named, and policies from before then are `shipped`. */
#pragma once

#include "tuner/space/space.h"

#define GRID_CONSTANT "grid_constant"

/* Later values are lists of kernel parameters, as in "d_in+num_items". */
enum grid_setting { GRID_SHIPPED, GRID_ALL, GRID_NONE };

/* Returns its index. Unless it is to be searched, its only listed value is `shipped`. */
size_t grid_parameter(struct space *space, bool is_searched);
bool grid_is_searched(const struct space *space);
/* The number of parameters that are fields of the policy struct. */
size_t field_count(const struct space *space);
bool grid_setting_parse(struct space *space, const char *text, int64_t *value, struct error *error);
const char *grid_setting_name(const struct space *space, int64_t setting);
