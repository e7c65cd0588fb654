/* The end of a search for grid-constant settings: they are tried one by one on the leaders, and on CUB's
 * default. */
#pragma once

#include "tuner/measure/target_session.h"
#include "tuner/search/search.h"

bool grid_constant_trials_run(struct search *search, struct target_session *session, struct error *error);
