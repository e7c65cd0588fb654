#include "tuner/sweep/assignment.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void assignments_shard(struct assignments *assignments, struct shard shard) {
    size_t total = assignments->count;
    if (shard.count < 2)
        return;
    assignments->count = 0;
    for (size_t i = 0; i < total; i++) {
        struct assignment *assignment = &assignments->items[i];
        if (total < shard.count)
            assignment->shard = (struct shard){shard.index / total, (shard.count - i + total - 1) / total};
        if (total < shard.count ? shard.index % total == i : i % shard.count == shard.index)
            assignments->items[assignments->count++] = *assignment;
        else
            suite_free(&assignment->suite);
    }
}

static const char *const common_types[] = {"I32", "F32", "I64", "F64"};

static size_t rarity(const struct type *type) {
    size_t rank = 0;
    while (rank < COUNT_OF(common_types) && strncmp(type->name, common_types[rank], 3) != 0)
        rank++;
    return rank + (type->value ? rarity(type->value) : 0);
}

void assignments_common_first(struct assignments *assignments) {
    struct assignments sorted = {0};
    for (size_t rank = 0; sorted.count < assignments->count; rank++)
        for (size_t i = 0; i < assignments->count; i++)
            if (rarity(assignments->items[i].target.type) == rank)
                *APPEND(sorted.items, sorted.count) = assignments->items[i];
    free(assignments->items);
    *assignments = sorted;
}

static bool is_integer(const struct type *type) {
    return type->stands_in_for || (strchr("IU", type->name[0]) && isdigit((unsigned char)type->name[1]));
}

static bool are_alike(const struct type *a, const struct type *b) {
    if (!a || !b)
        return a == b;
    return (strcmp(a->cpp, b->cpp) == 0 || (is_integer(a) && is_integer(b) && a->size == b->size)) &&
           are_alike(a->value, b->value);
}

static bool is_same_text(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static bool are_twins(const struct assignment *a, const struct assignment *b) {
    return a->target.space == b->target.space && a->target.offset == b->target.offset &&
           a->target.arch == b->target.arch && are_alike(a->target.type, b->target.type) &&
           is_same_text(a->axes, b->axes) && is_same_text(a->weights, b->weights);
}

void assignments_find_twins(struct assignments *assignments) {
    const double share_of_confirming = 0.7;
    for (struct assignment *own = assignments->items; own < assignments->items + assignments->count; own++) {
        for (const struct assignment *other = assignments->items; other < own && !own->twin; other++)
            own->twin = are_twins(own, other) ? other : NULL;
        own->priority *= own->twin ? share_of_confirming : 1;
    }
}

void assignments_free(struct assignments *assignments) {
    for (size_t i = 0; i < assignments->count; i++) {
        suite_free(&assignments->items[i].suite);
        free(assignments->items[i].leaders.items);
    }
    free(assignments->items);
    *assignments = (struct assignments){0};
}

struct filter assignment_filter(const struct assignment *assignment) {
    struct filter filter = {.offset_type = assignment->target.offset->name};
    strings_add(&filter.algorithms, assignment->target.space->name);
    strings_add(&filter.types, assignment->target.type->name);
    *APPEND(filter.archs, filter.arch_count) = assignment->target.arch;
    return filter;
}
