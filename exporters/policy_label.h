/* A policy in few words, which --policy takes. The caller frees them. */
#pragma once

#include "tuner/space/rules.h"

/* Its variant's name, or else the fields in which it differs from the default. */
char *policy_label(const struct target *target, const struct policy *policy, const char *default_policy);
/* The same for a stored policy or function. `target` may be null. */
char *stored_policy_label(const struct target *target, const char *text, const char *default_policy);
