/* A policy as C++. */
#pragma once

#include "tuner/space/policy.h"

/* A braced list of designated initializers, one to a line, whose closing brace is `indent` spaces in. */
char *policy_initializer(const struct space *space, const struct policy *policy, int indent);
/* On one line and by position, for use inside namespace cub, as in CUB's tuning headers. */
char *policy_positional(const struct space *space, const struct policy *policy);
void add_cpp_value(const struct space *space, const struct parameter *parameter, int64_t value,
                   const char *prefix, struct text *out);
