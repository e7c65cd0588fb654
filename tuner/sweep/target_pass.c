#include "tuner/sweep/target_pass.h"

#include "tuner/base/units.h"
#include "tuner/confirm/confirm.h"
#include "tuner/search/gpu_evaluator.h"
#include "tuner/search/grid_trials.h"
#include "tuner/search/replay.h"
#include "tuner/space/grid_setting.h"
#include "tuner/sweep/allotment.h"
#include "tuner/sweep/progress.h"
#include "tuner/sweep/results.h"

#include <math.h>
#include <stdlib.h>

struct target_pass {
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
    struct gpu_evaluator gpu_evaluator;
    struct evaluator evaluator;
    struct finalist finalists[MOST_CONFIRMED];
    struct build *builds[MOST_CONFIRMED];
    size_t finalist_count;
};

/* The indented lines that follow are about this job. */
static void announce(const struct target_pass *pass) {
    const struct sweep *sweep = pass->sweep;
    const struct job *job = pass->job;
    char *title = target_title(&job->target);
    size_t done = 0;
    for (size_t i = 0; i < sweep->jobs.count; i++)
        done += sweep->jobs.items[i].row.progress >= PROGRESS_DONE;
    char *count =
        sweep->jobs.count > 1 ? xformat(" (%zu of %zu targets done)", done, sweep->jobs.count) : xstrdup("");
    note("%s, %s %s%s", title, sweep->replays ? "REPLAYING a recording of" : "on",
         sweep->replays ? job->recorded->study.gpu_name : sweep->contexts[job->gpu_index].device.name, count);
    pass->schedule->announced = job;
    free(count);
    free(title);
}

static struct target_pass *begin_pass(struct sweep *sweep, struct schedule *schedule, struct job *job) {
    struct target_pass *pass = xcalloc(1, sizeof *pass);
    *pass = (struct target_pass){sweep, schedule, job, .is_first = job->row.progress == PROGRESS_WAITING};
    announce(pass);
    progress_set(sweep, job, PROGRESS_SEARCHING);
    return pass;
}

/* False if the pass can't go on. */
static bool resume(const struct target_pass *pass) {
    if (stop_requested() || pass->sweep->trouble.status)
        error_set(&pass->job->error, EXIT_FINDING, "stopped");
    if (!pass->job->error.status && pass->schedule->announced != pass->job)
        announce(pass);
    return !pass->job->error.status;
}

static struct run new_run(const struct target_pass *pass) {
    const struct settings *settings = &pass->sweep->settings;
    return (struct run){.command = "tune",
                        .arguments = pass->sweep->arguments,
                        .space_text = pass->job->target.space->text,
                        .strategy = settings->strategy->name,
                        .weights = pass->job->weights,
                        .seed = settings->seed};
}

/* A longer budget buys more patience. A search whose length the user has fixed runs in full. */
static bool has_levelled(const struct target_pass *pass) {
    const struct settings *settings = &pass->sweep->settings;
    return !settings_fix_search(settings) && settings->strategy != &exhaustive_strategy &&
           pass->search.convergence.seconds >= pass->job->share / 4 &&
           convergence_has_levelled(&pass->search.convergence);
}

static bool goes_on(void *state, const struct search *search) {
    struct target_pass *pass = state;
    if (pass->sweep->replays)
        pass->sweep->replayed_seconds = pass->replayed_before + search->run->search_seconds;
    progress_tick(&pass->ticker, search, false);
    pass->has_levelled = has_levelled(pass);
    return !pass->has_levelled && !pass->sweep->trouble.status;
}

static struct slice slice_of(const struct target_pass *pass) {
    const struct settings *settings = &pass->sweep->settings;
    if (settings_fix_search(settings))
        return (struct slice){fmin(pass->job->share, settings->search_seconds), true};
    return schedule_slice(pass->schedule, pass->job, progress_time_left(pass->sweep), pass->is_first);
}

