/* A candidate: one value for every active parameter. */
#pragma once

#include "tuner/space/target.h"

/* Unused entries are zero and inactive ones INACTIVE, so equal policies are equal bytes. */
struct policy {
    int64_t values[MAX_PARAMETERS];
};

bool policy_equal(const struct policy *a, const struct policy *b);
/* Applies the conditions: deactivates parameters, gives newly active ones their start values, and
 * derives those that follow from others. */
void policy_settle(const struct target *target, struct policy *policy);
/* The first constraint that the policy breaks, or null. One that needs an inactive parameter does not apply.
 * If a constraint can't be evaluated, it is returned and `error`, which is optional, says why. */
const struct formula *policy_violation(const struct target *target, const struct policy *policy,
                                       struct error *error);
/* The same for [safety] alone. */
const struct formula *policy_hazard(const struct target *target, const struct policy *policy);
/* The same as an error, but without [safety], so that a user can reproduce a fault. */
bool policy_check(const struct target *target, const struct policy *policy, struct error *error);
/* False if the formula needs an inactive parameter or is undefined. */
bool policy_evaluate(const struct target *target, const struct policy *policy, const struct formula *formula,
                     int64_t *value);

/* The formula of that name under [shape], if there is one and it is positive. */
int64_t policy_shape(const struct target *target, const struct policy *policy, const char *name,
                     int64_t otherwise);

/* Whether the name is the parameter's full one, or that without some leading parts. */
bool names_parameter(const char *name, const char *full);
/* Changes the fields that a user's "name=value,..." gives. A name may drop its leading parts. */
bool policy_amend(const struct target *target, const char *text, struct policy *policy, struct error *error);
/* Reads what policy_text() or a build of the default wrote. Every active parameter must be there. */
bool policy_parse(const struct target *target, const char *text, struct policy *policy, struct error *error);
/* "name=value,..." for the active parameters. */
char *policy_text(const struct space *space, const struct policy *policy);
