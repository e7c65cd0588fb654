/* The evaluator that builds candidates on all cores, ahead of the GPU, and races them there. */
#pragma once

#include "tuner/search/race.h"
#include "tuner/search/search.h"

struct live {
    struct race race;
    struct pending *pending;
    size_t count;
    double rejection_rate; /* Of late, by the compiler. */
    bool is_quiet;
    size_t most_per_build;
    size_t libraries;
    double gpu_seconds; /* Spent racing. */
    int64_t repeats_before;
};

struct evaluator live_open(struct live *live, struct target_session *session, const struct history *history);
/* How many candidates make one build for each core, or two by NVRTC, whose first is mostly headers. */
size_t live_full_load(const struct live *live);
/* How many candidates are worth waiting for: one build by nvcc can outlast a short search. */
size_t live_least_sample(const struct live *live);
/* Cancels what is still being built, and tells how the GPU's time went. */
void live_close(struct live *live);
