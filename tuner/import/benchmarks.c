#include "tuner/import/benchmarks.h"

#include "tuner/base/files.h"
#include "tuner/base/units.h"

#include <stdlib.h>
#include <string.h>

static const char prefix[] = "cub.bench.";

/* The variant's labels, then what the file's entries have defined so far. */
struct scope {
    const struct target *target;
    struct strings names;
    int64_t *values;
    size_t count;
};

bool benchmarks_load(struct ini_file *benchmarks, struct error *error) {
    char *path = data_path("search_spaces/import/benchmarks.ini");
    size_t length = 0;
    char *text = file_read(path, 1 << 20, &length, error);
    bool ok = text && ini_read(benchmarks, path, text, length, error);
    free(text);
    free(path);
    return ok;
}

static bool applies(const struct ini_entry *entry, const char *benchmark) {
    struct strings names = {0};
    strings_split(&names, entry->detail, ",");
    bool found = strings_contain(&names, benchmark + (starts_with(benchmark, prefix) ? strlen(prefix) : 0));
    strings_free(&names);
    return found;
}

const char *benchmark_algorithm(const struct ini_file *benchmarks, const char *benchmark) {
    for (const struct ini_entry *entry = benchmarks->entries; entry < benchmarks->entries + benchmarks->count;
         entry++)
        if (strcmp(entry->section, "algorithms") == 0 && starts_with(benchmark, prefix) &&
            strcmp(entry->key, benchmark + strlen(prefix)) == 0)
            return entry->value;
    return NULL;
}

char *benchmark_of_algorithm(const struct ini_file *benchmarks, const char *algorithm) {
    for (const struct ini_entry *entry = benchmarks->entries; entry < benchmarks->entries + benchmarks->count;
         entry++)
        if (strcmp(entry->section, "algorithms") == 0 && strcmp(entry->value, algorithm) == 0)
            return xformat("%s%s", prefix, entry->key);
    return NULL;
}

static void define(struct scope *scope, const char *name, int64_t value) {
    strings_add(&scope->names, name);
    *APPEND(scope->values, scope->count) = value;
}

static bool bind_name(void *state, const char *name, struct binding *binding, struct error *error) {
    const struct scope *scope = state;
    const struct strings *symbols = &scope->target->space->symbols;
    for (size_t i = 0; i < scope->count + symbols->count; i++) {
        bool is_symbol = i >= scope->count;
        *binding = (struct binding){-1, is_symbol ? (int64_t)(i - scope->count) : scope->values[i]};
        if (strcmp(is_symbol ? symbols->items[i - scope->count] : scope->names.items[i], name) == 0)
            return true;
    }
    return FAIL(error, EXIT_BAD_INPUT, "unknown name");
}

static bool read_labels(struct scope *scope, const char *variant) {
    struct strings labels = {0};
    bool ok = true;
    strings_split(&labels, variant, ".");
    for (size_t i = 0; ok && i < labels.count; i++) {
        char *bar = strrchr(labels.items[i], '_');
        int64_t value = 0;
        ok = bar && parse_integer(bar + 1, &value, &(struct error){0});
        if (ok) {
            *bar = '\0';
            define(scope, labels.items[i], value);
        }
    }
    strings_free(&labels);
    return ok;
}

bool benchmark_policy(const struct ini_file *benchmarks, const char *benchmark, const char *variant,
                      const struct target *target, struct policy *policy) {
    const struct space *space = target->space;
    struct scope scope = {.target = target};
    struct arena arena = {0};
    struct policy given = {0};
    define(&scope, "type_size", target->type->size);
    bool ok = read_labels(&scope, variant);
    for (size_t i = 0; i < space->parameter_count; i++)
        given.values[i] = INACTIVE;
    for (const struct ini_entry *entry = benchmarks->entries;
         ok && entry < benchmarks->entries + benchmarks->count; entry++) {
        if (strcmp(entry->section, "benchmark") != 0 || !applies(entry, benchmark))
            continue;
        int64_t value = 0;
        const struct expr *expr = expr_parse(entry->value, bind_name, &scope, &arena, &(struct error){0});
        ok = expr && expr_evaluate(expr, NULL, &value) == EXPR_VALUE && value >= INT32_MIN &&
             value <= INT32_MAX;
        define(&scope, entry->key, value);
        for (size_t i = 0; i < space->parameter_count; i++)
            given.values[i] = strcmp(space->parameters[i].name, entry->key) == 0 ? value : given.values[i];
    }
    *policy = given;
    policy_settle(target, policy);
    for (size_t i = 0; i < space->parameter_count; i++)
        ok &= policy->values[i] == INACTIVE || given.values[i] != INACTIVE;
    strings_free(&scope.names);
    free(scope.values);
    arena_free(&arena);
    return ok;
}
