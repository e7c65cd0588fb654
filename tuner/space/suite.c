#include "tuner/space/suite.h"

#include "tuner/base/units.h"
#include "tuner/space/axes.h"
#include "tuner/space/data_file.h"
#include "tuner/space/workload_memo.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_WORKLOADS = 4096 };

/* Splits "NAME=REST" in place. */
static bool find_axis(const struct space *space, char *assignment, size_t *axis, char **rest,
                      struct error *error) {
    char *equals = strchr(assignment, '=');
    if (!equals)
        return FAIL(error, EXIT_BAD_INPUT, "expected AXIS=VALUE, not '%s'", assignment);
    *equals = '\0';
    *rest = trim(equals + 1);
    struct suggestion nearest = {.wrong = trim(assignment)};
    for (*axis = 0; *axis < space->axis_count; ++*axis)
        if (strcasecmp(space->axes[*axis].name, nearest.wrong) == 0)
            return true;
    for (size_t i = 0; i < space->axis_count; i++)
        suggest(&nearest, space->axes[i].name);
    return FAIL(error, EXIT_BAD_INPUT, "%s has no axis '%s'%s", space->name, nearest.wrong, nearest.hint);
}

bool workload_equal(const struct workload *a, const struct workload *b) {
    return workload_matches(a, b) && workload_matches(b, a);
}

bool workload_matches(const struct workload *workload, const struct workload *pattern) {
    for (size_t i = 0; i < MAX_AXES; i++)
        if (!isnan(pattern->values[i]) && pattern->values[i] != workload->values[i])
            return false;
    return true;
}

bool workload_meets(const struct target *target, const struct workload *workload,
                    const struct formula *formula) {
    int64_t slots[SLOT_COUNT] = {0};
    int64_t value = 0;
    target_fill_slots(target, slots);
    for (size_t i = 0; i < target->space->axis_count; i++)
        slots[SLOT_FIRST_AXIS + i] = (int64_t)workload->values[i];
    return expr_evaluate(formula->expr, slots, &value) == EXPR_VALUE && value;
}

bool workload_satisfies(const struct target *target, const struct workload *workload,
                        const struct formulas *formulas) {
    for (size_t i = 0; i < formulas->count; i++)
        if (!workload_meets(target, workload, &formulas->items[i]))
            return false;
    return true;
}

const struct formula *workload_violation(const struct target *target, const struct workload *workload) {
    const struct formulas *constraints = &target->space->workload_constraints;
    for (size_t i = 0; i < constraints->count; i++)
        if (!workload_meets(target, workload, &constraints->items[i]))
            return &constraints->items[i];
    return NULL;
}

char *workload_refusal(const struct target *target, const struct workload *workload) {
    const struct formula *broken = workload_violation(target, workload);
    if (broken)
        return xformat("it breaks the constraint %s: %s (%s:%d)", broken->name, broken->text, broken->path,
                       broken->line);
    return xformat("%s offsets can't count that many%s", target->offset->name,
                   target->space->offsets.count > 1 && target->offset->size < 8 ? "; use --offset I64" : "");
}

bool workload_allowed(const struct target *target, const struct workload *workload) {
    return workload_satisfies(target, workload, &target->space->workload_constraints) &&
           workload->values[target->space->size_axis] <= (double)target->offset->max;
}

char *workload_name(const struct space *space, const struct workload *workload) {
    struct text name = {0};
    for (size_t i = 0; i < space->axis_count; i++) {
        if (isnan(workload->values[i]) || (i >= data_axis(space) && workload->values[i] == USUAL_VALUE))
            continue;
        text_addf(&name, "%s%s=", name.length ? "," : "", space->axes[i].name);
        axis_add_label(&space->axes[i], workload->values[i], &name);
    }
    return text_take(&name);
}

bool workload_parse(const struct space *space, const char *text, struct workload *workload,
                    struct error *error) {
    char *copy = xstrdup(text);
    char *rest = NULL;
    *workload = (struct workload){0};
    for (size_t i = 0; i < space->axis_count; i++)
        workload->values[i] = NAN;
    bool ok = true;
    for (char *item = strtok_r(copy, ",", &rest); ok && item; item = strtok_r(NULL, ",", &rest)) {
        size_t axis = 0;
        char *value = NULL;
        item = trim(item);
        ok = !*item || (find_axis(space, item, &axis, &value, error) &&
                        axis_parse_value(&space->axes[axis], value, &workload->values[axis], error));
    }
    size_t given = 0;
    while (given < data_axis(space) && !isnan(workload->values[given]))
        given++;
    for (size_t i = given; given == data_axis(space) && i < space->axis_count; i++)
        workload->values[i] = isnan(workload->values[i]) ? USUAL_VALUE : workload->values[i];
    free(copy);
    return ok;
}

