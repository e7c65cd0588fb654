#include "exporters/nvbench.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_summary(json_t *state, const char *tag, double value) {
    bool is_count = strcmp(tag, "sample_size") == 0;
    if (isfinite(value))
        json_object_update_new(json_add_item(state, "summaries"),
                               json_pack("{s:o, s:[{s:s, s:s, s:o}]}", "tag", json_sprintf("nv/cold/%s", tag),
                                         "data", "name", "value", "type", is_count ? "int64" : "float64",
                                         "value", json_sprintf(is_count ? "%.0f" : "%.9g", value)));
}

static void add_summaries(json_t *state, const struct measurement *measurement, bool baseline) {
    const struct samples *samples = baseline ? &measurement->default_samples : &measurement->samples;
    double seconds = baseline ? measurement->default_seconds : measurement->seconds;
    add_summary(state, "time/gpu/mean", seconds);
    add_summary(state, "time/gpu/stdev/relative", samples_noise(samples));
    add_summary(state, "time/gpu/stdev/absolute", samples_noise(samples) * seconds);
    add_summary(state, "sm_clock_rate/mean",
                measurement->clock_mhz ? 1e6 * (double)measurement->clock_mhz : NAN);
    if (!samples->count)
        return;
    double spread = samples_quantile(samples, 0.75) - samples_quantile(samples, 0.25);
    add_summary(state, "sample_size", (double)samples->count);
    add_summary(state, "time/gpu/min", samples_quantile(samples, 0));
    add_summary(state, "time/gpu/q1", samples_quantile(samples, 0.25));
    add_summary(state, "time/gpu/median", samples_quantile(samples, 0.5));
    add_summary(state, "time/gpu/q3", samples_quantile(samples, 0.75));
    add_summary(state, "time/gpu/max", samples_quantile(samples, 1));
    add_summary(state, "time/gpu/iqr/absolute", spread);
    add_summary(state, "time/gpu/iqr/relative", spread / samples_quantile(samples, 0.5));
}

/* The object in the array under `key` whose "name" this is; a new one if there is none. */
static json_t *named_item(json_t *object, const char *key, const char *name) {
    json_t *item = json_find_item(json_object_get(object, key), "name", name);
    if (!item) {
        item = json_add_item(object, key);
        json_setf(item, "name", "%s", name);
    }
    return item;
}

static void add_axis(json_t *benchmark, json_t *state, const char *name, const char *value) {
    json_t *axis = named_item(benchmark, "axes", name);
    json_object_update_new(axis, json_pack("{s:s, s:s}", "type", "string", "flags", ""));
    json_append_once(axis, "values",
                     json_pack("{s:o, s:s, s:o}", "input_string", json_text(value), "description", "",
                               "value", json_text(value)));
    json_object_update_new(named_item(state, "axis_values", name),
                           json_pack("{s:s, s:o}", "type", "string", "value", json_text(value)));
    json_set_owned(state, "name", xformat("%s %s=%s", json_member_text(state, "name"), name, value));
}

static void add_state(json_t *benchmark, json_int_t device, const struct study *study,
                      const struct measurement *measurement, bool baseline) {
    json_t *state = json_add_item(benchmark, "states");
    json_t *axes = json_of_pairs(measurement->workload);
    json_object_update_new(state, json_pack("{s:o, s:I, s:b}", "name",
                                            json_sprintf("Device=%lld", (long long)device), "device", device,
                                            "is_skipped", false));
    add_axis(benchmark, state, "T{ct}", study->type);
    add_axis(benchmark, state, "OffsetT{ct}", study->offset_type);
    for (void *at = json_object_iter(axes); at; at = json_object_iter_next(axes, at))
        add_axis(benchmark, state, json_object_iter_key(at), json_string_value(json_object_iter_value(at)));
    json_decref(axes);
    add_summaries(state, measurement, baseline);
}

char *nvbench_text(const struct choice *const *choices, size_t count, bool baseline, struct error *error) {
    json_t *root = json_pack("{s:{s:[s], s:{s:{s:i, s:i, s:i, s:s}}}}", "meta", "argv", "cubtune", "version",
                             "json", "major", 1, "minor", 0, "patch", 0, "string", "1.0.0");
    for (size_t i = 0; i < count; i++) {
        const struct study *study = &choices[i]->study;
        const struct confirmed_result *result = choice_exported(choices[i]);
        if (!result || choices[i]->target.arch != study->arch)
            continue;
        char *name = xformat("%s%s", study->gpu_name, study->origin == ORIGIN_REPLAYED ? " (REPLAYED)" : "");
        json_t *device = named_item(root, "devices", name);
        json_t *benchmark = named_item(root, "benchmarks", study->algorithm);
        json_object_update_missing_new(
            device,
            json_pack("{s:I, s:I}", "id", (json_int_t)json_array_size(json_object_get(root, "devices")) - 1,
                      "sm_version", 10 * (json_int_t)study->arch));
        json_append_once(benchmark, "devices", json_incref(json_object_get(device, "id")));
        for (size_t j = 0; j < result->trial->measurement_count; j++)
            add_state(benchmark, json_integer_value(json_object_get(device, "id")), study,
                      &result->trial->measurements[j], baseline);
        free(name);
    }
    char *text = json_object_get(root, "benchmarks") ? json_dumps(root, JSON_INDENT(1)) : NULL;
    if (!text)
        error_set(error, EXIT_FINDING, "nothing to export: no measured policy beats the default");
    json_decref(root);
    return text;
}
