#include "exporters/gain_table.h"

#include "exporters/text_table.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/space/axes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const target_keys[] = {"algorithm", "type", "offset_type", "arch"};

static bool is_target_key(const char *key) {
    for (size_t i = 0; i < COUNT_OF(target_keys); i++)
        if (strcmp(key, target_keys[i]) == 0)
            return true;
    return false;
}

/* The count if there is none. */
static size_t axis_named(const struct space *space, const char *name) {
    size_t axis = 0;
    while (axis < space->axis_count && strcmp(space->axes[axis].name, name) != 0)
        axis++;
    return axis;
}

static bool check_key(const struct choices *choices, const char *key, struct error *error) {
    struct suggestion nearest = {.wrong = key};
    for (size_t i = 0; i < COUNT_OF(target_keys); i++)
        suggest(&nearest, target_keys[i]);
    for (size_t i = 0; i < choices->count; i++) {
        const struct space *space = choices->items[i]->target.space;
        if (axis_named(space, key) < space->axis_count)
            return true;
        for (size_t axis = 0; axis < space->axis_count; axis++)
            suggest(&nearest, space->axes[axis].name);
    }
    return is_target_key(key) ||
           FAIL(error, EXIT_BAD_INPUT, "--by: these results have no axis '%s'%s", key, nearest.hint);
}

static bool is_wanted(const struct space *space, const struct workload *workload,
                      const struct strings *pairs) {
    for (size_t i = 0; i < pairs->count; i++) {
        char *name = xformat("%.*s", (int)strcspn(pairs->items[i], "="), pairs->items[i]);
        size_t axis = axis_named(space, name);
        double value = 0;
        bool has_it = axis < space->axis_count &&
                      axis_parse_value(&space->axes[axis], pairs->items[i] + strlen(name) + 1, &value,
                                       &(struct error){0}) &&
                      value == workload->values[axis];
        free(name);
        if (!has_it)
            return false;
    }
    return true;
}

/* By the suite's workloads: 1 if the default is kept, and NAN where nothing was timed. */
static double *speedups_of(const struct choice *choice) {
    const struct confirmed_result *result = choice_exported(choice);
    double *speedups = xcalloc(choice->suite.count + 1, sizeof *speedups);
    for (size_t i = 0; i < choice->suite.count; i++)
        speedups[i] = result ? NAN : 1;
    for (size_t i = 0; result && i < result->trial->measurement_count; i++) {
        const struct measurement *m = &result->trial->measurements[i];
        speedups[suite_position(&choice->suite, choice->target.space, m)] = m->speedup;
    }
    return speedups;
}

/* Takes the speed-ups of the workloads that match, and leaves NAN in their places. */
static void add_row(json_t *table, const struct choice *choice, const struct workload *pattern,
                    double *speedups) {
    const struct study *study = &choice->study;
    const struct space *space = choice->target.space;
    double weight = 0;
    double logarithms = 0;
    int count = 0;
    for (size_t i = 0; i < choice->suite.count; i++) {
        if (isnan(speedups[i]) || !workload_matches(&choice->suite.workloads[i], pattern))
            continue;
        weight += choice->suite.weights[i];
        logarithms += choice->suite.weights[i] * log(speedups[i]);
        speedups[i] = NAN;
        count++;
    }
    table_add(table, "sssossfi", study->algorithm, study->type, study->offset_type,
              json_sprintf("sm_%d", choice->target.arch), origin_names[study->origin],
              choice->function ? "function"
              : choice->policy ? "policy"
                               : "default",
              exp(logarithms / weight), count);
    json_t *row = json_array_get(json_object_get(table, "rows"), table_row_count(table) - 1);
    for (size_t axis = 0; axis < space->axis_count; axis++) {
        struct text label = {0};
        if (isnan(pattern->values[axis]))
            continue;
        axis_add_label(&space->axes[axis], pattern->values[axis], &label);
        char *column = xformat("axis_%s", space->axes[axis].name);
        json_append_text(table, "columns", column);
        json_object_set_new(row, column, table_value(label.data));
        free(column);
        free(label.data);
    }
}

