#include "tuner/sweep/schedule.h"

#include <assert.h>
#include <math.h>

/* A search that has stalled may still find this much, in log score, if it runs as long again. */
static const double benefit_of_the_doubt = 0.004;

/* A slice is at least this many times the cost of coming back, which then wastes at most a ninth. */
static const double slice_per_reopening = 8;
/* Nor is a job's share cut finer than this, since its promise changes little in less. */
static const double most_slices = 50;
/* The first look takes a quarter of a share, which leaves most of the time to the jobs that prove to need it.
 */
static const double first_look = 0.25;

static bool is_open(const struct job *job) {
    return job->row.progress == PROGRESS_SEARCHING || job->row.progress == PROGRESS_PAUSED;
}

struct rivals {
    double reserved; /* For confirming those that have been begun. */
    double owed;     /* The part of that for those whose search is over. */
    double priority; /* Of all that may search on. */
};

static struct rivals rivals_of(const struct schedule *schedule, const struct job *job) {
    struct rivals rivals = {0};
    for (size_t i = 0; i < schedule->count; i++) {
        const struct job *other = schedule->jobs[i];
        assert(other->priority > 0 && other->reserve >= 0 && other->reopening >= 0);
        if (other == job || other->row.progress >= PROGRESS_DONE)
            continue;
        if (other->row.progress == PROGRESS_CONFIRMING) {
            rivals.owed += other->reserve;
            rivals.reserved += other->reserve;
        } else {
            rivals.priority += other->priority;
            rivals.reserved += is_open(other) ? other->reserve + other->reopening : 0;
        }
    }
    assert(rivals.owed <= rivals.reserved);
    return rivals;
}

/* Never zero, since promise() divides by it. */
static double least_slice(const struct job *job) {
    return fmax(fmax(slice_per_reopening * job->reopening, job->share / most_slices), 1e-3);
}

static double promise(const struct job *job) {
    return job->priority * (job->recent_gain + benefit_of_the_doubt) /
           fmax(job->row.search_seconds, least_slice(job));
}

struct job *schedule_next(const struct schedule *schedule, double left) {
    assert(!isnan(left));
    struct rivals all = rivals_of(schedule, NULL);
    double spare = left - all.reserved;
    struct job *most_promising = NULL;
    struct job *most_gained = NULL;
    for (size_t i = 0; i < schedule->count; i++) {
        struct job *job = schedule->jobs[i];
        if (job->row.progress == PROGRESS_WAITING && spare > schedule->least_pass)
            return job;
        if (!is_open(job))
            continue;
        if (spare >= least_slice(job) && (!most_promising || promise(job) > promise(most_promising)))
            most_promising = job;
        if (left - all.owed >= job->reserve / 2 &&
            (!most_gained || job->row.searched_score > most_gained->row.searched_score))
            most_gained = job;
    }
    return most_promising ? most_promising : most_gained;
}

double schedule_share(const struct schedule *schedule, const struct job *job, double left, double needed) {
    struct rivals rivals = rivals_of(schedule, job);
    double fair = (left - rivals.owed) * job->priority / (job->priority + rivals.priority);
    assert(needed >= 0);
    return fmin(fmax(fair, needed), left - rivals.reserved);
}

static struct slice slice_within(const struct job *job, double spare, bool is_first) {
    double least = least_slice(job);
    if (is_first && job->share < 3 * least) /* Too short to be worth coming back for. */
        return (struct slice){fmin(job->share, spare), true};
    /* Each later slice makes the search half as long again, up to one share at a time. */
    double seconds =
        fmax(least, is_first ? job->share * first_look : fmin(job->row.search_seconds, 2 * job->share) / 2);
    return spare - seconds < least ? (struct slice){spare, true} : (struct slice){seconds, false};
}

struct slice schedule_slice(const struct schedule *schedule, const struct job *job, double left,
                            bool is_first) {
    struct rivals rivals = rivals_of(schedule, job);
    double spare = fmax(0, left - rivals.reserved - job->reserve);
    struct slice slice = rivals.priority == 0 || isinf(left) ? (struct slice){spare, true}
                                                             : slice_within(job, spare, is_first);
    assert(slice.seconds <= spare); /* No search eats into what is kept back for confirmations. */
    return slice;
}

double schedule_confirmation(const struct schedule *schedule, const struct job *job, double left) {
    struct rivals rivals = rivals_of(schedule, job);
    double spare = left - rivals.reserved - job->reserve;
    return job->reserve + spare * job->priority / (job->priority + rivals.priority);
}

double schedule_unreserved(const struct schedule *schedule, const struct job *job, double left) {
    return left - rivals_of(schedule, job).reserved;
}
