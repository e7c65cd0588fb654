#include "exporters/drop_in.h"

#include "exporters/header.h"
#include "exporters/overloads.h"
#include "exporters/special_calls.h"
#include "tuner/base/files.h"
#include "tuner/base/hash.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>

static bool fits_cccl(const struct choice *choice) {
    const struct drop_in *drop_in = &choice->target.space->drop_in;
    for (const struct hook *hook = drop_in->hooks; hook < drop_in->hooks + drop_in->hook_count; hook++)
        if (hook->is_listed && strcmp(hook->cccl, choice->study.cccl_version) != 0)
            return false;
    return true;
}

/* Tells why a result is left out. */
static bool is_reached(const struct choice *choice) {
    const struct target *target = &choice->target;
    if (!choice_exported(choice))
        return false;
    if (target->space->drop_in.hook_names && fits_cccl(choice))
        return true;
    char *why = target->space->drop_in.hook_names
                    ? xformat("its hooks are not written for CCCL %s", choice->study.cccl_version)
                    : xstrdup("its space has no [drop_in]");
    note("%s, %s items, %s offsets, sm_%d is left out, because %s; --format header has it",
         target->space->name, target->type->name, target->offset->name, target->arch, why);
    free(why);
    return false;
}

static void add_list(json_t *object, const char *key, const char *list) {
    struct strings items = {0};
    strings_split(&items, list ? list : "", ",");
    for (size_t i = 0; i < items.count; i++)
        json_append_text(object, key, items.items[i]);
    strings_free(&items);
}

/* The object for one of CUB's headers. It comes before the first that includes it, at whatever depth. */
static json_t *file_of(json_t *root, const struct hook *hook) {
    json_t *files = json_object_get(root, "files");
    json_t *file = json_find_item(files, "header", hook->header);
    if (file)
        return file;
    file = json_pack("{s:s, s:[], s:[], s:[], s:[]}", "header", hook->header, "after", "hooks", "algorithms",
                     "own_headers");
    add_list(file, "after", hook->after);
    const json_t *header = json_object_get(file, "header");
    size_t at = 0;
    while (at < json_array_size(files) &&
           !json_holds(json_object_get(json_array_get(files, at), "after"), header))
        at++;
    json_array_insert_new(files, at, file);
    return file;
}

static json_t *hook_values(const struct hook *hook) {
    json_t *values = json_pack("{s:s, s:o, s:o, s:s, s:s, s:s, s:o, s:s, s:o}", "function", hook->function,
                               "member", json_text(hook->member), "calls", json_text(hook->calls), "scope",
                               hook->scope, "template", hook->template_parameters, "parameters",
                               hook->parameters, "explicit", json_text(hook->explicit_arguments), "type",
                               hook->type, "value_type", json_text(hook->value));
    json_object_set_new(values, "arguments", parameter_names(hook->parameters));
    return values;
}

/* One definition serves all the algorithms that pass through the function. Null if they disagree on it. */
static json_t *shared_hook(json_t *file, const struct space *space, const struct hook *hook,
                           struct error *error) {
    json_t *values = hook_values(hook);
    json_t *shared = json_find_item(json_object_get(file, "hooks"), "function", hook->function);
    if (!shared) {
        shared = json_add_item(file, "hooks");
        json_setf(shared, "function", "%s", hook->function);
        json_object_set(shared, "declared", values);
        add_list(shared, "borrows", hook->borrows);
    } else if (!json_equal(values, json_object_get(shared, "declared"))) {
        error_set(error, EXIT_BAD_INPUT, "%s: [hook %s] declares %s::%s in another way than an earlier space",
                  space->path, hook->name, hook->scope, hook->function);
        shared = NULL;
    }
    json_decref(values);
    return shared;
}

/* Either may be null. */
static char *both(const char *first, const char *second) {
    return first && second ? xformat("(%s) && (%s)", first, second)
                           : xformat("(%s)", first    ? first
                                             : second ? second
                                                      : "true");
}

static void add_use(json_t *shared, const struct space *space, const struct hook *hook, json_t *algorithm) {
    json_t *use = json_add_item(shared, "uses");
    char *measured = both(hook->measured, space->drop_in.measured);
    json_object_update_new(use,
                           json_pack("{s:O, s:o, s:s, s:s, s:o}", "of", algorithm, "reorders",
                                     json_text(space->drop_in.reorders), "selector", hook->selector, "tuning",
                                     hook->tuning ? hook->tuning : "Policy", "also", json_text(hook->also)));
    json_set_owned(use, "measured", special_calls_expand(space, measured, "tuned", "TunedOffsetT"));
    json_set_owned(use, "when", both(hook->when, space->drop_in.when));
    add_list(use, "offsets", hook->offsets);
    add_list(use, "locals", hook->locals);
    free(measured);
}

