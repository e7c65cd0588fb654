/* The default strategy. For each proposal it draws a goal, fits a forest to what is known, breeds variations
 * of that goal's leaders, and takes the one that the forest likes best for the time that it would take to
 * compile. */
#include "tuner/search/forest.h"
#include "tuner/search/strategy.h"
#include "tuner/space/points.h"
#include "tuner/space/values.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>

enum {
    OBSERVATIONS_NEEDED = 12,
    LEADERS_TRAINED = 300,
    OTHERS_TRAINED = 200,
    OFFSPRING = 250,
    MOST_DRAWS = 4,
    MAX_FEATURES = MAX_PARAMETERS + 16
};

struct ranked {
    const struct observation *observation;
    double value;
};

/* One proposal's view of the history, best first. */
struct view {
    struct proposer *proposer;
    const struct target *target;
    struct ranked *ranking;
    size_t count;
    size_t branch; /* The parameter count, or the parameter that must keep `branch_value`. */
    int64_t branch_value;
    size_t width;
};

static const struct goal *draw_goal(struct proposer *proposer) {
    const struct history *history = proposer->history;
    double total = 0;
    for (size_t i = 0; i < history->goal_count; i++)
        total += history->goals[i].share;
    double left = rng_unit(&proposer->rng) * total;
    size_t goal = 0;
    while (goal + 1 < history->goal_count && (left -= history->goals[goal].share) > 0)
        goal++;
    return &history->goals[goal];
}

/* Early on, each branch gets proposals of its own, so that one with a poor start is not written off. */
static void draw_branch(struct view *view) {
    const struct space *space = view->target->space;
    struct rng *rng = &view->proposer->rng;
    view->branch = branching_parameter(space);
    if (view->branch < space->parameter_count &&
        rng_unit(rng) < 0.15 + 40 / (60 + (double)view->proposer->seen.count)) {
        const struct parameter *parameter = &space->parameters[view->branch];
        view->branch_value = parameter->values[rng_below(rng, parameter->value_count)];
    } else {
        view->branch = space->parameter_count;
    }
}

static bool in_branch(const struct view *view, const struct policy *policy) {
    return view->branch == view->target->space->parameter_count ||
           policy->values[view->branch] == view->branch_value;
}

/* A branch is best tried where it comes nearest to the lead. */
static const struct goal *goal_for_branch(const struct view *view) {
    const struct history *history = view->proposer->history;
    const struct goal *chosen = draw_goal(view->proposer);
    double nearest = -INFINITY;
    for (int draw = 0; draw < 6 && view->branch < view->target->space->parameter_count; draw++) {
        const struct goal *goal = draw_goal(view->proposer);
        double best[2] = {-INFINITY, -INFINITY};
        for (const struct observation *seen = history->items; seen < history->items + history->count;
             seen++) {
            bool inside = in_branch(view, &seen->policy);
            best[inside] = fmax(best[inside], history_value(history, seen, goal));
        }
        if (best[true] - best[false] > nearest) {
            nearest = best[true] - best[false];
            chosen = goal;
        }
        if (nearest >= 0)
            break;
    }
    return chosen;
}

static int best_first(const void *a, const void *b) {
    const struct ranked *left = a;
    const struct ranked *right = b;
    if (left->value != right->value)
        return left->value < right->value ? 1 : -1;
    return left->observation < right->observation ? -1 : 1;
}

static void rank(struct view *view, const struct goal *goal) {
    const struct history *history = view->proposer->history;
    view->ranking = xcalloc(history->count, sizeof *view->ranking);
    for (const struct observation *seen = history->items; seen < history->items + history->count; seen++)
        if (in_branch(view, &seen->policy))
            view->ranking[view->count++] = (struct ranked){seen, history_value(history, seen, goal)};
    qsort(view->ranking, view->count, sizeof *view->ranking, best_first);
}

/* The space's [shape] formulas, such as the tile size, and its [hints] are features too. */
static void describe(const struct view *view, const struct policy *policy, float *features) {
    const struct space *space = view->target->space;
    for (size_t i = 0; i < space->parameter_count; i++)
        features[i] = policy->values[i] == INACTIVE
                          ? -1
                          : (float)parameter_position(&space->parameters[i], policy->values[i]);
    for (size_t i = 0; space->parameter_count + i < view->width; i++) {
        const struct formula *formula =
            i < space->shape.count ? &space->shape.items[i] : &space->hints.items[i - space->shape.count];
        int64_t value = 0;
        features[space->parameter_count + i] =
            policy_evaluate(view->target, policy, formula, &value) ? (float)value : -1;
    }
}

/* The model learns ranks, stretched at the top: how bad the bad ones are matters little. Failures rank last.
 */
