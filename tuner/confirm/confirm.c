#include "tuner/confirm/confirm.h"

#include "tuner/base/time_use.h"
#include "tuner/confirm/dispatcher.h"
#include "tuner/confirm/estimates.h"
#include "tuner/confirm/plain_policies.h"
#include "tuner/confirm/sanitizer.h"
#include "tuner/confirm/verify.h"
#include "tuner/evidence/resuming.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(MAX_FIT_POLICIES - MAX_FINALISTS >= 0, "any finalist can enter the fit");

static const char unsanitized[] =
    "there was no time for compute-sanitizer on a policy that would not be exported";

static const char gains_nowhere[] = "NOT RUN: compute-sanitizer, since it gains nowhere";

struct confirmation {
    struct target_session *session;
    struct finalist *finalists;
    size_t count;
    struct build *builds[MOST_CONFIRMED];
    struct build *fit_builds[MOST_CONFIRMED]; /* Where the fit can't use `builds`. */
    struct trial trials[MOST_CONFIRMED];
    bool is_sanitized[MOST_CONFIRMED];
    struct hunt hunt;
    struct other_builds other_builds;
    struct dispatcher *dispatcher;
    enum route fit_route;
    size_t per_build;
    double started;
    double clock_before;
};

static void step(const struct confirmation *confirmation, const char *what) {
    note("  %3.0fs %s", now() - confirmation->started, what);
}

static bool is_guarded(const struct confirmation *confirmation, const struct trials *guard_trials,
                       const char *policy) {
    for (size_t i = 0; i < guard_trials->count; i++)
        if (guard_trials->items[i].stage == STAGE_GUARD && strcmp(guard_trials->items[i].policy, policy) == 0)
            return true;
    return !confirmation->hunt.limits.guards;
}

static struct build *submit_finalist(const struct confirmation *confirmation,
                                     const struct finalist *finalist) {
    return builder_submit_in_mode(&confirmation->session->builder, &finalist->policy, BUILD_USUAL,
                                  confirmation->per_build);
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
                finalist->confirmed =
                    earlier->items[j].status == STATUS_OK && !trial_disturbances(&earlier->items[j]) &&
                    !(earlier->items[j].checks && strstr(earlier->items[j].checks, gains_nowhere)) &&
                    is_guarded(confirmation, guard_trials, trial->policy);
        if (confirmation->dispatcher && finalist->for_dispatch &&
            (confirmation->fit_route == ROUTE_NVRTC || finalist->confirmed))
            confirmation->fit_builds[i] =
                confirmation->fit_route == ROUTE_NVRTC
                    ? builder_submit_candidate(&session->builder, &finalist->policy, ROUTE_NVRTC, 1)
                    : submit_finalist(confirmation, finalist);
    }
    for (size_t i = 0; i < confirmation->count; i++)
        if (!confirmation->finalists[i].confirmed)
            confirmation->builds[i] = submit_finalist(confirmation, &confirmation->finalists[i]);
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
        if (confirmation->finalists[i].for_dispatch && session_await(session, build, error) && build->ok)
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

static bool is_standing(const struct confirmation *confirmation, size_t index) {
    return confirmation->builds[index] && confirmation->trials[index].status == STATUS_OK;
}

static struct subject subject_of(const struct confirmation *confirmation, size_t index) {
    return gpu_subject(&confirmation->session->gpu, confirmation->builds[index], ROUTE_NVCC, NULL);
}

static bool check_all(struct confirmation *confirmation, struct error *error) {
    struct target_session *session = confirmation->session;
    step(confirmation, "building with nvcc; repeated runs and edge cases");
    runs_are_for(ACTIVITY_CHECKING);
    gpu_renew(&session->gpu);
    for (size_t i = 0; i < confirmation->count && !error->status; i++) {
        struct trial *trial = &confirmation->trials[i];
        const struct policy *policy = &confirmation->finalists[i].policy;
        if (!is_standing(confirmation, i) || !session_await(session, confirmation->builds[i], error) ||
            !builder_judge(&session->builder, confirmation->builds[i], policy, trial))
            continue;
        const struct subject subject = subject_of(confirmation, i);
        if (verify_repeats(session, &subject, trial, error) && trial->status == STATUS_OK)
            verify_edges(session, &subject, policy, 1, trial, error);
    }
    runs_are_for(ACTIVITY_CONFIRMING);
    return !error->status;
}

