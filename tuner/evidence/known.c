#include "tuner/evidence/known.h"

#include "tuner/evidence/timings.h"
#include "tuner/stats/score.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_confirmation(const struct evidence *evidence, const struct record *record,
                            const char *policy) {
    return record->trial->stage == STAGE_CONFIRM && record->trial->status == STATUS_OK && record->is_chosen &&
           (!policy || strcmp(record->trial->policy, policy) == 0) && evidence_counts(evidence, record);
}

static size_t count_standing(const struct record *record) {
    size_t count = 0;
    for (size_t i = 0; i < record->trial->measurement_count; i++)
        count += record->stands[i];
    return count;
}

const struct record *known_basis(const struct evidence *evidence, const char *policy,
                                 const struct study *study, bool alone) {
    const struct record *basis = NULL;
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++) {
        if (!is_confirmation(evidence, record, policy) || record->study->origin != study->origin ||
            (alone ? record->study->id != study->id : strcmp(record->study->axes, study->axes) != 0))
            continue;
        size_t standing = count_standing(record);
        if (!basis || standing > count_standing(basis) ||
            (standing == count_standing(basis) && !(standing && record->trial->score > basis->trial->score)))
            basis = record;
    }
    return basis;
}

/* The standing timings of the policy or rules themselves, from the stages `first` to `last`. */
static void add_own(struct timing_list *list, const struct evidence *evidence, const char *policy,
                    enum stage first, enum stage last) {
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++) {
        const struct trial *trial = record->trial;
        if (trial->stage >= first && trial->stage <= last && strcmp(trial->policy, policy) == 0 &&
            evidence_counts(evidence, record))
            timings_add_standing(list, record);
    }
}

/* Within one run, a timing of the thing itself prevails, whichever came first. */
static void add_shared_losses(struct timing_list *list, const char *name, const struct rules *rules,
                              const struct policy_losses *losses) {
    const size_t own_count = list->count;
    for (const struct policy_loss *loss = losses->items; loss < losses->items + losses->count; loss++) {
        const struct timing timing = loss->timing;
        bool counts =
            policy_loss_applies(losses, loss, rules) && strcmp(timing.record->trial->policy, name) != 0;
        for (const struct timing *own = list->items; counts && own < list->items + own_count; own++)
            counts =
                strcmp(own->measurement->workload, timing.measurement->workload) != 0 ||
                !timing_replaces(*own, timing, strcmp(own->record->row->run, timing.record->row->run) == 0);
        if (counts)
            *APPEND(list->items, list->count) = timing;
    }
}

static struct trial without_timings(const struct trial *trial) {
    struct trial shallow = *trial;
    shallow.measurement_count = 0;
    return trial_copy(&shallow);
}

/* A timing of the search has no interval. */
static void add_measurement(struct trial *trial, struct timing timing) {
    struct measurement copy = measurement_copy(timing.measurement);
    if (timing.record->trial->stage != STAGE_CONFIRM && trial->stage == STAGE_CONFIRM && isnan(copy.low))
        copy.low = copy.high = copy.speedup;
    *APPEND(trial->measurements, trial->measurement_count) = copy;
}

/* What the standing timings of one workload come to. */
struct outcome_at {
    struct timing lowest;
    struct timing highest;
    bool is_confirmed; /* Or searched: no guard can be turned off to excuse it. */
    bool is_audited;
    struct timing first; /* It gives the workload its place. */
};

/* A recording adds no gain to what was measured here, nor the other way round. */
static bool is_admitted(const struct record *basis, struct timing timing) {
    return timing.record->is_chosen &&
           (timing.record->study->origin == basis->study->origin || timing.measurement->speedup < 1);
}

static struct outcome_at weigh(const struct timing *timings, size_t count, const struct record *basis,
                               const struct record *audit) {
    struct outcome_at outcome = {0};
    for (const struct timing *timing = timings; timing < timings + count; timing++) {
        if (!is_admitted(basis, *timing))
            continue;
        timing_keep_lower(&outcome.lowest, *timing);
        if (!outcome.highest.record || timing->measurement->speedup > outcome.highest.measurement->speedup)
            outcome.highest = *timing;
        outcome.is_confirmed |= timing->record->trial->stage <= STAGE_CONFIRM;
        outcome.is_audited |= timing->record == audit;
        if (!outcome.first.record || timing->record == basis)
            outcome.first = *timing;
    }
    return outcome;
}

struct outcomes {
    struct outcome_at *items;
    size_t count;
};

static int compare_places(const void *left, const void *right) {
    const struct timing *a = &((const struct outcome_at *)left)->first;
    const struct timing *b = &((const struct outcome_at *)right)->first;
    if (a->record != b->record)
        return a->record < b->record ? -1 : 1;
    return (a->measurement > b->measurement) - (a->measurement < b->measurement);
}

/* One for each workload, in the order in which they were timed. */
static struct outcomes weigh_all(struct timing_list *list, const struct record *basis,
                                 const struct record *audit) {
    struct outcomes outcomes = {0};
    timings_sort(list);
    for (size_t first = 0, count = 0; first < list->count; first += count) {
        count = timings_of_one_workload(list, first);
        const struct outcome_at outcome = weigh(list->items + first, count, basis, audit);
        if (outcome.lowest.record)
            *APPEND(outcomes.items, outcomes.count) = outcome;
    }
    if (outcomes.count)
        qsort(outcomes.items, outcomes.count, sizeof *outcomes.items, compare_places);
    return outcomes;
}

