#include "tuner/confirm/sanitizer.h"

#include "tuner/base/files.h"
#include "tuner/confirm/sanitizer_inputs.h"
#include "tuner/confirm/sanitizer_output.h"
#include "tuner/confirm/verify.h"

#include <stdlib.h>
#include <string.h>

enum {
    TOOL_COUNT = 2,
    TOOL_SECONDS = 120, /* Over ten times what racecheck needs for its inputs. */
};

static const double tools_bytes = 8e9;

static const char wrong_output[] = "wrong output under the tool";
static const char *const tools[TOOL_COUNT] = {"memcheck", "racecheck"};

/* One tool on some subjects, in one process. */
struct inspection {
    const char *tool;
    const struct suspect *suspects;
    size_t count;
    struct process process;
    double started;
    char *prefix; /* Of its files. */
    size_t requests;
    struct sanitizer_output output;
    bool completed;     /* The tool watched every run, and each passed. */
    bool was_disturbed; /* Known only if it ran alone. */
};

static size_t add_requests(const struct target_session *session, const struct suspect *suspect,
                           bool is_slow_tool, struct text *lines) {
    struct watched_input inputs[MOST_WATCHED_INPUTS];
    size_t count = sanitizer_inputs(session, &suspect->policy, is_slow_tool, inputs);
    for (size_t i = 0; i < count; i++) {
        const struct batch batch = {&suspect->subject, inputs[i].workload, .misalign = inputs[i].misalign,
                                    .untimed = 1, .expected_seconds = 1};
        json_t *request = gpu_request(&session->gpu, &batch);
        json_object_set_new(request, "is_watched", json_true());
        char *line = json_dumps(request, JSON_COMPACT);
        text_addf(lines, "%s\n", line);
        free(line);
        json_decref(request);
    }
    return count;
}

static bool start(const struct target_session *session, struct inspection *inspection, size_t number,
                  struct error *error) {
    inspection->prefix = xformat("%s/sanitizer-%d-%zu", pool_scratch(session->context->pool),
                                 session->context->device.index, number);
    char *input = xformat("%s.in", inspection->prefix);
    char *output = xformat("%s.out", inspection->prefix);
    struct text lines = {0};
    for (size_t i = 0; i < inspection->count; i++)
        inspection->requests += add_requests(session, &inspection->suspects[i],
                                             inspection->tool == tools[TOOL_COUNT - 1], &lines);
    char *requests = text_take(&lines);
    struct strings prefix = {0};
    strings_add(&prefix, session->context->toolkit.sanitizer);
    strings_split(&prefix,
                  "--show-backtrace no --print-limit 20 --report-api-errors no "
                  "--kernel-name-exclude kns=for_each_index_kernel --tool",
                  " ");
    strings_add(&prefix, inspection->tool);
    inspection->started = now();
    bool ok = file_write(input, requests, strlen(requests), error) && file_write(output, "", 0, error) &&
              gpu_start_worker(
                  &session->gpu, &inspection->process, &prefix,
                  (struct command){.input_path = input, .output_path = output, .log_path = output}, error);
    strings_free(&prefix);
    free(requests);
    free(output);
    free(input);
    return ok;
}

static void read_output(struct inspection *inspection) {
    char *path = xformat("%s.out", inspection->prefix);
    char *text = file_read(path, 16 << 20, NULL, &(struct error){0});
    const struct sanitizer_output *output = &inspection->output;
    inspection->output = sanitizer_output_read(text ? text : xstrdup(""));
    inspection->completed =
        output->has_summary && !output->complaint && output->passed_runs == inspection->requests;
    free(path);
}

static bool run_all(struct target_session *session, struct inspection *inspections, size_t count,
                    struct error *error) {
    size_t most_at_once = pool_jobs(session->context->pool);
    size_t started = 0;
    size_t running = 0;
    while ((started < count || running) && !error->status) {
        for (; started < count && running < most_at_once && !error->status; started++)
            running += start(session, &inspections[started], started, error);
        pool_pump(session->context->pool, -1, 0.02);
        for (struct inspection *inspection = inspections; inspection < inspections + started; inspection++) {
            json_t *unused = NULL;
            if (count == 1) {
                struct conditions conditions = monitor_read(&session->context->monitor);
                inspection->was_disturbed |= is_disturbance(conditions.other_processes, conditions.throttle);
            }
            if (inspection->process.pid && (process_receive(&inspection->process, &unused) == ENDED ||
                                            now() - inspection->started > TOOL_SECONDS)) {
                process_stop(&inspection->process);
                read_output(inspection);
                running--;
            }
            json_decref(unused);
        }
        if (stop_requested())
            error_set(error, EXIT_FINDING, "stopped");
    }
    return !error->status;
}

