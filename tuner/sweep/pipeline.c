#include "tuner/sweep/pipeline.h"

#include "tuner/sweep/progress.h"
#include "tuner/sweep/target_pass.h"

enum { BREAKDOWNS_BEFORE_GIVING_UP = 3, MOST_SEARCHED = 2, MOST_UPCOMING = 2 };

/* No confirmation is put off for a longer search than this. */
static const double longest_delay = 600;

/* An adapter that is built ahead. That can take longer than a whole short pass. */
struct upcoming {
    const struct assignment *assignment; /* Null if the place is free. */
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
static void conclude(struct pipeline *pipeline, struct assignment *assignment) {
    struct sweep *sweep = pipeline->sweep;
    if (!assignment->error.status || stop_requested() || sweep->trouble.status) {
        assignment->error = (struct error){0};
        pipeline->breakdowns = 0;
        return;
    }
    pipeline->breakdowns += assignment->error.status == EXIT_ENVIRONMENT;
    assignment->row.reason = assignment->error.message;
    progress_set(sweep, assignment, PROGRESS_FAILED);
    if (sweep->assignments.count > 1)
        note("  %s", assignment->error.message);
    if (pipeline->breakdowns == BREAKDOWNS_BEFORE_GIVING_UP)
        error_set(&sweep->trouble, EXIT_ENVIRONMENT, "%s", assignment->error.message);
    else if (sweep->contexts[assignment->gpu_index].pool)
        pool_is_sound(sweep->contexts[assignment->gpu_index].pool, &sweep->trouble);
}

static struct upcoming *find_upcoming(struct pipeline *pipeline, const struct assignment *assignment) {
    for (size_t i = 0; i < MOST_UPCOMING; i++)
        if (pipeline->upcoming[i].assignment == assignment)
            return &pipeline->upcoming[i];
    return NULL;
}

static void build_upcoming(struct pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->schedule->count; i++) {
        const struct assignment *assignment = pipeline->schedule->assignments[i];
        struct upcoming *place = find_upcoming(pipeline, NULL);
        if (!place)
            break;
        if (assignment->row.progress != PROGRESS_WAITING || find_upcoming(pipeline, assignment))
            continue;
        place->assignment = assignment;
        builder_begin(&place->adapter, pipeline->sweep->contexts[assignment->gpu_index].pool,
                      &assignment->target, builder_needs_of(assignment->route), &(struct error){0});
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

static void take_up(struct pipeline *pipeline, struct assignment *assignment) {
    struct upcoming *upcoming = find_upcoming(pipeline, assignment);
    if (upcoming) {
        builder_wait(&upcoming->adapter);
        builder_close(&upcoming->adapter);
        upcoming->assignment = NULL;
    }
    struct target_pass *pass = target_pass_open(pipeline->sweep, pipeline->schedule, assignment);
    size_t may_wait = target_pass_seconds(pass) > longest_delay ? 0 : MOST_SEARCHED - 1;
    build_upcoming(pipeline);
    if (!assignment->error.status && pipeline->searched_count > may_wait) {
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
        struct assignment *assignment = goes_on ? schedule_next(schedule, progress_time_left(sweep)) : NULL;
        /* A confirmation that comes at once starts its own builds, in the order that suits it. */
        if (goes_on && pipeline.searched_count > (assignment ? 0U : 1U))
            target_pass_build_finalists(pipeline.searched[pipeline.searched_count - 1]);
        if (assignment && sweep->replays) {
            target_pass_recording(sweep, schedule, assignment);
            conclude(&pipeline, assignment);
        } else if (assignment) {
            take_up(&pipeline, assignment);
        } else if (pipeline.searched_count) {
            confirm_oldest(&pipeline);
        } else {
            break;
        }
    }
    for (size_t i = 0; i < MOST_UPCOMING; i++)
        builder_close(&pipeline.upcoming[i].adapter);
}
