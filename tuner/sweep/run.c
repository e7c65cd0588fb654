#include "tuner/sweep/run.h"

#include "tuner/base/cooperative_tasks.h"
#include "tuner/base/units.h"
#include "tuner/sweep/forecast.h"
#include "tuner/sweep/pipeline.h"
#include "tuner/sweep/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A sweep that was cut short near its end still needs time to confirm. */
static const double least_on_resuming = 180;

/* A budget is kept to 2% or 3 s. Half of that is left for the run in flight, and for writing the results. */
static double overrun_allowed(double budget) {
    return fmax(0.02 * budget, 3) / 2;
}

static bool is_same_model(const struct gpu_context *a, const struct gpu_context *b) {
    return a->device.arch == b->device.arch && strcmp(a->device.name, b->device.name) == 0;
}

void sweep_spread(struct assignments *assignments, const struct gpu_context *contexts, size_t context_count) {
    struct assignments spread = {0};
    for (size_t context = 0; context < context_count; context++) {
        size_t place = 0;
        size_t alike = 0;
        for (size_t other = 0; other < context_count; other++) {
            place += other < context && is_same_model(&contexts[context], &contexts[other]);
            alike += is_same_model(&contexts[context], &contexts[other]);
        }
        for (size_t i = place; i < assignments->count; i += alike) {
            struct assignment *assignment = APPEND(spread.items, spread.count);
            *assignment = assignments->items[i];
            assignment->gpu_index = context;
            assignment->target.arch = contexts[context].device.arch;
            assignment->target.compiler = contexts[context].toolkit.release;
            suite_init(&assignment->suite, &assignment->target, assignment->axes, assignment->weights,
                       &assignment->error);
        }
    }
    assignments_free(assignments);
    *assignments = spread;
    assignments_find_twins(assignments);
}

/* First come targets never searched, then those never confirmed, so that a second short sweep reaches the
 * rest. */
static struct schedule line_up(struct sweep *sweep, size_t context) {
    struct schedule schedule = {0};
    size_t ends[3] = {0}; /* Of the three groups. */
    for (struct assignment *assignment = sweep->assignments.items;
         assignment < sweep->assignments.items + sweep->assignments.count; assignment++) {
        if (assignment->gpu_index != context)
            continue;
        struct filter filter = assignment_filter(assignment);
        struct effort_spent spent = {0};
        bool is_known = db_load_effort(sweep->contexts[context].db, &filter, &spent, &sweep->trouble);
        filter_free(&filter);
        if (!is_known)
            break;
        assignment->extra_seconds = sweep->replays ? 0 : forecast_extra_seconds(assignment);
        size_t group = spent.confirmations ? 2 : spent.candidates > 0;
        struct assignment **place = APPEND(schedule.assignments, schedule.count);
        for (; place > schedule.assignments + ends[group]; place--)
            place[0] = place[-1];
        *place = assignment;
        for (; group < COUNT_OF(ends); group++)
            ends[group]++;
    }
    return schedule;
}

/* A replay has nothing to wait for. */
static size_t lanes_of(const struct sweep *sweep) {
    return sweep->replays || sweep->assignments.count == 1 ? 1 : LANES;
}

static void work_in_lane(void *state, size_t lane) {
    struct pipeline *pipelines = state;
    struct sweep *sweep = pipelines->sweep;
    size_t context = lane % sweep->context_count;
    char *prefix = xformat("GPU %d: ", sweep->contexts[context].device.index);
    note_with_prefix(sweep->context_count > 1 ? prefix : "");
    pipeline_work(&pipelines[context]);
    progress_store_times(sweep);
    note_with_prefix("");
    free(prefix);
}

static void mark_unfinished(struct sweep *sweep, struct assignment *assignment) {
    if (assignment->row.progress == PROGRESS_WAITING && !stop_was_signalled() && !sweep->trouble.status)
        progress_set(sweep, assignment, PROGRESS_NOT_REACHED);
    else if (assignment->row.progress > PROGRESS_WAITING && assignment->row.progress < PROGRESS_DONE)
        progress_set(sweep, assignment, assignment->row.candidates ? PROGRESS_PAUSED : PROGRESS_NOT_REACHED);
}

static void work_through(struct sweep *sweep) {
    struct pipeline *pipelines = xcalloc(sweep->context_count, sizeof *pipelines);
    for (size_t i = 0; i < sweep->context_count; i++) {
        pipelines[i] = (struct pipeline){.sweep = sweep, .schedule = line_up(sweep, i)};
        sweep->contexts[i].turns.changed_at = now();
        sweep->contexts[i].turns.deadline = now() + progress_time_left(sweep);
    }
    tasks_run(work_in_lane, pipelines, sweep->context_count * lanes_of(sweep), &sweep->trouble);
    for (size_t i = 0; i < sweep->assignments.count; i++)
        mark_unfinished(sweep, &sweep->assignments.items[i]);
    for (size_t i = 0; i < sweep->context_count; i++) {
        pipeline_close(&pipelines[i]);
        free(pipelines[i].schedule.assignments);
    }
    free(pipelines);
}

static bool post_assignments(struct sweep *sweep, struct error *error) {
    struct db *db = sweep->contexts[0].db;
    for (size_t i = 0; i < sweep->assignments.count && !error->status; i++) {
        struct assignment *assignment = &sweep->assignments.items[i];
        assignment->row =
            (struct sweep_status_row){.algorithm = assignment->target.space->name,
                                      .type = assignment->target.type->name,
                                      .offset_type = assignment->target.offset->name,
                                      .arch = assignment->target.arch,
                                      .device = sweep->contexts[assignment->gpu_index].device.index,
                                      .origin = sweep->replays ? ORIGIN_REPLAYED : ORIGIN_MEASURED,
                                      .searched_score = NAN,
                                      .confirmed_score = NAN};
        if (sweep_status_load(&sweep->status, db, i, &assignment->row, error))
            sweep_status_store(&sweep->status, db, i, &assignment->row, error);
    }
    return !error->status;
}

bool sweep_run(struct sweep *sweep, const char *key, struct error *error) {
    const struct settings *settings = &sweep->settings;
    struct db *db = sweep->contexts[0].db;
    if (!sweep_status_open(&sweep->status, db, key, sweep->arguments, error))
        return false;
    sweep->spent_before = sweep->status.spent_seconds;
    sweep->seconds = settings->ends_by_clock ? settings->seconds
                                             : fmax(settings->seconds - sweep->spent_before,
                                                    fmin(settings->seconds, least_on_resuming));
    sweep->status.left_seconds = sweep->seconds;
    if (sweep->status.has_other_writer)
        note(
            "another sweep is writing to this database. That is safe, but sweeps that share a GPU spoil each "
            "other's timings");
    if (sweep->status.is_resumed)
        note("resuming a sweep that had run for %s", duration_label(sweep->spent_before).text);
    if (!sweep->replays)
        stop_at(sweep->started + sweep->seconds + overrun_allowed(sweep->seconds));
    if (post_assignments(sweep, &sweep->trouble))
        work_through(sweep);
    stop_at(INFINITY);
    bool is_finished = !stop_requested() && !sweep->trouble.status;
    struct error closing = {0};
    sweep_status_close(&sweep->status, db, is_finished, &closing);
    *error = sweep->trouble.status ? sweep->trouble : closing;
    return !error->status;
}
