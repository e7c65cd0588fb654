#include "tuner/space/space.h"

#include "tuner/base/files.h"
#include "tuner/space/ini_file.h"
#include "tuner/space/types.h"
#include "tuner/space/values.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_SPACE_FILE = 1 << 20 };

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
    {"cub", "policy", offsetof(struct space, policy_type), true},
    {"cub", "default", offsetof(struct space, default_selector), true},
    {"function", "name", offsetof(struct space, function.name), true},
    {"function", "calls", offsetof(struct space, function.calls), true},
    {"function", "template", offsetof(struct space, function.template_parameters), true},
    {"function", "parameters", offsetof(struct space, function.parameters), true},
    {"function", "type", offsetof(struct space, function.type), true},
    {"function", "measured", offsetof(struct space, function.measured), true},
};

/* In the order of `enum slot`. */
static const char *const target_variables[] = {"type_size",   "type_max", "is_float",
                                               "offset_size", "arch",     "compiler"};

static const char *keep(struct space *space, const char *text) {
    return arena_keep(&space->arena, xstrdup(text));
}

static const char *keep_lower_case(struct space *space, const char *text) {
    char *copy = arena_keep(&space->arena, xstrdup(text));
    for (char *c = copy; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return copy;
}

static const char **setting_place(struct space *space, const struct setting *setting) {
    return (const char **)((char *)space + setting->offset);
}

/* Names in an expression: a workload constraint sees the axes, any other the parameters declared so far. */
struct name_scope {
    struct space *space;
    bool sees_axes;
};

static bool offer(struct suggestion *nearest, const char *name, struct binding meaning,
                  struct binding *binding) {
    suggest(nearest, name);
    *binding = meaning;
    return strcasecmp(nearest->wrong, name) == 0;
}

static bool is_whole(const struct numbers *numbers) {
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i] != floor(numbers->items[i]))
            return false;
    return true;
}

/* A copy of a shipped space may list fewer enumerators, and keep the formulas that name the others. */
static bool is_shipped_enumerator(const struct space *space, const char *name) {
    static bool is_looking;
    struct strings paths = {0};
    bool found = false;
    if (is_looking || !space->policy_type)
        return false;
    is_looking = true;
    space_list_shipped(&paths);
    for (size_t i = 0; i < paths.count && !found; i++) {
        struct space *shipped = space_load(paths.items[i], &(struct error){0});
        found = shipped && strcmp(shipped->policy_type, space->policy_type) == 0 &&
                strings_contain(&shipped->symbols, name);
        space_free(shipped);
    }
    strings_free(&paths);
    is_looking = false;
    return found;
}

static bool bind_name(void *state, const char *name, struct binding *binding, struct error *error) {
    const struct name_scope *scope = state;
    struct space *space = scope->space;
    struct suggestion nearest = {.wrong = name};
    for (size_t i = 0; !scope->sees_axes && i < space->parameter_count; i++)
        if (offer(&nearest, space->parameters[i].name, (struct binding){(int)i, 0}, binding))
            return true;
    for (size_t i = 0; scope->sees_axes && i < space->axis_count; i++)
        if (offer(&nearest, space->axes[i].name, (struct binding){SLOT_FIRST_AXIS + (int)i, 0}, binding))
            return is_whole(&space->axes[i].values) ||
                   FAIL(error, EXIT_BAD_INPUT, "expressions take whole numbers, and '%s' has fractions",
                        name);
    for (size_t i = 0; i < COUNT_OF(target_variables); i++)
        if (offer(&nearest, target_variables[i], (struct binding){SLOT_TYPE_SIZE + (int)i, 0}, binding))
            return true;
    for (size_t i = 0; i < space->symbols.count; i++)
        if (offer(&nearest, space->symbols.items[i], (struct binding){-1, (int64_t)i}, binding))
            return true;
    if (offer(&nearest, "false", (struct binding){-1, 0}, binding) ||
        offer(&nearest, "true", (struct binding){-1, 1}, binding))
        return true;
    if (!is_shipped_enumerator(space, name))
        return FAIL(error, EXIT_BAD_INPUT, "unknown name '%s'%s", name, nearest.hint);
    *binding = (struct binding){-1, (int64_t)space->symbols.count};
    strings_add(&space->symbols, name);
    return true;
}

