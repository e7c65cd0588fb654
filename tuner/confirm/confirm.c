#include "tuner/confirm/confirm.h"

#include "tuner/base/time_use.h"
#include "tuner/confirm/audit.h"
#include "tuner/confirm/dispatcher.h"
#include "tuner/confirm/plain_policies.h"
#include "tuner/confirm/sanitizer.h"
#include "tuner/confirm/verify.h"
#include "tuner/evidence/resuming.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(MAX_FIT_POLICIES - MAX_FINALISTS >= 0, "any finalist can enter the fit");

struct confirmation {
    struct target_session *session;
    struct finalist *finalists;
    size_t count;
    struct build *builds[MOST_CONFIRMED];
    struct build *fit_builds[MOST_CONFIRMED]; /* Where the fit can't use `builds`. */
    struct trial trials[MOST_CONFIRMED];
    struct hunt hunt;
    struct other_builds other_builds;
    struct dispatcher *dispatcher;
    enum route fit_route;
    double started;
};

/* These estimates are fitted to an H100 with 16 cores, and scale with what the session has seen. */
static double build_seconds(const struct target_session *session, size_t builds) {
    return session->builder.fixture->seconds *
           ceil((double)builds / (double)pool_jobs(session->context->pool));
}

static double checking_seconds(const struct target_session *session, size_t finalists) {
    double each = 0;
    for (size_t i = 0; i < session->suite->count; i++)
        if (!isnan(session->default_seconds[i]))
            each += 0.018 + CONFIRM_PASSES * paired_timing_pass_seconds(session, session->default_seconds[i],
                                                                        CONFIRM_ROUNDS);
    double sanitizing = session->context->toolkit.sanitizer ? 3 + 1.3 * (double)(finalists + 1) : 0;
    return (double)(finalists + 1) * each + sanitizing + (CONFIRM_PASSES + 1) * session->startup_seconds;
}

static bool has_guards(const struct target_session *session, struct aims aims) {
    struct limits limits;
    return limits_init(&limits, session->target->space, session->suite, aims.max_regression, aims.guarding,
                       &(struct error){0}) &&
           limits.guards;
}

/* Most finalists fall early in the hunt, and about every other target has one that reaches an audit. */
static double plain_guarding_seconds(const struct target_session *session, size_t finalists,
                                     struct aims aims) {
    return has_guards(session, aims) ? hunt_seconds(session, finalists) +
                                           (audit_seconds(session) + other_builds_seconds(session, 1)) / 2
                                     : 0;
}

static double function_seconds(const struct target_session *session, struct aims aims) {
    double guarding = audit_seconds(session) + other_builds_seconds(session, aims.max_policies - 1);
    return (CONFIRM_PASSES + 4) * session->startup_seconds +
           2.5 * PROBE_PASSES * crossovers_pass_seconds(session, CONFIRM_ROUNDS) +
           (has_guards(session, aims) ? guarding : 0);
}

/* The finalists are checked while the function builds. */
double confirm_seconds(const struct target_session *session, size_t finalists, struct aims aims,
                       bool in_haste) {
    double building = build_seconds(session, finalists);
    double checking = checking_seconds(session, finalists) + plain_guarding_seconds(session, finalists, aims);
    if (aims.max_policies < 2)
        return building + checking;
    double fitting = (0.5 * (double)finalists + 3) * crossovers_pass_seconds(session, CROSSOVER_ROUNDS) +
                     2 * session->startup_seconds +
                     (has_guards(session, aims) ? 2 : 0.5) * hunt_seconds(session, 1);
    double fitted = in_haste && session->route == ROUTE_NVRTC ? fitting : building + fitting;
    double checked = fmax(building, fitted) + checking;
    return fmax(checked, fitted + 1.3 * build_seconds(session, 2)) + function_seconds(session, aims);
}

static void step(const struct confirmation *confirmation, const char *what) {
    note("  %3.0fs %s", now() - confirmation->started, what);
}

