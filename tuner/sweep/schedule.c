#include "tuner/sweep/schedule.h"

#include <math.h>

/* A search that has stalled may still find this much, in log score, if it runs as long again. */
static const double benefit_of_the_doubt = 0.004;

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
    return rivals;
}

/* Shorter, and coming and going would take much of it. */
static double least_slice(const struct job *job) {
    return fmax(fmax(8 * job->reopening, job->share / 50), 1e-3);
}

static double promise(const struct job *job) {
    return job->priority * (job->recent_gain + benefit_of_the_doubt) /
           fmax(job->row.search_seconds, least_slice(job));
}

struct job *schedule_next(const struct schedule *schedule, double left) {
    struct rivals all = rivals_of(schedule, NULL);
    double spare = left - all.reserved;
    struct job *most_promising = NULL;
    struct job *most_gained = NULL;
    for (size_t i = 0; i < schedule->count; i++) {
        struct job *job = schedule->jobs[i];
        if (job->row.progress == PROGRESS_WAITING && spare > schedule->least_visit)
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
    return fmin(fmax(fair, needed), left - rivals.reserved);
}

struct slice schedule_slice(const struct schedule *schedule, const struct job *job, double left,
                            bool is_first) {
    struct rivals rivals = rivals_of(schedule, job);
    double spare = fmax(0, left - rivals.reserved - job->reserve);
    double least = least_slice(job);
    if (rivals.priority == 0 || isinf(left))
        return (struct slice){spare, true};
    if (is_first && job->share < 3 * least)
        return (struct slice){fmin(job->share, spare), true};
    double seconds =
        fmax(least, is_first ? job->share / 4 : fmin(job->row.search_seconds, 2 * job->share) / 2);
    return spare - seconds < least ? (struct slice){spare, true} : (struct slice){seconds, false};
}

double schedule_confirmation(const struct schedule *schedule, const struct job *job, double left) {
    struct rivals rivals = rivals_of(schedule, job);
    double spare = left - rivals.reserved - job->reserve;
    return job->reserve + spare * job->priority / (job->priority + rivals.priority);
}

double schedule_unreserved(const struct schedule *schedule, const struct job *job, double left) {
    return left - rivals_of(schedule, job).reserved;
}
