/* A policy as C++. */
#pragma once

#include "tuner/space/policy.h"

/* A braced list of designated initializers, one to a line, whose closing brace is `indent` spaces in. */
char *policy_initializer(const struct space *space, const struct policy *policy, int indent);
/* The same for a template: it names enumerators through the fields of the type `owner`, so that none is
 * looked up before that type is known. */
char *policy_initializer_through(const struct space *space, const struct policy *policy, const char *owner,
                                 int indent);
void add_value_through(const struct space *space, const struct parameter *parameter, int64_t value,
                       const char *owner, struct text *out);
/* On one line and by position, for use inside namespace cub, as in CUB's tuning headers of that CCCL_VERSION.
 */
char *policy_positional(const struct space *space, const struct policy *policy, long version);
/* CUB's selector in terms of T, V and OffsetT: for one CCCL_VERSION, or as C++ that holds for all. */
const char *default_selector_for(const struct space *space, long version);
char *default_selector_cpp(const struct space *space, bool starts_a_line);
void add_cpp_value(const struct space *space, const struct parameter *parameter, int64_t value,
                   const char *prefix, struct text *out);
