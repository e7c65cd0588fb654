#include "tuner/profile/plan_targets.h"

#include "tuner/base/hash.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/profile/profile.h"
#include "tuner/profile/size_groups.h"
#include "tuner/space/axes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REPRESENTATIVES = 3 };

/* The calls that one target of the plan stands for. */
struct served {
    const json_t *first;
    const char *axes[MAX_SIZES]; /* Those that some call tells. */
    size_t axis_count;
    struct size_groups groups;
    json_t *settings; /* For each axis that is no size, an array of its values. */
    json_t *values;
};

static bool is_same_target_as(const json_t *a, const json_t *b) {
    static const char *const keys[] = {"algorithm", "type", "offset"};
    const json_t *stubs[] = {json_object_get(a, "stub"), json_object_get(b, "stub")};
    for (size_t i = stubs[0] ? 2 : 0; i < COUNT_OF(keys); i++)
        if (strcmp(json_member_text(a, keys[i]), json_member_text(b, keys[i])) != 0)
            return false;
    return stubs[0] == stubs[1] || json_equal(stubs[0], stubs[1]);
}

static bool is_planned(const json_t *call) {
    return !json_object_get(call, "untunable") || call_has_stub(call);
}

static json_t *call_values(const json_t *call, const json_t *profile) {
    const double all = member_number(profile, "gpu_seconds");
    json_t *values = json_object();
    json_set_owned(values, "title", call_title(call));
    json_set_owned(values, "sizes", call_sizes_text(call));
    json_setf(values, "count", "%.0f call%s", member_number(call, "count"),
              member_number(call, "count") == 1 ? "" : "s");
    json_setf(values, "share", "%.1f%%", all > 0 ? 100 * member_number(call, "seconds") / all : 0);
    json_setf(values, "no_drop_in", "%s", json_member_text(call, "no_drop_in"));
    json_setf(values, "untunable", "%s", json_member_text(call, "untunable"));
    return values;
}

static size_t axis_named(const struct space *space, const char *name) {
    size_t axis = 0;
    while (axis < data_axis(space) && strcmp(space->axes[axis].name, name) != 0)
        axis++;
    return axis;
}

/* A stub's space is not there yet, and takes whatever sizes are known. */
static void choose_axes(struct served *served, const json_t *call, const struct space *space) {
    const json_t *sizes = json_object_get(call, "sizes");
    const char *name = NULL;
    json_t *value = NULL;
    for (size_t i = 0; i < json_array_size(sizes) && !served->axis_count; i++)
        json_object_foreach(json_object_get(json_array_get(sizes, i), "at"), name, value) {
            if (json_is_integer(value) && served->axis_count < MAX_SIZES &&
                (!space || axis_named(space, name) < data_axis(space)))
                served->axes[served->axis_count++] = name;
        }
}

/* Where no call was timed, each counts as a nanosecond. */
static double weight_of(const json_t *item) {
    return member_number(item, "seconds") + 1e-9 * member_number(item, "count");
}

static void add_sizes(struct served *served, const json_t *call) {
    const json_t *sizes = json_object_get(call, "sizes");
    for (size_t i = 0; i < json_array_size(sizes); i++) {
        const json_t *size = json_array_get(sizes, i);
        struct size_group group = {.seconds = weight_of(size)};
        bool is_usable = served->axis_count > 0;
        for (size_t j = 0; j < served->axis_count; j++) {
            group.at[j] = json_integer_value(json_object_get(json_object_get(size, "at"), served->axes[j]));
            is_usable &= group.at[j] > 0;
        }
        if (is_usable)
            size_groups_add(&served->groups, &group);
    }
}

/* The costliest calls come first. */
static void add_settings(struct served *served, const json_t *call) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(call, "axes"), name, value) {
        if (json_array_size(json_object_get(served->settings, name)) < REPRESENTATIVES)
            json_append_text(served->settings, name, json_string_value(value));
    }
}

static void add_axis(struct served *served, const char *name, struct text *values, struct text *all) {
    json_t *axis = json_add_item(served->values, "axes");
    text_addf(all, "%s=%s;", name, values->data);
    json_setf(axis, "name", "%s", name);
    json_set_owned(axis, "values", text_take(values));
}

