#include "tuner/search/history.h"

#include "tuner/search/guard_margins.h"
#include "tuner/search/portfolio.h"
#include "tuner/stats/score.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HISTORY_LIMIT = 3000, LEADERS_KEPT = 48, PORTFOLIO_EVERY = 8, MOST_REGIONS_PER_AXIS = 8 };

struct gain_moments {
    double count;
    double sum;
    double squares;
    double guess;
};

/* The goal covers the workloads that `covers` marks, or all. Nothing is added if they weigh nothing. */
static void add_goal(struct history *history, const double *weights, const bool *covers, struct goal goal) {
    size_t count = history->suite->count;
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += !covers || covers[i] ? weights[i] : 0;
    if (total <= 0 && history->goal_count)
        return;
    double *scaled = xcalloc(count, sizeof *scaled);
    for (size_t i = 0; total > 0 && i < count; i++)
        scaled[i] = !covers || covers[i] ? weights[i] / total : 0;
    goal.weights = scaled;
    *APPEND(history->goals, history->goal_count) = goal;
}

static void add_regional_goal(struct history *history, const bool *covers, double share) {
    add_goal(history, history->goals[0].weights, covers,
             (struct goal){.max_regression = INFINITY, .share = share, .is_regional = true});
}

static void assign_cells(struct history *history) {
    const struct space *space = history->target->space;
    const struct suite *suite = history->suite;
    for (size_t i = 0; i < suite->count; i++) {
        struct workload pattern = suite->workloads[i];
        size_t first = 0;
        for (size_t axis = 0; axis < space->axis_count; axis++)
            pattern.values[axis] = space->axes[axis].argument ? pattern.values[axis] : NAN;
        while (!workload_matches(&suite->workloads[first], &pattern))
            first++;
        history->cells[i] = first == i ? history->cell_count++ : history->cells[first];
    }
}

/* One goal for each value of each axis that can be dispatched on; neighbouring values share one if there are
 * many. */
static void add_axis_goals(struct history *history) {
    const struct suite *suite = history->suite;
    bool *covers = xcalloc(suite->count, sizeof *covers);
    size_t first = history->goal_count;
    for (size_t axis = 0; axis < history->target->space->axis_count; axis++) {
        const struct numbers *values = &suite->axes[axis];
        size_t step = (values->count + MOST_REGIONS_PER_AXIS - 1) / MOST_REGIONS_PER_AXIS;
        if (!history->target->space->axes[axis].argument || values->count < 2)
            continue;
        for (size_t low = 0; low < values->count; low += step) {
            double beyond = low + step < values->count ? values->items[low + step] : INFINITY;
            for (size_t i = 0; i < suite->count; i++)
                covers[i] = suite->workloads[i].values[axis] >= values->items[low] &&
                            suite->workloads[i].values[axis] < beyond;
            add_regional_goal(history, covers, 0);
        }
    }
    for (size_t i = first; i < history->goal_count; i++)
        history->goals[i].share = 3.0 / (double)(history->goal_count - first);
    free(covers);
}

void history_init(struct history *history, const struct target *target, const struct suite *suite,
                  struct aims aims, const double *default_seconds) {
    *history = (struct history){.target = target, .suite = suite, .aims = aims};
    history->cells = xcalloc(suite->count, sizeof *history->cells);
    history->moments = xcalloc(suite->count, sizeof *history->moments);
    history->guard_cells = xcalloc(suite->count, sizeof *history->guard_cells);
    history->leeway = xcalloc(suite->count, sizeof *history->leeway);
    limits_init(&history->limits, target->space, suite, aims.max_regression, aims.guarding,
                &(struct error){0});
    for (size_t i = 0; isfinite(aims.max_regression) && i < suite->count; i++)
        history->leeway[i] =
            log1p(limit_at(&history->limits, &suite->workloads[i])) - log1p(aims.max_regression);
    assign_cells(history);
    guard_cells_assign(history, default_seconds);
    bool *fits = xcalloc(suite->count, sizeof *fits);
    for (size_t i = 0; i < suite->count; i++)
        fits[i] = !default_seconds || !isnan(default_seconds[i]);
    add_goal(history, suite->weights, fits, (struct goal){.max_regression = INFINITY, .share = 1.5});
    if (isfinite(aims.max_regression))
        add_goal(history, suite->weights, fits,
                 (struct goal){.max_regression = aims.max_regression, .share = 1.5});
    if (aims.max_policies > 1)
        add_axis_goals(history);
    history->fixed_goal_count = history->goal_count;
    free(fits);
}

