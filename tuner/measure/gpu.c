#include "tuner/measure/gpu.h"

#include "tuner/base/files.h"
#include "tuner/base/rng.h"
#include "tuner/base/time_use.h"
#include "tuner/space/axes.h"
#include "tuner/space/values.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

enum {
    SETUP_SECONDS = 120, /* Starting a worker and making a workload: seconds, but far more on a busy host. */
    /* The worker times out each run itself. This deadline is only for a worker that is stuck, and so need not
     * grow with hundreds of runs that each take a two-hundredth of their time-out. */
    MOST_TIMEOUTS = 20,
};

/* The worst sound policies are some tens of times slower than the default, so 200 times is a hang. Under half
 * a second, the host's own pauses could pass for one. */
static const double hang_factor = 200;
static const double least_timeout = 0.5;
static const double blind_timeout = 20; /* Before the default has been timed. */

static const char busy_gpu[] = "the GPU was shared or throttled";

static const enum status status_of_outcome[] = {
    [CUBTUNE_OK] = STATUS_OK,
    [CUBTUNE_WRONG] = STATUS_WRONG,
    [CUBTUNE_LAUNCH_ERROR] = STATUS_LAUNCH_ERROR,
    [CUBTUNE_NO_MEMORY] = STATUS_SKIPPED,
    [CUBTUNE_FAULT] = STATUS_FAULT,
    [CUBTUNE_HANG] = STATUS_HANG,
};

/* Checking reads the output once more, and flushing L2 and launching cost the same for any run. */
double cost_of_run(double run_seconds) {
    return 1.3 * run_seconds + 80e-6;
}

int runs_within(double budget, double run_seconds) {
    int runs = (int)fmax(1, budget / cost_of_run(run_seconds));
    return runs < 4 ? runs : runs / 4 * 4;
}

void gpu_init(struct gpu *gpu, const struct builder *builder, struct disturbance_monitor *monitor,
              uint64_t seed) {
    *gpu = (struct gpu){.builder = builder,
                        .monitor = monitor,
                        .default_subject.library = builder->fixture->path,
                        .seed = seed,
                        .seat = {.turns = monitor->turns, .pool = builder->pool}};
    gpu_renew(gpu);
}

void gpu_renew(struct gpu *gpu) {
    gpu->seed = rng_next(&(struct rng){gpu->seed}) >> 1U;
}

void gpu_restart(struct gpu *gpu) {
    seat_close(&gpu->seat);
    gpu_renew(gpu);
}

void gpu_close(struct gpu *gpu) {
    seat_close(&gpu->seat);
}

struct subject gpu_subject(const struct gpu *gpu, const struct build *build, enum route route,
                           const struct policy *policy) {
    if (route == ROUTE_NVCC)
        return (struct subject){.library = build->path, .selector = build->selector};
    return (struct subject){gpu->builder->host->path, build->path, *policy, build->selector};
}

static double run_timeout(const struct batch *batch) {
    return batch->expected_seconds > 0 ? fmax(least_timeout, hang_factor * batch->expected_seconds)
                                       : blind_timeout;
}

json_t *gpu_request(const struct gpu *gpu, const struct batch *batch) {
    const struct space *space = gpu->builder->target->space;
    const struct subject *subject = batch->subject;
    json_t *axes = json_object();
    json_t *values = json_array();
    for (const struct axis *axis = space->axes; axis <= space->axes + data_axis(space); axis++) {
        double value = batch->workload.values[axis - space->axes];
        bool is_named = axis->names.count > 0;
        json_object_set_new(axes, axis->name,
                            json_pack("[f, o, o]", value,
                                      json_text(is_named ? axis->names.items[(size_t)value] : ""),
                                      json_text(is_named ? axis->files.items[(size_t)value] : "")));
    }
    for (size_t i = 0; subject->cubin && i < space->parameter_count; i++) {
        int64_t value = subject->policy.values[i];
        if (space->parameters[i].kind == PARAMETER_ENUMERATION)
            value = (int64_t)parameter_position(&space->parameters[i], value);
        json_array_append_new(values, json_integer(value == INACTIVE ? 0 : value));
    }
    json_t *entry = subject->selector && !subject->cubin ? json_sprintf("%s_subject", subject->selector)
                                                         : json_string("cubtune_get_subject");
    bool is_warm = batch->workload.values[builtin_axis(space, AXIS_CACHE)] != USUAL_VALUE;
    bool is_misaligned = batch->workload.values[builtin_axis(space, AXIS_POINTERS)] != USUAL_VALUE;
    return json_pack(
        "{s:b, s:b, s:b, s:b, s:i, s:o, s:s?, s:o, s:I, s:o, s:o, s:o, s:o, s:i, s:b, s:i, s:i, s:f, s:b}",
        "recurs", batch->recurs, "is_crowded", seat_others_hold_memory(&gpu->seat), "warm", is_warm, "grids",
        batch->wants_grids, "sabotage", batch->sabotage, "entry", entry, "selector", subject->selector,
        "fixture", json_text(gpu->builder->fixture->path), "seed", (json_int_t)gpu->seed, "library",
        json_text(subject->library), "cubin", json_text(subject->cubin), "values", values, "axes", axes,
        "misalign", batch->misalign + is_misaligned, "keep", batch->keep, "untimed", batch->untimed, "timed",
        batch->timed, "timeout", run_timeout(batch), "trace", batch->trace);
}

