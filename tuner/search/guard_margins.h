/* How a search's candidates have fared on guard inputs, cell by cell. */
#pragma once

#include "tuner/search/observations.h"

/* A search's few samples can't tell a margin this far below zero from none. */
#define GUARD_NOISE 0.01
/* In a cell whose workloads take longer, no guard input is timed, and the next smaller cell speaks for it,
 * if one differs only in size. */
#define GUARDED_CELL_SECONDS 0.024

/* Sets the history's `guard_cells`. `default_seconds` may be null. */
void guard_cells_assign(struct history *history, const double *default_seconds);
/* The cell whose workloads the input is near, or the count of cells if there is none. */
size_t guard_cell_of(const struct history *history, const struct workload *input);

/* In log speed-up, how far the input is above its limit. */
double guard_margin(const struct history *history, const struct workload *input, double speedup);
void guard_margins_add(const struct history *history, struct observation *observation,
                       const struct workload *input, double speedup);
/* The least margin in that cell or, for the count of cells, anywhere. NAN if none is known. */
double guard_margin_in(const struct history *history, const struct observation *observation, size_t cell);
/* The share of its gain in that cell on which a dispatching function can count. */
double guard_trust(const struct history *history, const struct observation *observation, size_t cell);
/* What it would add to the score in each cell. Minus infinity where it loses or was not timed. */
void history_cell_gains(const struct history *history, const struct observation *observation, double *gains);
