#include "tuner/confirm/paired_timing.h"

#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>

enum { EXTRA_PASSES = 4, EXTRA_ROUNDS = 6 };

void paired_timing_init(struct paired_timing *paired, struct target_session *session) {
    *paired = (struct paired_timing){.session = session, .rng = {session->gpu.seed}};
}

void paired_timing_add_entry(struct paired_timing *paired, struct subject subject, struct trial *trial) {
    *APPEND(paired->entries, paired->entry_count) =
        (struct paired_entry){subject, trial, xcalloc(paired->workload_count, sizeof(struct series))};
}

size_t paired_timing_find(const struct paired_timing *paired, const struct workload *workload) {
    size_t index = 0;
    while (index < paired->workload_count && !workload_equal(&paired->workloads[index], workload))
        index++;
    return index;
}

size_t paired_timing_add_workload(struct paired_timing *paired, const struct workload *workload) {
    size_t index = paired_timing_find(paired, workload);
    if (index < paired->workload_count)
        return index;
    *APPEND(paired->workloads, paired->workload_count) = *workload;
    for (struct paired_entry *entry = paired->entries; entry < paired->entries + paired->entry_count;
         entry++) {
        entry->series = xrealloc(entry->series, paired->workload_count * sizeof *entry->series);
        entry->series[paired->workload_count - 1] = (struct series){0};
    }
    return index;
}

void paired_timing_free(struct paired_timing *paired) {
    for (struct paired_entry *entry = paired->entries; entry < paired->entries + paired->entry_count;
         entry++) {
        for (struct series *series = entry->series; series < entry->series + paired->workload_count;
             series++) {
            free(series->measurement.samples.items);
            free(series->measurement.default_samples.items);
            free(series->rounds);
        }
        free(entry->series);
    }
    free(paired->entries);
    free(paired->workloads);
    *paired = (struct paired_timing){0};
}

/* A round gives each subject a millisecond, or more if few workloads are tuned and not many are timed. Short
 * runs are led in by one that is not timed, so that the instruction cache is as it would be in a program that
 * runs only that subject. */
struct effort {
    int rounds;
    int untimed;
    int timed;
};

static struct effort effort_for(const struct target_session *session, size_t workloads, double seconds,
                                int rounds) {
    double longest = fmin(0.024 / (double)session->suite->count, 0.15 / (double)workloads);
    int divisor = seconds < 300e-6 ? 1 : seconds < 2e-3 ? 2 : 4;
    return (struct effort){(rounds + divisor - 1) / divisor, seconds < 300e-6,
                           runs_within(fmax(1.2e-3, longest), seconds)};
}

bool is_timed_once(const struct target_session *session, double default_seconds) {
    return session->is_brief && default_seconds > LONG_RUN_SECONDS;
}

double paired_timing_seconds(const struct target_session *session, size_t workloads, double default_seconds,
                             int rounds, double passes) {
    struct effort effort = effort_for(session, workloads, default_seconds, rounds);
    return (is_timed_once(session, default_seconds) ? fmin(passes, CONFIRM_ROUNDS) : passes) * effort.rounds *
           ((effort.untimed + effort.timed) * cost_of_run(default_seconds) + 100e-6);
}

static void add_round(struct paired_timing *paired, struct series *series, const struct outcome *own,
                      const struct outcome *reference) {
    measurement_add(&series->measurement, own, false);
    measurement_add(&series->measurement, reference, true);
    *APPEND(series->rounds, series->round_count) = (struct round){
        log(samples_centre(&reference->samples) / samples_centre(&own->samples)), paired->pass};
    struct measurement *measurement = &series->measurement;
    measurement_summarise(measurement);
    double half_width = interval_half_width(series->rounds, series->round_count,
                                            fmin(measurement->seconds, measurement->default_seconds));
    measurement->low = measurement->speedup * exp(-half_width);
    measurement->high = measurement->speedup * exp(half_width);
}

static bool run_each(struct paired_timing *paired, size_t workload, const size_t *runners, size_t count,
                     struct batch batch, struct outcome *outcomes, struct error *error) {
    size_t *order = xcalloc(count + 1, sizeof *order);
    rng_permutation(&paired->rng, order, count + 1);
    for (size_t i = 0; i <= count && !error->status; i++) {
        const struct paired_entry *entry = order[i] < count ? &paired->entries[runners[order[i]]] : NULL;
        struct outcome *outcome = &outcomes[order[i]];
        if (outcome->status == STATUS_WRONG || outcome->status == STATUS_FAULT)
            continue; /* From an earlier attempt at this round, and it stands. */
        outcome_free(outcome);
        batch.subject = entry ? &entry->subject : &paired->session->gpu.default_subject;
        if (!entry && !batch.is_optional)
            session_run_default(paired->session, batch, outcome, error);
        else if (!entry || (entry->trial->status == STATUS_OK && !entry->series[workload].skipped))
            gpu_run(&paired->session->gpu, &batch, outcome, error);
    }
    free(order);
    return !error->status;
}

