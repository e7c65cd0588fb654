/* What the tunings in a database would save a profiled program. */
#pragma once

#include "tuner/choice/choices.h"

/* Gives each call that a drop-in header would reach either "saved_seconds" or "no_prediction", which says
 * why. The database need not exist. */
bool predict_savings(json_t *profile, const char *database, struct space_finder spaces, struct error *error);