static void forget(struct inspection *inspection) {
    process_stop(&inspection->process);
    sanitizer_output_free(&inspection->output);
    free(inspection->prefix);
    *inspection = (struct inspection){
        .tool = inspection->tool, .suspects = inspection->suspects, .count = inspection->count};
}

/* What the subject did wrong beyond doubt, or null. */
static const char *own_finding(const struct inspection *own, const struct inspection *reference) {
    const struct strings *findings = &own->output.findings;
    for (size_t i = 0; i < findings->count; i++)
        if (!strings_contain(&reference->output.findings, findings->items[i]))
            return findings->items[i];
    return own->output.has_wrong_run ? wrong_output : NULL;
}

/* Many at once can run short of memory or time, and any can be killed, which is no subject's fault. The first
 * inspection is the default's. */
static bool retry_alone(struct target_session *session, struct inspection *inspections, size_t count,
                        struct error *error) {
    for (size_t i = 0; i < count && !error->status && (i == 0 || inspections[0].completed); i++) {
        if (!inspections[i].completed && (i == 0 || !own_finding(&inspections[i], inspections))) {
            forget(&inspections[i]);
            while (seat_make_room(&session->gpu.seat))
                continue;
            process_stop(&session->gpu.seat.worker);
            monitor_await_quiet(&session->context->monitor, session->context->pool);
            run_all(session, &inspections[i], 1, error);
        }
    }
    return !error->status;
}

/* Why a run that failed twice still says nothing of its subject, or null. */
static const char *excuse_for(const struct inspection *inspection) {
    if (inspection->output.complaint)
        return inspection->output.complaint;
    if (inspection->output.ran_out_of_memory)
        return "the GPU's memory ran out";
    return inspection->was_disturbed ? "the GPU was shared or throttled" : NULL;
}

static void fail(const struct inspection *own, enum status status, const char *cause, struct trial *trial) {
    char *reason =
        xformat("%s%s: %s", own->tool,
                status == STATUS_SKIPPED ? " did not finish, so it will be tried again" : "", cause);
    char *log = xformat("%.16000s", own->output.text);
    trial_fail(trial, status, reason, log);
    free(log);
    free(reason);
}

static void judge(const struct inspection *own, const struct inspection *reference, struct trial *trial) {
    const char *finding = own_finding(own, reference);
    char *check = NULL;
    if (!reference->completed)
        check = xformat("NOT RUN: %s could not run here (%s)", own->tool,
                        excuse_for(reference) ? excuse_for(reference) : "it fails on CUB's default");
    else if (finding)
        fail(own, STATUS_UNSAFE, finding, trial);
    else if (!own->completed && excuse_for(own))
        fail(own, STATUS_SKIPPED, excuse_for(own), trial);
    else if (!own->completed)
        fail(own, STATUS_UNSAFE, "the run failed or did not end", trial);
    else
        check =
            xformat(own->output.findings.count ? "%s found only what it finds in the default" : "%s clean",
                    own->tool);
    if (check)
        trial_add_check(trial, check);
    free(check);
}

/* What the tool found when the suspects ran together, but in none of the inspections apart; or null. */
static const char *unexplained(const struct inspection *together, const struct inspection *apart,
                               size_t count) {
    const struct strings *findings = &together->output.findings;
    bool has_wrong_run = false;
    for (size_t i = 0; i < findings->count; i++) {
        bool is_seen = false;
        for (size_t j = 0; j < count; j++)
            is_seen |= strings_contain(&apart[j].output.findings, findings->items[i]);
        if (!is_seen)
            return findings->items[i];
    }
    for (size_t j = 0; j < count; j++)
        has_wrong_run |= apart[j].output.has_wrong_run;
    return together->output.has_wrong_run && !has_wrong_run ? wrong_output : NULL;
}

