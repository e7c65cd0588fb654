/* Reads NVBench's JSON, in which numbers are strings. */
#include "tuner/compare/timings.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double number_of(const json_t *value) {
    char *end = NULL;
    if (!json_is_string(value))
        return json_is_number(value) ? json_number_value(value) : NAN;
    double number = strtod(json_string_value(value), &end);
    return end > json_string_value(value) && !*end ? number : NAN;
}

static double summary(const json_t *state, const char *tag) {
    const json_t *data =
        json_object_get(json_find_item(json_object_get(state, "summaries"), "tag", tag), "data");
    return number_of(json_object_get(json_find_item(data, "name", "value"), "value"));
}

static json_t *axes_of(const json_t *benchmark, const json_t *state) {
    const json_t *values = json_object_get(state, "axis_values");
    json_t *axes = json_pack("{s:o}", "Benchmark", json_text(json_member_text(benchmark, "name")));
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *axis = json_array_get(values, i);
        const json_t *value = json_object_get(axis, "value");
        bool is_text = strcmp(json_member_text(axis, "type"), "string") == 0 || !isfinite(number_of(value));
        json_setf(axes, json_member_text(axis, "name"), "%s",
                  is_text ? json_member_text(axis, "value") : number_label(number_of(value)).text);
    }
    return axes;
}

/* The position of the state's device, which is added if it is new. */
static size_t find_device(struct timings *timings, const json_t *root, const json_t *state) {
    const json_t *devices = json_object_get(root, "devices");
    double number = number_of(json_object_get(state, "device"));
    int id = number >= 0 && number < INT16_MAX ? (int)number : 0;
    for (size_t i = 0; i < timings->device_count; i++)
        if (timings->devices[i].id == id)
            return i;
    const json_t *device = NULL;
    for (size_t i = 0; i < json_array_size(devices); i++)
        if (number_of(json_object_get(json_array_get(devices, i), "id")) == id)
            device = json_array_get(devices, i);
    const char *name = json_member_text(device, "name");
    double version = number_of(json_object_get(device, "sm_version"));
    *APPEND(timings->devices, timings->device_count) =
        (struct timed_device){id, xstrdup(name), version >= 500 && version < 10000 ? (int)version / 10 : 0};
    if (device && !strings_contain(&timings->gpus, name))
        strings_add(&timings->gpus, name);
    return timings->device_count - 1;
}

static void add_benchmark(struct timings *timings, const json_t *root, const json_t *benchmark,
                          size_t *skipped) {
    const json_t *states = json_object_get(benchmark, "states");
    for (size_t i = 0; i < json_array_size(states); i++) {
        const json_t *state = json_array_get(states, i);
        double seconds = summary(state, "nv/cold/time/gpu/mean");
        if (!(seconds > 0 && isfinite(seconds))) {
            ++*skipped;
            continue;
        }
        *APPEND(timings->items, timings->count) = (struct compared_time){
            axes_of(benchmark, state), seconds, summary(state, "nv/cold/time/gpu/stdev/relative"),
            summary(state, "nv/cold/sample_size"), find_device(timings, root, state)};
    }
}

bool timings_of_nvbench(struct timings *timings, const char *path, struct error *error) {
    char *text = file_read(path, 1 << 30, NULL, error);
    if (!text)
        return false;
    json_error_t problem;
    json_t *root = json_loads(text + (starts_with(text, "\xef\xbb\xbf") ? 3 : 0), 0, &problem);
    const json_t *benchmarks = json_object_get(root, "benchmarks");
    size_t skipped = 0;
    for (size_t i = 0; i < json_array_size(benchmarks); i++)
        add_benchmark(timings, root, json_array_get(benchmarks, i), &skipped);
    timings->description =
        xformat("%s, by NVBench; %zu states were skipped or have no cold time", path, skipped);
    const char *program =
        json_string_value(json_array_get(json_object_get(json_object_get(root, "meta"), "argv"), 0));
    timings->program = xstrdup(!program ? "" : strrchr(program, '/') ? strrchr(program, '/') + 1 : program);
    if (!root)
        error_set(error, EXIT_BAD_INPUT, "%s:%d: this is not JSON: %s", path, problem.line, problem.text);
    else if (!timings->count)
        error_set(error, EXIT_BAD_INPUT, "%s holds no cold times of NVBench's; write them with its --json",
                  path);
    json_decref(root);
    free(text);
    return !error->status;
}
