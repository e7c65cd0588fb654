#include "tuner/confirm/settle.h"

#include "tuner/confirm/input_costs.h"
#include "tuner/stats/score.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_ROUNDS = 8,    /* They bring the noise of a short run down to a seventh of the usual limit. */
    MOST_RETIMED = 24,  /* With more losses than this, chance is not what causes them. */
    RETIMING_PASSES = 3 /* One process can be off through where its data lies. */
};

static const double round_seconds = 1e-3; /* For each subject. */

double settle_seconds(const struct target_session *session, size_t entrants) {
    double run = 0;
    for (size_t i = 0; i < session->suite->count; i++)
        run += fmin(session->default_seconds[i], COSTLY_INPUT_SECONDS / 4) / (double)session->suite->count;
    return 0.003 + 4 * run + 1.5 * (double)(entrants + 1) * (round_seconds + run);
}

/* If one input in fifty lost, 200 would show it 98 times in 100. The other 40 make up for inputs that can't
 * be run. Losses hide in narrower places than that, so a few seconds buy more. */
int inputs_worth_timing(const struct target_session *session) {
    return (int)fmax(240, fmin(6 / settle_seconds(session, 1), 600));
}

/* The scatter of a few rounds may be small by luck, so what is usual on an H100 is the least assumed. */
static double standard_error(const struct series *series) {
    double usual = series->measurement.default_seconds < 100e-6 ? 0.015 : 0.008;
    double centre = log(series->measurement.speedup);
    double squares = 0;
    for (size_t i = 0; i < series->round_count; i++)
        squares += pow(series->rounds[i].log_speedup - centre, 2);
    return fmax(usual, sqrt(squares / (double)series->round_count)) / sqrt((double)series->round_count);
}

/* No loss rests on one round. */
static bool is_settled(const struct series *series, double lowest) {
    if (series->skipped || series->round_count >= MOST_ROUNDS)
        return true;
    if (!series->round_count)
        return false;
    double lead = log(series->measurement.speedup / lowest) / standard_error(series);
    return lead > 2.5 || (lead < -2.5 && series->round_count > 1);
}

/* The default goes first: no estimate of its time on odd data is good enough to tell a hang by. */
static bool try_default(struct contest *contest, size_t workload, double *seconds, struct error *error) {
    struct target_session *session = contest->session;
    struct outcome outcome;
    const struct batch batch = {&session->gpu.default_subject, contest->workloads[workload], .timed = 1,
                                .is_optional = true};
    if (gpu_run(&session->gpu, &batch, &outcome, error) && outcome.status == STATUS_OK)
        *seconds = outcome.samples.items[0];
    else if (!error->status && outcome.status != STATUS_SKIPPED)
        note("  leaving out an input on which CUB's default fails (%s): %s", status_names[outcome.status],
             outcome.reason);
    outcome_free(&outcome);
    return !error->status;
}

static bool run_round(struct contest *contest, size_t workload, const size_t *runners, size_t count,
                      struct error *error) {
    double seconds = contest_default_seconds(contest, workload);
    if (stop_requested())
        return FAIL(error, EXIT_FINDING, "stopped");
    if (isnan(seconds) && !try_default(contest, workload, &seconds, error))
        return false;
    for (size_t i = 0; isnan(seconds) && i < count; i++)
        contest->entrants[runners[i]].series[workload].skipped = true;
    return isnan(seconds) || contest_round(contest, workload, runners, count,
                                           (struct batch){.workload = contest->workloads[workload],
                                                          .untimed = seconds < 300e-6,
                                                          .timed = runs_within(round_seconds, seconds),
                                                          .expected_seconds = fmax(seconds, 0.1),
                                                          .is_optional = true},
                                           error);
}

static size_t list_runners(const struct contest *contest, entrant_set entrants, size_t *runners) {
    size_t count = 0;
    for (size_t i = 0; i < contest->entrant_count; i++)
        if ((entrants >> i & 1U) && contest->entrants[i].trial->status == STATUS_OK)
            runners[count++] = i;
    return count;
}

bool settle(struct contest *contest, size_t workload, entrant_set entrants, double lowest_speedup,
            struct error *error) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        size_t runners[CHAR_BIT * sizeof entrants];
        for (size_t i = 0; i < contest->entrant_count; i++)
            if (is_settled(&contest->entrants[i].series[workload], lowest_speedup))
                entrants &= ~(1U << i);
        size_t count = list_runners(contest, entrants, runners);
        if (!count || !run_round(contest, workload, runners, count, error))
            break;
    }
    return !error->status;
}

static entrant_set losers_on(const struct contest *contest, size_t workload, const struct limits *limits) {
    double lowest = lowest_speedup(limit_at(limits, &contest->workloads[workload]));
    entrant_set losers = 0;
    for (size_t i = 0; i < contest->entrant_count; i++) {
        const struct series *series = &contest->entrants[i].series[workload];
        losers |= series->round_count && series->measurement.speedup < lowest ? 1U << i : 0;
    }
    return losers;
}

static bool time_again(struct contest *again, const entrant_set *losers, struct error *error) {
    for (int pass = 0; again->workload_count && pass < RETIMING_PASSES; pass++) {
        gpu_renew(&again->session->gpu);
        again->pass++;
        for (size_t workload = 0; workload < again->workload_count; workload++) {
            size_t runners[CHAR_BIT * sizeof *losers];
            for (int round = 0; round < MOST_ROUNDS / 2; round++) {
                size_t count = list_runners(again, losers[workload], runners);
                if (count && !run_round(again, workload, runners, count, error))
                    return false;
            }
        }
    }
    return true;
}

bool settle_all(struct contest *contest, const struct limits *limits, struct error *error) {
    entrant_set losers[MOST_RETIMED] = {0};
    struct contest again;
    contest_init(&again, contest->session);
    for (size_t i = 0; i < contest->entrant_count; i++)
        contest_add_entrant(&again, contest->entrants[i].subject, contest->entrants[i].trial);
    for (size_t w = 0; w < contest->workload_count && !error->status; w++) {
        settle(contest, w, ~0U, lowest_speedup(limit_at(limits, &contest->workloads[w])), error);
        if (losers_on(contest, w, limits) && again.workload_count < MOST_RETIMED)
            losers[contest_add_workload(&again, &contest->workloads[w])] = losers_on(contest, w, limits);
    }
    if (!error->status && time_again(&again, losers, error)) {
        for (size_t i = 0; i < contest->entrant_count * contest->workload_count; i++) {
            size_t entrant = i / contest->workload_count;
            size_t first = i % contest->workload_count;
            size_t second = contest_find(&again, &contest->workloads[first]);
            const struct series *retimed =
                second < again.workload_count ? &again.entrants[entrant].series[second] : NULL;
            bool is_retimed = retimed && retimed->round_count && !retimed->skipped;
            contest_report(is_retimed ? &again : contest, entrant, is_retimed ? second : first, true,
                           contest->entrants[entrant].trial);
        }
    }
    contest_free(&again);
    return !error->status;
}
