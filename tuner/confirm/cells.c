#include "tuner/confirm/cells.h"

#include "tuner/space/axes.h"
#include "tuner/space/guard_inputs.h"
#include "tuner/space/stand_ins.h"

#include <math.h>
#include <stdlib.h>

/* All inputs outside the suite together weigh this much, and the suite 1: enough to carry a rule as far as
 * its gain goes, and too little to decide between policies. */
static const double untuned_weight = 0.2;
/* In log speed-up. A rule is not carried into cells that gain less, or of which nothing is known. */
static const double least_gain = 0.02;
/* Nor does one odd input on which the default is very slow buy a policy its place. */
static const double most_gain = 0.5;

bool cells_reach(const struct target_session *session, size_t axis, double value) {
    const double factor = 4;
    const struct space *space = session->target->space;
    const struct numbers *usual = &space->axes[axis].values;
    const struct numbers *tuned = &session->suite->axes[axis];
    double low = tuned->items[0] / factor;
    double high = tuned->items[tuned->count - 1] * factor;
    return axis == space->size_axis || ((value >= low || usual->items[0] >= low) &&
                                        (value <= high || usual->items[usual->count - 1] <= high));
}

/* Speed levels off with size, so the last cell of that axis is open. Other axes may hold surprises beyond
 * what can be measured, and the last cell, where that lies, stays the default's. */
static struct numbers edges_of(const struct target_session *session, size_t axis) {
    const double least_size = 1024; /* Below it, a call costs its launches and little else. */
    const struct space *space = session->target->space;
    struct numbers declared = declared_values(space, session->suite, axis);
    numbers_insert(&declared, guard_input_top(space, session->suite, axis));
    /* A kernel changes its ways at a threshold, and a tuned value just above one may gain far more than
     * its neighbours below. Their losses should not cost it that. Sizes have thresholds near a tile's. */
    for (size_t i = 0; i < session->suite->axes[axis].count; i++) {
        double tuned = session->suite->axes[axis].items[i];
        bool has_thresholds = axis != space->size_axis ? tuned >= 32 : tuned > least_size && tuned <= 1 << 15;
        for (int eighths = 6; eighths < 8 && has_thresholds; eighths++)
            numbers_insert(&declared, floor(tuned * eighths / 8));
    }
    struct numbers edges = fit_edges(&declared, axis == space->size_axis ? least_size : 2);
    if (axis == space->size_axis && edges.count)
        edges.count--;
    free(declared.items);
    return edges;
}

/* The cell's lowest or highest value on one side. */
static double end_of(const struct cells *cells, size_t cell, size_t side, bool highest) {
    const struct fit_lattice *lattice = &cells->lattice;
    const struct numbers *edges = &lattice->edges[side];
    size_t at = side ? cell % (lattice->edges[1].count + 1) : cell / (lattice->edges[1].count + 1);
    if (!highest)
        return at ? edges->items[at - 1] + 1 : 1;
    return at < edges->count
               ? edges->items[at]
               : guard_input_top(cells->session->target->space, cells->session->suite, lattice->axes[side]);
}

static bool can_hold_inputs(const struct cells *cells, size_t cell, size_t sides) {
    const struct target_session *session = cells->session;
    const struct guard_source source = {session->target, session->suite, .guards = ~(guard_set)0};
    for (size_t side = 0; side < sides; side++)
        if (end_of(cells, cell, side, false) > end_of(cells, cell, side, true) ||
            !cells_reach(session, cells->lattice.axes[side], end_of(cells, cell, side, true)))
            return false;
    for (size_t i = 0; i < session->suite->count << sides; i++) {
        struct workload corner = session->suite->workloads[i >> sides];
        for (size_t side = 0; side < sides; side++)
            corner.values[cells->lattice.axes[side]] = end_of(cells, cell, side, i >> side & 1U);
        if (guard_input_suits(&source, &corner))
            return true;
    }
    return false;
}

static bool last_size_has_inputs(const struct cells *cells, size_t side, size_t sides) {
    const struct fit_lattice *lattice = &cells->lattice;
    const struct numbers *edges = &lattice->edges[side];
    for (size_t cell = 0; cell < fit_cell_count(lattice); cell++)
        if (end_of(cells, cell, side, false) > edges->items[edges->count - 1] &&
            can_hold_inputs(cells, cell, sides))
            return true;
    return false;
}