bool workload_read(const struct space *space, const char *text, struct workload *workload) {
    struct error unused; /* Clearing its message would take longer than the rest. */
    unused.status = EXIT_DONE;
    if (workload_memo_find(space->workload_memo, text, workload->values))
        return true;
    if (!workload_parse(space, text, workload, &unused))
        return false; /* Not kept: the name may be that of a data file which is admitted later. */
    workload_memo_keep(space->workload_memo, text, workload->values);
    return true;
}

size_t combination_count(const struct space *space, const struct numbers axes[MAX_AXES]) {
    size_t total = 1;
    for (size_t i = 0; i < space->axis_count; i++)
        total *= axes[i].count;
    return total;
}

struct workload combination_at(const struct space *space, const struct numbers axes[MAX_AXES],
                               size_t number) {
    struct workload workload = {0};
    for (size_t i = space->axis_count; i-- > 0; number /= axes[i].count)
        workload.values[i] = axes[i].items[number % axes[i].count];
    return workload;
}

void workloads_combine(const struct target *target, const struct numbers axes[MAX_AXES],
                       struct workload **workloads, size_t *count) {
    for (size_t number = 0, total = combination_count(target->space, axes); number < total; number++) {
        struct workload workload = combination_at(target->space, axes, number);
        if (workload_allowed(target, &workload))
            *APPEND(*workloads, *count) = workload;
    }
}

/* Unless sizes are given, files are taken at their own lengths. */
static bool size_files(struct suite *suite, const struct target *target, struct error *error) {
    const struct space *space = target->space;
    const struct axis *data = &space->axes[data_axis(space)];
    const struct numbers *chosen = &suite->axes[data_axis(space)];
    if (suite->axes[space->size_axis].count || strcmp(space->axes[space->size_axis].name, "elements") != 0)
        return true;
    chosen = chosen->count ? chosen : &data->values;
    for (size_t i = 0; i < chosen->count && !error->status; i++) {
        const char *path = data->files.items[(size_t)chosen->items[i]];
        struct data_file file = {0};
        if (*path && data_file_open(&file, path, target->type, error))
            numbers_insert(&suite->axes[space->size_axis], floor((double)file.bytes / target->type->size));
        data_file_close(&file);
    }
    return !error->status;
}

static bool read_axes(struct suite *suite, const struct target *target, const char *text,
                      struct error *error) {
    struct space *space = target->space;
    struct strings items = {0};
    strings_split(&items, text, ";");
    bool ok = true;
    for (size_t i = 0; ok && i < items.count; i++) {
        size_t axis = 0;
        char *values = NULL;
        ok = find_axis(space, items.items[i], &axis, &values, error) &&
             axis_parse_values(&space->axes[axis], &suite->axes[axis], values, error);
        if (ok)
            suite->is_given[axis] = true;
    }
    strings_free(&items);
    ok = ok && size_files(suite, target, error);
    double total = 1;
    for (size_t i = 0; ok && i < space->axis_count; i++) {
        const struct axis *axis = &space->axes[i];
        bool is_given = suite->axes[i].count > 0;
        for (size_t j = 0; !is_given && j < axis->values.count; j++)
            if (!axis->is_size || axis->values.items[j] <= (double)target->offset->max)
                numbers_insert(&suite->axes[i], axis->values.items[j]);
        for (size_t j = 0; ok && axis_counts(axis) && j < suite->axes[i].count; j++) {
            double value = suite->axes[i].items[j];
            ok = (value >= 1 && value == floor(value)) ||
                 FAIL(error, EXIT_BAD_INPUT, "%s takes whole numbers from 1, not %g", axis->name, value);
        }
        total *= (double)suite->axes[i].count;
    }
    return ok && (total <= MAX_WORKLOADS ||
                  FAIL(error, EXIT_BAD_INPUT, "the axes make %.0f workloads; the limit is %d", total,
                       MAX_WORKLOADS));
}

double size_importance(size_t position, size_t count) {
    double first = -log(0.4);
    double last = -log(0.001);
    return 1 - exp(-(first + (double)position * (last - first) / (double)count));
}

static bool apply_weight(struct suite *suite, const struct space *space, char *rule, struct error *error) {
    struct workload pattern;
    double factor = 0;
    char *colon = strrchr(rule, ':');
    if (!colon)
        return FAIL(error, EXIT_BAD_INPUT, "write a weight as AXIS=VALUE:FACTOR, not '%s'", rule);
    *colon = '\0';
    if (!workload_parse(space, rule, &pattern, error) || !parse_number(colon + 1, &factor, error))
        return false;
    if (factor < 0 || factor > 1e6)
        return FAIL(error, EXIT_BAD_INPUT, "a weight must be from 0 to 1000000, not %s", colon + 1);
    bool matched = false;
    for (size_t i = 0; i < suite->count; i++) {
        if (workload_matches(&suite->workloads[i], &pattern)) {
            suite->weights[i] *= factor;
            matched = true;
        }
    }
    return matched || FAIL(error, EXIT_BAD_INPUT, "the weight for '%s' matches no workload", rule);
}

