#include "tuner/confirm/fit.h"

#include "tuner/space/axes.h"

#include <math.h>
#include <stdlib.h>

/* In log score. A policy costs its users compile time, and a rule only a line to read. */
static const double policy_price = 0.004;
static const double first_rule_price = 0.0015;
/* More than any gain makes up for. It stands in for NAN, so that sums can be subtracted. */
static const double forbidden = -1e3;

/* Of the sets of policies, only the most promising are fitted: a fit takes milliseconds, and is repeated for
 * each loss that is found. */
enum { SUBSETS_FITTED = 12 };

struct numbers fit_edges(const struct numbers *declared, double lowest) {
    const double too_near = 1.3;
    struct numbers edges = {0};
    for (size_t i = 0; i < declared->count; i++)
        if (declared->items[i] >= (edges.count ? edges.items[edges.count - 1] : 0) + 2)
            numbers_insert(&edges, declared->items[i]);
    for (int octave = 1; exp2(octave) < declared->items[declared->count - 1]; octave++) {
        double edge = exp2(octave);
        bool has_room = edge >= lowest;
        for (size_t i = 0; i < edges.count; i++)
            has_room &= fabs(edge - edges.items[i]) >= 2 && fabs(log(edge / edges.items[i])) > log(too_near);
        if (has_room)
            numbers_insert(&edges, edge);
    }
    return edges;
}

static size_t length(const struct fit_lattice *lattice, size_t side) {
    return lattice->edges[side].count + 1;
}

size_t fit_cell_count(const struct fit_lattice *lattice) {
    return length(lattice, 0) * length(lattice, 1);
}

size_t fit_cell_of(const struct fit_lattice *lattice, const struct workload *workload) {
    size_t at[2] = {0};
    for (size_t side = 0; side < 2; side++)
        while (at[side] < lattice->edges[side].count &&
               workload->values[lattice->axes[side]] > lattice->edges[side].items[at[side]])
            at[side]++;
    return at[0] * length(lattice, 1) + at[1];
}

/* Cells from `low` up to, but not including, `high`. */
struct box {
    size_t low[2];
    size_t high[2];
};

struct fitter {
    const struct fit_lattice *lattice;
    double *sums;     /* By policy, then by corner: of the gains in the cells before that corner. */
    double *values;   /* By box: of the best way to serve it. */
    unsigned allowed; /* A bit for each policy. */
    double rule_price;
};

static double *sum_at(const struct fitter *fitter, size_t policy, size_t first, size_t second) {
    const struct fit_lattice *lattice = fitter->lattice;
    return &fitter->sums[(policy * (length(lattice, 0) + 1) + first) * (length(lattice, 1) + 1) + second];
}

static void add_up(struct fitter *fitter) {
    const struct fit_lattice *lattice = fitter->lattice;
    const double *gain = lattice->gains;
    for (size_t policy = 0; policy < lattice->policy_count; policy++) {
        for (size_t a = 0; a < length(lattice, 0); a++) {
            double row = 0;
            for (size_t b = 0; b < length(lattice, 1); b++, gain++) {
                row += isnan(*gain) ? forbidden : *gain;
                *sum_at(fitter, policy, a + 1, b + 1) = *sum_at(fitter, policy, a, b + 1) + row;
            }
        }
    }
}

static double gain_in(const struct fitter *fitter, size_t policy, struct box box) {
    return *sum_at(fitter, policy, box.high[0], box.high[1]) -
           *sum_at(fitter, policy, box.low[0], box.high[1]) -
           *sum_at(fitter, policy, box.high[0], box.low[1]) + *sum_at(fitter, policy, box.low[0], box.low[1]);
}

static size_t spans(size_t cells) {
    return cells * (cells + 1) / 2;
}

/* A box's halves come before it in this order, if its high ends rise and its low ends fall. */
static double *value_of(const struct fitter *fitter, struct box box) {
    return &fitter->values[(spans(box.high[0] - 1) + box.low[0]) * spans(length(fitter->lattice, 1)) +
                           spans(box.high[1] - 1) + box.low[1]];
}

static struct box half(struct box box, size_t side, size_t cut, bool upper) {
    *(upper ? &box.low[side] : &box.high[side]) = cut;
    return box;
}

/* The best way to serve a box: whole, by one policy or the default, or cut in two. */
struct plan {
    double value;
    size_t policy; /* The policy count for the default. */
    size_t side;
    size_t cut; /* Zero if it is whole. */
};

static struct plan best_plan(const struct fitter *fitter, struct box box) {
    struct plan best = {.policy = fitter->lattice->policy_count};
    for (unsigned left = fitter->allowed; left; left &= left - 1) {
        size_t policy = (size_t)__builtin_ctz(left);
        double value = gain_in(fitter, policy, box) - fitter->rule_price;
        if (value > best.value)
            best = (struct plan){.value = value, .policy = policy};
    }
    for (size_t side = 0; side < 2; side++) {
        for (size_t cut = box.low[side] + 1; cut < box.high[side]; cut++) {
            double value = *value_of(fitter, half(box, side, cut, false)) +
                           *value_of(fitter, half(box, side, cut, true));
            if (value > best.value + 1e-9)
                best = (struct plan){.value = value, .side = side, .cut = cut};
        }
    }
    return best;
}