static const struct expr *parse_expression(struct space *space, const char *text, bool sees_axes,
                                           struct error *error) {
    return expr_parse(text, bind_name, &(struct name_scope){space, sees_axes}, &space->arena, error);
}

static bool read_types(struct strings *names, const char *text, struct error *error) {
    struct strings items = {0};
    strings_split(&items, text, ",");
    for (size_t i = 0; i < items.count && !error->status; i++) {
        const struct type *type = type_find(items.items[i], error);
        if (type && !strings_contain(names, type->name))
            strings_add(names, type->name);
    }
    strings_free(&items);
    return !error->status;
}

/* An adapter lies beside its space, or among those that ship with cubtune. */
static bool locate_adapter(struct space *space, struct error *error) {
    char *folder = path_parent(space->path);
    char *shipped = data_path("kernels");
    char *found = space->adapter[0] == '/' ? realpath(space->adapter, NULL) : NULL;
    for (int i = 0; i < 2 && !found; i++) {
        char *path = xformat("%s/%s", i ? shipped : folder, space->adapter);
        found = realpath(path, NULL);
        free(path);
    }
    if (found)
        space->adapter = arena_keep(&space->arena, found);
    else
        error_set(error, EXIT_BAD_INPUT, "there is no adapter '%s' in %s or %s", space->adapter, folder,
                  shipped);
    free(shipped);
    free(folder);
    return found != NULL;
}

static bool read_setting(struct space *space, struct ini_entry *entry, struct error *error) {
    struct suggestion nearest = {.wrong = entry->key};
    if (!*entry->value)
        return FAIL(error, EXIT_BAD_INPUT, "'%s' has no value", entry->key);
    if (strcmp(entry->section, "algorithm") == 0) {
        if (strcasecmp(entry->key, "types") == 0)
            return read_types(&space->types, entry->value, error);
        if (strcasecmp(entry->key, "offsets") == 0)
            return read_types(&space->offsets, entry->value, error);
        suggest(&nearest, "types");
        suggest(&nearest, "offsets");
    }
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings); setting++) {
        if (strcmp(setting->section, entry->section) != 0)
            continue;
        suggest(&nearest, setting->key);
        if (strcasecmp(setting->key, entry->key) != 0)
            continue;
        const char **place = setting_place(space, setting);
        *place = keep(space, entry->value);
        if (strcmp(setting->key, "name") == 0 && !is_identifier(entry->value))
            return FAIL(error, EXIT_BAD_INPUT, "the name '%s' must be a C++ identifier", entry->value);
        return place != &space->adapter || locate_adapter(space, error);
    }
    return FAIL(error, EXIT_BAD_INPUT, "unknown key '%s' in [%s]%s", entry->key, entry->section,
                nearest.hint);
}

static struct parameter *find_parameter(struct space *space, const char *name, struct suggestion *nearest) {
    for (size_t i = 0; i < space->parameter_count; i++) {
        suggest(nearest, space->parameters[i].name);
        if (strcasecmp(space->parameters[i].name, name) == 0)
            return &space->parameters[i];
    }
    return NULL;
}

static bool read_condition(struct space *space, struct parameter *parameter, const char *detail,
                           struct error *error) {
    if (strncasecmp(detail, "if", 2) != 0 || !strchr(" \t(", detail[2]))
        return FAIL(error, EXIT_BAD_INPUT, "write a condition as [parameters if EXPRESSION]");
    parameter->condition_text = keep(space, detail + 2 + strspn(detail + 2, " \t"));
    parameter->condition = parse_expression(space, parameter->condition_text, false, error);
    return parameter->condition != NULL;
}

static bool read_parameter(struct space *space, struct ini_entry *entry, struct error *error) {
    if (!is_qualified_name(entry->key, "."))
        return FAIL(error, EXIT_BAD_INPUT, "'%s' is not the name of a policy field", entry->key);
    if (find_parameter(space, entry->key, &(struct suggestion){.wrong = entry->key}))
        return FAIL(error, EXIT_BAD_INPUT, "the parameter '%s' is already declared", entry->key);
    if (space->parameter_count == MAX_PARAMETERS)
        return FAIL(error, EXIT_BAD_INPUT, "a space can have at most %d parameters", MAX_PARAMETERS);
    struct parameter *parameter = &space->parameters[space->parameter_count];
    parameter->name = keep_lower_case(space, entry->key);
    if (*entry->detail && !read_condition(space, parameter, entry->detail, error)) {
        entry->line = entry->section_line;
        return false;
    }
    space->parameter_count++;
    if (!parameter_parse_values(space, parameter, entry->value, error))
        return false;
    parameter->start = parameter->values[(parameter->value_count - 1) / 2];
    return true;
}

