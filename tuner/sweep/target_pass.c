#include "tuner/sweep/target_pass.h"

#include "tuner/base/units.h"
#include "tuner/confirm/confirm.h"
#include "tuner/confirm/estimates.h"
#include "tuner/search/gpu_evaluator.h"
#include "tuner/search/grid_constant_trials.h"
#include "tuner/search/replay.h"
#include "tuner/search/starting_points.h"
#include "tuner/space/grid_setting.h"
#include "tuner/sweep/allotment.h"
#include "tuner/sweep/early_end.h"
#include "tuner/sweep/progress.h"
#include "tuner/sweep/results.h"

#include <math.h>
#include <stdlib.h>

struct target_pass {
    struct sweep *sweep;
    struct schedule *schedule;
    struct assignment *assignment;
    struct lead lead; /* Zeroed once it is given up. */
    char *heading;
    bool is_first;
    struct search search;
    struct ticker ticker;
    double replayed_before;
    struct slice slice;
    double others_before;  /* Their time on the GPU when the search began. */
    const char *early_end; /* Why the search has ended before its time, or null. */
    bool is_over;          /* Nothing is left to do for the assignment. */

    /* Not for a recording. */
    struct target_session session;
    struct gpu_evaluator gpu_evaluator;
    struct evaluator evaluator;
    struct finalist finalists[MOST_CONFIRMED];
    size_t finalist_count;
};

/* The indented lines that follow are about this assignment. */
static void announce(struct target_pass *pass) {
    const struct sweep *sweep = pass->sweep;
    const struct assignment *assignment = pass->assignment;
    char *title = target_title(&assignment->target);
    size_t done = 0;
    for (size_t i = 0; i < sweep->assignments.count; i++)
        done += sweep->assignments.items[i].row.progress >= PROGRESS_DONE;
    char *count = sweep->assignments.count > 1
                      ? xformat(" (%zu of %zu targets done)", done, sweep->assignments.count)
                      : xstrdup("");
    pass->heading = xformat("%s, %s %s%s", title, sweep->replays ? "REPLAYING a recording of" : "on",
                            sweep->replays ? assignment->recorded->study.gpu_name
                                           : sweep->contexts[assignment->gpu_index].device.name,
                            count);
    note_heading(pass->heading);
    free(count);
    free(title);
}

struct target_pass *target_pass_begin(struct sweep *sweep, struct schedule *schedule,
                                      struct assignment *assignment, struct lead lead) {
    struct target_pass *pass = xcalloc(1, sizeof *pass);
    *pass = (struct target_pass){sweep, schedule, assignment, lead,
                                 .is_first = assignment->row.progress == PROGRESS_WAITING};
    assignment->is_under_way = true;
    announce(pass);
    progress_set(sweep, assignment, PROGRESS_SEARCHING);
    return pass;
}

static void give_up_lead(struct target_pass *pass) {
    if (pass->lead.give_up)
        pass->lead.give_up(pass->lead.state);
    pass->lead = (struct lead){0};
}

