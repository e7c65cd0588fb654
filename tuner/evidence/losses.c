#include "tuner/evidence/losses.h"

#include "tuner/evidence/timings.h"
#include "tuner/space/stand_ins.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void admit_data_files(const struct evidence *evidence, const struct target *target) {
    const struct studies *studies = &evidence->rows.studies;
    for (const struct study *study = studies->items; study < studies->items + studies->count; study++) {
        struct suite suite;
        if (!strstr(study->axes, "data="))
            continue;
        suite_init(&suite, target, study->axes, "", &(struct error){0});
        suite_free(&suite);
    }
}

bool trial_rules(const struct target *target, const struct trial *trial, struct rules *rules,
                 struct error *error) {
    *rules = rules_for_policy(&(struct policy){0});
    return trial->kind == KIND_POLICY ? policy_parse(target, trial->policy, &rules->policies[0], error)
                                      : rules_parse(target, trial->policy, rules, error);
}

/* Null where CUB's default ran. */
static const struct policy *policy_at(const struct rules *rules, const struct workload *workload) {
    size_t used = rules_choose(rules, workload);
    return used < rules->policy_count ? &rules->policies[used] : NULL;
}

bool policy_loss_applies(const struct policy_losses *losses, const struct policy_loss *loss,
                         const struct rules *rules) {
    const size_t axis = losses->size_axis;
    struct workload input = loss->workload;
    for (size_t i = 0;; i++) {
        const struct policy *used = policy_at(rules, &input);
        if (used && policy_equal(used, &loss->policy))
            return true;
        if (!loss->is_stand_in || i == rules->count)
            return false;
        input.values[axis] = fmax(2 * loss->workload.values[axis], (double)rules->items[i].above[axis] + 1);
    }
}

/* `timings` are all of one workload. */
static void add_losses(struct policy_losses *losses, const struct evidence *evidence,
                       const struct target *target, const struct rules *rules_by_record,
                       struct timing_list timings, double tolerated) {
    const struct space *space = target->space;
    for (const struct timing *timing = timings.items; timing < timings.items + timings.count; timing++) {
        struct workload workload;
        if (loss_of(timing->measurement->speedup) <= tolerated ||
            !workload_read(space, timing->measurement->workload, &workload))
            continue;
        const struct policy *policy =
            policy_at(&rules_by_record[timing->record - evidence->records], &workload);
        for (const struct timing *other = timings.items; policy && other < timings.items + timings.count;
             other++) {
            const struct policy *its =
                policy_at(&rules_by_record[other->record - evidence->records], &workload);
            if (its && policy_equal(its, policy) && timing_replaces(*other, *timing, false))
                policy = NULL;
        }
        if (policy)
            *APPEND(losses->items, losses->count) = (struct policy_loss){
                *timing, workload, *policy,
                timing->record->trial->stage >= STAGE_GUARD && is_stand_in(target, &workload)};
    }
}

struct policy_losses policy_losses_collect(const struct evidence *evidence, const struct target *target,
                                           double tolerated) {
    struct policy_losses losses = {.size_axis = target->space->size_axis};
    struct timing_list all = {0};
    struct rules *rules = xcalloc(evidence->count + 1, sizeof *rules);
    admit_data_files(evidence, target);
    for (size_t i = 0; i < evidence->count; i++) {
        const struct record *record = &evidence->records[i];
        if (record->trial->measurement_count && record->trial->stage < STAGE_RDC &&
            evidence_counts(evidence, record) &&
            trial_rules(target, record->trial, &rules[i], &(struct error){0}))
            timings_add_standing(&all, record);
    }
    timings_sort(&all);
    for (size_t first = 0, count = 0; first < all.count; first += count) {
        count = timings_of_one_workload(&all, first);
        add_losses(&losses, evidence, target, rules, (struct timing_list){all.items + first, count},
                   tolerated);
    }
    free(all.items);
    free(rules);
    return losses;
}
