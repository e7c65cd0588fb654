#include "tuner/search/ascent.h"

#include "tuner/search/portfolio.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_TO_JUDGE = 1500 };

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

void ascent_add(struct ascent *ascent, const struct history *history, double seconds) {
    int64_t last = ascent->milestone_count ? ascent->milestones[ascent->milestone_count - 1].candidates : 0;
    ascent->seconds += seconds > 0 ? seconds : 0;
    if (++ascent->candidates < last + last / 32 + 4)
        return;
    struct standing standing = standing_of(history);
    *APPEND(ascent->milestones, ascent->milestone_count) = (struct milestone){
        ascent->candidates, (standing.unlimited + standing.limited + standing.dispatching) / 3};
}

double ascent_gain(const struct ascent *ascent, double share) {
    double before = 0;
    double latest = 0;
    for (size_t i = 0; i < ascent->milestone_count; i++) {
        latest = ascent->milestones[i].value;
        if ((double)ascent->milestones[i].candidates <= (1 - share) * (double)ascent->candidates)
            before = latest;
    }
    return fmax(0, latest - before);
}

bool ascent_has_levelled(const struct ascent *ascent) {
    return ascent->candidates >= FEWEST_TO_JUDGE && ascent_gain(ascent, 2.0 / 3) < negligible_gain;
}

void ascent_free(struct ascent *ascent) {
    free(ascent->milestones);
    *ascent = (struct ascent){0};
}
