/* One list of weights, limits or axes for targets whose spaces have different axes. */
#pragma once

#include "tuner/space/space.h"

/* The items of "AXIS=VALUE...;..." that are meant for this space. One is left out if the space lacks an axis
 * that it names and one of `all` has them, so a misspelt one stays, to be refused. The caller frees it. */
char *patterns_for(const struct space *space, struct space *const *all, size_t count, const char *text);