void history_free(struct history *history) {
    for (size_t i = 0; i < history->count; i++)
        observation_free(&history->items[i]);
    for (size_t i = 0; i < history->goal_count; i++)
        free(history->goals[i].weights);
    free(history->items);
    free(history->goals);
    free(history->cells);
    free(history->guard_cells);
    free(history->leeway);
    free(history->moments);
    *history = (struct history){0};
}

void observation_free(struct observation *observation) {
    free(observation->gains);
    free(observation->guard_margins);
}

static void add_guard_timing(const struct history *history, struct observation *observation,
                             const struct measurement *measurement) {
    struct workload input;
    if (history->limits.guards &&
        workload_parse(history->target->space, measurement->workload, &input, &(struct error){0}))
        guard_margins_add(history, observation, &input, measurement->speedup);
}

void history_add_guard_trial(struct history *history, const struct policy *policy,
                             const struct trial *trial) {
    for (struct observation *item = history->items; item < history->items + history->count; item++)
        for (size_t i = 0; policy_equal(&item->policy, policy) && i < trial->measurement_count; i++)
            add_guard_timing(history, item, &trial->measurements[i]);
}

void observation_fill_gaps(const struct history *history, struct observation *observation) {
    const struct suite *suite = history->suite;
    for (size_t i = 0; i < suite->count; i++) {
        struct workload pattern = suite->workloads[i];
        pattern.values[history->target->space->size_axis] = NAN;
        for (size_t smaller = i; isnan(observation->gains[i]) && smaller-- > 0;)
            if (workload_matches(&suite->workloads[smaller], &pattern))
                observation->gains[i] = observation->gains[smaller];
    }
}

struct observation observation_from_trial(const struct history *history, const struct policy *policy,
                                          const struct trial *trial) {
    const struct suite *suite = history->suite;
    struct observation observation = {.policy = *policy,
                                      .gains = xcalloc(suite->count, sizeof(float)),
                                      .failed = trial->status > STATUS_DROPPED,
                                      .complete = trial->status == STATUS_OK,
                                      .compile_seconds = trial->compile_seconds,
                                      .code = trial->code};
    for (size_t i = 0; i < suite->count; i++)
        observation.gains[i] = NAN;
    for (size_t i = 0; !observation.failed && i < trial->measurement_count; i++) {
        size_t position = suite_position(suite, history->target->space, &trial->measurements[i]);
        if (position < suite->count)
            observation.gains[position] = (float)log(trial->measurements[i].speedup);
        else
            add_guard_timing(history, &observation, &trial->measurements[i]);
    }
    if (observation.complete)
        observation_fill_gaps(history, &observation);
    return observation;
}

static double value_of(const struct history *history, const struct observation *observation,
                       const struct goal *goal, bool heeds_guards) {
    if (observation->failed)
        return -INFINITY;
    /* The penalty starts before the limit, because the search's few samples flatter a winner. */
    double allowed =
        isfinite(goal->max_regression) ? log(lowest_speedup(0.8 * goal->max_regression)) : -INFINITY;
    double value = 0;
    double worst = 0;
    for (size_t i = 0; i < history->suite->count; i++) {
        bool is_known = !isnan(observation->gains[i]);
        double gain = is_known ? observation->gains[i] : history->moments[i].guess;
        bool is_discounted = heeds_guards && goal->is_regional && goal->weights[i] > 0 && gain > 0;
        value += goal->weights[i] * gain *
                 (is_discounted ? guard_trust(history, observation, history->cells[i]) : 1);
        worst = is_known ? fmin(worst, gain + history->leeway[i]) : worst;
    }
    /* The worst of dozens of noisy figures is low by chance, hence the allowance. */
    if (heeds_guards && isfinite(history->aims.max_regression))
        worst = fmin(worst, guard_margin_in(history, observation, history->cell_count) + GUARD_NOISE -
                                log1p(history->aims.max_regression));
    return worst < allowed ? value - 4 * (allowed - worst) : value;
}