static bool await_build(struct target_session *session, const struct build *build, struct error *error) {
    return pool_await(session->context->pool, build, error) && pool_is_sound(session->context->pool, error);
}

static bool is_guarded(const struct confirmation *confirmation, const struct trials *guard_trials,
                       const char *policy) {
    for (size_t i = 0; i < guard_trials->count; i++)
        if (guard_trials->items[i].stage == STAGE_GUARD && strcmp(guard_trials->items[i].policy, policy) == 0)
            return true;
    return !confirmation->hunt.limits.guards;
}

static void start_builds(struct confirmation *confirmation, const struct trials *earlier,
                         const struct trials *guard_trials) {
    struct target_session *session = confirmation->session;
    for (size_t i = 0; i < confirmation->count; i++) {
        struct finalist *finalist = &confirmation->finalists[i];
        struct trial *trial = &confirmation->trials[i];
        *trial = trial_new(STAGE_CONFIRM, KIND_POLICY, ROUTE_NVCC,
                           policy_text(session->target->space, &finalist->policy));
        for (size_t j = 0; j < earlier->count; j++)
            if (strcmp(earlier->items[j].policy, trial->policy) == 0)
                finalist->confirmed = earlier->items[j].status == STATUS_OK &&
                                      !trial_disturbances(&earlier->items[j]) &&
                                      is_guarded(confirmation, guard_trials, trial->policy);
        if (confirmation->dispatcher && finalist->for_dispatch &&
            (confirmation->fit_route == ROUTE_NVRTC || finalist->confirmed))
            confirmation->fit_builds[i] =
                builder_submit_policy(&session->builder, &finalist->policy, confirmation->fit_route);
    }
    for (size_t i = 0; i < confirmation->count; i++)
        if (!confirmation->finalists[i].confirmed)
            confirmation->builds[i] =
                builder_submit_policy(&session->builder, &confirmation->finalists[i].policy, ROUTE_NVCC);
}

static bool plan_dispatch(struct confirmation *confirmation, double deadline, struct error *error) {
    struct target_session *session = confirmation->session;
    step(confirmation, confirmation->hunt.limits.guards ? "measuring crossovers, and hunting for losses"
                                                        : "measuring crossovers");
    for (size_t i = 0; i < confirmation->count; i++) {
        const struct build *own = confirmation->builds[i];
        const struct build *build =
            confirmation->fit_builds[i] && !(own && own->done) ? confirmation->fit_builds[i] : own;
        enum route route = build == own ? ROUTE_NVCC : confirmation->fit_route;
        const struct policy *policy = &confirmation->finalists[i].policy;
        if (confirmation->finalists[i].for_dispatch && await_build(session, build, error) && build->ok)
            crossovers_add_policy(&confirmation->dispatcher->crossovers, policy,
                                  gpu_subject(&session->gpu, build, route, policy), route);
    }
    return !error->status && dispatcher_plan(confirmation->dispatcher, deadline, error);
}

/* A policy that went wrong while its crossovers were measured is rejected like any other. */
static void adopt_failures(struct confirmation *confirmation) {
    const struct crossovers *crossovers = &confirmation->dispatcher->crossovers;
    for (size_t i = 0; i < crossovers->paired.entry_count; i++) {
        const struct trial *failure = &crossovers->trials[i];
        if (failure->status == STATUS_OK)
            failure = &confirmation->hunt.trials[hunt_find(&confirmation->hunt, &crossovers->policies[i])];
        for (size_t j = 0; failure->status >= STATUS_WRONG && j < confirmation->count; j++) {
            if (policy_equal(&crossovers->policies[i], &confirmation->finalists[j].policy)) {
                trial_fail(&confirmation->trials[j], failure->status, failure->reason, failure->log);
                confirmation->finalists[j].confirmed = false;
            }
        }
    }
}

