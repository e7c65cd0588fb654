#include "tuner/cli/common.h"

#include "tuner/base/units.h"
#include "tuner/space/axes.h"
#include "tuner/space/guards.h"
#include "tuner/space/load.h"
#include "tuner/space/points.h"
#include "tuner/space/values.h"

#include <stdlib.h>

/* Constraints can depend on the type, the architecture and the compiler. */
static bool listed_target(const struct arguments *arguments, struct space *space, struct target *target,
                          struct error *error) {
    const char *type = option_text(arguments, OPTION_TYPE);
    const char *arch = option_text(arguments, OPTION_ARCH);
    if (!type)
        type = space_usual_type(space);
    if (!target_init(target, space, type, option_text(arguments, OPTION_OFFSET), error))
        return false;
    target->arch = 90;
    target->compiler = OLDEST_TOOLKIT;
    return !arch || parse_arch(arch, &target->arch, error);
}

static json_t *list_algorithms(const struct arguments *arguments, struct error *error) {
    json_t *table = table_new("algorithm,route,types,parameters,points,summary,policy");
    struct strings paths = {0};
    (option_text(arguments, OPTION_ALL) ? space_list_named : space_list_shipped)(&paths);
    for (size_t i = 0; i < paths.count && !error->status; i++) {
        struct space *space = space_load(paths.items[i], error);
        struct target target;
        const char *type = option_text(arguments, OPTION_TYPE);
        if (type)
            free(type_name(type, error));
        if (space && (!type || space_type(space, type)) && listed_target(arguments, space, &target, error)) {
            double points = space_count_points(&target);
            char *types = space_types_text(space, " ");
            table_add(table, "sssIoss", space->name, space->kernels ? "nvrtc" : "nvcc", types,
                      (int64_t)space->parameter_count, table_count(points), space->summary,
                      space->policy_type);
            free(types);
        }
        space_free(space);
    }
    if (table_format_of(arguments) == TABLE_TEXT) /* The rest would not fit on a line. */
        table_narrow(table, "algorithm,route,policy,summary");
    strings_free(&paths);
    return table;
}

static void add_row(json_t *table, const char *kind, const char *name, char *values, const char *condition) {
    table_add(table, "ssss", kind, name, values, condition);
    free(values);
}

static void add_formulas(json_t *table, const char *kind, const struct formulas *formulas) {
    for (size_t i = 0; i < formulas->count; i++)
        add_row(table, kind, formulas->items[i].name, xstrdup(formulas->items[i].text), NULL);
}

static void describe_space(json_t *table, const struct target *target, struct space_size size,
                           const struct suite *suite) {
    const struct space *space = target->space;
    add_row(table, "target", "policy", xstrdup(space->policy_type), NULL);
    add_row(table, "target", "route", xstrdup(space->kernels ? "nvrtc" : "nvcc"), NULL);
    add_row(table, "target", "adapter", xstrdup(space->adapter), NULL);
    if (space->function.name) {
        add_row(table, "target", "function", xstrdup(space->function.name), NULL);
        add_row(table, "target", "calls", xstrdup(space->function.calls), NULL);
    }
    for (size_t i = 0; i < space->alias_count; i++)
        add_row(table, "code", space->aliases[i].name, xstrdup(space->aliases[i].cpp), NULL);
    add_row(table, "target", "types", space_types_text(space, ", "), NULL);
    add_row(table, "target", "offsets", strings_join(&space->offsets, ", "), NULL);
    for (const struct parameter *p = space->parameters; p < space->parameters + space->parameter_count; p++)
        add_row(table, p->derivation ? "derived" : "parameter", p->name,
                p->derivation ? xstrdup(p->derivation_text) : parameter_values_text(space, p),
                p->condition_text);
    for (size_t i = 0; i < space->kept_count; i++)
        add_row(table, "kept", space->kept[i].name, xstrdup(space->kept[i].reason), NULL);
    add_formulas(table, "constraint", &space->constraints);
    for (size_t i = 0; i < space->axis_count; i++)
        add_row(table, "axis", space->axes[i].name,
                axis_values_text(&space->axes[i], &space->axes[i].values, ", "), NULL);
    add_formulas(table, "workload constraint", &space->workload_constraints);
    add_formulas(table, "workload constraint", &space->usual_workloads);
    for (size_t i = 0; i < space->guard_count; i++)
        add_row(table, "guard", space->guards[i].name, guard_text(space, i), NULL);
    char *scope =
        xformat("%s on sm_%d%s", target->type->name, target->arch, size.valid_is_exact ? "" : ", estimated");
    add_row(table, "size", "points", xformat("%.0f", size.points), NULL);
    add_row(table, "size", "valid points", xformat("%.0f", size.valid), scope);
    add_row(table, "size", "workloads", xformat("%zu", suite->count), target->type->name);
    free(scope);
}

/* In text, a long list of values would push the conditions off the screen. */
static void fold_conditions(json_t *table) {
    json_t *rows = json_object_get(table, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (*json_member_text(row, "when"))
            json_object_set_new(
                row, "values",
                json_sprintf("%s  (%s)", json_member_text(row, "values"), json_member_text(row, "when")));
    }
    json_array_remove(json_object_get(table, "columns"), 3);
}

static json_t *list_space(const struct arguments *arguments, struct space *space, struct error *error) {
    json_t *table = table_new("kind,name,values,when");
    struct target target;
    struct space_size size;
    struct suite suite = {0};
    if (listed_target(arguments, space, &target, error) && space_measure(&target, &size, error) &&
        suite_init(&suite, &target, "", "", error))
        describe_space(table, &target, size, &suite);
    if (table_format_of(arguments) == TABLE_TEXT)
        fold_conditions(table);
    suite_free(&suite);
    return table;
}

static bool run_list(const struct arguments *arguments, struct error *error) {
    struct catalog catalog = {0};
    json_t *table = NULL;
    if (catalog_open(&catalog, arguments, true, error) &&
        (!catalog.count || options_refuse(arguments, TAKES(ALL), "goes with no algorithm or space", error)) &&
        (catalog.count < 2 || FAIL(error, EXIT_BAD_INPUT, "list takes one space")))
        table = catalog.count ? list_space(arguments, catalog.items[0], error)
                              : list_algorithms(arguments, error);
    catalog_free(&catalog);
    if (!error->status)
        return write_table(arguments, table, error);
    json_decref(table);
    return false;
}

const struct subcommand list_command = {
    .name = "list",
    .synopsis = "[ALGORITHM] [--space FILE]",
    .summary = "List the algorithms, or one's parameters, types, workloads and size",
    .examples = "  cubtune list\n  cubtune list --all    # with those that are tuned only when named\n  "
                "cubtune list scan_exclusive_sum --type I8\n  cubtune list --space mine.ini\n",
    .formats = "text, json, csv",
    .options = TAKES(ALL) | TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES(SPACE) | TAKES_OUTPUT,
    .most_positional = 1,
    .run = run_list,
};
