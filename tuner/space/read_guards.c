#include "tuner/space/reading.h"

#include "tuner/base/files.h"
#include "tuner/base/units.h"
#include "tuner/space/axes.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char sizes_name[] = "sizes";

/* The count if there is none. `size` stands for the axis that is the size, whatever its name. */
static size_t find_axis(const struct space *space, const char *name) {
    size_t axis = 0;
    while (axis < space->axis_count && strcasecmp(space->axes[axis].name, name) != 0)
        axis++;
    return axis == space->axis_count && strcasecmp(name, "size") == 0 ? space->size_axis : axis;
}

static bool read_range(struct guard *guard, const char *text, struct error *error) {
    struct strings ends = {0};
    int64_t low = 0;
    int64_t high = 0;
    strings_split(&ends, text, ":");
    bool ok = (ends.count == 2 || FAIL(error, EXIT_BAD_INPUT, "write a range as LOW:HIGH, not '%s'", text)) &&
              parse_integer(ends.items[0], &low, error) && parse_integer(ends.items[1], &high, error) &&
              ((low >= 1 && low < high) || FAIL(error, EXIT_BAD_INPUT, "a range ascends from 1 or more"));
    numbers_insert(&guard->values, (double)low);
    numbers_insert(&guard->values, (double)high);
    guard->is_range = true;
    strings_free(&ends);
    return ok;
}

/* A guard may bring new names to one of the space's own axes. */
static bool read_values(struct space *space, struct guard *guard, const char *text, struct error *error) {
    struct axis *axis = &space->axes[guard->axis];
    if (!axis->names.count && strchr(text, ':'))
        return read_range(guard, text, error);
    struct strings items = {0};
    strings_split(&items, text, ",");
    for (size_t i = 0; axis->names.count && guard->axis < data_axis(space) && i < items.count; i++)
        if (is_identifier(items.items[i]))
            axis_admit_name(axis, items.items[i]);
    for (size_t i = 0; i < items.count && !error->status; i++) {
        double value = 0;
        if (axis_parse_value(axis, items.items[i], &value, error))
            numbers_insert(&guard->values, value);
    }
    strings_free(&items);
    bool counts = axis_counts(axis);
    return !error->status &&
           ((guard->values.count && guard->values.items[0] >= counts) ||
            FAIL(error, EXIT_BAD_INPUT, "'%s' needs values from %d, or 'off'", guard->name, counts)) &&
           (!counts || numbers_are_whole(&guard->values) ||
            FAIL(error, EXIT_BAD_INPUT, "%s counts things, so it takes whole numbers", axis->name));
}

static void remove_guard(struct space *space, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < space->guard_count; i++) {
        if (strcasecmp(space->guards[i].name, name) != 0)
            space->guards[kept++] = space->guards[i];
        else
            free(space->guards[i].values.items);
    }
    space->guard_count = kept;
}

static bool add_guard(struct space *space, size_t axis, const struct ini_entry *entry, struct error *error) {
    const char *name = space_keep_lower_case(space, entry->key);
    if (!is_identifier(name) || starts_with(name, "no_") || !strcmp(name, "all") || !strcmp(name, "off") ||
        !strcmp(name, sizes_name))
        return FAIL(error, EXIT_BAD_INPUT, "'%s' can't be the name of a guard", entry->key);
    remove_guard(space, name);
    if (strcasecmp(entry->value, "off") == 0) {
        strings_add(&space->other_guards, name);
        return true;
    }
    if (space->guard_count == MAX_GUARDS)
        return FAIL(error, EXIT_BAD_INPUT, "a space can have at most %d guards", MAX_GUARDS);
    struct guard *guard = &space->guards[space->guard_count++];
    *guard = (struct guard){.name = name, .axis = axis};
    return read_values(space, guard, entry->value, error);
}

bool read_guard(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    size_t axis = find_axis(space, reading->entry.detail);
    if (axis < space->axis_count)
        return add_guard(space, axis, &reading->entry, error);
    reading->entry.line = reading->entry.section_line;
    return FAIL(error, EXIT_BAD_INPUT, "write [guards AXIS], with an axis of this space; it has no '%s'",
                reading->entry.detail);
}

/* An axis that merely has the same name, such as a `layout` of rows and columns, gets no shared guards. One
 * of names must know a name of the section, and one of numbers must have a section of numbers. */
static bool section_suits(const struct axis *axis, const struct ini_file *file, int section_line) {
    for (const struct ini_entry *entry = file->entries; entry < file->entries + file->count; entry++)
        if (entry->section_line == section_line &&
            (axis->names.count ? strings_contain(&axis->names, entry->value) : !is_identifier(entry->value)))
            return true;
    return false;
}

static size_t shared_axis(const struct space *space, const struct ini_file *file,
                          const struct ini_entry *entry) {
    char *renamed = xformat("call_%s", entry->detail);
    size_t axis = find_axis(space, renamed);
    free(renamed);
    if (axis < data_axis(space) || axis == space->axis_count)
        axis = strcmp(entry->detail, "size") == 0 ? space->size_axis : find_axis(space, entry->detail);
    /* The values of an axis with an argument are drawn with the sizes. */
    bool is_drawn = axis < space->axis_count && space->axes[axis].argument && axis != space->size_axis;
    return axis < space->axis_count && !is_drawn &&
                   section_suits(&space->axes[axis], file, entry->section_line)
               ? axis
               : space->axis_count;
}

bool read_shared_guards(struct space *space, struct error *error) {
    struct ini_file file = {0};
    size_t length = 0;
    char *path = data_path("search_spaces/common/guards.ini");
    char *text = file_read(path, LARGEST_SPACE_FILE, &length, error);
    space->guards[space->guard_count++] = (struct guard){.name = sizes_name, .axis = space->size_axis};
    bool ok = text && ini_read(&file, path, text, length, error);
    for (const struct ini_entry *entry = file.entries; ok && entry < file.entries + file.count; entry++) {
        size_t axis = shared_axis(space, &file, entry);
        if (axis == space->axis_count)
            strings_add(&space->other_guards, entry->key);
        else
            ok = add_guard(space, axis, entry, error) || FAIL_AT(error, "%s:%d", path, entry->line);
    }
    ini_free(&file);
    free(text);
    free(path);
    return ok;
}
