#include "tuner/confirm/estimates.h"

#include "tuner/confirm/audit.h"
#include "tuner/confirm/crossovers.h"
#include "tuner/confirm/other_builds.h"

#include <math.h>

/* Reading CUB is most of a build, and a further policy adds little. */
static double build_seconds(const struct target_session *session, size_t policies) {
    return session->builder.fixture->seconds * (0.65 + 0.15 * (double)policies);
}

double checking_seconds(const struct target_session *session, size_t finalists) {
    double each = 0;
    for (size_t i = 0; i < session->suite->count; i++)
        if (!isnan(session->default_seconds[i]))
            each += 0.018 + paired_timing_seconds(session, session->suite->count, session->default_seconds[i],
                                                  CONFIRM_ROUNDS, CONFIRM_PASSES);
    double sanitizing = session->context->toolkit.sanitizer
                            ? 1 + 1.1 * (double)(session->is_brief ? (finalists + 1) / 2 : finalists)
                            : 0;
    return (double)(finalists + 1) * each + sanitizing + (CONFIRM_PASSES + 1) * session->renewal_seconds;
}

static bool has_guards(const struct target_session *session, struct aims aims) {
    struct limits limits;
    return limits_init(&limits, session->target->space, session->suite, aims.max_regression, aims.guarding,
                       &(struct error){0}) &&
           limits.guards;
}

/* Most finalists fall early in the hunt, and about every other target has one that reaches an audit. */
double plain_guarding_seconds(const struct target_session *session, size_t finalists, struct aims aims) {
    return has_guards(session, aims) ? hunt_seconds(session, finalists) +
                                           (audit_seconds(session) + other_builds_seconds(session, 1)) / 2
                                     : 0;
}

double function_seconds(const struct target_session *session, struct aims aims) {
    double guarding = audit_seconds(session) + other_builds_seconds(session, aims.max_policies - 1);
    return CONFIRM_PASSES * session->renewal_seconds + 1.5 * crossovers_seconds(session, PROBE_PASSES) +
           (has_guards(session, aims) ? guarding : 0);
}

/* Most finalists go over the lattice once, beside the default. Those in use then go over parts of it again.
 */
double fitting_seconds(const struct target_session *session, size_t finalists, struct aims aims) {
    return (0.75 * (double)finalists + 1) * crossovers_seconds(session, 1) +
           crossovers_seconds(session, PROBE_PASSES) + 2 * session->renewal_seconds +
           (has_guards(session, aims) ? 1 : 0.5) * hunt_seconds(session, 1);
}

/* The finalists are checked while the function builds. */
struct confirmation_cost confirmation_cost(const struct target_session *session, size_t finalists,
                                           struct aims aims, bool in_haste) {
    double cores = (double)pool_jobs(session->context->pool);
    double builds = ceil((double)finalists / MOST_JOINED);
    double joint = build_seconds(session, (size_t)ceil((double)finalists / fmax(builds, 1)));
    double others = has_guards(session, aims) ? 2 * build_seconds(session, 3) : 0;
    double checking = checking_seconds(session, finalists) + plain_guarding_seconds(session, finalists, aims);
    double first = in_haste ? build_seconds(session, 2) * ceil((double)finalists / 2 / cores)
                            : joint * ceil(builds / cores);
    if (aims.max_policies < 2)
        return (struct confirmation_cost){checking, (builds * joint + others) / cores, first + others / 2};
    double function = build_seconds(session, aims.max_policies - 1);
    double building = (builds * joint + others + function + build_seconds(session, 1)) / cores;
    double fitting = fitting_seconds(session, finalists, aims);
    double waiting = in_haste && session->route == ROUTE_NVRTC ? fmax(first - fitting, function - checking)
                                                               : first + fmax(0, function - checking);
    return (struct confirmation_cost){fitting + checking + function_seconds(session, aims), building,
                                      fmax(fmax(waiting, 0), building - fitting - checking)};
}
