/* Each study's winner, for `cubtune query --history`. */
#pragma once

#include "tuner/evidence/known.h"

/* Appends the confirmations of policies and functions, of this study's target and architecture, that clearly
 * gained in their own study, are not barred, and keep above the lowest speed-up in all that is known of them.
 * Without a `space`, safety rules and losses within functions can't be told. */
bool winners_list(struct db *db, const struct study *study, const struct filter *chosen, struct space *space,
                  double lowest, struct ids *trials, struct error *error);