/* The worker sees one GPU: the chosen one among those that this process sees. */
static char *visible_device_setting(int index) {
    const char *inherited = getenv("CUDA_VISIBLE_DEVICES");
    struct strings visible = {0};
    strings_split(&visible, inherited ? inherited : "", ",");
    char *setting = (size_t)index < visible.count ? xformat("CUDA_VISIBLE_DEVICES=%s", visible.items[index])
                                                  : xformat("CUDA_VISIBLE_DEVICES=%d", index);
    strings_free(&visible);
    return setting;
}

bool gpu_start_worker(const struct gpu *gpu, struct process *process, struct strings *prefix,
                      struct command command, struct error *error) {
    char *visible = visible_device_setting(gpu->monitor->device->index);
    /* Lazy loading would put a module's load into its first timed run. Under another program nothing is
     * timed. */
    const char *loading = prefix->count ? "CUDA_MODULE_LOADING=LAZY" : "CUDA_MODULE_LOADING=EAGER";
    const char *const environment[] = {visible, loading, "CUDA_LAUNCH_BLOCKING=0", NULL};
    strings_add(prefix, own_executable());
    strings_add(prefix, "__worker");
    command.arguments = prefix;
    command.environment = environment;
    bool ok = process_start(process, &command, error);
    strings_free(prefix);
    free(visible);
    return ok;
}

static bool is_crash(const struct outcome *outcome) {
    return outcome->status == STATUS_FAULT || outcome->status == STATUS_HANG;
}

static void describe_loss(struct gpu *gpu, bool timed_out, struct outcome *outcome) {
    if (timed_out)
        process_stop(&gpu->seat.worker);
    else
        outcome->wait_status = process_wait(&gpu->seat.worker);
    char *ending = describe_wait_status(outcome->wait_status);
    outcome->status = timed_out ? STATUS_HANG : STATUS_FAULT;
    snprintf(outcome->reason, sizeof outcome->reason, "the worker %s",
             timed_out ? "stopped answering" : ending);
    free(ending);
}

/* Returns whether the failure, if any, came before the subject ran. */
static bool read_reply(const json_t *reply, struct outcome *outcome) {
    const json_t *samples = json_object_get(reply, "samples");
    size_t code = (size_t)json_integer_value(json_object_get(reply, "outcome"));
    outcome->status = code < COUNT_OF(status_of_outcome) ? status_of_outcome[code] : STATUS_FAULT;
    snprintf(outcome->reason, sizeof outcome->reason, "%s", json_member_text(reply, "reason"));
    /* An event can't tell times under one tick from zero. */
    for (size_t i = 0; i < json_array_size(samples); i++)
        *APPEND(outcome->samples.items, outcome->samples.count) =
            (float)fmax(json_number_value(json_array_get(samples, i)), 1e-8);
    outcome->temp_bytes = json_integer_value(json_object_get(reply, "temp_bytes"));
    outcome->traffic_bytes = json_integer_value(json_object_get(reply, "traffic_bytes"));
    outcome->grids = xstrdup(json_member_text(reply, "grids"));
    outcome->outputs = (int)json_integer_value(json_object_get(reply, "outputs"));
    outcome->launches = json_integer_value(json_object_get(reply, "launches"));
    return json_is_true(json_object_get(reply, "in_setup"));
}

