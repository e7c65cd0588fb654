#include "tuner/sweep/forecast.h"

#include "exporters/table.h"
#include "tuner/base/units.h"
#include "tuner/space/points.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_ANSWER = 100, TWINS_ANSWER = 16 }; /* Candidates. */

/* Seconds, as measured on an H100 host for the ten targets of tests/bench/sweep_speed.py. */
static const double nvrtc_build = 1.1;
static const double nvcc_build = 14;
static const double builds_to_confirm = 6; /* In nvcc's time for one: the adapter's two are apart. */
static const double race_base = 0.025;
static const double race_per_workload = 0.002;
static const double race_with_guards = 1.4; /* A factor. */
static const double brief_confirmation = 10;
static const double brief_guarding = 8;
static const double runs_to_confirm = 40; /* Of each workload, with making it. */
static const double copy_bandwidth = 2.8e12;
static const double most_bytes = 40e9; /* More do not fit beside their reference. */

struct forecast {
    double rate;       /* Candidates a second. */
    double gpu_rate;   /* If the compilers kept up. */
    double confirming; /* On the GPU, briefly. */
    double building;   /* Of all the cores, for all but candidates. */
    double waiting;    /* With nothing else for the GPU to do. */
    bool is_measured;
};

static double seconds_of_suite(const struct assignment *assignment) {
    const struct target *target = &assignment->target;
    double item = target->type->size + (target->type->value ? target->type->value->size : 0);
    double seconds = 0;
    for (size_t i = 0; i < assignment->suite.count; i++) {
        double bytes = 2 * item * assignment->suite.workloads[i].values[target->space->size_axis];
        seconds += bytes < most_bytes ? bytes / copy_bandwidth * fmax(1, (double)target->space->slowness) : 0;
    }
    return seconds;
}

double forecast_extra_seconds(const struct assignment *assignment) {
    return runs_to_confirm * seconds_of_suite(assignment);
}

static struct forecast guess_replay(const struct assignment *assignment) {
    double candidates = 0;
    double seconds = 0;
    for (size_t i = 0; i < assignment->recorded->trials.count; i++) {
        const struct trial *trial = &assignment->recorded->trials.items[i];
        candidates += trial->stage == STAGE_SEARCH;
        seconds += trial->stage == STAGE_SEARCH && trial->wall_seconds > 0 ? trial->wall_seconds : 0;
    }
    return (struct forecast){.rate = candidates / fmax(seconds, 1e-3)};
}

static struct forecast guess(const struct sweep *sweep, const struct assignment *assignment, double cores) {
    const struct aims aims = sweep->settings.aims;
    if (assignment->recorded)
        return guess_replay(assignment);
    struct limits limits = {0};
    limits_init(&limits, assignment->target.space, &assignment->suite, aims.max_regression, aims.guarding,
                &(struct error){0});
    double runs = seconds_of_suite(assignment);
    double race = (race_base + race_per_workload * (double)assignment->suite.count) *
                      (limits.guards ? race_with_guards : 1) +
                  runs / 8;
    double part = !sweep->settings.finalists ? 0 : aims.max_policies > 1 ? 1 : 0.5;
    return (struct forecast){
        .rate = fmin(cores / (assignment->route == ROUTE_NVRTC ? nvrtc_build : nvcc_build / 3), 1 / race),
        .gpu_rate = 1 / race,
        .confirming =
            part * (brief_confirmation + (limits.guards ? brief_guarding : 0) + runs_to_confirm * runs),
        .building = nvcc_build * (2 + part * builds_to_confirm) / cores,
        /* Later targets are built while the GPU works on earlier ones. */
        .waiting = assignment == sweep->assignments.items ? nvcc_build * (part > 0 ? 2 : 1) : 0};
}

static void learn(struct forecast *forecast, struct effort_spent spent) {
    if (spent.seconds > 10)
        forecast->rate = (double)spent.candidates / spent.seconds;
    forecast->is_measured = spent.confirming_seconds > 0 && forecast->confirming > 0;
    if (forecast->is_measured)
        forecast->confirming = spent.confirming_seconds;
}

