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
};

static struct visit begin_visit(struct sweep *sweep, struct schedule *schedule, struct job *job,
                                const char *gpu) {
    struct visit visit = {sweep, schedule, job, .is_first = job->row.progress == PROGRESS_WAITING};
    char *title = target_title(&job->target);
    size_t done = 0;
    for (size_t i = 0; i < sweep->jobs.count; i++)
        done += sweep->jobs.items[i].row.progress >= PROGRESS_DONE;
    char *count =
        sweep->jobs.count > 1 ? xformat(" (%zu of %zu targets done)", done, sweep->jobs.count) : xstrdup("");
    note("%s, %s %s%s", title, sweep->replays ? "REPLAYING a recording of" : "on", gpu, count);
    free(count);
    free(title);
    progress_set(sweep, job, PROGRESS_SEARCHING);
    return visit;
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

/* Returns whether the search is over. */
static bool search_slice(struct visit *visit, const struct evaluator *evaluator) {
    struct sweep *sweep = visit->sweep;
    struct job *job = visit->job;
    struct search *search = &visit->search;
    progress_note(job, search);
    if (visit->is_first && search->ascent.candidates)
        note("  resuming after %lld candidates", (long long)search->ascent.candidates);
    struct slice slice = schedule_slice(visit->schedule, job, progress_time_left(sweep), visit->is_first);
    if (settings_fix_search(&sweep->settings))
        slice = (struct slice){fmin(job->share, sweep->settings.search_seconds), true};
    visit->ticker = (struct ticker){sweep, job, slice.seconds, now(), now()};
    visit->replayed_before = sweep->replayed_seconds;
    visit->has_levelled = has_levelled(visit);
    search->proposer.shard = job->shard;
    const struct stint stint = {sweep->settings.strategy, slice.seconds, sweep->settings.candidates, goes_on,
                                visit};
    if (!visit->has_levelled && slice.seconds > 0) {
        search_run(search, evaluator, &stint, &job->error);
        progress_tick(&visit->ticker, search, true);
    }
    if (visit->has_levelled)
        note("  the search has levelled off; --search-time would go on regardless");
    if (stop_requested() || sweep->trouble.status)
        error_set(&job->error, EXIT_FINDING, "stopped");
    return !job->error.status && (slice.is_last || visit->has_levelled || search->has_run_out);
}

static bool end_visit(struct visit *visit, const struct run *run, bool is_over) {
    struct job *job = visit->job;
    struct db *db = visit->sweep->sites[job->site].db;
    struct error later = {0};
    if (run->id)
        db_finish_run(db, run, &later);
    error_adopt(&job->error, &later);
    if (!job->error.status && is_over)
        job->row.confirmed_score = results_score(visit->sweep, job, &job->error);
    if (!job->error.status)
        progress_set(visit->sweep, job, is_over ? PROGRESS_DONE : PROGRESS_PAUSED);
    search_free(&visit->search);
    return !job->error.status;
}

static void confirm_best(struct visit *visit, struct lab *lab) {
    struct job *job = visit->job;
    struct finalist finalists[MOST_CONFIRMED];
    struct trials results = {0};
    size_t count = finalists_choose(&visit->search.history, finalists, job->finalists);
    if (job->finalists && grid_is_searched(job->target.space))
        count = finalists_add_grid(&visit->search.history, &lab->forge.default_policy, finalists, count);
    double seconds = schedule_confirmation(visit->schedule, job, progress_time_left(visit->sweep));
    if (!count)
        return;
    progress_set(visit->sweep, job, PROGRESS_CONFIRMING);
    note("  confirming %zu finalist%s, in about %s", count, count == 1 ? "" : "s",
         duration_label(fmin(confirm_seconds(lab, count, job->aims, false), seconds)).text);
    confirm_finalists(lab, finalists, count, job->aims, false, now() + seconds, &results, &job->error);
    trials_free(&results);
}

void lookahead_close(struct lookahead *lookahead) {
    forge_close(&lookahead->forge);
    lookahead->job = NULL;
}

static void look_ahead(struct lookahead *lookahead, const struct schedule *schedule, struct pool *pool) {
    for (size_t i = 0; i < schedule->count && !lookahead->job; i++) {
        const struct job *job = schedule->jobs[i];
        if (job->row.progress != PROGRESS_WAITING)
            continue;
        lookahead->job = job;
        forge_begin(&lookahead->forge, pool, &job->target, forge_needs_of(job->route), &(struct error){0});
    }
}

static void allot(struct visit *visit, const struct lab *lab, double opening) {
    struct job *job = visit->job;
    struct schedule *schedule = visit->schedule;
    const struct settings *settings = &visit->sweep->settings;
    double needed = allotment_needed(settings, lab);
    double share = schedule_share(schedule, job, progress_time_left(visit->sweep), needed);
    struct allotment allotment = allotment_within(settings, lab, share);
    job->aims = allotment.aims;
    job->finalists = allotment.finalists;
    job->reserve = allotment.reserve;
    job->share = share - allotment.reserve;
    /* The builds are cached, but NVRTC's headers have to be precompiled again. */
    job->reopening = lab->baseline_seconds + lab->forge.fixture->seconds / 3;
    double least = opening + needed / 2;
    schedule->least_visit = schedule->least_visit > 0 ? fmin(schedule->least_visit, least) : least;
}

bool visit_gpu(struct sweep *sweep, struct schedule *schedule, struct job *job, struct lookahead *lookahead) {
    struct site *site = &sweep->sites[job->site];
    struct visit visit = begin_visit(sweep, schedule, job, site->device.name);
    struct lab lab = {0};
    double began = now();
    bool is_over = false;
    if (lookahead->job == job) {
        forge_wait(&lookahead->forge);
        lookahead_close(lookahead);
    }
    if (!job->error.status &&
        lab_open(&lab, site, &job->target, &job->suite, job->route, new_run(&visit), &job->error) &&
        (!grid_is_searched(job->target.space) ||
         forge_check_grid_setting(&lab.forge, GRID_ALL, &job->error))) {
        job->row.study = lab.study.id;
        if (visit.is_first)
            allot(&visit, &lab, now() - began);
        look_ahead(lookahead, schedule, site->pool);
        if (search_init(&visit.search, &job->target, &job->suite, job->aims, lab.default_seconds, site->db,
                        &lab.study, &lab.run, &job->error)) {
            struct live live;
            struct evaluator evaluator = live_open(&live, &lab, &visit.search.history);
            live.race.fixed_samples = (int)sweep->settings.samples;
            live.most_company = (size_t)sweep->settings.per_build;
            is_over = search_slice(&visit, &evaluator);
            live_close(&live);
        }
        if (is_over && grid_is_searched(job->target.space))
            is_over = grid_trials_run(&visit.search, &lab, &job->error);
        if (is_over)
            confirm_best(&visit, &lab);
    }
    bool ok = end_visit(&visit, &lab.run, is_over);
    lab_close(&lab);
    return ok;
}

bool visit_recording(struct sweep *sweep, struct schedule *schedule, struct job *job) {
    struct db *db = sweep->sites[0].db;
    struct study study = study_copy(&job->recorded->study);
    struct visit visit = begin_visit(sweep, schedule, job, study.gpu_name);
    struct run run = new_run(&visit);
    struct replay replay = {0};
    struct evaluator evaluator;
    study.origin = ORIGIN_REPLAYED;
    if (visit.is_first)
        job->share = schedule_share(schedule, job, progress_time_left(sweep), 0);
    bool is_over = db_begin_run(db, &study, &run, &job->error) && (job->row.study = study.id) &&
                   search_init(&visit.search, &job->target, &job->suite, sweep->settings.aims, NULL, db,
                               &study, &run, &job->error) &&
                   replay_open(&replay, job->recorded, &visit.search, &evaluator, &job->error) &&
                   search_slice(&visit, &evaluator) && replay_confirm(&replay, &visit.search, &job->error);
    replay_close(&replay);
    bool ok = end_visit(&visit, &run, is_over);
    study_free(&study);
    return ok;
}
