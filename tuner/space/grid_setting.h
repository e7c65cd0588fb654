/* A policy's value of the grid-constant parameter. */
#pragma once

#include "tuner/space/grid_parameter.h"
#include "tuner/space/policy.h"

int64_t grid_setting_of(const struct space *space, const struct policy *policy);
/* The space must have the parameter, unless the setting is `shipped`. */
struct policy with_grid_setting(const struct space *space, const struct policy *policy, int64_t setting);
/* Equal in all of the policy struct's fields. */
bool has_same_fields(const struct space *space, const struct policy *a, const struct policy *b);
