#include "tuner/space/axes.h"

#include "tuner/base/files.h"
#include "tuner/base/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_AXIS_VALUES = 64 };

static const char data_name[] = "data";

size_t numbers_find(const struct numbers *numbers, double value) {
    size_t at = 0;
    while (at < numbers->count && numbers->items[at] != value)
        at++;
    return at;
}

void numbers_insert(struct numbers *numbers, double value) {
    if (numbers_find(numbers, value) < numbers->count)
        return;
    double *place = APPEND(numbers->items, numbers->count);
    for (; place > numbers->items && place[-1] > value; place--)
        place[0] = place[-1];
    *place = value;
}

bool numbers_are_whole(const struct numbers *numbers) {
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i] != floor(numbers->items[i]))
            return false;
    return true;
}

static void add_name(struct axis *axis, const char *name, char *file) {
    strings_add(&axis->names, name);
    strings_add_owned(&axis->files, file ? file : xstrdup(""));
}

void axis_admit_name(struct axis *axis, const char *name) {
    if (!axis_parse_value(axis, name, &(double){0}, &(struct error){0}))
        add_name(axis, name, NULL);
}

/* kernels/support/data.cuh makes the distributions. */
struct axis builtin_axis_new(enum builtin_axis which) {
    static const struct {
        const char *name;
        const char *values;
    } axes[BUILTIN_AXES] = {
        [AXIS_DATA] =
            {data_name,
             "standard skewed single_bin sorted reversed nearly_sorted few_values long_runs even_steps"},
        [AXIS_POINTERS] = {"pointers", "aligned misaligned"},
        [AXIS_CACHE] = {"cache", "cold warm"},
    };
    struct axis axis = {.name = axes[which].name};
    struct strings names = {0};
    strings_split(&names, axes[which].values, " ");
    for (size_t i = 0; i < names.count; i++)
        add_name(&axis, names.items[i], NULL);
    strings_free(&names);
    return axis;
}

size_t builtin_axis(const struct space *space, enum builtin_axis which) {
    return space->axis_count - BUILTIN_AXES + which;
}

size_t data_axis(const struct space *space) {
    return builtin_axis(space, AXIS_DATA);
}

bool axis_counts(const struct axis *axis) {
    return axis->is_size || axis->argument;
}

bool axis_parse_value(const struct axis *axis, const char *text, double *value, struct error *error) {
    if (!axis->names.count)
        return parse_number(text, value, error);
    const size_t exact = strings_find(&axis->names, text);
    *value = (double)exact;
    if (exact < axis->names.count)
        return true;
    struct suggestion nearest = {.wrong = text};
    char *name = replace_all(text, "-", "_");
    size_t at = 0;
    while (at < axis->names.count && (*axis->files.items[at] ? strcmp(axis->names.items[at], text)
                                                             : strcasecmp(axis->names.items[at], name)) != 0)
        at++;
    for (size_t i = 0; at == axis->names.count && i < at; i++)
        suggest(&nearest, axis->names.items[i]);
    free(name);
    *value = (double)at;
    return at < axis->names.count ||
           FAIL(error, EXIT_BAD_INPUT, "'%s' is not a value of %s%s", text, axis->name, nearest.hint);
}

/* A file is told from a misspelt distribution by a dot or a slash. It is sought from the folder of
 * `neighbour`. */
static bool admit_file(struct axis *axis, const char *name, const char *neighbour, struct error *error) {
    if (axis->name != data_name || !strpbrk(name, "./") || strings_contain(&axis->names, name))
        return true;
    if (strpbrk(name, "=:"))
        return FAIL(error, EXIT_BAD_INPUT,
                    "the name of a data file can't hold ',', ';', '=' or ':'; link to %s", name);
    char *folder = neighbour && name[0] != '/' ? path_parent(neighbour) : NULL;
    add_name(axis, name, folder ? xformat("%s/%s", folder, name) : xstrdup(name));
    free(folder);
    return true;
}

static bool parse_list(struct axis *axis, struct numbers *values, const char *text, const char *neighbour,
                       struct error *error) {
    struct strings items = {0};
    strings_split(&items, text, ",");
    bool ok = (items.count && items.count <= MAX_AXIS_VALUES) ||
              FAIL(error, EXIT_BAD_INPUT, "an axis takes from 1 to %d values", MAX_AXIS_VALUES);
    bool declares_names = ok && neighbour && !axis->names.count && is_identifier(items.items[0]);
    for (size_t i = 0; ok && i < items.count; i++) {
        double value = 0;
        if (declares_names && is_identifier(items.items[i]))
            add_name(axis, items.items[i], NULL);
        ok = admit_file(axis, items.items[i], neighbour, error) &&
             axis_parse_value(axis, items.items[i], &value, error) &&
             ((value >= 0 && value < 1e15) ||
              FAIL(error, EXIT_BAD_INPUT, "%s is out of range", items.items[i]));
        if (ok)
            numbers_insert(values, value);
    }
    strings_free(&items);
    return ok;
}

bool axis_declare(struct axis *axis, const char *text, const char *path, struct error *error) {
    return parse_list(axis, &axis->values, text, path, error);
}

bool axis_parse_values(struct axis *axis, struct numbers *values, const char *text, struct error *error) {
    return parse_list(axis, values, text, NULL, error);
}

void axis_add_label(const struct axis *axis, double value, struct text *out) {
    if (value < (double)axis->names.count)
        text_add(out, axis->names.items[(size_t)value]);
    else
        text_add(out, number_label(value).text);
}

char *axis_values_text(const struct axis *axis, const struct numbers *values, const char *separator) {
    struct text text = {0};
    for (size_t i = 0; i < values->count; i++) {
        text_separate(&text, separator);
        axis_add_label(axis, values->items[i], &text);
    }
    return text_take(&text);
}
