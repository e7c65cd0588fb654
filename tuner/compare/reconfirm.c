#include "tuner/compare/reconfirm.h"

#include "exporters/table.h"
#include "tuner/confirm/confirm.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t list_finalists(const struct choice *choice, struct finalist *finalists) {
    size_t count = 0;
    for (size_t i = 0; choice->function && i < choice->function->rules.policy_count; i++)
        finalists[count++] = (struct finalist){choice->function->rules.policies[i], .for_dispatch = true};
    size_t known = 0;
    while (choice->policy && known < count &&
           !policy_equal(&finalists[known].policy, &choice->policy->rules.policies[0]))
        known++;
    if (choice->policy && known == count)
        finalists[count++] = (struct finalist){.policy = choice->policy->rules.policies[0]};
    return count;
}

/* A reconfirmation that has run. */
struct renewal {
    struct target_session *session;
    const struct choice *before;
    struct choice after; /* On all the evidence, the new included. */
    int64_t baseline;    /* The run's first trial. */
};

static bool is_new_confirmation(const struct renewal *renewal, const struct record *record) {
    return record->trial->id > renewal->baseline && record->trial->stage == STAGE_CONFIRM &&
           record->study->id == renewal->session->study.id;
}

/* The new confirmation of that policy. For a function, that of the one now chosen, or else the last. */
static const struct trial *successor_of(const struct renewal *renewal,
                                        const struct confirmed_result *winner) {
    const struct evidence *evidence = &renewal->after.evidence;
    const struct confirmed_result *function = renewal->after.function;
    const bool is_function = winner->trial->kind == KIND_DISPATCH;
    const char *wanted = !is_function ? winner->trial->policy : function ? result_stored_text(function) : "";
    const struct trial *found = NULL;
    const struct trial *last = NULL;
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++) {
        if (!is_new_confirmation(renewal, record) || record->trial->kind != winner->trial->kind)
            continue;
        last = record->trial;
        found = strcmp(last->policy, wanted) == 0 ? last : found;
    }
    return found || !is_function ? found : last;
}

/* Of a function and its cut version, the one that loses less. Null if the trial is barred. */
static const struct confirmed_result *result_of(const struct choice *choice, const struct trial *trial) {
    const struct confirmed_result *found = NULL;
    for (size_t i = 0; i < choice->result_count; i++) {
        const struct confirmed_result *result = &choice->results[i];
        if (strcmp(result_stored_text(result), trial->policy) == 0 &&
            (!found || (result->uncut && result_gains(result))))
            found = result;
    }
    return found;
}

static size_t count_covered(const struct renewal *renewal, const struct trial *trial) {
    return score_trial(trial, renewal->before->target.space, &renewal->before->suite).covered;
}

/* Null if the trial is as good a measurement as the winner's. */
static const char *flaw_of(const struct renewal *renewal, const struct confirmed_result *winner,
                           const struct trial *trial) {
    if (trial->status == STATUS_SKIPPED ||
        (trial->status == STATUS_OK && count_covered(renewal, trial) < winner->score.covered))
        return "skipped";
    return trial_disturbances(trial) ? "disturbed" : NULL;
}

static const char *verdict_on(const struct renewal *renewal, const struct confirmed_result *winner,
                              const struct trial *trial) {
    if (!trial || trial->status != STATUS_OK)
        return trial ? status_names[trial->status] : "no longer gains";
    const struct confirmed_result *result = result_of(&renewal->after, trial);
    if (!result)
        return "barred";
    if (result->loss > choice_limit(renewal->before, winner) || result->guarding.breaks_own_limit)
        return "loses too much";
    if (flaw_of(renewal, winner, trial))
        return flaw_of(renewal, winner, trial);
    return result_gains(result) ? "holds" : "no longer gains";
}

