#include "tuner/sweep/visit.h"

#include "tuner/base/units.h"
#include "tuner/confirm/confirm.h"
#include "tuner/search/grid_trials.h"
#include "tuner/search/live.h"
#include "tuner/search/replay.h"
#include "tuner/space/grid_setting.h"
#include "tuner/sweep/allotment.h"
#include "tuner/sweep/progress.h"
#include "tuner/sweep/results.h"

#include <math.h>
#include <stdlib.h>

struct visit {
    struct sweep *sweep;
    struct schedule *schedule;
    struct job *job;
    bool is_first;
    struct search search;
    struct ticker ticker;
    double replayed_before;
    bool has_levelled;
    bool is_over; /* Nothing is left to do for the job. */

    /* Not for a recording. */
    struct target_session session;
    struct live live;
    struct evaluator evaluator;
    struct finalist finalists[MOST_CONFIRMED];
    struct build *builds[MOST_CONFIRMED];
    size_t finalist_count;
};

/* The indented lines that follow are about this job. */
static void announce(const struct visit *visit) {
    const struct sweep *sweep = visit->sweep;
    const struct job *job = visit->job;
    char *title = target_title(&job->target);
    size_t done = 0;
    for (size_t i = 0; i < sweep->jobs.count; i++)
        done += sweep->jobs.items[i].row.progress >= PROGRESS_DONE;
    char *count =
        sweep->jobs.count > 1 ? xformat(" (%zu of %zu targets done)", done, sweep->jobs.count) : xstrdup("");
    note("%s, %s %s%s", title, sweep->replays ? "REPLAYING a recording of" : "on",
         sweep->replays ? job->recorded->study.gpu_name : sweep->contexts[job->gpu_index].device.name, count);
    visit->schedule->announced = job;
    free(count);
    free(title);
}

static struct visit *begin_visit(struct sweep *sweep, struct schedule *schedule, struct job *job) {
    struct visit *visit = xcalloc(1, sizeof *visit);
    *visit = (struct visit){sweep, schedule, job, .is_first = job->row.progress == PROGRESS_WAITING};
    announce(visit);
    progress_set(sweep, job, PROGRESS_SEARCHING);
    return visit;
}

/* False if the visit can't go on. */
static bool resume(const struct visit *visit) {
    if (stop_requested() || visit->sweep->trouble.status)
        error_set(&visit->job->error, EXIT_FINDING, "stopped");
    if (!visit->job->error.status && visit->schedule->announced != visit->job)
        announce(visit);
    return !visit->job->error.status;
}

static struct run new_run(const struct visit *visit) {
    const struct settings *settings = &visit->sweep->settings;
    return (struct run){.command = "tune",
                        .arguments = visit->sweep->arguments,
                        .space_text = visit->job->target.space->text,
                        .strategy = settings->strategy->name,
                        .weights = visit->job->weights,
                        .seed = settings->seed};
}

/* A longer budget buys more patience. A search whose length the user has fixed runs in full. */
static bool has_levelled(const struct visit *visit) {
    const struct settings *settings = &visit->sweep->settings;
    return !settings_fix_search(settings) && settings->strategy != &exhaustive_strategy &&
           visit->search.ascent.seconds >= visit->job->share / 4 &&
           ascent_has_levelled(&visit->search.ascent);
}

static bool goes_on(void *state, const struct search *search) {
    struct visit *visit = state;
    if (visit->sweep->replays)
        visit->sweep->replayed_seconds = visit->replayed_before + search->run->search_seconds;
    progress_tick(&visit->ticker, search, false);
    visit->has_levelled = has_levelled(visit);
    return !visit->has_levelled && !visit->sweep->trouble.status;
}

static struct slice slice_of(const struct visit *visit) {
    const struct settings *settings = &visit->sweep->settings;
    if (settings_fix_search(settings))
        return (struct slice){fmin(visit->job->share, settings->search_seconds), true};
    return schedule_slice(visit->schedule, visit->job, progress_time_left(visit->sweep), visit->is_first);
}

