#include "tuner/measure/target_session.h"

#include "tuner/measure/worker.h"
#include "tuner/stats/score.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>

/* Seconds for each workload. The baseline only sets time-outs and shares of effort, so a rough figure will
 * do. */
static const double baseline_budget = 0.005;

/* All that decides what is called, and on what. */
static bool hash_adapter(const struct target_session *session, struct hash *hash, struct error *error) {
    const struct space *space = session->target->space;
    hash_add_source(hash, space->adapter);
    if (space->own_header)
        hash_add_source(hash, space->own_header);
    for (size_t i = 0; i < space->alias_count; i++)
        hash_add(hash, space->aliases[i].cpp);
    const char *const texts[] = {space->requirement, space->function.calls, session->target->type->cpp};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        hash_add(hash, texts[i] ? texts[i] : "");
    return suite_hash_files(session->suite, session->target, hash, error);
}

static void describe_study(struct target_session *session, struct hash adapter) {
    const struct space *space = session->target->space;
    const struct gpu_context *context = session->context;
    session->study = (struct study){
        .algorithm = xstrdup(space->name),
        .type = xstrdup(session->target->type->name),
        .offset_type = xstrdup(session->target->offset->name),
        .operation = xstrdup(space->operation),
        .arch = session->target->arch,
        .origin = ORIGIN_MEASURED,
        .axes = suite_axes_text(session->suite, space),
        .gpu_uuid = xstrdup(context->device.uuid),
        .gpu_name = xstrdup(context->device.name),
        .peak_bandwidth = context->device.peak_bandwidth,
        .driver = xstrdup(context->device.driver),
        .compiler = xstrdup(context->toolkit.version),
        .cccl_version = xstrdup(context->cccl.version),
        .cccl_hash = xstrdup(context->cccl.hash.hex),
        .adapter_hash = xstrdup(adapter.hex),
        .default_policy = policy_text(space, &session->builder.default_policy),
    };
}

bool session_run_default(struct target_session *session, struct batch batch, struct outcome *outcome,
                         struct error *error) {
    batch.subject = &session->gpu.default_subject;
    if (!gpu_run(&session->gpu, &batch, outcome, error))
        return false;
    return outcome->status == STATUS_OK || outcome->status == STATUS_SKIPPED ||
           FAIL(error, EXIT_FINDING, "CUB's default fails its check (%s): %s", status_names[outcome->status],
                outcome->reason);
}

static void note_traffic(struct target_session *session, const struct workload *workload,
                         const struct measurement *measurement) {
    size_t size_axis = session->target->space->size_axis;
    const struct numbers *sizes = &session->suite->axes[size_axis];
    double items = workload->values[size_axis];
    double bytes = (double)measurement->traffic_bytes;
    if (items < sizes->items[sizes->count - 1] || bytes <= 0)
        return;
    double bandwidth = bytes / measurement->seconds;
    session->least_bandwidth =
        session->least_bandwidth > 0 ? fmin(session->least_bandwidth, bandwidth) : bandwidth;
    session->most_items =
        fmin(session->most_items, items * device_memory(session->context->device.uuid).total / (2 * bytes));
}

