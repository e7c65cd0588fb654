#include "tuner/confirm/crossovers.h"

#include "tuner/space/axes.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>

enum {
    LARGEST_LATTICE = 700, /* A pass over more would take longer than most searches. */
    REFINEMENTS = 3,       /* With the first pass, a rule rests on up to four passes. */
    ROUNDS_ENOUGH = 10,
    MOST_HUNTS = 3,
};

static void list_lattice_axes(const struct target_session *session, struct numbers axes[MAX_AXES]) {
    const struct space *space = session->target->space;
    for (size_t axis = 0; axis < MAX_AXES; axis++) {
        axes[axis] = (struct numbers){0};
        struct numbers declared =
            space->axes[axis].argument ? declared_values(space, session->suite, axis) : axes[axis];
        for (size_t i = 0; i < declared.count; i++)
            if (cells_reach(session, axis, declared.items[i]))
                numbers_insert(&axes[axis], declared.items[i]);
        free(declared.items);
        for (size_t i = 0; i < session->suite->axes[axis].count; i++)
            numbers_insert(&axes[axis], session->suite->axes[axis].items[i]);
    }
}

static void free_axes(struct numbers axes[MAX_AXES]) {
    for (size_t axis = 0; axis < MAX_AXES; axis++)
        free(axes[axis].items);
}

bool crossovers_possible(const struct target_session *session) {
    const struct space *space = session->target->space;
    struct numbers axes[MAX_AXES];
    size_t cells = 1;
    list_lattice_axes(session, axes);
    for (size_t axis = 0; axis < space->axis_count; axis++)
        cells *= space->axes[axis].argument ? axes[axis].count : 1;
    free_axes(axes);
    return space->function.name && cells > 1 && cells <= LARGEST_LATTICE;
}

static struct workload *list_lattice(const struct target_session *session, size_t *count) {
    struct numbers axes[MAX_AXES];
    struct workload *workloads = NULL;
    size_t all = 0;
    list_lattice_axes(session, axes);
    workloads_combine(session->target, axes, &workloads, &all);
    free_axes(axes);
    *count = 0;
    for (size_t i = 0; i < all; i++)
        if (suite_find(session->suite, &workloads[i]) < session->suite->count ||
            workload_satisfies(session->target, &workloads[i], &session->target->space->usual_workloads))
            workloads[(*count)++] = workloads[i];
    return workloads;
}

double crossovers_seconds(const struct target_session *session, double passes) {
    size_t count = 0;
    struct workload *workloads = list_lattice(session, &count);
    double seconds = 0;
    for (size_t i = 0; i < count; i++)
        seconds += paired_timing_seconds(session, count, session_expected_seconds(session, &workloads[i]),
                                         CROSSOVER_ROUNDS, passes);
    free(workloads);
    return seconds;
}

void crossovers_init(struct crossovers *crossovers, struct hunt *hunt, struct aims aims) {
    struct target_session *session = hunt->paired.session;
    size_t count = 0;
    struct workload *workloads = list_lattice(session, &count);
    *crossovers = (struct crossovers){.hunt = hunt, .aims = aims};
    paired_timing_init(&crossovers->paired, session);
    cells_init(&crossovers->cells, session);
    for (size_t i = 0; i < count; i++)
        paired_timing_add_workload(&crossovers->paired, &workloads[i]);
    free(workloads);
}

void crossovers_add_policy(struct crossovers *crossovers, const struct policy *policy, struct subject subject,
                           enum route route) {
    size_t index = crossovers->paired.entry_count;
    crossovers->policies[index] = *policy;
    paired_timing_add_entry(&crossovers->paired, subject, &crossovers->trials[index]);
    hunt_add_policy(crossovers->hunt, policy, subject, route);
}

void crossovers_free(struct crossovers *crossovers) {
    for (size_t i = 0; i < MAX_FIT_POLICIES; i++)
        trial_free(&crossovers->trials[i]);
    paired_timing_free(&crossovers->paired);
    cells_free(&crossovers->cells);
}

/* Well inside the limit, so that the confirmation's own noise does not undo the rules. */
static double lowest_usable(const struct crossovers *crossovers, const struct workload *workload) {
    return lowest_speedup(0.4 * limit_at(&crossovers->hunt->limits, workload));
}

/* Where the speed depends on the data or on where it lies, passes disagree by far more than the usual 1%. */
static double cautious_speedup(const struct series *series) {
    double error = passes_agreement(series->rounds, series->round_count).error;
    return series->measurement.speedup * exp(-1.5 * fmax(0, error - 0.01));
}

static void add_evidence(struct crossovers *crossovers, size_t policy) {
    const struct paired_timing *lattice = &crossovers->paired;
    const struct hunt *hunt = crossovers->hunt;
    size_t hunted = hunt_find(hunt, &crossovers->policies[policy]);
    if (crossovers->trials[policy].status != STATUS_OK || hunt->trials[hunted].status != STATUS_OK)
        return; /* With no gain anywhere, it earns no rule. */
    for (size_t w = 0; w < lattice->workload_count; w++) {
        const struct series *series = &lattice->entries[policy].series[w];
        bool is_usable = series->round_count && !series->skipped && !series->has_lost &&
                         cautious_speedup(series) >= lowest_usable(crossovers, &lattice->workloads[w]);
        cells_add(&crossovers->cells, policy, &lattice->workloads[w],
                  is_usable ? series->measurement.speedup : NAN);
    }
    for (size_t w = 0; w < hunt->paired.workload_count; w++) {
        const struct series *series = &hunt->paired.entries[hunted].series[w];
        if (hunt_has_lost(hunt, hunted, w))
            cells_add_guard_loss(&crossovers->cells, policy, &hunt->paired.workloads[w]);
        else if (series->round_count && !series->skipped)
            cells_add(&crossovers->cells, policy, &hunt->paired.workloads[w], series->measurement.speedup);
    }
}

