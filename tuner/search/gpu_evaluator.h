/* The evaluator that builds candidates on all cores, ahead of the GPU, and races them there. */
#pragma once

#include "tuner/search/race.h"
#include "tuner/search/search.h"

struct gpu_evaluator {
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

struct evaluator gpu_evaluator_open(struct gpu_evaluator *gpu_evaluator, struct target_session *session,
                                    const struct history *history, int fixed_samples);
/* How many candidates are worth waiting for: one build by nvcc can outlast a short search. */
size_t gpu_evaluator_least_sample(const struct gpu_evaluator *gpu_evaluator);
/* Cancels what is still being built, and tells how the GPU's time went. */
void gpu_evaluator_close(struct gpu_evaluator *gpu_evaluator);