/* The default takes the place after the last runner. */
bool paired_timing_round(struct paired_timing *paired, size_t workload, const size_t *runners, size_t count,
                         struct batch batch, struct error *error) {
    struct gpu_context *context = paired->session->context;
    struct outcome *outcomes = xcalloc(count + 1, sizeof *outcomes);
    seat_share(&paired->session->gpu.seat, USUAL_TURN);
    for (int repeats = 0;; repeats++) {
        double began = monitor_begin(&context->monitor);
        if (!run_each(paired, workload, runners, count, batch, outcomes, error) || repeats == MOST_REPEATS ||
            !monitor_repeats(&context->monitor, context->pool, began))
            break;
    }
    for (size_t i = 0; i < count && !error->status; i++) {
        struct paired_entry *entry = &paired->entries[runners[i]];
        if (outcomes[i].is_inconclusive) { /* Leaving the workload out could hide a fault. */
            trial_fail(entry->trial, STATUS_SKIPPED, outcomes[i].reason, outcomes[i].log);
            continue;
        }
        bool is_probe = suite_find(paired->session->suite, &batch.workload) == paired->session->suite->count;
        if (outcomes[count].status != STATUS_OK || (outcomes[i].status == STATUS_SKIPPED && is_probe))
            entry->series[workload].skipped = true;
        else if (outcomes[i].status != STATUS_OK)
            trial_fail(entry->trial, outcomes[i].status, outcomes[i].reason, outcomes[i].log);
        else if (outcomes[i].samples.count)
            add_round(paired, &entry->series[workload], &outcomes[i], &outcomes[count]);
    }
    for (size_t i = 0; i <= count; i++)
        outcome_free(&outcomes[i]);
    free(outcomes);
    return !error->status;
}

double paired_timing_default_seconds(const struct paired_timing *paired, size_t workload) {
    for (size_t i = 0; i < paired->entry_count; i++)
        if (paired->entries[i].series[workload].round_count)
            return paired->entries[i].series[workload].measurement.default_seconds;
    return NAN;
}

static double default_seconds(const struct paired_timing *paired, size_t workload) {
    double seen = paired_timing_default_seconds(paired, workload);
    return isnan(seen) ? session_expected_seconds(paired->session, &paired->workloads[workload]) : seen;
}

static size_t list_runners(const struct paired_timing *paired, size_t workload, paired_timing_filter *wanted,
                           const void *state, size_t *runners) {
    size_t count = 0;
    for (size_t i = 0; i < paired->entry_count; i++)
        if (paired->entries[i].trial->status == STATUS_OK && !paired->entries[i].series[workload].skipped &&
            (!wanted || wanted(paired, i, workload, state)))
            runners[count++] = i;
    return count;
}

bool paired_timing_pass(struct paired_timing *paired, int rounds, paired_timing_filter *wanted,
                        const void *state, struct error *error) {
    size_t *runners = xcalloc(paired->entry_count, sizeof *runners);
    paired->pass++;
    for (size_t workload = 0; workload < paired->workload_count && !error->status; workload++) {
        size_t count = list_runners(paired, workload, wanted, state, runners);
        if (stop_requested())
            error_set(error, EXIT_FINDING, "stopped");
        for (int round = 0; count && !error->status; round++) {
            double seconds = default_seconds(paired, workload);
            struct effort effort = effort_for(paired->session, paired->workload_count, seconds, rounds);
            if (paired->needs_intervals && is_timed_once(paired->session, seconds))
                effort.rounds = CONFIRM_ROUNDS;
            if (round >= effort.rounds)
                break;
            /* An estimate may be far too low, and must not turn a slow run into a hang. */
            paired_timing_round(paired, workload, runners, count,
                                (struct batch){.workload = paired->workloads[workload],
                                               .recurs = true,
                                               .untimed = effort.untimed,
                                               .timed = effort.timed,
                                               .expected_seconds = fmax(seconds, 0.025)},
                                error);
        }
    }
    free(runners);
    return !error->status;
}

static bool is_unclear(const struct paired_timing *paired, size_t entry, size_t workload, const void *state) {
    double lowest = *(const double *)state;
    const struct series *series = paired->entries[entry].series;
    for (size_t i = 0; i < paired->workload_count; i++)
        if (series[i].round_count && series[i].measurement.high < lowest)
            return false; /* It is over the limit whatever this workload shows. */
    return series[workload].measurement.low < lowest;
}

