/* What a header needs to tell, while it compiles, whether CUB's policy and selector are still as they were
 * tuned. */
#pragma once

#include "tuner/space/policy.h"

#include <jansson.h>

/* The name of the policy's type in the templates. */
#define POLICY_ALIAS "Policy"

/* Gives an algorithm's values "default_selector", and "structs" with the members of each struct in the
 * policy. */
void policy_probe_declare(json_t *algorithm, const struct space *space);
/* Adds those that the policy uses to "enumerators". */
void policy_probe_add(json_t *algorithm, const struct space *space, const struct policy *policy);
