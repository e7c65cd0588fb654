#include "tuner/search/search.h"

#include "tuner/base/process.h"
#include "tuner/base/units.h"
#include "tuner/search/portfolio.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FAILURES_BEFORE_GIVING_UP = 40 };

/* False for a policy from another version of the space. */
static bool parse_stored(const struct search *search, const char *text, struct policy *policy) {
    struct error ignored = {0};
    return policy_parse(search->history.target, text, policy, &ignored);
}

static void resume_trial(void *state, struct trial *trial) {
    struct search *search = state;
    struct policy policy;
    if (trial->kind != KIND_POLICY || !parse_stored(search, trial->policy, &policy))
        return;
    if (trial->stage == STAGE_CONFIRM) {
        if (trial->status != STATUS_OK)
            history_mark_failed(&search->history, &policy);
        return;
    }
    proposer_mark_seen(&search->proposer, &policy);
    search->resumed++;
    if (!policy_violation(search->history.target, &policy, NULL))
        history_add(&search->history, observation_from_trial(&search->history, &policy, trial));
}

bool search_init(struct search *search, const struct target *target, const struct suite *suite,
                 struct aims aims, const double *default_seconds, struct db *db, const struct study *study,
                 struct run *run, struct error *error) {
    struct strings winners = {0};
    struct strings barred = {0};
    struct policy policy;
    *search = (struct search){.db = db, .study = study, .run = run};
    history_init(&search->history, target, suite, aims, default_seconds);
    search->proposer.history = &search->history;
    db_each_trial(db, study->id, STAGE_SEARCH, WITHOUT_SAMPLES, resume_trial, search, error);
    db_each_trial(db, study->id, STAGE_CONFIRM, WITHOUT_SAMPLES, resume_trial, search, error);
    db_load_related_winners(db, study, &winners, error);
    db_load_barred(db, study, &barred, error);
    search->proposer.rng.state = (uint64_t)run->seed + 0x10001U * search->resumed;
    if (parse_stored(search, study->default_policy, &policy))
        proposer_add_seed(&search->proposer, &policy, true);
    for (size_t i = 0; i < winners.count; i++)
        if (parse_stored(search, winners.items[i], &policy))
            proposer_add_seed(&search->proposer, &policy, false);
    for (size_t i = 0; i < barred.count; i++) {
        if (parse_stored(search, barred.items[i], &policy)) {
            proposer_mark_seen(&search->proposer, &policy);
            history_mark_failed(&search->history, &policy);
        }
    }
    strings_free(&barred);
    strings_free(&winners);
    return !error->status;
}

void search_free(struct search *search) {
    proposer_free(&search->proposer);
    history_free(&search->history);
}

struct progress {
    double started;
    double seconds;
    double shown_at;
    int64_t failures;
    char *first_failure;
};

static void add_best(struct text *line, const struct history *history) {
    size_t best = history_best(history, &history->goals[0], NULL);
    if (best == history->count)
        return;
    text_addf(line, ", best %.3f", exp(history_value(history, &history->items[best], &history->goals[0])));
    if (history->aims.max_policies > 1) {
        struct portfolio portfolio;
        portfolio_choose(&portfolio, history, NULL);
        text_addf(line, ", %.3f with dispatch", exp(portfolio.value));
        portfolio_free(&portfolio);
    }
}

/* One line that rewrites itself on a terminal; elsewhere a line now and then. */
static void show_progress(const struct search *search, struct progress *progress, double elapsed,
                          bool is_last) {
    bool is_terminal = isatty(STDERR_FILENO);
    double interval = is_terminal ? 0.25 : fmin(fmax(5, progress->seconds / 100), 300);
    if (!is_last && now() - progress->shown_at < interval)
        return;
    progress->shown_at = now();
    struct text line = {0};
    text_addf(&line, "  %lld candidates (%.1f/s), %lld failed", (long long)search->run->candidates,
              (double)search->run->candidates / fmax(elapsed, 1e-3), (long long)progress->failures);
    add_best(&line, &search->history);
    if (is_last)
        text_addf(&line, "; %s %s", search->study->origin == ORIGIN_REPLAYED ? "replayed" : "searched",
                  duration_label(elapsed).text);
    else if (isfinite(progress->seconds))
        text_addf(&line, "; %s left", duration_label(progress->seconds - elapsed).text);
    if (is_terminal && !is_last)
        fprintf(stderr, "\r\033[K%.79s", line.data);
    else
        note("%s", line.data);
    free(line.data);
}

static void record(struct search *search, struct progress *progress, const struct policy *policy,
                   struct trial *trial, struct error *error) {
    struct history *history = &search->history;
    trial_set_score(trial, history->target->space, history->suite);
    if (!db_add_trial(search->db, search->run, trial, error))
        return;
    history_add(history, observation_from_trial(history, policy, trial));
    search->run->candidates++;
    if (trial->status > STATUS_DROPPED && progress->failures++ == 0)
        progress->first_failure = xformat("%s\n%s: %s\n%.2500s", trial->policy, status_names[trial->status],
                                          trial->reason ? trial->reason : "", trial->log ? trial->log : "");
    if (progress->failures == FAILURES_BEFORE_GIVING_UP && search->run->candidates == progress->failures &&
        history_best(history, &history->goals[0], NULL) == history->count)
        error_set(error, EXIT_FINDING, "all of %d candidates failed. The first:\n%s",
                  FAILURES_BEFORE_GIVING_UP, progress->first_failure);
}

bool search_run(struct search *search, const struct strategy *strategy, const struct evaluator *evaluator,
                double seconds, int64_t candidates, struct error *error) {
    void *state = evaluator->state;
    struct progress progress = {.started = evaluator->clock(state), .seconds = seconds, .shown_at = now()};
    double elapsed = 0;
    int64_t submitted = 0;
    bool has_more = true;
    while (!error->status && !stop_requested() && elapsed < seconds) {
        struct policy policy;
        while (has_more && evaluator->has_room(state)) {
            has_more = submitted < candidates && strategy->propose(&search->proposer, &policy);
            if (has_more) {
                proposer_mark_seen(&search->proposer, &policy);
                evaluator->submit(state, &policy);
                submitted++;
            }
        }
        if (search->proposer.trouble.status)
            *error = search->proposer.trouble;
        if (error->status || (!has_more && submitted == search->run->candidates))
            break;
        struct trial trial = {0};
        bool is_ready = evaluator->next(state, &policy, &trial, error);
        elapsed = evaluator->clock(state) - progress.started;
        if (is_ready) {
            trial.wall_seconds = elapsed - search->run->search_seconds;
            search->run->search_seconds = elapsed;
            record(search, &progress, &policy, &trial, error);
        }
        trial_free(&trial);
        show_progress(search, &progress, elapsed, false);
    }
    search->run->search_seconds = elapsed;
    show_progress(search, &progress, elapsed, true);
    free(progress.first_failure);
    return !error->status;
}
