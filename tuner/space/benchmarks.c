#include "tuner/space/benchmarks.h"

#include "tuner/base/files.h"
#include "tuner/base/units.h"
#include "tuner/space/grid_parameter.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define FILE_NAME "search_spaces/import/benchmarks.ini"

enum {
    SLOTS = MAX_LABELS + MAX_BENCHMARK_ENTRIES, /* The labels, then the entries. */
    WRONG_FIELD = 1 << 24,                      /* More than all differences of numbers together. */
    PASSES = 3,                                 /* No field depends on more than two labels. */
};

bool benchmarks_load(struct ini_file *file, struct error *error) {
    char *path = data_path(FILE_NAME);
    size_t length = 0;
    char *text = file_read(path, 1 << 20, &length, error);
    bool ok = text && ini_read(file, path, text, length, error);
    free(text);
    free(path);
    return ok;
}

static bool is_listed(const char *list, const char *name) {
    if (!strstr(list, name))
        return false;
    struct strings names = {0};
    strings_split(&names, list, ",");
    bool found = strings_contain(&names, name);
    strings_free(&names);
    return found;
}

char *benchmark_algorithm(const struct ini_file *file, const char *name, const char *axes) {
    const char *list = NULL;
    for (const struct ini_entry *entry = file->entries; entry < file->entries + file->count; entry++)
        if (strcmp(entry->section, "algorithms") == 0 && strcmp(entry->key, name) == 0 &&
            (!starts_with(entry->detail, "if ") || strstr(axes, entry->detail + strlen("if "))))
            list = entry->value;
    return list ? xformat("%.*s", (int)strcspn(list, ","), list) : NULL;
}

void benchmarks_of_algorithm(const struct ini_file *file, const char *algorithm, struct strings *names) {
    for (const struct ini_entry *entry = file->entries; entry < file->entries + file->count; entry++)
        if (strcmp(entry->section, "algorithms") == 0 && !*entry->detail &&
            is_listed(entry->value, algorithm))
            strings_add(names, entry->key);
}

/* The last such entry that is for all benchmarks or for this one, or null. */
static const char *look_up(const struct ini_file *file, const char *section, const char *key,
                           const char *benchmark) {
    const char *value = NULL;
    for (const struct ini_entry *entry = file->entries; entry < file->entries + file->count; entry++)
        if (*entry->key == *key && strcmp(entry->key, key) == 0 && strcmp(entry->section, section) == 0 &&
            (!*entry->detail || is_listed(entry->detail, benchmark)))
            value = entry->value;
    return value;
}

static bool add_label(struct benchmark *benchmark, const struct ini_file *file, const char *benchmark_name,
                      const char *name, struct error *error) {
    if (benchmark->label_count == MAX_LABELS)
        return FAIL(error, EXIT_BAD_INPUT, "more than %d labels", MAX_LABELS);
    struct benchmark_label *label = &benchmark->labels[benchmark->label_count++];
    const char *range = look_up(file, "ranges", name, benchmark_name);
    const char *usual = look_up(file, "defaults", name, benchmark_name);
    struct strings ends = {0};
    *label = (struct benchmark_label){arena_keep(&benchmark->arena, xstrdup(name)), .usual = INACTIVE};
    strings_split(&ends, range ? range : "", ":");
    bool ok = ends.count == 2 ? parse_integer(ends.items[0], &label->first, error) &&
                                    parse_integer(ends.items[1], &label->last, error) &&
                                    (!usual || parse_integer(usual, &label->usual, error))
                              : FAIL(error, EXIT_BAD_INPUT, "the label %s has no range", name);
    strings_free(&ends);
    return ok;
}

static bool bind_name(void *state, const char *name, struct binding *binding, struct error *error) {
    static const struct {
        const char *name;
        enum slot slot;
    } variables[] = {{"type_size", SLOT_TYPE_SIZE},
                     {"value_size", SLOT_VALUE_SIZE},
                     {"is_float", SLOT_IS_FLOAT},
                     {"arch", SLOT_ARCH}};
    const struct benchmark *benchmark = state;
    struct strings *symbols = &benchmark->target->space->symbols;
    int64_t slots[SLOT_COUNT] = {0};
    target_fill_slots(benchmark->target, slots);
    *binding = (struct binding){-1, INACTIVE};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if (strcmp(variables[i].name, name) == 0)
            binding->constant = slots[variables[i].slot];
    for (size_t i = 0; i < benchmark->label_count; i++)
        if (strcmp(benchmark->labels[i].name, name) == 0)
            binding->slot = (int)i;
    for (size_t i = 0; i < benchmark->entry_count; i++)
        if (strcmp(benchmark->entries[i].name, name) == 0)
            binding->slot = MAX_LABELS + (int)i;
    if (binding->slot >= 0 || binding->constant != INACTIVE)
        return true;
    /* A benchmark may build an enumerator that the space leaves out. */
    if (isupper((unsigned char)*name) && !strings_contain(symbols, name))
        strings_add(symbols, name);
    binding->constant = (int64_t)strings_find(symbols, name);
    return strings_contain(symbols, name) || FAIL(error, EXIT_BAD_INPUT, "unknown name '%s'", name);
}

