#include "tuner/confirm/finalists.h"

#include "tuner/search/portfolio.h"

#include <math.h>
#include <stdlib.h>

struct selection {
    const struct history *history;
    struct finalist *finalists;
    size_t count;
    size_t most;
    bool *taken; /* By observation. */
};

static void take(struct selection *selection, size_t index, bool for_dispatch) {
    const struct policy *policy = &selection->history->items[index].policy;
    for (size_t i = 0; i < selection->count; i++)
        if (policy_equal(&selection->finalists[i].policy, policy))
            selection->finalists[i].for_dispatch |= for_dispatch;
    if (!selection->taken[index] && selection->count < selection->most)
        selection->finalists[selection->count++] = (struct finalist){*policy, for_dispatch, false};
    selection->taken[index] = true;
}

/* With `another`, the best that is not yet taken: a winner may fail its checks, or have been lucky. */
static void take_best(struct selection *selection, double max_regression, bool another, bool for_dispatch) {
    const struct history *history = selection->history;
    const struct goal goal = {history->goals[0].weights, max_regression, 0};
    size_t best = history_best(history, &goal, another ? selection->taken : NULL);
    if (best < history->count && history_value(history, &history->items[best], &history->goals[0]) > 0.003)
        take(selection, best, for_dispatch);
}

static void take_portfolio(struct selection *selection, bool another) {
    struct portfolio portfolio;
    portfolio_choose(&portfolio, selection->history, another ? selection->taken : NULL);
    for (size_t i = 0; i < portfolio.count; i++)
        take(selection, portfolio.members[i], true);
    portfolio_free(&portfolio);
}

size_t finalists_choose(const struct history *history, struct finalist *finalists, size_t most) {
    struct selection selection = {history, finalists, 0, most, xcalloc(history->count, sizeof(bool))};
    double limit = history->aims.max_regression;
    bool dispatches = history->aims.max_policies > 1;
    take_best(&selection, limit, false, dispatches);
    take_best(&selection, INFINITY, false, false);
    take_portfolio(&selection, false);
    take_best(&selection, limit, true, false);
    take_best(&selection, limit + 0.07, false, false);
    take_portfolio(&selection, true);
    take_best(&selection, INFINITY, true, false);
    take_best(&selection, limit + 0.03, false, false);
    take_best(&selection, limit + 0.17, false, false);
    take_best(&selection, limit, true, false);
    free(selection.taken);
    return selection.count;
}
