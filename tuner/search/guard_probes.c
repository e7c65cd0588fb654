#include "tuner/search/guard_probes.h"

#include "tuner/search/guard_margins.h"
#include "tuner/space/guard_inputs.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIXED_PROBES = 4,   /* In each cell, with several guards at once. */
    FEWEST_PROBES = 48, /* With few cells, each gets more. */
    FAR_PROBES = 32,    /* Of any size, for a policy that might serve all inputs. */
    MOST_TRIES = 20,
};

static const double longest_probe = GUARDED_CELL_SECONDS / 2;
static const double reference_lifetime = 10;

struct probe {
    struct workload input;
    size_t cell;
    struct outcome reference; /* The default's. It has no samples before the probe is first used. */
    double taken_at;
};

static bool add_probe(struct guard_probes *probes, const struct guard_source *source, struct workload input,
                      size_t cell) {
    bool is_fit = guard_input_suits(source, &input) && guard_cell_of(probes->history, &input) == cell &&
                  suite_find(source->suite, &input) == source->suite->count;
    for (size_t i = 0; i < probes->count; i++)
        is_fit &= !workload_equal(&probes->items[i].input, &input);
    if (is_fit)
        *APPEND(probes->items, probes->count) = (struct probe){.input = input, .cell = cell};
    return is_fit;
}

/* One of the cell's workloads with its sizes off the tile. All probes stay in the GPU's memory, so large ones
 * are cut down. */
static bool draw_in_cell(const struct guard_probes *probes, struct guard_source *source, size_t cell,
                         struct workload *input) {
    const struct space *space = source->target->space;
    size_t seen = 0;
    for (size_t i = 0; i < source->suite->count; i++)
        if (probes->history->cells[i] == cell &&
            probes->session->default_seconds[i] <= GUARDED_CELL_SECONDS &&
            rng_below(&source->rng, ++seen) == 0)
            *input = source->suite->workloads[i];
    if (!seen)
        return false;
    if (input->values[space->size_axis] > 0x1p25)
        input->values[space->size_axis] /= 3;
    for (size_t axis = 0; axis < space->axis_count; axis++) {
        if (axis == space->size_axis) {
            guard_input_jitter(source, axis, 1.25, input);
        } else if (space->axes[axis].argument && !guard_input_is_special(source, axis, input)) {
            /* Within the eighth below, the least that a rule can cover. */
            input->values[axis] *= 15.0 / 16;
            guard_input_jitter(source, axis, 1.06, input);
        }
    }
    return true;
}

static void add_cell_probes(struct guard_probes *probes, struct guard_source *source, size_t cell) {
    size_t guards = source->target->space->guard_count;
    size_t wanted =
        (size_t)fmax((double)(guards + MIXED_PROBES), FEWEST_PROBES / (double)probes->history->cell_count);
    for (size_t turn = 0; turn < wanted; turn++) {
        struct workload input = {0};
        for (int attempt = 0; attempt < MOST_TRIES && draw_in_cell(probes, source, cell, &input); attempt++) {
            for (size_t mixed = 0; turn >= guards && mixed < 3; mixed++)
                guard_input_apply(source, rng_below(&source->rng, guards), &input);
            if (turn < guards)
                guard_input_apply(source, turn, &input);
            if (add_probe(probes, source, input, cell))
                break;
        }
    }
}

void guard_probes_init(struct guard_probes *probes, struct target_session *session,
                       const struct history *history) {
    struct guard_source source = {
        session->target, session->suite, history->limits.guards, {session->gpu.seed}};
    struct workload input;
    *probes = (struct guard_probes){.session = session, .history = history, .began = now()};
    if (!source.guards)
        return;
    for (size_t cell = 0; cell < history->cell_count; cell++)
        add_cell_probes(probes, &source, cell);
    for (int turn = 0, added = 0; turn < MOST_TRIES * FAR_PROBES && added < FAR_PROBES; turn++)
        added += guard_input_draw(&source, &input) &&
                 session_expected_seconds(session, &input) < longest_probe / 4 &&
                 add_probe(probes, &source, input, history->cell_count);
}

void guard_probes_free(struct guard_probes *probes) {
    for (size_t i = 0; i < probes->count; i++)
        outcome_free(&probes->items[i].reference);
    free(probes->items);
    *probes = (struct guard_probes){0};
}

static struct batch batch_for(const struct probe *probe, const struct subject *subject) {
    bool is_known = probe->reference.samples.count;
    double seconds = is_known ? samples_centre(&probe->reference.samples) : 0;
    return (struct batch){subject,
                          probe->input,
                          .keep = is_known,
                          .untimed = seconds < 100e-6,
                          .timed = is_known ? runs_within(600e-6, seconds) : 1,
                          .expected_seconds = is_known ? fmax(seconds, 0.01) : 0,
                          .is_optional = true};
}

