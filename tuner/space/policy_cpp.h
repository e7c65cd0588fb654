/* A policy as C++, and by the name that CCCL's benchmarks would give it. */
#pragma once

#include "tuner/space/policy.h"

/* A braced list of designated initializers, one to a line, whose closing brace is `indent` spaces in. */
char *policy_initializer(const struct space *space, const struct policy *policy, int indent);
/* On one line and by position, for use inside namespace cub, as in CUB's tuning headers. */
char *policy_positional(const struct space *space, const struct policy *policy);
/* Such as "ipt_12.tpb_928"; the policy's text if the space has no [variant]. */
char *policy_variant_name(const struct target *target, const struct policy *policy);
void add_cpp_value(const struct space *space, const struct parameter *parameter, int64_t value,
                   const char *prefix, struct text *out);
