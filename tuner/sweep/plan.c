#include "tuner/sweep/plan.h"

#include "tuner/base/files.h"
#include "tuner/base/units.h"
#include "tuner/space/ini_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_PLAN = 1 << 20 };

static const char *keep(struct plan *plan, char *text) {
    return arena_keep(&plan->arena, text);
}

static bool add_draft(struct plan *plan, const struct target_spec *spec, int line) {
    *APPEND(plan->drafts, plan->draft_count) = (struct draft){*spec, line};
    return true;
}

static bool read_spec_entry(struct plan *plan, struct target_spec *spec, const struct ini_entry *entry,
                            struct error *error) {
    static const char *const keys[] = {"types", "offsets", "space", "priority", "axis.NAME", "weight"};
    const char *key = entry->key;
    const char *value = entry->value;
    if (strcasecmp(key, "types") == 0) {
        spec->types = keep(plan, xstrdup(value));
    } else if (strcasecmp(key, "offsets") == 0) {
        spec->offsets = keep(plan, xstrdup(value));
    } else if (strcasecmp(key, "space") == 0) {
        spec->space_path =
            keep(plan, value[0] == '/' ? xstrdup(value)
                                       : xformat("%s/%s", keep(plan, path_parent(plan->path)), value));
    } else if (strcasecmp(key, "priority") == 0) {
        return parse_number(value, &spec->priority, error) &&
               ((spec->priority >= 0.01 && spec->priority <= 100) ||
                FAIL(error, EXIT_BAD_INPUT, "a priority is from 0.01 to 100"));
    } else if (strncasecmp(key, "axis.", strlen("axis.")) == 0) {
        spec->axes = keep(plan, xformat("%s;%s=%s", spec->axes, key + strlen("axis."), value));
    } else if (strcasecmp(key, "weight") == 0 || strncasecmp(key, "weight.", strlen("weight.")) == 0) {
        spec->weights = keep(plan, xformat("%s%s%s", spec->weights, *spec->weights ? ";" : "", value));
    } else {
        struct suggestion nearest = {.wrong = key};
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            suggest(&nearest, keys[i]);
        return FAIL(error, EXIT_BAD_INPUT, "unknown key '%s'%s", key, nearest.hint);
    }
    return true;
}

static bool read_heading(struct plan *plan, const struct ini_heading *heading, struct error *error) {
    if (strcmp(heading->section, "tune") == 0 && *heading->detail) {
        /* What follows the algorithm only tells sections apart. */
        const char *algorithm =
            keep(plan, xformat("%.*s", (int)strcspn(heading->detail, " \t"), heading->detail));
        *APPEND(plan->specs, plan->count) =
            (struct target_spec){algorithm, NULL, "", "", "", "", 1, heading->line};
        return add_draft(plan, &plan->specs[plan->count - 1], heading->line);
    }
    return (strcmp(heading->section, "sweep") == 0 && !*heading->detail) ||
           FAIL(error, EXIT_BAD_INPUT, "%s:%d: expected [sweep] or [tune ALGORITHM]", plan->path,
                heading->line);
}

static bool read_entry(struct plan *plan, const struct ini_entry *entry, struct settings *settings,
                       struct error *error) {
    if (!*entry->value)
        return FAIL(error, EXIT_BAD_INPUT, "'%s' has no value", entry->key);
    for (struct target_spec *spec = plan->specs; spec < plan->specs + plan->count; spec++)
        if (spec->line == entry->section_line)
            return read_spec_entry(plan, spec, entry, error) && add_draft(plan, spec, entry->line);
    if ((strcasecmp(entry->key, "budget") == 0 || strcasecmp(entry->key, "until") == 0) &&
        !isnan(settings->seconds))
        return FAIL(error, EXIT_BAD_INPUT, "give either 'budget' or 'until'");
    return settings_set(settings, entry->key, keep(plan, xstrdup(entry->value)), error);
}

static char *locate(const char *path) {
    char *relative = xformat("search_spaces/plans/%s%s", path, strstr(path, ".ini") ? "" : ".ini");
    char *shipped = data_path(relative);
    char *found = xstrdup(!file_exists(path) && !strchr(path, '/') && file_exists(shipped) ? shipped : path);
    free(shipped);
    free(relative);
    return found;
}

bool plan_load(struct plan *plan, const char *path, struct settings *settings, struct error *error) {
    struct ini_file file = {0};
    size_t length = 0;
    *plan = (struct plan){0};
    plan->path = keep(plan, locate(path));
    plan->text = keep(plan, file_read(plan->path, LARGEST_PLAN, &length, error));
    bool ok = plan->text && ini_read(&file, plan->path, plan->text, length, error);
    for (size_t i = 0; ok && i < file.heading_count; i++)
        ok = read_heading(plan, &file.headings[i], error);
    for (size_t i = 0; ok && i < file.count; i++)
        ok = read_entry(plan, &file.entries[i], settings, error) ||
             FAIL_AT(error, "%s:%d", plan->path, file.entries[i].line);
    ini_free(&file);
    return ok && (plan->count || FAIL(error, EXIT_BAD_INPUT, "%s has no [tune ALGORITHM]", plan->path));
}

void plan_free(struct plan *plan) {
    free(plan->specs);
    free(plan->drafts);
    arena_free(&plan->arena);
    *plan = (struct plan){0};
}
