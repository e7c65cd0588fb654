#include "tuner/space/variant_name.h"

#include "tuner/base/units.h"
#include "tuner/space/benchmarks.h"
#include "tuner/space/grid_parameter.h"
#include "tuner/space/values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define WITH " with "

/* The labels of a name, as given. */
struct given {
    struct strings names;
    int64_t *values;
    size_t count;
};

static bool split_labels(const char *text, struct given *given, struct error *error) {
    strings_split(&given->names, text, ".");
    for (size_t i = 0; i < given->names.count; i++) {
        char *name = given->names.items[i];
        char *bar = strrchr(name, '_');
        if (!bar || !parse_integer(bar + 1, APPEND(given->values, given->count), &(struct error){0}))
            return FAIL(error, EXIT_BAD_INPUT, "expected a label such as ipt_19, not '%s'", name);
        *bar = '\0';
        if (strings_find(&given->names, name) < i)
            return FAIL(error, EXIT_BAD_INPUT, "the label %s is given twice", name);
    }
    return true;
}

static size_t count_known(const struct benchmark *benchmark, const struct given *given) {
    size_t count = 0;
    for (size_t i = 0; i < benchmark->label_count; i++)
        count += strings_contain(&given->names, benchmark->labels[i].name);
    return count;
}

static bool build_given(const struct benchmark *benchmark, const char *name, const struct given *given,
                        struct policy *policy, struct error *error) {
    int64_t values[MAX_LABELS] = {0};
    struct strings labels = {0};
    for (size_t i = 0; i < benchmark->label_count; i++)
        strings_add(&labels, benchmark->labels[i].name);
    char *all = strings_join(&labels, ", ");
    struct error cause = {0};
    for (size_t i = 0; i < given->names.count; i++)
        if (!strings_contain(&labels, given->names.items[i]))
            error_set(&cause, EXIT_BAD_INPUT, BENCHMARK_PREFIX "%s has no label %s; it has %s", name,
                      given->names.items[i], all);
    for (size_t i = 0; i < benchmark->label_count; i++) {
        const struct benchmark_label *label = &benchmark->labels[i];
        const size_t at = strings_find(&given->names, label->name);
        values[i] = at < given->count ? given->values[at] : label->usual;
        if (at >= given->count && label->usual == INACTIVE)
            error_set(&cause, EXIT_BAD_INPUT, "the name lacks the label %s; " BENCHMARK_PREFIX "%s has %s",
                      label->name, name, all);
        else if (values[i] < label->first || values[i] > label->last)
            error_set(&cause, EXIT_BAD_INPUT,
                      "%s_%" PRId64 " is out of range: for " BENCHMARK_PREFIX "%s, cubtune reads %" PRId64
                      " to %" PRId64,
                      label->name, values[i], name, label->first, label->last);
    }
    if (!cause.status)
        benchmark_build(benchmark, values, policy);
    free(all);
    strings_free(&labels);
    return error_adopt(error, &cause);
}

/* By the benchmark that knows most of the labels. */
static bool build_by_benchmark(const struct ini_file *file, const struct strings *names,
                               const struct target *target, const struct given *given, struct policy *policy,
                               struct error *error) {
    struct benchmark benchmark;
    size_t best = 0;
    size_t most = 0;
    for (size_t i = 0; names->count > 1 && i < names->count; i++) {
        const size_t known = benchmark_open(&benchmark, file, names->items[i], target, &(struct error){0})
                                 ? count_known(&benchmark, given)
                                 : 0;
        best = known > most ? i : best;
        most = known > most ? known : most;
        benchmark_close(&benchmark);
    }
    bool ok = benchmark_open(&benchmark, file, names->items[best], target, error) &&
              build_given(&benchmark, names->items[best], given, policy, error);
    benchmark_close(&benchmark);
    return ok;
}

static char *own_labels(const struct target *target, const struct policy *policy) {
    const struct formulas *labels = &target->space->variant;
    struct text name = {0};
    for (size_t i = 0; i < labels->count; i++) {
        int64_t value = 0;
        if (policy_evaluate(target, policy, &labels->items[i], &value))
            text_addf(&name, "%s%s_%" PRId64, name.length ? "." : "", labels->items[i].name, value);
    }
    return text_take(&name);
}

/* Of a space's own labels, those that are just a number's name give that number. */
static bool build_by_space(const struct space *space, const struct given *given, struct policy *policy,
                           struct error *error) {
    if (!space->variant.count)
        return FAIL(error, EXIT_BAD_INPUT, "%s has no variant names; give NAME=VALUE", space->name);
    *policy = (struct policy){0};
    for (size_t i = 0; i < space->parameter_count; i++) {
        policy->values[i] = INACTIVE;
        for (size_t j = 0; space->parameters[i].kind == PARAMETER_INTEGER && j < space->variant.count; j++) {
            const size_t at = strings_find(&given->names, space->variant.items[j].name);
            if (at >= given->count ||
                strcasecmp(space->variant.items[j].text, space->parameters[i].name) != 0)
                continue;
            if (given->values[at] < INT32_MIN || given->values[at] > INT32_MAX)
                return FAIL(error, EXIT_BAD_INPUT, "the label %s is out of range", given->names.items[at]);
            policy->values[i] = given->values[at];
        }
    }
    return true;
}

/* Read once and kept, since a report names hundreds of policies. Null after a failure. */
static const struct ini_file *shipped_benchmarks(struct error *error) {
    static struct ini_file file;
    static bool is_read;
    is_read = is_read || benchmarks_load(&file, error);
    if (!is_read) {
        ini_free(&file);
        file = (struct ini_file){0};
    }
    return is_read ? &file : NULL;
}

