#include "tuner/choice/guarding.h"

#include "tuner/base/hash.h"
#include "tuner/space/guard_inputs.h"
#include "tuner/space/stand_ins.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double limit_of(const struct limits *limits, const struct guard_timing *timing) {
    return (timing->is_drawn ? guard_limit_at : limit_at)(limits, &timing->workload);
}

bool guard_timing_loses(const struct limits *limits, const struct guard_timing *timing) {
    return loss_of(timing->measurement->speedup) > limit_of(limits, timing);
}

static void keep_worse(const struct measurement **worst, const struct measurement *measurement) {
    if (!*worst || measurement->speedup < (*worst)->speedup)
        *worst = measurement;
}

static bool read_timing(const struct limits *limits, const struct trial *trial, size_t index,
                        struct guard_timing *timing) {
    *timing = (struct guard_timing){&trial->measurements[index], .is_drawn = trial->stage != STAGE_CONFIRM};
    return workload_read(limits->space, timing->measurement->workload, &timing->workload);
}

static void add_timings(struct guarding *guarding, const struct limits *limits, const struct rules *rules,
                        const struct trial *trial, bool is_audit) {
    for (size_t i = 0; i < trial->measurement_count; i++) {
        struct guard_timing timing;
        if (read_timing(limits, trial, i, &timing) &&
            rules_choose(rules, &timing.workload) < rules->policy_count) {
            timing.is_audit = is_audit;
            *APPEND(guarding->timings, guarding->count) = timing;
        }
    }
}

/* A stand-in's loss counts in each octave of the rules' larger sizes. The measurement keeps its name. */
static void add_stood_in_for(struct guarding *guarding, const struct target *target,
                             const struct limits *limits, const struct rules *rules,
                             struct guard_timing loss) {
    const struct workload input = loss.workload;
    const size_t axis = target->space->size_axis;
    for (const struct rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        const int64_t top =
            (int64_t)fmin((double)rule->up_to[axis], guard_input_top(target->space, limits->suite, axis));
        for (int64_t size = rule->above[axis] + 1; size < 2 * top; size *= 2) {
            loss.workload = workload_resized(target->space, input, fmin((double)size, (double)top));
            if (rule_applies(rule, &loss.workload) &&
                stands_in_for(target, &input, loss.workload.values[axis]))
                *APPEND(guarding->timings, guarding->count) = loss;
        }
    }
}

static void add_stand_in_losses(struct guarding *guarding, const struct target *target,
                                const struct limits *limits, const struct rules *rules,
                                const struct trial *trial) {
    for (size_t i = 0; target->space->guard_constraints.count && i < trial->measurement_count; i++) {
        struct guard_timing timing;
        if (read_timing(limits, trial, i, &timing) && guard_timing_loses(limits, &timing))
            add_stood_in_for(guarding, target, limits, rules, timing);
    }
}

/* The last timing of a workload takes the place of the first. But a confirmation has far more samples than a
 * guard input, so nothing replaces its timings. */
static void keep_one_for_each_workload(struct guarding *guarding) {
    const size_t slot_count = 2 * guarding->count + 1;
    size_t *slots = xcalloc(slot_count, sizeof *slots); /* A hash table of places, counted from one. */
    struct guard_timing *timings = guarding->timings;
    size_t kept = 0;
    for (size_t i = 0; i < guarding->count; i++) {
        const struct workload *workload = &timings[i].workload;
        size_t at = hash_number(workload->values, sizeof workload->values) % slot_count;
        while (slots[at] && !workload_equal(&timings[slots[at] - 1].workload, workload))
            at = (at + 1) % slot_count;
        if (!slots[at]) {
            timings[kept] = timings[i];
            slots[at] = ++kept;
        } else if (timings[slots[at] - 1].is_drawn) {
            timings[slots[at] - 1] = timings[i];
        }
    }
    guarding->count = kept;
    free(slots);
}