static struct search_limits search_limits_of(struct target_pass *pass, double seconds) {
    const struct settings *settings = &pass->sweep->settings;
    pass->search.proposer.shard = pass->job->shard;
    bool may_overrun = !pass->sweep->replays && isinf(settings->seconds);
    int64_t fewest = may_overrun ? (int64_t)gpu_evaluator_least_sample(&pass->gpu_evaluator) : 0;
    return (struct search_limits){settings->strategy, seconds, settings->candidates, goes_on, pass, fewest};
}

/* Returns whether the search is over. */
static bool search_slice(struct target_pass *pass) {
    struct sweep *sweep = pass->sweep;
    struct job *job = pass->job;
    struct search *search = &pass->search;
    progress_note(job, search);
    if (pass->is_first && search->convergence.candidates)
        note("  resuming after %lld candidates", (long long)search->convergence.candidates);
    struct slice slice = slice_of(pass);
    pass->ticker = (struct ticker){sweep, job, slice.seconds, now(), now()};
    pass->replayed_before = sweep->replayed_seconds;
    pass->has_levelled = has_levelled(pass);
    const struct search_limits search_limits = search_limits_of(pass, slice.seconds);
    if (!pass->has_levelled && slice.seconds > 0) {
        search_run(search, &pass->evaluator, &search_limits, &job->error);
        progress_tick(&pass->ticker, search, true);
    }
    if (pass->has_levelled)
        note("  the search has levelled off; --search-time would go on regardless");
    return resume(pass) && (slice.is_last || pass->has_levelled || search->has_run_out);
}

static void end_pass(struct target_pass *pass, const struct run *run) {
    struct job *job = pass->job;
    struct db *db = pass->sweep->contexts[job->gpu_index].db;
    struct error later = {0};
    if (run->id)
        db_finish_run(db, run, &later);
    error_adopt(&job->error, &later);
    if (!job->error.status && pass->is_over)
        job->row.confirmed_score = results_score(pass->sweep, job, &job->error);
    if (!job->error.status)
        progress_set(pass->sweep, job, pass->is_over ? PROGRESS_DONE : PROGRESS_PAUSED);
    search_free(&pass->search);
}

static void allot(struct target_pass *pass, const struct target_session *session, double opening) {
    struct job *job = pass->job;
    struct schedule *schedule = pass->schedule;
    const struct settings *settings = &pass->sweep->settings;
    double needed = allotment_needed(settings, session);
    double share = schedule_share(schedule, job, progress_time_left(pass->sweep), needed);
    struct allotment allotment = allotment_within(settings, session, share);
    job->aims = allotment.aims;
    job->finalists = allotment.finalists;
    job->reserve = allotment.reserve;
    job->share = share - allotment.reserve;
    /* The builds are cached, but NVRTC's headers have to be precompiled again. */
    job->reopening = session->baseline_seconds + session->builder.fixture->seconds / 3;
    double least = opening + needed / 2;
    schedule->least_pass = schedule->least_pass > 0 ? fmin(schedule->least_pass, least) : least;
}

struct target_pass *target_pass_open(struct sweep *sweep, struct schedule *schedule, struct job *job) {
    struct gpu_context *context = &sweep->contexts[job->gpu_index];
    struct target_pass *pass = begin_pass(sweep, schedule, job);
    struct target_session *session = &pass->session;
    double began = now();
    if (job->error.status ||
        !session_open(session, context, &job->target, &job->suite, job->route, new_run(pass), &job->error) ||
        (grid_is_searched(job->target.space) &&
         !builder_check_grid_setting(&session->builder, GRID_ALL, &job->error)))
        return pass;
    job->row.study = session->study.id;
    if (pass->is_first)
        allot(pass, session, now() - began);
    if (search_init(&pass->search, &job->target, &job->suite, job->aims, session->default_seconds,
                    context->db, &session->study, &session->run, &job->error)) {
        pass->evaluator = gpu_evaluator_open(&pass->gpu_evaluator, session, &pass->search.history);
        pass->gpu_evaluator.race.fixed_samples = (int)sweep->settings.samples;
        pass->gpu_evaluator.most_per_build = (size_t)sweep->settings.per_build;
    }
    return pass;
}

double target_pass_seconds(const struct target_pass *pass) {
    return pass->job->error.status || has_levelled(pass) ? 0 : slice_of(pass).seconds;
}

