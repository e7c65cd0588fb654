#include "tuner/confirm/fit.h"

#include <math.h>
#include <stdlib.h>

static const double policy_price = 0.004;
static const double first_rule_price = 0.0015;

/* Grid lines, both ends included. */
struct box {
    size_t low[2];
    size_t high[2];
};

/* The best way to serve a box: whole, by one policy or the default, or cut in two after a line. */
struct plan {
    double value;
    bool solved;
    bool is_cut;
    size_t axis;
    size_t line;
    size_t policy; /* The policy count for the default. */
};

struct fitter {
    const struct fit_grid *grid;
    double *box_gains; /* By box, then policy. */
    struct plan *plans;
    size_t box_count;
    unsigned allowed; /* A bit for each policy. */
    double rule_price;
};

double *fit_gain(const struct fit_grid *grid, size_t policy, size_t first, size_t second) {
    return &grid->gains[(policy * grid->values[0].count + first) * grid->values[1].count + second];
}

static size_t spans(size_t lines) {
    return lines * (lines + 1) / 2;
}

static size_t box_index(const struct fit_grid *grid, struct box box) {
    return (spans(box.high[0]) + box.low[0]) * spans(grid->values[1].count) + spans(box.high[1]) + box.low[1];
}

static double gain_in(const struct fit_grid *grid, size_t policy, struct box box) {
    double sum = 0;
    for (size_t a = box.low[0]; a <= box.high[0] && !isnan(sum); a++)
        for (size_t b = box.low[1]; b <= box.high[1]; b++)
            sum += *fit_gain(grid, policy, a, b);
    return sum;
}

static struct box half(struct box box, size_t axis, size_t line, bool upper) {
    if (upper)
        box.low[axis] = line + 1;
    else
        box.high[axis] = line;
    return box;
}

static double solve(struct fitter *fitter, struct box box) {
    const struct fit_grid *grid = fitter->grid;
    size_t index = box_index(grid, box);
    if (fitter->plans[index].solved)
        return fitter->plans[index].value;
    struct plan best = {.solved = true, .policy = grid->policy_count};
    for (size_t policy = 0; policy < grid->policy_count; policy++) {
        double *gain = &fitter->box_gains[index * grid->policy_count + policy];
        if (!(fitter->allowed >> policy & 1U))
            continue;
        *gain = *gain == 0 ? gain_in(grid, policy, box) : *gain;
        if (*gain - fitter->rule_price > best.value) {
            best.value = *gain - fitter->rule_price;
            best.policy = policy;
        }
    }
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t line = box.low[axis]; line < box.high[axis]; line++) {
            double value =
                solve(fitter, half(box, axis, line, false)) + solve(fitter, half(box, axis, line, true));
            if (value > best.value + 1e-12)
                best = (struct plan){value, true, true, axis, line, 0};
        }
    }
    fitter->plans[index] = best;
    return best.value;
}

struct leaves {
    struct box boxes[MAX_RULES];
    size_t policies[MAX_RULES];
    size_t count; /* May exceed what was kept. */
};

static void collect(const struct fitter *fitter, struct box box, struct leaves *leaves) {
    const struct plan *plan = &fitter->plans[box_index(fitter->grid, box)];
    if (plan->is_cut) {
        collect(fitter, half(box, plan->axis, plan->line, false), leaves);
        collect(fitter, half(box, plan->axis, plan->line, true), leaves);
    } else if (plan->policy < fitter->grid->policy_count && leaves->count++ < MAX_RULES) {
        leaves->boxes[leaves->count - 1] = box;
        leaves->policies[leaves->count - 1] = plan->policy;
    }
}

/* Raises the price of a rule until there are few enough. */
static double fit_subset(struct fitter *fitter, struct leaves *leaves) {
    const struct fit_grid *grid = fitter->grid;
    const struct box all = {{0, 0}, {grid->values[0].count - 1, grid->values[1].count - 1}};
    fitter->rule_price = first_rule_price;
    for (;;) {
        for (size_t i = 0; i < fitter->box_count; i++)
            fitter->plans[i].solved = false;
        double value = solve(fitter, all);
        leaves->count = 0;
        collect(fitter, all, leaves);
        if (leaves->count <= MAX_RULES)
            return value + (fitter->rule_price - first_rule_price) * (double)leaves->count;
        fitter->rule_price *= 1.4;
    }
}