static char *axes_text(struct served *served) {
    struct text text = {0};
    const char *name = NULL;
    json_t *settings = NULL;
    for (size_t j = 0; j < served->axis_count && served->groups.count; j++) {
        struct numbers values = {0};
        struct text list = {0};
        for (size_t i = 0; i < served->groups.count; i++)
            numbers_insert(&values, (double)served->groups.items[i].at[j]);
        for (size_t i = 0; i < values.count; i++)
            text_addf(&list, "%s%s", i ? ", " : "", number_label(values.items[i]).text);
        add_axis(served, served->axes[j], &list, &text);
        free(values.items);
    }
    json_object_foreach(served->settings, name, settings) {
        struct text list = {0};
        for (size_t i = 0; i < json_array_size(settings); i++)
            text_addf(&list, "%s%s", i ? ", " : "", json_string_value(json_array_get(settings, i)));
        add_axis(served, name, &list, &text);
    }
    return text_take(&text);
}

static void add_weight(struct served *served, const char *pattern, double factor) {
    json_t *weight = json_add_item(served->values, "weights");
    json_setf(weight, "number", "%zu", json_array_size(json_object_get(served->values, "weights")));
    json_setf(weight, "pattern", "%s", pattern);
    json_setf(weight, "factor", "%.4f", factor > 0 ? fmax(factor, 0.0001) : 0);
}

static double share_at(const struct served *served, const struct space *space,
                       const struct workload *workload) {
    double seconds = 0;
    double all = 0;
    for (const struct size_group *group = served->groups.items;
         group < served->groups.items + served->groups.count; group++) {
        bool is_here = true;
        for (size_t j = 0; j < served->axis_count; j++)
            is_here &= (double)group->at[j] == workload->values[axis_named(space, served->axes[j])];
        seconds += is_here ? group->seconds : 0;
        all += group->seconds;
    }
    return seconds / all;
}

/* A plan's weights multiply the suite's own, so each is the share of the time over the share that it has
 * there. Combinations of sizes that the program never had get none. */
static void weigh_workloads(struct served *served, const struct space *space, const struct suite *suite) {
    struct strings done = {0};
    for (size_t i = 0; i < suite->count && served->groups.count > 1; i++) {
        struct workload pattern;
        double own_weight = 0;
        for (size_t axis = 0; axis < MAX_AXES; axis++)
            pattern.values[axis] = NAN;
        for (size_t j = 0; j < served->axis_count; j++) {
            const size_t axis = axis_named(space, served->axes[j]);
            pattern.values[axis] = suite->workloads[i].values[axis];
        }
        for (size_t j = 0; j < suite->count; j++)
            own_weight += workload_matches(&suite->workloads[j], &pattern) ? suite->weights[j] : 0;
        char *name = workload_name(space, &pattern);
        if (!strings_contain(&done, name))
            add_weight(served, name, share_at(served, space, &pattern) / own_weight);
        strings_add_owned(&done, name);
    }
    strings_free(&done);
}

static void name_unseen_axes(struct served *served, const struct space *space, const struct suite *suite) {
    struct text names = {0};
    for (size_t axis = 0; axis < data_axis(space); axis++)
        if (!suite->is_given[axis] && suite->axes[axis].count > 1)
            text_addf(&names, "%saxis.%s", names.length ? ", " : "", space->axes[axis].name);
    json_set_owned(served->values, "unseen", text_take(&names));
}

static void describe_shipped(struct served *served, struct space *space, const char *type, const char *axes) {
    struct target target = {0};
    struct suite suite = {0};
    struct error cause = {0};
    json_setf(served->values, "algorithm", "%s", space->name);
    json_setf(served->values, "type", "%s", type);
    if (served->axis_count && !served->groups.count)
        error_set(&cause, EXIT_FINDING, "its inputs were empty");
    if (!cause.status &&
        target_init(&target, space, type, json_string_value(json_object_get(served->first, "offset")),
                    &cause) &&
        suite_init(&suite, &target, axes, "", &cause)) {
        weigh_workloads(served, space, &suite);
        name_unseen_axes(served, space, &suite);
    } else {
        json_setf(served->values, "refusal", "%s", cause.message);
        json_setf(served->values, "off", "# ");
    }
    suite_free(&suite);
}