static struct forest *train(const struct view *view) {
    const struct space *space = view->target->space;
    size_t most = LEADERS_TRAINED + OTHERS_TRAINED;
    size_t count = view->count < most ? view->count : most;
    float *features = xcalloc(count * view->width, sizeof *features);
    double *values = xcalloc(count, sizeof *values);
    double *costs = xcalloc(count, sizeof *costs);
    bool is_category[MAX_FEATURES] = {0};
    for (size_t i = 0; i < space->parameter_count; i++)
        is_category[i] = space->parameters[i].kind != PARAMETER_INTEGER;
    for (size_t row = 0; row < count; row++) {
        size_t place = row;
        if (row >= LEADERS_TRAINED && view->count > most)
            place = LEADERS_TRAINED + rng_below(&view->proposer->rng, view->count - LEADERS_TRAINED);
        const struct observation *observation = view->ranking[place].observation;
        double standing = observation->failed ? 1 : (double)place / (double)view->count;
        describe(view, &observation->policy, features + row * view->width);
        values[row] = -log(standing + 0.03);
        costs[row] = observation->compile_seconds > 0 ? log(observation->compile_seconds) : 0;
    }
    struct forest *forest =
        forest_fit(&(struct training_set){features, is_category, view->width, values, costs, count},
                   &view->proposer->rng);
    free(costs);
    free(values);
    free(features);
    return forest;
}

static const struct policy *draw_leader(const struct view *view) {
    double place = -log(1 - rng_unit(&view->proposer->rng)) * (2 + 0.01 * (double)view->count);
    return &view->ranking[(size_t)place % view->count].observation->policy;
}

static void breed(const struct view *view, bool explores, struct policy *child) {
    struct rng *rng = &view->proposer->rng;
    if (explores) {
        proposer_draw(view->proposer, child);
    } else {
        *child = *draw_leader(view);
        const struct policy *other = rng_unit(rng) < 0.3 ? draw_leader(view) : NULL;
        for (size_t i = 0; other && i < view->target->space->parameter_count; i++)
            if (other->values[i] != INACTIVE && rng_below(rng, 2))
                child->values[i] = other->values[i];
        point_snap(view->target, child); /* A resumed search may have seen a wider space. */
        point_mutate(view->target, rng, child);
    }
}

static bool choose_offspring(const struct view *view, struct policy *policy, double *log_cost) {
    const double cost_aversion = 0.45;
    struct rng *rng = &view->proposer->rng;
    struct forest *forest = train(view);
    double optimism = 0.3 + 1.2 * rng_unit(rng);
    bool explores = rng_unit(rng) < 0.08 + 12 / (20 + (double)view->count);
    double best = -INFINITY;
    /* In a sparse recording no variation may exist. */
    for (int i = 0; i < OFFSPRING || (i < 2 * OFFSPRING && (explores = explores || best == -INFINITY)); i++) {
        struct policy child;
        float features[MAX_FEATURES];
        breed(view, explores, &child);
        if (!in_branch(view, &child) || !proposer_allows(view->proposer, &child))
            continue;
        describe(view, &child, features);
        struct prediction prediction = forest_predict(forest, features);
        double promise = prediction.value + optimism * prediction.spread - cost_aversion * prediction.cost;
        if (promise > best) {
            best = promise;
            *policy = child;
            *log_cost = prediction.cost;
        }
    }
    forest_free(forest);
    return best > -INFINITY;
}

static bool propose_seed(struct proposer *proposer, struct policy *policy) {
    const struct policies *seeds = &proposer->seeds;
    while (proposer->seeds_used < seeds->count) {
        *policy = seeds->items[proposer->seeds_used++];
        if (proposer_allows(proposer, policy))
            return true;
    }
    return false;
}

/* Until there is something to learn from, half of the proposals stay near the seeds. */
static bool propose_near_seed(struct proposer *proposer, struct policy *policy) {
    if (!proposer->seeds.count || rng_below(&proposer->rng, 2))
        return false;
    *policy = proposer->seeds.items[rng_below(&proposer->rng, proposer->seeds.count)];
    point_mutate(proposer->history->target, &proposer->rng, policy);
    point_mutate(proposer->history->target, &proposer->rng, policy);
    return proposer_allows(proposer, policy);
}

static bool draw_proposal(struct proposer *proposer, struct policy *policy, double *log_cost) {
    const struct target *target = proposer->history->target;
    size_t width = target->space->parameter_count + target->space->shape.count + target->space->hints.count;
    struct view view = {
        .proposer = proposer, .target = target, .width = width < MAX_FEATURES ? width : MAX_FEATURES};
    draw_branch(&view);
    rank(&view, goal_for_branch(&view));
    bool found = view.count >= OBSERVATIONS_NEEDED ? choose_offspring(&view, policy, log_cost)
                                                   : propose_near_seed(proposer, policy);
    free(view.ranking);
    return found;
}

/* What the quicker candidates take to compile. */
static double usual_cost(const struct history *history) {
    double *costs = xcalloc(history->count, sizeof *costs);
    for (size_t i = 0; i < history->count; i++)
        costs[i] = history->items[i].compile_seconds > 0 ? history->items[i].compile_seconds : 1;
    double cost = quantile(costs, history->count, 0.25);
    free(costs);
    return cost;
}

/* Goals and branches share the compilers' time, not the number of proposals: one that would take three times
 * as long as usual is put back two times in three. */
static bool propose_guided(struct proposer *proposer, struct policy *policy) {
    if (propose_seed(proposer, policy))
        return true;
    double usual = usual_cost(proposer->history);
    for (int draw = 1;; draw++) {
        double log_cost = -INFINITY;
        if (!draw_proposal(proposer, policy, &log_cost))
            return random_strategy.propose(proposer, policy);
        if (draw == MOST_DRAWS || !(rng_unit(&proposer->rng) * exp(log_cost) > usual))
            return true;
    }
}

const struct strategy guided_strategy = {"guided", propose_guided};
