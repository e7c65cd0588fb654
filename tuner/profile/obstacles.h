/* Why a call can't be tuned, or why a drop-in header leaves it alone. The reasons are heap strings. */
#pragma once

#include "tuner/profile/reading.h"

/* Whether all that is unknown is the size of its values, which the user can fill in. */
bool lacks_value_size(const struct reading *reading);
/* Null if the call is one of the space's targets. */
char *obstacle_to_tuning(const struct reading *reading, struct space *space);
/* Null if a drop-in header gives the call what is tuned, as far as its kernels tell. */
char *obstacle_to_drop_in(struct reading *reading, const struct space *space);