static bool converse(struct gpu *gpu, const struct batch *batch, struct outcome *outcome) {
    double deadline =
        now() + SETUP_SECONDS + run_timeout(batch) * fmin(batch->untimed + batch->timed, MOST_TIMEOUTS);
    json_t *reply = NULL;
    enum receipt receipt = NOTHING_YET;
    double start = now();
    enum activity before = activity_begin_run();
    process_send(&gpu->seat.worker, gpu_request(gpu, batch));
    outcome->conditions = monitor_read(gpu->monitor);
    while ((receipt = process_receive(&gpu->seat.worker, &reply)) == NOTHING_YET && now() < deadline)
        pool_pump(gpu->builder->pool, gpu->seat.worker.socket, POLL_SECONDS);
    if (receipt == RECEIVED)
        outcome->preparing_seconds = json_number_value(json_object_get(reply, "ready_at")) - start;
    activity_reassign(ACTIVITY_PREPARING, outcome->preparing_seconds);
    gpu->seat.holds_memory = true;
    activity_begin(before);
    if (receipt != RECEIVED) {
        outcome->conditions = monitor_read_now(gpu->monitor);
        describe_loss(gpu, receipt == NOTHING_YET, outcome);
        return false;
    }
    bool in_setup = read_reply(reply, outcome);
    json_decref(reply);
    if (is_crash(outcome))
        outcome->conditions = monitor_read_now(gpu->monitor);
    return in_setup;
}

static struct batch one_run_of_default(const struct gpu *gpu, struct batch batch) {
    batch.subject = &gpu->default_subject;
    batch.untimed = 1;
    batch.timed = batch.sabotage = 0;
    batch.trace = false;
    return batch;
}

/* A wild write may have damaged the input or the reference. Then even the default looks wrong. */
static bool fixture_is_intact(struct gpu *gpu, struct batch batch) {
    struct outcome check = {0};
    batch = one_run_of_default(gpu, batch);
    converse(gpu, &batch, &check);
    bool intact = check.status == STATUS_OK;
    outcome_free(&check);
    return intact;
}

/* The other targets' workers may hold the memory that it lacks, or a GPU that takes one process only. */
static bool converse_with_room(struct gpu *gpu, const struct batch *batch, const char *log,
                               struct outcome *outcome, struct error *error) {
    for (;; outcome_free(outcome)) {
        bool is_fresh = !gpu->seat.worker.pid;
        if (is_fresh &&
            !(file_write(log, "", 0, error) && gpu_start_worker(gpu, &gpu->seat.worker, &(struct strings){0},
                                                                (struct command){.log_path = log}, error)))
            return false;
        bool in_setup = converse(gpu, batch, outcome);
        bool is_locked_out = in_setup && is_fresh && outcome->status == STATUS_FAULT;
        if ((outcome->status != STATUS_SKIPPED && !is_locked_out) || !seat_make_room(&gpu->seat))
            return in_setup;
        if (is_fresh)
            process_stop(&gpu->seat.worker);
    }
}

static bool attempt(struct gpu *gpu, const struct batch *batch, struct outcome *outcome, bool *suspect,
                    struct error *error) {
    char *log = xformat("%s/worker-%d-%zu.log", pool_scratch(gpu->builder->pool), gpu->monitor->device->index,
                        gpu->seat.number);
    bool is_fresh = !gpu->seat.worker.pid;
    bool in_setup = converse_with_room(gpu, batch, log, outcome, error);
    bool ok = !error->status;
    if (in_setup && batch->is_optional && outcome->status == STATUS_LAUNCH_ERROR)
        outcome->status = STATUS_SKIPPED;
    if (ok && outcome->status != STATUS_OK) {
        struct error ignored = {0};
        char *name = workload_name(gpu->builder->target->space, &batch->workload);
        char *cause = xstrdup(outcome->reason);
        snprintf(outcome->reason, sizeof outcome->reason, "%s, at %s%s", cause, name,
                 batch->misalign ? " with misaligned pointers" : "");
        outcome->log = file_read(log, 1 << 16, NULL, &ignored);
        bool is_broken = (in_setup && outcome->status != STATUS_SKIPPED) ||
                         (outcome->status == STATUS_WRONG && !fixture_is_intact(gpu, *batch));
        *suspect = is_broken && !is_fresh;
        if (is_broken || is_crash(outcome))
            process_stop(&gpu->seat.worker);
        if (is_broken && in_setup && is_fresh)
            ok = FAIL(error, outcome->status == STATUS_LAUNCH_ERROR ? EXIT_BAD_INPUT : EXIT_ENVIRONMENT,
                      "can't measure: %s", outcome->reason);
        free(cause);
        free(name);
    }
    free(log);
    return ok;
}

