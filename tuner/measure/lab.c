#include "tuner/measure/lab.h"

#include "tuner/stats/score.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>

/* Seconds for each workload. The baseline only sets time-outs and shares of effort, so a rough figure will
 * do. */
static const double baseline_budget = 0.005;

/* All that decides what is called, and on what. */
static bool hash_adapter(const struct lab *lab, struct hash *hash, struct error *error) {
    const struct space *space = lab->target->space;
    hash_add_source(hash, space->adapter);
    if (space->own_header)
        hash_add_source(hash, space->own_header);
    for (size_t i = 0; i < space->alias_count; i++)
        hash_add(hash, space->aliases[i].cpp);
    const char *const texts[] = {space->requirement, space->function.calls, lab->target->type->cpp};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        hash_add(hash, texts[i] ? texts[i] : "");
    return suite_hash_files(lab->suite, lab->target, hash, error);
}

static void describe_study(struct lab *lab, struct hash adapter) {
    const struct space *space = lab->target->space;
    const struct site *site = lab->site;
    lab->study = (struct study){
        .algorithm = xstrdup(space->name),
        .type = xstrdup(lab->target->type->name),
        .offset_type = xstrdup(lab->target->offset->name),
        .operation = xstrdup(space->operation),
        .arch = lab->target->arch,
        .origin = ORIGIN_MEASURED,
        .axes = suite_axes_text(lab->suite, space),
        .gpu_uuid = xstrdup(site->device.uuid),
        .gpu_name = xstrdup(site->device.name),
        .peak_bandwidth = site->device.peak_bandwidth,
        .driver = xstrdup(site->device.driver),
        .compiler = xstrdup(site->toolkit.version),
        .cccl_version = xstrdup(site->cccl.version),
        .cccl_hash = xstrdup(site->cccl.hash.hex),
        .adapter_hash = xstrdup(adapter.hex),
        .default_policy = policy_text(space, &lab->builder.default_policy),
    };
}

bool lab_run_default(struct lab *lab, struct batch batch, struct outcome *outcome, struct error *error) {
    batch.subject = &lab->gpu.default_subject;
    if (!gpu_run(&lab->gpu, &batch, outcome, error))
        return false;
    return outcome->status == STATUS_OK || outcome->status == STATUS_SKIPPED ||
           FAIL(error, EXIT_FINDING, "CUB's default fails its check (%s): %s", status_names[outcome->status],
                outcome->reason);
}

static bool time_default(struct lab *lab, size_t index, struct trial *trial, struct batch *fullest,
                         struct error *error) {
    struct batch batch = {.workload = lab->suite->workloads[index], .keep = true, .untimed = 1, .timed = 1};
    struct outcome outcome;
    bool ok = lab_run_default(lab, batch, &outcome, error);
    if (ok && outcome.status == STATUS_OK) {
        batch.timed = runs_within(baseline_budget, outcome.samples.items[0]);
        batch.untimed = 0;
        outcome_free(&outcome);
        ok = lab_run_default(lab, batch, &outcome, error);
    }
    lab->default_seconds[index] = NAN;
    if (ok && outcome.status == STATUS_OK) {
        struct measurement *measurement = APPEND(trial->measurements, trial->measurement_count);
        measurement->workload = workload_name(lab->target->space, &batch.workload);
        measurement_add(measurement, &outcome, false);
        measurement_add(measurement, &outcome, true);
        measurement_summarise(measurement);
        lab->default_seconds[index] = measurement->seconds;
        if (outcome.outputs > fullest->sabotage)
            *fullest = (struct batch){.workload = batch.workload, .sabotage = outcome.outputs};
    } else if (ok) {
        note("skipping a workload: %s", outcome.reason);
        char *reasons = xformat("%s%sskipped: %s", trial->reason ? trial->reason : "",
                                trial->reason ? "; " : "", outcome.reason);
        free(trial->reason);
        trial->reason = reasons;
    }
    outcome_free(&outcome);
    return ok;
}

/* A check that can't fail proves nothing. Each output of the first workload that has the most is damaged in
 * turn. */
static bool test_check(struct lab *lab, const struct batch *fullest, struct trial *trial,
                       struct error *error) {
    struct batch batch = {&lab->gpu.default_subject, fullest->workload, .keep = true, .untimed = 1};
    for (batch.sabotage = 1; batch.sabotage <= fullest->sabotage && !error->status; batch.sabotage++) {
        struct outcome outcome;
        if (gpu_run(&lab->gpu, &batch, &outcome, error) && outcome.status != STATUS_WRONG)
            error_set(error, EXIT_BAD_INPUT,
                      "%s: the check passes a corrupted output, so it can't be trusted",
                      lab->target->space->path);
        outcome_free(&outcome);
    }
    trial->checks = xformat("corruption caught in %d of %d outputs", fullest->sabotage, fullest->sabotage);
    return !error->status;
}