/* False if the pass can't go on. */
static bool may_go_on(const struct target_pass *pass) {
    if (stop_requested() || pass->sweep->trouble.status)
        error_set(&pass->assignment->error, EXIT_FINDING, "stopped");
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

static double spare_seconds(const struct target_pass *pass) {
    return schedule_spare(pass->schedule, pass->assignment, progress_time_left(pass->sweep));
}

/* The candidates under way are worth waiting for, but not for the time that confirmations need. The
 * schedule's tail allows for them. */
static bool has_time_to_search(const struct target_pass *pass) {
    return spare_seconds(pass) + pass->schedule->tail > pass->assignment->waiting;
}

static bool goes_on(void *state, const struct search *search) {
    struct target_pass *pass = state;
    if (pass->sweep->replays)
        pass->sweep->replayed_seconds = pass->replayed_before + search->run->search_seconds;
    progress_tick(&pass->ticker, search, false);
    return !pass->sweep->trouble.status &&
           (pass->sweep->replays
                ? !(pass->early_end = early_end_of(&pass->sweep->settings, pass->assignment, search, NULL))
                : has_time_to_search(pass));
}

static bool wants_more(void *state, const struct search *search) {
    struct target_pass *pass = state;
    double others = seat_others_seconds(&pass->session.gpu.seat) - pass->others_before;
    const struct gpu_evaluator *evaluator = &pass->gpu_evaluator;
    double under_way =
        (double)evaluator->count * evaluator->gpu_seconds / fmax(16, (double)search->run->candidates);
    pass->early_end = early_end_of(&pass->sweep->settings, pass->assignment, search, &pass->session);
    /* Others' builds can take all the cores for the length of a short slice. */
    bool has_seen_few = search->convergence.candidates + (int64_t)evaluator->count <
                        (int64_t)gpu_evaluator_least_sample(evaluator);
    bool is_late = spare_seconds(pass) < under_way;
    if (!pass->early_end && !is_late &&
        (has_seen_few || search->run->search_seconds - others + under_way < pass->slice.seconds))
        return true;
    pass->slice.is_last |= is_late;
    if (pass->early_end || pass->slice.is_last)
        progress_set(pass->sweep, pass->assignment, PROGRESS_CONFIRMING);
    give_up_lead(pass);
    return false;
}

static struct slice slice_of(const struct target_pass *pass) {
    const struct settings *settings = &pass->sweep->settings;
    if (settings_fix_search(settings))
        return (struct slice){fmin(pass->assignment->share, settings->search_seconds), true};
    return schedule_slice(pass->schedule, pass->assignment, progress_time_left(pass->sweep), pass->is_first);
}

static struct search_limits search_limits_of(struct target_pass *pass) {
    const struct settings *settings = &pass->sweep->settings;
    struct search_limits limits = {settings->strategy, pass->slice.seconds, settings->candidates,
                                   .goes_on = goes_on, .state = pass};
    if (pass->sweep->replays)
        return limits;
    if (isinf(settings->seconds))
        limits.fewest = (int64_t)gpu_evaluator_least_sample(&pass->gpu_evaluator);
    if (!isfinite(settings->search_seconds)) {
        limits.seconds = INFINITY;
        limits.wants_more = wants_more;
    }
    return limits;
}

/* Its search may be ending. */
static void try_twins_leaders(struct target_pass *pass) {
    const struct assignment *twin = pass->assignment->twin;
    struct search_limits limits = search_limits_of(pass);
    if (!twin || !pass->is_first || !may_end_early(&pass->sweep->settings))
        return;
    seat_leave(&pass->session.gpu.seat);
    while (twin->is_under_way && twin->row.progress == PROGRESS_CONFIRMING && !twin->confirming &&
           !stop_requested())
        pool_pump(pass->session.context->pool, -1, POLL_SECONDS);
    proposer_put_first(&pass->search.proposer, &twin->leaders);
    limits.strategy = &seeds_strategy;
    limits.candidates = (int64_t)twin->leaders.count;
    limits.wants_more = NULL;
    if (limits.candidates)
        search_run(&pass->search, &pass->evaluator, &limits, &pass->assignment->error);
    pass->search.has_run_out = false;
}

/* Returns whether the search is over. */
static bool search_slice(struct target_pass *pass) {
    struct sweep *sweep = pass->sweep;
    struct assignment *assignment = pass->assignment;
    struct search *search = &pass->search;
    progress_note(assignment, search);
    if (pass->is_first && search->convergence.candidates)
        note("  resuming after %lld candidates", (long long)search->convergence.candidates);
    search->proposer.shard = assignment->shard;
    pass->slice = slice_of(pass);
    pass->ticker = (struct ticker){sweep, assignment, pass->slice.seconds, now(), now()};
    pass->replayed_before = sweep->replayed_seconds;
    if (!sweep->replays) {
        pass->others_before = seat_others_seconds(&pass->session.gpu.seat);
        try_twins_leaders(pass);
    }
    pass->early_end =
        early_end_of(&sweep->settings, assignment, search, sweep->replays ? NULL : &pass->session);
    const struct search_limits search_limits = search_limits_of(pass);
    if (!pass->early_end && pass->slice.seconds > 0 && !assignment->error.status)
        search_run(search, &pass->evaluator, &search_limits, &assignment->error);
    if (search->run->search_seconds > 0)
        progress_tick(&pass->ticker, search, true);
    if (pass->early_end)
        note("  %s; --search-time would go on regardless", pass->early_end);
    return may_go_on(pass) && (pass->slice.is_last || pass->early_end || search->has_run_out);
}

/* Whether the budget, rather than the user or the space, has kept the search from saying much. */
static bool has_seen_too_few(const struct target_pass *pass) {
    enum { FEWEST_TELLING = 10 };
    return pass->search.convergence.candidates < FEWEST_TELLING && !pass->search.has_run_out &&
           !pass->search.proposer.exhausted && !pass->early_end &&
           !settings_fix_search(&pass->sweep->settings);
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
    if (!assignment->error.status && pass->is_over && !is_unsearched && has_seen_too_few(pass))
        assignment->row.reason = no_time_to_search;
    if (!assignment->error.status)
        progress_set(pass->sweep, assignment,
                     !pass->is_over  ? PROGRESS_PAUSED
                     : is_unsearched ? PROGRESS_NOT_REACHED
                                     : PROGRESS_DONE);
    search_free(&pass->search);
    assignment->is_under_way = false;
    note_heading(NULL);
    free(pass->heading);
}

static void allot(struct target_pass *pass, const struct target_session *session) {
    struct assignment *assignment = pass->assignment;
    struct schedule *schedule = pass->schedule;
    const struct settings *settings = &pass->sweep->settings;
    double needed = allotment_needed(settings, session);
    assignment->waiting = allotment_waiting(settings, session);
    /* The candidates that are under way at its end take about a fifth of a build by nvcc. */
    schedule->tail = assignment->waiting + session->builder.fixture->seconds / 5;
    double share = schedule_share(schedule, assignment, progress_time_left(pass->sweep), needed);
    struct allotment allotment = allotment_within(settings, session, share);
    assignment->aims = allotment.aims;
    assignment->row.reason = allotment.gave_up_function ? no_time_for_a_function : NULL;
    assignment->finalists = allotment.finalists;
    assignment->is_brief = allotment.is_brief;
    assignment->reserve = allotment.reserve;
    assignment->share = share - allotment.reserve;
    if (!allotment.finalists) {
        assignment->share += schedule->tail;
        assignment->waiting = schedule->tail = 0;
    }
    /* The builds are cached, but the compilers take a while to bring the first candidates. */
    assignment->reopening = session->baseline_seconds + session->builder.fixture->seconds / 5;
    double least = session->baseline_seconds + needed / 2;
    schedule->least_pass = schedule->least_pass > 0 ? fmin(schedule->least_pass, least) : least;
}

static bool open_search(struct target_pass *pass) {
    struct assignment *assignment = pass->assignment;
    struct gpu_context *context = &pass->sweep->contexts[assignment->gpu_index];
    struct target_session *session = &pass->session;
    if (assignment->error.status ||
        !session_open(session, context, &assignment->target, &assignment->suite, assignment->route,
                      new_run(pass), &assignment->error) ||
        (grid_is_searched(assignment->target.space) &&
         !builder_check_grid_setting(&session->builder, GRID_ALL, &assignment->error)))
        return false;
    assignment->row.study = session->study.id;
    if (pass->is_first)
        allot(pass, session);
    session->is_brief = assignment->is_brief;
    session->gpu.seat.worth = assignment->priority;
    seat_expect(&session->gpu.seat, 0, assignment->reserve);
    if (!search_init(&pass->search, &assignment->target, &assignment->suite, assignment->aims,
                     session->default_seconds, context->db, &session->study, &session->run,
                     &assignment->error) ||
        !add_starting_points(&pass->search.proposer, session->builder.fixture, &assignment->error))
        return false;
    pass->evaluator = gpu_evaluator_open(&pass->gpu_evaluator, session, &pass->search.history,
                                         (int)pass->sweep->settings.samples);
    pass->gpu_evaluator.most_per_build = (size_t)pass->sweep->settings.per_build;
    return true;
}

/* Returns whether there are finalists to confirm. */
static bool search(struct target_pass *pass) {
    struct assignment *assignment = pass->assignment;
    const struct history *history = &pass->search.history;
    bool has_grid = grid_is_searched(assignment->target.space);
    bool is_searched = may_go_on(pass) && search_slice(pass);
    gpu_evaluator_close(&pass->gpu_evaluator);
    if (!is_searched ||
        (has_grid && !grid_constant_trials_run(&pass->search, &pass->session, &assignment->error)))
        return false;
    const struct policy *default_policy = &pass->session.builder.default_policy;
    pass->finalist_count = finalists_choose(history, default_policy, pass->finalists, MAX_FINALISTS);
    for (size_t i = 0; i < pass->finalist_count; i++)
        *APPEND(assignment->leaders.items, assignment->leaders.count) = pass->finalists[i].policy;
    pass->finalist_count = finalists_choose(history, default_policy, pass->finalists, assignment->finalists);
    if (assignment->finalists && has_grid)
        pass->finalist_count =
            finalists_add_grid(history, default_policy, pass->finalists, pass->finalist_count);
    pass->is_over = !pass->finalist_count;
    return !pass->is_over;
}

static struct confirmation_cost cost_of_finalists(const struct target_pass *pass) {
    struct aims aims = pass->assignment->aims;
    bool has_function = false;
    for (size_t i = 0; i < pass->finalist_count; i++)
        has_function |= pass->finalists[i].for_dispatch;
    aims.max_policies = has_function ? aims.max_policies : 1;
    return confirmation_cost(&pass->session, pass->finalist_count, aims, false);
}

static void confirm(struct target_pass *pass) {
    struct assignment *assignment = pass->assignment;
    struct target_session *session = &pass->session;
    size_t count = pass->finalist_count;
    struct trials results = {0};
    const struct confirmation_cost cost = cost_of_finalists(pass);
    if (session->is_brief) /* The search may have found fewer than there was room for. */
        assignment->reserve = fmin(assignment->reserve, 1.2 * cost.gpu);
    progress_set(pass->sweep, assignment, PROGRESS_CONFIRMING);
    assignment->confirming = &session->gpu.seat;
    assignment->confirming_since = session_clock(session);
    give_up_lead(pass);
    seat_take(&session->gpu.seat);
    seat_release_memory(&session->gpu.seat);
    double left = progress_time_left(pass->sweep);
    note("  confirming %zu finalist%s, in about %s", count, count == 1 ? "" : "s",
         duration_label(fmin(cost.gpu + cost.waiting, fmax(left, 0))).text);
    const struct deadlines deadlines = {
        session_clock(session) + schedule_confirmation(pass->schedule, assignment, left), now() + left};
    pass->is_over = may_go_on(pass) && confirm_finalists(session, pass->finalists, count, assignment->aims,
                                                         false, deadlines, &results, &assignment->error);
    trials_free(&results);
}

void target_pass_run(struct target_pass *pass) {
    if (open_search(pass) && search(pass))
        confirm(pass);
    seat_expect(&pass->session.gpu.seat, 0, 0);
    gpu_close(&pass->session.gpu);
    pass->assignment->confirming = NULL;
    end_pass(pass, &pass->session.run);
    give_up_lead(pass);
    session_close(&pass->session);
    free(pass);
}

void target_pass_recording(struct sweep *sweep, struct schedule *schedule, struct assignment *assignment) {
    struct db *db = sweep->contexts[0].db;
    struct study study = study_copy(&assignment->recorded->study);
    struct target_pass *pass = target_pass_begin(sweep, schedule, assignment, (struct lead){0});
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
