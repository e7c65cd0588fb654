/* Merging databases. A run is known by its random identifier, so merging it again adds only what is new. */
#pragma once

#include "db/db.h"

struct merged {
    int64_t runs;
    int64_t trials;
};

/* One transaction. The order of the sources makes no difference. */
bool db_merge(struct db *db, struct db *const *sources, size_t count, struct merged *merged,
              struct error *error);
