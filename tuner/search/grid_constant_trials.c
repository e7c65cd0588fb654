#include "tuner/search/grid_constant_trials.h"

#include "tuner/search/gpu_evaluator.h"
#include "tuner/space/grid_setting.h"

#include <math.h>
#include <stdlib.h>

static bool goes_on(void *state, const struct search *search) {
    (void)state, (void)search;
    return true;
}

static void add_trial(struct search *search, const struct policy *policy, int64_t setting) {
    struct policies *seeds = &search->proposer.seeds;
    *APPEND(seeds->items, seeds->count) = with_grid_setting(search->history.target->space, policy, setting);
}

static bool run_trials(struct search *search, struct target_session *session, struct error *error) {
    const struct search_limits search_limits = {&seeds_strategy, INFINITY, INT64_MAX, .goes_on = goes_on};
    struct gpu_evaluator gpu_evaluator;
    struct evaluator evaluator = gpu_evaluator_open(&gpu_evaluator, session, &search->history, 0);
    gpu_evaluator.is_quiet = true;
    bool ok = search_run(search, &evaluator, &search_limits, error);
    gpu_evaluator_close(&gpu_evaluator);
    return ok;
}

static double value_of(const struct history *history, const struct policy *policy) {
    for (size_t i = 0; i < history->count; i++)
        if (policy_equal(&history->items[i].policy, policy))
            return history_value(history, &history->items[i], &history->goals[0]);
    return NAN;
}

/* The parameters that each did better than none at all, together. */
static bool combine(struct search *search, struct target_session *session, const struct policy *leader,
                    const struct strings *names, struct error *error) {
    struct space *space = session->target->space;
    struct policy policy = with_grid_setting(space, leader, GRID_NONE);
    double bare = value_of(&search->history, &policy);
    struct text helpful = {0};
    int64_t setting = 0;
    policy = with_grid_setting(space, leader, GRID_SHIPPED);
    bare = isnan(bare) ? value_of(&search->history, &policy) : bare; /* They are duplicates. */
    for (size_t i = 0; i < names->count && grid_setting_parse(space, names->items[i], &setting, error); i++) {
        policy = with_grid_setting(space, leader, setting);
        if (value_of(&search->history, &policy) > bare)
            text_addf(&helpful, "%s%s", helpful.length ? "+" : "", names->items[i]);
    }
    if (helpful.length && grid_setting_parse(space, helpful.data, &setting, error))
        add_trial(search, leader, setting);
    free(helpful.data);
    return !error->status && run_trials(search, session, error);
}

bool grid_constant_trials_run(struct search *search, struct target_session *session, struct error *error) {
    const struct history *history = &search->history;
    struct strings kernels = {0};
    struct strings names = {0};
    struct signatures signatures = {0};
    size_t best = history_best(history, &history->goals[history->fixed_goal_count > 1], NULL);
    best = best < history->count ? best : history_best(history, &history->goals[0], NULL);
    const struct policy leader =
        best < history->count ? history->items[best].policy : session->builder.default_policy;
    if (builder_signatures(&session->builder, &kernels, &signatures, error))
        signatures_list_eligible(&signatures, &names);
    note("  trying grid constant on each of %zu parameters", names.count);
    search->proposer.seeds_used = search->proposer.seeds.count;
    search->proposer.shard = (struct shard){0};
    for (int64_t setting = GRID_SHIPPED; setting <= GRID_NONE; setting++) {
        add_trial(search, &session->builder.default_policy, setting);
        add_trial(search, &leader, setting);
    }
    int64_t setting = 0;
    for (size_t i = 0;
         i < names.count && grid_setting_parse(session->target->space, names.items[i], &setting, error); i++)
        add_trial(search, &leader, setting);
    if (!error->status && run_trials(search, session, error))
        combine(search, session, &leader, &names, error);
    signatures_free(&signatures);
    strings_free(&names);
    strings_free(&kernels);
    return !error->status;
}