static void add_target(json_t *table, const struct choice *choice, const struct strings *keys,
                       const struct strings *workloads) {
    const struct space *space = choice->target.space;
    for (size_t i = 0; i < keys->count; i++) {
        if (!is_target_key(keys->items[i]) && axis_named(space, keys->items[i]) == space->axis_count) {
            note("leaving out %s %s: it has no axis %s", space->name, choice->study.type, keys->items[i]);
            return;
        }
    }
    if (!choice->result_count && !choice->exclusions.notes.count) {
        note("leaving out %s %s: nothing is confirmed", space->name, choice->study.type);
        return;
    }
    double *speedups = speedups_of(choice);
    for (size_t i = 0; i < choice->suite.count; i++)
        speedups[i] = is_wanted(space, &choice->suite.workloads[i], workloads) ? speedups[i] : NAN;
    for (size_t i = 0; i < choice->suite.count; i++) {
        struct workload pattern = choice->suite.workloads[i];
        for (size_t axis = 0; axis < MAX_AXES; axis++)
            if (axis >= space->axis_count || !strings_contain(keys, space->axes[axis].name))
                pattern.values[axis] = NAN;
        if (!isnan(speedups[i]))
            add_row(table, choice, &pattern, speedups);
    }
    free(speedups);
}

json_t *gain_table(const struct choices *choices, const struct strings *keys, const struct strings *workloads,
                   struct error *error) {
    for (size_t i = 0; i < keys->count; i++)
        if (!check_key(choices, keys->items[i], error))
            return NULL;
    json_t *table = table_new("algorithm,type,offset_type,arch,origin,exported,speedup,workloads");
    for (size_t i = 0; i < choices->count; i++)
        add_target(table, choices->items[i], keys, workloads);
    return table;
}

static json_t *cell_of(const json_t *row, const char *key) {
    char *column = xformat("%s%s", is_target_key(key) || strcmp(key, "origin") == 0 ? "" : "axis_", key);
    json_t *value = json_object_get(row, column);
    free(column);
    return value;
}

static json_t *label_of(json_t *value) {
    return json_is_number(value) ? json_text(number_label(json_number_value(value)).text)
                                 : json_incref(value);
}

/* Numbers ascend, and names keep their order. */
static void insert_value(json_t *values, json_t *value) {
    size_t at = 0;
    for (size_t i = 0; i < json_array_size(values); i++) {
        if (json_equal(json_array_get(values, i), value))
            return;
        at +=
            !json_is_number(value) || json_number_value(json_array_get(values, i)) < json_number_value(value);
    }
    json_array_insert(values, at, value);
}

/* The row of the pivoted table to which a tidy row belongs. */
static json_t *line_of(json_t *pivot, json_t *lines, const json_t *row, const struct strings *down) {
    json_t *line = json_object();
    for (size_t i = 0; i < down->count; i++)
        json_object_set_new(line, down->items[i], label_of(cell_of(row, down->items[i])));
    char *key = json_dumps(line, JSON_COMPACT);
    if (!json_object_get(lines, key)) {
        json_object_set(lines, key, line);
        json_array_append(json_object_get(pivot, "rows"), line);
    }
    json_decref(line);
    line = json_object_get(lines, key);
    free(key);
    return line;
}

char *gain_table_text(const json_t *table, const struct strings *keys) {
    const json_t *rows = json_object_get(table, "rows");
    const char *across = keys->items[keys->count - 1];
    struct strings down = {0};
    for (size_t i = 0; i < COUNT_OF(target_keys); i++)
        if (strcmp(target_keys[i], across) != 0)
            strings_add(&down, target_keys[i]);
    for (size_t i = 0; i < json_array_size(rows) && !strings_contain(&down, "origin"); i++)
        if (strcmp(json_member_text(json_array_get(rows, i), "origin"), origin_names[ORIGIN_MEASURED]) != 0)
            strings_add(&down, "origin");
    for (size_t i = 0; i + 1 < keys->count; i++)
        if (!strings_contain(&down, keys->items[i]) && strcmp(keys->items[i], across) != 0)
            strings_add(&down, keys->items[i]);
    char *names = strings_join(&down, ",");
    json_t *pivot = table_new(names);
    json_t *lines = json_object();
    json_t *values = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        json_t *label = label_of(cell_of(row, across));
        insert_value(values, cell_of(row, across));
        json_object_set(line_of(pivot, lines, row, &down), json_string_value(label),
                        json_object_get(row, "speedup"));
        json_decref(label);
    }
    for (size_t i = 0; i < json_array_size(values); i++)
        json_array_append_new(json_object_get(pivot, "columns"), label_of(json_array_get(values, i)));
    char *body = table_fitted(pivot);
    char *text =
        *body ? xformat("Speed-up of what is exported, with %s across\n%s", across, body) : xstrdup("");
    free(body);
    json_decref(values);
    json_decref(lines);
    json_decref(pivot);
    free(names);
    strings_free(&down);
    return text;
}
