#include "tuner/confirm/dispatcher.h"

#include "exporters/header.h"
#include "tuner/base/time_use.h"
#include "tuner/confirm/audit.h"
#include "tuner/confirm/verify.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ATTEMPTS = 3 };

void dispatcher_init(struct dispatcher *dispatcher, struct hunt *hunt, struct other_builds *other_builds,
                     struct aims aims, const struct trials *earlier) {
    *dispatcher = (struct dispatcher){
        .session = hunt->paired.session, .earlier = earlier, .other_builds = other_builds};
    crossovers_init(&dispatcher->crossovers, hunt, aims);
}

void dispatcher_free(struct dispatcher *dispatcher) {
    pool_release(dispatcher->session->context->pool, dispatcher->build);
    pool_release(dispatcher->session->context->pool, dispatcher->plain_build);
    crossovers_free(&dispatcher->crossovers);
}

static void learn_from_earlier_runs(struct dispatcher *dispatcher) {
    const struct trials *earlier = dispatcher->earlier;
    for (const struct trial *trial = earlier->items; trial < earlier->items + earlier->count; trial++) {
        struct error ignored = {0};
        struct rules rules;
        if (trial->kind == KIND_DISPATCH &&
            rules_parse(dispatcher->session->target, trial->policy, &rules, &ignored))
            crossovers_learn(&dispatcher->crossovers, &rules, trial);
    }
}

bool dispatcher_plan(struct dispatcher *dispatcher, double deadline, struct error *error) {
    struct target_session *session = dispatcher->session;
    pool_release(session->context->pool, dispatcher->build);
    dispatcher->build = NULL;
    learn_from_earlier_runs(dispatcher);
    session->gpu.seat.is_urgent = true;
    bool is_fitted = crossovers_fit(&dispatcher->crossovers, deadline, error);
    session->gpu.seat.is_urgent = false;
    if (!is_fitted)
        return false;
    dispatcher->built = dispatcher->crossovers.rules;
    if (!dispatcher->built.count)
        return true;
    char *header = header_for_rules(session->target, &dispatcher->built, error);
    if (header)
        dispatcher->build = builder_submit_exported(&session->builder, header);
    if (header && !dispatcher->plain_build)
        dispatcher->plain_build = builder_submit_policy(&session->builder, NULL, ROUTE_NVCC);
    if (header && dispatcher->crossovers.hunt->limits.guards)
        other_builds_start(dispatcher->other_builds, &dispatcher->built);
    free(header);
    return header != NULL;
}

bool dispatcher_withdraw(struct dispatcher *dispatcher, const struct policy *policy) {
    struct crossovers *crossovers = &dispatcher->crossovers;
    bool is_used = false;
    for (size_t i = 0; i < crossovers->paired.entry_count; i++)
        if (policy_equal(&crossovers->policies[i], policy) && crossovers->trials[i].status == STATUS_OK)
            trial_fail(&crossovers->trials[i], STATUS_DROPPED, "withdrawn", NULL);
    for (size_t i = 0; i < dispatcher->built.policy_count; i++)
        is_used |= policy_equal(&dispatcher->built.policies[i], policy);
    return is_used;
}

static bool check_and_time(struct dispatcher *dispatcher, struct trial *trial, double deadline,
                           struct error *error) {
    struct target_session *session = dispatcher->session;
    const struct paired_timing *lattice = &dispatcher->crossovers.paired;
    const struct subject subject = {.library = dispatcher->build->path};
    enum activity purpose = runs_are_for(ACTIVITY_CHECKING);
    bool ok = verify_edges(session, &subject, dispatcher->built.policies, dispatcher->built.policy_count,
                           trial, error);
    runs_are_for(purpose);
    if (!ok)
        return false;
    if (trial->status != STATUS_OK)
        return true;
    trial_add_check(trial, "each of its policies confirmed by itself");
    struct paired_timing paired;
    paired_timing_init(&paired, session);
    /* Where no rule applies, only the default's own scatter could show. */
    for (size_t i = 0; i < lattice->workload_count; i++)
        if (rules_choose(&dispatcher->built, &lattice->workloads[i]) < dispatcher->built.policy_count ||
            suite_find(session->suite, &lattice->workloads[i]) < session->suite->count)
            paired_timing_add_workload(&paired, &lattice->workloads[i]);
    paired_timing_add_entry(&paired, subject, trial);
    paired_timing_confirm(&paired, dispatcher->crossovers.aims.max_regression, deadline, error);
    paired_timing_free(&paired);
    return !error->status;
}