void cells_init(struct cells *cells, const struct target_session *session) {
    const struct space *space = session->target->space;
    struct fit_lattice *lattice = &cells->lattice;
    size_t sides = 0;
    *cells = (struct cells){.session = session};
    for (size_t axis = 0; axis < space->axis_count; axis++) {
        if (space->axes[axis].argument) {
            lattice->axes[sides] = axis;
            lattice->edges[sides++] = edges_of(session, axis);
        }
    }
    /* Sizes too costly for guard inputs join the largest that are not. */
    for (size_t side = 0; side < sides; side++)
        while (lattice->axes[side] == space->size_axis && lattice->edges[side].count &&
               !last_size_has_inputs(cells, side, sides))
            lattice->edges[side].count--;
    size_t count = fit_cell_count(lattice);
    lattice->gains = xcalloc(MAX_FIT_POLICIES * count, sizeof *lattice->gains);
    cells->sums = xcalloc(MAX_FIT_POLICIES * count, sizeof *cells->sums);
    cells->counts = xcalloc(MAX_FIT_POLICIES * count, sizeof *cells->counts);
    cells->has_inputs = xcalloc(count, sizeof *cells->has_inputs);
    for (size_t cell = 0; cell < count; cell++)
        cells->has_inputs[cell] = can_hold_inputs(cells, cell, sides);
    for (size_t i = 0; i < session->suite->count; i++)
        cells->has_inputs[fit_cell_of(lattice, &session->suite->workloads[i])] = true;
}

void cells_free(struct cells *cells) {
    free(cells->lattice.edges[0].items);
    free(cells->lattice.edges[1].items);
    free(cells->lattice.gains);
    free(cells->has_inputs);
    free(cells->sums);
    free(cells->counts);
}

void cells_begin(struct cells *cells, const struct policy *policies, size_t count) {
    size_t cell_count = fit_cell_count(&cells->lattice);
    cells->lattice.policies = policies;
    cells->lattice.policy_count = count;
    for (size_t i = 0; i < count * cell_count; i++) {
        cells->lattice.gains[i] = cells->has_inputs[i % cell_count] ? 0 : NAN;
        cells->sums[i] = 0;
        cells->counts[i] = 0;
    }
}

void cells_add(struct cells *cells, size_t policy, const struct workload *workload, double speedup) {
    const struct suite *suite = cells->session->suite;
    size_t at = policy * fit_cell_count(&cells->lattice) + fit_cell_of(&cells->lattice, workload);
    size_t position = suite_find(suite, workload);
    cells->lattice.gains[at] += (position < suite->count ? suite->weights[position] : 0) * log(speedup);
    cells->sums[at] += fmin(log(speedup), most_gain);
    cells->counts[at]++;
}

void cells_add_guard_loss(struct cells *cells, size_t policy, const struct workload *input) {
    const struct target *target = cells->session->target;
    const struct fit_lattice *lattice = &cells->lattice;
    cells_add(cells, policy, input, NAN);
    for (size_t side = 0; side < 2; side++) {
        const struct numbers *edges = &lattice->edges[side];
        for (size_t i = 0;
             lattice->axes[side] == target->space->size_axis && edges->count && i <= edges->count; i++) {
            const double size =
                i < edges->count ? edges->items[i]
                                 : guard_input_top(target->space, cells->session->suite, lattice->axes[side]);
            const struct workload larger = workload_resized(target->space, *input, size);
            if (stands_in_for(target, input, size))
                cells_add(cells, policy, &larger, NAN);
        }
    }
}

void cells_fit(struct cells *cells, size_t most_policies, struct rules *rules) {
    size_t cell_count = fit_cell_count(&cells->lattice);
    for (size_t i = 0; i < cells->lattice.policy_count * cell_count; i++) {
        double mean = cells->counts[i] ? cells->sums[i] / cells->counts[i] : 0;
        cells->lattice.gains[i] += untuned_weight / (double)cell_count * (mean - least_gain);
    }
    fit_rules(&cells->lattice, most_policies, rules);
}
