#include "tuner/sweep/target_pass.h"

#include "tuner/base/units.h"
#include "tuner/confirm/confirm.h"
#include "tuner/search/gpu_evaluator.h"
#include "tuner/search/grid_constant_trials.h"
#include "tuner/search/replay.h"
#include "tuner/search/starting_points.h"
#include "tuner/space/grid_setting.h"
#include "tuner/sweep/allotment.h"
#include "tuner/sweep/progress.h"
#include "tuner/sweep/results.h"

#include <math.h>
#include <stdlib.h>

struct target_pass {
    struct sweep *sweep;
    struct schedule *schedule;
    struct assignment *assignment;
    bool is_first;
    struct search search;
    struct ticker ticker;
    double replayed_before;
    bool has_levelled;
    bool is_over; /* Nothing is left to do for the assignment. */

    /* Not for a recording. */
    struct target_session session;
    struct gpu_evaluator gpu_evaluator;
    struct evaluator evaluator;
    struct finalist finalists[MOST_CONFIRMED];
    struct build *builds[MOST_CONFIRMED];
    size_t finalist_count;
};

/* The indented lines that follow are about this assignment. */
static void announce(const struct target_pass *pass) {
    const struct sweep *sweep = pass->sweep;
    const struct assignment *assignment = pass->assignment;
    char *title = target_title(&assignment->target);
    size_t done = 0;
    for (size_t i = 0; i < sweep->assignments.count; i++)
        done += sweep->assignments.items[i].row.progress >= PROGRESS_DONE;
    char *count = sweep->assignments.count > 1
                      ? xformat(" (%zu of %zu targets done)", done, sweep->assignments.count)
                      : xstrdup("");
    note("%s, %s %s%s", title, sweep->replays ? "REPLAYING a recording of" : "on",
         sweep->replays ? assignment->recorded->study.gpu_name
                        : sweep->contexts[assignment->gpu_index].device.name,
         count);
    pass->schedule->announced = assignment;
    free(count);
    free(title);
}

static struct target_pass *begin_pass(struct sweep *sweep, struct schedule *schedule,
                                      struct assignment *assignment) {
    struct target_pass *pass = xcalloc(1, sizeof *pass);
    *pass = (struct target_pass){sweep, schedule, assignment,
                                 .is_first = assignment->row.progress == PROGRESS_WAITING};
    announce(pass);
    progress_set(sweep, assignment, PROGRESS_SEARCHING);
    return pass;
}

/* False if the pass can't go on. */
static bool resume(const struct target_pass *pass) {
    if (stop_requested() || pass->sweep->trouble.status)
        error_set(&pass->assignment->error, EXIT_FINDING, "stopped");
    if (!pass->assignment->error.status && pass->schedule->announced != pass->assignment)
        announce(pass);
    return !pass->assignment->error.status;
}

static struct run new_run(const struct target_pass *pass) {
    const struct settings *settings = &pass->sweep->settings;
    return (struct run){.command = "tune",
                        .arguments = pass->sweep->arguments,
                        .space_text = pass->assignment->target.space->text,
                        .strategy = settings->strategy->name,
                        .weights = pass->assignment->weights,
                        .seed = settings->seed};
}

/* A longer budget buys more patience. A search whose length the user has fixed runs in full. */
static bool has_levelled(const struct target_pass *pass) {
    const struct settings *settings = &pass->sweep->settings;
    return !settings_fix_search(settings) && settings->strategy != &exhaustive_strategy &&
           pass->search.convergence.seconds >= pass->assignment->share / 4 &&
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
        return (struct slice){fmin(pass->assignment->share, settings->search_seconds), true};
    return schedule_slice(pass->schedule, pass->assignment, progress_time_left(pass->sweep), pass->is_first);
}

static struct search_limits search_limits_of(struct target_pass *pass, double seconds) {
    const struct settings *settings = &pass->sweep->settings;
    pass->search.proposer.shard = pass->assignment->shard;
    bool may_overrun = !pass->sweep->replays && isinf(settings->seconds);
    int64_t fewest = may_overrun ? (int64_t)gpu_evaluator_least_sample(&pass->gpu_evaluator) : 0;
    return (struct search_limits){settings->strategy, seconds, settings->candidates, goes_on, pass, fewest};
}

