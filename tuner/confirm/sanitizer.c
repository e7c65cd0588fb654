#include "tuner/confirm/sanitizer.h"

#include "tuner/base/files.h"
#include "tuner/confirm/verify.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TOOL_COUNT = 2, TOOL_SECONDS = 120 };

/* In seconds with no tool. Racecheck takes tens of thousands of times as long. */
static const double most_work = 80e-6;

static const char *const tools[TOOL_COUNT] = {"memcheck", "racecheck"};

/* One tool on one subject. */
struct inspection {
    const char *tool;
    const struct subject *subject;
    const struct policy *policy;
    struct process process;
    double started;
    char *prefix; /* Of its files. */
    size_t requests;
    char *output;
    struct strings findings;
    bool completed;
};

static char *kind_of_finding(const char *line) {
    struct text kind = {0};
    for (const char *c = line; *c && *c != '<' && *c != '(' && !starts_with(c, " of size"); c++) {
        if (starts_with(c, "0x"))
            c += 1 + strspn(c + 2, "0123456789abcdef");
        else if (!isdigit((unsigned char)*c))
            text_add_bytes(&kind, c, 1);
    }
    return text_take(&kind);
}

bool sanitizer_findings(const char *output, struct strings *findings) {
    static const char mark[] = "========= ";
    struct strings lines = {0};
    bool has_summary = false;
    strings_split(&lines, output, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        if (!starts_with(lines.items[i], mark))
            continue;
        const char *line = lines.items[i] + strlen(mark);
        has_summary |= strstr(line, " SUMMARY: ") != NULL;
        /* A finding's first line starts at the margin, and its details are indented. */
        if (*line == ' ' || strstr(line, " SUMMARY: ") || starts_with(line, "COMPUTE-SANITIZER"))
            continue;
        char *kind = kind_of_finding(line);
        if (!strings_contain(findings, kind))
            strings_add(findings, kind);
        free(kind);
    }
    strings_free(&lines);
    return has_summary;
}

/* At the best rate that the default reaches on workloads that differ from this one only in size. */
static double seconds_of_work(const struct lab *lab, const struct workload *workload) {
    size_t size_axis = lab->target->space->size_axis;
    struct workload pattern = *workload;
    double each = INFINITY;
    pattern.values[size_axis] = NAN;
    for (size_t i = 0; i < lab->suite->count; i++)
        if (workload_matches(&lab->suite->workloads[i], &pattern))
            each = fmin(each, lab->default_seconds[i] / lab->suite->workloads[i].values[size_axis]);
    return each * workload->values[size_axis];
}

static struct workload resized(const struct lab *lab, struct workload workload, double wanted) {
    size_t size_axis = lab->target->space->size_axis;
    double *size = &workload.values[size_axis];
    *size = wanted;
    for (int step = 0; step < 64 && !workload_allowed(lab->target, &workload); step++)
        *size = floor((*size + lab->suite->axes[size_axis].items[0]) / 2);
    return workload;
}

/* The last workload if racecheck can afford it at this size, or else the lighter one, cut down as needed. */
static struct workload affordable(const struct lab *lab, const size_t ends[2], double size) {
    struct workload first = resized(lab, lab->suite->workloads[ends[0]], size);
    struct workload last = resized(lab, lab->suite->workloads[ends[1]], size);
    struct workload chosen =
        seconds_of_work(lab, &last) <= fmax(most_work, seconds_of_work(lab, &first)) ? last : first;
    double excess = seconds_of_work(lab, &chosen) / most_work;
    double items = chosen.values[lab->target->space->size_axis];
    return excess > 1 && isfinite(excess) ? resized(lab, chosen, 2 * floor(items / excess / 2) + 1) : chosen;
}

/* The tools are slow, so they see the first and the last of the quick workloads, at two telling sizes. */
static char *requests_for(const struct lab *lab, struct inspection *inspection) {
    const struct suite *suite = lab->suite;
    size_t size_axis = lab->target->space->size_axis;
    size_t ends[2] = {suite->count, 0};
    double quickest = INFINITY;
    for (size_t i = 0; i < suite->count; i++)
        quickest = fmin(quickest, lab->default_seconds[i]);
    for (size_t i = 0; i < suite->count; i++) {
        if (suite->workloads[i].values[size_axis] == suite->axes[size_axis].items[0] &&
            lab->default_seconds[i] <= 10 * quickest) {
            ends[0] = ends[0] < i ? ends[0] : i;
            ends[1] = i;
        }
    }
    ends[0] = ends[0] < ends[1] ? ends[0] : ends[1];
    double few = 3 * tile_items(lab, inspection->policy) + 1;
    double many = wrapping_items(lab, inspection->policy);
    const struct workload large = affordable(lab, ends, many);
    const struct workload workloads[] = {resized(lab, suite->workloads[ends[0]], few),
                                         resized(lab, suite->workloads[ends[1]], few), large, large};
    /* Misaligned tiles are loaded by other code, so the large case is run both ways, unless it had to be cut:
     * then no block is sure to get a second tile. */
    size_t count = COUNT_OF(workloads) - (large.values[size_axis] < many);
    struct text lines = {0};
    for (size_t i = 0; i < count; i++) {
        const struct batch batch = {inspection->subject, workloads[i], .misalign = i != 2, .untimed = 1,
                                    .expected_seconds = 1};
        json_t *request = gpu_request(&lab->gpu, &batch);
        char *line = json_dumps(request, JSON_COMPACT);
        text_addf(&lines, "%s\n", line);
        inspection->requests++;
        free(line);
        json_decref(request);
    }
    return text_take(&lines);
}

