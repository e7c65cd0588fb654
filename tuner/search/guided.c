/* The default strategy. For each proposal it draws a goal, fits a model to what is known, breeds variations
 * of that goal's leaders, and takes the one that the model likes best for the time that it would take to
 * compile. */
#include "tuner/search/model.h"
#include "tuner/search/repair.h"
#include "tuner/search/strategy.h"
#include "tuner/space/points.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>

enum { OBSERVATIONS_NEEDED = 10, OFFSPRING = 250, MOST_DRAWS = 8 };

/* One proposal's view of the history, best first. */
struct view {
    struct proposer *proposer;
    const struct target *target;
    struct ranked *ranking;
    size_t count;
    size_t branch; /* The parameter count, or the parameter that must keep `branch_value`. */
    int64_t branch_value;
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
    const double repeat_aversion = 0.4; /* Without it, a few tile shapes take most of a short search. */
    struct rng *rng = &view->proposer->rng;
    struct model model;
    model_fit(&model, view->target, view->ranking, view->count, rng);
    double optimism = 0.3 + 0.7 * model.kriging_share + 1.2 * rng_unit(rng);
    bool explores = rng_unit(rng) < 0.08 + (12 + 8 * model.kriging_share) / (20 + (double)view->count);
    double best = -INFINITY;
    size_t litter = view->count < 100 ? 2 * OFFSPRING : OFFSPRING; /* A small model is quick. */
    for (size_t i = 0; i < 2 * litter; i++) {
        struct policy child;
        if (i == litter && best > -INFINITY)
            break;
        breed(view, explores || i >= litter, &child); /* In a sparse recording, no variation may exist. */
        if (!in_branch(view, &child) || !proposer_allows(view->proposer, &child))
            continue;
        struct prediction prediction = model_predict(&model, &child);
        double promise = prediction.value + optimism * prediction.spread - cost_aversion * prediction.cost -
                         repeat_aversion * log1p(proposer_count_alike(view->proposer, &child));
        if (promise > best) {
            best = promise;
            *policy = child;
            *log_cost = prediction.cost;
        }
    }
    model_free(&model);
    return best > -INFINITY;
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
    struct view view = {.proposer = proposer, .target = proposer->history->target};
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

/* The compilers' time is what is scarce: a proposal that would take three times as long as usual is put back
 * six times in seven. */
static bool propose_guided(struct proposer *proposer, struct policy *policy) {
    if (propose_seed(proposer, policy) || propose_repair(proposer, policy))
        return true;
    double usual = usual_cost(proposer->history);
    for (int draw = 1;; draw++) {
        double log_cost = -INFINITY;
        if (!draw_proposal(proposer, policy, &log_cost))
            return random_strategy.propose(proposer, policy);
        if (draw == MOST_DRAWS || !(rng_unit(&proposer->rng) * pow(exp(log_cost) / usual, 1.75) > 1))
            return true;
    }
}

const struct strategy guided_strategy = {"guided", propose_guided};
