#include "tuner/space/values.h"

#include "tuner/base/units.h"
#include "tuner/space/grid_parameter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *unqualified(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static int64_t intern(struct space *space, const char *name) {
    for (size_t i = 0; i < space->symbols.count; i++)
        if (strcmp(space->symbols.items[i], name) == 0)
            return (int64_t)i;
    strings_add(&space->symbols, name);
    return (int64_t)space->symbols.count - 1;
}

static bool parse_enumerator(struct space *space, const struct parameter *parameter, const char *text,
                             bool any, int64_t *value, struct error *error) {
    const char *name = unqualified(text);
    struct suggestion nearest = {.wrong = name};
    for (size_t i = 0; i < parameter->value_count; i++) {
        const char *known = space->symbols.items[parameter->values[i]];
        *value = parameter->values[i];
        if (strcasecmp(known, name) == 0)
            return true;
        suggest(&nearest, known);
    }
    if (!any || !is_qualified_name(text, "::"))
        return FAIL(error, EXIT_BAD_INPUT, "'%s' is not a value of %s%s", text, parameter->name,
                    nearest.hint);
    *value = intern(space, name);
    return true;
}

bool parameter_parse_value(struct space *space, const struct parameter *parameter, const char *text,
                           bool any_enumerator, int64_t *value, struct error *error) {
    if (parameter->kind == PARAMETER_GRID_CONSTANT)
        return grid_setting_parse(space, text, value, error);
    if (parameter->kind == PARAMETER_ENUMERATION)
        return parse_enumerator(space, parameter, text, any_enumerator, value, error);
    if (parameter->kind == PARAMETER_INTEGER)
        return parse_integer(text, value, error) &&
               ((*value >= INT32_MIN && *value <= INT32_MAX) ||
                FAIL(error, EXIT_BAD_INPUT, "%s does not fit the 32 bits of %s", text, parameter->name));
    *value = strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0;
    return *value || strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0 ||
           FAIL(error, EXIT_BAD_INPUT, "%s is true or false, not '%s'", parameter->name, text);
}

static bool add_range(struct space *space, struct parameter *parameter, const char *text,
                      struct error *error) {
    struct strings parts = {0};
    int64_t bounds[3] = {0, 0, 1};
    strings_split(&parts, text, ":");
    bool ok = (parts.count >= 2 && parts.count <= 3 && !strstr(text, "::")) ||
              FAIL(error, EXIT_BAD_INPUT, "'%s' is not a range such as 4:28 or 128:1024:32", text);
    for (size_t i = 0; ok && i < parts.count; i++)
        ok = parameter_parse_value(space, parameter, parts.items[i], false, &bounds[i], error);
    strings_free(&parts);
    if (!ok)
        return false;
    if (bounds[2] <= 0)
        return FAIL(error, EXIT_BAD_INPUT, "the step of '%s' must be positive", text);
    if (bounds[1] < bounds[0])
        return FAIL(error, EXIT_BAD_INPUT, "the range '%s' is empty", text);
    if ((bounds[1] - bounds[0]) / bounds[2] + (int64_t)parameter->value_count >= MAX_VALUES)
        return FAIL(error, EXIT_BAD_INPUT, "a parameter can have at most %d values", MAX_VALUES);
    for (int64_t value = bounds[0]; value <= bounds[1]; value += bounds[2])
        *APPEND(parameter->values, parameter->value_count) = value;
    return true;
}

static int compare_integers(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static void classify(struct space *space, struct parameter *parameter, const char *first) {
    if (strcasecmp(first, "true") == 0 || strcasecmp(first, "false") == 0)
        parameter->kind = PARAMETER_BOOLEAN;
    else if (is_qualified_name(first, "::"))
        parameter->kind = PARAMETER_ENUMERATION;
    if (starts_with(first, "cub::"))
        first += strlen("cub::");
    int length = parameter->kind == PARAMETER_ENUMERATION ? (int)(unqualified(first) - first) : 0;
    parameter->scope = arena_keep(&space->arena, xformat("%.*s", length, first));
}

static bool add_item(struct space *space, struct parameter *parameter, const char *text,
                     struct error *error) {
    int64_t value = 0;
    if (parameter->kind == PARAMETER_INTEGER && strchr(text, ':'))
        return add_range(space, parameter, text, error);
    if (parameter->kind == PARAMETER_ENUMERATION && parameter->value_count == 256)
        return FAIL(error, EXIT_BAD_INPUT, "a parameter can have at most 256 enumerators");
    if (!parameter_parse_value(space, parameter, text, true, &value, error))
        return false;
    if (parameter->kind != PARAMETER_ENUMERATION || !parameter->value_count ||
        parameter->values[parameter_position(parameter, value)] != value)
        *APPEND(parameter->values, parameter->value_count) = value;
    return parameter->value_count <= MAX_VALUES ||
           FAIL(error, EXIT_BAD_INPUT, "a parameter can have at most %d values", MAX_VALUES);
}

bool parameter_parse_values(struct space *space, struct parameter *parameter, const char *text,
                            struct error *error) {
    struct strings items = {0};
    strings_split(&items, text, ",");
    bool ok = items.count || FAIL(error, EXIT_BAD_INPUT, "%s has no values", parameter->name);
    if (ok)
        classify(space, parameter, items.items[0]);
    for (size_t i = 0; ok && i < items.count; i++)
        ok = add_item(space, parameter, items.items[i], error);
    strings_free(&items);
    if (ok && parameter->kind != PARAMETER_ENUMERATION) {
        size_t kept = 1;
        qsort(parameter->values, parameter->value_count, sizeof *parameter->values, compare_integers);
        for (size_t i = 1; i < parameter->value_count; i++)
            if (parameter->values[i] != parameter->values[kept - 1])
                parameter->values[kept++] = parameter->values[i];
        parameter->value_count = kept;
    }
    return ok;
}

void parameter_add_value_text(const struct space *space, const struct parameter *parameter, int64_t value,
                              struct text *out) {
    if (parameter->kind == PARAMETER_ENUMERATION)
        text_add(out, space->symbols.items[value]);
    else if (parameter->kind == PARAMETER_GRID_CONSTANT)
        text_add(out, grid_setting_name(space, value));
    else if (parameter->kind == PARAMETER_BOOLEAN)
        text_add(out, value ? "true" : "false");
    else
        text_addf(out, "%" PRId64, value);
}

char *parameter_values_text(const struct space *space, const struct parameter *parameter) {
    const int64_t *values = parameter->values;
    size_t count = parameter->value_count;
    bool is_range = parameter->kind == PARAMETER_INTEGER && count > 3;
    for (size_t i = 2; is_range && i < count; i++)
        is_range = values[i] - values[i - 1] == values[1] - values[0];
    if (is_range)
        return xformat("%" PRId64 ":%" PRId64 ":%" PRId64, values[0], values[count - 1],
                       values[1] - values[0]);
    struct text text = {0};
    for (size_t i = 0; i < count; i++) {
        text_separate(&text, ", ");
        parameter_add_value_text(space, parameter, values[i], &text);
    }
    return text_take(&text);
}

size_t parameter_position(const struct parameter *parameter, int64_t value) {
    const int64_t *values = parameter->values;
    size_t low = 0;
    size_t high = parameter->value_count - 1;
    if (parameter->kind == PARAMETER_ENUMERATION) {
        while (high && values[high] != value)
            high--;
        return high;
    }
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (value <= values[middle] + (values[middle + 1] - values[middle]) / 2)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}