static bool is_timed_again(const struct paired_timing *paired, size_t entry, size_t workload,
                           const void *state) {
    (void)state;
    return paired->entries[entry].series[workload].round_count < CONFIRM_ROUNDS ||
           !is_timed_once(paired->session, default_seconds(paired, workload));
}

/* Long runs scatter little. */
static bool is_tuned_and_short(const struct paired_timing *paired, size_t entry, size_t workload,
                               const void *state) {
    (void)entry, (void)state;
    const struct suite *suite = paired->session->suite;
    return suite_find(suite, &paired->workloads[workload]) < suite->count &&
           default_seconds(paired, workload) < LONG_RUN_SECONDS;
}

static double pass_seconds(const struct paired_timing *paired, int rounds, paired_timing_filter *wanted,
                           const double *lowest) {
    size_t *runners = xcalloc(paired->entry_count, sizeof *runners);
    double seconds = 0;
    for (size_t workload = 0; workload < paired->workload_count; workload++) {
        size_t count = list_runners(paired, workload, wanted, lowest, runners);
        if (count)
            seconds +=
                (double)(count + 1) * paired_timing_seconds(paired->session, paired->workload_count,
                                                            default_seconds(paired, workload), rounds, 1);
    }
    free(runners);
    return seconds;
}

void paired_timing_report(const struct paired_timing *paired, size_t entry, size_t workload,
                          bool with_samples, struct trial *trial) {
    const struct series *series = &paired->entries[entry].series[workload];
    if (!series->round_count || series->skipped)
        return;
    struct measurement *copy = APPEND(trial->measurements, trial->measurement_count);
    *copy = series->measurement;
    copy->workload = workload_name(paired->session->target->space, &paired->workloads[workload]);
    copy->samples = copy->default_samples = (struct samples){0};
    if (with_samples) {
        samples_add(&copy->samples, &series->measurement.samples);
        samples_add(&copy->default_samples, &series->measurement.default_samples);
    }
    if (series->round_count < 2)
        copy->low = copy->high = NAN;
}

/* A figure on the wrong side of the limit, or nearly, that more samples might move. */
static bool is_decisive(const struct paired_timing *paired, size_t entry, size_t workload,
                        const void *state) {
    return is_unclear(paired, entry, workload, state) &&
           paired->entries[entry].series[workload].measurement.speedup < *(const double *)state + 0.008;
}

static bool fresh_pass(struct paired_timing *paired, int rounds, paired_timing_filter *wanted,
                       const double *lowest, struct error *error) {
    gpu_renew(&paired->session->gpu);
    return paired_timing_pass(paired, rounds, wanted, lowest, error);
}

bool paired_timing_confirm(struct paired_timing *paired, double max_regression, double deadline,
                           struct error *error) {
    double lowest = lowest_speedup(max_regression);
    double renewal = paired->session->renewal_seconds;
    paired->needs_intervals = true;
    for (int pass = 0; pass < CONFIRM_PASSES && !error->status; pass++) {
        paired_timing_filter *wanted = pass < PROBE_PASSES ? is_timed_again : is_tuned_and_short;
        if (pass >= PROBE_PASSES &&
            session_clock(paired->session) + renewal + pass_seconds(paired, CONFIRM_ROUNDS, wanted, &lowest) >
                deadline)
            break;
        fresh_pass(paired, CONFIRM_ROUNDS, wanted, &lowest, error);
    }
    /* The few workloads that decide an export are worth a moment even when time is up. */
    for (int pass = 0; pass < 2 * EXTRA_PASSES && !error->status; pass++) {
        bool has_time = session_clock(paired->session) + 3 * renewal +
                            1.5 * pass_seconds(paired, EXTRA_ROUNDS, is_unclear, &lowest) <
                        deadline;
        paired_timing_filter *wanted = pass < EXTRA_PASSES && has_time ? is_unclear : is_decisive;
        if (pass_seconds(paired, EXTRA_ROUNDS, wanted, &lowest) == 0 ||
            (pass >= 2 && session_clock(paired->session) + renewal > deadline))
            break;
        fresh_pass(paired, EXTRA_ROUNDS, wanted, &lowest, error);
    }
    for (size_t i = 0; i < paired->entry_count; i++)
        for (size_t workload = 0; workload < paired->workload_count; workload++)
            paired_timing_report(paired, i, workload, true, paired->entries[i].trial);
    return !error->status;
}