static void summarise(struct guarding *guarding, const struct limits *limits) {
    for (const struct guard_timing *timing = guarding->timings; timing < guarding->timings + guarding->count;
         timing++) {
        const struct measurement *measurement = timing->measurement;
        double limit = limit_of(limits, timing);
        guard_set guards = guards_of(limits->space, limits->suite, &timing->workload) | 1U << SIZES_GUARD;
        if (limit == limits->max_regression)
            keep_worse(&guarding->worst, measurement);
        else if (loss_of(measurement->speedup) > limit)
            guarding->breaks_own_limit = true;
        else if (loss_of(measurement->speedup) > limits->max_regression)
            keep_worse(&guarding->excused, measurement);
        guarding->drawn += timing->is_drawn;
        guarding->audited += timing->is_audit;
        guarding->covered |= timing->is_drawn ? guards : 0;
        guarding->audit_covered |= timing->is_audit ? guards : 0;
        if (timing->is_audit)
            keep_worse(&guarding->audit_worst, measurement);
    }
}

static const struct trial *latest(const struct trials *trials, enum stage stage, const char *name) {
    const struct trial *found = NULL;
    for (const struct trial *trial = trials->items; trial < trials->items + trials->count; trial++)
        if (trial->stage == stage && trial->status != STATUS_SKIPPED && strcmp(trial->policy, name) == 0)
            found = trial;
    return found;
}

static struct other_build judge_build(const struct limits *limits, const struct rules *rules,
                                      enum stage stage, const struct trials *trials) {
    struct other_build build = {.is_checked = true};
    for (size_t policy = 0; policy < rules->policy_count; policy++) {
        char *name = policy_text(limits->space, &rules->policies[policy]);
        const struct trial *trial = latest(trials, stage, name);
        free(name);
        build.is_checked &= trial != NULL;
        build.losers |= trial && trial->status != STATUS_OK ? 1U << policy : 0;
        for (size_t i = 0; trial && i < trial->measurement_count; i++) {
            struct guard_timing timing;
            if (trial->measurements[i].speedup < 1 && read_timing(limits, trial, i, &timing) &&
                rules_choose(rules, &timing.workload) == policy && guard_timing_loses(limits, &timing)) {
                build.losers |= 1U << policy;
                keep_worse(&build.worst, timing.measurement);
            }
        }
    }
    return build;
}

void guarding_init(struct guarding *guarding, const struct target *target, const struct limits *limits,
                   const struct rules *rules, const struct trial *confirmation, const char *name,
                   const struct trials *trials) {
    const struct trial *audit = latest(trials, STAGE_AUDIT, name);
    *guarding = (struct guarding){0};
    add_timings(guarding, limits, rules, confirmation, false);
    for (const struct trial *trial = trials->items; trial < trials->items + trials->count; trial++) {
        if ((trial->stage == STAGE_GUARD || trial->stage == STAGE_AUDIT) &&
            strcmp(trial->policy, name) == 0) {
            add_timings(guarding, limits, rules, trial, trial == audit);
            if (confirmation->kind == KIND_DISPATCH)
                add_stand_in_losses(guarding, target, limits, rules, trial);
        }
    }
    keep_one_for_each_workload(guarding);
    summarise(guarding, limits);
    for (size_t i = 0; i < OTHER_BUILDS; i++)
        guarding->builds[i] = judge_build(limits, rules, (enum stage)(STAGE_RDC + i), trials);
}

void guarding_free(struct guarding *guarding) {
    free(guarding->timings);
    *guarding = (struct guarding){0};
}

/* Each turn takes the guard that has a part in most of the losses that are left. */
guard_set guarding_culprits(const struct guarding *guarding, const struct limits *limits) {
    for (guard_set culprits = 0;;) {
        size_t losses[MAX_GUARDS] = {0};
        size_t most = SIZES_GUARD;
        for (const struct guard_timing *timing = guarding->timings;
             timing < guarding->timings + guarding->count; timing++) {
            guard_set guards = guards_of(limits->space, limits->suite, &timing->workload);
            if (!guard_timing_loses(limits, timing) || (timing->is_drawn && (guards & culprits)))
                continue;
            if (!timing->is_drawn || !guards)
                return 0;
            if (guards == 1U << SIZES_GUARD)
                return guards_all(limits->space);
            for (size_t i = 0; i < limits->space->guard_count; i++) {
                losses[i] += guards >> i & 1U;
                most = losses[i] > losses[most] ? i : most;
            }
        }
        if (!losses[most])
            return culprits;
        culprits |= (guard_set)1 << most;
    }
}
