#include "tuner/choice/confirmed_results.h"

#include "tuner/choice/give_back.h"
#include "tuner/space/grid_setting.h"

#include <math.h>
#include <stdlib.h>

struct loader {
    const struct evidence *evidence;
    const struct target *target;
    const struct limits *limits;
    struct exclusions *exclusions;
    struct confirmed_result *results;
    size_t result_count;
};

bool result_gains(const struct confirmed_result *result) {
    return result->score.low > 1;
}

bool result_acts_on(const struct confirmed_result *result, const struct space *space,
                    const struct measurement *measurement) {
    struct workload workload;
    return result->trial->kind == KIND_POLICY || !workload_read(space, measurement->workload, &workload) ||
           rules_choose(&result->rules, &workload) < result->rules.policy_count;
}

const char *result_stored_text(const struct confirmed_result *result) {
    return result->known->confirmation.policy;
}

/* A check can miss what a safety rule knows, and a rule can be newer than a result. */
static bool is_barred(struct loader *loader, const struct confirmed_result *result) {
    const struct record *basis = result->known->basis;
    struct barred_result barred = {basis, result->score.value,
                                   evidence_obstacle(loader->evidence, basis->trial->policy), NULL};
    if (barred.obstacle && barred.obstacle->trial->status == STATUS_DROPPED)
        return true; /* Only withdrawn. */
    for (size_t i = 0; !barred.obstacle && i < result->rules.policy_count; i++) {
        char *text = policy_text(loader->target->space, &result->rules.policies[i]);
        barred.obstacle = evidence_obstacle(loader->evidence, text);
        free(text);
    }
    for (size_t i = 0; !barred.obstacle && !barred.hazard && i < result->rules.policy_count; i++)
        barred.hazard = policy_hazard(loader->target, &result->rules.policies[i]);
    if (!barred.obstacle && !barred.hazard)
        return false;
    if (barred.hazard)
        strings_add_owned(&loader->exclusions->notes,
                          xformat("leaving out trial %lld of %s: it breaks the safety rule %s",
                                  (long long)basis->trial->id, loader->target->space->name,
                                  barred.hazard->name));
    if (result_gains(result) && barred.score > loader->exclusions->barred[basis->trial->kind].score)
        loader->exclusions->barred[basis->trial->kind] = barred;
    return true;
}

/* A loss still counts when the space has changed, and can no longer read the workload's name. */
static double unreadable_loss(const struct loader *loader, const struct trial *trial) {
    double loss = -INFINITY;
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++)
        if (!workload_read(loader->target->space, m->workload, &(struct workload){0}))
            loss = fmax(loss, loss_of(m->speedup));
    return loss;
}

static void find_extremes(struct confirmed_result *result, const struct space *space) {
    const struct trial *trial = result->trial;
    struct score *score = &result->score;
    bool is_first = true;
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++) {
        const bool is_extreme =
            is_first || m->speedup < score->worst->speedup || m->speedup > score->best->speedup;
        if (!is_extreme || !result_acts_on(result, space, m))
            continue;
        score->worst = is_first || m->speedup < score->worst->speedup ? m : score->worst;
        score->best = is_first || m->speedup > score->best->speedup ? m : score->best;
        is_first = false;
    }
}

static void insert_result(struct loader *loader, struct confirmed_result *result) {
    find_extremes(result, loader->target->space);
    guarding_init(&result->guarding, loader->target, loader->limits, &result->rules, result->trial,
                  result_stored_text(result), &result->known->guard_trials);
    if (!result->known->has_met_guards)
        result->guarding.drawn = 0;
    result->loss = fmax(result->guarding.worst ? loss_of(result->guarding.worst->speedup) : 0,
                        unreadable_loss(loader, result->trial));
    struct confirmed_result *place = APPEND(loader->results, loader->result_count);
    for (; place > loader->results && place[-1].score.value < result->score.value; place--)
        place[0] = place[-1];
    *place = *result;
}

