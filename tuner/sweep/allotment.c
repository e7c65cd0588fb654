#include "tuner/sweep/allotment.h"

#include "tuner/base/units.h"
#include "tuner/confirm/crossovers.h"
#include "tuner/confirm/estimates.h"

#include <math.h>

/* Shares of the time. A function gains so much more than a longer search does that it may take most of it. */
static const double most_for_a_function = 0.85;
static const double usual_for_confirming = 0.45;
/* Where there is room, this much more is kept back, so that a function's rules can be mended. */
static const double margin = 1.5;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static struct allotment in_full(const struct settings *settings, const struct target_session *session) {
    struct allotment allotment = {.aims = settings->aims, .finalists = (size_t)settings->finalists};
    if (!crossovers_possible(session))
        allotment.aims.max_policies = 1;
    return allotment;
}

static size_t fewest_finalists(struct allotment allotment) {
    return smaller(allotment.aims.max_policies + 1, allotment.finalists);
}

static struct confirmation_cost cost_of(const struct target_session *session, struct allotment allotment) {
    struct target_session planned = *session;
    planned.is_brief = allotment.is_brief;
    return allotment.finalists ? confirmation_cost(&planned, allotment.finalists, allotment.aims, true)
                               : (struct confirmation_cost){0};
}

static struct allotment briefest(struct allotment allotment) {
    return (struct allotment){
        .aims = allotment.aims, .finalists = fewest_finalists(allotment), .is_brief = true};
}

double allotment_needed(const struct settings *settings, const struct target_session *session) {
    return cost_of(session, briefest(in_full(settings, session))).gpu / most_for_a_function;
}

double allotment_waiting(const struct settings *settings, const struct target_session *session) {
    return cost_of(session, briefest(in_full(settings, session))).waiting;
}

/* Its builds take the cores from a search. */
static bool fits(const struct target_session *session, struct allotment allotment, double seconds) {
    const struct confirmation_cost cost = cost_of(session, allotment);
    return cost.gpu + cost.building <= seconds;
}

struct allotment allotment_within(const struct settings *settings, const struct target_session *session,
                                  double seconds) {
    struct allotment allotment = in_full(settings, session);
    if (!allotment.finalists)
        return allotment;
    double after_search = seconds - settings->search_seconds;
    double with_function = cost_of(session, briefest(allotment)).gpu;
    if (allotment.aims.max_policies > 1 &&
        with_function > fmax(most_for_a_function * seconds + 1e-6, after_search)) {
        note("  too little time for a dispatching function, which needs about %s more",
             duration_label(with_function / most_for_a_function - seconds + 1).text);
        allotment.gave_up_function = true;
        allotment.aims.max_policies = 1;
    }
    size_t fewest = fewest_finalists(allotment);
    double usual = fmax(usual_for_confirming * seconds, after_search);
    allotment.is_brief = !fits(session, allotment, usual);
    while (allotment.finalists > fewest && !fits(session, allotment, usual))
        allotment.finalists--;
    double reserve = cost_of(session, allotment).gpu;
    if (reserve <= 0.95 * seconds) {
        allotment.reserve = fmax(reserve, fmin(margin * reserve, usual));
    } else {
        note("  too little time to confirm anything, which takes about %s; a longer run will resume this one",
             duration_label(reserve).text);
        allotment.finalists = 0;
    }
    return allotment;
}
