/* What `export` makes of each trial in a query's answer. */
#pragma once

#include "tuner/choice/choices.h"

/* To rows of the view `results`, grouped by target, it adds:
 *
 *   variant    the policy in few words
 *   exported   whether `export` with no options would ship it
 *   standing   a word or two, and `why`, a sentence
 *   outcome    the standing of a confirmation that is ok, and otherwise the status
 *   worst      the lowest speed-up known where a tuned policy runs, guard inputs included */
bool add_standing_columns(json_t *table, struct db *db, struct space_finder spaces, struct error *error);
