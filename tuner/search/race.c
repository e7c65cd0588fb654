#include "tuner/search/race.h"

#include "tuner/search/guard_margins.h"

#include <math.h>
#include <stdlib.h>

/* Once a run fills the GPU for milliseconds, a larger one ranks candidates much the same. */
static bool has_stand_in(const struct target_session *session, size_t workload) {
    struct workload pattern = session->suite->workloads[workload];
    pattern.values[session->target->space->size_axis] = NAN;
    for (size_t i = 0; session->default_seconds[workload] > LONG_RUN_SECONDS && i < workload; i++)
        if (session->default_seconds[i] > 1e-3 && workload_matches(&session->suite->workloads[i], &pattern))
            return true;
    return false;
}

void race_init(struct race *race, struct target_session *session, const struct history *history,
               int fixed_samples) {
    const double *seconds = session->default_seconds;
    *race = (struct race){.session = session, .history = history, .fixed_samples = fixed_samples};
    race->order = xcalloc(session->suite->count, sizeof *race->order);
    references_init(&race->references, session);
    guard_probes_init(&race->guard_probes, session, history);
    for (size_t i = 0; i < session->suite->count; i++) {
        if (isnan(seconds[i]) || (!fixed_samples && has_stand_in(session, i)))
            continue;
        size_t place = race->count++;
        for (; place && seconds[race->order[place - 1]] > seconds[i]; place--)
            race->order[place] = race->order[place - 1];
        race->order[place] = i;
    }
}

void race_free(struct race *race) {
    references_free(&race->references);
    guard_probes_free(&race->guard_probes);
    free(race->order);
    *race = (struct race){0};
}

/* Short runs are noisy and cheap, so they get more samples, and a run to warm the instruction cache. With few
 * workloads the GPU has time to spare, and each gets more. */
static struct batch batch_for(const struct race *race, size_t workload) {
    double seconds = race->session->default_seconds[workload];
    return (struct batch){.workload = race->session->suite->workloads[workload],
                          .keep = true,
                          .untimed = seconds < 100e-6,
                          .timed = race->fixed_samples
                                       ? race->fixed_samples
                                       : runs_within(fmax(480e-6, 0.016 / (double)race->count), seconds),
                          .expected_seconds = seconds};
}

/* One candidate's run through the workloads. */
struct attempt {
    struct race *race;
    const struct subject *subject;
    struct trial *trial;
    struct observation observation;
    size_t *measurement_of; /* By workload. */
    bool is_retimed;
};

static bool run(struct attempt *attempt, size_t workload, struct batch batch, struct error *error) {
    struct race *race = attempt->race;
    struct trial *trial = attempt->trial;
    struct outcome outcome = {0};
    batch.subject = attempt->subject;
    bool ok = reference_refresh(&race->references, workload, batch_for(race, workload), attempt->is_retimed,
                                error) &&
              gpu_run(&race->session->gpu, &batch, &outcome, error);
    if (ok && outcome.status != STATUS_OK) {
        trial_fail(trial, outcome.status, outcome.reason, outcome.log);
    } else if (ok) {
        bool is_new = isnan(attempt->observation.gains[workload]);
        if (is_new) {
            attempt->measurement_of[workload] = trial->measurement_count;
            APPEND(trial->measurements, trial->measurement_count)->workload =
                workload_name(race->session->target->space, &batch.workload);
        }
        struct measurement *measurement = &trial->measurements[attempt->measurement_of[workload]];
        if (is_new)
            measurement_add(measurement, &race->references.items[workload].recent, true);
        measurement_add(measurement, &outcome, false);
        measurement_summarise(measurement);
        attempt->observation.gains[workload] = (float)log(measurement->speedup);
    }
    outcome_free(&outcome);
    return ok;
}

/* Such a rival is no reason to drop a slower candidate, which may hold. */
static bool is_fragile(const struct history *history, const struct observation *observation,
                       const struct goal *goal) {
    for (size_t i = 0; observation->guard_margins && goal->is_regional && i < history->suite->count; i++)
        if (goal->weights[i] > 0 && guard_margin_in(history, observation, history->cells[i]) < -GUARD_NOISE)
            return true;
    return isfinite(goal->max_regression) &&
           guard_margin_in(history, observation, history->cell_count) < -GUARD_NOISE;
}

/* Compares the candidate with those that came before, on the goal's workloads that it has been timed on. */
static bool is_contender(const struct attempt *attempt, const struct goal *goal, double seconds) {
    const struct history *history = attempt->race->history;
    const float *gains = attempt->observation.gains;
    double fraction = seconds < 4 * CHEAP_SECONDS ? 0.10 : 0.04;
    size_t places = 3 + (size_t)(fraction * (double)history->count);
    size_t ahead = 0;
    for (size_t i = 0; isfinite(goal->max_regression) && i < history->suite->count; i++)
        if (gains[i] + history->leeway[i] < -log(1 + goal->max_regression) - 0.05)
            return false;
    for (const struct observation *other = history->items; other < history->items + history->count; other++) {
        double lead = other->failed || is_fragile(history, other, goal) ? NAN : 0;
        for (size_t i = 0; i < history->suite->count && !isnan(lead); i++) {
            if (goal->weights[i] > 0 && !isnan(gains[i]))
                lead += goal->weights[i] * (other->gains[i] - gains[i]);
            if (isfinite(goal->max_regression) &&
                other->gains[i] + history->leeway[i] < -log(1 + goal->max_regression) - 0.05)
                lead = NAN;
        }
        if (lead > 0 && ++ahead == places)
            return false;
    }
    return true;
}