/* What the labels give, unsettled. `is_own` tells whether they are the space's. */
static bool build(const struct target *target, const char *labels, struct policy *policy, bool *is_own,
                  struct error *error) {
    const struct ini_file *file = shipped_benchmarks(error);
    struct strings names = {0};
    struct given given = {0};
    bool ok = file && split_labels(labels, &given, error);
    if (file)
        benchmarks_of_algorithm(file, target->space->name, &names);
    *is_own = !names.count;
    ok = ok && (*is_own ? build_by_space(target->space, &given, policy, error)
                        : build_by_benchmark(file, &names, target, &given, policy, error));
    strings_free(&given.names);
    free(given.values);
    strings_free(&names);
    return ok;
}

/* A space's own labels must still hold after the changes. */
static bool amend_built(const struct target *target, const char *labels, bool is_own, const char *changes,
                        struct policy *policy, struct error *error) {
    bool ok = policy_amend(target, changes, policy, error);
    if (ok && is_own) {
        char *own = own_labels(target, policy);
        ok = strcmp(own, labels) == 0 ||
             FAIL(error, EXIT_BAD_INPUT, "%s reads as a policy whose labels are %s; give NAME=VALUE", labels,
                  own);
        free(own);
    }
    return ok;
}

bool is_variant_name(const char *text) {
    text += strspn(text, " ");
    const size_t length = strcspn(text, ".,= \n");
    const char *bar = memrchr(text, '_', length);
    return bar && bar[1] && strchr("-0123456789", bar[1]) && !memchr(text, '=', strcspn(text, ", \n")) &&
           text[length + strspn(text + length, " ")] != '=';
}

bool policy_of_variant(const struct target *target, const char *text, struct policy *policy,
                       struct error *error) {
    text += strspn(text, " ");
    const size_t length = strcspn(text, ", \n");
    const char *changes = text + length + (starts_with(text + length, WITH) ? strlen(WITH) : 0);
    char *labels = xformat("%.*s", (int)length, text);
    bool is_own = false;
    if (strcasestr(changes, GRID_CONSTANT))
        grid_parameter(target->space, false);
    bool ok = build(target, labels, policy, &is_own, error) &&
              amend_built(target, labels, is_own, changes, policy, error);
    free(labels);
    return ok;
}

bool policy_read(const struct target *target, const char *text, struct policy *policy, struct error *error) {
    const struct space *space = target->space;
    if (!is_variant_name(text))
        return policy_amend(target, text, policy, error);
    if (!policy_of_variant(target, text, policy, error))
        return false;
    for (size_t i = 0; i < space->parameter_count; i++) {
        const struct parameter *parameter = &space->parameters[i];
        const int64_t value = policy->values[i];
        if (parameter->kind == PARAMETER_ENUMERATION && value != INACTIVE &&
            parameter->values[parameter_position(parameter, value)] != value)
            return FAIL(error, EXIT_BAD_INPUT, "the name sets %s to %s, which %s does not list",
                        parameter->name, space->symbols.items[value], space->name);
    }
    return true;
}

/* Those of the benchmark that comes nearest, or else the space's own. May be empty. */
static char *nearest_labels(const struct target *target, const struct policy *policy) {
    const struct ini_file *file = shipped_benchmarks(&(struct error){0});
    struct strings names = {0};
    struct text text = {0};
    int64_t least = INT64_MAX;
    if (file)
        benchmarks_of_algorithm(file, target->space->name, &names);
    for (size_t i = 0; i < names.count; i++) {
        struct benchmark benchmark;
        int64_t values[MAX_LABELS] = {0};
        const int64_t distance = benchmark_open(&benchmark, file, names.items[i], target, &(struct error){0})
                                     ? benchmark_find_labels(&benchmark, policy, values)
                                     : INT64_MAX;
        if (distance < least) {
            least = distance;
            free(text_take(&text));
            for (size_t j = 0; j < benchmark.label_count; j++)
                text_addf(&text, "%s%s_%" PRId64, j ? "." : "", benchmark.labels[j].name, values[j]);
        }
        benchmark_close(&benchmark);
    }
    const bool is_own = !names.count;
    strings_free(&names);
    return is_own ? own_labels(target, policy) : text_take(&text);
}

/* As "name=value,...". Fields that follow from others are left out, if they do. */
static char *differences(const struct target *target, const struct policy *built,
                         const struct policy *policy) {
    const struct space *space = target->space;
    struct policy settled = *policy;
    struct policy differing = *policy;
    policy_settle(target, &settled);
    for (size_t i = 0; i < space->parameter_count; i++)
        if (policy->values[i] == (space->parameters[i].derivation ? settled : *built).values[i])
            differing.values[i] = INACTIVE;
    return policy_text(space, &differing);
}

char *policy_variant_name(const struct target *target, const struct policy *policy) {
    char *labels = nearest_labels(target, policy);
    char *text = policy_text(target->space, policy);
    char *name = NULL;
    char *read = NULL;
    struct policy built;
    bool is_own = false;
    if (*labels && build(target, labels, &built, &is_own, &(struct error){0})) {
        char *changes = differences(target, &built, policy);
        name = xformat("%s%s%s", labels, *changes ? WITH : "", changes);
        if (amend_built(target, labels, is_own, changes, &built, &(struct error){0}))
            read = policy_text(target->space, &built);
        free(changes);
    }
    const bool reads_back = read && strcmp(read, text) == 0;
    free(read);
    free(labels);
    free(reads_back ? text : name);
    return reads_back ? name : text;
}
