#include "tuner/confirm/weak_spots.h"

#include "tuner/space/axes.h"
#include "tuner/space/stand_ins.h"

#include <math.h>

/* One that is too costly gives way to its stand-in. */
static void add(struct weak_spots *spots, const struct guard_source *source, struct workload input,
                bool is_required) {
    shrink_to_stand_in(source->target, &input);
    if (guard_input_suits(source, &input))
        *APPEND(spots->items, spots->count) = (struct weak_spot){input, is_required};
}

/* Among those in the rule that have all these guards. Null if there is none. */
static const struct timed_input *worst_of(const struct guard_source *source, struct timed_inputs known,
                                          const struct rule *rule, guard_set guards) {
    const struct timed_input *worst = NULL;
    for (size_t i = 0; i < known.count; i++) {
        const struct timed_input *timed = &known.items[i];
        if ((!worst || timed->margin < worst->margin) && rule_applies(rule, &timed->input) &&
            (guards_of(source->target->space, source->suite, &timed->input) & guards) == guards)
            worst = timed;
    }
    return worst;
}

/* False for a guard that is a range of sizes or other counts. */
static bool put_guard(const struct space *space, size_t guard, struct workload *input) {
    const struct guard *item = &space->guards[guard];
    if (!item->values.count || axis_counts(&space->axes[item->axis]))
        return false;
    input->values[item->axis] = item->values.items[0];
    return true;
}

/* The rule's largest size, at the top or the bottom of its other counts. */
static struct workload at_largest(const struct guard_source *source, const struct rule *rule, bool at_the_top,
                                  struct workload input) {
    const struct space *space = source->target->space;
    for (size_t axis = 0; axis < space->axis_count; axis++) {
        if (!axis_counts(&space->axes[axis]))
            continue;
        const double top = fmin((double)rule->up_to[axis], guard_input_top(space, source->suite, axis));
        const double bottom = fmax((double)rule->above[axis] + 1, source->suite->axes[axis].items[0]);
        input.values[axis] = at_the_top || axis == space->size_axis ? top : fmin(bottom, top);
    }
    return input;
}

/* Only where it is this guard that makes the input too costly. */
static void add_stand_in(struct weak_spots *spots, const struct guard_source *source, size_t guard,
                         struct workload input) {
    const struct space *space = source->target->space;
    const size_t axis = space->guards[guard].axis;
    if (!put_guard(space, guard, &input) || !shrink_to_stand_in(source->target, &input))
        return;
    struct workload unguarded = input;
    unguarded.values[axis] = source->suite->workloads[0].values[axis];
    if (is_affordable(source->target, unguarded, 2 * input.values[space->size_axis]))
        add(spots, source, input, true);
}

struct weak_spots weak_spots_of(struct guard_source *source, const struct rule *rule,
                                struct timed_inputs known) {
    const struct space *space = source->target->space;
    const struct rule everywhere = rule_for_everything(0);
    const struct timed_input *inside = worst_of(source, known, rule, 0);
    const struct timed_input *anywhere = worst_of(source, known, &everywhere, 0);
    struct weak_spots spots = {0};
    for (size_t guard = 0; guard < space->guard_count; guard++) {
        const struct timed_input *loss = worst_of(source, known, &everywhere, (guard_set)1 << guard);
        if (loss && loss->margin < 1) {
            struct workload moved = loss->input;
            guard_input_move(source, rule, NEAREST, &moved);
            if (rule_applies(rule, &moved))
                add(&spots, source, moved, false);
        }
        for (int top = 0; top < 2; top++) {
            add_stand_in(&spots, source, guard, at_largest(source, rule, top, source->suite->workloads[0]));
            if (anywhere)
                add_stand_in(&spots, source, guard, at_largest(source, rule, top, anywhere->input));
        }
    }
    for (size_t guard = 0; inside && guard < space->guard_count; guard++) {
        struct workload varied = inside->input;
        if (put_guard(space, guard, &varied))
            add(&spots, source, varied, false);
    }
    return spots;
}
