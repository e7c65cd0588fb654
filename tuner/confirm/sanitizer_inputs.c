#include "tuner/confirm/sanitizer_inputs.h"

#include "tuner/confirm/verify.h"

#include <math.h>

enum {
    MOST_HALVINGS = 64, /* Enough to bring any 64-bit size to the smallest. */
    QUICK_FACTOR = 10,  /* Slower workloads of the smallest size are left out. */
};

/* In seconds with no tool. Racecheck takes tens of thousands of times as long. */
static const double most_work = 80e-6;
/* A size that had to be cut gives no block a second tile, so little is lost by cutting it further. */
static const double cut_work = 16e-6;
/* More than the launches of any algorithm take. */
static const double most_latency = 150e-6;

/* At the best rate that the default reaches on workloads that differ from this one only in size. */
static double seconds_of_work(const struct target_session *session, const struct workload *workload) {
    size_t size_axis = session->target->space->size_axis;
    struct workload pattern = *workload;
    double each = INFINITY;
    pattern.values[size_axis] = NAN;
    for (size_t i = 0; i < session->suite->count; i++)
        if (workload_matches(&session->suite->workloads[i], &pattern))
            each = fmin(each, session->default_seconds[i] / session->suite->workloads[i].values[size_axis]);
    return each * workload->values[size_axis];
}

/* As when one block sorts a long segment: fewer items would take no less time. */
static bool is_serial(const struct target_session *session, size_t index) {
    return session->default_seconds[index] - seconds_of_work(session, &session->suite->workloads[index]) >
           most_latency;
}

/* With no other count, such as a segment's length, above half its size. */
static struct workload shortened(const struct space *space, struct workload workload) {
    for (size_t i = 0; i < space->axis_count; i++)
        if (i != space->size_axis && space->axes[i].allows_range)
            workload.values[i] = fmax(space->axes[i].allowed.items[0],
                                      fmin(workload.values[i], ceil(workload.values[space->size_axis] / 2)));
    return workload;
}

/* Where the space forbids that size, the other counts give way. Failing that, the size is moved towards the
 * suite's smallest, by no more than twice what it must. */
static struct workload resized(const struct target_session *session, struct workload workload,
                               double wanted) {
    size_t size_axis = session->target->space->size_axis;
    double smallest = session->suite->axes[size_axis].items[0];
    double *size = &workload.values[size_axis];
    *size = wanted;
    const struct workload shorter = shortened(session->target->space, workload);
    if (!workload_allowed(session->target, &workload) && workload_allowed(session->target, &shorter))
        return shorter;
    for (int step = 0; step < MOST_HALVINGS && !workload_allowed(session->target, &workload); step++)
        *size = *size < smallest ? fmin(2 * *size + 1, smallest) : floor((*size + smallest) / 2);
    return workload;
}

/* Positions among the quick workloads of the smallest size. */
struct quick_workloads {
    size_t first;
    size_t last;
    size_t quickest;
};

static struct quick_workloads quick_workloads_of(const struct target_session *session) {
    const struct suite *suite = session->suite;
    const double *seconds = session->default_seconds;
    size_t size_axis = session->target->space->size_axis;
    size_t quickest = 0;
    for (size_t i = 0; i < suite->count; i++)
        quickest = seconds[i] < seconds[quickest] || isnan(seconds[quickest]) ? i : quickest;
    struct quick_workloads quick = {quickest, quickest, quickest};
    for (size_t i = 0; i < suite->count; i++) {
        if (suite->workloads[i].values[size_axis] == suite->axes[size_axis].items[0] &&
            seconds[i] <= QUICK_FACTOR * seconds[quickest]) {
            quick.first = i < quick.first ? i : quick.first;
            quick.last = i > quick.last ? i : quick.last;
        }
    }
    return quick;
}

/* The last workload if racecheck can afford it at this size, or else the lighter one, cut down as needed. */
static struct workload affordable(const struct target_session *session, struct quick_workloads quick,
                                  double size) {
    const struct workload *workloads = session->suite->workloads;
    struct workload first =
        resized(session, workloads[is_serial(session, quick.first) ? quick.quickest : quick.first], size);
    struct workload last =
        resized(session, workloads[is_serial(session, quick.last) ? quick.quickest : quick.last], size);
    struct workload chosen =
        seconds_of_work(session, &last) <= fmax(most_work, seconds_of_work(session, &first)) ? last : first;
    double work = seconds_of_work(session, &chosen);
    double items = chosen.values[session->target->space->size_axis];
    return work > most_work && isfinite(work)
               ? resized(session, chosen, 2 * floor(items * cut_work / work / 2) + 1)
               : chosen;
}

size_t sanitizer_inputs(const struct target_session *session, const struct policy *policy, bool is_slow_tool,
                        struct watched_input inputs[MOST_WATCHED_INPUTS]) {
    const struct workload *workloads = session->suite->workloads;
    const struct quick_workloads quick = quick_workloads_of(session);
    /* A first tile, a middle one that looks back on two, and a partial one. */
    double few = 3 * tile_items(session, policy) + 1;
    double many = wrapping_items(session, policy);
    const struct workload large = affordable(session, quick, many);
    inputs[0] = (struct watched_input){resized(session, workloads[quick.first], few), true};
    inputs[1] = (struct watched_input){resized(session, workloads[quick.last], few), true};
    inputs[2] = (struct watched_input){large, false};
    inputs[3] = (struct watched_input){large, true};
    /* Misaligned tiles are loaded by other code, so the large case is run both ways, unless it had to be cut:
     * then no block is sure to get a second tile. Nor does a brief confirmation afford it twice. */
    bool is_cut = large.values[session->target->space->size_axis] < many;
    return is_cut || (is_slow_tool && session->is_brief) ? MOST_WATCHED_INPUTS - 1 : MOST_WATCHED_INPUTS;
}
