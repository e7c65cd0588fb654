#include "tuner/space/reading.h"

#include "tuner/space/axes.h"
#include "tuner/space/grid_parameter.h"
#include "tuner/space/values.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* In the order of `enum slot`. */
static const char *const target_variables[] = {"type_size", "type_max", "is_float",  "offset_size",
                                               "arch",      "compiler", "value_size"};

/* Names in an expression: a workload constraint sees the axes, any other the parameters declared so far. */
struct name_scope {
    const struct reading *reading;
    bool sees_axes;
};

static bool offer(struct suggestion *nearest, const char *name, struct binding meaning,
                  struct binding *binding) {
    suggest(nearest, name);
    *binding = meaning;
    return strcasecmp(nearest->wrong, name) == 0;
}

static bool bind_name(void *state, const char *name, struct binding *binding, struct error *error) {
    const struct name_scope *scope = state;
    struct space *space = scope->reading->space;
    struct suggestion nearest = {.wrong = name};
    for (size_t i = 0; !scope->sees_axes && i < space->parameter_count; i++)
        if (offer(&nearest, space->parameters[i].name, (struct binding){(int)i, 0}, binding))
            return true;
    for (size_t i = 0; scope->sees_axes && i < space->axis_count; i++)
        if (offer(&nearest, space->axes[i].name, (struct binding){SLOT_FIRST_AXIS + (int)i, 0}, binding))
            return numbers_are_whole(&space->axes[i].values) ||
                   FAIL(error, EXIT_BAD_INPUT, "expressions take whole numbers, and '%s' has fractions",
                        name);
    for (size_t i = 0; scope->sees_axes && i < space->axis_count; i++)
        for (size_t j = 0; j < space->axes[i].names.count; j++)
            if (offer(&nearest, space->axes[i].names.items[j], (struct binding){-1, (int64_t)j}, binding))
                return true;
    for (size_t i = 0; i < COUNT_OF(target_variables); i++)
        if (offer(&nearest, target_variables[i], (struct binding){SLOT_TYPE_SIZE + (int)i, 0}, binding))
            return true;
    for (size_t i = 0; i < space->symbols.count; i++)
        if (offer(&nearest, space->symbols.items[i], (struct binding){-1, (int64_t)i}, binding))
            return true;
    if (offer(&nearest, "false", (struct binding){-1, 0}, binding) ||
        offer(&nearest, "true", (struct binding){-1, 1}, binding))
        return true;
    if (!scope->reading->is_enumerator || !scope->reading->is_enumerator(space, name))
        return FAIL(error, EXIT_BAD_INPUT, "unknown name '%s'%s", name, nearest.hint);
    *binding = (struct binding){-1, (int64_t)space->symbols.count};
    strings_add(&space->symbols, name);
    return true;
}

static const struct expr *parse_expression(struct reading *reading, const char *text, bool sees_axes,
                                           struct error *error) {
    return expr_parse(text, bind_name, &(struct name_scope){reading, sees_axes}, &reading->space->arena,
                      error);
}

static struct parameter *find_parameter(struct space *space, const char *name, struct suggestion *nearest) {
    for (size_t i = 0; i < space->parameter_count; i++) {
        suggest(nearest, space->parameters[i].name);
        if (strcasecmp(space->parameters[i].name, name) == 0)
            return &space->parameters[i];
    }
    return NULL;
}

static bool read_condition(struct reading *reading, struct parameter *parameter, struct error *error) {
    const char *detail = reading->entry.detail;
    if (strncasecmp(detail, "if", 2) != 0 || !strchr(" \t(", detail[2]))
        return FAIL(error, EXIT_BAD_INPUT, "write a condition as [parameters if EXPRESSION]");
    parameter->condition_text = space_keep(reading->space, detail + 2 + strspn(detail + 2, " \t"));
    parameter->condition = parse_expression(reading, parameter->condition_text, false, error);
    return parameter->condition != NULL;
}

static bool is_new_field(const struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    const char *name = reading->entry.key;
    bool is_known = find_parameter(space, name, &(struct suggestion){.wrong = name}) != NULL;
    for (size_t i = 0; i < space->kept_count; i++)
        is_known |= strcasecmp(space->kept[i].name, name) == 0;
    if (strcasecmp(name, GRID_CONSTANT) == 0)
        return FAIL(error, EXIT_BAD_INPUT, "%s is no field of a policy; search it with --grid-constant",
                    name);
    if (!is_qualified_name(name, "."))
        return FAIL(error, EXIT_BAD_INPUT, "'%s' is not the name of a policy field", name);
    return !is_known || FAIL(error, EXIT_BAD_INPUT, "the parameter '%s' is already declared", name);
}