/* A function that has met guards but no audit was fitted with no regard to them, and is only a trade-off. */
static void add_cut_function(struct loader *loader, const struct confirmed_result *whole) {
    if (whole->guarding.drawn && !whole->guarding.audited)
        return;
    struct confirmed_result cut = {.known = whole->known,
                                   .rules = whole->rules,
                                   .uncut = whole->trial,
                                   .coverage = whole->coverage,
                                   .needs_patch = whole->needs_patch};
    cut.given_back = rules_give_back(&cut.rules, &whole->guarding, loader->limits);
    if (!cut.given_back || !cut.rules.count)
        return;
    struct trial *trial = xcalloc(1, sizeof *trial);
    *trial = trial_given_back(whole->trial, &cut.rules, loader->limits);
    cut.trial = trial;
    cut.score = score_trial(trial, loader->target->space, loader->limits->suite);
    insert_result(loader, &cut);
}

/* Where no rule applies, a timing shows only the default's scatter against itself, which can be a fifth. The
 * tuned workloads are kept for the score. */
static void drop_idle_probes(struct trial *trial, const struct rules *rules, const struct limits *limits) {
    size_t kept = 0;
    for (struct measurement *m = trial->measurements; m < trial->measurements + trial->measurement_count;
         m++) {
        struct workload workload;
        if (workload_read(limits->space, m->workload, &workload) &&
            rules_choose(rules, &workload) == rules->policy_count &&
            suite_find(limits->suite, &workload) == limits->suite->count)
            measurement_free(m);
        else
            trial->measurements[kept++] = *m;
    }
    trial->measurement_count = kept;
}

static void add_result(struct loader *loader, const struct record *basis,
                       const struct policy_losses *losses) {
    const struct space *space = loader->target->space;
    struct confirmed_result result = {0};
    struct error cause = {0};
    if (!trial_rules(loader->target, basis->trial, &result.rules, &cause)) {
        strings_add_owned(&loader->exclusions->notes,
                          xformat("leaving out trial %lld: %s", (long long)basis->trial->id, cause.message));
        return;
    }
    result.known = xcalloc(1, sizeof *result.known);
    known_init(result.known, loader->evidence, basis, &result.rules, losses);
    drop_idle_probes(&result.known->confirmation, &result.rules, loader->limits);
    trial_set_score(&result.known->confirmation, space, loader->limits->suite);
    result.trial = &result.known->confirmation;
    result.score = score_trial(result.trial, space, loader->limits->suite);
    if (isnan(result.score.value) || is_barred(loader, &result)) {
        known_free(result.known);
        free(result.known);
        return;
    }
    result.coverage = known_coverage(loader->evidence, basis, space, loader->limits->suite);
    for (size_t i = 0; i < result.rules.policy_count; i++) {
        char *text = policy_text(space, &result.rules.policies[i]);
        known_add_builds(result.known, loader->evidence, text);
        result.needs_patch |= grid_setting_of(space, &result.rules.policies[i]) != GRID_SHIPPED;
        free(text);
    }
    insert_result(loader, &result);
    if (basis->trial->kind == KIND_DISPATCH)
        add_cut_function(loader, &result);
}

struct confirmed_result *confirmed_results_load(const struct evidence *evidence, const struct study *study,
                                                const struct target *target, const struct limits *limits,
                                                size_t *count, struct exclusions *exclusions) {
    struct loader loader = {evidence, target, limits, exclusions, NULL, 0};
    double tolerated = fmin(limits->max_regression, DEFAULT_MAX_REGRESSION);
    for (size_t i = 0; i < limits->own_count; i++)
        tolerated = fmin(tolerated, limits->own[i].max_regression);
    struct policy_losses losses = policy_losses_collect(evidence, target, tolerated);
    *exclusions = (struct exclusions){0};
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++)
        if (record->trial->stage == STAGE_CONFIRM &&
            record == known_basis(evidence, record->trial->policy, study, false))
            add_result(&loader, record, &losses);
    free(losses.items);
    *count = loader.result_count;
    return loader.results;
}

void confirmed_results_free(struct confirmed_result *results, size_t count) {
    for (struct confirmed_result *result = results; result < results + count; result++) {
        guarding_free(&result->guarding);
        if (result->uncut) {
            trial_free((struct trial *)result->trial);
            free((struct trial *)result->trial);
        } else {
            known_free(result->known);
            free(result->known);
        }
    }
    free(results);
}