static bool time_baseline(struct lab *lab, struct error *error) {
    struct trial trial =
        trial_new(STAGE_BASELINE, KIND_POLICY, ROUTE_NVCC, xstrdup(lab->study.default_policy));
    build_into_trial(lab->builder.fixture, "", &trial);
    lab->default_seconds = xcalloc(lab->suite->count, sizeof *lab->default_seconds);
    double start = now();
    struct batch fullest = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < lab->suite->count; i++) {
        ok = time_default(lab, i, &trial, &fullest, error);
        lab->startup_seconds = i ? lab->startup_seconds : now() - start;
    }
    lab->baseline_seconds = now() - start;
    ok = ok && test_check(lab, &fullest, &trial, error) && lab_store(lab, &trial, error) &&
         (trial.measurement_count || FAIL(error, EXIT_ENVIRONMENT, "no workload fits in the GPU's memory"));
    trial_free(&trial);
    return ok;
}

bool lab_open(struct lab *lab, struct site *site, const struct target *target, const struct suite *suite,
              enum route route, struct run run, struct error *error) {
    *lab = (struct lab){.site = site, .target = target, .suite = suite, .route = route, .run = run};
    struct hash adapter = {0};
    if (!hash_adapter(lab, &adapter, error) ||
        !builder_open(&lab->builder, site->pool, target, builder_needs_of(route), error))
        return false;
    describe_study(lab, adapter);
    lab->run.space_text = target->space->text;
    if (!db_begin_run(site->db, &lab->study, &lab->run, error))
        return false;
    /* With the run's number in the seed, a repeated command sees data of its own. */
    site->watch.device = &site->device;
    gpu_init(&lab->gpu, &lab->builder, &site->watch,
             (uint64_t)lab->run.seed * 1000003 + (uint64_t)lab->run.id);
    return time_baseline(lab, error);
}

void lab_close(struct lab *lab) {
    gpu_close(&lab->gpu);
    builder_close(&lab->builder);
    study_free(&lab->study);
    free(lab->default_seconds);
    *lab = (struct lab){0};
}

double lab_expected_seconds(const struct lab *lab, const struct workload *workload) {
    const struct space *space = lab->target->space;
    double nearest = INFINITY;
    double least = INFINITY;
    double seconds = 0;
    for (size_t i = 0; i < lab->suite->count; i++) {
        const double *known = lab->suite->workloads[i].values;
        double distance = 0;
        for (size_t axis = 0; axis < space->axis_count; axis++)
            distance += fabs(log((workload->values[axis] + 1) / (known[axis] + 1)));
        if (distance < nearest && !isnan(lab->default_seconds[i])) {
            nearest = distance;
            seconds = lab->default_seconds[i] * workload->values[space->size_axis] / known[space->size_axis];
        }
        least = fmin(least, lab->default_seconds[i]);
    }
    return fmax(seconds, least);
}

bool lab_store(struct lab *lab, struct trial *trial, struct error *error) {
    trial_set_score(trial, lab->target->space, lab->suite);
    return db_add_trial(lab->site->db, &lab->run, trial, error);
}

void measurement_add(struct measurement *measurement, const struct outcome *outcome, bool is_default) {
    samples_add(is_default ? &measurement->default_samples : &measurement->samples, &outcome->samples);
    *(is_default ? &measurement->default_temp_bytes : &measurement->temp_bytes) = outcome->temp_bytes;
    measurement->traffic_bytes = outcome->traffic_bytes;
    measurement->throttle |= outcome->conditions.throttle;
    if (outcome->conditions.other_processes > measurement->other_processes)
        measurement->other_processes = outcome->conditions.other_processes;
    if (outcome->conditions.sm_mhz &&
        (!measurement->clock_mhz || outcome->conditions.sm_mhz < measurement->clock_mhz))
        measurement->clock_mhz = outcome->conditions.sm_mhz;
}

void measurement_summarise(struct measurement *measurement) {
    measurement->seconds = samples_centre(&measurement->samples);
    measurement->default_seconds = samples_centre(&measurement->default_samples);
    measurement->speedup = measurement->default_seconds / measurement->seconds;
    measurement->low = measurement->high = NAN;
}
