#include "exporters/standing.h"

#include "exporters/guard_claims.h"
#include "tuner/base/hash.h"

#include <stdlib.h>
#include <string.h>

const struct measurement *result_worst(const struct confirmed_result *result) {
    const struct measurement *const others[] = {result->guarding.worst, result->guarding.excused};
    const struct measurement *worst = result->score.worst;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        worst = others[i] && others[i]->speedup < worst->speedup ? others[i] : worst;
    return worst;
}

size_t count_wrong_policies(const struct choice *choice) {
    const struct evidence *evidence = &choice->evidence;
    struct hash_set seen = {0};
    size_t count = 0;
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++) {
        const char *policy = record->trial->policy;
        if (record->trial->status < STATUS_WRONG || !evidence_is_obstacle(evidence, record) ||
            hash_set_has(&seen, policy, strlen(policy)))
            continue;
        hash_set_add(&seen, policy, strlen(policy));
        count++;
    }
    hash_set_free(&seen);
    return count;
}

static bool is_in_function(const struct choice *choice, const struct confirmed_result *result) {
    const struct confirmed_result *function = choice->function;
    for (size_t i = 0; function && result->trial->kind == KIND_POLICY && i < function->rules.policy_count;
         i++)
        if (policy_equal(&function->rules.policies[i], &result->rules.policies[0]))
            return true;
    return false;
}

const char *standing_name(const struct choice *choice, const struct confirmed_result *result) {
    static const char *const names[] = {
        [STANDING_EXPORTED] = "exported",           [STANDING_NEEDS_PATCH] = "needs a patch",
        [STANDING_NO_CLEAR_GAIN] = "no clear gain", [STANDING_UNGUARDED] = "unguarded",
        [STANDING_NEEDLESS_CUT] = "not needed",     [STANDING_TOO_MANY_POLICIES] = "too many policies",
        [STANDING_OVER_LIMIT] = "over the limit",   [STANDING_LESS_COVERED] = "less tested",
        [STANDING_OUTSCORED] = "outscored"};
    return result->standing != STANDING_EXPORTED && is_in_function(choice, result) ? "in the function"
                                                                                   : names[result->standing];
}

static void add_loss(struct text *text, const struct choice *choice, const struct confirmed_result *result) {
    const struct measurement *worst = result->guarding.worst ? result->guarding.worst : result->score.worst;
    char *flag = guard_flag_for(choice, result);
    if (result->guarding.breaks_own_limit)
        text_add(text, "It loses more than a --limit allows.");
    else
        text_addf(text, "It is %.1f%% slower at %s, and the limit is %g%%.", 100 * loss_of(worst->speedup),
                  worst->workload, 100 * choice->max_regression);
    if (flag)
        text_addf(text, " It holds with %s.", flag);
    free(flag);
}

static void add_cause(struct text *text, const struct choice *choice, const struct confirmed_result *result) {
    const bool is_policy = result->trial->kind == KIND_POLICY;
    const struct confirmed_result *chosen = is_policy ? choice->policy : choice->function;
    const struct score *score = &result->score;
    switch (result->standing) {
    case STANDING_EXPORTED:
        text_addf(text,
                  "Of the %s that clearly gain and keep within the limit of %g%%, it scores best: %.3f.%s",
                  is_policy ? "policies" : "functions", 100 * choice_limit(choice, result), score->value,
                  result->uncut ? " Where it lost too much, CUB's default runs." : "");
        return;
    case STANDING_NEEDS_PATCH:
        text_add(text, "It changes CUB's kernels, so only `export --format patch` has it.");
        return;
    case STANDING_NO_CLEAR_GAIN:
        text_addf(text, "Its score's interval, %.3f to %.3f, is not above 1.", score->low, score->high);
        return;
    case STANDING_UNGUARDED:
        text_add(text, "It never met the guards, and makes way for those that did.");
        return;
    case STANDING_NEEDLESS_CUT:
        text_add(text, "The whole function's loss has been accepted.");
        return;
    case STANDING_TOO_MANY_POLICIES:
        text_addf(text, "It needs --max-policies %zu.", result->rules.policy_count + 1);
        return;
    case STANDING_OVER_LIMIT:
        add_loss(text, choice, result);
        return;
    case STANDING_LESS_COVERED:
        text_addf(text, "Trial %lld was confirmed undisturbed on more workloads or GPUs.",
                  (long long)chosen->trial->id);
        return;
    case STANDING_OUTSCORED:
        text_addf(text, "It scores %.3f, and trial %lld scores %.3f.", score->value,
                  (long long)chosen->trial->id, chosen->score.value);
    }
}