/* `wanted` may be null. Returns whether there was any to do. */
static bool sanitize_some(struct confirmation *confirmation, const bool *wanted, struct error *error) {
    struct suspect suspects[MOST_CONFIRMED];
    size_t count = 0;
    for (size_t i = 0; i < confirmation->count; i++) {
        if (!is_standing(confirmation, i) || confirmation->is_sanitized[i] || (wanted && !wanted[i]))
            continue;
        suspects[count++] = (struct suspect){subject_of(confirmation, i), confirmation->finalists[i].policy,
                                             &confirmation->trials[i]};
        confirmation->is_sanitized[i] = true;
    }
    if (!count)
        return false;
    step(confirmation, "compute-sanitizer");
    enum activity before = activity_begin(ACTIVITY_CHECKING);
    sanitize(confirmation->session, suspects, count, error);
    activity_begin(before);
    return true;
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
        if (is_standing(confirmation, i))
            paired_timing_add_entry(&paired, subject_of(confirmation, i), &confirmation->trials[i]);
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
        if (is_standing(confirmation, i))
            policies[count++] = (struct plain_policy){&confirmation->finalists[i].policy,
                                                      subject_of(confirmation, i), &confirmation->trials[i]};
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
        trial->wall_seconds =
            (session_clock(confirmation->session) - confirmation->clock_before) / (double)confirmation->count;
        if (session_store(confirmation->session, trial, error))
            *APPEND(results->items, results->count) = trial_copy(trial);
        if (trial->status != STATUS_OK && strcmp(trial->reason, unsanitized) != 0)
            note("  rejected (%s): %s\n    %s", status_names[trial->status], trial->reason, trial->policy);
    }
    return !error->status;
}

static bool replan_dispatch(struct confirmation *confirmation, struct error *error) {
    bool is_outdated = false;
    for (size_t i = 0; confirmation->dispatcher && i < confirmation->count; i++)
        if (confirmation->trials[i].status != STATUS_OK)
            is_outdated |= dispatcher_withdraw(confirmation->dispatcher, &confirmation->finalists[i].policy);
    return !is_outdated ||
           dispatcher_plan(confirmation->dispatcher, session_clock(confirmation->session) + 2, error);
}

static bool gains_somewhere(const struct trial *trial) {
    for (size_t i = 0; i < trial->measurement_count; i++)
        if (!(trial->measurements[i].low <= 1))
            return true;
    return false;
}

/* The function's policies, and the fastest that holds by itself. Failing both, the fastest trade-off. */
static void mark_exported(struct confirmation *confirmation, bool *wanted) {
    const struct target_session *session = confirmation->session;
    const struct rules *rules = confirmation->dispatcher ? &confirmation->dispatcher->built : NULL;
    const struct trial *trials = confirmation->trials;
    const size_t none = confirmation->count;
    size_t best = none;
    size_t fastest = none;
    for (size_t i = 0; i < confirmation->count; i++) {
        struct trial *trial = &confirmation->trials[i];
        const struct policy *policy = &confirmation->finalists[i].policy;
        if (!is_standing(confirmation, i))
            continue;
        for (size_t j = 0; rules && j < rules->policy_count; j++)
            wanted[i] |= policy_equal(&rules->policies[j], policy);
        trial_set_score(trial, session->target->space, session->suite);
        if (trial->score_low > 1 && plain_policy_holds(&confirmation->hunt, policy, trial) &&
            (best == none || trial->score > trials[best].score))
            best = i;
        if (gains_somewhere(trial) && (fastest == none || trial->score > trials[fastest].score))
            fastest = i;
    }
    wanted[best < none || (rules && rules->count) ? best : fastest] = true;
}

/* The tools take longer than all other checks together. What they have not seen can never be exported: it
 * is skipped, unless no weights could give it a gain. */