static bool read_start(struct space *space, struct ini_entry *entry, struct error *error) {
    struct suggestion nearest = {.wrong = entry->key};
    struct parameter *parameter = find_parameter(space, entry->key, &nearest);
    if (!parameter)
        return FAIL(error, EXIT_BAD_INPUT, "unknown parameter '%s'%s", entry->key, nearest.hint);
    return parameter_parse_value(space, parameter, entry->value, true, &parameter->start, error);
}

static bool read_axis(struct space *space, struct ini_entry *entry, struct error *error) {
    struct axis *axis = space->axes;
    while (axis < space->axes + space->axis_count && strcasecmp(axis->name, entry->detail) != 0)
        axis++;
    if (axis == space->axes + space->axis_count) {
        if (!is_identifier(entry->detail) || space->axis_count == MAX_AXES) {
            entry->line = entry->section_line;
            return FAIL(error, EXIT_BAD_INPUT, "write [axis NAME], for at most %d axes", MAX_AXES);
        }
        axis->name = keep_lower_case(space, entry->detail);
        space->axis_count++;
    }
    if (strcasecmp(entry->key, "values") == 0)
        return numbers_parse(&axis->values, entry->value, error);
    if (strcasecmp(entry->key, "probes") == 0)
        return numbers_parse(&axis->probes, entry->value, error);
    if (strcasecmp(entry->key, "argument") == 0) {
        axis->argument = keep(space, entry->value);
        return true;
    }
    if (strcasecmp(entry->key, "size") != 0)
        return FAIL(error, EXIT_BAD_INPUT, "unknown key '%s'; an axis has values, size, probes and argument",
                    entry->key);
    int64_t is_size = 0;
    const struct parameter flag = {.name = "size", .kind = PARAMETER_BOOLEAN};
    bool ok = parameter_parse_value(space, &flag, entry->value, false, &is_size, error);
    axis->is_size = is_size;
    return ok;
}

static bool read_formula(struct space *space, struct ini_entry *entry, struct error *error) {
    bool sees_axes = strcmp(entry->section, "workloads") == 0;
    struct formulas *list = &space->constraints;
    if (sees_axes)
        list = &space->workload_constraints;
    else if (strcmp(entry->section, "shape") == 0)
        list = &space->shape;
    else if (strcmp(entry->section, "hints") == 0)
        list = &space->hints;
    else if (strcmp(entry->section, "variant") == 0)
        list = &space->variant;
    if (!is_identifier(entry->key))
        return FAIL(error, EXIT_BAD_INPUT, "expected 'name = expression', but '%s' is no name", entry->key);
    const struct expr *expr = parse_expression(space, entry->value, sees_axes, error);
    if (expr)
        *APPEND(list->items, list->count) = (struct formula){keep_lower_case(space, entry->key),
                                                             keep(space, entry->value), expr, entry->line};
    return expr != NULL;
}

/* The second pass reads what refers to parameters and axes, so sections can come in any order. A reader that
 * finds fault with the section's own line points the entry at it. */
static const struct section {
    const char *name;
    int pass;
    bool has_detail;
    bool (*read)(struct space *, struct ini_entry *, struct error *);
} sections[] = {
    {"algorithm", 0, false, read_setting},
    {"cub", 0, false, read_setting},
    {"function", 0, false, read_setting},
    {"parameters", 0, true, read_parameter},
    {"axis", 0, true, read_axis},
    {"start", 1, false, read_start},
    {"constraints", 1, false, read_formula},
    {"shape", 1, false, read_formula},
    {"hints", 1, false, read_formula},
    {"variant", 1, false, read_formula},
    {"workloads", 1, false, read_formula},
};

