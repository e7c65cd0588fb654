/* The table that `cubtune evidence` shows. */
#pragma once

#include "db/db.h"

/* See facts_each(). Null after a failure. */
json_t *fact_table(struct db *db, const struct filter *filter, double max_regression, struct error *error);