void target_pass_step_aside(struct target_pass *pass) {
    const struct search_limits search_limits = search_limits_of(pass, target_pass_seconds(pass));
    gpu_close(&pass->session.gpu);
    if (search_limits.seconds > 0)
        search_prime(&pass->search, &pass->evaluator, &search_limits,
                     gpu_evaluator_full_load(&pass->gpu_evaluator));
}

bool target_pass_search(struct target_pass *pass) {
    struct job *job = pass->job;
    const struct history *history = &pass->search.history;
    bool has_grid = grid_is_searched(job->target.space);
    bool is_searched = resume(pass) && search_slice(pass);
    if (pass->evaluator.state)
        gpu_evaluator_close(&pass->gpu_evaluator);
    is_searched = is_searched && (!has_grid || grid_trials_run(&pass->search, &pass->session, &job->error));
    gpu_close(&pass->session.gpu);
    if (!is_searched)
        return false;
    const struct policy *default_policy = &pass->session.builder.default_policy;
    pass->finalist_count = finalists_choose(history, default_policy, pass->finalists, job->finalists);
    if (job->finalists && has_grid)
        pass->finalist_count =
            finalists_add_grid(history, default_policy, pass->finalists, pass->finalist_count);
    pass->is_over = !pass->finalist_count;
    if (!pass->is_over)
        progress_set(pass->sweep, job, PROGRESS_CONFIRMING);
    return !pass->is_over;
}

void target_pass_build_finalists(struct target_pass *pass) {
    for (size_t i = 0; i < pass->finalist_count; i++)
        if (!pass->builds[i])
            pass->builds[i] =
                builder_submit_policy(&pass->session.builder, &pass->finalists[i].policy, ROUTE_NVCC);
}

/* The confirmation finds in the cache what was built ahead. */
void target_pass_confirm(struct target_pass *pass) {
    struct job *job = pass->job;
    size_t count = pass->finalist_count;
    struct trials results = {0};
    for (size_t i = 0; i < count && pass->builds[i] && resume(pass); i++)
        pool_wait(pass->session.context->pool, pass->builds[i]);
    if (!resume(pass))
        return;
    double left = progress_time_left(pass->sweep);
    double seconds = schedule_confirmation(pass->schedule, job, left);
    note("  confirming %zu finalist%s, in about %s", count, count == 1 ? "" : "s",
         duration_label(fmin(confirm_seconds(&pass->session, count, job->aims, false), seconds)).text);
    const struct deadlines deadlines = {now() + seconds,
                                        now() + schedule_unreserved(pass->schedule, job, left)};
    pass->is_over = confirm_finalists(&pass->session, pass->finalists, count, job->aims, false, deadlines,
                                      &results, &job->error);
    trials_free(&results);
}

struct job *target_pass_close(struct target_pass *pass) {
    struct job *job = pass->job;
    end_pass(pass, &pass->session.run);
    for (size_t i = 0; i < pass->finalist_count; i++)
        pool_release(pass->session.context->pool, pass->builds[i]);
    session_close(&pass->session);
    free(pass);
    return job;
}

void target_pass_recording(struct sweep *sweep, struct schedule *schedule, struct job *job) {
    struct db *db = sweep->contexts[0].db;
    struct study study = study_copy(&job->recorded->study);
    struct target_pass *pass = begin_pass(sweep, schedule, job);
    struct run run = new_run(pass);
    struct replay replay = {0};
    study.origin = ORIGIN_REPLAYED;
    if (pass->is_first)
        job->share = schedule_share(schedule, job, progress_time_left(sweep), 0);
    pass->is_over = db_begin_run(db, &study, &run, &job->error) && (job->row.study = study.id) &&
                    search_init(&pass->search, &job->target, &job->suite, sweep->settings.aims, NULL, db,
                                &study, &run, &job->error) &&
                    replay_open(&replay, job->recorded, &pass->search, &pass->evaluator, &job->error) &&
                    search_slice(pass) && replay_confirm(&replay, &pass->search, &job->error);
    replay_close(&replay);
    end_pass(pass, &run);
    study_free(&study);
    free(pass);
}