static bool sanitize_exported(struct confirmation *confirmation, struct error *error) {
    for (bool goes_on = true; goes_on;) {
        bool wanted[MOST_CONFIRMED + 1] = {0};
        mark_exported(confirmation, wanted);
        goes_on = sanitize_some(confirmation, wanted, error) && !error->status &&
                  replan_dispatch(confirmation, error);
    }
    for (size_t i = 0; i < confirmation->count && !error->status; i++) {
        if (!is_standing(confirmation, i) || confirmation->is_sanitized[i])
            continue;
        if (gains_somewhere(&confirmation->trials[i]))
            trial_fail(&confirmation->trials[i], STATUS_SKIPPED, unsanitized, NULL);
        else
            trial_add_check(&confirmation->trials[i], gains_nowhere);
        if (confirmation->dispatcher)
            dispatcher_withdraw(confirmation->dispatcher, &confirmation->finalists[i].policy);
    }
    return !error->status;
}

static bool run_steps(struct confirmation *confirmation, struct aims aims, struct deadlines deadlines,
                      struct trials *results, struct error *error) {
    struct target_session *session = confirmation->session;
    struct seat *seat = &session->gpu.seat;
    double function = confirmation->dispatcher ? function_seconds(session, aims) : 0;
    double function_start = deadlines.planned - function;
    double guarding = plain_guarding_seconds(session, confirmation->count, aims);
    double after_fit = checking_seconds(session, confirmation->count) + guarding;
    if (confirmation->dispatcher) {
        double fitting = fitting_seconds(session, confirmation->count, aims);
        seat_expect(seat, fitting, after_fit + function);
        if (!plan_dispatch(confirmation, function_start - after_fit, error))
            return false;
        adopt_failures(confirmation);
        /* The function meets the same inputs as the fit, and overruns as that did. */
        double pace = (session_clock(session) - confirmation->clock_before) / fitting;
        function *= confirmation->dispatcher->build ? fmin(fmax(pace, 1), 2) : 0;
    }
    seat_expect(seat, after_fit, function);
    bool spares_tools = session->is_brief && session->context->toolkit.sanitizer;
    if (check_all(confirmation, error) && !spares_tools)
        sanitize_some(confirmation, NULL, error);
    if (error->status || !store_trials(confirmation, true, results, error) ||
        !replan_dispatch(confirmation, error) ||
        !time_all(confirmation, aims.max_regression, function_start - guarding, error) ||
        !guard_all(confirmation, function_start, error) ||
        (spares_tools && !(replan_dispatch(confirmation, error) && sanitize_exported(confirmation, error))) ||
        !store_trials(confirmation, false, results, error) || !replan_dispatch(confirmation, error))
        return false;
    if (!confirmation->dispatcher || !confirmation->dispatcher->build)
        return true;
    step(confirmation, "confirming the dispatching function");
    seat_expect(seat, function, 0);
    return dispatcher_confirm(confirmation->dispatcher, deadlines.planned, deadlines.latest, error);
}

/* Other targets' turns come between this one's. */
static bool is_late(const struct target_session *session, size_t count, struct aims aims, double latest) {
    const struct confirmation_cost cost = confirmation_cost(session, count, aims, false);
    return now() + cost.waiting + cost.gpu * (double)session->context->turns.seat_count > latest;
}

/* Sharing a build saves the cores' time, but takes longer than any one alone. */
static size_t policies_per_build(const struct target_session *session, size_t count, bool in_haste) {
    size_t cores = pool_jobs(session->context->pool);
    size_t builds = (count + MOST_JOINED - 1) / MOST_JOINED;
    if (session->context->turns.seat_count < 2 && !pool_waiting(session->context->pool))
        builds = builds > cores ? builds : cores;
    else if (in_haste)
        builds = (count + 1) / 2;
    return (count + builds - 1) / (builds ? builds : 1);
}

bool confirm_finalists(struct target_session *session, struct finalist *finalists, size_t count,
                       struct aims aims, bool redo, struct deadlines deadlines, struct trials *results,
                       struct error *error) {
    struct confirmation confirmation = {.session = session,
                                        .finalists = finalists,
                                        .count = count,
                                        .other_builds.session = session,
                                        .started = now(),
                                        .clock_before = session_clock(session)};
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
    bool in_haste = is_late(session, count, aims, deadlines.latest);
    confirmation.per_build = policies_per_build(session, count, in_haste);
    if (aims.max_policies > 1) {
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
