#include "tuner/space/reading.h"

#include "tuner/space/axes.h"
#include "tuner/space/values.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static struct axis *axis_of(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    const char *name = reading->entry.detail;
    if (strcasecmp(name, reading->data.name) == 0)
        return &reading->data;
    for (size_t i = 0; i < space->axis_count; i++)
        if (strcasecmp(space->axes[i].name, name) == 0)
            return &space->axes[i];
    if (!is_identifier(name) || space->axis_count == MAX_OWN_AXES) {
        reading->entry.line = reading->entry.section_line;
        error_set(error, EXIT_BAD_INPUT, "write [axis NAME], for at most %d axes", MAX_OWN_AXES);
        return NULL;
    }
    space->axes[space->axis_count].name = space_keep_lower_case(space, name);
    return &space->axes[space->axis_count++];
}

static bool read_allowed(struct axis *axis, const char *text, struct error *error) {
    char *list = replace_all(text, ":", ",");
    free(axis->allowed.items);
    axis->allowed = (struct numbers){0};
    axis->allows_range = strchr(text, ':') != NULL;
    bool ok = axis_parse_values(axis, &axis->allowed, list, error) &&
              (!axis->allows_range || axis->allowed.count == 2 ||
               FAIL(error, EXIT_BAD_INPUT, "write a list of values, or one range such as 0:100"));
    free(list);
    return ok;
}

bool read_axis(struct reading *reading, struct error *error) {
    const struct ini_entry *entry = &reading->entry;
    struct axis *axis = axis_of(reading, error);
    if (!axis)
        return false;
    if (strcasecmp(entry->key, "values") == 0)
        return axis_declare(axis, entry->value, reading->path, error);
    if (strcasecmp(entry->key, "probes") == 0)
        return axis_parse_values(axis, &axis->probes, entry->value, error);
    if (strcasecmp(entry->key, "allowed") == 0)
        return read_allowed(axis, entry->value, error);
    if (strcasecmp(entry->key, "argument") == 0) {
        axis->argument = space_keep(reading->space, entry->value);
        return true;
    }
    if (strcasecmp(entry->key, "size") != 0)
        return FAIL(error, EXIT_BAD_INPUT,
                    "unknown key '%s'; an axis has values, allowed, size, probes and argument", entry->key);
    int64_t is_size = 0;
    const struct parameter flag = {.name = "size", .kind = PARAMETER_BOOLEAN};
    bool ok = parameter_parse_value(reading->space, &flag, entry->value, false, &is_size, error);
    axis->is_size = is_size;
    return ok;
}

/* A space that has an axis of a built-in one's name keeps it, and the built-in one becomes `call_NAME`. */
static void add_builtin_axes(struct reading *reading) {
    struct space *space = reading->space;
    for (enum builtin_axis which = AXIS_DATA; which < BUILTIN_AXES; which++) {
        struct axis axis = which == AXIS_DATA ? reading->data : builtin_axis_new(which);
        for (size_t i = 0; i < space->axis_count; i++)
            if (strcasecmp(space->axes[i].name, axis.name) == 0)
                axis.name = arena_keep(&space->arena, xformat("call_%s", axis.name));
        if (!axis.values.count)
            numbers_insert(&axis.values, USUAL_VALUE);
        space->axes[space->axis_count++] = axis;
    }
    reading->data = (struct axis){0};
}

bool axes_complete(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    add_builtin_axes(reading);
    size_t size_axes = 0;
    size_t dispatch_axes = 0;
    for (size_t i = 0; i < space->axis_count; i++) {
        const struct axis *axis = &space->axes[i];
        if (!axis->values.count)
            return FAIL(error, EXIT_BAD_INPUT, "[axis %s] has no values", axis->name);
        if (axis_counts(axis) &&
            (axis->names.count || !numbers_are_whole(&axis->values) || !numbers_are_whole(&axis->probes)))
            return FAIL(error, EXIT_BAD_INPUT, "[axis %s] counts things, so it takes whole numbers",
                        axis->name);
        space->size_axis = axis->is_size ? i : space->size_axis;
        size_axes += axis->is_size;
        dispatch_axes += axis->argument != NULL;
    }
    if (size_axes != 1)
        return FAIL(error, EXIT_BAD_INPUT, "exactly one [axis NAME] must have 'size = true'");
    return dispatch_axes <= MAX_DISPATCH_AXES ||
           FAIL(error, EXIT_BAD_INPUT, "at most %d axes can have an argument", MAX_DISPATCH_AXES);
}
