#include "tuner/sweep/pipeline.h"

#include "tuner/sweep/progress.h"
#include "tuner/sweep/target_pass.h"

enum { BREAKDOWNS_BEFORE_GIVING_UP = 3, MOST_SEARCHED = 2, MOST_UPCOMING = 2 };

/* No confirmation is put off for a longer search than this. */
static const double longest_delay = 600;

/* An adapter that is built ahead. That can take longer than a whole short pass. */
struct upcoming {
    const struct job *job; /* Null if the place is free. */
    struct builder adapter;
};

struct pipeline {
    struct sweep *sweep;
    struct schedule *schedule;
    struct target_pass *searched[MOST_SEARCHED]; /* They await confirmation, the oldest first. */
    size_t searched_count;
    struct upcoming upcoming[MOST_UPCOMING];
    int breakdowns; /* In a row. */
};

/* One target's failure does not keep the others from their turn, unless it is the host that keeps failing. */
static void conclude(struct pipeline *pipeline, struct job *job) {
    struct sweep *sweep = pipeline->sweep;
    if (!job->error.status || stop_requested() || sweep->trouble.status) {
        job->error = (struct error){0};
        pipeline->breakdowns = 0;
        return;
    }
    pipeline->breakdowns += job->error.status == EXIT_ENVIRONMENT;
    job->row.reason = job->error.message;
    progress_set(sweep, job, PROGRESS_FAILED);
    if (sweep->jobs.count > 1)
        note("  %s", job->error.message);
    if (pipeline->breakdowns == BREAKDOWNS_BEFORE_GIVING_UP)
        error_set(&sweep->trouble, EXIT_ENVIRONMENT, "%s", job->error.message);
    else if (sweep->contexts[job->gpu_index].pool)
        pool_is_sound(sweep->contexts[job->gpu_index].pool, &sweep->trouble);
}

static struct upcoming *find_upcoming(struct pipeline *pipeline, const struct job *job) {
    for (size_t i = 0; i < MOST_UPCOMING; i++)
        if (pipeline->upcoming[i].job == job)
            return &pipeline->upcoming[i];
    return NULL;
}

static void build_upcoming(struct pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->schedule->count; i++) {
        const struct job *job = pipeline->schedule->jobs[i];
        struct upcoming *place = find_upcoming(pipeline, NULL);
        if (!place)
            break;
        if (job->row.progress != PROGRESS_WAITING || find_upcoming(pipeline, job))
            continue;
        place->job = job;
        builder_begin(&place->adapter, pipeline->sweep->contexts[job->gpu_index].pool, &job->target,
                      builder_needs_of(job->route), &(struct error){0});
    }
}

static void confirm_oldest(struct pipeline *pipeline) {
    struct target_pass *oldest = pipeline->searched[0];
    for (size_t i = 1; i < MOST_SEARCHED; i++)
        pipeline->searched[i - 1] = pipeline->searched[i];
    pipeline->searched_count--;
    pool_spare(pipeline->sweep->contexts[0].pool, true);
    target_pass_confirm(oldest);
    pool_spare(pipeline->sweep->contexts[0].pool, false);
    conclude(pipeline, target_pass_close(oldest));
}

static void take_up(struct pipeline *pipeline, struct job *job) {
    struct upcoming *upcoming = find_upcoming(pipeline, job);
    if (upcoming) {
        builder_wait(&upcoming->adapter);
        builder_close(&upcoming->adapter);
        upcoming->job = NULL;
    }
    struct target_pass *pass = target_pass_open(pipeline->sweep, pipeline->schedule, job);
    size_t may_wait = target_pass_seconds(pass) > longest_delay ? 0 : MOST_SEARCHED - 1;
    build_upcoming(pipeline);
    if (!job->error.status && pipeline->searched_count > may_wait) {
        target_pass_step_aside(pass);
        while (pipeline->searched_count > may_wait)
            confirm_oldest(pipeline);
    }
    if (target_pass_search(pass))
        pipeline->searched[pipeline->searched_count++] = pass;
    else
        conclude(pipeline, target_pass_close(pass));
}

void pipeline_run(struct sweep *sweep, struct schedule *schedule) {
    struct pipeline pipeline = {.sweep = sweep, .schedule = schedule};
    for (;;) {
        bool goes_on = !sweep->trouble.status && !stop_requested();
        struct job *job = goes_on ? schedule_next(schedule, progress_time_left(sweep)) : NULL;
        /* A confirmation that comes at once starts its own builds, in the order that suits it. */
        if (goes_on && pipeline.searched_count > (job ? 0U : 1U))
            target_pass_build_finalists(pipeline.searched[pipeline.searched_count - 1]);
        if (job && sweep->replays) {
            target_pass_recording(sweep, schedule, job);
            conclude(&pipeline, job);
        } else if (job) {
            take_up(&pipeline, job);
        } else if (pipeline.searched_count) {
            confirm_oldest(&pipeline);
        } else {
            break;
        }
    }
    for (size_t i = 0; i < MOST_UPCOMING; i++)
        builder_close(&pipeline.upcoming[i].adapter);
}
