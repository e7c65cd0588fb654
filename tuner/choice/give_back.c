#include "tuner/choice/give_back.h"

#include "tuner/stats/score.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A cut leaves at most two pieces along each axis. */
enum { MOST_PIECES = MAX_RULES - 1 + 2 * MAX_DISPATCH_AXES };

struct cut {
    const struct guarding *guarding;
    const struct limits *limits;
    struct rule pieces[MOST_PIECES];
    size_t count;
};

static bool holds_in(const struct cut *cut, const struct rule *rule, const struct guard_timing *timing) {
    return rule_applies(rule, &timing->workload) && !guard_timing_loses(cut->limits, timing);
}

/* What the rule adds to the log score. Timings outside the suite break ties. */
static double worth(const struct cut *cut, const struct rule *rule) {
    const double untuned_weight = 1e-4;
    const struct suite *suite = cut->limits->suite;
    double sum = 0;
    for (size_t i = 0; i < cut->guarding->count; i++) {
        const struct guard_timing *timing = &cut->guarding->timings[i];
        size_t position = suite_find(suite, &timing->workload);
        if (holds_in(cut, rule, timing))
            sum += (position < suite->count ? suite->weights[position] : untuned_weight) *
                   log(timing->measurement->speedup);
    }
    return sum;
}

static void keep_piece(struct cut *cut, struct rule piece, size_t axis) {
    if (piece.up_to[axis] - piece.above[axis] > 1 && worth(cut, &piece) > 0)
        cut->pieces[cut->count++] = piece;
}

static int64_t power_below(double value) {
    return value > 1 ? (int64_t)exp2(ceil(log2(value)) - 1) : 0;
}

/* Keeps what lies below and above the loss along the axis, and narrows the rule to what is left. The pieces
 * end at powers of two, and reach no further than the octave of a timing that holds. */
static void cut_along(struct cut *cut, struct rule *rule, size_t axis, double loss) {
    int64_t low = power_below(loss);
    int64_t high = low ? 2 * low : 1;
    int64_t below = 0;
    int64_t above = NO_UPPER_BOUND;
    for (size_t i = 0; i < cut->guarding->count; i++) {
        const struct guard_timing *timing = &cut->guarding->timings[i];
        int64_t octave = power_below(timing->workload.values[axis]);
        if (!holds_in(cut, rule, timing))
            continue;
        if (octave < low && 2 * octave > below)
            below = 2 * octave;
        if (octave >= high && octave < above)
            above = octave;
    }
    struct rule piece = *rule;
    if (below > rule->above[axis]) {
        piece.up_to[axis] = rule->above[axis] = below;
        keep_piece(cut, piece, axis);
    }
    piece = *rule;
    if (above < rule->up_to[axis]) {
        piece.above[axis] = rule->up_to[axis] = above;
        keep_piece(cut, piece, axis);
    }
}

static void drop_least(struct cut *cut) {
    size_t least = 0;
    for (size_t i = 1; i < cut->count; i++)
        least = worth(cut, &cut->pieces[i]) < worth(cut, &cut->pieces[least]) ? i : least;
    memmove(cut->pieces + least, cut->pieces + least + 1, (--cut->count - least) * sizeof *cut->pieces);
}

/* Of the first rule that applies to the loss. */
static void cut_out(struct rules *rules, struct cut cut, const struct workload *loss) {
    const struct space *space = cut.limits->space;
    bool is_cut = false;
    for (size_t i = 0; i < rules->count; i++) {
        struct rule rule = rules->items[i];
        if (is_cut || !rule_applies(&rule, loss)) {
            cut.pieces[cut.count++] = rule;
            continue;
        }
        is_cut = true;
        for (size_t axis = space->axis_count; axis-- > 0;)
            if (space->axes[axis].argument)
                cut_along(&cut, &rule, axis, loss->values[axis]);
    }
    assert(is_cut && cut.count <= MOST_PIECES);
    while (cut.count > MAX_RULES)
        drop_least(&cut);
    rules->count = cut.count;
    memcpy(rules->items, cut.pieces, cut.count * sizeof *cut.pieces);
}

static void drop_unused_policies(struct rules *rules) {
    const struct rules before = *rules;
    rules->policy_count = 0;
    for (size_t i = 0; i < rules->count; i++)
        rules->items[i].policy = rules_number_policy(rules, &before.policies[before.items[i].policy]);
}

const struct measurement *rules_give_back(struct rules *rules, const struct guarding *guarding,
                                          const struct limits *limits) {
    const struct measurement *worst = NULL;
    for (const struct guard_timing *timing = guarding->timings; timing < guarding->timings + guarding->count;
         timing++) {
        if (!guard_timing_loses(limits, timing))
            continue;
        worst = !worst || timing->measurement->speedup < worst->speedup ? timing->measurement : worst;
        while (rules_choose(rules, &timing->workload) < rules->policy_count)
            cut_out(rules, (struct cut){.guarding = guarding, .limits = limits}, &timing->workload);
    }
    drop_unused_policies(rules);
    return worst;
}

struct trial trial_given_back(const struct trial *confirmation, const struct rules *rules,
                              const struct limits *limits) {
    const struct space *space = limits->space;
    struct trial trial = trial_copy(confirmation);
    free(trial.policy);
    trial.policy = rules_text(space, rules);
    for (struct measurement *m = trial.measurements; m < trial.measurements + trial.measurement_count; m++) {
        struct workload workload;
        if (!workload_read(space, m->workload, &workload) ||
            rules_choose(rules, &workload) < rules->policy_count)
            continue;
        m->seconds = m->default_seconds;
        m->speedup = m->low = m->high = 1;
        m->temp_bytes = m->default_temp_bytes;
        m->samples.count = 0;
        samples_add(&m->samples, &m->default_samples);
    }
    trial.temp_bytes = 0;
    trial_set_score(&trial, space, limits->suite);
    return trial;
}
