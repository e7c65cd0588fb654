#include "tuner/choice/choice.h"

#include "tuner/evidence/leading.h"
#include "tuner/space/patterns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Null unless the result needs and has a stored acceptance. */
static const struct acceptance *acceptance_of(const struct choice *choice,
                                              const struct confirmed_result *result) {
    const struct acceptance *acceptance = evidence_acceptance(&choice->evidence, result->trial->policy);
    return acceptance && result->loss > DEFAULT_MAX_REGRESSION && result->loss <= acceptance->max_regression
               ? acceptance
               : NULL;
}

const char *choice_reason(const struct choice *choice, const struct confirmed_result *result) {
    if (!result || result->loss <= DEFAULT_MAX_REGRESSION)
        return NULL;
    if (choice->reason && result->loss <= choice->max_regression)
        return choice->reason;
    return acceptance_of(choice, result) ? acceptance_of(choice, result)->reason : NULL;
}

double choice_limit(const struct choice *choice, const struct confirmed_result *result) {
    const struct acceptance *acceptance = acceptance_of(choice, result);
    return acceptance ? acceptance->max_regression : choice->max_regression;
}

static bool is_within_limits(const struct choice *choice, const struct confirmed_result *result,
                             struct preferences preferences) {
    return !result->guarding.breaks_own_limit &&
           (result->loss <= choice->max_regression ||
            (isnan(preferences.max_regression) && acceptance_of(choice, result)));
}

/* A result that never met a guard makes way for any that has and holds. Nor does it take the place of a
 * better one that the guards have brought down, since it would likely fall too. */
static bool is_outranked(const struct choice *choice, const struct confirmed_result *result,
                         struct preferences preferences) {
    for (const struct confirmed_result *other = choice->results;
         choice->limits.guards && !result->guarding.drawn && other < choice->results + choice->result_count;
         other++)
        if (other->guarding.drawn && other->trial->kind == result->trial->kind && result_gains(other) &&
            !other->needs_patch && (other < result || is_within_limits(choice, other, preferences)))
            return true;
    return false;
}

/* A function whose loss has been accepted is exported whole, as it was when that was given. */
static bool is_needless_cut(const struct choice *choice, const struct confirmed_result *result,
                            struct preferences preferences) {
    for (const struct confirmed_result *whole = choice->results;
         result->uncut && whole < choice->results + choice->result_count; whole++)
        if (whole->trial == result->uncut)
            return acceptance_of(choice, whole) && is_within_limits(choice, whole, preferences);
    return false;
}

/* As far as that is known before anything is chosen. */
static enum standing first_standing(const struct choice *choice, const struct confirmed_result *result,
                                    struct preferences preferences) {
    if (result->needs_patch)
        return STANDING_NEEDS_PATCH;
    if (!result_gains(result))
        return STANDING_NO_CLEAR_GAIN;
    if (is_outranked(choice, result, preferences))
        return STANDING_UNGUARDED;
    if (is_needless_cut(choice, result, preferences))
        return STANDING_NEEDLESS_CUT;
    if (result->trial->kind == KIND_DISPATCH && result->rules.policy_count >= preferences.max_policies)
        return is_within_limits(choice, result, preferences) ? STANDING_TOO_MANY_POLICIES
                                                             : STANDING_OVER_LIMIT;
    return is_within_limits(choice, result, preferences) ? STANDING_OUTSCORED : STANDING_OVER_LIMIT;
}

static bool is_candidate(const struct confirmed_result *result, struct preferences preferences) {
    return result->standing >= STANDING_OVER_LIMIT &&
           (result->trial->kind == KIND_POLICY || result->rules.policy_count < preferences.max_policies);
}

/* A score is not compared with one that was measured on more of the workloads and GPUs. */
static void choose(struct choice *choice, enum kind kind, struct preferences preferences) {
    const struct confirmed_result **chosen = kind == KIND_POLICY ? &choice->policy : &choice->function;
    struct confirmed_result *end = choice->results + choice->result_count;
    const struct confirmed_result *best = NULL;
    double least_loss = INFINITY;
    for (struct confirmed_result *result = choice->results; result < end; result++) {
        if (result->trial->kind != kind)
            continue;
        result->standing = first_standing(choice, result, preferences);
        if (result->standing != STANDING_OUTSCORED)
            continue;
        best = best ? best : result;
        if (!*chosen || result->coverage > (*chosen)->coverage)
            *chosen = result;
    }
    if (best != *chosen)
        choice->less_covered = best;
    for (struct confirmed_result *result = choice->results; result < end; result++) {
        if (result->trial->kind != kind || !is_candidate(result, preferences))
            continue;
        if (*chosen && result->coverage < (*chosen)->coverage) {
            result->standing = result->standing == STANDING_OUTSCORED && result < *chosen
                                   ? STANDING_LESS_COVERED
                                   : result->standing;
            continue;
        }
        result->standing = result == *chosen ? STANDING_EXPORTED : result->standing;
        result->on_front = result->loss < least_loss;
        least_loss = fmin(least_loss, result->loss);
        if (kind == KIND_POLICY && !choice->top)
            choice->top = result;
    }
}

static void forget_study(struct choice *choice) {
    confirmed_results_free(choice->results, choice->result_count);
    strings_free(&choice->exclusions.notes);
    study_free(&choice->study);
    suite_free(&choice->suite);
    free(choice->weights);
    choice->suite = (struct suite){0};
    choice->weights = NULL;
    choice->results = NULL;
    choice->result_count = 0;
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
    choice->results = confirmed_results_load(&choice->evidence, &choice->study, &choice->target,
                                             &choice->limits, &choice->result_count, &choice->exclusions);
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
    *choice = (struct choice){.reason = preferences.reason, .max_policies = preferences.max_policies};
    choice->max_regression =
        isnan(preferences.max_regression) ? DEFAULT_MAX_REGRESSION : preferences.max_regression;
    choice->own_limits = patterns_for(space, preferences.guarding.spaces, preferences.guarding.space_count,
                                      preferences.guarding.limits);
    if (!target_init(&choice->target, space, study->type, study->offset_type, error))
        return false;
    choice->target.arch = (int)study->arch;
    if (!evidence_load(&choice->evidence, db, study, preferences.studies, WITH_SAMPLES, error) ||
        !(preferences.keeps_study ? choose_on : choose_on_leading)(choice, db, study, preferences, error))
        return false;
    for (size_t i = 0; !preferences.is_quiet && i < choice->exclusions.notes.count; i++)
        note("%s", choice->exclusions.notes.items[i]);
    if (choice->result_count && !choice->function)
        choice->shortfall = sweep_shortfall(db, choice->study.id, error);
    choice->failure = sweep_failure(db, choice->study.id, error);
    return !error->status;
}

void choice_free(struct choice *choice) {
    forget_study(choice);
    evidence_free(&choice->evidence);
    free(choice->other_studies.items);
    free(choice->own_limits);
    free(choice->failure);
    *choice = (struct choice){0};
}

double choice_share_of_peak(const struct choice *choice, const struct measurement *measurement,
                            double seconds) {
    return (double)measurement->traffic_bytes / seconds / choice->study.peak_bandwidth;
}

const struct confirmed_result *choice_exported(const struct choice *choice) {
    return choice->function ? choice->function : choice->policy;
}