static size_t number_policy(struct rules *rules, const struct policy *policy) {
    size_t number = 0;
    while (number < rules->policy_count && !policy_equal(&rules->policies[number], policy))
        number++;
    if (number == rules->policy_count)
        rules->policies[rules->policy_count++] = *policy;
    return number;
}

/* A box takes the gap below it, if it may be used on the line beyond that gap. `reach` then includes that
 * line. */
static void reach_down(const struct fit_grid *grid, size_t policy, struct box *reach, struct rule *rule) {
    for (size_t side = 0; side < 2; side++) {
        const double *lines = grid->values[side].items;
        size_t low = reach->low[side];
        if (reach->high[side] + 1 < grid->values[side].count)
            rule->up_to[grid->axes[side]] = (int64_t)lines[reach->high[side]];
        if (low == 0)
            continue;
        struct box wider = *reach;
        wider.low[side]--;
        bool takes_gap = !isnan(gain_in(grid, policy, wider));
        rule->above[grid->axes[side]] = takes_gap ? (int64_t)lines[low - 1] : (int64_t)lines[low] - 1;
        *reach = takes_gap && lines[low] - lines[low - 1] > 1 ? wider : *reach;
    }
}

/* Likewise above, unless the neighbours there have taken all of the gap. */
static void reach_up(const struct fit_grid *grid, size_t policy, struct box box, struct box reach,
                     struct rules *rules, struct rule *rule) {
    for (size_t side = 0; side < 2; side++) {
        struct box wider = reach;
        if (++wider.high[side] == grid->values[side].count || isnan(gain_in(grid, policy, wider)))
            continue;
        double last = grid->values[side].items[wider.high[side]] - 1;
        bool is_free = false;
        for (size_t line = box.low[!side]; line <= box.high[!side]; line++) {
            struct workload inside = {0};
            inside.values[grid->axes[!side]] = grid->values[!side].items[line];
            inside.values[grid->axes[side]] = last;
            is_free |= rules_choose(rules, &inside) == rules->policy_count;
        }
        if (is_free) {
            rule->up_to[grid->axes[side]] = (int64_t)last;
            reach = wider;
        }
    }
}

static double write_rules(const struct fit_grid *grid, const struct leaves *leaves, struct rules *rules) {
    struct box reaches[MAX_RULES];
    double value = 0;
    *rules = (struct rules){.count = leaves->count};
    for (size_t i = 0; i < leaves->count; i++) {
        reaches[i] = leaves->boxes[i];
        rules->items[i] = rule_for_everything(number_policy(rules, &grid->policies[leaves->policies[i]]));
        reach_down(grid, leaves->policies[i], &reaches[i], &rules->items[i]);
        value += gain_in(grid, leaves->policies[i], leaves->boxes[i]);
    }
    for (size_t i = 0; i < leaves->count; i++)
        reach_up(grid, leaves->policies[i], leaves->boxes[i], reaches[i], rules, &rules->items[i]);
    return value;
}

double fit_rules(const struct fit_grid *grid, size_t most, struct rules *rules) {
    struct fitter fitter = {.grid = grid,
                            .box_count = spans(grid->values[0].count) * spans(grid->values[1].count)};
    struct leaves best = {0};
    double best_value = 0;
    fitter.plans = xcalloc(fitter.box_count, sizeof *fitter.plans);
    fitter.box_gains = xcalloc(fitter.box_count * grid->policy_count, sizeof *fitter.box_gains);
    for (fitter.allowed = 1; fitter.allowed < 1U << grid->policy_count; fitter.allowed++) {
        size_t size = (size_t)__builtin_popcount(fitter.allowed);
        struct leaves leaves;
        if (size > most || size > MAX_RULE_POLICIES)
            continue;
        double value = fit_subset(&fitter, &leaves) - policy_price * (double)size;
        if (value > best_value) {
            best_value = value;
            best = leaves;
        }
    }
    free(fitter.box_gains);
    free(fitter.plans);
    return write_rules(grid, &best, rules);
}