static void solve(struct fitter *fitter) {
    struct box box;
    for (box.high[0] = 1; box.high[0] <= length(fitter->lattice, 0); box.high[0]++)
        for (box.low[0] = box.high[0]; box.low[0]-- > 0;)
            for (box.high[1] = 1; box.high[1] <= length(fitter->lattice, 1); box.high[1]++)
                for (box.low[1] = box.high[1]; box.low[1]-- > 0;)
                    *value_of(fitter, box) = best_plan(fitter, box).value;
}

struct leaves {
    struct box boxes[MAX_RULES];
    size_t policies[MAX_RULES];
    size_t count; /* May exceed what was kept. */
    double gain;
};

static void collect(const struct fitter *fitter, struct box box, struct leaves *leaves) {
    const struct plan plan = best_plan(fitter, box);
    if (plan.cut) {
        collect(fitter, half(box, plan.side, plan.cut, false), leaves);
        collect(fitter, half(box, plan.side, plan.cut, true), leaves);
    } else if (plan.policy < fitter->lattice->policy_count && leaves->count++ < MAX_RULES) {
        leaves->boxes[leaves->count - 1] = box;
        leaves->policies[leaves->count - 1] = plan.policy;
        leaves->gain += gain_in(fitter, plan.policy, box);
    }
}

/* Raises the price of a rule until there are few enough. */
static struct leaves fit_subset(struct fitter *fitter) {
    const struct box all = {{0, 0}, {length(fitter->lattice, 0), length(fitter->lattice, 1)}};
    fitter->rule_price = first_rule_price;
    for (;;) {
        struct leaves leaves = {0};
        solve(fitter);
        collect(fitter, all, &leaves);
        if (leaves.count <= MAX_RULES)
            return leaves;
        fitter->rule_price *= 1.4;
    }
}

/* What the subset would be worth if each cell could have its own rule, and only one rule a policy were paid.
 */
static double promise(const struct fit_lattice *lattice, unsigned subset) {
    size_t cells = fit_cell_count(lattice);
    double value = -(policy_price + first_rule_price) * __builtin_popcount(subset);
    for (size_t cell = 0; cell < cells; cell++) {
        double best = 0;
        for (unsigned left = subset; left; left &= left - 1)
            best = fmax(best, lattice->gains[(size_t)__builtin_ctz(left) * cells + cell]);
        value += best;
    }
    return value;
}

static struct leaves fit_best_subset(struct fitter *fitter, size_t most) {
    double promises[1U << MAX_FIT_POLICIES] = {0};
    unsigned subsets = 1U << fitter->lattice->policy_count;
    struct leaves best = {0};
    double best_value = 0;
    for (unsigned subset = 1; subset < subsets; subset++)
        if ((size_t)__builtin_popcount(subset) <= most && __builtin_popcount(subset) <= MAX_RULE_POLICIES)
            promises[subset] = promise(fitter->lattice, subset);
    for (int turn = 0; turn < SUBSETS_FITTED; turn++) {
        fitter->allowed = 0;
        for (unsigned subset = 1; subset < subsets; subset++)
            fitter->allowed = promises[subset] > promises[fitter->allowed] ? subset : fitter->allowed;
        if (promises[fitter->allowed] <= best_value)
            break;
        promises[fitter->allowed] = 0;
        struct leaves leaves = fit_subset(fitter);
        double value = leaves.gain - first_rule_price * (double)leaves.count -
                       policy_price * __builtin_popcount(fitter->allowed);
        if (value > best_value) {
            best_value = value;
            best = leaves;
        }
    }
    return best;
}

static struct rule rule_for_box(const struct fit_lattice *lattice, struct box box, size_t policy) {
    struct rule rule = rule_for_everything(policy);
    for (size_t side = 0; side < 2; side++) {
        if (box.low[side] > 0)
            rule.above[lattice->axes[side]] = (int64_t)lattice->edges[side].items[box.low[side] - 1];
        if (box.high[side] < length(lattice, side))
            rule.up_to[lattice->axes[side]] = (int64_t)lattice->edges[side].items[box.high[side] - 1];
    }
    return rule;
}

double fit_rules(const struct fit_lattice *lattice, size_t most, struct rules *rules) {
    struct fitter fitter = {
        .lattice = lattice,
        .sums = xcalloc(lattice->policy_count * (length(lattice, 0) + 1) * (length(lattice, 1) + 1),
                        sizeof(double)),
        .values = xcalloc(spans(length(lattice, 0)) * spans(length(lattice, 1)), sizeof(double))};
    add_up(&fitter);
    const struct leaves leaves = fit_best_subset(&fitter, most);
    *rules = (struct rules){.count = leaves.count};
    for (size_t i = 0; i < leaves.count; i++)
        rules->items[i] = rule_for_box(lattice, leaves.boxes[i],
                                       rules_number_policy(rules, &lattice->policies[leaves.policies[i]]));
    free(fitter.sums);
    free(fitter.values);
    return leaves.gain;
}
