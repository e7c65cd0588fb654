#include "tuner/choice/choice.h"

#include "tuner/evidence/leading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Null unless the option needs and has a stored acceptance. */
static const struct acceptance *acceptance_of(const struct choice *choice, const struct option *option) {
    const struct acceptance *acceptance = evidence_acceptance(&choice->evidence, option->trial->policy);
    return acceptance && option->loss > DEFAULT_MAX_REGRESSION && option->loss <= acceptance->max_regression
               ? acceptance
               : NULL;
}

const char *choice_reason(const struct choice *choice, const struct option *option) {
    if (!option || option->loss <= DEFAULT_MAX_REGRESSION)
        return NULL;
    if (choice->reason && option->loss <= choice->max_regression)
        return choice->reason;
    return acceptance_of(choice, option) ? acceptance_of(choice, option)->reason : NULL;
}

double choice_limit(const struct choice *choice, const struct option *option) {
    const struct acceptance *acceptance = acceptance_of(choice, option);
    return acceptance ? acceptance->max_regression : choice->max_regression;
}

static bool is_within_limits(const struct choice *choice, const struct option *option,
                             struct preferences preferences) {
    return !option->guarding.breaks_own_limit &&
           (option->loss <= choice->max_regression ||
            (isnan(preferences.max_regression) && acceptance_of(choice, option)));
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

/* A function whose loss has been accepted is exported whole, as it was when that was given. */
static bool is_needless_cut(const struct choice *choice, const struct option *option,
                            struct preferences preferences) {
    for (const struct option *whole = choice->options;
         option->uncut && whole < choice->options + choice->option_count; whole++)
        if (whole->trial == option->uncut)
            return acceptance_of(choice, whole) && is_within_limits(choice, whole, preferences);
    return false;
}

static bool is_candidate(const struct choice *choice, const struct option *option,
                         struct preferences preferences) {
    return option_gains(option) && !option->needs_patch && !is_outranked(choice, option, preferences) &&
           !is_needless_cut(choice, option, preferences) &&
           (option->trial->kind == KIND_POLICY || option->rules.policy_count < preferences.max_policies);
}

/* A score is not compared with one that was measured on more of the workloads and GPUs. */
static void choose(struct choice *choice, enum kind kind, struct preferences preferences) {
    const struct option **chosen = kind == KIND_POLICY ? &choice->policy : &choice->function;
    struct option *end = choice->options + choice->option_count;
    const struct option *best = NULL;
    double least_loss = INFINITY;
    for (const struct option *option = choice->options; option < end; option++) {
        if (option->trial->kind != kind || !is_candidate(choice, option, preferences) ||
            !is_within_limits(choice, option, preferences))
            continue;
        best = best ? best : option;
        if (!*chosen || option->coverage > (*chosen)->coverage)
            *chosen = option;
    }
    if (best != *chosen)
        choice->less_covered = best;
    for (struct option *option = choice->options; option < end; option++) {
        if (option->trial->kind != kind || !is_candidate(choice, option, preferences) ||
            (*chosen && option->coverage < (*chosen)->coverage))
            continue;
        option->on_front = option->loss < least_loss;
        least_loss = fmin(least_loss, option->loss);
        if (kind == KIND_POLICY && !choice->top)
            choice->top = option;
    }
}

static void forget_study(struct choice *choice) {
    options_free(choice->options, choice->option_count);
    strings_free(&choice->exclusions.notes);
    study_free(&choice->study);
    suite_free(&choice->suite);
    free(choice->weights);
    choice->suite = (struct suite){0};
    choice->weights = NULL;
    choice->options = NULL;
    choice->option_count = 0;
    choice->policy = choice->function = choice->top = choice->less_covered = NULL;
}

static bool choose_on(struct choice *choice, struct db *db, const struct study *study,
                      struct preferences preferences, struct error *error) {
    forget_study(choice);
    choice->study = study_copy(study);
    choice->weights =
        preferences.weights ? xstrdup(preferences.weights) : db_load_weights(db, study->id, error);
    if (!suite_init(&choice->suite, &choice->target, study->axes, choice->weights, error) ||
        !limits_init(&choice->limits, choice->target.space, &choice->suite, choice->max_regression,
                     preferences.guarding, error))
        return false;
    choice->options = options_load(&choice->evidence, &choice->study, &choice->target, &choice->limits,
                                   &choice->option_count, &choice->exclusions);
    choose(choice, KIND_POLICY, preferences);
    choose(choice, KIND_DISPATCH, preferences);
    return true;
}

/* The first set of workloads that has a winner, or else the first that the space and the weights suit. */
static bool choose_on_leading(struct choice *choice, struct db *db, const struct study *study,
                              struct preferences preferences, struct error *error) {
    struct leading_studies leading = evidence_lead(&choice->evidence);
    const struct study *taken = NULL;
    for (size_t i = 0; i < leading.count && !choice_exported(choice); i++) {
        struct error cause = {0};
        if (!choose_on(choice, db, leading.items[i], preferences, &cause) && leading.count > 1)
            note("not scoring on the workloads of study %lld: %s", (long long)leading.items[i]->id,
                 cause.message);
        if (!cause.status && (!taken || choice_exported(choice)))
            taken = leading.items[i];
    }
    taken = taken ? taken : leading.count ? leading.items[0] : study;
    if (!choice_exported(choice))
        choose_on(choice, db, taken, preferences, error);
    for (size_t i = 0; i < leading.count; i++)
        if (leading.items[i] != taken)
            *APPEND(choice->other_studies.items, choice->other_studies.count) = leading.items[i]->id;
    free(leading.items);
    return !error->status;
}

bool choice_load(struct choice *choice, struct db *db, const struct study *study, struct space *space,
                 struct preferences preferences, struct error *error) {
    *choice = (struct choice){.reason = preferences.reason};
    choice->max_regression =
        isnan(preferences.max_regression) ? DEFAULT_MAX_REGRESSION : preferences.max_regression;
    choice->own_limits = xstrdup(preferences.guarding.limits ? preferences.guarding.limits : "");
    if (!target_init(&choice->target, space, study->type, study->offset_type, error))
        return false;
    choice->target.arch = (int)study->arch;
    if (!evidence_load(&choice->evidence, db, study, preferences.studies, WITH_SAMPLES, error) ||
        !(preferences.keeps_study ? choose_on : choose_on_leading)(choice, db, study, preferences, error))
        return false;
    for (size_t i = 0; i < choice->exclusions.notes.count; i++)
        note("%s", choice->exclusions.notes.items[i]);
    return true;
}

void choice_free(struct choice *choice) {
    forget_study(choice);
    evidence_free(&choice->evidence);
    free(choice->other_studies.items);
    free(choice->own_limits);
    *choice = (struct choice){0};
}

double choice_share_of_peak(const struct choice *choice, const struct measurement *measurement,
                            double seconds) {
    return (double)measurement->traffic_bytes / seconds / choice->study.peak_bandwidth;
}

const struct option *choice_exported(const struct choice *choice) {
    return choice->function ? choice->function : choice->policy;
}