static bool read_entry(struct space *space, struct ini_entry *entry, int pass, struct error *error) {
    struct suggestion nearest = {.wrong = entry->section};
    for (const struct section *section = sections; section < sections + COUNT_OF(sections); section++) {
        suggest(&nearest, section->name);
        if (strcmp(section->name, entry->section) == 0 && (section->has_detail || !*entry->detail))
            return section->pass != pass || section->read(space, entry, error);
    }
    entry->line = entry->section_line;
    return FAIL(error, EXIT_BAD_INPUT, "unknown section [%s%s%s]%s", entry->section,
                *entry->detail ? " " : "", entry->detail, nearest.hint);
}

static bool check_axes(struct space *space, struct error *error) {
    size_t size_axes = 0;
    size_t dispatch_axes = 0;
    for (size_t i = 0; i < space->axis_count; i++) {
        const struct axis *axis = &space->axes[i];
        if (!axis->values.count)
            return FAIL(error, EXIT_BAD_INPUT, "[axis %s] has no values", axis->name);
        if ((axis->is_size || axis->argument) && !(is_whole(&axis->values) && is_whole(&axis->probes)))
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

static bool check_complete(struct space *space, struct error *error) {
    bool has_function = false;
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings); setting++)
        has_function |= strcmp(setting->section, "function") == 0 && *setting_place(space, setting);
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings); setting++)
        if (setting->required && !*setting_place(space, setting) &&
            (has_function || strcmp(setting->section, "function") != 0))
            return FAIL(error, EXIT_BAD_INPUT, "[%s] lacks '%s'", setting->section, setting->key);
    if (!space->types.count)
        return FAIL(error, EXIT_BAD_INPUT, "[algorithm] lacks 'types'");
    if (!space->offsets.count)
        strings_add(&space->offsets, "I32");
    if (!space->parameter_count)
        return FAIL(error, EXIT_BAD_INPUT, "there are no [parameters]");
    return check_axes(space, error);
}

struct space *space_parse(const char *path, const char *text, size_t length, struct error *error) {
    struct space *space = xcalloc(1, sizeof *space);
    struct ini_file file = {0};
    space->path = keep(space, path);
    space->text = keep(space, text);
    space->summary = space->operation = "";
    bool ok = ini_read(&file, path, text, length, error);
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; ok && i < file.count; i++)
            ok = read_entry(space, &file.entries[i], pass, error) ||
                 FAIL_AT(error, "%s:%d", path, file.entries[i].line);
    ok = ok && (check_complete(space, error) || FAIL_AT(error, "%s", path));
    ini_free(&file);
    if (ok)
        return space;
    space_free(space);
    return NULL;
}

struct space *space_load(const char *path, struct error *error) {
    size_t length = 0;
    char *text = file_read(path, LARGEST_SPACE_FILE, &length, error);
    struct space *space = text ? space_parse(path, text, length, error) : NULL;
    free(text);
    return space;
}

void space_list_shipped(struct strings *paths) {
    char *folder = data_path("search_spaces");
    folder_list(folder, ".ini", paths);
    free(folder);
}

struct space *space_find(const char *algorithm, struct error *error) {
    struct strings paths = {0};
    struct suggestion nearest = {.wrong = algorithm};
    struct space *space = NULL;
    space_list_shipped(&paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *file_name = strrchr(paths.items[i], '/') + 1;
        char *name = xformat("%.*s", (int)(strlen(file_name) - strlen(".ini")), file_name);
        suggest(&nearest, name);
        if (!space && strcasecmp(name, algorithm) == 0)
            space = space_load(paths.items[i], error);
        free(name);
    }
    if (!space)
        error_set(error, EXIT_BAD_INPUT, "unknown algorithm '%s' (name your own with --space FILE)%s",
                  algorithm, nearest.hint);
    strings_free(&paths);
    return space;
}

void space_free(struct space *space) {
    if (!space)
        return;
    for (size_t i = 0; i < space->parameter_count; i++)
        free(space->parameters[i].values);
    for (size_t i = 0; i < space->axis_count; i++) {
        free(space->axes[i].values.items);
        free(space->axes[i].probes.items);
    }
    free(space->constraints.items);
    free(space->shape.items);
    free(space->hints.items);
    free(space->variant.items);
    free(space->workload_constraints.items);
    strings_free(&space->types);
    strings_free(&space->offsets);
    strings_free(&space->symbols);
    arena_free(&space->arena);
    free(space);
}
