#include "tuner/space/reading.h"

#include "tuner/base/units.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Entries that are plain text. */
static const struct setting {
    const char *section;
    const char *key;
    size_t offset;
    bool required;
} settings[] = {
    {"algorithm", "name", offsetof(struct space, name), true},
    {"algorithm", "summary", offsetof(struct space, summary), false},
    {"algorithm", "adapter", offsetof(struct space, adapter), true},
    {"algorithm", "operator", offsetof(struct space, operation), false},
    {"cub", "header", offsetof(struct space, header), true},
    {"cub", "kernels", offsetof(struct space, kernels), false},
    {"cub", "convert", offsetof(struct space, conversion), false},
    {"cub", "requires", offsetof(struct space, requirement), false},
    {"cub", "policy", offsetof(struct space, policy_type), true},
    {"cub", "default", offsetof(struct space, default_selector), true},
    {"function", "name", offsetof(struct space, function.name), false},
    {"function", "calls", offsetof(struct space, function.calls), true},
    {"function", "template", offsetof(struct space, function.template_parameters), true},
    {"function", "parameters", offsetof(struct space, function.parameters), true},
    {"function", "type", offsetof(struct space, function.type), true},
    {"function", "measured", offsetof(struct space, function.measured), true},
    {"function", "when", offsetof(struct space, function.when), false},
    {"function", "value", offsetof(struct space, function.value), false},
    {"function", "offset", offsetof(struct space, function.offset), false},
    {"function", "forms", offsetof(struct space, function.form_names), false},
    {"function", "suffixes", offsetof(struct space, function.suffixes), false},
};

static const char **setting_place(struct space *space, const struct setting *setting) {
    return (const char **)((char *)space + setting->offset);
}

static bool locate_code(const struct reading *reading, const char *what, const char **place,
                        struct error *error) {
    *place =
        arena_keep(&reading->space->arena, locate_beside(reading->path, reading->entry.value, "kernels"));
    return *place ||
           FAIL(error, EXIT_BAD_INPUT, "there is no %s '%s' beside this file or among cubtune's kernels",
                what, reading->entry.value);
}

static bool read_tuned(const struct reading *reading, struct error *error) {
    struct strings *names = &reading->space->tuned_kernels;
    strings_split(names, reading->entry.value, ",");
    for (size_t i = 0; i < names->count; i++)
        if (!is_identifier(names->items[i]))
            return FAIL(error, EXIT_BAD_INPUT, "'%s' is not the plain name of a kernel", names->items[i]);
    return true;
}

static bool read_later_selector(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    if (!read_since(reading, &space->later_since, error))
        return false;
    if (strcasecmp(reading->entry.key, "default") != 0 || space->later_selector)
        return FAIL(error, EXIT_BAD_INPUT, "only `default` can depend on the version of CCCL, and only once");
    space->later_selector = space_keep(space, reading->entry.value);
    return true;
}

bool read_setting(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    const struct ini_entry *entry = &reading->entry;
    struct suggestion nearest = {.wrong = entry->key};
    const char *const list_keys[] = {"types", "values", "other_values", "offsets"};
    struct strings *const lists[] = {&reading->type_names, &reading->value_names, &reading->other_value_names,
                                     &space->offsets};
    if (!has_value(entry, error))
        return false;
    if (*entry->detail)
        return read_later_selector(reading, error);
    for (size_t i = 0; strcmp(entry->section, "algorithm") == 0 && i < COUNT_OF(lists); i++) {
        if (strcasecmp(entry->key, list_keys[i]) == 0)
            return read_type_list(reading, lists[i], error);
        suggest(&nearest, list_keys[i]);
    }
    if (strcmp(entry->section, "cub") == 0 && strcasecmp(entry->key, "tuned") == 0)
        return read_tuned(reading, error);
    if (strcmp(entry->section, "algorithm") == 0 && strcasecmp(entry->key, "slowness") == 0)
        return parse_integer(entry->value, &space->slowness, error) &&
               (space->slowness >= 1 || FAIL(error, EXIT_BAD_INPUT, "slowness must be 1 or more"));
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings); setting++) {
        if (strcmp(setting->section, entry->section) != 0)
            continue;
        suggest(&nearest, setting->key);
        if (strcasecmp(setting->key, entry->key) != 0)
            continue;
        const char **place = setting_place(space, setting);
        *place = space_keep(space, entry->value);
        if (strcmp(setting->key, "name") == 0 && !is_identifier(entry->value))
            return FAIL(error, EXIT_BAD_INPUT, "the name '%s' must be a C++ identifier", entry->value);
        return place != &space->adapter || locate_code(reading, "adapter", place, error);
    }
    return FAIL(error, EXIT_BAD_INPUT, "unknown key '%s' in [%s]%s", entry->key, entry->section,
                nearest.hint);
}

