#include "tuner/sweep/relay.h"

#include "tuner/sweep/progress.h"
#include "tuner/sweep/visit.h"

enum { BREAKDOWNS_BEFORE_GIVING_UP = 3, MOST_SEARCHED = 2, MOST_UPCOMING = 2 };

/* No confirmation is put off for a longer search than this. */
static const double longest_delay = 600;

/* An adapter that is built ahead. That can take longer than a whole short visit. */
struct upcoming {
    const struct job *job; /* Null if the place is free. */
    struct builder adapter;
};

struct relay {
    struct sweep *sweep;
    struct schedule *schedule;
    struct visit *searched[MOST_SEARCHED]; /* They await confirmation, the oldest first. */
    size_t searched_count;
    struct upcoming upcoming[MOST_UPCOMING];
    int breakdowns; /* In a row. */
};

/* One target's failure does not keep the others from their turn, unless it is the host that keeps failing. */
static void conclude(struct relay *relay, struct job *job) {
    struct sweep *sweep = relay->sweep;
    if (!job->error.status || stop_requested() || sweep->trouble.status) {
        job->error = (struct error){0};
        relay->breakdowns = 0;
        return;
    }
    relay->breakdowns += job->error.status == EXIT_ENVIRONMENT;
    job->row.reason = job->error.message;
    progress_set(sweep, job, PROGRESS_FAILED);
    if (sweep->jobs.count > 1)
        note("  %s", job->error.message);
    if (relay->breakdowns == BREAKDOWNS_BEFORE_GIVING_UP)
        error_set(&sweep->trouble, EXIT_ENVIRONMENT, "%s", job->error.message);
    else if (sweep->contexts[job->gpu_index].pool)
        pool_is_sound(sweep->contexts[job->gpu_index].pool, &sweep->trouble);
}

static struct upcoming *find_upcoming(struct relay *relay, const struct job *job) {
    for (size_t i = 0; i < MOST_UPCOMING; i++)
        if (relay->upcoming[i].job == job)
            return &relay->upcoming[i];
    return NULL;
}

static void build_upcoming(struct relay *relay) {
    for (size_t i = 0; i < relay->schedule->count; i++) {
        const struct job *job = relay->schedule->jobs[i];
        struct upcoming *place = find_upcoming(relay, NULL);
        if (!place)
            break;
        if (job->row.progress != PROGRESS_WAITING || find_upcoming(relay, job))
            continue;
        place->job = job;
        builder_begin(&place->adapter, relay->sweep->contexts[job->gpu_index].pool, &job->target,
                      builder_needs_of(job->route), &(struct error){0});
    }
}

static void confirm_oldest(struct relay *relay) {
    struct visit *oldest = relay->searched[0];
    for (size_t i = 1; i < MOST_SEARCHED; i++)
        relay->searched[i - 1] = relay->searched[i];
    relay->searched_count--;
    pool_spare(relay->sweep->contexts[0].pool, true);
    visit_confirm(oldest);
    pool_spare(relay->sweep->contexts[0].pool, false);
    conclude(relay, visit_close(oldest));
}

static void take_up(struct relay *relay, struct job *job) {
    struct upcoming *upcoming = find_upcoming(relay, job);
    if (upcoming) {
        builder_wait(&upcoming->adapter);
        builder_close(&upcoming->adapter);
        upcoming->job = NULL;
    }
    struct visit *visit = visit_open(relay->sweep, relay->schedule, job);
    size_t may_wait = visit_seconds(visit) > longest_delay ? 0 : MOST_SEARCHED - 1;
    build_upcoming(relay);
    if (!job->error.status && relay->searched_count > may_wait) {
        visit_step_aside(visit);
        while (relay->searched_count > may_wait)
            confirm_oldest(relay);
    }
    if (visit_search(visit))
        relay->searched[relay->searched_count++] = visit;
    else
        conclude(relay, visit_close(visit));
}

void relay_run(struct sweep *sweep, struct schedule *schedule) {
    struct relay relay = {.sweep = sweep, .schedule = schedule};
    for (;;) {
        bool goes_on = !sweep->trouble.status && !stop_requested();
        struct job *job = goes_on ? schedule_next(schedule, progress_time_left(sweep)) : NULL;
        /* A confirmation that comes at once starts its own builds, in the order that suits it. */
        if (goes_on && relay.searched_count > (job ? 0U : 1U))
            visit_build_finalists(relay.searched[relay.searched_count - 1]);
        if (job && sweep->replays) {
            visit_recording(sweep, schedule, job);
            conclude(&relay, job);
        } else if (job) {
            take_up(&relay, job);
        } else if (relay.searched_count) {
            confirm_oldest(&relay);
        } else {
            break;
        }
    }
    for (size_t i = 0; i < MOST_UPCOMING; i++)
        builder_close(&relay.upcoming[i].adapter);
}