static struct stint stint_of(struct visit *visit, double seconds) {
    const struct settings *settings = &visit->sweep->settings;
    visit->search.proposer.shard = visit->job->shard;
    bool may_overrun = !visit->sweep->replays && isinf(settings->seconds);
    int64_t fewest = may_overrun ? (int64_t)live_least_sample(&visit->live) : 0;
    return (struct stint){settings->strategy, seconds, settings->candidates, goes_on, visit, fewest};
}

/* Returns whether the search is over. */
static bool search_slice(struct visit *visit) {
    struct sweep *sweep = visit->sweep;
    struct job *job = visit->job;
    struct search *search = &visit->search;
    progress_note(job, search);
    if (visit->is_first && search->ascent.candidates)
        note("  resuming after %lld candidates", (long long)search->ascent.candidates);
    struct slice slice = slice_of(visit);
    visit->ticker = (struct ticker){sweep, job, slice.seconds, now(), now()};
    visit->replayed_before = sweep->replayed_seconds;
    visit->has_levelled = has_levelled(visit);
    const struct stint stint = stint_of(visit, slice.seconds);
    if (!visit->has_levelled && slice.seconds > 0) {
        search_run(search, &visit->evaluator, &stint, &job->error);
        progress_tick(&visit->ticker, search, true);
    }
    if (visit->has_levelled)
        note("  the search has levelled off; --search-time would go on regardless");
    return resume(visit) && (slice.is_last || visit->has_levelled || search->has_run_out);
}

static void end_visit(struct visit *visit, const struct run *run) {
    struct job *job = visit->job;
    struct db *db = visit->sweep->contexts[job->gpu_index].db;
    struct error later = {0};
    if (run->id)
        db_finish_run(db, run, &later);
    error_adopt(&job->error, &later);
    if (!job->error.status && visit->is_over)
        job->row.confirmed_score = results_score(visit->sweep, job, &job->error);
    if (!job->error.status)
        progress_set(visit->sweep, job, visit->is_over ? PROGRESS_DONE : PROGRESS_PAUSED);
    search_free(&visit->search);
}

static void allot(struct visit *visit, const struct target_session *session, double opening) {
    struct job *job = visit->job;
    struct schedule *schedule = visit->schedule;
    const struct settings *settings = &visit->sweep->settings;
    double needed = allotment_needed(settings, session);
    double share = schedule_share(schedule, job, progress_time_left(visit->sweep), needed);
    struct allotment allotment = allotment_within(settings, session, share);
    job->aims = allotment.aims;
    job->finalists = allotment.finalists;
    job->reserve = allotment.reserve;
    job->share = share - allotment.reserve;
    /* The builds are cached, but NVRTC's headers have to be precompiled again. */
    job->reopening = session->baseline_seconds + session->builder.fixture->seconds / 3;
    double least = opening + needed / 2;
    schedule->least_visit = schedule->least_visit > 0 ? fmin(schedule->least_visit, least) : least;
}

struct visit *visit_open(struct sweep *sweep, struct schedule *schedule, struct job *job) {
    struct gpu_context *context = &sweep->contexts[job->gpu_index];
    struct visit *visit = begin_visit(sweep, schedule, job);
    struct target_session *session = &visit->session;
    double began = now();
    if (job->error.status ||
        !session_open(session, context, &job->target, &job->suite, job->route, new_run(visit), &job->error) ||
        (grid_is_searched(job->target.space) &&
         !builder_check_grid_setting(&session->builder, GRID_ALL, &job->error)))
        return visit;
    job->row.study = session->study.id;
    if (visit->is_first)
        allot(visit, session, now() - began);
    if (search_init(&visit->search, &job->target, &job->suite, job->aims, session->default_seconds,
                    context->db, &session->study, &session->run, &job->error)) {
        visit->evaluator = live_open(&visit->live, session, &visit->search.history);
        visit->live.race.fixed_samples = (int)sweep->settings.samples;
        visit->live.most_per_build = (size_t)sweep->settings.per_build;
    }
    return visit;
}

