#include "tuner/choice/choice.h"

#include "tuner/choice/give_back.h"
#include "tuner/space/grid_setting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool option_gains(const struct option *option) {
    return option->score.low > 1;
}

/* The latest word on a policy stands: picking among repeats would favour luck. */
static bool is_superseded(const struct trials *trials, const struct trial *trial) {
    for (const struct trial *later = trial + 1; later < trials->items + trials->count; later++)
        if (strcmp(later->policy, trial->policy) == 0)
            return true;
    return false;
}

static bool is_barred(const struct choice *choice, const struct option *option) {
    bool barred = strings_contain(&choice->barred, option->trial->policy);
    for (size_t i = 0; !barred && i < option->rules.policy_count; i++) {
        char *text = policy_text(choice->target.space, &option->rules.policies[i]);
        barred = strings_contain(&choice->barred, text);
        free(text);
    }
    return barred;
}

/* A check can miss what a rule knows, and a rule can be newer than a result. */
static bool is_hazardous(const struct choice *choice, const struct option *option) {
    const struct formula *hazard = NULL;
    for (size_t i = 0; !hazard && i < option->rules.policy_count; i++)
        hazard = policy_hazard(&choice->target, &option->rules.policies[i]);
    if (hazard)
        note("leaving out trial %lld of %s: it breaks the safety rule %s", (long long)option->trial->id,
             choice->study.algorithm, hazard->name);
    return hazard != NULL;
}

static void insert_option(struct choice *choice, struct option *option) {
    const struct trial *stored = option->uncut ? option->uncut : option->trial;
    guarding_init(&option->guarding, &choice->limits, &option->rules, option->trial, stored->policy,
                  &choice->guard_trials);
    option->loss = option->guarding.worst ? loss_of(option->guarding.worst->speedup) : 0;
    struct option *place = APPEND(choice->options, choice->option_count);
    for (; place > choice->options && place[-1].score.value < option->score.value; place--)
        place[0] = place[-1];
    *place = *option;
}

/* A function that has met guards but no audit was fitted with no regard to them, and is only a trade-off. */
static void add_cut_function(struct choice *choice, const struct option *whole) {
    if (whole->guarding.drawn && !whole->guarding.audited)
        return;
    struct option cut = {.rules = whole->rules, .uncut = whole->trial, .needs_patch = whole->needs_patch};
    cut.given_back = rules_give_back(&cut.rules, &whole->guarding, &choice->limits);
    if (!cut.given_back || !cut.rules.count)
        return;
    struct trial *trial = xcalloc(1, sizeof *trial);
    *trial = trial_given_back(whole->trial, &cut.rules, choice->target.space);
    cut.trial = trial;
    cut.score = score_trial(trial, choice->target.space, &choice->suite);
    insert_option(choice, &cut);
}

static void add_option(struct choice *choice, const struct trial *trial) {
    struct option option = {.trial = trial,
                            .rules = {.policy_count = 1, .items = {rule_for_everything(0)}, .count = 1}};
    struct error cause = {0};
    if (trial->kind == KIND_POLICY
            ? !policy_parse(&choice->target, trial->policy, &option.rules.policies[0], &cause)
            : !rules_parse(&choice->target, trial->policy, &option.rules, &cause)) {
        note("leaving out trial %lld: %s", (long long)trial->id, cause.message);
        return;
    }
    option.score = score_trial(trial, choice->target.space, &choice->suite);
    if (isnan(option.score.value) || is_barred(choice, &option) || is_hazardous(choice, &option))
        return;
    for (size_t i = 0; i < option.rules.policy_count; i++)
        option.needs_patch |=
            grid_setting_of(choice->target.space, &option.rules.policies[i]) != GRID_SHIPPED;
    insert_option(choice, &option);
    if (trial->kind == KIND_DISPATCH)
        add_cut_function(choice, &option);
}

static bool is_accepted(const struct choice *choice, const struct option *option) {
    const struct acceptance *acceptance = &choice->acceptance;
    return acceptance->reason && strcmp(acceptance->policy, option->trial->policy) == 0 &&
           option->loss <= acceptance->max_regression;
}

const char *choice_reason(const struct choice *choice, const struct option *option) {
    return option && option->loss > DEFAULT_MAX_REGRESSION && is_accepted(choice, option)
               ? choice->acceptance.reason
               : NULL;
}

static bool is_within_limits(const struct choice *choice, const struct option *option,
                             struct preferences preferences) {
    return !option->guarding.breaks_own_limit &&
           (option->loss <= choice->max_regression ||
            (isnan(preferences.max_regression) && is_accepted(choice, option)));
}

