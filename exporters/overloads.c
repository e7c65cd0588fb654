#include "exporters/overloads.h"

#include "exporters/special_calls.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <string.h>

json_t *parameter_names(const char *parameters) {
    json_t *names = json_array();
    const char *start = parameters;
    const char *end = parameters;
    bool in_default = false;
    int depth = 0;
    for (const char *c = parameters;; c++) {
        depth += (*c == '<' || *c == '(') - (*c == '>' || *c == ')');
        in_default |= *c == '=';
        if (!in_default && is_word_character(*c)) {
            start = c == end ? start : c;
            end = c + 1;
        }
        if ((*c == ',' && depth == 0) || !*c) {
            json_array_append_new(names, json_stringn(start, (size_t)(end - start)));
            in_default = false;
        }
        if (!*c)
            return names;
    }
}

static char *argument_list(const char *parameters) {
    struct text list = {0};
    json_t *names = parameter_names(parameters);
    for (size_t i = 0; i < json_array_size(names); i++)
        text_addf(&list, "%s%s", i ? ", " : "", json_string_value(json_array_get(names, i)));
    json_decref(names);
    return text_take(&list);
}

/* Whether two overloads can take the same number of arguments. Where the count stands then tells them apart.
 */
static bool needs_count_check(const struct space *space) {
    bool overlaps = space->two_phase && strchr(space->function.parameters, '=');
    for (size_t i = 0; i < space->form_count; i++)
        overlaps |= space->forms[i].is_listed;
    return overlaps && !space->function.offset;
}

static json_t *overload(const struct space *space, const struct function *function, const char *suffix) {
    json_t *values = json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:b, s:b, s:b}", "template", json_text(function->template_parameters),
        "parameters", json_text(function->parameters), "type", json_text(function->type), "value_type",
        json_text(function->value), "offset_type", json_text(function->offset), "when",
        json_text(function->when), "checks_count", needs_count_check(space), "two_phase",
        space->two_phase != NO_TWO_PHASE, "has_storage", space->two_phase == TWO_PHASE);
    json_setf(values, "name", "%s%s", function->name, suffix);
    json_setf(values, "calls", "%s%s", function->calls, suffix);
    json_set_owned(values, "measured", special_calls_expand(space, function->measured, "detail", "OffsetT"));
    json_set_owned(values, "arguments", argument_list(function->parameters));
    return values;
}

static void add_overloads(json_t *overloads, const struct space *space, const char *suffix) {
    if (space->function.name)
        json_array_append_new(overloads, overload(space, &space->function, suffix));
    for (size_t i = 0; i < space->form_count; i++)
        if (space->forms[i].is_listed)
            json_array_append_new(overloads, overload(space, &space->forms[i].function, suffix));
}

json_t *overload_values(const struct space *space) {
    json_t *overloads = json_array();
    struct strings suffixes = {0};
    strings_split(&suffixes, space->function.suffixes ? space->function.suffixes : "", ",");
    add_overloads(overloads, space, "");
    for (size_t i = 0; i < suffixes.count; i++)
        add_overloads(overloads, space, suffixes.items[i]);
    strings_free(&suffixes);
    return overloads;
}
