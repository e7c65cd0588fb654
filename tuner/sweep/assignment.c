#include "tuner/sweep/assignment.h"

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

void assignments_free(struct assignments *assignments) {
    for (size_t i = 0; i < assignments->count; i++)
        suite_free(&assignments->items[i].suite);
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