static bool check_all(struct confirmation *confirmation, struct error *error) {
    struct target_session *session = confirmation->session;
    struct suspect suspects[MOST_CONFIRMED];
    size_t count = 0;
    step(confirmation, "building with nvcc; repeated runs and edge cases");
    runs_are_for(ACTIVITY_CHECKING);
    gpu_renew(&session->gpu);
    for (size_t i = 0; i < confirmation->count && !error->status; i++) {
        struct trial *trial = &confirmation->trials[i];
        const struct build *build = confirmation->builds[i];
        if (!build || trial->status != STATUS_OK || !await_build(session, build, error) ||
            !builder_judge(&session->builder, build, &confirmation->finalists[i].policy, trial))
            continue;
        struct suspect *suspect = &suspects[count++];
        *suspect = (struct suspect){gpu_subject(&session->gpu, build, ROUTE_NVCC, NULL),
                                    confirmation->finalists[i].policy, trial};
        if (verify_repeats(session, &suspect->subject, trial, error) && trial->status == STATUS_OK)
            verify_edges(session, &suspect->subject, &suspect->policy, 1, trial, error);
    }
    runs_are_for(ACTIVITY_CONFIRMING);
    if (error->status)
        return false;
    gpu_renew(&session->gpu);
    step(confirmation, "compute-sanitizer");
    enum activity before = activity_begin(ACTIVITY_CHECKING);
    bool ok = sanitize(session, suspects, count, error);
    activity_begin(before);
    return ok;
}

static bool time_all(struct confirmation *confirmation, double max_regression, double deadline,
                     struct error *error) {
    struct target_session *session = confirmation->session;
    struct paired_timing paired;
    paired_timing_init(&paired, session);
    for (size_t i = 0; i < session->suite->count; i++)
        if (!isnan(session->default_seconds[i]))
            paired_timing_add_workload(&paired, &session->suite->workloads[i]);
    for (size_t i = 0; i < confirmation->count; i++)
        if (confirmation->builds[i] && confirmation->trials[i].status == STATUS_OK)
            paired_timing_add_entry(&paired,
                                    gpu_subject(&session->gpu, confirmation->builds[i], ROUTE_NVCC, NULL),
                                    &confirmation->trials[i]);
    if (paired.entry_count) {
        step(confirmation, "timing beside the default");
        paired_timing_confirm(&paired, max_regression, deadline, error);
    }
    paired_timing_free(&paired);
    return !error->status;
}

static bool guard_all(struct confirmation *confirmation, double deadline, struct error *error) {
    struct plain_policy policies[MOST_CONFIRMED];
    size_t count = 0;
    for (size_t i = 0; i < confirmation->count; i++)
        if (confirmation->builds[i] && confirmation->trials[i].status == STATUS_OK)
            policies[count++] = (struct plain_policy){
                &confirmation->finalists[i].policy,
                gpu_subject(&confirmation->session->gpu, confirmation->builds[i], ROUTE_NVCC, NULL),
                &confirmation->trials[i]};
    if (!count || !confirmation->hunt.limits.guards)
        return true;
    step(confirmation, "guard inputs");
    return plain_policies_guard(&confirmation->hunt, &confirmation->other_builds, policies, count, deadline,
                                error);
}

/* Failures are stored as soon as they are known, so that they outlast an interruption. */
static bool store_trials(struct confirmation *confirmation, bool failures_only, struct trials *results,
                         struct error *error) {
    for (size_t i = 0; i < confirmation->count && !error->status; i++) {
        struct trial *trial = &confirmation->trials[i];
        if (trial->id || confirmation->finalists[i].confirmed ||
            (failures_only && trial->status == STATUS_OK))
            continue;
        if (session_store(confirmation->session, trial, error))
            *APPEND(results->items, results->count) = trial_copy(trial);
        if (trial->status != STATUS_OK)
            note("  rejected (%s): %s\n    %s", status_names[trial->status], trial->reason, trial->policy);
    }
    return !error->status;
}

