#include "tuner/space/guard_inputs.h"

#include "tuner/space/axes.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_TRIES = 200 }; /* The shipped spaces allow a tenth of all draws, or more. */

struct numbers declared_values(const struct space *space, const struct suite *suite, size_t axis) {
    const struct numbers *sources[] = {&suite->axes[axis], &space->axes[axis].values,
                                       &space->axes[axis].probes};
    struct numbers values = {0};
    for (size_t i = 0; i < (axis_counts(&space->axes[axis]) ? COUNT_OF(sources) : 1); i++)
        for (size_t j = 0; j < sources[i]->count; j++)
            numbers_insert(&values, sources[i]->items[j]);
    return values;
}

/* Whole numbers, as many in each octave. */
static double log_uniform(struct rng *rng, double low, double high) {
    return fmin(floor(low * pow((high + 1) / low, rng_unit(rng))), high);
}

static double any_of(struct rng *rng, const struct numbers *values) {
    return values->items[rng_below(rng, values->count)];
}

/* Larger sizes than the declared ones may not fit in memory. */
double guard_input_top(const struct space *space, const struct suite *suite, size_t axis) {
    struct numbers declared = declared_values(space, suite, axis);
    assert(declared.count > 0); /* The suite has a value on every axis. */
    double top = (axis == space->size_axis ? 1 : 2) * declared.items[declared.count - 1];
    free(declared.items);
    return top;
}

/* Programs like powers of two, and kernels change their ways there, so some draws are at or beside one. */
static double draw_count(struct guard_source *source, size_t axis) {
    const double at_a_power = 0.15;
    const struct space *space = source->target->space;
    struct numbers declared = declared_values(space, source->suite, axis);
    double low = declared.items[0];
    /* Smaller sizes are a guard of their own. */
    double value = log_uniform(&source->rng, axis == space->size_axis ? fmin(low, 1024) : ceil(low / 4),
                               guard_input_top(space, source->suite, axis));
    free(declared.items);
    if (rng_unit(&source->rng) < at_a_power)
        value = fmax(1, exp2(floor(log2(value))) + (double)rng_below(&source->rng, 3) - 1);
    return value;
}

void guard_input_apply(struct guard_source *source, size_t guard, struct workload *input) {
    const struct guard *item = &source->target->space->guards[guard];
    if (item->is_range)
        input->values[item->axis] = log_uniform(&source->rng, item->values.items[0], item->values.items[1]);
    else if (item->values.count)
        input->values[item->axis] = any_of(&source->rng, &item->values);
}

void guard_input_jitter(struct guard_source *source, size_t axis, double factor, struct workload *input) {
    double value = round(input->values[axis] * pow(factor, 2 * rng_unit(&source->rng) - 1));
    input->values[axis] = value < 16 ? fmax(1, value) : 2 * floor(value / 2) + 1;
}

bool guard_input_is_special(const struct guard_source *source, size_t axis, const struct workload *input) {
    const struct formulas *special = &source->target->space->special_calls;
    for (const struct formula *call = special->items; call < special->items + special->count; call++)
        if (expr_reads(call->expr, SLOT_FIRST_AXIS + (int)axis) &&
            workload_meets(source->target, input, call))
            return true;
    return false;
}

/* A draw among all counts would hardly ever hit a special one, so those take every other draw. */
static bool draw_special(struct guard_source *source, size_t axis, struct workload *input) {
    struct numbers declared = declared_values(source->target->space, source->suite, axis);
    size_t count = 0;
    for (size_t i = 0; i < declared.count; i++) {
        input->values[axis] = declared.items[i];
        if (guard_input_is_special(source, axis, input))
            declared.items[count++] = declared.items[i];
    }
    declared.count = count;
    const bool is_drawn = count && rng_below(&source->rng, 2);
    if (is_drawn)
        input->values[axis] = any_of(&source->rng, &declared);
    free(declared.items);
    return is_drawn;
}

/* The more guards an axis has, the more often it takes one: of n guards, in n draws of n + 2. Sizes below the
 * declared ones take an eighth, since little differs among them. */
static void draw_axis(struct guard_source *source, size_t axis, struct workload *input) {
    const struct space *space = source->target->space;
    size_t guards[MAX_GUARDS];
    size_t count = 0;
    for (size_t i = SIZES_GUARD + 1; i < space->guard_count; i++)
        if (space->guards[i].axis == axis && (source->guards >> i & 1U))
            guards[count++] = i;
    size_t choice = rng_below(&source->rng, count + (axis == space->size_axis ? 7 : 2));
    if (choice < count)
        guard_input_apply(source, guards[choice], input);
    else if (!axis_counts(&space->axes[axis]))
        input->values[axis] = any_of(&source->rng, &source->suite->axes[axis]);
    else if (!draw_special(source, axis, input))
        input->values[axis] = draw_count(source, axis);
}

bool guard_input_suits(const struct guard_source *source, const struct workload *input) {
    const struct space *space = source->target->space;
    return input->values[space->size_axis] <= guard_input_top(space, source->suite, space->size_axis) &&
           workload_allowed(source->target, input) &&
           workload_satisfies(source->target, input, &space->guard_constraints) &&
           !(guards_of(space, source->suite, input) & ~source->guards);
}

bool guard_input_draw(struct guard_source *source, struct workload *input) {
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
        *input = (struct workload){0};
        for (size_t axis = 0; axis < source->target->space->axis_count; axis++)
            draw_axis(source, axis, input);
        if (guard_input_suits(source, input))
            return true;
    }
    return false;
}

bool guard_input_vary(struct guard_source *source, struct workload *input) {
    const struct space *space = source->target->space;
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
        struct workload varied = *input;
        for (int change = 0; change < 2; change++) {
            size_t axis = rng_below(&source->rng, space->axis_count);
            if (axis_counts(&space->axes[axis]))
                guard_input_jitter(source, axis, 3, &varied);
            else
                draw_axis(source, axis, &varied);
        }
        if (!workload_equal(&varied, input) && guard_input_suits(source, &varied)) {
            *input = varied;
            return true;
        }
    }
    return false;
}

bool guard_input_move(struct guard_source *source, const struct rule *rule, enum placement placement,
                      struct workload *input) {
    const struct space *space = source->target->space;
    for (size_t axis = 0; axis < space->axis_count; axis++) {
        if (!rule->above[axis] && rule->up_to[axis] == NO_UPPER_BOUND)
            continue;
        double *value = &input->values[axis];
        double low = (double)rule->above[axis] + 1;
        double high = fmin((double)rule->up_to[axis], guard_input_top(space, source->suite, axis));
        if (low > high)
            return false;
        if (placement == AT_A_CORNER)
            *value = rng_below(&source->rng, 2) ? low : high;
        else if (*value < low || *value > high)
            *value =
                placement == NEAREST ? fmax(low, fmin(*value, high)) : log_uniform(&source->rng, low, high);
    }
    return guard_input_suits(source, input);
}