/* Returns whether the search is over. */
static bool search_slice(struct target_pass *pass) {
    struct sweep *sweep = pass->sweep;
    struct assignment *assignment = pass->assignment;
    struct search *search = &pass->search;
    progress_note(assignment, search);
    if (pass->is_first && search->convergence.candidates)
        note("  resuming after %lld candidates", (long long)search->convergence.candidates);
    struct slice slice = slice_of(pass);
    pass->ticker = (struct ticker){sweep, assignment, slice.seconds, now(), now()};
    pass->replayed_before = sweep->replayed_seconds;
    pass->has_levelled = has_levelled(pass);
    const struct search_limits search_limits = search_limits_of(pass, slice.seconds);
    if (!pass->has_levelled && slice.seconds > 0) {
        search_run(search, &pass->evaluator, &search_limits, &assignment->error);
        progress_tick(&pass->ticker, search, true);
    }
    if (pass->has_levelled)
        note("  the search has levelled off; --search-time would go on regardless");
    return resume(pass) && (slice.is_last || pass->has_levelled || search->has_run_out);
}

static void end_pass(struct target_pass *pass, const struct run *run) {
    struct assignment *assignment = pass->assignment;
    struct db *db = pass->sweep->contexts[assignment->gpu_index].db;
    struct error later = {0};
    if (run->id)
        db_finish_run(db, run, &later);
    error_adopt(&assignment->error, &later);
    /* With no candidate tried, "keep the default" would rest on nothing. */
    bool is_unsearched = !pass->search.convergence.candidates && !pass->search.proposer.exhausted;
    if (!assignment->error.status && pass->is_over && !is_unsearched)
        assignment->row.confirmed_score = results_score(pass->sweep, assignment, &assignment->error);
    if (!assignment->error.status)
        progress_set(pass->sweep, assignment,
                     !pass->is_over  ? PROGRESS_PAUSED
                     : is_unsearched ? PROGRESS_NOT_REACHED
                                     : PROGRESS_DONE);
    search_free(&pass->search);
}

static void allot(struct target_pass *pass, const struct target_session *session, double opening) {
    struct assignment *assignment = pass->assignment;
    struct schedule *schedule = pass->schedule;
    const struct settings *settings = &pass->sweep->settings;
    double needed = allotment_needed(settings, session);
    double share = schedule_share(schedule, assignment, progress_time_left(pass->sweep), needed);
    struct allotment allotment = allotment_within(settings, session, share);
    assignment->aims = allotment.aims;
    assignment->finalists = allotment.finalists;
    assignment->reserve = allotment.reserve;
    assignment->share = share - allotment.reserve;
    /* The builds are cached, but NVRTC's headers have to be precompiled again. */
    assignment->reopening = session->baseline_seconds + session->builder.fixture->seconds / 3;
    double least = opening + needed / 2;
    schedule->least_pass = schedule->least_pass > 0 ? fmin(schedule->least_pass, least) : least;
}

struct target_pass *target_pass_open(struct sweep *sweep, struct schedule *schedule,
                                     struct assignment *assignment) {
    struct gpu_context *context = &sweep->contexts[assignment->gpu_index];
    struct target_pass *pass = begin_pass(sweep, schedule, assignment);
    struct target_session *session = &pass->session;
    double began = now();
    if (assignment->error.status ||
        !session_open(session, context, &assignment->target, &assignment->suite, assignment->route,
                      new_run(pass), &assignment->error) ||
        (grid_is_searched(assignment->target.space) &&
         !builder_check_grid_setting(&session->builder, GRID_ALL, &assignment->error)))
        return pass;
    assignment->row.study = session->study.id;
    if (pass->is_first)
        allot(pass, session, now() - began);
    if (search_init(&pass->search, &assignment->target, &assignment->suite, assignment->aims,
                    session->default_seconds, context->db, &session->study, &session->run,
                    &assignment->error) &&
        add_starting_points(&pass->search.proposer, session->builder.fixture, &assignment->error)) {
        pass->evaluator = gpu_evaluator_open(&pass->gpu_evaluator, session, &pass->search.history);
        pass->gpu_evaluator.race.fixed_samples = (int)sweep->settings.samples;
        pass->gpu_evaluator.most_per_build = (size_t)sweep->settings.per_build;
    }
    return pass;
}

