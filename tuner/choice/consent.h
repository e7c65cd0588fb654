/* Storing a user's consent to a loss. */
#pragma once

#include "tuner/choice/choice.h"

/* Accepts the losses of the chosen policies, and with `functions` those of the functions too, under each
 * choice's limit and reason. That replaces those targets' earlier acceptances. Call it only once the export
 * has succeeded. */
bool consent_store(struct db *db, const struct choice *const *choices, size_t count, bool functions,
                   struct error *error);
