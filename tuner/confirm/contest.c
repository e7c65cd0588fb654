#include "tuner/confirm/contest.h"

#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>

enum { EXTRA_PASSES = 4, EXTRA_ROUNDS = 6 };

void contest_init(struct contest *contest, struct target_session *session) {
    *contest = (struct contest){.session = session, .rng = {session->gpu.seed}};
}

void contest_add_entrant(struct contest *contest, struct subject subject, struct trial *trial) {
    *APPEND(contest->entrants, contest->entrant_count) =
        (struct entrant){subject, trial, xcalloc(contest->workload_count, sizeof(struct series))};
}

size_t contest_find(const struct contest *contest, const struct workload *workload) {
    size_t index = 0;
    while (index < contest->workload_count && !workload_equal(&contest->workloads[index], workload))
        index++;
    return index;
}

size_t contest_add_workload(struct contest *contest, const struct workload *workload) {
    size_t index = contest_find(contest, workload);
    if (index < contest->workload_count)
        return index;
    *APPEND(contest->workloads, contest->workload_count) = *workload;
    for (struct entrant *entrant = contest->entrants; entrant < contest->entrants + contest->entrant_count;
         entrant++) {
        entrant->series = xrealloc(entrant->series, contest->workload_count * sizeof *entrant->series);
        entrant->series[contest->workload_count - 1] = (struct series){0};
    }
    return index;
}

void contest_free(struct contest *contest) {
    for (struct entrant *entrant = contest->entrants; entrant < contest->entrants + contest->entrant_count;
         entrant++) {
        for (struct series *series = entrant->series; series < entrant->series + contest->workload_count;
             series++) {
            free(series->measurement.samples.items);
            free(series->measurement.default_samples.items);
            free(series->rounds);
        }
        free(entrant->series);
    }
    free(contest->entrants);
    free(contest->workloads);
    *contest = (struct contest){0};
}

/* A round gives each subject a millisecond, or more if there are few workloads. Short runs are led in by one
 * that is not timed, so that the instruction cache is as it would be in a program that runs only that
 * subject. */
struct effort {
    int rounds;
    int untimed;
    int timed;
};

static struct effort effort_for(const struct target_session *session, double seconds, int rounds) {
    int divisor = seconds < 300e-6 ? 1 : seconds < 2e-3 ? 2 : 4;
    return (struct effort){(rounds + divisor - 1) / divisor, seconds < 300e-6,
                           runs_within(fmax(1.2e-3, 0.024 / (double)session->suite->count), seconds)};
}

double contest_pass_seconds(const struct target_session *session, double default_seconds, int rounds) {
    struct effort effort = effort_for(session, default_seconds, rounds);
    return effort.rounds * ((effort.untimed + effort.timed) * cost_of_run(default_seconds) + 100e-6);
}

static void add_round(struct contest *contest, struct series *series, const struct outcome *own,
                      const struct outcome *reference) {
    measurement_add(&series->measurement, own, false);
    measurement_add(&series->measurement, reference, true);
    *APPEND(series->rounds, series->round_count) = (struct round){
        log(samples_centre(&reference->samples) / samples_centre(&own->samples)), contest->pass};
    struct measurement *measurement = &series->measurement;
    measurement_summarise(measurement);
    double half_width = interval_half_width(series->rounds, series->round_count,
                                            fmin(measurement->seconds, measurement->default_seconds));
    measurement->low = measurement->speedup * exp(-half_width);
    measurement->high = measurement->speedup * exp(half_width);
}

static bool run_each(struct contest *contest, size_t workload, const size_t *runners, size_t count,
                     struct batch batch, struct outcome *outcomes, struct error *error) {
    size_t *order = xcalloc(count + 1, sizeof *order);
    rng_permutation(&contest->rng, order, count + 1);
    for (size_t i = 0; i <= count && !error->status; i++) {
        const struct entrant *entrant = order[i] < count ? &contest->entrants[runners[order[i]]] : NULL;
        struct outcome *outcome = &outcomes[order[i]];
        if (outcome->status == STATUS_WRONG || outcome->status == STATUS_FAULT)
            continue; /* From an earlier attempt at this round, and it stands. */
        outcome_free(outcome);
        batch.subject = entrant ? &entrant->subject : &contest->session->gpu.default_subject;
        if (!entrant && !batch.is_optional)
            session_run_default(contest->session, batch, outcome, error);
        else if (!entrant || (entrant->trial->status == STATUS_OK && !entrant->series[workload].skipped))
            gpu_run(&contest->session->gpu, &batch, outcome, error);
    }
    free(order);
    return !error->status;
}

