/* The end of a search for grid-constant settings: they are tried one by one on the leaders, and on CUB's
 * default. */
#pragma once

#include "tuner/measure/lab.h"
#include "tuner/search/search.h"

bool grid_trials_run(struct search *search, struct lab *lab, struct error *error);
