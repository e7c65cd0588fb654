#include "tuner/compare/timings.h"

#include "tuner/base/alloc.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/stats/summary.h"

#include <stdlib.h>
#include <string.h>

void timings_add(struct timings *timings, json_t *axes, const char *workload, double seconds,
                 const struct samples *samples) {
    json_object_update_new(axes, json_of_pairs(workload));
    *APPEND(timings->items, timings->count) =
        (struct compared_time){axes, seconds, samples_noise(samples), (double)samples->count, 0};
}

static void add_trial(struct timings *timings, const struct study *study, const struct trial *trial,
                      bool wants_default) {
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++)
        timings_add(timings,
                    json_pack("{s:o, s:o, s:o}", "algorithm", json_text(study->algorithm), "type",
                              json_text(study->type), "offset", json_text(study->offset_type)),
                    m->workload, wants_default ? m->default_seconds : m->seconds,
                    wants_default ? &m->default_samples : &m->samples);
}

bool timings_of_run(struct timings *timings, struct db *db, int64_t run, bool wants_default,
                    struct error *error) {
    struct filter filter = {0};
    struct studies studies = {0};
    struct trials trials = {0};
    int64_t chosen = 0;
    if (db_load_run_result(db, run, &filter.study, &chosen, error) &&
        db_load_studies(db, &filter, &studies, error) &&
        db_load_trials(db, filter.study, STAGE_CONFIRM, WITH_SAMPLES, &trials, error))
        db_load_trials(db, filter.study, STAGE_BASELINE, WITH_SAMPLES, &trials, error);
    for (const struct trial *trial = trials.items; studies.count && trial < trials.items + trials.count;
         trial++) {
        if (trial->id != chosen)
            continue;
        const struct study *study = studies.items;
        add_trial(timings, study, trial, wants_default);
        strings_add(&timings->gpus, study->gpu_name);
        timings->description = xformat(
            "run %lld, %s, %s (trial %lld), CCCL %s, CUDA %s", (long long)run, origin_names[study->origin],
            wants_default || trial->stage == STAGE_BASELINE ? "CUB's default" : "its best confirmed result",
            (long long)chosen, study->cccl_version, study->compiler);
    }
    trials_free(&trials);
    studies_free(&studies);
    return !error->status && (timings->count || FAIL(error, EXIT_BAD_INPUT,
                                                     "the database has no run %lld with times; `cubtune "
                                                     "query --sql 'SELECT * FROM runs'` lists the runs",
                                                     (long long)run));
}

void timings_tell_devices_apart(struct timings sides[2]) {
    if (sides[0].device_count <= 1 && sides[1].device_count <= 1)
        return;
    for (struct timings *side = sides; side < sides + 2; side++) {
        for (struct compared_time *timing = side->items;
             side->device_count && timing < side->items + side->count; timing++) {
            json_t *axes = json_pack("{s:O}", "Benchmark", json_object_get(timing->axes, "Benchmark"));
            json_setf(axes, "Device", "%d", side->devices[timing->device].id);
            json_object_update_new(axes, timing->axes);
            timing->axes = axes;
        }
    }
}

void timings_free(struct timings *timings) {
    for (size_t i = 0; i < timings->device_count; i++)
        free(timings->devices[i].name);
    free(timings->devices);
    for (size_t i = 0; i < timings->count; i++)
        json_decref(timings->items[i].axes);
    free(timings->items);
    free(timings->description);
    free(timings->program);
    strings_free(&timings->gpus);
    *timings = (struct timings){0};
}
