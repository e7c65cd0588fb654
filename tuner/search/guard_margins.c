#include "tuner/search/guard_margins.h"

#include "tuner/space/stand_ins.h"
#include "tuner/stats/score.h"

#include <math.h>

/* In the log of sizes, over the axes that can be dispatched on. */
static double distance(const struct space *space, const struct workload *a, const struct workload *b) {
    double sum = 0;
    for (size_t axis = 0; axis < space->axis_count; axis++)
        sum +=
            space->axes[axis].argument ? fabs(log(fmax(1, a->values[axis]) / fmax(1, b->values[axis]))) : 0;
    return sum;
}

void guard_cells_assign(struct history *history, const double *default_seconds) {
    const struct space *space = history->target->space;
    const struct suite *suite = history->suite;
    for (size_t i = 0; i < suite->count; i++) {
        double nearest = INFINITY;
        history->guard_cells[history->cells[i]] = history->cells[i];
        for (size_t j = 0; default_seconds && j < suite->count; j++) {
            double far = distance(space, &suite->workloads[i], &suite->workloads[j]);
            const struct workload resized =
                workload_resized(space, suite->workloads[j], suite->workloads[i].values[space->size_axis]);
            if (default_seconds[j] <= GUARDED_CELL_SECONDS && far < nearest &&
                distance(space, &suite->workloads[i], &resized) == 0) {
                nearest = far;
                history->guard_cells[history->cells[i]] = history->cells[j];
            }
        }
    }
}

size_t guard_cell_of(const struct history *history, const struct workload *input) {
    /* Further away, a rule can end between the two. The inputs of large cells are a third of their size. */
    double nearest = log(5);
    size_t cell = history->cell_count;
    for (size_t i = 0; i < history->suite->count; i++) {
        double far = distance(history->target->space, input, &history->suite->workloads[i]);
        if (far < nearest) {
            nearest = far;
            cell = history->cells[i];
        }
    }
    return cell;
}

double guard_margin(const struct history *history, const struct workload *input, double speedup) {
    return log(speedup) + log1p(guard_limit_at(&history->limits, input));
}

void guard_margins_add(const struct history *history, struct observation *observation,
                       const struct workload *input, double speedup) {
    size_t anywhere = history->cell_count;
    if (!observation->guard_margins) {
        observation->guard_margins = xcalloc(anywhere + 1, sizeof *observation->guard_margins);
        for (size_t cell = 0; cell <= anywhere; cell++)
            observation->guard_margins[cell] = NAN;
    }
    float margin = (float)guard_margin(history, input, speedup);
    float *in_cell = &observation->guard_margins[guard_cell_of(history, input)];
    *in_cell = fminf(*in_cell, margin);
    observation->guard_margins[anywhere] = fminf(observation->guard_margins[anywhere], margin);
    const struct space *space = history->target->space;
    const struct numbers *sizes = &history->suite->axes[space->size_axis];
    for (size_t i = 0; margin < 0 && i < sizes->count; i++) {
        if (stands_in_for(history->target, input, sizes->items[i])) {
            const struct workload larger = workload_resized(space, *input, sizes->items[i]);
            in_cell = &observation->guard_margins[guard_cell_of(history, &larger)];
            *in_cell = fminf(*in_cell, margin);
        }
    }
}

double guard_margin_in(const struct history *history, const struct observation *observation, size_t cell) {
    if (!observation->guard_margins)
        return NAN;
    return observation->guard_margins[cell < history->cell_count ? history->guard_cells[cell] : cell];
}

/* A policy that loses is of no use there, but the less it loses the likelier a neighbour holds, and the
 * strategy needs a slope to follow. */
double guard_trust(const struct history *history, const struct observation *observation, size_t cell) {
    const double untried = 0.6;
    double margin = guard_margin_in(history, observation, cell);
    if (isnan(margin))
        return history->has_guards ? untried : 1;
    return margin >= -GUARD_NOISE ? 1 : 0.5 * exp(margin / 0.1);
}

void history_cell_gains(const struct history *history, const struct observation *observation, double *gains) {
    const double noise = 0.01;
    double allowed = log(lowest_speedup(history->aims.max_regression)) - noise;
    for (size_t cell = 0; cell < history->cell_count; cell++)
        gains[cell] =
            observation->failed || guard_margin_in(history, observation, cell) < -GUARD_NOISE ? -INFINITY : 0;
    for (size_t w = 0; w < history->suite->count; w++) {
        double weight = history->goals[0].weights[w];
        if (observation->gains[w] + history->leeway[w] >= allowed)
            gains[history->cells[w]] += weight * observation->gains[w];
        else if (weight > 0 || !isnan(observation->gains[w]))
            gains[history->cells[w]] = -INFINITY;
    }
    for (size_t cell = 0; cell < history->cell_count; cell++)
        gains[cell] *= gains[cell] > 0 ? guard_trust(history, observation, cell) : 1;
}
