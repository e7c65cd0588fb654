#include "tuner/search/search.h"

#include "tuner/base/cooperative_tasks.h"
#include "tuner/base/process.h"
#include "tuner/evidence/resuming.h"
#include "tuner/space/grid_setting.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum { FAILURES_BEFORE_GIVING_UP = 40 };

/* False for a policy from another version of the space. */
static bool parse_stored(const struct search *search, const char *text, struct policy *policy) {
    struct error ignored = {0};
    return policy_parse(search->history.target, text, policy, &ignored);
}

static void learn(struct search *search, const struct policy *policy, const struct trial *trial) {
    if (trial->status != STATUS_DUPLICATE)
        history_add(&search->history, observation_from_trial(&search->history, policy, trial));
    /* What was timed with another grid-constant setting turns out to need no patch. */
    const struct space *space = search->history.target->space;
    for (size_t i = 0; trial->status == STATUS_DUPLICATE && i < search->history.count; i++) {
        struct observation *original = &search->history.items[i];
        if (grid_setting_of(space, policy) == GRID_SHIPPED && original->code == trial->code &&
            has_same_fields(space, policy, &original->policy))
            original->policy = *policy;
    }
    convergence_add(&search->convergence, &search->history, trial->wall_seconds);
}

static void resume_trial(void *state, struct trial *trial) {
    struct search *search = state;
    struct policy policy;
    if (trial->kind != KIND_POLICY || trial->status == STATUS_SKIPPED ||
        !parse_stored(search, trial->policy, &policy))
        return;
    if (trial->stage != STAGE_SEARCH) {
        history_add_guard_trial(&search->history, &policy, trial);
        return;
    }
    proposer_mark_seen(&search->proposer, &policy);
    if (!policy_violation(search->history.target, &policy, NULL))
        learn(search, &policy, trial);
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
    db_each_peer_trial(db, study->id, STAGE_SEARCH, resume_trial, search, error);
    for (enum stage stage = STAGE_GUARD; stage <= STAGE_AUDIT; stage++)
        db_each_peer_trial(db, study->id, stage, resume_trial, search, error);
    db_load_related_winners(db, study, &winners, error);
    evidence_load_unfit(db, study, &barred, error);
    search->proposer.rng.state = (uint64_t)run->seed + 0x10001U * search->proposer.seen.count;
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
    convergence_free(&search->convergence);
    free(search->first_failure);
}

static void record(struct search *search, const struct policy *policy, struct trial *trial,
                   struct error *error) {
    struct history *history = &search->history;
    trial_set_score(trial, history->target->space, history->suite);
    if (!db_add_trial(search->db, search->run, trial, error))
        return;
    learn(search, policy, trial);
    search->run->candidates++;
    if (trial->status > STATUS_DROPPED && search->failures++ == 0)
        search->first_failure = xformat("%s\n%s: %s\n%.2500s", trial->policy, status_names[trial->status],
                                        trial->reason ? trial->reason : "", trial->log ? trial->log : "");
}

/* A small space may end before there are that many failures. */
static bool check_failures(const struct search *search, struct error *error) {
    const struct history *history = &search->history;
    return !search->failures || search->failures < search->run->candidates ||
           (search->failures < FAILURES_BEFORE_GIVING_UP && !search->proposer.exhausted) ||
           history_best(history, &history->goals[0], NULL) < history->count ||
           FAIL(error, EXIT_FINDING, "all of %lld candidates failed. The first:\n%s",
                (long long)search->failures, search->first_failure);
}

struct proposals {
    struct proposer *proposer;
    const struct strategy *strategy;
    size_t wanted;
    struct policies made;
    bool has_more;
    int64_t seeds_under_way;
};

static bool is_seed(const struct proposer *proposer, const struct policy *policy) {
    for (size_t i = 0; i < proposer->seeds.count; i++)
        if (policy_equal(&proposer->seeds.items[i], policy))
            return true;
    return false;
}

/* Reads the history, and changes only the proposer. */
static void propose(void *state) {
    struct proposals *proposals = state;
    struct policy policy;
    while (proposals->has_more && proposals->made.count < proposals->wanted &&
           (proposals->has_more = proposals->strategy->propose(proposals->proposer, &policy))) {
        proposer_mark_seen(proposals->proposer, &policy);
        *APPEND(proposals->made.items, proposals->made.count) = policy;
    }
}

static void *propose_in_thread(void *state) {
    propose(state);
    return NULL;
}

static void join(void *thread) {
    pthread_join(*(pthread_t *)thread, NULL);
}

static void submit(struct proposals *proposals, const struct evaluator *evaluator, int64_t *submitted) {
    for (size_t i = 0; i < proposals->made.count; i++, ++*submitted) {
        proposals->seeds_under_way += is_seed(proposals->proposer, &proposals->made.items[i]);
        evaluator->submit(evaluator->state, &proposals->made.items[i]);
    }
    free(proposals->made.items);
    proposals->made = (struct policies){0};
}

bool search_run(struct search *search, const struct evaluator *evaluator,
                const struct search_limits *search_limits, struct error *error) {
    struct run *run = search->run;
    void *state = evaluator->state;
    double started = evaluator->clock(state) - run->search_seconds;
    double last_ready = run->search_seconds;
    int64_t submitted = run->candidates;
    struct proposals proposals = {&search->proposer, search_limits->strategy, .has_more = true};
    bool is_ending = false;
    while (!error->status && !stop_requested()) {
        pthread_t thread;
        /* Winners tend to have large tiles, which are the last to compile. */
        bool is_over =
            run->search_seconds >= search_limits->seconds && run->candidates >= search_limits->fewest;
        if (is_over && proposals.seeds_under_way <= 0)
            break;
        is_ending = is_ending || is_over ||
                    (search_limits->wants_more && !search_limits->wants_more(search_limits->state, search));
        if (is_ending && submitted == run->candidates)
            break;
        proposals.wanted = is_ending ? 0
                                     : (size_t)fmin((double)evaluator->room(state),
                                                    (double)(search_limits->candidates - submitted));
        bool overlaps = proposals.wanted && evaluator->has_work && evaluator->has_work(state) &&
                        pthread_create(&thread, NULL, propose_in_thread, &proposals) == 0;
        if (!overlaps) {
            tasks_aside(propose, &proposals);
            submit(&proposals, evaluator, &submitted);
            search->has_run_out = (!proposals.has_more || submitted == search_limits->candidates) &&
                                  submitted == run->candidates;
            if (!error_adopt(error, &search->proposer.trouble) || search->has_run_out)
                break;
        }
        struct policy policy;
        struct trial trial = {0};
        bool is_ready = evaluator->next(state, &policy, &trial, error);
        if (overlaps) {
            tasks_aside(join, &thread);
            submit(&proposals, evaluator, &submitted);
            error_adopt(error, &search->proposer.trouble);
        }
        run->search_seconds = evaluator->clock(state) - started;
        if (is_ready) {
            trial.wall_seconds = run->search_seconds - last_ready;
            last_ready = run->search_seconds;
            proposals.seeds_under_way -= is_seed(&search->proposer, &policy);
            record(search, &policy, &trial, error);
        }
        trial_free(&trial);
        if (!search_limits->goes_on(search_limits->state, search) ||
            (search->failures == FAILURES_BEFORE_GIVING_UP && !check_failures(search, error)))
            break;
    }
    return !error->status && (!search->has_run_out || check_failures(search, error));
}