static bool add_entry(struct benchmark *benchmark, const struct ini_entry *source, struct error *error) {
    const struct space *space = benchmark->target->space;
    if (benchmark->entry_count == MAX_BENCHMARK_ENTRIES)
        return FAIL(error, EXIT_BAD_INPUT, "more than %d entries", MAX_BENCHMARK_ENTRIES);
    struct benchmark_entry entry = {source->key,
                                    expr_parse(source->value, bind_name, benchmark, &benchmark->arena, error),
                                    MAX_PARAMETERS, 0};
    if (!entry.expr)
        return false;
    for (size_t i = 0; i < space->parameter_count; i++)
        if (strcmp(space->parameters[i].name, entry.name) == 0)
            entry.field = i;
    for (size_t i = 0; i < benchmark->label_count; i++)
        entry.labels |= expr_reads(entry.expr, (int)i) ? 1U << i : 0;
    for (size_t i = 0; i < benchmark->entry_count; i++)
        entry.labels |= expr_reads(entry.expr, MAX_LABELS + (int)i) ? benchmark->entries[i].labels : 0;
    benchmark->entries[benchmark->entry_count++] = entry;
    return true;
}

bool benchmark_open(struct benchmark *benchmark, const struct ini_file *file, const char *name,
                    const struct target *target, struct error *error) {
    const char *list = look_up(file, "labels", name, name);
    struct strings labels = {0};
    *benchmark = (struct benchmark){.target = target};
    strings_split(&labels, list ? list : "", ",");
    bool ok = labels.count || FAIL(error, EXIT_BAD_INPUT, "no labels");
    for (size_t i = 0; ok && i < labels.count; i++)
        ok = add_label(benchmark, file, name, labels.items[i], error);
    for (const struct ini_entry *entry = file->entries; ok && entry < file->entries + file->count; entry++)
        if (strcmp(entry->section, "benchmark") == 0 && is_listed(entry->detail, name))
            ok = add_entry(benchmark, entry, error);
    strings_free(&labels);
    return ok || FAIL_AT(error, FILE_NAME ": %s", name);
}

void benchmark_close(struct benchmark *benchmark) {
    arena_free(&benchmark->arena);
}

/* Brings the entries up to date: those that depend on a label of the mask, or with no mask all. */
static void evaluate(const struct benchmark *benchmark, unsigned mask, int64_t slots[SLOTS]) {
    for (size_t i = 0; i < benchmark->entry_count; i++)
        if ((!mask || benchmark->entries[i].labels & mask) &&
            expr_evaluate(benchmark->entries[i].expr, slots, &slots[MAX_LABELS + i]) != EXPR_VALUE)
            slots[MAX_LABELS + i] = INACTIVE;
}

void benchmark_build(const struct benchmark *benchmark, const int64_t *labels, struct policy *policy) {
    int64_t slots[SLOTS] = {0};
    memcpy(slots, labels, benchmark->label_count * sizeof *labels);
    evaluate(benchmark, 0, slots);
    *policy = (struct policy){0};
    for (size_t i = 0; i < benchmark->target->space->parameter_count; i++)
        policy->values[i] = INACTIVE;
    for (size_t i = 0; i < benchmark->entry_count; i++)
        if (benchmark->entries[i].field < MAX_PARAMETERS)
            policy->values[benchmark->entries[i].field] = slots[MAX_LABELS + i];
}

/* Over the same entries as evaluate(). */
static int64_t distance(const struct benchmark *benchmark, unsigned mask, const int64_t *slots,
                        const struct policy *policy) {
    int64_t sum = 0;
    for (size_t i = 0; i < benchmark->entry_count; i++) {
        const struct benchmark_entry *entry = &benchmark->entries[i];
        if (entry->field == MAX_PARAMETERS || (mask && !(entry->labels & mask)))
            continue;
        const int64_t built = slots[MAX_LABELS + i];
        const int64_t wanted = policy->values[entry->field];
        if (wanted == INACTIVE || built == wanted)
            continue;
        /* A field that one label gives alone comes first: nothing else can mend it. */
        sum += (int64_t)WRONG_FIELD * (entry->labels == mask ? 2 : 1);
        if (benchmark->target->space->parameters[entry->field].kind == PARAMETER_INTEGER && built != INACTIVE)
            sum += llabs(built - wanted);
    }
    return sum;
}

/* Of the values that come nearest, the label keeps its own, or else takes the least. */
static void fit_label(const struct benchmark *benchmark, size_t label, const struct policy *policy,
                      int64_t slots[SLOTS]) {
    const unsigned mask = 1U << label;
    int64_t best = slots[label];
    int64_t least = distance(benchmark, mask, slots, policy);
    for (slots[label] = benchmark->labels[label].first;
         least && slots[label] <= benchmark->labels[label].last; slots[label]++) {
        evaluate(benchmark, mask, slots);
        const int64_t now = distance(benchmark, mask, slots, policy);
        best = now < least ? slots[label] : best;
        least = now < least ? now : least;
    }
    slots[label] = best;
    evaluate(benchmark, mask, slots);
}

int64_t benchmark_find_labels(const struct benchmark *benchmark, const struct policy *policy,
                              int64_t labels[MAX_LABELS]) {
    int64_t slots[SLOTS] = {0};
    for (size_t i = 0; i < benchmark->label_count; i++)
        slots[i] = benchmark->labels[i].first;
    evaluate(benchmark, 0, slots);
    for (int pass = 0; pass < PASSES; pass++)
        for (size_t i = 0; i < benchmark->label_count; i++)
            fit_label(benchmark, i, policy, slots);
    memcpy(labels, slots, MAX_LABELS * sizeof *labels);

    struct policy built;
    int64_t sum = distance(benchmark, 0, slots, policy);
    benchmark_build(benchmark, labels, &built);
    for (size_t i = 0; i < field_count(benchmark->target->space); i++)
        if (!benchmark->target->space->parameters[i].derivation && built.values[i] == INACTIVE &&
            policy->values[i] != INACTIVE)
            sum += (int64_t)WRONG_FIELD * MAX_PARAMETERS; /* It is of another branch of the space. */
    return sum;
}