static void refit(void *state) {
    struct crossovers *crossovers = state;
    cells_begin(&crossovers->cells, crossovers->policies, crossovers->paired.entry_count);
    for (size_t policy = 0; policy < crossovers->paired.entry_count; policy++)
        add_evidence(crossovers, policy);
    cells_fit(&crossovers->cells, crossovers->aims.max_policies - 1, &crossovers->rules);
}

static bool is_unmeasured(const struct paired_timing *paired, size_t entry, size_t workload,
                          const void *state) {
    (void)state;
    return paired->entries[entry].series[workload].round_count == 0;
}

/* For the policies in use: workloads on which a little noise would change the rules. One
 * pass can be off by a tenth or more, through its data and where that lies, so the rules never rest on
 * one. */
static bool needs_more(const struct paired_timing *paired, size_t entry, size_t workload, const void *state) {
    const struct crossovers *crossovers = state;
    const struct series *series = &paired->entries[entry].series[workload];
    bool is_used = false;
    for (size_t i = 0; i < crossovers->rules.policy_count; i++)
        is_used |= policy_equal(&crossovers->rules.policies[i], &crossovers->policies[entry]);
    if (!is_used || !series->round_count)
        return is_used;
    if (is_timed_once(paired->session, series->measurement.default_seconds))
        return false;
    double lowest = lowest_usable(crossovers, &paired->workloads[workload]);
    size_t chosen = rules_choose(&crossovers->rules, &paired->workloads[workload]);
    if (chosen < crossovers->rules.policy_count &&
        policy_equal(&crossovers->rules.policies[chosen], &crossovers->policies[entry]) &&
        series->measurement.speedup < 1.25 &&
        passes_agreement(series->rounds, series->round_count).passes < PROBE_PASSES)
        return true;
    if (series->measurement.seconds >= 3e-3)
        return series->round_count < 3 && fabs(series->measurement.speedup - lowest) < 0.08;
    double margin = (series->measurement.seconds < 100e-6 ? 0.06 : 0.02) / sqrt((double)series->round_count);
    return series->round_count < ROUNDS_ENOUGH && fabs(series->measurement.speedup - lowest) < margin;
}

/* Returns whether the rules changed. */
static bool refine(struct crossovers *crossovers, struct error *error) {
    struct target_session *session = crossovers->paired.session;
    const struct rules before = crossovers->rules;
    gpu_renew(&session->gpu);
    if (paired_timing_pass(&crossovers->paired, CROSSOVER_ROUNDS + 1, needs_more, crossovers, error))
        refit(crossovers);
    return !rules_equal(&before, &crossovers->rules);
}

bool crossovers_fit(struct crossovers *crossovers, double deadline, struct error *error) {
    struct paired_timing *paired = &crossovers->paired;
    const struct hunted_rules hunted = {&crossovers->rules, refit, crossovers};
    int refinements = paired->pass ? 0 : REFINEMENTS - 1;
    if (!paired_timing_pass(paired, CROSSOVER_ROUNDS, is_unmeasured, NULL, error) ||
        !hunt_survey(crossovers->hunt, error))
        return false;
    refit(crossovers);
    for (int i = 0; i < refinements && crossovers->rules.count && !error->status &&
                    session_clock(paired->session) < deadline;
         i++)
        refine(crossovers, error);
    /* A hunt may bring in policies of which the lattice knows little, and refining may move the rules. */
    for (int i = 0; i < MOST_HUNTS && crossovers->rules.count && !error->status; i++)
        if (!hunt_rules(crossovers->hunt, hunted, deadline, error) || i == MOST_HUNTS - 1 ||
            !refine(crossovers, error))
            break;
    return !error->status;
}

void crossovers_learn(struct crossovers *crossovers, const struct rules *rules,
                      const struct trial *confirmation) {
    struct paired_timing *paired = &crossovers->paired;
    for (size_t m = 0; m < confirmation->measurement_count; m++) {
        const struct measurement *measurement = &confirmation->measurements[m];
        struct error ignored = {0};
        struct workload workload;
        if (!workload_parse(paired->session->target->space, measurement->workload, &workload, &ignored) ||
            loss_of(measurement->speedup) <= 0.7 * limit_at(&crossovers->hunt->limits, &workload))
            continue;
        size_t used = rules_choose(rules, &workload);
        for (size_t i = 0; used < rules->policy_count && i < paired->entry_count; i++)
            for (size_t w = 0; w < paired->workload_count; w++)
                paired->entries[i].series[w].has_lost |=
                    policy_equal(&rules->policies[used], &crossovers->policies[i]) &&
                    workload_equal(&workload, &paired->workloads[w]);
    }
}
