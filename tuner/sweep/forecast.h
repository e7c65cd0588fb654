/* What a sweep would do with its time, worked out without a GPU or a compiler. */
#pragma once

#include "tuner/sweep/sweep.h"

/* A table with a row for each assignment; the totals go to stderr. `db` may be null. */
json_t *forecast_table(const struct sweep *sweep, struct db *db, size_t cores, struct error *error);
/* What long runs add to a target's confirmation. */
double forecast_extra_seconds(const struct assignment *assignment);
