#include "tuner/compile/sources.h"

#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/space/grid_setting.h"
#include "tuner/space/policy_cpp.h"

#include <stdlib.h>
#include <string.h>

enum template { TARGET, SUBJECT, CANDIDATE, SELECTOR };

bool sources_load(struct sources *sources, const struct target *target, struct error *error) {
    static const char *const names[] = {
        [TARGET] = "target", [SUBJECT] = "subject", [CANDIDATE] = "candidate", [SELECTOR] = "selector"};
    *sources = (struct sources){target, .adapter = file_read(target->space->adapter, 16 << 20, NULL, error)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *relative = xformat("kernels/templates/%s.cu.in", names[i]);
        char *path = data_path(relative);
        sources->templates[i] = file_read(path, 1 << 20, NULL, error);
        free(path);
        free(relative);
    }
    return !error->status;
}

void sources_free(struct sources *sources) {
    for (size_t i = 0; i < COUNT_OF(sources->templates); i++)
        free(sources->templates[i]);
    free(sources->adapter);
    *sources = (struct sources){0};
}

/* Takes over the values. */
static char *expand(const struct sources *sources, enum template template, json_t *values) {
    char *text = template_expand(sources->templates[template], values, NULL);
    json_decref(values);
    return text;
}

static char *target_text(const struct sources *sources, bool needs_default) {
    const struct target *target = sources->target;
    const struct space *space = target->space;
    char *selector = default_selector_cpp(space, false);
    json_t *values = json_pack(
        "{s:o, s:i, s:s?, s:s, s:o, s:o, s:o, s:o, s:b}", "type", json_text(target->type->cpp), "type_size",
        target->type->size, "value", target->type->value ? target->type->value->cpp : NULL, "offset",
        target->offset->cpp, "policy_type", json_text(space->policy_type), "default_selector",
        json_text(selector), "conversion", json_text(space->conversion ? space->conversion : "policy"),
        "own_header", json_text(space->own_header ? strrchr(space->own_header, '/') + 1 : ""),
        "needs_default", needs_default);
    free(selector);
    for (const struct alias *alias = space->aliases; alias < space->aliases + space->alias_count; alias++)
        json_object_update_new(json_add_item(values, "aliases"),
                               json_pack("{s:s, s:o}", "name", alias->name, "cpp", json_text(alias->cpp)));
    return expand(sources, TARGET, values);
}

static void add_fields(json_t *values, const struct space *space) {
    for (const struct parameter *field = space->parameters; field < space->parameters + field_count(space);
         field++) {
        struct text enumerators = {0};
        for (size_t i = 0; field->kind == PARAMETER_ENUMERATION && i < field->value_count; i++) {
            text_separate(&enumerators, ", ");
            add_cpp_value(space, field, field->values[i], "cub::", &enumerators);
        }
        json_t *item = json_add_item(values, "fields");
        json_setf(item, "name", "%s", field->name);
        json_set_owned(item, "enumerators", text_take(&enumerators));
    }
    for (size_t i = 0; i < space->kept_count; i++)
        json_object_update_new(
            json_add_item(values, "kept"),
            json_pack("{s:s, s:I}", "name", space->kept[i].name, "since", (json_int_t)space->kept[i].since));
}

static json_t *values_of(const struct sources *sources, bool by_nvcc) {
    const struct target *target = sources->target;
    const struct space *space = target->space;
    json_t *values =
        json_pack("{s:o, s:o, s:o, s:o, s:i, s:i}", "header", json_text(space->header), "adapter",
                  json_text(sources->adapter), "requirement", json_text(space->requirement), "calls",
                  json_text(space->function.calls), "major", target->arch / 10, "minor", target->arch % 10);
    struct strings headers = {0};
    strings_split(&headers, space->kernels ? space->kernels : "", ",");
    for (size_t i = 0; i < headers.count; i++)
        json_append_text(values, "kernels", headers.items[i]);
    strings_free(&headers);
    json_set_owned(values, "target", target_text(sources, by_nvcc || space->kept_count));
    for (const struct type *type = target->type; type; type = type->value)
        if (type->header)
            json_append_text(values, "type_headers", type->header);
    for (size_t i = 0; i < space->tuned_kernels.count; i++)
        json_append_text(values, "tuned_kernels", space->tuned_kernels.items[i]);
    add_fields(values, space);
    return values;
}

char *source_of(const struct sources *sources, enum variant variant) {
    json_t *values = values_of(sources, variant != VARIANT_KERNELS);
    json_object_update_new(values,
                           json_pack("{s:b, s:b, s:b}", "fixture", variant == VARIANT_FIXTURE, "runtime",
                                     variant == VARIANT_RUNTIME, "constant", variant == VARIANT_CONSTANT));
    json_object_set_new(values, "edited",
                        json_boolean(variant == VARIANT_RUNTIME && sources->target->space->edit_count));
    return expand(sources, variant == VARIANT_KERNELS ? CANDIDATE : SUBJECT, values);
}

char *source_with_header(const struct sources *sources, const char *header) {
    json_t *values = values_of(sources, true);
    const char *pragma = strstr(header, "#pragma once\n"); /* It would draw a warning in a main file. */
    json_object_set_new(values, "exported",
                        json_pack("{s:o, s:s}", "text", json_text(pragma ? strchr(pragma, '\n') : header),
                                  "function", sources->target->space->function.name));
    return expand(sources, SUBJECT, values);
}

char *source_of_selector(const struct sources *sources, const char *selector, const struct policy *policy,
                         enum route route) {
    const struct space *space = sources->target->space;
    json_t *values = json_pack("{s:s, s:b, s:b}", "selector", selector, "by_nvcc", route == ROUTE_NVCC,
                               "has_kept", space->kept_count > 0);
    json_set_owned(values, "initializer", policy_initializer(space, policy, 8));
    return expand(sources, SELECTOR, values);
}
