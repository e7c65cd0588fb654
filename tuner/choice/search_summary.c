#include "tuner/choice/search_summary.h"

#include "tuner/base/rng.h"
#include "tuner/space/grid_setting.h"
#include "tuner/space/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GROUPS = 8 };

struct group {
    double count;
    double sum;
    double squares;
};

struct summariser {
    struct search_summary *summary;
    const struct choice *choice;
    struct rng rng;
    size_t complete;
    struct group groups[MAX_PARAMETERS][GROUPS];
};

static void note_rejection(struct search_summary *summary, const struct trial *trial) {
    if (trial->status >= STATUS_WRONG && summary->rejected.count < SEARCH_SUMMARY_REJECTS)
        *APPEND(summary->rejected.items, summary->rejected.count) = trial_copy(trial);
}

/* Over the quick workloads only, which every candidate is timed on. Very slow candidates count as half as
 * fast. */
static void note_speed(struct summariser *summariser, const struct trial *trial) {
    const struct target *target = &summariser->choice->target;
    struct error ignored = {0};
    struct policy policy;
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < trial->measurement_count; i++) {
        if (i == 0 || trial->measurements[i].default_seconds < 1e-3) {
            sum += log(trial->measurements[i].speedup);
            count++;
        }
    }
    if (count == 0 || !policy_parse(target, trial->policy, &policy, &ignored))
        return;
    double value = fmax(sum / count, log(0.5));
    for (size_t i = 0; i < target->space->parameter_count; i++) {
        const struct parameter *parameter = &target->space->parameters[i];
        if (policy.values[i] == INACTIVE)
            continue;
        struct group *group = &summariser->groups[i][parameter_position(parameter, policy.values[i]) *
                                                     GROUPS / parameter->value_count];
        *group = (struct group){group->count + 1, group->sum + value, group->squares + value * value};
    }
}

/* Omega squared, which discounts what the groups would explain by chance. */
static double explained_share(const struct group groups[GROUPS]) {
    struct group all = {0};
    double within = 0;
    double used = 0;
    for (const struct group *group = groups; group < groups + GROUPS; group++) {
        all = (struct group){all.count + group->count, all.sum + group->sum, all.squares + group->squares};
        within += group->count > 0 ? group->squares - group->sum * group->sum / group->count : 0;
        used += group->count > 0;
    }
    if (all.count <= used + 1)
        return 0;
    double total = all.squares - all.sum * all.sum / all.count;
    double noise = within / (all.count - used);
    return total > 0 ? fmax(0, (total - within - (used - 1) * noise) / (total + noise)) : 0;
}

static void consider_avoider(struct summariser *summariser, const struct trial *trial, struct score score) {
    const struct choice *choice = summariser->choice;
    struct search_summary *summary = summariser->summary;
    if (!summary->avoided || (summary->avoider.policy && score.value <= summary->avoider_score.value) ||
        evidence_obstacle(&choice->evidence, trial->policy) || strstr(trial->policy, GRID_CONSTANT))
        return;
    for (size_t i = 0; i < trial->measurement_count; i++) {
        size_t position = suite_position(&choice->suite, choice->target.space, &trial->measurements[i]);
        if (position < choice->suite.count && summary->avoided[position] &&
            loss_of(trial->measurements[i].speedup) > choice->max_regression)
            return;
    }
    if (trial->stage == STAGE_SEARCH && known_basis(&choice->evidence, trial->policy, &choice->study, false))
        return; /* Its confirmation speaks for it. */
    struct policy policy;
    if (policy_parse(&choice->target, trial->policy, &policy, &(struct error){0}) &&
        policy_hazard(&choice->target, &policy))
        return;
    trial_free(&summary->avoider);
    summary->avoider = trial_copy(trial);
    summary->avoider_score = score_trial(&summary->avoider, choice->target.space, &choice->suite);
}

static void note_idle_setting(void *state, struct trial *trial) {
    const struct summariser *summariser = state;
    const char *default_policy = summariser->choice->study.default_policy;
    if (trial->status == STATUS_DUPLICATE && starts_with(trial->policy, default_policy) &&
        starts_with(trial->policy + strlen(default_policy), "," GRID_CONSTANT "="))
        strings_add(&summariser->summary->idle_settings, strrchr(trial->policy, '=') + 1);
}