double visit_seconds(const struct visit *visit) {
    return visit->job->error.status || has_levelled(visit) ? 0 : slice_of(visit).seconds;
}

void visit_step_aside(struct visit *visit) {
    const struct stint stint = stint_of(visit, visit_seconds(visit));
    gpu_close(&visit->session.gpu);
    if (stint.seconds > 0)
        search_prime(&visit->search, &visit->evaluator, &stint, live_full_load(&visit->live));
}

bool visit_search(struct visit *visit) {
    struct job *job = visit->job;
    const struct history *history = &visit->search.history;
    bool has_grid = grid_is_searched(job->target.space);
    bool is_searched = resume(visit) && search_slice(visit);
    if (visit->evaluator.state)
        live_close(&visit->live);
    is_searched = is_searched && (!has_grid || grid_trials_run(&visit->search, &visit->session, &job->error));
    gpu_close(&visit->session.gpu);
    if (!is_searched)
        return false;
    const struct policy *default_policy = &visit->session.builder.default_policy;
    visit->finalist_count = finalists_choose(history, default_policy, visit->finalists, job->finalists);
    if (job->finalists && has_grid)
        visit->finalist_count =
            finalists_add_grid(history, default_policy, visit->finalists, visit->finalist_count);
    visit->is_over = !visit->finalist_count;
    if (!visit->is_over)
        progress_set(visit->sweep, job, PROGRESS_CONFIRMING);
    return !visit->is_over;
}

void visit_build_finalists(struct visit *visit) {
    for (size_t i = 0; i < visit->finalist_count; i++)
        if (!visit->builds[i])
            visit->builds[i] =
                builder_submit_policy(&visit->session.builder, &visit->finalists[i].policy, ROUTE_NVCC);
}

/* The confirmation finds in the cache what was built ahead. */
void visit_confirm(struct visit *visit) {
    struct job *job = visit->job;
    size_t count = visit->finalist_count;
    struct trials results = {0};
    for (size_t i = 0; i < count && visit->builds[i] && resume(visit); i++)
        pool_wait(visit->session.context->pool, visit->builds[i]);
    if (!resume(visit))
        return;
    double left = progress_time_left(visit->sweep);
    double seconds = schedule_confirmation(visit->schedule, job, left);
    note("  confirming %zu finalist%s, in about %s", count, count == 1 ? "" : "s",
         duration_label(fmin(confirm_seconds(&visit->session, count, job->aims, false), seconds)).text);
    const struct deadlines deadlines = {now() + seconds,
                                        now() + schedule_unreserved(visit->schedule, job, left)};
    visit->is_over = confirm_finalists(&visit->session, visit->finalists, count, job->aims, false, deadlines,
                                       &results, &job->error);
    trials_free(&results);
}

struct job *visit_close(struct visit *visit) {
    struct job *job = visit->job;
    end_visit(visit, &visit->session.run);
    for (size_t i = 0; i < visit->finalist_count; i++)
        pool_release(visit->session.context->pool, visit->builds[i]);
    session_close(&visit->session);
    free(visit);
    return job;
}

void visit_recording(struct sweep *sweep, struct schedule *schedule, struct job *job) {
    struct db *db = sweep->contexts[0].db;
    struct study study = study_copy(&job->recorded->study);
    struct visit *visit = begin_visit(sweep, schedule, job);
    struct run run = new_run(visit);
    struct replay replay = {0};
    study.origin = ORIGIN_REPLAYED;
    if (visit->is_first)
        job->share = schedule_share(schedule, job, progress_time_left(sweep), 0);
    visit->is_over = db_begin_run(db, &study, &run, &job->error) && (job->row.study = study.id) &&
                     search_init(&visit->search, &job->target, &job->suite, sweep->settings.aims, NULL, db,
                                 &study, &run, &job->error) &&
                     replay_open(&replay, job->recorded, &visit->search, &visit->evaluator, &job->error) &&
                     search_slice(visit) && replay_confirm(&replay, &visit->search, &job->error);
    replay_close(&replay);
    end_visit(visit, &run);
    study_free(&study);
    free(visit);
}
