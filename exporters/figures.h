/* The numbers behind the HTML report's figures. The markup is in its template. */
#pragma once

#include "tuner/choice/search_summary.h"

/* `targets` are the rows of an overview. */
json_t *figure_sweep(const json_t *targets);
json_t *figure_heat_map(const struct choice *choice, const struct confirmed_result *result);
/* Null if there is nothing to plot. */
json_t *figure_front(const struct choice *choice, const struct search_summary *summary);
json_t *figure_distributions(const struct choice *choice, const struct confirmed_result *result);
json_t *figure_importance(const struct choice *choice, const struct search_summary *summary);