/* The cores and the GPU work side by side, and the busier decides. */
static double first_answer_seconds(const struct assignment *assignment, struct forecast forecast,
                                   double points) {
    double search = fmin(points, assignment->twin ? TWINS_ANSWER : FIRST_ANSWER) / forecast.rate;
    return forecast.waiting + search + fmax(forecast.confirming, forecast.building);
}

/* With room to spare, it has twice the finalists and longer audits. */
static double other_seconds(struct forecast forecast, double share) {
    double brief = fmax(forecast.confirming, forecast.building / 2);
    return forecast.waiting + (share > 5 * brief && !forecast.is_measured ? 2 * brief : brief);
}

/* The cores go on compiling while other targets' confirmations have the GPU. */
static double rate_beside_others(struct forecast forecast, double share, double other) {
    double stretch = share > other ? (share - forecast.waiting - forecast.building) / (share - other) : 1;
    return fmax(forecast.rate, fmin(forecast.rate * stretch, forecast.gpu_rate));
}

static double fair_share(const struct sweep *sweep, const struct assignment *assignment, double seconds) {
    double total = 0;
    for (size_t i = 0; i < sweep->assignments.count; i++)
        total += sweep->assignments.items[i].gpu_index == assignment->gpu_index
                     ? sweep->assignments.items[i].priority
                     : 0;
    return seconds * assignment->priority / total;
}

json_t *forecast_table(const struct sweep *sweep, struct db *db, size_t cores, struct error *error) {
    const struct settings *settings = &sweep->settings;
    json_t *table = table_new("algorithm,type,offset_type,arch,device,route,workloads,points,searched_before,"
                              "est_candidates,est_search_seconds,est_other_seconds,est_first_seconds");
    double search = 0;
    double overhead = 0;
    double first_answers = 0;
    double lost = 0;
    for (const struct assignment *assignment = sweep->assignments.items;
         assignment < sweep->assignments.items + sweep->assignments.count; assignment++) {
        struct forecast forecast = guess(sweep, assignment, (double)cores / (double)sweep->context_count);
        struct filter filter = assignment_filter(assignment);
        struct effort_spent spent = {0};
        struct space_size size = {0};
        if (db && db_load_effort(db, &filter, &spent, error))
            learn(&forecast, spent);
        filter_free(&filter);
        space_measure_among(sweep->assignments.count, &assignment->target, &size, error);
        double points = ceil(size.valid / fmax(1, (double)assignment->shard.count));
        double most =
            fmin(points, assignment->recorded ? (double)assignment->recorded->trials.count : INFINITY);
        double first_answer = first_answer_seconds(assignment, forecast, most);
        lost += forecast.waiting;
        double share = forecast.waiting + fair_share(sweep, assignment, settings->seconds - lost);
        double other = other_seconds(forecast, share);
        if (sweep->assignments.count > 1 && !settings_fix_search(settings))
            forecast.rate = rate_beside_others(forecast, share, other);
        double searching = fmax(0, fmin(fmin(share - other, settings->search_seconds),
                                        fmin(most, (double)settings->candidates) / forecast.rate));
        search += searching;
        overhead += other;
        first_answers += first_answer / (double)sweep->context_count;
        table_add(table, "sssoisIoIIIII", assignment->target.space->name, assignment->target.type->name,
                  assignment->target.offset->name, json_sprintf("sm_%d", assignment->target.arch),
                  sweep->contexts[assignment->gpu_index].device.index,
                  assignment->recorded ? "replay" : route_names[assignment->route],
                  (int64_t)assignment->suite.count, table_count(points), spent.candidates,
                  (int64_t)llround(searching * forecast.rate), (int64_t)llround(searching),
                  (int64_t)llround(other), (int64_t)llround(first_answer));
    }
    note("%zu target%s on %zu GPU%s and %zu cores. Estimated GPU time: up to %s of search, and %s to build "
         "and confirm.\nA search that levels off ends early, and leaves its time to the others.",
         sweep->assignments.count, sweep->assignments.count == 1 ? "" : "s", sweep->context_count,
         sweep->context_count == 1 ? "" : "s", cores, duration_label(search).text,
         duration_label(overhead).text);
    note("A first, confirmed answer for every target takes about %s.", duration_label(first_answers).text);
    if (settings->seconds < 0.9 * first_answers)
        note("The budget is too short for that. Some targets would not be reached.");
    return table;
}