static bool add_row(json_t *table, const struct renewal *renewal, const struct confirmed_result *winner) {
    const struct study *before = winner->known->basis->study;
    const struct study *now = &renewal->session->study;
    const struct trial *trial = successor_of(renewal, winner);
    const struct confirmed_result *result =
        trial && trial->status == STATUS_OK ? result_of(&renewal->after, trial) : NULL;
    const char *verdict = verdict_on(renewal, winner, trial);
    double worst = trial ? trial->worst_speedup : NAN;
    if (result)
        worst = fmin(result->score.worst->speedup, lowest_speedup(result->loss));
    table_add(table, "ssssoofffs", before->algorithm, before->type, before->offset_type,
              kind_names[winner->trial->kind],
              json_sprintf("CCCL %s, CUDA %s", before->cccl_version, before->compiler),
              json_sprintf("CCCL %s, CUDA %s", now->cccl_version, now->compiler), winner->score.value,
              result && result->uncut ? result->score.value
              : trial                 ? trial->score
                                      : NAN,
              worst, verdict);
    return strcmp(verdict, "holds") == 0;
}

/* Only a sound run that came to other rules, or to none, withdraws the function. */
static bool is_outdated(const struct renewal *renewal, const struct confirmed_result *function) {
    const struct evidence *evidence = &renewal->after.evidence;
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++)
        if (is_new_confirmation(renewal, record) &&
            (flaw_of(renewal, function, record->trial) ||
             strcmp(record->trial->policy, result_stored_text(function)) == 0))
            return false;
    return true;
}

/* Its earlier confirmation would otherwise stand. */
static bool retire(struct target_session *session, const struct confirmed_result *function,
                   struct error *error) {
    struct trial trial =
        trial_new(STAGE_CONFIRM, KIND_DISPATCH, ROUTE_NVCC, xstrdup(result_stored_text(function)));
    trial_fail(&trial, STATUS_DROPPED, "timed again, its policies no longer give these rules", NULL);
    bool ok = session_store(session, &trial, error);
    trial_free(&trial);
    return ok;
}

static bool load_after(struct renewal *renewal, struct preferences preferences, struct error *error) {
    const struct target_session *session = renewal->session;
    preferences.weights = renewal->before->weights;
    preferences.keeps_study = true;
    return choice_load(&renewal->after, session->context->db, &session->study, renewal->before->target.space,
                       preferences, error);
}

size_t reconfirm(struct gpu_context *context, struct choice *choice, struct preferences preferences,
                 const char *arguments, json_t *table, struct error *error) {
    const struct confirmed_result *winners[] = {choice->policy, choice->function};
    struct finalist finalists[MAX_RULE_POLICIES + 1];
    struct trials trials = {0};
    struct target_session session = {0};
    struct renewal renewal = {.session = &session, .before = choice};
    size_t count = list_finalists(choice, finalists);
    size_t fallen = 0;
    int64_t study = 0;
    const struct aims aims = {choice->max_regression,
                              choice->function ? choice->function->rules.policy_count + 1 : 1,
                              preferences.guarding};
    const struct run run = {.command = "tune", .arguments = arguments, .weights = choice->weights, .seed = 1};
    char *title = target_title(&choice->target);
    note("%s, on %s", title, context->device.name);
    choice->target.compiler = context->toolkit.release;
    if (session_open(&session, context, &choice->target, &choice->suite, ROUTE_NVCC, run, error) &&
        db_load_run_result(context->db, session.run.id, &study, &renewal.baseline, error) &&
        confirm_finalists(&session, finalists, count, aims, true, (struct deadlines){INFINITY, INFINITY},
                          &trials, error) &&
        db_finish_run(context->db, &session.run, error) && load_after(&renewal, preferences, error)) {
        for (size_t i = 0; i < COUNT_OF(winners); i++)
            fallen += winners[i] && !add_row(table, &renewal, winners[i]);
        if (choice->function && is_outdated(&renewal, choice->function))
            retire(&session, choice->function, error);
    }
    choice_free(&renewal.after);
    trials_free(&trials);
    session_close(&session);
    free(title);
    return fallen;
}
