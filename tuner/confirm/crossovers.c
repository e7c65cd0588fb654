#include "tuner/confirm/crossovers.h"

#include "tuner/space/axes.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_GRID = 700, REFINEMENTS = 4, LINES_PER_REFINEMENT = 3, ROUNDS_ENOUGH = 10 };

/* All of the workloads outside the suite together weigh this much in the fit. The suite weighs 1. */
static const double probe_weight = 0.2;

static void list_grid_axes(const struct lab *lab, struct numbers axes[MAX_AXES]) {
    const struct space *space = lab->target->space;
    for (size_t axis = 0; axis < MAX_AXES; axis++) {
        const struct numbers *sources[] = {&lab->suite->axes[axis], &space->axes[axis].values,
                                           &space->axes[axis].probes};
        axes[axis] = (struct numbers){0};
        for (size_t i = 0; i < (space->axes[axis].argument ? COUNT_OF(sources) : 1); i++)
            for (size_t j = 0; j < sources[i]->count; j++)
                numbers_insert(&axes[axis], sources[i]->items[j]);
    }
}

static void free_axes(struct numbers axes[MAX_AXES]) {
    for (size_t axis = 0; axis < MAX_AXES; axis++)
        free(axes[axis].items);
}

bool crossovers_possible(const struct lab *lab) {
    const struct space *space = lab->target->space;
    struct numbers axes[MAX_AXES];
    size_t cells = 1;
    list_grid_axes(lab, axes);
    for (size_t axis = 0; axis < space->axis_count; axis++)
        cells *= space->axes[axis].argument ? axes[axis].count : 1;
    free_axes(axes);
    return space->function.name && cells > 1 && cells <= LARGEST_GRID;
}

double crossovers_pass_seconds(const struct lab *lab, int rounds) {
    struct numbers axes[MAX_AXES];
    struct workload *workloads = NULL;
    size_t count = 0;
    double seconds = 0;
    list_grid_axes(lab, axes);
    workloads_combine(lab->target, axes, &workloads, &count);
    for (size_t i = 0; i < count; i++)
        seconds += contest_pass_seconds(lab, lab_expected_seconds(lab, &workloads[i]), rounds);
    free(workloads);
    free_axes(axes);
    return seconds;
}

static void enter_workloads(struct crossovers *crossovers) {
    struct workload *workloads = NULL;
    size_t count = 0;
    workloads_combine(crossovers->contest.lab->target, crossovers->axes, &workloads, &count);
    for (size_t i = 0; i < count; i++)
        contest_add_workload(&crossovers->contest, &workloads[i]);
    free(workloads);
}

void crossovers_init(struct crossovers *crossovers, struct lab *lab, struct aims aims) {
    *crossovers = (struct crossovers){.aims = aims};
    contest_init(&crossovers->contest, lab);
    list_grid_axes(lab, crossovers->axes);
    enter_workloads(crossovers);
}

void crossovers_add_policy(struct crossovers *crossovers, const struct policy *policy,
                           struct subject subject) {
    size_t index = crossovers->contest.entrant_count;
    crossovers->policies[index] = *policy;
    contest_add_entrant(&crossovers->contest, subject, &crossovers->trials[index]);
}

void crossovers_free(struct crossovers *crossovers) {
    for (size_t i = 0; i < MAX_FIT_POLICIES; i++)
        trial_free(&crossovers->trials[i]);
    contest_free(&crossovers->contest);
    free_axes(crossovers->axes);
}

/* Well inside the limit, so that the confirmation's own noise does not undo the rules. */
static double lowest_usable(const struct crossovers *crossovers) {
    return lowest_speedup(0.4 * crossovers->aims.max_regression);
}

/* Where the speed depends on the data or on where it lies, passes disagree by far more than the usual 1%. */
static double cautious_speedup(const struct series *series) {
    double error = passes_agreement(series->rounds, series->round_count).error;
    return series->measurement.speedup * exp(-1.5 * fmax(0, error - 0.01));
}