/* The last of that stage, unless there is a failure that no later check has made good. */
static const struct record *find_check(const struct evidence *evidence, const char *policy,
                                       enum stage stage) {
    const struct record *found = NULL;
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++)
        if (record->trial->stage == stage && record->trial->status != STATUS_SKIPPED && record->is_chosen &&
            strcmp(record->trial->policy, policy) == 0 && evidence_counts(evidence, record) &&
            (!found || found->trial->status == STATUS_OK || record_succeeds(record, found)))
            found = record;
    return found;
}

static void note_conflict(struct known *known, const struct outcome_at *outcome) {
    if (!timings_conflict(outcome->lowest, outcome->highest))
        return;
    if (!known->conflict_count++ ||
        outcome->lowest.measurement->speedup < known->conflict.low.measurement->speedup)
        known->conflict = (struct conflict){outcome->lowest, outcome->highest};
}

void known_init(struct known *known, const struct evidence *evidence, const struct record *basis,
                const struct rules *rules, const struct policy_losses *losses) {
    const char *name = basis->trial->policy;
    const struct record *audit = find_check(evidence, name, STAGE_AUDIT);
    struct timing_list list = {0};
    assert(is_confirmation(evidence, basis, NULL));
    *known = (struct known){.basis = basis, .confirmation = without_timings(basis->trial)};
    add_own(&list, evidence, name, STAGE_SEARCH, STAGE_AUDIT);
    for (size_t i = 0; i < list.count; i++)
        known->has_met_guards |= list.items[i].record->trial->stage >= STAGE_GUARD &&
                                 list.items[i].record->is_chosen &&
                                 list.items[i].record->study->origin == basis->study->origin;
    if (rules && losses)
        add_shared_losses(&list, name, rules, losses);
    for (size_t i = 0; i < list.count; i++)
        if (!list.items[i].record->is_chosen)
            timing_keep_lower(&known->left_out, list.items[i]);

    struct trials *guards = &known->guard_trials;
    *APPEND(guards->items, guards->count) =
        trial_new(STAGE_GUARD, basis->trial->kind, ROUTE_NVCC, xstrdup(name));
    guards->items[0].measured_at = xstrdup(basis->trial->measured_at);
    if (audit)
        *APPEND(guards->items, guards->count) = without_timings(audit->trial);
    struct outcomes outcomes = weigh_all(&list, basis, audit);
    for (const struct outcome_at *outcome = outcomes.items; outcome < outcomes.items + outcomes.count;
         outcome++) {
        add_measurement(outcome->is_confirmed ? &known->confirmation : &guards->items[outcome->is_audited],
                        outcome->lowest);
        timing_keep_lower(&known->worst, outcome->lowest);
        note_conflict(known, outcome);
    }
    free(outcomes.items);
    free(list.items);
}

void known_add_builds(struct known *known, const struct evidence *evidence, const char *policy) {
    for (enum stage stage = STAGE_RDC; stage <= STAGE_PTX; stage++) {
        const struct record *check = find_check(evidence, policy, stage);
        struct timing_list list = {0};
        if (!check)
            continue;
        struct trial trial = without_timings(check->trial);
        add_own(&list, evidence, policy, stage, stage);
        struct outcomes outcomes = weigh_all(&list, check, NULL);
        for (size_t i = 0; i < outcomes.count; i++)
            add_measurement(&trial, outcomes.items[i].lowest);
        *APPEND(known->guard_trials.items, known->guard_trials.count) = trial;
        free(outcomes.items);
        free(list.items);
    }
}

void known_free(struct known *known) {
    trial_free(&known->confirmation);
    trials_free(&known->guard_trials);
    *known = (struct known){0};
}

void known_list_models(const struct evidence *evidence, const struct record *basis, const char *policy,
                       struct strings *models) {
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++)
        if (is_confirmation(evidence, record, policy) && record->study->origin == basis->study->origin &&
            !strings_contain(models, record->study->gpu_name))
            strings_add(models, record->study->gpu_name);
}

size_t known_coverage(const struct evidence *evidence, const struct record *basis, const struct space *space,
                      const struct suite *suite) {
    struct strings models = {0};
    struct timing_list list = {0};
    size_t count = 0;
    known_list_models(evidence, basis, basis->trial->policy, &models);
    add_own(&list, evidence, basis->trial->policy, STAGE_CONFIRM, STAGE_CONFIRM);
    bool *seen = xcalloc(models.count * suite->count + 1, sizeof *seen);
    for (const struct timing *timing = list.items; timing < list.items + list.count; timing++) {
        size_t model = strings_find(&models, timing->record->study->gpu_name);
        size_t position = suite_position(suite, space, timing->measurement);
        if (!timing->record->is_chosen || timing_is_disturbed(*timing) || model == models.count ||
            position == suite->count)
            continue;
        count += !seen[model * suite->count + position];
        seen[model * suite->count + position] = true;
    }
    free(seen);
    free(list.items);
    strings_free(&models);
    return count;
}