static bool weigh(struct suite *suite, const struct space *space, const char *text, struct error *error) {
    const struct numbers *sizes = &suite->axes[space->size_axis];
    struct strings rules = {0};
    suite->weights = xcalloc(suite->count, sizeof *suite->weights);
    for (size_t i = 0; i < suite->count; i++)
        suite->weights[i] =
            size_importance(numbers_find(sizes, suite->workloads[i].values[space->size_axis]), sizes->count);
    strings_split(&rules, text, ";");
    bool ok = true;
    for (size_t i = 0; ok && i < rules.count; i++)
        ok = apply_weight(suite, space, rules.items[i], error);
    strings_free(&rules);
    double total = 0;
    for (size_t i = 0; i < suite->count; i++)
        total += suite->weights[i];
    for (size_t i = 0; total > 0 && i < suite->count; i++)
        suite->weights[i] /= total;
    return ok && (total > 0 || FAIL(error, EXIT_BAD_INPUT, "the weights are all zero"));
}

static bool has_own_values(const struct suite *suite, const struct target *target, size_t axis) {
    const struct numbers *own = &target->space->axes[axis].values;
    size_t count = own->count;
    while (axis == target->space->size_axis && count && own->items[count - 1] > (double)target->offset->max)
        count--;
    return suite->axes[axis].count == count &&
           memcmp(suite->axes[axis].items, own->items, count * sizeof *own->items) == 0;
}

/* A formula of [usual] lapses once the user has chosen the values of an axis that it reads. */
static void thin_out(struct suite *suite, const struct target *target) {
    const struct formulas *usual = &target->space->usual_workloads;
    for (const struct formula *formula = usual->items; formula < usual->items + usual->count; formula++) {
        bool applies = true;
        for (size_t axis = 0; axis < target->space->axis_count; axis++)
            applies &= !expr_reads(formula->expr, SLOT_FIRST_AXIS + (int)axis) ||
                       has_own_values(suite, target, axis);
        size_t kept = 0;
        for (size_t i = 0; i < suite->count; i++)
            if (!applies || workload_meets(target, &suite->workloads[i], formula))
                suite->workloads[kept++] = suite->workloads[i];
        suite->count = kept;
    }
}

static bool explain_emptiness(const struct suite *suite, const struct target *target, struct error *error) {
    const struct space *space = target->space;
    struct text example = {0};
    if (combination_count(space, suite->axes)) {
        struct workload first = combination_at(space, suite->axes, 0);
        char *name = workload_name(space, &first);
        char *cause = workload_allowed(target, &first) ? xstrdup("[usual] leaves it out")
                                                       : workload_refusal(target, &first);
        text_addf(&example, ". As for %s, %s", name, cause);
        free(cause);
        free(name);
    }
    error_set(error, EXIT_BAD_INPUT, "none of these workloads suits %s with %s items and %s offsets%s",
              space->name, target->type->name, target->offset->name, example.data ? example.data : "");
    free(example.data);
    return false;
}

bool suite_init(struct suite *suite, const struct target *target, const char *axes, const char *weights,
                struct error *error) {
    *suite = (struct suite){0};
    if (!read_axes(suite, target, axes, error))
        return false;
    workloads_combine(target, suite->axes, &suite->workloads, &suite->count);
    thin_out(suite, target);
    return suite->count ? weigh(suite, target->space, weights, error)
                        : explain_emptiness(suite, target, error);
}

void suite_free(struct suite *suite) {
    for (size_t i = 0; i < MAX_AXES; i++)
        free(suite->axes[i].items);
    free(suite->workloads);
    free(suite->weights);
    *suite = (struct suite){0};
}

char *suite_axes_text(const struct suite *suite, const struct space *space) {
    struct text text = {0};
    for (size_t i = 0; i < space->axis_count; i++) {
        if (i >= data_axis(space) && suite->axes[i].count == 1 && suite->axes[i].items[0] == USUAL_VALUE &&
            space->axes[i].values.count == 1 && space->axes[i].values.items[0] == USUAL_VALUE)
            continue;
        char *values = axis_values_text(&space->axes[i], &suite->axes[i], ",");
        text_addf(&text, "%s%s=%s", i ? ";" : "", space->axes[i].name, values);
        free(values);
    }
    return text_take(&text);
}

bool suite_hash_files(const struct suite *suite, const struct target *target, struct hash *hash,
                      struct error *error) {
    size_t axis = data_axis(target->space);
    for (size_t i = 0; i < suite->axes[axis].count && !error->status; i++) {
        const char *path = target->space->axes[axis].files.items[(size_t)suite->axes[axis].items[i]];
        struct data_file file = {0};
        if (*path && data_file_open(&file, path, target->type, error))
            hash_add_bytes(hash, file.items, file.bytes);
        data_file_close(&file);
    }
    return !error->status;
}

size_t suite_find(const struct suite *suite, const struct workload *workload) {
    size_t at = 0;
    while (at < suite->count && !workload_equal(&suite->workloads[at], workload))
        at++;
    return at;
}
