#include "tuner/space/includes.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEEPEST_INCLUDE = 8, MOST_INCLUDES = 64 };

char *locate_beside(const char *neighbour, const char *name, const char *shipped_folder) {
    char *folders[] = {path_parent(neighbour), data_path(shipped_folder)};
    char *found = name[0] == '/' ? realpath(name, NULL) : NULL;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *path = xformat("%s/%s", folders[i], name);
        if (!found && name[0] != '/' && !is_same_file(path, neighbour))
            found = realpath(path, NULL);
        free(path);
        free(folders[i]);
    }
    return found;
}

static bool names_a_field(const struct ini_entry *entry) {
    return !strcmp(entry->section, "parameters") || !strcmp(entry->section, "derived") ||
           !strcmp(entry->section, "kept");
}

static bool selects_workloads(const struct ini_entry *entry) {
    return !strcmp(entry->section, "workloads") || !strcmp(entry->section, "usual");
}

static bool has_same_name(const struct ini_entry *a, const struct ini_entry *b) {
    return strcasecmp(a->key, b->key) == 0 &&
           ((names_a_field(a) && names_a_field(b)) || (selects_workloads(a) && selects_workloads(b)) ||
            (strcmp(a->section, b->section) == 0 && strcasecmp(a->detail, b->detail) == 0));
}

/* A parameter that is given new values keeps its condition. */
static void place(struct assembly *assembly, struct ini_entry entry, const char *path) {
    struct placed_entry *earlier = assembly->entries;
    while (earlier < assembly->entries + assembly->count &&
           (earlier->path == path || !has_same_name(&earlier->entry, &entry)))
        earlier++;
    if (earlier == assembly->entries + assembly->count)
        earlier = APPEND(assembly->entries, assembly->count);
    else if (!*entry.detail && strcmp(entry.section, "kept") != 0)
        entry.detail = earlier->entry.detail;
    *earlier = (struct placed_entry){entry, path, assembly->read_count++};
}

static bool add_file(struct assembly *assembly, const char *path, const char *text, size_t length, int depth,
                     struct error *error);

static bool include(struct assembly *assembly, const char *from, const struct ini_heading *heading, int depth,
                    struct error *error) {
    char *name = xformat("%s%s", heading->detail, strcasestr(heading->detail, ".ini") ? "" : ".ini");
    char *path = locate_beside(from, name, "search_spaces");
    char *text = NULL;
    size_t length = 0;
    if (!path)
        error_set(error, EXIT_BAD_INPUT, "there is no %s beside this file or among cubtune's spaces", name);
    else if (depth == DEEPEST_INCLUDE || assembly->file_count > MOST_INCLUDES)
        error_set(error, EXIT_BAD_INPUT, "a space can include %d files, %d deep; do they include each other?",
                  MOST_INCLUDES, DEEPEST_INCLUDE);
    else
        text = file_read(path, LARGEST_SPACE_FILE, &length, error);
    bool ok = text ? add_file(assembly, path, text, length, depth + 1, error)
                   : FAIL_AT(error, "%s:%d", from, heading->line);
    free(text);
    free(path);
    free(name);
    return ok;
}

static bool add_file(struct assembly *assembly, const char *path, const char *text, size_t length, int depth,
                     struct error *error) {
    struct ini_file file = {0};
    bool ok = ini_read(&file, path, text, length, error);
    *APPEND(assembly->files, assembly->file_count) = file;
    strings_add(&assembly->paths, path);
    path = assembly->paths.items[assembly->paths.count - 1];
    text_separate(&assembly->text, "\n# Included:\n");
    text_add(&assembly->text, text);
    size_t next = 0;
    for (const struct ini_heading *heading = file.headings;
         ok && heading < file.headings + file.heading_count; heading++) {
        bool includes = strcmp(heading->section, "include") == 0;
        ok = !includes || include(assembly, path, heading, depth, error);
        for (; ok && next < file.count && file.entries[next].section_line == heading->line; next++) {
            ok =
                !includes || FAIL(error, EXIT_BAD_INPUT, "%s:%d: [include] takes no entries; start a section",
                                  path, file.entries[next].line);
            place(assembly, file.entries[next], path);
        }
    }
    return ok;
}

bool assembly_read(struct assembly *assembly, const char *path, const char *text, size_t length,
                   struct error *error) {
    return add_file(assembly, path, text, length, 0, error);
}

void assembly_free(struct assembly *assembly) {
    for (size_t i = 0; i < assembly->file_count; i++)
        ini_free(&assembly->files[i]);
    free(assembly->files);
    free(assembly->entries);
    free(assembly->text.data);
    strings_free(&assembly->paths);
    *assembly = (struct assembly){0};
}
