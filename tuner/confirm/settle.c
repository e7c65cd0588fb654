#include "tuner/confirm/settle.h"

#include "tuner/base/time_use.h"
#include "tuner/confirm/input_costs.h"
#include "tuner/stats/score.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_ROUNDS = 8,    /* They bring the noise of a short run down to a seventh of the usual limit. */
    MOST_RETIMED = 24,  /* With more losses than this, chance is not what causes them. */
    RETIMING_PASSES = 3 /* One pass can be off through where its data lies. */
};

static const double round_seconds = 1e-3; /* For each subject. */

double settle_seconds(const struct target_session *session, size_t entries) {
    double run = 0;
    for (size_t i = 0; i < session->suite->count; i++)
        run += fmin(session->default_seconds[i], costly_input_seconds(session) / 4) /
               (double)session->suite->count;
    return 0.001 + 3 * run + 1.5 * (double)(entries + 1) * (round_seconds + run);
}

/* If one input in fifty lost, 200 would show it 98 times in 100. The other 40 make up for inputs that can't
 * be run. Losses hide in narrower places than that, so spare seconds buy more. */
int inputs_worth_timing(const struct target_session *session) {
    return (int)fmax(240, session->is_brief ? 0 : fmin(6 / settle_seconds(session, 1), 600));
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
static bool try_default(struct paired_timing *paired, size_t workload, double *seconds, struct error *error) {
    struct target_session *session = paired->session;
    struct outcome outcome;
    const struct batch batch = {&session->gpu.default_subject, paired->workloads[workload], .timed = 1,
                                .is_optional = true};
    if (gpu_run(&session->gpu, &batch, &outcome, error) && outcome.status == STATUS_OK)
        *seconds = outcome.samples.items[0];
    else if (!error->status && outcome.status != STATUS_SKIPPED)
        note("  leaving out an input on which CUB's default fails (%s): %s", status_names[outcome.status],
             outcome.reason);
    outcome_free(&outcome);
    return !error->status;
}

static bool time_once(struct paired_timing *paired, size_t workload, const size_t *runners, size_t count,
                      struct error *error) {
    double seconds = paired_timing_default_seconds(paired, workload);
    if (stop_requested())
        return FAIL(error, EXIT_FINDING, "stopped");
    if (isnan(seconds) && !try_default(paired, workload, &seconds, error))
        return false;
    for (size_t i = 0; isnan(seconds) && i < count; i++)
        paired->entries[runners[i]].series[workload].skipped = true;
    return isnan(seconds) || paired_timing_round(paired, workload, runners, count,
                                                 (struct batch){.workload = paired->workloads[workload],
                                                                .untimed = seconds < 300e-6,
                                                                .timed = runs_within(round_seconds, seconds),
                                                                .expected_seconds = fmax(seconds, 0.1),
                                                                .is_optional = true},
                                                 error);
}

static bool run_round(struct paired_timing *paired, size_t workload, const size_t *runners, size_t count,
                      struct error *error) {
    enum activity before = runs_are_for(ACTIVITY_GUARDING);
    bool ok = time_once(paired, workload, runners, count, error);
    runs_are_for(before);
    return ok;
}

static size_t list_runners(const struct paired_timing *paired, entry_set entries, size_t *runners) {
    size_t count = 0;
    for (size_t i = 0; i < paired->entry_count; i++)
        if ((entries >> i & 1U) && paired->entries[i].trial->status == STATUS_OK)
            runners[count++] = i;
    return count;
}

bool settle(struct paired_timing *paired, size_t workload, entry_set entries, double lowest_speedup,
            struct error *error) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        size_t runners[CHAR_BIT * sizeof entries];
        for (size_t i = 0; i < paired->entry_count; i++)
            if (is_settled(&paired->entries[i].series[workload], lowest_speedup))
                entries &= ~(1U << i);
        size_t count = list_runners(paired, entries, runners);
        if (!count || !run_round(paired, workload, runners, count, error))
            break;
    }
    return !error->status;
}

static entry_set losers_on(const struct paired_timing *paired, size_t workload, const struct limits *limits) {
    double lowest = lowest_speedup(limit_at(limits, &paired->workloads[workload]));
    entry_set losers = 0;
    for (size_t i = 0; i < paired->entry_count; i++) {
        const struct series *series = &paired->entries[i].series[workload];
        losers |= series->round_count && series->measurement.speedup < lowest ? 1U << i : 0;
    }
    return losers;
}

static bool time_again(struct paired_timing *again, const entry_set *losers, struct error *error) {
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

bool settle_all(struct paired_timing *paired, const struct limits *limits, struct error *error) {
    entry_set losers[MOST_RETIMED] = {0};
    struct paired_timing again;
    paired_timing_init(&again, paired->session);
    for (size_t i = 0; i < paired->entry_count; i++)
        paired_timing_add_entry(&again, paired->entries[i].subject, paired->entries[i].trial);
    for (size_t w = 0; w < paired->workload_count && !error->status; w++) {
        settle(paired, w, ~0U, lowest_speedup(limit_at(limits, &paired->workloads[w])), error);
        if (losers_on(paired, w, limits) && again.workload_count < MOST_RETIMED)
            losers[paired_timing_add_workload(&again, &paired->workloads[w])] = losers_on(paired, w, limits);
    }
    if (!error->status && time_again(&again, losers, error)) {
        for (size_t i = 0; i < paired->entry_count * paired->workload_count; i++) {
            size_t entry = i / paired->workload_count;
            size_t first = i % paired->workload_count;
            size_t second = paired_timing_find(&again, &paired->workloads[first]);
            const struct series *retimed =
                second < again.workload_count ? &again.entries[entry].series[second] : NULL;
            bool is_retimed = retimed && retimed->round_count && !retimed->skipped;
            paired_timing_report(is_retimed ? &again : paired, entry, is_retimed ? second : first, true,
                                 paired->entries[entry].trial);
        }
    }
    paired_timing_free(&again);
    return !error->status;
}
