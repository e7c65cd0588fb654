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