/* The first is the default's. Where nobody can be blamed for a finding, nobody passes. */
static void judge_all(const struct inspection *together, const struct inspection *apart, size_t count) {
    const char *finding = apart[0].completed ? unexplained(together, apart, count) : NULL;
    if (!apart[0].completed)
        note("  %s could not run the default:\n%.600s", apart[0].tool, apart[0].output.text);
    for (const struct inspection *own = apart + 1; own < apart + count; own++) {
        struct trial *trial = own->suspects->trial;
        if (trial->status == STATUS_OK)
            judge(own, apart, trial);
        if (trial->status == STATUS_OK && finding)
            fail(together, count == 2 ? STATUS_UNSAFE : STATUS_SKIPPED, finding, trial);
    }
}

static void inspect_apart(struct target_session *session, const struct inspection together[TOOL_COUNT],
                          const struct suspect *suspects, size_t count, struct error *error) {
    struct inspection *apart = xcalloc(TOOL_COUNT * count, sizeof *apart);
    for (size_t i = 0; i < TOOL_COUNT * count; i++)
        apart[i] = (struct inspection){
            .tool = together[i / count].tool, .suspects = &suspects[i % count], .count = 1};
    bool ok = run_all(session, apart, TOOL_COUNT * count, error) &&
              retry_alone(session, apart, count, error) && retry_alone(session, apart + count, count, error);
    for (size_t tool = 0; ok && tool < TOOL_COUNT; tool++)
        judge_all(&together[tool], apart + tool * count, count);
    for (size_t i = 0; i < TOOL_COUNT * count; i++)
        forget(&apart[i]);
    free(apart);
}

/* The first suspect is the default. Starting a process under a tool costs a second, so the others share one.
 * Where the tools find nothing at all, as is usual, nothing has to be told apart. */
static void inspect(struct target_session *session, const struct suspect *suspects, size_t count,
                    struct error *error) {
    struct inspection together[TOOL_COUNT];
    for (size_t i = 0; i < TOOL_COUNT; i++) /* The slower tool goes first. */
        together[i] = (struct inspection){
            .tool = tools[TOOL_COUNT - 1 - i], .suspects = suspects + 1, .count = count - 1};
    bool are_clean = run_all(session, together, TOOL_COUNT, error);
    for (size_t i = 0; i < TOOL_COUNT; i++)
        are_clean = are_clean && together[i].completed && !together[i].output.findings.count;
    for (size_t i = 0; are_clean && i < TOOL_COUNT; i++)
        for (size_t j = 1; j < count; j++)
            judge(&together[i], &together[i], suspects[j].trial);
    if (!are_clean && !error->status)
        inspect_apart(session, together, suspects, count, error);
    for (size_t i = 0; i < TOOL_COUNT; i++)
        forget(&together[i]);
}

static void make_room(struct target_session *session) {
    const char *uuid = session->context->device.uuid;
    struct seat *seat = &session->gpu.seat;
    seat_share(seat, USUAL_TURN);
    if (device_memory(uuid).free < tools_bytes)
        seat_release_memory(seat);
    if (device_memory(uuid).free < tools_bytes && seat_others_hold_memory(seat))
        seat_make_room(seat);
}

bool sanitize(struct target_session *session, const struct suspect *suspects, size_t count,
              struct error *error) {
    struct suspect *inspected = xcalloc(count + 1, sizeof *inspected);
    size_t total = 0;
    inspected[total++] =
        (struct suspect){session->gpu.default_subject, session->builder.default_policy, NULL};
    for (const struct suspect *suspect = suspects; suspect < suspects + count; suspect++) {
        if (suspect->trial->status == STATUS_OK && session->context->toolkit.sanitizer)
            inspected[total++] = *suspect;
        else if (suspect->trial->status == STATUS_OK)
            trial_add_check(suspect->trial, "NOT RUN: compute-sanitizer is not installed");
    }
    if (total > 1) {
        make_room(session);
        inspect(session, inspected, total, error);
    }
    free(inspected);
    return !error->status;
}
