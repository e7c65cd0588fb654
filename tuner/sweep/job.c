#include "tuner/sweep/job.h"

#include <stdlib.h>
#include <string.h>

void jobs_shard(struct jobs *jobs, struct shard shard) {
    size_t total = jobs->count;
    if (shard.count < 2)
        return;
    jobs->count = 0;
    for (size_t i = 0; i < total; i++) {
        struct job *job = &jobs->items[i];
        if (total < shard.count)
            job->shard = (struct shard){shard.index / total, (shard.count - i + total - 1) / total};
        if (total < shard.count ? shard.index % total == i : i % shard.count == shard.index)
            jobs->items[jobs->count++] = *job;
        else
            suite_free(&job->suite);
    }
}

static const char *const common_types[] = {"I32", "F32", "I64", "F64"};

static size_t rarity(const struct type *type) {
    size_t rank = 0;
    while (rank < COUNT_OF(common_types) && strncmp(type->name, common_types[rank], 3) != 0)
        rank++;
    return rank + (type->value ? rarity(type->value) : 0);
}

void jobs_common_first(struct jobs *jobs) {
    struct jobs sorted = {0};
    for (size_t rank = 0; sorted.count < jobs->count; rank++)
        for (size_t i = 0; i < jobs->count; i++)
            if (rarity(jobs->items[i].target.type) == rank)
                *APPEND(sorted.items, sorted.count) = jobs->items[i];
    free(jobs->items);
    *jobs = sorted;
}

void jobs_free(struct jobs *jobs) {
    for (size_t i = 0; i < jobs->count; i++)
        suite_free(&jobs->items[i].suite);
    free(jobs->items);
    *jobs = (struct jobs){0};
}

struct filter job_filter(const struct job *job) {
    struct filter filter = {.offset_type = job->target.offset->name};
    strings_add(&filter.algorithms, job->target.space->name);
    strings_add(&filter.types, job->target.type->name);
    *APPEND(filter.archs, filter.arch_count) = job->target.arch;
    return filter;
}