/* The default takes the place after the last runner. */
bool contest_round(struct contest *contest, size_t workload, const size_t *runners, size_t count,
                   struct batch batch, struct error *error) {
    struct gpu_context *context = contest->session->context;
    struct outcome *outcomes = xcalloc(count + 1, sizeof *outcomes);
    for (int repeats = 0;; repeats++) {
        double began = monitor_begin(&context->monitor);
        if (!run_each(contest, workload, runners, count, batch, outcomes, error) || repeats == MOST_REPEATS ||
            !monitor_repeats(&context->monitor, context->pool, began))
            break;
    }
    for (size_t i = 0; i < count && !error->status; i++) {
        struct entrant *entrant = &contest->entrants[runners[i]];
        if (outcomes[i].is_inconclusive) { /* Leaving the workload out could hide a fault. */
            trial_fail(entrant->trial, STATUS_SKIPPED, outcomes[i].reason, outcomes[i].log);
            continue;
        }
        bool is_probe =
            suite_find(contest->session->suite, &batch.workload) == contest->session->suite->count;
        if (outcomes[count].status != STATUS_OK || (outcomes[i].status == STATUS_SKIPPED && is_probe))
            entrant->series[workload].skipped = true;
        else if (outcomes[i].status != STATUS_OK)
            trial_fail(entrant->trial, outcomes[i].status, outcomes[i].reason, outcomes[i].log);
        else if (outcomes[i].samples.count)
            add_round(contest, &entrant->series[workload], &outcomes[i], &outcomes[count]);
    }
    for (size_t i = 0; i <= count; i++)
        outcome_free(&outcomes[i]);
    free(outcomes);
    return !error->status;
}

double contest_default_seconds(const struct contest *contest, size_t workload) {
    for (size_t i = 0; i < contest->entrant_count; i++)
        if (contest->entrants[i].series[workload].round_count)
            return contest->entrants[i].series[workload].measurement.default_seconds;
    return NAN;
}

static double default_seconds(const struct contest *contest, size_t workload) {
    double seen = contest_default_seconds(contest, workload);
    return isnan(seen) ? session_expected_seconds(contest->session, &contest->workloads[workload]) : seen;
}

static size_t list_runners(const struct contest *contest, size_t workload, contest_filter *wanted,
                           const void *state, size_t *runners) {
    size_t count = 0;
    for (size_t i = 0; i < contest->entrant_count; i++)
        if (contest->entrants[i].trial->status == STATUS_OK &&
            !contest->entrants[i].series[workload].skipped &&
            (!wanted || wanted(contest, i, workload, state)))
            runners[count++] = i;
    return count;
}

bool contest_pass(struct contest *contest, int rounds, contest_filter *wanted, const void *state,
                  struct error *error) {
    size_t *runners = xcalloc(contest->entrant_count, sizeof *runners);
    contest->pass++;
    for (size_t workload = 0; workload < contest->workload_count && !error->status; workload++) {
        size_t count = list_runners(contest, workload, wanted, state, runners);
        if (stop_requested())
            error_set(error, EXIT_FINDING, "stopped");
        for (int round = 0; count && !error->status; round++) {
            double seconds = default_seconds(contest, workload);
            struct effort effort = effort_for(contest->session, seconds, rounds);
            if (round >= effort.rounds)
                break;
            /* An estimate may be far too low, and must not turn a slow run into a hang. */
            contest_round(contest, workload, runners, count,
                          (struct batch){.workload = contest->workloads[workload],
                                         .untimed = effort.untimed,
                                         .timed = effort.timed,
                                         .expected_seconds = fmax(seconds, 0.025)},
                          error);
        }
    }
    free(runners);
    return !error->status;
}

