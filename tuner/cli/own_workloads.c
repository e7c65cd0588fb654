#include "tuner/cli/own_workloads.h"

#include "tuner/base/units.h"
#include "tuner/cli/output_path.h"
#include "tuner/space/axes.h"
#include "tuner/space/data_file.h"

#include <math.h>
#include <stdlib.h>

/* A list gives its fractions to three places, and 0.2 is how people write 0.201. */
static const double rounding = 0.0011;

static bool allows(const struct axis *axis, double value) {
    const struct numbers *allowed = &axis->allowed;
    if (axis->allows_range)
        return value == floor(value) && value >= allowed->items[0] && value <= allowed->items[1];
    for (size_t i = 0; i < allowed->count; i++)
        if (fabs(value - allowed->items[i]) < rounding)
            return true;
    return !allowed->count;
}

static bool check_values(const struct axis *axis, const struct numbers *values, struct error *error) {
    for (size_t i = 0; i < values->count; i++) {
        if (allows(axis, values->items[i]))
            continue;
        char *allowed = axis_values_text(axis, &axis->allowed, axis->allows_range ? " to " : ", ");
        error_set(error, EXIT_BAD_INPUT, "%s takes %s%s; not %s", axis->name,
                  axis->allows_range ? "whole numbers from " : "", allowed,
                  number_label(values->items[i]).text);
        free(allowed);
        return false;
    }
    return true;
}

/* The given values that have a part in the workload's refusal. */
static struct workload values_at_fault(const struct target *target, const struct suite *suite,
                                       struct workload workload) {
    const struct formula *broken = workload_violation(target, &workload);
    for (size_t axis = 0; axis < MAX_AXES; axis++)
        if (!suite->is_given[axis] || !(broken ? expr_reads(broken->expr, SLOT_FIRST_AXIS + (int)axis)
                                               : axis == target->space->size_axis))
            workload.values[axis] = NAN;
    return workload;
}

static bool is_in_suite(const struct suite *suite, const struct workload *pattern) {
    for (size_t i = 0; i < suite->count; i++)
        if (workload_matches(&suite->workloads[i], pattern))
            return true;
    return false;
}

static void tell_left_out(const struct target *target, const struct suite *suite, const char *title) {
    struct strings told = {0};
    for (size_t i = 0, count = combination_count(target->space, suite->axes); i < count; i++) {
        struct workload workload = combination_at(target->space, suite->axes, i);
        if (workload_allowed(target, &workload))
            continue;
        struct workload pattern = values_at_fault(target, suite, workload);
        char *name = workload_name(target->space, &pattern);
        if (!strings_contain(&told, name) && !is_in_suite(suite, &pattern)) {
            char *cause = workload_refusal(target, &workload);
            note("warning: %s leaves out %s: %s", title, name, cause);
            strings_add(&told, name);
            free(cause);
        }
        free(name);
    }
    strings_free(&told);
}

static bool check_file(const struct arguments *arguments, const char *path, const struct type *type,
                       struct error *error) {
    struct data_file file = {0};
    if (check_output_spares(arguments, path, error) && data_file_open(&file, path, type, error)) {
        char *contents = data_file_describe(&file, type);
        note("%s: %s", path, contents);
        free(contents);
    }
    data_file_close(&file);
    return !error->status;
}

bool check_own_workloads(const struct arguments *arguments, const struct target *target,
                         const struct suite *suite, struct error *error) {
    const struct space *space = target->space;
    const struct numbers *data = &suite->axes[data_axis(space)];
    for (size_t axis = 0; axis < space->axis_count; axis++)
        if (!check_values(&space->axes[axis], &suite->axes[axis], error))
            return false;
    for (size_t i = 0; i < data->count; i++) {
        const char *path = space->axes[data_axis(space)].files.items[(size_t)data->items[i]];
        if (*path && !check_file(arguments, path, target->type, error))
            return false;
    }
    char *title = target_title(target);
    tell_left_out(target, suite, title);
    free(title);
    return true;
}