static struct fit_grid empty_grid(const struct crossovers *crossovers) {
    static double only_value;
    const struct space *space = crossovers->contest.lab->target->space;
    struct fit_grid grid = {.values = {{&only_value, 1}, {&only_value, 1}},
                            .policies = crossovers->policies,
                            .policy_count = crossovers->contest.entrant_count};
    size_t sides = 0;
    for (size_t axis = 0; axis < space->axis_count; axis++) {
        if (space->axes[axis].argument) {
            grid.axes[sides] = axis;
            grid.values[sides++] = crossovers->axes[axis];
        }
    }
    if (sides == 1)
        grid.axes[1] = (grid.axes[0] + 1) % MAX_AXES;
    grid.gains = xcalloc(grid.policy_count * grid.values[0].count * grid.values[1].count, sizeof *grid.gains);
    return grid;
}

static void refit(struct crossovers *crossovers) {
    const struct contest *contest = &crossovers->contest;
    const struct suite *suite = contest->lab->suite;
    struct fit_grid grid = empty_grid(crossovers);
    size_t cells = grid.values[0].count * grid.values[1].count;
    bool *has_workload = xcalloc(cells, sizeof *has_workload);
    for (size_t w = 0; w < contest->workload_count; w++) {
        const struct workload *workload = &contest->workloads[w];
        size_t position = suite_find(suite, workload);
        double weight = position < suite->count ? suite->weights[position]
                                                : probe_weight / (double)contest->workload_count;
        size_t first = numbers_find(&grid.values[0], workload->values[grid.axes[0]]);
        size_t second = numbers_find(&grid.values[1], workload->values[grid.axes[1]]) % grid.values[1].count;
        has_workload[first * grid.values[1].count + second] = true;
        for (size_t i = 0; i < grid.policy_count; i++) {
            const struct series *series = &contest->entrants[i].series[w];
            bool is_usable = crossovers->trials[i].status == STATUS_OK && series->round_count &&
                             !series->skipped && cautious_speedup(series) >= lowest_usable(crossovers);
            *fit_gain(&grid, i, first, second) += is_usable ? weight * log(series->measurement.speedup) : NAN;
        }
    }
    for (size_t i = 0; i < grid.policy_count * cells; i++)
        grid.gains[i] = has_workload[i % cells] ? grid.gains[i] : NAN;
    crossovers->score = exp(fit_rules(&grid, crossovers->aims.max_policies - 1, &crossovers->rules));
    free(has_workload);
    free(grid.gains);
}

/* A round number near the geometric mean, strictly between the two; or zero if they are close enough. */
static double line_between(double low, double high) {
    double middle = sqrt(low * high);
    double unit = exp2(floor(log2(middle)) - 1);
    middle = round(middle / unit) * unit;
    return high > 1.6 * low && middle > low && middle < high && unit >= 1 ? middle : 0;
}

/* Halves the gaps in which a rule ends, the widest first. */
static void add_lines(struct crossovers *crossovers) {
    const struct rules *rules = &crossovers->rules;
    struct {
        size_t axis;
        double line;
        double ratio;
    } chosen[LINES_PER_REFINEMENT] = {0};
    for (size_t i = 0; i < 2 * rules->count * MAX_AXES; i++) {
        const struct rule *rule = &rules->items[i / 2 / MAX_AXES];
        size_t axis = i / 2 % MAX_AXES;
        const struct numbers *lines = &crossovers->axes[axis];
        double bound = (double)(i % 2 ? rule->up_to[axis] : rule->above[axis]);
        size_t next = 0;
        while (next < lines->count && lines->items[next] <= bound)
            next++;
        if (next == 0 || next == lines->count)
            continue;
        double line = line_between(lines->items[next - 1], lines->items[next]);
        double ratio = lines->items[next] / lines->items[next - 1];
        size_t narrowest = 0;
        for (size_t j = 0; j < LINES_PER_REFINEMENT; j++) {
            narrowest = chosen[j].ratio < chosen[narrowest].ratio ? j : narrowest;
            line = chosen[j].axis == axis && chosen[j].line == line ? 0 : line;
        }
        if (line > 0 && ratio > chosen[narrowest].ratio) {
            chosen[narrowest].axis = axis;
            chosen[narrowest].line = line;
            chosen[narrowest].ratio = ratio;
        }
    }
    for (size_t j = 0; j < LINES_PER_REFINEMENT; j++)
        if (chosen[j].line > 0)
            numbers_insert(&crossovers->axes[chosen[j].axis], chosen[j].line);
    enter_workloads(crossovers);
}

