#include "tuner/profile/call_rules.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/space/ini_file.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 20, MOST_PARAMETERS = 32 };

static void add_section(json_t *sections, const struct ini_file *file, const struct ini_heading *heading,
                        const char *keys, const char *path, struct error *error) {
    json_t *section = json_object();
    if (json_is_array(sections)) {
        json_setf(section, "name", "%.*s", (int)strcspn(heading->detail, " "), heading->detail);
        json_array_append_new(sections, section);
    } else {
        json_object_set_new(sections, heading->section, section);
    }
    for (const struct ini_entry *entry = file->entries; entry < file->entries + file->count; entry++) {
        if (entry->section_line != heading->line)
            continue;
        if (!matches_any(keys, entry->key))
            error_set(error, EXIT_BAD_INPUT, "%s:%d: unknown key '%s'", path, entry->line, entry->key);
        json_object_set_new(section, entry->key, json_text(entry->value));
    }
}

static bool read_sections(json_t *sections, const char *relative_path, const char *keys,
                          struct error *error) {
    struct ini_file file = {0};
    size_t length = 0;
    char *path = data_path(relative_path);
    char *text = file_read(path, LARGEST_FILE, &length, error);
    if (text && ini_read(&file, path, text, length, error))
        for (size_t i = 0; i < file.heading_count; i++)
            add_section(sections, &file, &file.headings[i], keys, path, error);
    ini_free(&file);
    free(text);
    free(path);
    return !error->status;
}

bool call_rules_load(struct call_rules *rules, struct error *error) {
    *rules = (struct call_rules){json_array(), json_array(), json_object()};
    return read_sections(rules->kernels, "search_spaces/calls/kernels.ini",
                         "template | parameters | blocks | split | if.* | follows | prepares | ends",
                         error) &&
           read_sections(rules->calls, "search_spaces/calls/calls.ini",
                         "kernels | if.* | unless.* | usual.* | wide.* | sizes | operators | pairs | item | "
                         "value | own | untunable | no_drop_in | moves_values",
                         error) &&
           read_sections(rules->types, "search_spaces/calls/types.ini", "*", error);
}

void call_rules_free(struct call_rules *rules) {
    json_decref(rules->kernels);
    json_decref(rules->calls);
    json_decref(rules->types);
}

bool section_lists(const json_t *section, const char *key, const char *word) {
    struct strings words = {0};
    strings_split(&words, json_member_text(section, key), ",");
    bool found = strings_contain(&words, word);
    strings_free(&words);
    return found;
}

bool section_names(const json_t *section, const char *key, size_t count, struct strings *names) {
    struct strings parts = {0};
    strings_split(&parts, json_member_text(section, key), "|");
    for (size_t i = 0; i < parts.count && names->count < count; i++)
        strings_split(names, parts.items[i], ",");
    bool fits = !parts.count || (count && names->count == count);
    strings_free(&parts);
    return fits;
}

bool section_admits(json_t *section, const json_t *facts) {
    const char *key = NULL;
    json_t *patterns = NULL;
    json_object_foreach(section, key, patterns) {
        bool is_needed = starts_with(key, "if.");
        if (!is_needed && !starts_with(key, "unless."))
            continue;
        const char *fact = json_string_value(json_object_get(facts, strchr(key, '.') + 1));
        if (is_needed != (fact && matches_any(json_string_value(patterns), fact)))
            return false;
    }
    return true;
}

bool matches_any(const char *patterns, const char *text) {
    struct strings each = {0};
    bool matches = false;
    strings_split(&each, patterns, "|");
    for (size_t i = 0; i < each.count && !matches; i++)
        matches = fnmatch(each.items[i], text, FNM_EXTMATCH) == 0;
    strings_free(&each);
    return matches;
}

char *match_placeholder(const char *forms, const char *text) {
    struct strings each = {0};
    char *found = NULL;
    strings_split(&each, forms, "|");
    for (size_t i = 0; text && i < each.count && !found; i++) {
        const char *form = each.items[i];
        size_t before = strcspn(form, "$");
        const char *after = form[before] ? form + before + 1 : NULL;
        if (after && strlen(text) > before + strlen(after) && strncmp(text, form, before) == 0 &&
            strcmp(text + strlen(text) - strlen(after), after) == 0)
            found = xformat("%.*s", (int)(strlen(text) - before - strlen(after)), text + before);
    }
    strings_free(&each);
    return found;
}

static void add_readable(struct strings *lines, const json_t *form, size_t count) {
    struct strings names = {0};
    bool fits = section_names(form, "parameters", count, &names);
    for (size_t i = 0; fits && i < names.count; i++) {
        char *line = xformat("%s %zu %zu\n", json_member_text(form, "name"), count, i);
        if (strcmp(names.items[i], "_") != 0 && !strings_contain(lines, line))
            strings_add(lines, line);
        free(line);
    }
    strings_free(&names);
}

char *readable_arguments(const struct call_rules *rules) {
    struct strings lines = {0};
    for (size_t i = 0; i < json_array_size(rules->kernels); i++)
        for (size_t count = 1; count <= MOST_PARAMETERS; count++)
            add_readable(&lines, json_array_get(rules->kernels, i), count);
    char *text = strings_join(&lines, "");
    strings_free(&lines);
    return text;
}