static void visit(void *state, struct trial *trial) {
    struct summariser *summariser = state;
    struct search_summary *summary = summariser->summary;
    note_idle_setting(summariser, trial);
    note_rejection(summary, trial);
    if (trial->status <= STATUS_DROPPED)
        note_speed(summariser, trial);
    if (trial->status != STATUS_OK)
        return;
    struct score score = score_trial(trial, summariser->choice->target.space, &summariser->choice->suite);
    if (isnan(score.value))
        return;
    summariser->complete++;
    size_t place = summary->point_count < SEARCH_SUMMARY_POINTS
                       ? summary->point_count++
                       : rng_below(&summariser->rng, summariser->complete);
    if (place < SEARCH_SUMMARY_POINTS)
        summary->points[place] = (struct summary_point){score.value, loss_of(score.worst->speedup)};
    consider_avoider(summariser, trial, score);
}

static bool mark_avoided(struct search_summary *summary, const struct choice *choice, const char *avoid,
                         struct error *error) {
    const struct suite *suite = &choice->suite;
    const struct trial *top = choice->top && choice->top != choice->policy ? choice->top->trial : NULL;
    struct workload pattern;
    bool any = false;
    if (avoid && !workload_parse(choice->target.space, avoid, &pattern, error))
        return false;
    summary->avoided = xcalloc(suite->count + 1, sizeof *summary->avoided);
    for (size_t i = 0; avoid && i < suite->count; i++)
        any |= summary->avoided[i] = workload_matches(&suite->workloads[i], &pattern);
    for (size_t i = 0; !avoid && top && i < top->measurement_count; i++) {
        size_t position = suite_position(suite, choice->target.space, &top->measurements[i]);
        if (position < suite->count)
            any |= summary->avoided[position] =
                loss_of(top->measurements[i].speedup) > choice->max_regression;
    }
    if (!any) {
        free(summary->avoided);
        summary->avoided = NULL;
    }
    return true;
}

bool search_summary_load(struct search_summary *summary, struct db *db, const struct choice *choice,
                         const char *avoid, struct error *error) {
    *summary = (struct search_summary){.is_asked = avoid != NULL};
    if (!mark_avoided(summary, choice, avoid, error))
        return false;
    struct summariser *summariser = xcalloc(1, sizeof *summariser);
    summariser->summary = summary;
    summariser->choice = choice;
    for (const struct record *record = choice->evidence.records;
         record < choice->evidence.records + choice->evidence.count; record++) {
        if (record->trial->stage == STAGE_SEARCH || record->trial->status < STATUS_WRONG ||
            !evidence_is_obstacle(&choice->evidence, record))
            continue;
        note_rejection(summary, record->trial);
        summary->rejected_count++;
    }
    for (size_t i = 0; i < choice->result_count; i++)
        if (choice->results[i].trial->kind == KIND_POLICY)
            consider_avoider(summariser, choice->results[i].trial, choice->results[i].score);
    /* A question that the user has asked gets a look at every candidate. */
    db_summarise_search(db, choice->study.id, avoid ? INT32_MAX : SEARCH_SUMMARY_SAMPLE, summary->statuses,
                        visit, summariser, error);
    for (size_t status = 0; status < COUNT_OF(summary->statuses); status++) {
        summary->candidates += summary->statuses[status];
        summary->rejected_count += status >= STATUS_WRONG ? summary->statuses[status] : 0;
    }
    for (size_t i = 0; i < choice->target.space->parameter_count; i++)
        summary->importance[i] = explained_share(summariser->groups[i]);
    free(summariser);
    return !error->status;
}

bool search_summary_count(struct search_summary *summary, struct db *db, const struct choice *choice,
                          struct error *error) {
    struct summariser summariser = {.summary = summary, .choice = choice};
    *summary = (struct search_summary){0};
    db_summarise_search(db, choice->study.id, 0, summary->statuses, note_idle_setting, &summariser, error);
    for (size_t status = 0; status < COUNT_OF(summary->statuses); status++)
        summary->candidates += summary->statuses[status];
    return !error->status;
}

void search_summary_free(struct search_summary *summary) {
    trials_free(&summary->rejected);
    strings_free(&summary->idle_settings);
    trial_free(&summary->avoider);
    free(summary->avoided);
    summary->avoided = NULL;
}