bool read_code(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    const struct ini_entry *entry = &reading->entry;
    if (!has_value(entry, error))
        return false;
    if (strcasecmp(entry->key, "header") == 0)
        return locate_code(reading, "header", &space->own_header, error) &&
               (!strpbrk(strrchr(space->own_header, '/'), "\"\\\n") ||
                FAIL(error, EXIT_BAD_INPUT,
                     "C++ can't include a file with a quote or backslash in its name"));
    if (!is_identifier(entry->key))
        return FAIL(error, EXIT_BAD_INPUT, "expected 'header = FILE' or 'Name = TYPE', but '%s' is no name",
                    entry->key);
    char *name = (char *)space_keep_lower_case(space, entry->key);
    name[0] = (char)toupper((unsigned char)name[0]);
    *APPEND(space->aliases, space->alias_count) = (struct alias){name, space_keep(space, entry->value)};
    return true;
}

bool read_edit(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    const char *value = reading->entry.value;
    const char *arrow = strstr(value, " => ");
    if (!arrow)
        return FAIL(error, EXIT_BAD_INPUT, "write an edit as HEADER = OLD => NEW");
    *APPEND(space->edits, space->edit_count) =
        (struct edit){space_keep(space, reading->entry.key),
                      arena_keep(&space->arena, xformat("%.*s", (int)(arrow - value), value)),
                      space_keep(space, arrow + strlen(" => "))};
    return true;
}

void expand_aliases(struct space *space, const char **text) {
    for (size_t i = space->alias_count; *text && i-- > 0;)
        *text = arena_keep(&space->arena, replace_word(*text, space->aliases[i].name, space->aliases[i].cpp));
}

static const char *camel_case(struct space *space, const char *name) {
    struct text text = {0};
    for (const char *c = name; *c; c++)
        if (*c != '_')
            text_addf(&text, "%c", c == name || c[-1] == '_' ? toupper((unsigned char)*c) : *c);
    return arena_keep(&space->arena, text_take(&text));
}

bool settings_complete(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    bool has_function = false;
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings); setting++)
        has_function |= strcmp(setting->section, "function") == 0 && *setting_place(space, setting);
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings); setting++)
        if (setting->required && !*setting_place(space, setting) &&
            (has_function || strcmp(setting->section, "function") != 0))
            return FAIL(error, EXIT_BAD_INPUT, "[%s] lacks '%s'", setting->section, setting->key);
    if (!space->offsets.count)
        strings_add(&space->offsets, "I32");
    for (size_t i = 0; i < space->offsets.count; i++)
        if (type_find(space->offsets.items[i], error)->is_float)
            return FAIL(error, EXIT_BAD_INPUT, "offsets are integers, and %s is none",
                        space->offsets.items[i]);
    if (has_function && (reading->value_names.count || lists_a_pair(reading)) && !space->function.value)
        return FAIL(error, EXIT_BAD_INPUT, "[function] lacks 'value', the type of the values");
    if (has_function && (!space->function.name || strcmp(space->function.name, "auto") == 0))
        space->function.name = camel_case(space, space->name);
    if (has_function && strcmp(space->function.name, space->name) == 0)
        return FAIL(error, EXIT_BAD_INPUT, "the selector is named %s, so [function] needs another name",
                    space->name);
    expand_aliases(space, &space->default_selector);
    expand_aliases(space, &space->later_selector);
    expand_aliases(space, &space->function.calls);
    expand_aliases(space, &space->function.measured);
    return types_complete(reading, error);
}