/* The workloads are the same for values of any size. */
static void describe_sort_of_structs(struct served *served, struct space *space, const char *axes) {
    const char *key = json_member_text(served->first, "key_of_struct");
    char *type = xformat("%s/I32", key);
    describe_shipped(served, space, type, axes);
    free(type);
    json_setf(served->values, "type", "%s/FILL_IN", key);
    json_setf(served->values, "off", "# ");
    json_object_set_new(served->values, "lacks_value_size", json_true());
}

static void set_if_plain(json_t *stub, const char *key, const char *cpp) {
    if (is_qualified_name(cpp, "::"))
        json_setf(stub, key, "%s", cpp);
}

/* Its name depends on its type and operator alone, so that a later profile finds what has been filled in. */
static void describe_stub(struct served *served, const char *stem) {
    json_t *stub = json_deep_copy(json_object_get(served->first, "stub"));
    const bool is_built_in = json_is_true(json_object_get(stub, "is_built_in"));
    struct hash hash = {0};
    double all = 0;
    hash_add(&hash, json_member_text(stub, "item"));
    hash_add(&hash, json_member_text(stub, "operator"));
    json_setf(served->values, "algorithm", "own_%s_%.6s", json_member_text(stub, "family"), hash.hex);
    json_setf(served->values, "type", "%s", is_built_in ? json_member_text(served->first, "type") : "item");
    json_setf(served->values, "off", "# ");
    json_setf(stub, "file", "%s.%s", stem, json_member_text(served->values, "algorithm"));
    set_if_plain(stub, "plain_item", json_member_text(stub, "item"));
    set_if_plain(stub, "plain_operator", json_member_text(stub, "operator"));
    json_object_set_new(served->values, "stub", stub);
    for (size_t i = 0; i < served->groups.count; i++)
        all += served->groups.items[i].seconds;
    for (size_t i = 0; i < served->groups.count && served->groups.count > 1; i++) {
        char *pattern =
            xformat("%s=%s", served->axes[0], number_label((double)served->groups.items[i].at[0]).text);
        add_weight(served, pattern, served->groups.items[i].seconds / all);
        free(pattern);
    }
}

static json_t *target_values(const json_t *profile, const json_t *first, const char *stem,
                             struct space_finder spaces) {
    const json_t *calls = json_object_get(profile, "calls");
    struct served served = {.first = first, .settings = json_object(), .values = json_object()};
    struct space *space =
        json_object_get(first, "stub")
            ? NULL
            : spaces.find(spaces.state, json_member_text(first, "algorithm"), &(struct error){0});
    double seconds = 0;
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        if (!is_planned(call) || !is_same_target_as(first, call))
            continue;
        json_object_update_new(json_add_item(served.values, "calls"), call_values(call, profile));
        choose_axes(&served, call, space);
        add_sizes(&served, call);
        add_settings(&served, call);
        seconds += weight_of(call);
    }
    size_groups_reduce(&served.groups, REPRESENTATIVES);
    char *axes = axes_text(&served);
    if (space && json_object_get(first, "key_of_struct"))
        describe_sort_of_structs(&served, space, axes);
    else if (space)
        describe_shipped(&served, space, json_member_text(first, "type"), axes);
    else
        describe_stub(&served, stem);
    free(axes);
    json_decref(served.settings);
    json_setf(served.values, "offset", "%s", json_member_text(first, "offset"));
    json_object_set_new(served.values, "seconds", json_real(seconds));
    return served.values;
}

json_t *plan_targets(const json_t *profile, const char *stem, struct space_finder spaces) {
    const json_t *calls = json_object_get(profile, "calls");
    json_t *targets = json_array();
    json_t *left_out = json_array();
    double all = 0;
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        bool is_first = true;
        for (size_t j = 0; j < i; j++)
            is_first &=
                !is_planned(json_array_get(calls, j)) || !is_same_target_as(json_array_get(calls, j), call);
        if (!is_planned(call))
            json_array_append_new(left_out, call_values(call, profile));
        else if (is_first)
            insert_by_seconds(targets, target_values(profile, call, stem, spaces));
        all += is_planned(call) ? weight_of(call) : 0;
    }
    for (size_t i = 0; i < json_array_size(targets); i++) {
        json_t *target = json_array_get(targets, i);
        json_setf(target, "priority", "%.2f", fmax(0.01, 100 * member_number(target, "seconds") / all));
    }
    return json_pack("{s:o, s:o, s:b}", "targets", targets, "left_out", left_out, "leaves_some_out",
                     json_array_size(left_out) > 0);
}
