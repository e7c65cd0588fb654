#include "tuner/space/load.h"

#include "tuner/base/files.h"
#include "tuner/space/axes.h"
#include "tuner/space/reading.h"
#include "tuner/space/workload_memo.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each pass reads what refers to those before it, so sections can come in any order. */
enum pass { PASS_TYPES, PASS_DECLARATIONS, PASS_FORMULAS, PASS_GUARDS, PASS_GUARD_FORMULAS };

static const struct section {
    const char *name;
    enum pass pass;
    bool has_detail;
    section_reader *read;
} sections[] = {
    {"type", PASS_TYPES, true, read_type},
    {"algorithm", PASS_DECLARATIONS, false, read_setting},
    {"cub", PASS_DECLARATIONS, true, read_setting},
    {"function", PASS_DECLARATIONS, false, read_setting},
    {"form", PASS_DECLARATIONS, true, read_form},
    {"drop_in", PASS_DECLARATIONS, false, read_drop_in},
    {"hook", PASS_DECLARATIONS, true, read_hook},
    {"code", PASS_DECLARATIONS, false, read_code},
    {"edits", PASS_DECLARATIONS, true, read_edit},
    {"parameters", PASS_DECLARATIONS, true, read_parameter},
    {"derived", PASS_DECLARATIONS, true, read_derived},
    {"kept", PASS_DECLARATIONS, true, read_kept},
    {"axis", PASS_DECLARATIONS, true, read_axis},
    {"start", PASS_FORMULAS, false, read_start},
    {"constraints", PASS_FORMULAS, false, read_formula},
    {"safety", PASS_FORMULAS, false, read_formula},
    {"shape", PASS_FORMULAS, false, read_formula},
    {"hints", PASS_FORMULAS, false, read_formula},
    {"variant", PASS_FORMULAS, false, read_formula},
    {"workloads", PASS_FORMULAS, false, read_formula},
    {"usual", PASS_FORMULAS, false, read_formula},
    {"special", PASS_FORMULAS, false, read_formula},
    {"guards", PASS_GUARDS, true, read_guard},
    {"affordable", PASS_GUARD_FORMULAS, false, read_formula},
};

static bool read_entry(struct reading *reading, enum pass pass, struct error *error) {
    struct ini_entry *entry = &reading->entry;
    struct suggestion nearest = {.wrong = entry->section};
    suggest(&nearest, "include");
    for (const struct section *section = sections; section < sections + COUNT_OF(sections); section++) {
        suggest(&nearest, section->name);
        if (strcmp(section->name, entry->section) == 0 && (section->has_detail || !*entry->detail))
            return section->pass != pass || section->read(reading, error);
    }
    entry->line = entry->section_line;
    return FAIL(error, EXIT_BAD_INPUT, "unknown section [%s%s%s]%s", entry->section,
                *entry->detail ? " " : "", entry->detail, nearest.hint);
}

static bool read_pass(struct reading *reading, const struct assembly *assembly, enum pass pass,
                      struct error *error) {
    for (size_t i = 0; i < assembly->count; i++) {
        reading->entry = assembly->entries[i].entry;
        reading->path = assembly->entries[i].path;
        if (!is_for_another_call(assembly, &assembly->entries[i]) && !read_entry(reading, pass, error))
            return FAIL_AT(error, "%s:%d", reading->path, reading->entry.line);
    }
    return true;
}

static bool complete(struct reading *reading, struct error *error) {
    return (settings_complete(reading, error) && reach_complete(reading, error) &&
            (reading->space->parameter_count || FAIL(error, EXIT_BAD_INPUT, "there are no [parameters]")) &&
            axes_complete(reading, error)) ||
           FAIL_AT(error, "%s", reading->space->path);
}

static struct space *parse(const char *path, const char *text, size_t length, name_test *is_enumerator,
                           struct error *error) {
    struct space *space = xcalloc(1, sizeof *space);
    struct assembly assembly = {0};
    struct reading reading = {
        .space = space, .data = builtin_axis_new(AXIS_DATA), .is_enumerator = is_enumerator};
    space->path = space_keep(space, path);
    space->summary = space->operation = "";
    space->workload_memo = arena_keep(&space->arena, workload_memo_new());
    bool ok = assembly_read(&assembly, path, text, length, error) &&
              read_pass(&reading, &assembly, PASS_TYPES, error) &&
              read_pass(&reading, &assembly, PASS_DECLARATIONS, error) &&
              read_pass(&reading, &assembly, PASS_FORMULAS, error) && complete(&reading, error) &&
              read_shared_guards(space, error) && read_pass(&reading, &assembly, PASS_GUARDS, error) &&
              read_pass(&reading, &assembly, PASS_GUARD_FORMULAS, error);
    space->text = arena_keep(&space->arena, text_take(&assembly.text));
    axis_free(&reading.data);
    strings_free(&reading.type_names);
    strings_free(&reading.value_names);
    strings_free(&reading.other_value_names);
    free(reading.own_types);
    assembly_free(&assembly);
    if (ok)
        return space;
    space_free(space);
    return NULL;
}

static struct space *load(const char *path, name_test *is_enumerator, struct error *error) {
    size_t length = 0;
    char *text = file_read(path, LARGEST_SPACE_FILE, &length, error);
    struct space *space = text ? parse(path, text, length, is_enumerator, error) : NULL;
    free(text);
    return space;
}

/* A copy of a shipped space may list fewer enumerators, and keep the formulas that name the others. */
static bool is_shipped_enumerator(const struct space *space, const char *name) {
    struct strings paths = {0};
    bool found = false;
    if (!space->policy_type)
        return false;
    space_list_shipped(&paths);
    for (size_t i = 0; i < paths.count && !found; i++) {
        struct space *shipped = load(paths.items[i], NULL, &(struct error){0});
        found = shipped && strcmp(shipped->policy_type, space->policy_type) == 0 &&
                strings_contain(&shipped->symbols, name);
        space_free(shipped);
    }
    strings_free(&paths);
    return found;
}

struct space *space_parse(const char *path, const char *text, size_t length, struct error *error) {
    return parse(path, text, length, is_shipped_enumerator, error);
}

struct space *space_load(const char *path, struct error *error) {
    return load(path, is_shipped_enumerator, error);
}

void space_list_shipped(struct strings *paths) {
    char *folder = data_path("search_spaces");
    folder_list(folder, ".ini", paths);
    free(folder);
}

void space_list_known(struct strings *paths) {
    char *folder = data_path("search_spaces/internal");
    space_list_shipped(paths);
    folder_list(folder, ".ini", paths);
    free(folder);
}

void space_list_named(struct strings *paths) {
    char *folder = data_path("search_spaces/shapes");
    space_list_known(paths);
    folder_list(folder, ".ini", paths);
    free(folder);
}

struct space *space_find(const char *algorithm, struct error *error) {
    struct strings paths = {0};
    struct suggestion nearest = {.wrong = algorithm};
    struct space *space = NULL;
    space_list_named(&paths);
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
