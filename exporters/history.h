/* Each study's winner in order of time, and what changed, for `cubtune query --history`. */
#pragma once

#include "db/query.h"
#include "tuner/choice/choices.h"

/* A change is from the row before, or else from the last winner that the conditions on dates, versions and
 * studies leave out. */
json_t *history_table(struct db *db, const struct question *question, struct space_finder spaces,
                      struct error *error);
