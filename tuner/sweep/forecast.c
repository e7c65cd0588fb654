#include "tuner/sweep/forecast.h"

#include "exporters/table.h"
#include "tuner/base/units.h"
#include "tuner/space/points.h"

#include <math.h>
#include <stdlib.h>

/* Rough seconds for an H100 host. */
static const double nvrtc_build = 1.5;
static const double nvcc_build = 14;
static const double race_per_workload = 0.002;
static const double confirmation_base = 25;
static const double confirmation_per_workload = 1.1;

struct forecast {
    double rate; /* Candidates a second. */
    double overhead;
    double search;
};

static struct forecast guess(const struct sweep *sweep, const struct assignment *assignment, double cores) {
    double workloads = (double)assignment->suite.count;
    double finalists = (double)sweep->settings.finalists;
    struct forecast forecast = {fmin(cores / (assignment->route == ROUTE_NVRTC ? nvrtc_build : nvcc_build),
                                     1 / (0.02 + race_per_workload * workloads)),
                                0, 0};
    /* Later targets are built while the GPU works on earlier ones. */
    if (assignment == sweep->assignments.items)
        forecast.overhead = nvcc_build * (finalists > 0 ? 2 + ceil(finalists / cores) : 1);
    /* A dispatching function takes most of a confirmation's time. */
    double part = sweep->settings.aims.max_policies > 1 ? 1 : 0.25 + 0.07 * finalists;
    if (finalists > 0)
        forecast.overhead += part * (confirmation_base + confirmation_per_workload * workloads);
    if (!assignment->recorded)
        return forecast;
    double candidates = 0;
    double seconds = 0;
    for (size_t i = 0; i < assignment->recorded->trials.count; i++) {
        const struct trial *trial = &assignment->recorded->trials.items[i];
        candidates += trial->stage == STAGE_SEARCH;
        seconds += trial->stage == STAGE_SEARCH && trial->wall_seconds > 0 ? trial->wall_seconds : 0;
    }
    return (struct forecast){candidates / fmax(seconds, 1e-3), 0, 0};
}

static double fair_share(const struct sweep *sweep, const struct assignment *assignment) {
    double total = 0;
    for (size_t i = 0; i < sweep->assignments.count; i++)
        total += sweep->assignments.items[i].gpu_index == assignment->gpu_index
                     ? sweep->assignments.items[i].priority
                     : 0;
    return sweep->settings.seconds * assignment->priority / total;
}

json_t *forecast_table(const struct sweep *sweep, struct db *db, size_t cores, struct error *error) {
    const struct settings *settings = &sweep->settings;
    json_t *table = table_new("algorithm,type,offset_type,arch,device,route,workloads,points,searched_before,"
                              "est_candidates,est_search_seconds,est_other_seconds");
    double search = 0;
    double overhead = 0;
    size_t starved = 0;
    for (const struct assignment *assignment = sweep->assignments.items;
         assignment < sweep->assignments.items + sweep->assignments.count; assignment++) {
        struct forecast forecast = guess(sweep, assignment, (double)cores / (double)sweep->context_count);
        struct filter filter = assignment_filter(assignment);
        struct effort_spent spent = {0};
        struct space_size size = {0};
        if (db && db_load_effort(db, &filter, &spent, error) && spent.seconds > 10)
            forecast.rate = (double)spent.candidates / spent.seconds;
        filter_free(&filter);
        space_measure(&assignment->target, &size, error);
        double points = ceil(size.valid / fmax(1, (double)assignment->shard.count));
        double most =
            fmin(points, assignment->recorded ? (double)assignment->recorded->trials.count : INFINITY);
        forecast.search =
            fmin(fmin(fair_share(sweep, assignment) - forecast.overhead, settings->search_seconds),
                 fmin(most, (double)settings->candidates) / forecast.rate);
        starved += forecast.search < 0;
        forecast.search = fmax(forecast.search, 0);
        search += forecast.search;
        overhead += forecast.overhead;
        table_add(table, "sssoisIoIIII", assignment->target.space->name, assignment->target.type->name,
                  assignment->target.offset->name, json_sprintf("sm_%d", assignment->target.arch),
                  sweep->contexts[assignment->gpu_index].device.index,
                  assignment->recorded ? "replay" : route_names[assignment->route],
                  (int64_t)assignment->suite.count, table_count(points), spent.candidates,
                  (int64_t)llround(forecast.search * forecast.rate), (int64_t)llround(forecast.search),
                  (int64_t)llround(forecast.overhead));
    }
    note("%zu target%s on %zu GPU%s and %zu cores. Estimated GPU time: up to %s of search, and %s to build "
         "and confirm.\nA search that levels off ends early, and leaves its time to the others.",
         sweep->assignments.count, sweep->assignments.count == 1 ? "" : "s", sweep->context_count,
         sweep->context_count == 1 ? "" : "s", cores, duration_label(search).text,
         duration_label(overhead).text);
    if (starved)
        note("The budget is too short for all of them. Some would not be reached; give it %s or more.",
             duration_label(2 * overhead / (double)sweep->context_count).text);
    return table;
}