static bool is_unmeasured(const struct contest *contest, size_t entrant, size_t workload, const void *state) {
    (void)state;
    return contest->entrants[entrant].series[workload].round_count == 0;
}

/* For the policies in use: new lines, and workloads on which a little noise would change the rules. One
 * process can be off by a tenth or more, through its data and where that lies, so the rules never rest on
 * one. */
static bool needs_more(const struct contest *contest, size_t entrant, size_t workload, const void *state) {
    const struct crossovers *crossovers = state;
    const struct series *series = &contest->entrants[entrant].series[workload];
    bool is_used = false;
    for (size_t i = 0; i < crossovers->rules.policy_count; i++)
        is_used |= policy_equal(&crossovers->rules.policies[i], &crossovers->policies[entrant]);
    if (!is_used || !series->round_count)
        return is_used;
    size_t chosen = rules_choose(&crossovers->rules, &contest->workloads[workload]);
    if (chosen < crossovers->rules.policy_count &&
        policy_equal(&crossovers->rules.policies[chosen], &crossovers->policies[entrant]) &&
        series->measurement.speedup < 1.25 &&
        passes_agreement(series->rounds, series->round_count).passes < PROBE_PASSES)
        return true;
    if (series->measurement.seconds >= 3e-3)
        return series->round_count < 3 &&
               fabs(series->measurement.speedup - lowest_usable(crossovers)) < 0.08;
    double margin = (series->measurement.seconds < 100e-6 ? 0.06 : 0.02) / sqrt((double)series->round_count);
    return series->round_count < ROUNDS_ENOUGH &&
           fabs(series->measurement.speedup - lowest_usable(crossovers)) < margin;
}

bool crossovers_fit(struct crossovers *crossovers, double deadline, struct error *error) {
    struct contest *contest = &crossovers->contest;
    bool is_first = contest->pass == 0;
    if (!contest_pass(contest, CROSSOVER_ROUNDS, is_unmeasured, NULL, error))
        return false;
    refit(crossovers);
    for (int i = 0; i < REFINEMENTS && crossovers->rules.count && (i == 0 || now() < deadline); i++) {
        if (is_first)
            gpu_renew(&contest->lab->gpu);
        if (is_first && (i == 1 || i == 2))
            add_lines(crossovers);
        if (!contest_pass(contest, CROSSOVER_ROUNDS + 1, needs_more, crossovers, error))
            return false;
        refit(crossovers);
    }
    return true;
}

void crossovers_learn(struct crossovers *crossovers, const struct rules *rules,
                      const struct trial *confirmation) {
    struct contest *contest = &crossovers->contest;
    for (size_t m = 0; m < confirmation->measurement_count; m++) {
        const struct measurement *measurement = &confirmation->measurements[m];
        struct error ignored = {0};
        struct workload workload;
        if (measurement->speedup >= lowest_speedup(0.7 * crossovers->aims.max_regression) ||
            !workload_parse(contest->lab->target->space, measurement->workload, &workload, &ignored))
            continue;
        size_t used = rules_choose(rules, &workload);
        for (size_t i = 0; used < rules->policy_count && i < contest->entrant_count; i++)
            for (size_t w = 0; w < contest->workload_count; w++)
                contest->entrants[i].series[w].skipped |=
                    policy_equal(&rules->policies[used], &crossovers->policies[i]) &&
                    workload_equal(&workload, &contest->workloads[w]);
    }
}
