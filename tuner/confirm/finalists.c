#include "tuner/confirm/finalists.h"

#include "tuner/search/portfolio.h"
#include "tuner/space/grid_setting.h"

#include <math.h>
#include <stdlib.h>

struct selection {
    const struct history *history;
    struct finalist *finalists;
    size_t count;
    size_t most;
    bool *barred; /* By observation: never to be taken. */
    bool *taken;  /* By observation: a finalist, or a near copy of one. */
};

/* Near copies differ only in finely graded parameters that leave the tile alone, such as a delay in
 * nanoseconds. */
static bool are_near_copies(const struct target *target, const struct policy *a, const struct policy *b) {
    const struct space *space = target->space;
    for (size_t i = 0; i < space->parameter_count; i++) {
        bool is_fine = space->parameters[i].value_count > 100;
        for (size_t j = 0; is_fine && j < space->shape.count; j++)
            is_fine = !expr_reads(space->shape.items[j].expr, (int)i);
        if (!is_fine && a->values[i] != b->values[i])
            return false;
    }
    return true;
}

static void take(struct selection *selection, size_t index, bool for_dispatch) {
    const struct history *history = selection->history;
    const struct policy *policy = &history->items[index].policy;
    size_t known = 0;
    while (known < selection->count && !policy_equal(&selection->finalists[known].policy, policy))
        known++;
    if (known < selection->count)
        selection->finalists[known].for_dispatch |= for_dispatch;
    else if (selection->count < selection->most)
        selection->finalists[selection->count++] = (struct finalist){*policy, for_dispatch, false};
    for (size_t i = 0; i < history->count; i++)
        selection->taken[i] |= are_near_copies(history->target, &history->items[i].policy, policy);
}

/* With `another`, the best that is not yet taken: a winner may fail its checks, or have been lucky. */
static void take_best(struct selection *selection, double max_regression, bool another, bool for_dispatch) {
    const struct history *history = selection->history;
    const struct goal goal = {.weights = history->goals[0].weights, .max_regression = max_regression};
    size_t best = history_best(history, &goal, another ? selection->taken : selection->barred);
    if (best < history->count && history_value(history, &history->items[best], &history->goals[0]) > 0.003)
        take(selection, best, for_dispatch);
}

static void take_portfolio(struct selection *selection, bool another) {
    struct portfolio portfolio;
    portfolio_choose(&portfolio, selection->history, another ? selection->taken : selection->barred);
    for (size_t i = 0; i < portfolio.count; i++)
        take(selection, portfolio.members[i], true);
    portfolio_free(&portfolio);
}

static struct selection begin(const struct history *history, struct finalist *finalists, size_t most,
                              bool patched) {
    struct selection selection = {history,
                                  finalists,
                                  0,
                                  most,
                                  xcalloc(history->count, sizeof(bool)),
                                  xcalloc(history->count, sizeof(bool))};
    for (size_t i = 0; i < history->count; i++)
        selection.barred[i] = selection.taken[i] =
            (grid_setting_of(history->target->space, &history->items[i].policy) != GRID_SHIPPED) != patched;
    return selection;
}

static size_t end(struct selection *selection) {
    free(selection->barred);
    free(selection->taken);
    return selection->count;
}

static void take_if_timed(struct selection *selection, const struct policy *policy, int64_t setting) {
    const struct history *history = selection->history;
    const struct policy wanted = with_grid_setting(history->target->space, policy, setting);
    for (size_t i = 0; i < history->count; i++)
        if (!history->items[i].failed && policy_equal(&history->items[i].policy, &wanted))
            take(selection, i, false);
}

size_t finalists_add_grid(const struct history *history, const struct policy *default_policy,
                          struct finalist *finalists, size_t count) {
    struct selection selection = begin(history, finalists, MOST_CONFIRMED, true);
    selection.count = count;
    take_best(&selection, history->aims.max_regression, false, false);
    if (selection.count > count)
        take_if_timed(&selection, &finalists[count].policy, GRID_SHIPPED);
    take_if_timed(&selection, default_policy, GRID_ALL);
    take_if_timed(&selection, default_policy, GRID_NONE);
    return end(&selection);
}

/* Where nothing seems to gain, "keep the default" should rest on a confirmation too: the search has few
 * samples, and NVRTC's code is not nvcc's. */
static void take_nearest_rival(struct selection *selection) {
    const struct history *history = selection->history;
    size_t best = history_best(history, &history->goals[0], selection->barred);
    if (best < history->count)
        take(selection, best, false);
}

size_t finalists_choose(const struct history *history, const struct policy *default_policy,
                        struct finalist *finalists, size_t most) {
    struct selection selection = begin(history, finalists, most, false);
    for (size_t i = 0; i < history->count; i++)
        if (policy_equal(&history->items[i].policy, default_policy))
            selection.barred[i] = selection.taken[i] = true;
    double limit = history->aims.max_regression;
    bool dispatches = history->aims.max_policies > 1;
    take_best(&selection, limit, false, dispatches);
    take_best(&selection, INFINITY, false, dispatches);
    take_portfolio(&selection, false);
    take_best(&selection, limit, true, false);
    take_best(&selection, limit + 0.07, false, false);
    take_portfolio(&selection, true);
    take_best(&selection, INFINITY, true, false);
    take_best(&selection, limit + 0.03, false, false);
    take_best(&selection, limit + 0.17, false, false);
    take_best(&selection, limit, true, false);
    if (!selection.count)
        take_nearest_rival(&selection);
    return end(&selection);
}