double target_pass_seconds(const struct target_pass *pass) {
    return pass->assignment->error.status || has_levelled(pass) ? 0 : slice_of(pass).seconds;
}

void target_pass_step_aside(struct target_pass *pass) {
    const struct search_limits search_limits = search_limits_of(pass, target_pass_seconds(pass));
    gpu_close(&pass->session.gpu);
    if (search_limits.seconds > 0)
        search_prime(&pass->search, &pass->evaluator, &search_limits,
                     gpu_evaluator_full_load(&pass->gpu_evaluator));
}

bool target_pass_search(struct target_pass *pass) {
    struct assignment *assignment = pass->assignment;
    const struct history *history = &pass->search.history;
    bool has_grid = grid_is_searched(assignment->target.space);
    bool is_searched = resume(pass) && search_slice(pass);
    if (pass->evaluator.state)
        gpu_evaluator_close(&pass->gpu_evaluator);
    is_searched = is_searched &&
                  (!has_grid || grid_constant_trials_run(&pass->search, &pass->session, &assignment->error));
    gpu_close(&pass->session.gpu);
    if (!is_searched)
        return false;
    const struct policy *default_policy = &pass->session.builder.default_policy;
    pass->finalist_count = finalists_choose(history, default_policy, pass->finalists, assignment->finalists);
    if (assignment->finalists && has_grid)
        pass->finalist_count =
            finalists_add_grid(history, default_policy, pass->finalists, pass->finalist_count);
    pass->is_over = !pass->finalist_count;
    if (!pass->is_over)
        progress_set(pass->sweep, assignment, PROGRESS_CONFIRMING);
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
    struct assignment *assignment = pass->assignment;
    size_t count = pass->finalist_count;
    struct trials results = {0};
    for (size_t i = 0; i < count && pass->builds[i] && resume(pass); i++)
        pool_wait(pass->session.context->pool, pass->builds[i]);
    if (!resume(pass))
        return;
    double left = progress_time_left(pass->sweep);
    double seconds = schedule_confirmation(pass->schedule, assignment, left);
    note("  confirming %zu finalist%s, in about %s", count, count == 1 ? "" : "s",
         duration_label(fmin(confirm_seconds(&pass->session, count, assignment->aims, false), seconds)).text);
    const struct deadlines deadlines = {now() + seconds,
                                        now() + schedule_unreserved(pass->schedule, assignment, left)};
    pass->is_over = confirm_finalists(&pass->session, pass->finalists, count, assignment->aims, false,
                                      deadlines, &results, &assignment->error);
    trials_free(&results);
}

struct assignment *target_pass_close(struct target_pass *pass) {
    struct assignment *assignment = pass->assignment;
    end_pass(pass, &pass->session.run);
    for (size_t i = 0; i < pass->finalist_count; i++)
        pool_release(pass->session.context->pool, pass->builds[i]);
    session_close(&pass->session);
    free(pass);
    return assignment;
}

void target_pass_recording(struct sweep *sweep, struct schedule *schedule, struct assignment *assignment) {
    struct db *db = sweep->contexts[0].db;
    struct study study = study_copy(&assignment->recorded->study);
    struct target_pass *pass = begin_pass(sweep, schedule, assignment);
    struct run run = new_run(pass);
    struct replay replay = {0};
    study.origin = ORIGIN_REPLAYED;
    if (pass->is_first)
        assignment->share = schedule_share(schedule, assignment, progress_time_left(sweep), 0);
    pass->is_over =
        db_begin_run(db, &study, &run, &assignment->error) && (assignment->row.study = study.id) &&
        search_init(&pass->search, &assignment->target, &assignment->suite, sweep->settings.aims, NULL, db,
                    &study, &run, &assignment->error) &&
        replay_open(&replay, assignment->recorded, &pass->search, &pass->evaluator, &assignment->error) &&
        search_slice(pass) && replay_confirm(&replay, &pass->search, &assignment->error);
    replay_close(&replay);
    end_pass(pass, &run);
    study_free(&study);
    free(pass);
}
