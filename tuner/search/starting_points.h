/* Policies from outside the database that a search on a GPU tries early. */
#pragma once

#include "tuner/compile/build.h"
#include "tuner/search/strategy.h"

/* Adds as seeds the winners that are shipped in tunings/, and then CUB's own tunings for other architectures,
 * which the fixture's build describes. */
bool add_starting_points(struct proposer *proposer, const struct build *fixture, struct error *error);
