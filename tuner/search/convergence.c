#include "tuner/search/convergence.h"

#include "tuner/search/portfolio.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_TO_JUDGE = 600 };

/* About what picking the luckiest of three times as many noisy figures adds by itself. */
static const double negligible_gain = 0.005;

static double best_value(const struct history *history, double max_regression) {
    const struct goal goal = {.weights = history->goals[0].weights, .max_regression = max_regression};
    size_t best = history_best(history, &goal, NULL);
    return best < history->count ? fmax(0, history_value(history, &history->items[best], &goal)) : 0;
}

struct standing standing_of(const struct history *history) {
    struct portfolio portfolio;
    portfolio_choose(&portfolio, history, NULL);
    struct standing standing = {best_value(history, INFINITY),
                                best_value(history, history->aims.max_regression), portfolio.value};
    standing.dispatching = fmax(standing.dispatching, standing.limited);
    portfolio_free(&portfolio);
    return standing;
}

void convergence_add(struct convergence *convergence, const struct history *history, double seconds) {
    int64_t last = convergence->milestone_count
                       ? convergence->milestones[convergence->milestone_count - 1].candidates
                       : 0;
    convergence->seconds += seconds > 0 ? seconds : 0;
    if (++convergence->candidates < last + last / 32 + 4)
        return;
    struct standing standing = standing_of(history);
    *APPEND(convergence->milestones, convergence->milestone_count) = (struct milestone){
        convergence->candidates, (standing.unlimited + standing.limited + standing.dispatching) / 3};
}

double convergence_gain(const struct convergence *convergence, double share) {
    double before = 0;
    double latest = 0;
    for (size_t i = 0; i < convergence->milestone_count; i++) {
        latest = convergence->milestones[i].value;
        if ((double)convergence->milestones[i].candidates <= (1 - share) * (double)convergence->candidates)
            before = latest;
    }
    return fmax(0, latest - before);
}

bool convergence_has_levelled(const struct convergence *convergence) {
    return convergence->candidates >= FEWEST_TO_JUDGE &&
           convergence_gain(convergence, 2.0 / 3) < negligible_gain;
}

void convergence_free(struct convergence *convergence) {
    free(convergence->milestones);
    *convergence = (struct convergence){0};
}
