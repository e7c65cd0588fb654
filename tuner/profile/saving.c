#include "tuner/profile/saving.h"

#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/profile/profile.h"
#include "tuner/space/axes.h"

#include <math.h>
#include <string.h>

/* A timing speaks for sizes up to this factor from its own: half of the step between a space's usual sizes.
 */
static const double farthest = 4;

/* NAN where the profile does not tell. The built-in axes have their usual values. */
static struct workload observed_workload(const struct space *space, const json_t *call, const json_t *size) {
    struct workload observed = {0};
    for (size_t axis = 0; axis < data_axis(space); axis++) {
        const json_t *value = json_object_get(json_object_get(size, "at"), space->axes[axis].name);
        const char *setting = json_member_text(json_object_get(call, "axes"), space->axes[axis].name);
        if (!*setting ||
            !axis_parse_value(&space->axes[axis], setting, &observed.values[axis], &(struct error){0}))
            observed.values[axis] = json_is_number(value) ? json_number_value(value) : NAN;
    }
    return observed;
}

static bool decides_the_policy(const struct space *space, const struct workload *observed) {
    for (size_t axis = 0; axis < data_axis(space); axis++)
        if (isnan(observed->values[axis]) && axis_counts(&space->axes[axis]))
            return false;
    return true;
}

/* The data can't be seen. So of the workloads of about this size, the one on which CUB's default took about
 * as long as in the program is taken to be most like it. */
static double unlikeness(const struct space *space, const struct workload *observed, double seconds,
                         const struct workload *measured, double default_seconds) {
    const double scale = observed->values[space->size_axis] / measured->values[space->size_axis];
    double distance = fabs(log(default_seconds * scale / seconds));
    for (size_t axis = 0; axis < space->axis_count; axis++) {
        const double ratio = fabs(log(observed->values[axis] / measured->values[axis]));
        if (isnan(observed->values[axis]) || observed->values[axis] == measured->values[axis])
            continue;
        if (space->axes[axis].names.count)
            distance = INFINITY;
        else
            distance += ratio <= log(farthest) ? ratio : INFINITY;
    }
    return distance;
}

/* NAN if nothing like it was measured. */
static double speedup_at(const struct space *space, const struct confirmed_result *result, const json_t *call,
                         const json_t *size) {
    const struct workload observed = observed_workload(space, call, size);
    const double seconds = member_number(size, "seconds") / member_number(size, "timed");
    if (!decides_the_policy(space, &observed))
        return NAN;
    struct workload for_rules = observed;
    for (size_t axis = 0; axis < MAX_AXES; axis++)
        for_rules.values[axis] = isnan(observed.values[axis]) ? 0 : observed.values[axis];
    const size_t policy = rules_choose(&result->rules, &for_rules);
    double speedup =
        policy == result->rules.policy_count || for_rules.values[space->size_axis] == 0 ? 1 : NAN;
    double nearest = isnan(speedup) ? INFINITY : 0;
    for (const struct measurement *m = result->trial->measurements;
         m < result->trial->measurements + result->trial->measurement_count; m++) {
        struct workload measured;
        if (!workload_parse(space, m->workload, &measured, &(struct error){0}) ||
            rules_choose(&result->rules, &measured) != policy || !(m->speedup > 0))
            continue;
        const double distance = unlikeness(space, &observed, seconds, &measured, m->default_seconds);
        speedup = distance < nearest ? m->speedup : speedup;
        nearest = fmin(distance, nearest);
    }
    return speedup;
}

static void predict_with(json_t *call, const struct choice *choice) {
    const struct confirmed_result *result = choice_exported(choice);
    const json_t *sizes = json_object_get(call, "sizes");
    double saved = 0;
    double covered = 0;
    for (size_t i = 0; i < json_array_size(sizes); i++) {
        const json_t *size = json_array_get(sizes, i);
        const double seconds = member_number(size, "seconds");
        const double speedup =
            result && seconds > 0 ? speedup_at(choice->target.space, result, call, size) : 1;
        saved += isnan(speedup) ? 0 : seconds * (1 - 1 / speedup);
        covered += isnan(speedup) ? 0 : seconds;
    }
    if (covered > 0)
        json_object_set_new(call, "saved_seconds", json_real(saved));
    if (choice->shortfall == SHORT_OF_AN_ANSWER)
        json_setf(call, "no_prediction", "its confirmation is not done; the same `tune` command goes on");
    else if (choice->shortfall == SHORT_OF_A_FUNCTION)
        json_setf(call, "no_prediction", "%s; a larger budget may save more", no_time_for_a_function);
    else if (choice->shortfall == SHORT_OF_CANDIDATES)
        json_setf(call, "no_prediction", "%s; a larger budget may save more", no_time_to_search);
    else if (covered < 0.99 * member_number(call, "seconds"))
        json_setf(call, "no_prediction", "%s sizes are unknown, or far from the tuned ones",
                  covered > 0 ? "some of its" : "its");
}

static bool is_choice_for(const struct choice *choice, const json_t *call) {
    return strcmp(choice->study.type, json_member_text(call, "type")) == 0 && choice->result_count;
}

static void predict_call(json_t *call, struct db *db, const char *path, struct space_finder spaces,
                         struct error *error) {
    int arch = (int)member_number(call, "arch");
    struct choices choices = {0};
    struct error cause = {0};
    struct choices_request request = {
        .filter = {.offset_type = json_string_value(json_object_get(call, "offset")),
                   .archs = &arch,
                   .arch_count = 1},
        .preferences = {.max_regression = NAN,
                        .max_policies = MAX_RULE_POLICIES + 1,
                        .guarding = {.guards = "", .limits = ""},
                        .is_quiet = true},
        .path = path,
        .spaces = spaces};
    strings_add(&request.filter.algorithms, json_member_text(call, "algorithm"));
    strings_add(&request.filter.types, json_member_text(call, "type"));
    size_t at = 0;
    const bool has_choices = db && choices_load(&choices, db, &request, &cause);
    while (has_choices && at < choices.count && !is_choice_for(choices.items[at], call))
        at++;
    if (has_choices && at < choices.count)
        predict_with(call, choices.items[at]);
    else
        json_setf(call, "no_prediction", "not tuned yet");
    if (cause.status != EXIT_FINDING) /* Which only says that there are no such results. */
        error_adopt(error, &cause);
    choices_free(&choices);
    strings_free(&request.filter.algorithms);
    strings_free(&request.filter.types);
}

bool predict_savings(json_t *profile, const char *database, struct space_finder spaces, struct error *error) {
    const json_t *calls = json_object_get(profile, "calls");
    struct db *db = file_exists(database) ? db_open(database, DB_READ, error) : NULL;
    for (size_t i = 0; i < json_array_size(calls) && !error->status; i++) {
        json_t *call = json_array_get(calls, i);
        if (!json_object_get(call, "untunable") && !json_object_get(call, "no_drop_in") &&
            !json_is_true(json_object_get(call, "tuned")))
            predict_call(call, db, database, spaces, error);
    }
    db_close(db);
    return !error->status;
}