static void leave_inconclusive(struct outcome *outcome, const char *doubt) {
    char *cause = xstrdup(outcome->reason);
    snprintf(outcome->reason, sizeof outcome->reason, "%.400s; %s, so it will be tried again", cause, doubt);
    outcome->status = STATUS_SKIPPED;
    outcome->is_inconclusive = true;
    free(cause);
}

/* Starts a fresh worker with a run of the default. Returns why a crash after that would prove nothing, or
 * null. The run also puts the worker among NVML's processes, without which another one is taken for it. */
static const char *prepare_repeat(struct gpu *gpu, const struct batch *batch, struct error *error) {
    const struct batch control = one_run_of_default(gpu, *batch);
    struct outcome outcome = {0};
    bool suspect = false;
    bool crashes = batch->subject != control.subject && attempt(gpu, &control, &outcome, &suspect, error) &&
                   is_crash(&outcome);
    outcome_free(&outcome);
    if (crashes)
        return "CUB's default failed there too";
    monitor_read_now(gpu->monitor);
    return monitor_await_quiet(gpu->monitor, gpu->builder->pool) ? NULL : busy_gpu;
}

static const char *doubt_about_repeat(const struct outcome *repeat) {
    if (is_disturbance(repeat->conditions.other_processes, repeat->conditions.throttle))
        return busy_gpu;
    /* SIGKILL is also how the kernel ends a process that takes all memory. */
    bool was_sent = was_ended_from_outside(repeat->wait_status) && WTERMSIG(repeat->wait_status) != SIGKILL;
    return was_sent ? "that signal came from outside" : NULL;
}

/* Replaces a crash by the outcome of a repeat. The cause may have been an earlier subject, another process on
 * the GPU, or a signal. */
static bool repeat_crash(struct gpu *gpu, const struct batch *batch, struct outcome *outcome,
                         struct error *error) {
    bool is_default = batch->subject == &gpu->default_subject;
    bool suspect = false;
    struct outcome repeat = {0};
    const char *doubt = stop_requested() ? NULL : prepare_repeat(gpu, batch, error);
    if (stop_requested())
        return FAIL(error, EXIT_FINDING, "stopped");
    bool ok = !error->status && attempt(gpu, batch, &repeat, &suspect, error);
    /* A kernel that faults now and then must not pass, even if it can't be barred. */
    if (ok && repeat.status == STATUS_OK && !is_default && outcome->status == STATUS_FAULT &&
        !was_ended_from_outside(outcome->wait_status)) {
        outcome_free(&repeat);
        leave_inconclusive(outcome, "that did not happen again in a fresh worker");
        return true;
    }
    outcome_free(outcome);
    *outcome = repeat;
    if (!ok || !is_crash(outcome))
        return ok;
    if (stop_requested())
        return FAIL(error, EXIT_FINDING, "stopped");
    doubt = doubt ? doubt : doubt_about_repeat(outcome);
    if (doubt && is_default)
        return FAIL(error, EXIT_ENVIRONMENT, "can't run CUB's default: %s; %s", outcome->reason, doubt);
    if (doubt)
        leave_inconclusive(outcome, doubt);
    return true;
}

bool gpu_run(struct gpu *gpu, const struct batch *batch, struct outcome *outcome, struct error *error) {
    bool suspect = false;
    *outcome = (struct outcome){0};
    seat_take(&gpu->seat);
    if (!attempt(gpu, batch, outcome, &suspect, error))
        return false;
    if (suspect) { /* An earlier subject may be to blame, so this one gets a fresh worker to itself. */
        outcome_free(outcome);
        if (!attempt(gpu, batch, outcome, &suspect, error))
            return false;
    }
    return !is_crash(outcome) || repeat_crash(gpu, batch, outcome, error);
}

/* A failure shows again when the subject runs. */
void gpu_load(struct gpu *gpu, struct batch batch) {
    batch.untimed = batch.timed = 0;
    seat_take(&gpu->seat);
    if (!gpu->seat.worker.pid || !gpu->seat.holds_memory)
        return;
    seat_leave(&gpu->seat);
    seat_ask(&gpu->seat, gpu_request(gpu, &batch));
}

void outcome_free(struct outcome *outcome) {
    free(outcome->grids);
    free(outcome->log);
    free(outcome->samples.items);
    *outcome = (struct outcome){0};
}
