#include "tuner/sweep/pipeline.h"

#include "tuner/base/cooperative_tasks.h"
#include "tuner/sweep/progress.h"
#include "tuner/sweep/target_pass.h"

enum { BREAKDOWNS_BEFORE_GIVING_UP = 3 };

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
        note("%s %s: %s", assignment->target.space->name, assignment->target.type->name,
             assignment->error.message);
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

/* The pass meets any error again. */
static void begin_adapter(const struct pipeline *pipeline, const struct assignment *assignment,
                          struct builder *adapter) {
    builder_begin(adapter, pipeline->sweep->contexts[assignment->gpu_index].pool, &assignment->target,
                  builder_needs_of(assignment->route), &(struct error){0});
}

/* At a sweep's start, most cores have nothing else to do. */
static void build_upcoming(struct pipeline *pipeline, const struct pool *pool) {
    size_t ahead = 0;
    for (size_t i = 0; i < pipeline->schedule.count; i++) {
        const struct assignment *assignment = pipeline->schedule.assignments[i];
        struct upcoming *place = find_upcoming(pipeline, NULL);
        ahead += assignment->row.progress == PROGRESS_WAITING;
        if (!place || (ahead > FEWEST_UPCOMING && (pipeline->passes > 1 || !pool_idle_jobs(pool))))
            break;
        if (assignment->row.progress != PROGRESS_WAITING || find_upcoming(pipeline, assignment))
            continue;
        place->assignment = assignment;
        begin_adapter(pipeline, assignment, &place->adapter);
    }
}

static void give_up_lead(void *state) {
    struct pipeline *pipeline = state;
    pipeline->has_leader = false;
    tasks_wake();
}

/* The pass finds in the cache what was built ahead. */
static void take_up(struct pipeline *pipeline, struct assignment *assignment) {
    struct upcoming *upcoming = find_upcoming(pipeline, assignment);
    struct target_pass *pass = target_pass_begin(pipeline->sweep, &pipeline->schedule, assignment,
                                                 (struct lead){give_up_lead, pipeline});
    struct builder adapter = {0};
    if (upcoming) {
        adapter = upcoming->adapter;
        *upcoming = (struct upcoming){0};
    } else {
        begin_adapter(pipeline, assignment, &adapter);
    }
    build_upcoming(pipeline, pipeline->sweep->contexts[assignment->gpu_index].pool);
    builder_wait(&adapter);
    builder_close(&adapter);
    target_pass_run(pass);
}

void pipeline_work(struct pipeline *pipeline) {
    struct sweep *sweep = pipeline->sweep;
    for (;;) {
        bool may_lead = !pipeline->has_leader && !sweep->trouble.status && !stop_requested();
        struct assignment *assignment =
            may_lead ? schedule_next(&pipeline->schedule, progress_time_left(sweep)) : NULL;
        if (!assignment && !pipeline->passes)
            return;
        if (!assignment) {
            tasks_sleep();
            continue;
        }
        pipeline->passes++;
        pipeline->has_leader = !sweep->replays;
        if (sweep->replays)
            target_pass_recording(sweep, &pipeline->schedule, assignment);
        else
            take_up(pipeline, assignment);
        conclude(pipeline, assignment);
        pipeline->passes--;
        tasks_wake();
    }
}

void pipeline_close(struct pipeline *pipeline) {
    for (size_t i = 0; i < MOST_UPCOMING; i++)
        builder_close(&pipeline->upcoming[i].adapter);
}