static bool add_algorithm(json_t *root, const struct space *space, json_t *algorithm, struct error *error) {
    const struct drop_in *drop_in = &space->drop_in;
    json_t *first = NULL;
    for (const struct hook *hook = drop_in->hooks; hook < drop_in->hooks + drop_in->hook_count; hook++) {
        if (!hook->is_listed)
            continue;
        json_t *file = file_of(root, hook);
        if (first && file != first)
            return FAIL(error, EXIT_BAD_INPUT, "%s: its hooks must all be in one header", space->path);
        json_t *shared = shared_hook(file, space, hook, error);
        if (!shared)
            return false;
        first = file;
        add_use(shared, space, hook, algorithm);
        json_append_text(root, "classes", hook->class_name);
    }
    json_array_append(json_object_get(first, "algorithms"), algorithm);
    if (space->own_header)
        json_append_text(first, "own_headers", path_name(space->own_header));
    return true;
}

static void add_rounding(json_t *root, const struct target *target) {
    char *name = xformat("%s of %s", target->space->name, target->type->name);
    if (target_changes_rounding(target))
        json_append_text(root, "rounding", name);
    free(name);
}

/* Files built with different headers must not share a name for different code. */
static void add_identity(json_t *root) {
    struct hash hash = {0};
    char *all = json_dumps(root, JSON_SORT_KEYS);
    hash_add(&hash, all);
    json_setf(root, "id", "cubtune_%.12s", hash.hex);
    free(all);
}

static bool add_text(json_t *values, const char *key, const char *path, struct error *error) {
    char *text = header_render(path, values, error);
    if (text)
        json_setf(values, key, "%s", trim(text));
    free(text);
    return text != NULL;
}

static bool is_hooked(const json_t *files, const json_t *scope, const char *function) {
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *hook =
            json_find_item(json_object_get(json_array_get(files, i), "hooks"), "function", function);
        if (json_equal(json_object_get(json_object_get(hook, "declared"), "scope"), scope))
            return true;
    }
    return false;
}

/* A function that has a hook of its own has its other name already. */
static void borrow_only_unhooked(const json_t *files, const json_t *file) {
    const json_t *hooks = json_object_get(file, "hooks");
    for (size_t i = 0; i < json_array_size(hooks); i++) {
        const json_t *hook = json_array_get(hooks, i);
        json_t *scopes = json_object_get(hook, "borrows");
        for (size_t j = json_array_size(scopes); j-- > 0;)
            if (is_hooked(files, json_array_get(scopes, j),
                          json_string_value(json_object_get(hook, "function"))))
                json_array_remove(scopes, j);
    }
}

static bool add_texts(json_t *root, struct error *error) {
    const json_t *files = json_object_get(root, "files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        json_t *file = json_array_get(files, i);
        borrow_only_unhooked(files, file);
        json_object_set(file, "id", json_object_get(root, "id"));
        json_object_set(file, "is_folder", json_object_get(root, "is_folder"));
        if (!add_text(file, "hooks_text", "exporters/templates/drop_in/hooks.cuh.in", error))
            return false;
    }
    return add_text(root, "support_text", "exporters/templates/drop_in/support.cuh.in", error);
}

static json_t *values_of(const struct choice *const *choices, size_t count, bool is_folder,
                         struct error *error) {
    json_t *root = header_values(choices, count);
    const json_t *algorithms = json_object_get(root, "algorithms");
    json_object_update_new(root, json_pack("{s:[], s:b}", "files", "is_folder", is_folder));
    bool ok =
        json_array_size(json_object_get(root, "versions")) == 1 ||
        FAIL(error, EXIT_BAD_INPUT, "a drop-in header is for one CCCL, and these results are of several");
    for (size_t i = 0, next = 0; ok && i < count; i++) {
        add_rounding(root, &choices[i]->target);
        if (i == 0 || choices[i]->target.space != choices[i - 1]->target.space) {
            json_t *algorithm = json_array_get(algorithms, next++);
            json_setf(algorithm, "execution_space", "CUB_RUNTIME_FUNCTION");
            ok = add_algorithm(root, choices[i]->target.space, algorithm, error);
        }
    }
    if (ok && header_add_policies(root, error)) {
        add_identity(root);
        if (add_texts(root, error))
            return root;
    }
    json_decref(root);
    return NULL;
}

json_t *drop_in_values(const struct choice *const *choices, size_t count, bool is_folder,
                       struct error *error) {
    const struct choice **reached = xcalloc(count + 1, sizeof *reached);
    size_t reached_count = 0;
    for (size_t i = 0; i < count; i++)
        if (is_reached(choices[i]))
            reached[reached_count++] = choices[i];
    json_t *root = reached_count ? values_of(reached, reached_count, is_folder, error) : NULL;
    if (!reached_count)
        error_set(error, EXIT_FINDING, "nothing to export: a drop-in header reaches none of these results");
    free(reached);
    return root;
}

char *drop_in_text(json_t *values, struct error *error) {
    return header_render("exporters/templates/drop_in/header.cuh.in", values, error);
}