static bool has_evidence(const struct attempt *attempt, const struct goal *goal) {
    for (size_t i = 0; i < attempt->race->history->suite->count; i++)
        if (goal->weights[i] > 0 && !isnan(attempt->observation.gains[i]))
            return true;
    return false;
}

static bool is_worth_timing(const struct attempt *attempt, size_t workload, double slowdown) {
    const struct history *history = attempt->race->history;
    double seconds = attempt->race->session->default_seconds[workload] * slowdown;
    if (seconds <= CHEAP_SECONDS)
        return true;
    for (const struct goal *goal = history->goals; goal < history->goals + history->goal_count; goal++)
        if ((goal->weights[workload] > 0 || goal == history->goals) &&
            (!has_evidence(attempt, goal) || is_contender(attempt, goal, seconds)))
            return true;
    return false;
}

/* How much slower it was on the largest smaller workload that is otherwise the same. */
static double expected_slowdown(const struct attempt *attempt, size_t workload) {
    const struct suite *suite = attempt->race->session->suite;
    struct workload pattern = suite->workloads[workload];
    pattern.values[attempt->race->session->target->space->size_axis] = NAN;
    while (workload-- > 0)
        if (!isnan(attempt->observation.gains[workload]) &&
            workload_matches(&suite->workloads[workload], &pattern))
            return fmax(1, exp(-(double)attempt->observation.gains[workload]));
    return 1;
}

/* More samples take the luck out of a leader's figures, and more runs can expose a race. */
static bool retime(struct attempt *attempt, struct error *error) {
    const struct race *race = attempt->race;
    bool ok = true;
    attempt->is_retimed = true;
    for (size_t i = 0; ok && attempt->trial->status == STATUS_OK && i < race->count; i++) {
        struct batch batch = batch_for(race, race->order[i]);
        if (batch.expected_seconds > CHEAP_SECONDS)
            break;
        batch.timed *= 2;
        if (batch.expected_seconds > 25e-6 && batch.expected_seconds < 250e-6)
            batch.untimed = 16;
        if (!isnan(attempt->observation.gains[race->order[i]]))
            ok = run(attempt, race->order[i], batch, error);
    }
    return ok;
}

static bool run_attempt(struct race *race, const struct subject *subject, const struct policy *policy,
                        struct trial *trial, struct error *error) {
    struct attempt attempt = {race,
                              subject,
                              trial,
                              observation_from_trial(race->history, policy, trial),
                              xcalloc(race->session->suite->count, sizeof(size_t)),
                              false};
    bool ok = true;
    for (size_t i = 0; ok && trial->status == STATUS_OK && i < race->count; i++) {
        size_t workload = race->order[i];
        if (i == 0 || race->fixed_samples ||
            is_worth_timing(&attempt, workload, expected_slowdown(&attempt, workload)))
            ok = run(&attempt, workload, batch_for(race, workload), error);
    }
    bool is_complete = trial->measurement_count == race->count;
    if (is_complete)
        observation_fill_gaps(race->history, &attempt.observation);
    bool is_in_play = ok && trial->status == STATUS_OK && !race->fixed_samples;
    bool leads = is_in_play && history_would_lead(race->history, &attempt.observation);
    if (leads)
        ok = retime(&attempt, error);
    if (is_in_play && ok)
        ok = guard_probes_run(&race->guard_probes, subject, leads, &attempt.observation, trial, error);
    if (trial->status == STATUS_OK && !is_complete)
        trial_fail(trial, STATUS_DROPPED, "too slow to be worth the costly workloads", NULL);
    observation_free(&attempt.observation);
    free(attempt.measurement_of);
    return ok;
}

/* Wrong output stands whatever else the GPU was doing. */
static bool is_spoiled(struct race *race, const struct trial *trial, double began) {
    struct gpu_context *context = race->session->context;
    if (trial->status == STATUS_WRONG || trial->status == STATUS_FAULT)
        return false;
    return monitor_repeats(&context->monitor, context->pool, began) ||
           (race->references.has_drifted && monitor_affords(&context->monitor, began));
}

bool race_candidate(struct race *race, const struct subject *subject, const struct policy *policy,
                    struct trial *trial, struct error *error) {
    for (int repeats = 0;; repeats++) {
        struct trial result = trial_copy(trial);
        struct error cause = {0};
        double began = monitor_begin(&race->session->context->monitor);
        race->references.has_drifted = false;
        run_attempt(race, subject, policy, &result, &cause);
        if (repeats) /* It has timed the default afresh on every workload. */
            monitor_charge(&race->session->context->monitor, began);
        if (repeats == MOST_REPEATS || !is_spoiled(race, &result, began)) {
            trial_free(trial);
            *trial = result;
            return error_adopt(error, &cause);
        }
        trial_free(&result);
        references_forget(&race->references);
    }
}