static bool start(const struct lab *lab, struct inspection *inspection, size_t number, struct error *error) {
    inspection->prefix =
        xformat("%s/sanitizer-%d-%zu", pool_scratch(lab->site->pool), lab->site->device.index, number);
    char *input = xformat("%s.in", inspection->prefix);
    char *output = xformat("%s.out", inspection->prefix);
    char *requests = requests_for(lab, inspection);
    struct strings prefix = {0};
    strings_add(&prefix, lab->site->toolkit.sanitizer);
    strings_split(&prefix,
                  "--show-backtrace no --print-limit 20 --report-api-errors no "
                  "--kernel-name-exclude kns=for_each_index_kernel --tool",
                  " ");
    strings_add(&prefix, inspection->tool);
    inspection->started = now();
    bool ok = file_write(input, requests, strlen(requests), error) && file_write(output, "", 0, error) &&
              gpu_start_worker(
                  &lab->gpu, &inspection->process, &prefix,
                  (struct command){.input_path = input, .output_path = output, .log_path = output}, error);
    strings_free(&prefix);
    free(requests);
    free(output);
    free(input);
    return ok;
}

/* The worker's own replies are in the output too: a run that fails under the tool is a finding. */
static void read_output(struct inspection *inspection) {
    struct error ignored = {0};
    char *path = xformat("%s.out", inspection->prefix);
    char *output = file_read(path, 16 << 20, NULL, &ignored);
    size_t passed = 0;
    inspection->output = output ? output : xstrdup("");
    bool has_summary = sanitizer_findings(inspection->output, &inspection->findings);
    for (const char *at = inspection->output; (at = strstr(at, "{\"outcome\":0,")); at++)
        passed++;
    inspection->completed = has_summary && passed == inspection->requests;
    free(path);
}

static bool run_all(struct lab *lab, struct inspection *inspections, size_t count, struct error *error) {
    size_t most_at_once = pool_jobs(lab->site->pool);
    size_t started = 0;
    size_t running = 0;
    while ((started < count || running) && !error->status) {
        for (; started < count && running < most_at_once && !error->status; started++)
            running += start(lab, &inspections[started], started, error);
        pool_pump(lab->site->pool, -1, 0.02);
        for (struct inspection *inspection = inspections; inspection < inspections + started; inspection++) {
            json_t *unused = NULL;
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
    strings_free(&inspection->findings);
    free(inspection->output);
    free(inspection->prefix);
    *inspection = (struct inspection){
        .tool = inspection->tool, .subject = inspection->subject, .policy = inspection->policy};
}

/* Many at once can run short of memory or time, which is no subject's fault. */
static bool retry_alone(struct lab *lab, struct inspection *inspections, size_t count, struct error *error) {
    for (size_t i = 0; i < count && !error->status && (i == 0 || inspections[0].completed); i++) {
        if (!inspections[i].completed && (i == 0 || !inspections[i].findings.count)) {
            forget(&inspections[i]);
            run_all(lab, &inspections[i], 1, error);
        }
    }
    return !error->status;
}

static void judge(const struct inspection *own, const struct inspection *reference, struct trial *trial) {
    const char *finding = NULL;
    size_t tolerated = own->findings.count;
    for (size_t i = 0; i < own->findings.count && !finding; i++)
        finding =
            strings_contain(&reference->findings, own->findings.items[i]) ? NULL : own->findings.items[i];
    char *verdict = NULL;
    if (!reference->completed)
        verdict = xformat("%s could not run here", own->tool);
    else if (finding || !own->completed)
        verdict = xformat("%s: %s", own->tool, finding ? finding : "the run failed or did not end");
    else
        verdict = xformat(tolerated ? "%s found only what it finds in the default" : "%s clean", own->tool);
    if (reference->completed && (finding || !own->completed)) {
        char *log = xformat("%.16000s", own->output);
        trial_fail(trial, STATUS_UNSAFE, verdict, log);
        free(log);
    } else {
        trial_add_check(trial, verdict);
    }
    free(verdict);
}

bool sanitize(struct lab *lab, const struct suspect *suspects, size_t count, struct error *error) {
    struct inspection *inspections = xcalloc(TOOL_COUNT * (count + 1), sizeof *inspections);
    const struct suspect **inspected = xcalloc(count + 1, sizeof(const struct suspect *));
    const struct suspect the_default = {lab->gpu.default_subject, lab->forge.default_policy, NULL};
    size_t total = 0;
    inspected[total++] = &the_default;
    for (const struct suspect *suspect = suspects; suspect < suspects + count; suspect++) {
        if (suspect->trial->status == STATUS_OK && lab->site->toolkit.sanitizer)
            inspected[total++] = suspect;
        else if (suspect->trial->status == STATUS_OK)
            trial_add_check(suspect->trial, "compute-sanitizer is not installed");
    }
    for (size_t i = 0; i < TOOL_COUNT * total; i++) /* The slower tool goes first. */
        inspections[i] = (struct inspection){.tool = tools[TOOL_COUNT - 1 - i / total],
                                             .subject = &inspected[i % total]->subject,
                                             .policy = &inspected[i % total]->policy};
    if (total > 1 && run_all(lab, inspections, TOOL_COUNT * total, error) &&
        retry_alone(lab, inspections, total, error) && retry_alone(lab, inspections + total, total, error)) {
        for (size_t i = 0; i < TOOL_COUNT * total; i++) {
            if (i % total == 0 && !inspections[i].completed)
                note("  %s could not run the default:\n%.600s", inspections[i].tool, inspections[i].output);
            if (i % total && inspected[i % total]->trial->status == STATUS_OK)
                judge(&inspections[i], &inspections[i - i % total], inspected[i % total]->trial);
        }
    }
    for (size_t i = 0; i < TOOL_COUNT * total; i++)
        forget(&inspections[i]);
    free(inspected);
    free(inspections);
    return !error->status;
}