/* An option that never met a guard makes way for any that has and holds. Nor does it take the place of a
 * better one that the guards have brought down, since it would likely fall too. */
static bool is_outranked(const struct choice *choice, const struct option *option,
                         struct preferences preferences) {
    for (const struct option *other = choice->options;
         choice->limits.guards && !option->guarding.drawn && other < choice->options + choice->option_count;
         other++)
        if (other->guarding.drawn && other->trial->kind == option->trial->kind && option_gains(other) &&
            !other->needs_patch && (other < option || is_within_limits(choice, other, preferences)))
            return true;
    return false;
}

static void choose(struct choice *choice, struct preferences preferences) {
    double least_loss[2] = {INFINITY, INFINITY};
    for (struct option *option = choice->options; option < choice->options + choice->option_count; option++) {
        enum kind kind = option->trial->kind;
        if (!option_gains(option) || option->needs_patch || is_outranked(choice, option, preferences) ||
            (kind == KIND_DISPATCH && option->rules.policy_count >= preferences.max_policies))
            continue;
        option->on_front = option->loss < least_loss[kind];
        least_loss[kind] = fmin(least_loss[kind], option->loss);
        const struct option **chosen = kind == KIND_POLICY ? &choice->policy : &choice->function;
        if (kind == KIND_POLICY && !choice->top)
            choice->top = option;
        if (!*chosen && is_within_limits(choice, option, preferences))
            *chosen = option;
    }
}

bool choice_load(struct choice *choice, struct db *db, const struct study *study, struct space *space,
                 struct preferences preferences, struct error *error) {
    *choice = (struct choice){.study = study_copy(study)};
    choice->max_regression =
        isnan(preferences.max_regression) ? DEFAULT_MAX_REGRESSION : preferences.max_regression;
    choice->weights =
        preferences.weights ? xstrdup(preferences.weights) : db_load_weights(db, study->id, error);
    if (!target_init(&choice->target, space, study->type, study->offset_type, error))
        return false;
    choice->target.arch = (int)study->arch;
    if (!suite_init(&choice->suite, &choice->target, study->axes, choice->weights, error) ||
        !limits_init(&choice->limits, space, &choice->suite, choice->max_regression, preferences.guarding,
                     error) ||
        !db_load_trials(db, study->id, STAGE_CONFIRM, WITH_SAMPLES, &choice->confirmations, error) ||
        !db_load_barred(db, study, &choice->barred, error) ||
        !db_load_acceptance(db, study->id, &choice->acceptance, error))
        return false;
    choice->own_limits = xstrdup(preferences.guarding.limits ? preferences.guarding.limits : "");
    for (enum stage stage = STAGE_GUARD; stage < STAGE_COUNT; stage++)
        if (!db_load_trials(db, study->id, stage, WITHOUT_SAMPLES, &choice->guard_trials, error))
            return false;
    const struct trials *trials = &choice->confirmations;
    for (const struct trial *trial = trials->items; trial < trials->items + trials->count; trial++)
        if (trial->status == STATUS_OK && !is_superseded(trials, trial))
            add_option(choice, trial);
    choose(choice, preferences);
    return true;
}

bool choice_accept(struct choice *choice, struct db *db, const char *reason, struct error *error) {
    free(choice->acceptance.policy);
    free(choice->acceptance.reason);
    choice->acceptance = (struct acceptance){xstrdup(choice->policy ? choice->policy->trial->policy : ""),
                                             choice->max_regression, xstrdup(reason)};
    return db_add_acceptance(db, choice->study.id, &choice->acceptance, error);
}

void choice_free(struct choice *choice) {
    for (struct option *option = choice->options; option < choice->options + choice->option_count; option++) {
        guarding_free(&option->guarding);
        if (option->uncut) {
            trial_free((struct trial *)option->trial);
            free((struct trial *)option->trial);
        }
    }
    trials_free(&choice->guard_trials);
    free(choice->own_limits);
    study_free(&choice->study);
    suite_free(&choice->suite);
    trials_free(&choice->confirmations);
    strings_free(&choice->barred);
    free(choice->weights);
    free(choice->options);
    free(choice->acceptance.policy);
    free(choice->acceptance.reason);
    *choice = (struct choice){0};
}

double choice_share_of_peak(const struct choice *choice, const struct measurement *measurement,
                            double seconds) {
    return (double)measurement->traffic_bytes / seconds / choice->study.peak_bandwidth;
}

const struct option *choice_exported(const struct choice *choice) {
    return choice->function ? choice->function : choice->policy;
}