static bool time_default(struct target_session *session, size_t index, struct trial *trial,
                         struct batch *fullest, struct error *error) {
    struct batch batch = {
        .workload = session->suite->workloads[index], .keep = true, .untimed = 1, .timed = 1};
    struct outcome outcome;
    bool ok = session_run_default(session, batch, &outcome, error);
    if (ok && outcome.status == STATUS_OK) {
        /* The first also waits for the worker. */
        double preparing = index ? outcome.preparing_seconds : 0;
        session->renewal_seconds +=
            preparing > COSTLY_WORKLOAD_SECONDS ? preparing / COSTLY_WORKLOAD_PASSES : preparing;
        batch.timed = runs_within(baseline_budget, outcome.samples.items[0]);
        batch.untimed = 0;
        outcome_free(&outcome);
        ok = session_run_default(session, batch, &outcome, error);
    }
    session->default_seconds[index] = NAN;
    if (ok && outcome.status == STATUS_OK) {
        struct measurement *measurement = APPEND(trial->measurements, trial->measurement_count);
        measurement->workload = workload_name(session->target->space, &batch.workload);
        measurement_add(measurement, &outcome, false);
        measurement_add(measurement, &outcome, true);
        measurement_summarise(measurement);
        session->default_seconds[index] = measurement->seconds;
        note_traffic(session, &batch.workload, measurement);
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
static bool test_check(struct target_session *session, const struct batch *fullest, struct trial *trial,
                       struct error *error) {
    struct batch batch = {&session->gpu.default_subject, fullest->workload, .keep = true, .untimed = 1};
    for (batch.sabotage = 1; batch.sabotage <= fullest->sabotage && !error->status; batch.sabotage++) {
        struct outcome outcome;
        if (gpu_run(&session->gpu, &batch, &outcome, error) && outcome.status != STATUS_WRONG)
            error_set(error, EXIT_BAD_INPUT,
                      "%s: the check passes a corrupted output, so it can't be trusted",
                      session->target->space->path);
        outcome_free(&outcome);
    }
    trial->checks = xformat("corruption caught in %d of %d outputs", fullest->sabotage, fullest->sabotage);
    return !error->status;
}

static bool time_baseline(struct target_session *session, struct error *error) {
    struct trial trial =
        trial_new(STAGE_BASELINE, KIND_POLICY, ROUTE_NVCC, xstrdup(session->study.default_policy));
    build_into_trial(session->builder.fixture, "", &trial);
    session->default_seconds = xcalloc(session->suite->count, sizeof *session->default_seconds);
    struct batch fullest = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < session->suite->count; i++)
        ok = time_default(session, i, &trial, &fullest, error);
    session->baseline_seconds = session_clock(session);
    ok = ok && test_check(session, &fullest, &trial, error) && session_store(session, &trial, error) &&
         (trial.measurement_count || FAIL(error, EXIT_ENVIRONMENT, "no workload fits in the GPU's memory"));
    trial_free(&trial);
    return ok;
}

bool session_open(struct target_session *session, struct gpu_context *context, const struct target *target,
                  const struct suite *suite, enum route route, struct run run, struct error *error) {
    *session = (struct target_session){.context = context,
                                       .target = target,
                                       .suite = suite,
                                       .route = route,
                                       .run = run,
                                       .most_items = INFINITY};
    struct hash adapter = {0};
    if (!hash_adapter(session, &adapter, error) ||
        !builder_open_route(&session->builder, context->pool, target, &session->route,
                            builder_needs_of(route), error))
        return false;
    describe_study(session, adapter);
    session->run.space_text = target->space->text;
    if (!db_begin_run(context->db, &session->study, &session->run, error))
        return false;
    /* With the run's number in the seed, a repeated command sees data of its own. */
    context->monitor.device = &context->device;
    context->monitor.turns = &context->turns;
    gpu_init(&session->gpu, &session->builder, &context->monitor,
             (uint64_t)session->run.seed * 1000003 + (uint64_t)session->run.id);
    return time_baseline(session, error);
}

void session_close(struct target_session *session) {
    gpu_close(&session->gpu);
    builder_close(&session->builder);
    study_free(&session->study);
    free(session->default_seconds);
    *session = (struct target_session){0};
}

double session_clock(const struct target_session *session) {
    return seat_seconds(&session->gpu.seat);
}

bool session_await(struct target_session *session, const struct build *build, struct error *error) {
    if (!build->done)
        seat_leave(&session->gpu.seat);
    return pool_await(session->context->pool, build, error) && pool_is_sound(session->context->pool, error);
}

double session_expected_seconds(const struct target_session *session, const struct workload *workload) {
    const struct space *space = session->target->space;
    double nearest = INFINITY;
    double least = INFINITY;
    double seconds = 0;
    for (size_t i = 0; i < session->suite->count; i++) {
        const double *known = session->suite->workloads[i].values;
        double distance = 0;
        for (size_t axis = 0; axis < space->axis_count; axis++)
            distance += fabs(log((workload->values[axis] + 1) / (known[axis] + 1)));
        if (distance < nearest && !isnan(session->default_seconds[i])) {
            nearest = distance;
            seconds =
                session->default_seconds[i] * workload->values[space->size_axis] / known[space->size_axis];
        }
        least = fmin(least, session->default_seconds[i]);
    }
    return fmax(seconds, least);
}

bool session_store(struct target_session *session, struct trial *trial, struct error *error) {
    trial_set_score(trial, session->target->space, session->suite);
    return db_add_trial(session->context->db, &session->run, trial, error);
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