/* It is not counted yet, so its own expressions can't see it. */
static struct parameter *next_parameter(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    if (!is_new_field(reading, error))
        return NULL;
    if (space->parameter_count == MAX_PARAMETERS - 1) {
        error_set(error, EXIT_BAD_INPUT, "a space can have at most %d parameters", MAX_PARAMETERS - 1);
        return NULL;
    }
    struct parameter *parameter = &space->parameters[space->parameter_count];
    parameter->name = space_keep_lower_case(space, reading->entry.key);
    if (!*reading->entry.detail || read_condition(reading, parameter, error))
        return parameter;
    reading->entry.line = reading->entry.section_line;
    return NULL;
}

bool read_parameter(struct reading *reading, struct error *error) {
    struct parameter *parameter = next_parameter(reading, error);
    reading->space->parameter_count += parameter != NULL;
    if (!parameter || !parameter_parse_values(reading->space, parameter, reading->entry.value, error))
        return false;
    parameter->start = parameter->values[(parameter->value_count - 1) / 2];
    return true;
}

/* A copy of another parameter is of that one's kind. Anything else is an integer. */
bool read_derived(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    const char *text = reading->entry.value;
    struct parameter *parameter = next_parameter(reading, error);
    const struct parameter *source = find_parameter(space, text, &(struct suggestion){.wrong = text});
    if (!parameter || !(parameter->derivation = parse_expression(reading, text, false, error)))
        return false;
    parameter->derivation_text = space_keep(space, text);
    parameter->kind = source ? source->kind : PARAMETER_INTEGER;
    parameter->scope = source ? source->scope : "";
    for (size_t i = 0; i < (source ? source->value_count : 1); i++)
        *APPEND(parameter->values, parameter->value_count) = source ? source->values[i] : 0;
    space->parameter_count++;
    return true;
}

bool read_kept(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    long since = 0;
    if (!read_since(reading, &since, error) || !is_new_field(reading, error))
        return false;
    *APPEND(space->kept, space->kept_count) =
        (struct kept){space_keep_lower_case(space, reading->entry.key),
                      space_keep(space, reading->entry.value), space->parameter_count, since};
    return *reading->entry.value ||
           FAIL(error, EXIT_BAD_INPUT, "say why '%s' is not tuned", reading->entry.key);
}

bool read_start(struct reading *reading, struct error *error) {
    struct suggestion nearest = {.wrong = reading->entry.key};
    struct parameter *parameter = find_parameter(reading->space, reading->entry.key, &nearest);
    if (!parameter)
        return FAIL(error, EXIT_BAD_INPUT, "unknown parameter '%s'%s", reading->entry.key, nearest.hint);
    return parameter_parse_value(reading->space, parameter, reading->entry.value, true, &parameter->start,
                                 error);
}

bool read_formula(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    const struct ini_entry *entry = &reading->entry;
    struct formulas *list = &space->constraints;
    if (strcmp(entry->section, "workloads") == 0)
        list = &space->workload_constraints;
    else if (strcmp(entry->section, "usual") == 0)
        list = &space->usual_workloads;
    else if (strcmp(entry->section, "affordable") == 0)
        list = &space->guard_constraints;
    else if (strcmp(entry->section, "special") == 0)
        list = &space->special_calls;
    else if (strcmp(entry->section, "shape") == 0)
        list = &space->shape;
    else if (strcmp(entry->section, "hints") == 0)
        list = &space->hints;
    else if (strcmp(entry->section, "variant") == 0)
        list = &space->variant;
    bool sees_axes = list == &space->workload_constraints || list == &space->usual_workloads ||
                     list == &space->guard_constraints || list == &space->special_calls;
    if (!is_identifier(entry->key))
        return FAIL(error, EXIT_BAD_INPUT, "expected 'name = expression', but '%s' is no name", entry->key);
    const struct expr *expr = parse_expression(reading, entry->value, sees_axes, error);
    if (expr)
        *APPEND(list->items, list->count) = (struct formula){space_keep_lower_case(space, entry->key),
                                                             space_keep(space, entry->value),
                                                             expr,
                                                             space_keep(space, reading->path),
                                                             entry->line,
                                                             strcmp(entry->section, "safety") == 0};
    return expr != NULL;
}
