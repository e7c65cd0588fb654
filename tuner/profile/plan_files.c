#include "tuner/profile/plan_files.h"

#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/profile/plan_targets.h"
#include "tuner/profile/profile.h"
#include "tuner/profile/summary.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_KEPT_FILE = 64 << 20 };

static bool replace_file(const char *path, const char *text, struct error *error) {
    size_t length = 0;
    char *old = file_exists(path) ? file_read(path, LARGEST_KEPT_FILE, &length, error) : NULL;
    char *backup = xformat("%s~", path);
    if (old && length && strcmp(old, text) != 0 && file_write(backup, old, length, error))
        note("The earlier %s is now %s.", path, backup);
    free(backup);
    free(old);
    return !error->status && file_write(path, text, strlen(text), error);
}

/* A template's values stand in comments, or else are cubtune's own words and plain C++ names. */
static char *rendered(const char *name, json_t *values, struct error *error) {
    char *template = xformat("search_spaces/calls/%s.in", name);
    char *text = template_render(template, values, escape_comment, error);
    free(template);
    return text;
}

static void write_stub(json_t *target, const char *folder, const char *ending, struct error *error) {
    char *path =
        xformat("%s/%s.%s", folder, json_member_text(json_object_get(target, "stub"), "file"), ending);
    char *name = xformat("stub.%s", ending);
    char *text = file_exists(path) ? NULL : rendered(name, target, error);
    if (text)
        file_write(path, text, strlen(text), error);
    free(text);
    free(name);
    free(path);
}

/* As a stub's name begins: a plan and a space can hold it whatever the plan is called. */
static char *plain_stem(const char *plan_path) {
    char *stem = plan_stem(path_name(plan_path));
    for (char *c = stem; *c; c++)
        if (!is_word_character(*c) && *c != '-')
            *c = '_';
    return stem;
}

static char *quoted(const char *path) {
    struct text word = {0};
    escape_shell(&word, path);
    return text_take(&word);
}

static void tell_next_step(const json_t *targets, const char *plan_word) {
    size_t ready = 0;
    size_t stubs = 0;
    for (size_t i = 0; i < json_array_size(targets); i++) {
        ready += !json_object_get(json_array_get(targets, i), "off");
        stubs += json_object_get(json_array_get(targets, i), "stub") ||
                 json_object_get(json_array_get(targets, i), "lacks_value_size");
    }
    if (stubs)
        note("%s tells how to fill in %zu stub%s for the program's own types and operators.", plan_word,
             stubs, stubs == 1 ? "" : "s");
    if (ready)
        note("%s has %zu target%s. Next: cubtune tune --plan %s --budget 3m", plan_word, ready,
             ready == 1 ? "" : "s", plan_word);
    else
        note("%s has no target that can be tuned as it stands.", plan_word);
}

bool write_plan_files(const json_t *profile, const char *plan_path, struct space_finder spaces,
                      struct error *error) {
    struct arena texts = {0};
    struct strings verdict = {0};
    const char *folder = arena_keep(&texts, path_parent(plan_path));
    json_t *values = plan_targets(profile, arena_keep(&texts, plain_stem(plan_path)), spaces);
    const json_t *targets = json_object_get(values, "targets");
    json_setf(values, "command", "%s", json_member_text(profile, "command"));
    json_set_owned(values, "plan", quoted(plan_path));
    profile_verdict(profile, &verdict);
    for (size_t i = 0; i < verdict.count; i++)
        json_append_text(values, "verdict", verdict.items[i]);
    const char *plan = arena_keep(&texts, rendered("plan.ini", values, error));
    const char *json = arena_keep(&texts, json_dumps(profile, JSON_INDENT(1) | JSON_REAL_PRECISION(9)));
    for (size_t i = 0; i < json_array_size(targets) && !error->status; i++)
        if (json_object_get(json_array_get(targets, i), "stub")) {
            write_stub(json_array_get(targets, i), folder, "ini", error);
            write_stub(json_array_get(targets, i), folder, "cuh", error);
        }
    if (!error->status &&
        replace_file(arena_keep(&texts, profile_path_of(plan_path)),
                     arena_keep(&texts, xformat("%s\n", json)), error) &&
        replace_file(plan_path, plan, error))
        tell_next_step(targets, json_member_text(values, "plan"));
    json_decref(values);
    strings_free(&verdict);
    arena_free(&texts);
    return !error->status;
}