static bool replan_dispatch(struct confirmation *confirmation, struct error *error) {
    bool is_outdated = false;
    for (size_t i = 0; confirmation->dispatcher && i < confirmation->count; i++)
        if (confirmation->trials[i].status != STATUS_OK)
            is_outdated |= dispatcher_withdraw(confirmation->dispatcher, &confirmation->finalists[i].policy);
    return !is_outdated || dispatcher_plan(confirmation->dispatcher, now() + 2, error);
}

static bool run_steps(struct confirmation *confirmation, struct aims aims, struct deadlines deadlines,
                      struct trials *results, struct error *error) {
    struct target_session *session = confirmation->session;
    double function_start =
        deadlines.planned - (confirmation->dispatcher ? function_seconds(session, aims) : 0);
    double guarding = plain_guarding_seconds(session, confirmation->count, aims);
    if (confirmation->dispatcher) {
        double after_fit =
            fmax(checking_seconds(session, confirmation->count) + guarding, 1.3 * build_seconds(session, 2));
        if (!plan_dispatch(confirmation, function_start - after_fit, error))
            return false;
        adopt_failures(confirmation);
    }
    if (!check_all(confirmation, error) || !store_trials(confirmation, true, results, error) ||
        !replan_dispatch(confirmation, error) ||
        !time_all(confirmation, aims.max_regression, function_start - guarding, error) ||
        !guard_all(confirmation, function_start, error) ||
        !store_trials(confirmation, false, results, error) || !replan_dispatch(confirmation, error))
        return false;
    if (!confirmation->dispatcher || !confirmation->dispatcher->build)
        return true;
    step(confirmation, "confirming the dispatching function");
    return dispatcher_confirm(confirmation->dispatcher, deadlines.planned, deadlines.latest, error);
}

bool confirm_finalists(struct target_session *session, struct finalist *finalists, size_t count,
                       struct aims aims, bool redo, struct deadlines deadlines, struct trials *results,
                       struct error *error) {
    struct confirmation confirmation = {.session = session,
                                        .finalists = finalists,
                                        .count = count,
                                        .other_builds.session = session,
                                        .started = now()};
    struct trials earlier = {0};
    struct trials guard_trials = {0};
    struct trials losses = {0};
    if (!redo)
        evidence_load_own(session->context->db, &session->study, STAGE_CONFIRM, STAGE_CONFIRM, &earlier,
                          error);
    evidence_load_own(session->context->db, &session->study, STAGE_GUARD, STAGE_AUDIT, &guard_trials, error);
    evidence_load_guard_losses(session->context->db, &session->study, &losses, error);
    hunt_init(&confirmation.hunt, session, aims, &losses, error);
    trials_free(&losses);
    if (aims.max_policies > 1) {
        bool in_haste = now() + 0.95 * confirm_seconds(session, count, aims, false) > deadlines.planned;
        confirmation.fit_route = in_haste ? session->route : ROUTE_NVCC;
        confirmation.dispatcher = xcalloc(1, sizeof *confirmation.dispatcher);
        dispatcher_init(confirmation.dispatcher, &confirmation.hunt, &confirmation.other_builds, aims,
                        &earlier);
    }
    start_builds(&confirmation, &earlier, &guard_trials);
    enum activity purpose = runs_are_for(ACTIVITY_CONFIRMING);
    if (!error->status && run_steps(&confirmation, aims, deadlines, results, error))
        step(&confirmation, "done");
    runs_are_for(purpose);
    if (confirmation.dispatcher)
        dispatcher_free(confirmation.dispatcher);
    for (size_t i = 0; i < count; i++) {
        pool_release(session->context->pool, confirmation.builds[i]);
        pool_release(session->context->pool, confirmation.fit_builds[i]);
        trial_free(&confirmation.trials[i]);
    }
    free(confirmation.dispatcher);
    other_builds_free(&confirmation.other_builds);
    hunt_free(&confirmation.hunt);
    trials_free(&guard_trials);
    trials_free(&earlier);
    return !error->status;
}