double history_value(const struct history *history, const struct observation *observation,
                     const struct goal *goal) {
    return value_of(history, observation, goal, true);
}

size_t history_best(const struct history *history, const struct goal *goal, const bool *excluded) {
    size_t best = history->count;
    double best_value = -INFINITY;
    for (size_t i = 0; i < history->count; i++) {
        if (!history->items[i].complete || (excluded && excluded[i]))
            continue;
        double value = history_value(history, &history->items[i], goal);
        if (value > best_value) {
            best = i;
            best_value = value;
        }
    }
    return best;
}

bool history_leads(const struct history *history, const struct observation *observation,
                   const struct goal *goal) {
    double value = value_of(history, observation, goal, false);
    size_t better = 0;
    for (size_t i = 0; value > 0 && better < 2 && i < history->count; i++)
        better += history_value(history, &history->items[i], goal) > value;
    return value > 0 && better < 2;
}

bool history_would_lead(const struct history *history, const struct observation *observation) {
    for (const struct goal *goal = history->goals; goal < history->goals + history->goal_count; goal++)
        if (history_leads(history, observation, goal))
            return true;
    return false;
}

/* Each member of the best portfolio gets a goal: to be bettered on the cells that it serves. Where much has
 * been gained, the policy matters much, so those goals get more of the effort. */
static void follow_portfolio(struct history *history) {
    struct portfolio portfolio;
    portfolio_choose(&portfolio, history, NULL);
    while (history->goal_count > history->fixed_goal_count)
        free(history->goals[--history->goal_count].weights);
    bool *covers = xcalloc(history->suite->count, sizeof *covers);
    for (size_t member = 0; member < portfolio.count; member++) {
        for (size_t i = 0; i < history->suite->count; i++)
            covers[i] = portfolio.owners[history->cells[i]] == member;
        add_regional_goal(history, covers,
                          2 / (double)portfolio.count + 3 * portfolio.gains[member] / portfolio.value);
    }
    free(covers);
    portfolio_free(&portfolio);
}

static void forget_old(struct history *history) {
    size_t count = history->count;
    bool *keep = xcalloc(count, sizeof *keep);
    double *values = xcalloc(count, sizeof *values);
    for (const struct goal *goal = history->goals; goal < history->goals + history->goal_count; goal++) {
        for (size_t i = 0; i < count; i++)
            values[i] = fmax(history_value(history, &history->items[i], goal), -1e9);
        double bar = quantile(values, count, 1 - LEADERS_KEPT / (double)count);
        for (size_t i = 0; i < count; i++)
            keep[i] |= history_value(history, &history->items[i], goal) > bar;
    }
    history->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (keep[i] || i >= count / 2)
            history->items[history->count++] = history->items[i];
        else
            observation_free(&history->items[i]);
    }
    free(values);
    free(keep);
}

void history_add(struct history *history, struct observation observation) {
    for (size_t i = 0; i < history->suite->count; i++) {
        struct gain_moments *moments = &history->moments[i];
        if (isnan(observation.gains[i]))
            continue;
        moments->count++;
        moments->sum += observation.gains[i];
        moments->squares += (double)observation.gains[i] * observation.gains[i];
        /* Whatever was not timed had looked worse than those that were. */
        double mean = moments->sum / moments->count;
        moments->guess = mean - sqrt(fmax(moments->squares / moments->count - mean * mean, 0));
    }
    history->has_guards |= observation.guard_margins != NULL;
    *APPEND(history->items, history->count) = observation;
    if (history->count >= HISTORY_LIMIT)
        forget_old(history);
    if (history->aims.max_policies > 1 && ++history->added % PORTFOLIO_EVERY == 0)
        follow_portfolio(history);
}

void history_mark_failed(struct history *history, const struct policy *policy) {
    for (size_t i = 0; i < history->count; i++) {
        if (policy_equal(&history->items[i].policy, policy)) {
            history->items[i].failed = true;
            history->items[i].complete = false;
        }
    }
}