/* What the hunt has seen of the policies where these rules use them. */
static bool store_hunt(struct dispatcher *dispatcher, const struct rules *rules, struct error *error) {
    const struct hunt *hunt = dispatcher->crossovers.hunt;
    struct trial trial =
        trial_new(STAGE_GUARD, KIND_DISPATCH, hunt->trials[hunt_find(hunt, &rules->policies[0])].route,
                  rules_text(hunt->limits.space, rules));
    hunt_report(hunt, rules, &trial);
    bool ok = !hunt->limits.guards || session_store(dispatcher->session, &trial, error);
    trial_free(&trial);
    return ok;
}

static bool audit(struct dispatcher *dispatcher, struct trial *confirmation, struct trial *trial,
                  struct error *error) {
    struct hunt *hunt = dispatcher->crossovers.hunt;
    if (!audit_rules(hunt, &dispatcher->built, (struct subject){.library = dispatcher->build->path}, trial,
                     error))
        return false;
    if (trial->status != STATUS_OK) {
        trial_fail(confirmation, trial->status, trial->reason, trial->log);
        return true;
    }
    return store_hunt(dispatcher, &dispatcher->built, error) &&
           session_store(dispatcher->session, trial, error);
}

/* The confirmation is stored after the audit, so that an interruption leaves no function that seems never to
 * have been meant for guards. */
static bool confirm_once(struct dispatcher *dispatcher, struct trial *trial, struct trial *audit_trial,
                         double deadline, struct error *error) {
    struct target_session *session = dispatcher->session;
    const struct limits *limits = &dispatcher->crossovers.hunt->limits;
    double start = session_clock(session);
    if (!session_await(session, dispatcher->build, error) ||
        !session_await(session, dispatcher->plain_build, error))
        return false;
    trial->default_compile_seconds = dispatcher->plain_build->seconds;
    trial->default_binary_bytes = dispatcher->plain_build->bytes;
    if (build_into_trial(dispatcher->build, EXPORTED_SELECTOR, trial) &&
        !check_and_time(dispatcher, trial, deadline, error))
        return false;
    if (trial->status == STATUS_OK && limits->guards && !audit(dispatcher, trial, audit_trial, error))
        return false;
    trial->wall_seconds = session_clock(session) - start;
    return session_store(session, trial, error) &&
           (trial->status != STATUS_OK || !limits->guards ||
            other_builds_check(dispatcher->other_builds, &dispatcher->built, limits, error));
}

/* The old rules stay among the results, so what the new hunt finds has to count against them too. */
static bool mend(struct dispatcher *dispatcher, const struct trial *confirmation,
                 const struct trial *audit_trial, double deadline, struct error *error) {
    const struct rules old = dispatcher->built;
    crossovers_learn(&dispatcher->crossovers, &old, confirmation);
    return hunt_learn(dispatcher->crossovers.hunt, &old, audit_trial, error) &&
           dispatcher_plan(dispatcher, deadline, error) && store_hunt(dispatcher, &old, error);
}

bool dispatcher_confirm(struct dispatcher *dispatcher, double deadline, double latest, struct error *error) {
    const struct limits *limits = &dispatcher->crossovers.hunt->limits;
    bool again = dispatcher->build != NULL;
    for (int attempt = 1; again; attempt++) {
        struct trial trial = trial_new(STAGE_CONFIRM, KIND_DISPATCH, ROUTE_NVCC,
                                       rules_text(limits->space, &dispatcher->built));
        struct trial audit_trial = trial_new(STAGE_AUDIT, KIND_DISPATCH, ROUTE_NVCC, xstrdup(trial.policy));
        const struct measurement *loss = NULL;
        if (confirm_once(dispatcher, &trial, &audit_trial, deadline, error) && trial.status == STATUS_OK) {
            loss = loss_beyond(limits, &dispatcher->built, &trial);
            loss = loss ? loss : loss_beyond(limits, &dispatcher->built, &audit_trial);
        } else if (!error->status) {
            note("  the dispatching function failed (%s): %s", status_names[trial.status], trial.reason);
        }
        double spare = latest - now() - trial.compile_seconds - trial.wall_seconds;
        again = loss && attempt < ATTEMPTS && spare > 0 &&
                session_clock(dispatcher->session) < deadline + trial.wall_seconds;
        if (loss)
            note("  the dispatching function is %.1f%% slower at %s; %s", 100 * loss_of(loss->speedup),
                 loss->workload,
                 again ? "mending its rules" : "an export will give that region back to the default");
        again = again &&
                mend(dispatcher, &trial, &audit_trial,
                     fmin(deadline, session_clock(dispatcher->session) + spare), error) &&
                dispatcher->build;
        trial_free(&audit_trial);
        trial_free(&trial);
    }
    return !error->status;
}