static bool is_usable(const struct probe *probe) {
    return probe->reference.status == STATUS_OK &&
           (!probe->reference.samples.count || samples_centre(&probe->reference.samples) <= longest_probe);
}

/* The first run only finds out how long the default takes. */
static bool time_default(struct guard_probes *probes, struct probe *probe, struct error *error) {
    struct gpu *gpu = &probes->session->gpu;
    for (int runs = probe->reference.samples.count ? 1 : 2; runs && is_usable(probe) && !error->status;
         runs--) {
        const struct batch batch = batch_for(probe, &gpu->default_subject);
        outcome_free(&probe->reference);
        gpu_run(gpu, &batch, &probe->reference, error);
    }
    probe->taken_at = now();
    return !error->status;
}

static void add_timing(struct guard_probes *probes, struct probe *probe, const struct subject *subject,
                       struct measurement *measurement, struct trial *trial, struct error *error) {
    const struct batch batch = batch_for(probe, subject);
    struct outcome outcome = {0};
    if (is_usable(probe) && gpu_run(&probes->session->gpu, &batch, &outcome, error) &&
        outcome.status == STATUS_OK) {
        measurement_add(measurement, &probe->reference, true);
        measurement_add(measurement, &outcome, false);
        measurement_summarise(measurement);
    } else if (outcome.status > STATUS_SKIPPED || outcome.is_inconclusive) {
        trial_fail(trial, outcome.status, outcome.reason, outcome.log);
    }
    outcome_free(&outcome);
}

/* Returns whether the candidate loses. A narrow loss is timed twice more, beside a fresh default. */
static bool loses_on(struct guard_probes *probes, struct probe *probe, const struct subject *subject,
                     struct observation *observation, struct trial *trial, struct error *error) {
    const double clear_loss = -0.15;
    struct measurement measurement = {0};
    double margin = 0;
    for (int timing = 0; timing < 3 && !error->status && trial->status == STATUS_OK; timing++) {
        if ((timing || now() - probe->taken_at > reference_lifetime) && !time_default(probes, probe, error))
            break;
        add_timing(probes, probe, subject, &measurement, trial, error);
        margin =
            measurement.samples.count ? guard_margin(probes->history, &probe->input, measurement.speedup) : 0;
        if (margin >= 0 || margin < clear_loss)
            break;
    }
    if (measurement.samples.count) {
        measurement.workload = workload_name(probes->session->target->space, &probe->input);
        *APPEND(trial->measurements, trial->measurement_count) = measurement;
        guard_margins_add(probes->history, observation, &probe->input, measurement.speedup);
    }
    return margin < -GUARD_NOISE;
}

/* Marks the cells in which the candidate gains and, unless it leads a goal, rivals the best that holds. */
static void mark_cells(const struct history *history, const struct observation *observation, bool leads,
                       bool *wanted) {
    const double rivals = 0.85;
    double *own = xcalloc(history->cell_count, sizeof *own);
    double *other = xcalloc(history->cell_count, sizeof *other);
    double *best = xcalloc(history->cell_count, sizeof *best);
    for (size_t i = 0; !leads && i < history->count; i++) {
        history_cell_gains(history, &history->items[i], other);
        for (size_t cell = 0; cell < history->cell_count; cell++)
            best[cell] = fmax(best[cell], other[cell]);
    }
    history_cell_gains(history, observation, own);
    for (size_t cell = 0; history->aims.max_policies > 1 && cell < history->cell_count; cell++)
        wanted[history->guard_cells[cell]] |=
            own[cell] / guard_trust(history, observation, cell) > rivals * best[cell];
    free(own);
    free(other);
    free(best);
}

bool guard_probes_run(struct guard_probes *probes, const struct subject *subject, bool leads,
                      struct observation *observation, struct trial *trial, struct error *error) {
    const double most_of_the_time = 0.35; /* For candidates that lead no goal. */
    const struct history *history = probes->history;
    const struct goal plain = {.weights = history->goals[0].weights,
                               .max_regression = history->aims.max_regression};
    double start = now();
    if (!probes->count || (!leads && probes->seconds > most_of_the_time * (start - probes->began)))
        return true;
    bool *wanted = xcalloc(history->cell_count + 1, sizeof *wanted);
    bool serves_all = leads && history_leads(history, observation, &plain);
    mark_cells(history, observation, leads, wanted);
    for (size_t i = 0; i < probes->count && !error->status && trial->status == STATUS_OK; i++) {
        struct probe probe = probes->items[i];
        bool loses = (serves_all || wanted[probe.cell]) && is_usable(&probe) &&
                     loses_on(probes, &probe, subject, observation, trial, error);
        if (loses) {
            memmove(probes->items + 1, probes->items, i * sizeof probe);
            serves_all = wanted[probe.cell] = false;
        }
        probes->items[loses ? 0 : i] = probe;
    }
    free(wanted);
    probes->seconds += now() - start;
    return !error->status;
}