static bool is_unclear(const struct contest *contest, size_t entrant, size_t workload, const void *state) {
    double lowest = *(const double *)state;
    const struct series *series = contest->entrants[entrant].series;
    for (size_t i = 0; i < contest->workload_count; i++)
        if (series[i].round_count && series[i].measurement.high < lowest)
            return false; /* It is over the limit whatever this workload shows. */
    return series[workload].measurement.low < lowest;
}

static bool is_tuned(const struct contest *contest, size_t entrant, size_t workload, const void *state) {
    (void)entrant, (void)state;
    const struct suite *suite = contest->session->suite;
    return suite_find(suite, &contest->workloads[workload]) < suite->count;
}

static double pass_seconds(const struct contest *contest, int rounds, contest_filter *wanted,
                           const double *lowest) {
    size_t *runners = xcalloc(contest->entrant_count, sizeof *runners);
    double seconds = 0;
    for (size_t workload = 0; workload < contest->workload_count; workload++) {
        size_t count = list_runners(contest, workload, wanted, lowest, runners);
        if (count)
            seconds += (double)(count + 1) *
                       contest_pass_seconds(contest->session, default_seconds(contest, workload), rounds);
    }
    free(runners);
    return seconds;
}

void contest_report(const struct contest *contest, size_t entrant, size_t workload, bool with_samples,
                    struct trial *trial) {
    const struct series *series = &contest->entrants[entrant].series[workload];
    if (!series->round_count || series->skipped)
        return;
    struct measurement *copy = APPEND(trial->measurements, trial->measurement_count);
    *copy = series->measurement;
    copy->workload = workload_name(contest->session->target->space, &contest->workloads[workload]);
    copy->samples = copy->default_samples = (struct samples){0};
    if (with_samples) {
        samples_add(&copy->samples, &series->measurement.samples);
        samples_add(&copy->default_samples, &series->measurement.default_samples);
    }
    if (series->round_count < 2)
        copy->low = copy->high = NAN;
}

/* A figure on the wrong side of the limit, or nearly, that more samples might move. */
static bool is_decisive(const struct contest *contest, size_t entrant, size_t workload, const void *state) {
    return is_unclear(contest, entrant, workload, state) &&
           contest->entrants[entrant].series[workload].measurement.speedup < *(const double *)state + 0.008;
}

static bool fresh_pass(struct contest *contest, int rounds, contest_filter *wanted, const double *lowest,
                       struct error *error) {
    gpu_renew(&contest->session->gpu);
    return contest_pass(contest, rounds, wanted, lowest, error);
}

bool contest_confirm(struct contest *contest, double max_regression, double deadline, struct error *error) {
    double lowest = lowest_speedup(max_regression);
    double startup = contest->session->startup_seconds;
    for (int pass = 0; pass < CONFIRM_PASSES && !error->status; pass++) {
        contest_filter *wanted = pass < PROBE_PASSES ? NULL : is_tuned;
        if (pass >= PROBE_PASSES &&
            now() + startup + pass_seconds(contest, CONFIRM_ROUNDS, wanted, &lowest) > deadline)
            break;
        fresh_pass(contest, CONFIRM_ROUNDS, wanted, &lowest, error);
    }
    /* The few workloads that decide an export are worth a moment even when time is up. */
    for (int pass = 0; pass < 2 * EXTRA_PASSES && !error->status; pass++) {
        bool has_time =
            now() + 3 * startup + 1.5 * pass_seconds(contest, EXTRA_ROUNDS, is_unclear, &lowest) < deadline;
        contest_filter *wanted = pass < EXTRA_PASSES && has_time ? is_unclear : is_decisive;
        if (pass_seconds(contest, EXTRA_ROUNDS, wanted, &lowest) == 0 ||
            (pass >= 2 && now() + startup > deadline))
            break;
        fresh_pass(contest, EXTRA_ROUNDS, wanted, &lowest, error);
    }
    for (size_t i = 0; i < contest->entrant_count; i++)
        for (size_t workload = 0; workload < contest->workload_count; workload++)
            contest_report(contest, i, workload, true, contest->entrants[i].trial);
    return !error->status;
}
