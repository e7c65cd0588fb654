#include "tuner/confirm/dispatcher.h"

#include "exporters/header.h"
#include "tuner/confirm/verify.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ATTEMPTS = 3 };

void dispatcher_init(struct dispatcher *dispatcher, struct lab *lab, struct aims aims,
                     const struct trials *earlier) {
    *dispatcher = (struct dispatcher){.lab = lab, .earlier = earlier};
    crossovers_init(&dispatcher->crossovers, lab, aims);
}

void dispatcher_free(struct dispatcher *dispatcher) {
    pool_release(dispatcher->lab->site->pool, dispatcher->build);
    pool_release(dispatcher->lab->site->pool, dispatcher->plain_build);
    crossovers_free(&dispatcher->crossovers);
}

static void learn_from_earlier_runs(struct dispatcher *dispatcher) {
    const struct trials *earlier = dispatcher->earlier;
    for (const struct trial *trial = earlier->items; trial < earlier->items + earlier->count; trial++) {
        struct error ignored = {0};
        struct rules rules;
        if (trial->kind == KIND_DISPATCH &&
            rules_parse(dispatcher->lab->target, trial->policy, &rules, &ignored))
            crossovers_learn(&dispatcher->crossovers, &rules, trial);
    }
}

bool dispatcher_plan(struct dispatcher *dispatcher, double deadline, struct error *error) {
    struct lab *lab = dispatcher->lab;
    pool_release(lab->site->pool, dispatcher->build);
    dispatcher->build = NULL;
    learn_from_earlier_runs(dispatcher);
    if (!crossovers_fit(&dispatcher->crossovers, deadline, error))
        return false;
    dispatcher->built = dispatcher->crossovers.rules;
    if (!dispatcher->built.count)
        return true;
    char *header = header_for_rules(lab->target, &dispatcher->built, error);
    if (header)
        dispatcher->build = forge_exported(&lab->forge, header);
    if (header && !dispatcher->plain_build)
        dispatcher->plain_build = forge_policy(&lab->forge, NULL, ROUTE_NVCC);
    free(header);
    return header != NULL;
}

bool dispatcher_withdraw(struct dispatcher *dispatcher, const struct policy *policy) {
    struct crossovers *crossovers = &dispatcher->crossovers;
    bool is_used = false;
    for (size_t i = 0; i < crossovers->contest.entrant_count; i++)
        if (policy_equal(&crossovers->policies[i], policy) && crossovers->trials[i].status == STATUS_OK)
            trial_fail(&crossovers->trials[i], STATUS_DROPPED, "withdrawn", NULL);
    for (size_t i = 0; i < dispatcher->built.policy_count; i++)
        is_used |= policy_equal(&dispatcher->built.policies[i], policy);
    return is_used;
}

static bool check_and_time(struct dispatcher *dispatcher, struct trial *trial, double deadline,
                           struct error *error) {
    struct lab *lab = dispatcher->lab;
    const struct contest *grid = &dispatcher->crossovers.contest;
    const struct subject subject = {.library = dispatcher->build->path};
    if (!verify_edges(lab, &subject, dispatcher->built.policies, dispatcher->built.policy_count, trial,
                      error))
        return false;
    if (trial->status != STATUS_OK)
        return true;
    trial_add_check(trial, "each of its policies confirmed by itself");
    struct contest contest;
    contest_init(&contest, lab);
    for (size_t i = 0; i < grid->workload_count; i++)
        contest_add_workload(&contest, &grid->workloads[i]);
    contest_add_entrant(&contest, subject, trial);
    contest_confirm(&contest, dispatcher->crossovers.aims.max_regression, deadline, error);
    contest_free(&contest);
    return !error->status;
}

static bool confirm_once(struct dispatcher *dispatcher, struct trial *trial, double deadline,
                         struct error *error) {
    struct lab *lab = dispatcher->lab;
    double start = now();
    pool_wait(lab->site->pool, dispatcher->build);
    pool_wait(lab->site->pool, dispatcher->plain_build);
    if (stop_requested())
        return FAIL(error, EXIT_FINDING, "stopped");
    if (!pool_is_sound(lab->site->pool, error))
        return false;
    trial->default_compile_seconds = dispatcher->plain_build->seconds;
    trial->default_binary_bytes = dispatcher->plain_build->bytes;
    if (build_into_trial(dispatcher->build, EXPORTED_SELECTOR, trial) &&
        !check_and_time(dispatcher, trial, deadline, error))
        return false;
    trial->wall_seconds = now() - start;
    return lab_store(lab, trial, error);
}

bool dispatcher_confirm(struct dispatcher *dispatcher, double deadline, double latest, struct error *error) {
    const struct space *space = dispatcher->lab->target->space;
    double lowest = lowest_speedup(dispatcher->crossovers.aims.max_regression);
    bool again = dispatcher->build != NULL;
    for (int attempt = 1; again; attempt++) {
        struct trial trial =
            trial_new(STAGE_CONFIRM, KIND_DISPATCH, ROUTE_NVCC, rules_text(space, &dispatcher->built));
        again = confirm_once(dispatcher, &trial, deadline, error) && trial.status == STATUS_OK &&
                trial.worst_speedup < lowest;
        if (!error->status && trial.status != STATUS_OK)
            note("  the dispatching function failed (%s): %s", status_names[trial.status], trial.reason);
        if (again && attempt < ATTEMPTS && now() + trial.compile_seconds + trial.wall_seconds < latest) {
            note("  the dispatching function is %.1f%% slower somewhere; mending its rules",
                 100 * loss_of(trial.worst_speedup));
            crossovers_learn(&dispatcher->crossovers, &dispatcher->built, &trial);
            again = dispatcher_plan(dispatcher, now(), error) && dispatcher->build;
        } else if (again) {
            note("  the dispatching function is %.1f%% slower somewhere; tune again to mend its rules",
                 100 * loss_of(trial.worst_speedup));
            again = false;
        }
        trial_free(&trial);
    }
    return !error->status;
}