/* A function may be there twice, whole and with its losing regions cut out. */
static const struct confirmed_result *result_of(const struct choice *choice, const char *policy) {
    const struct confirmed_result *found = NULL;
    for (size_t i = 0; i < choice->result_count; i++) {
        const struct confirmed_result *result = &choice->results[i];
        if (strcmp(result_stored_text(result), policy) == 0 &&
            (!found || result->standing == STANDING_EXPORTED ||
             (found->uncut && found->standing != STANDING_EXPORTED)))
            found = result;
    }
    return found;
}

/* Null if the space has no rule against it. */
static const struct formula *hazard_of(const struct choice *choice, const char *text) {
    struct policy policy;
    return *text != '{' && policy_parse(&choice->target, text, &policy, &(struct error){0})
               ? policy_hazard(&choice->target, &policy)
               : NULL;
}

static struct explanation explain_result(const struct choice *choice, const struct confirmed_result *result,
                                         const struct record *record) {
    const bool is_confirmation = record && record->trial->stage == STAGE_CONFIRM;
    struct text text = {0};
    if (!is_confirmation || record->trial->id != result->trial->id)
        text_addf(&text, "Trial %lld is the confirmation that counts. ", (long long)result->trial->id);
    if (result->standing != STANDING_EXPORTED && is_in_function(choice, result))
        text_add(&text, "The exported function uses it for some workloads. As a single policy: ");
    add_cause(&text, choice, result);
    return (struct explanation){is_confirmation ? standing_name(choice, result) : "confirmed",
                                text_take(&text), is_confirmation ? result : NULL};
}

struct explanation explain_trial(const struct choice *choice, int64_t trial, const char *policy) {
    const struct record *record = evidence_record(&choice->evidence, trial);
    const struct record *obstacle = evidence_obstacle(&choice->evidence, policy);
    const struct confirmed_result *result = result_of(choice, policy);
    const struct formula *hazard = hazard_of(choice, policy);
    if (record && record->row->lift.reason)
        return (struct explanation){"lifted",
                                    .why = xformat("It was set aside: %s", record->row->lift.reason)};
    if (record && !evidence_counts(&choice->evidence, record))
        return (struct explanation){"other CCCL",
                                    .why = xformat("Exports go by CCCL %s (%.12s), unless --cccl is given.",
                                                   choice->study.cccl_version, choice->study.cccl_hash)};
    if (obstacle)
        return (struct explanation){
            obstacle->trial->status == STATUS_DROPPED ? "withdrawn" : "barred",
            .why = xformat("Trial %lld ended as %s: %s", (long long)obstacle->trial->id,
                           status_names[obstacle->trial->status],
                           obstacle->trial->reason ? obstacle->trial->reason : "no reason is stored")};
    if (hazard)
        return (struct explanation){"barred", .why = xformat("It breaks the safety rule %s.", hazard->name)};
    if (result)
        return explain_result(choice, result, record);
    if (record && record->trial->stage == STAGE_CONFIRM && record->trial->status == STATUS_SKIPPED &&
        record->trial->reason)
        return (struct explanation){"not confirmed",
                                    .why = xformat("Its confirmation was not completed: %s. `cubtune bench "
                                                   "--policy` gives it one.",
                                                   record->trial->reason)};
    if (!record || record->trial->stage != STAGE_CONFIRM || record->trial->status != STATUS_OK)
        return (struct explanation){"not confirmed",
                                    .why = xformat("It has no confirmation on the workloads of study %lld. "
                                                   "`cubtune bench --policy` gives it one.",
                                                   (long long)choice->study.id)};
    if (known_basis(&choice->evidence, policy, &choice->study, false))
        return (struct explanation){
            "left out", .why = xstrdup("One of its policies is barred, or the space no longer has it.")};
    return (struct explanation){
        "other workloads",
        .why = xformat("Exports are scored on the workloads of study %lld, unless --study is given.",
                       (long long)choice->study.id)};
}
