#include "tuner/sweep/schedule.h"

#include <assert.h>
#include <math.h>

/* A search that has stalled may still find this much, in log score, if it runs as long again. */
static const double benefit_of_the_doubt = 0.004;

/* A slice is at least this many times the cost of coming back, which then wastes at most a ninth. */
static const double slice_per_reopening = 8;
/* Nor is an assignment's share cut finer than this, since its promise changes little in less. */
static const double most_slices = 50;
/* The first look takes a quarter of a share, which leaves most of the time to the assignments that prove to
 * need it.
 */
static const double first_look = 0.25;

/* Of a share, while others have not begun. Confirmations overrun, and the last target must not pay for all.
 */
static const double held_back = 0.1;

static bool is_open(const struct assignment *assignment) {
    return assignment->row.progress == PROGRESS_SEARCHING || assignment->row.progress == PROGRESS_PAUSED;
}

/* A confirmation that overruns knows best what it still needs. */
static double still_owed(const struct assignment *assignment) {
    const struct seat *seat = assignment->confirming;
    return seat ? fmax(assignment->reserve - (seat_seconds(seat) - assignment->confirming_since),
                       seat_needed_seconds(seat))
                : assignment->reserve;
}

struct rivals {
    double reserved; /* For confirming those that have been begun. */
    double owed;     /* The part of that for those whose search is over. */
    double priority; /* Of all that may search on. */
    size_t unbegun;
    double extra; /* What those expect to need. */
};

static struct rivals rivals_of(const struct schedule *schedule, const struct assignment *assignment) {
    struct rivals rivals = {.reserved = schedule->tail, .owed = schedule->tail};
    for (size_t i = 0; i < schedule->count; i++) {
        const struct assignment *other = schedule->assignments[i];
        assert(other->priority > 0 && other->reserve >= 0 && other->reopening >= 0);
        if (other == assignment || other->row.progress >= PROGRESS_DONE)
            continue;
        if (other->row.progress == PROGRESS_CONFIRMING) {
            double owed = still_owed(other);
            rivals.owed += owed;
            rivals.reserved += owed;
        } else {
            rivals.priority += other->priority;
            rivals.unbegun += other->row.progress == PROGRESS_WAITING;
            rivals.extra += other->row.progress == PROGRESS_WAITING ? other->extra_seconds : 0;
            rivals.reserved += is_open(other) ? other->reserve + other->reopening : 0;
        }
    }
    return rivals;
}

/* Never zero, since promise() divides by it. */
static double least_slice(const struct assignment *assignment) {
    return fmax(fmax(slice_per_reopening * assignment->reopening, assignment->share / most_slices), 1e-3);
}

static double promise(const struct assignment *assignment) {
    return assignment->priority * (assignment->recent_gain + benefit_of_the_doubt) /
           fmax(assignment->row.search_seconds, least_slice(assignment));
}

struct assignment *schedule_next(const struct schedule *schedule, double left) {
    assert(!isnan(left));
    struct rivals all = rivals_of(schedule, NULL);
    double spare = left - all.reserved;
    struct assignment *most_promising = NULL;
    struct assignment *most_gained = NULL;
    for (size_t i = 0; i < schedule->count; i++) {
        struct assignment *assignment = schedule->assignments[i];
        if (assignment->row.progress == PROGRESS_WAITING && spare > schedule->least_pass)
            return assignment;
        if (!is_open(assignment) || assignment->is_under_way)
            continue;
        if (spare >= least_slice(assignment) &&
            (!most_promising || promise(assignment) > promise(most_promising)))
            most_promising = assignment;
        if (left - all.owed >= assignment->reserve / 2 &&
            (!most_gained || assignment->row.searched_score > most_gained->row.searched_score))
            most_gained = assignment;
    }
    return most_promising ? most_promising : most_gained;
}

double schedule_share(const struct schedule *schedule, const struct assignment *assignment, double left,
                      double needed) {
    struct rivals rivals = rivals_of(schedule, assignment);
    double extra = rivals.extra + assignment->extra_seconds;
    double granted = extra > 0 ? fmax(0, fmin(1, (left - rivals.owed) / 2 / extra)) : 0;
    double fair = granted * assignment->extra_seconds + (left - rivals.owed - granted * extra) *
                                                            assignment->priority /
                                                            (assignment->priority + rivals.priority);
    assert(needed >= 0);
    fair *= rivals.unbegun ? 1 - held_back : 1;
    /* Where there is time for all, one that needs much must not take it from the last. */
    double others = (double)rivals.unbegun * 2 * schedule->least_pass;
    double most = left - rivals.reserved - (fair > 2 * schedule->least_pass ? others : 0);
    return fmin(fmax(fair, fmin(needed, most)), left - rivals.reserved);
}

static struct slice slice_within(const struct assignment *assignment, double spare, bool is_first) {
    double least = least_slice(assignment);
    if (is_first && assignment->share < 3 * least) /* Too short to be worth coming back for. */
        return (struct slice){fmin(assignment->share, spare), true};
    /* Each later slice makes the search half as long again, up to one share at a time. */
    double seconds = fmax(least, is_first ? assignment->share * first_look
                                          : fmin(assignment->row.search_seconds, 2 * assignment->share) / 2);
    return spare - seconds < least ? (struct slice){spare, true} : (struct slice){seconds, false};
}

double schedule_spare(const struct schedule *schedule, const struct assignment *assignment, double left) {
    return left - rivals_of(schedule, assignment).reserved - assignment->reserve;
}

struct slice schedule_slice(const struct schedule *schedule, const struct assignment *assignment, double left,
                            bool is_first) {
    struct rivals rivals = rivals_of(schedule, assignment);
    double spare = fmax(0, schedule_spare(schedule, assignment, left));
    struct slice slice = rivals.priority == 0 || isinf(left) ? (struct slice){spare, true}
                                                             : slice_within(assignment, spare, is_first);
    assert(slice.seconds <= spare); /* No search eats into what is kept back for confirmations. */
    return slice;
}

double schedule_confirmation(const struct schedule *schedule, const struct assignment *assignment,
                             double left) {
    bool has_rivals = rivals_of(schedule, assignment).priority > 0 && isfinite(left);
    double spare = schedule_spare(schedule, assignment, left);
    return assignment->reserve + (has_rivals ? fmin(spare, 0) : spare);
}
