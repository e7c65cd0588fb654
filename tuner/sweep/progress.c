#include "tuner/sweep/progress.h"

#include "tuner/base/units.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static double elapsed(const struct sweep *sweep) {
    return sweep->replays ? sweep->replayed_seconds : now() - sweep->started;
}

double progress_time_left(const struct sweep *sweep) {
    double margin = sweep->replays ? 0 : fmin(0.02 * sweep->seconds, 180);
    return sweep->seconds - margin - elapsed(sweep);
}

void progress_set(struct sweep *sweep, struct assignment *assignment, enum progress progress) {
    struct error cause = {0};
    assignment->row.progress = progress;
    sweep->status.spent_seconds = sweep->spent_before + elapsed(sweep);
    sweep->status.left_seconds = sweep->seconds - elapsed(sweep);
    sweep_status_store(&sweep->status, sweep->contexts[0].db, (size_t)(assignment - sweep->assignments.items),
                       &assignment->row, &cause);
    error_adopt(&sweep->trouble, &cause);
    progress_store_times(sweep);
}

void progress_store_times(struct sweep *sweep) {
    struct error cause = {0};
    struct time_use use = {0};
    time_use_collect(&use);
    if (!sweep->replays)
        sweep_status_add_times(&sweep->status, sweep->contexts[0].db, &use, &cause);
    error_adopt(&sweep->trouble, &cause);
}

void progress_note(struct assignment *assignment, const struct search *search) {
    assignment->row.candidates = search->convergence.candidates;
    assignment->row.search_seconds = search->convergence.seconds;
    assignment->row.searched_score = exp(standing_of(&search->history).dispatching);
    assignment->recent_gain = convergence_gain(&search->convergence, 0.5);
}

static char *describe(const struct ticker *ticker, const struct search *search, bool is_last) {
    const struct sweep *sweep = ticker->sweep;
    const struct run *run = search->run;
    struct standing standing = standing_of(&search->history);
    struct text line = {0};
    double left =
        isfinite(sweep->seconds) ? sweep->seconds - elapsed(sweep) : ticker->seconds - run->search_seconds;
    text_add(&line, "  ");
    if (is_last)
        text_addf(&line, "%s %s: ", sweep->replays ? "replayed" : "searched",
                  duration_label(run->search_seconds).text);
    else if (isfinite(left))
        text_addf(&line, "%s left: ", duration_label(left).text);
    text_addf(&line, "%lld candidates (%.1f/s), %lld failed, best %.3f", (long long)run->candidates,
              (double)run->candidates / fmax(run->search_seconds, 1e-3), (long long)search->failures,
              exp(standing.unlimited));
    if (search->history.aims.max_policies > 1)
        text_addf(&line, ", %.3f with dispatch", exp(standing.dispatching));
    return text_take(&line);
}

void progress_tick(struct ticker *ticker, const struct search *search, bool is_last) {
    struct sweep *sweep = ticker->sweep;
    if (is_last || now() - ticker->posted_at > 2) {
        ticker->posted_at = now();
        progress_note(ticker->assignment, search);
        progress_set(sweep, ticker->assignment, ticker->assignment->row.progress);
    }
    /* Several GPUs share the terminal's line, and each keeps it long enough to be read. */
    bool is_live = isatty(STDERR_FILENO) && !is_last;
    double horizon = isfinite(sweep->seconds) ? sweep->seconds : ticker->seconds;
    double interval = is_live ? (sweep->context_count > 1 ? 2 : 0.25) : fmin(fmax(5, horizon / 100), 300);
    if (!is_last && is_live && now() - sweep->shown_at < interval)
        return;
    if (!is_last && now() - ticker->printed_at < interval * (is_live ? (double)sweep->context_count : 1))
        return;
    sweep->shown_at = ticker->printed_at = now();
    char *line = describe(ticker, search, is_last);
    if (is_live)
        note_in_passing(line);
    else
        note("%s", line);
    free(line);
}
