/* Seeded random numbers (SplitMix64), the same on every platform. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct rng {
    uint64_t state;
};

uint64_t rng_next(struct rng *rng);
/* From 0 to bound - 1; 0 if the bound is 0. */
size_t rng_below(struct rng *rng, size_t bound);
/* In [0, 1). */
double rng_unit(struct rng *rng);
double rng_normal(struct rng *rng);
/* Fills `order` with a permutation of 0 to count - 1. */
void rng_permutation(struct rng *rng, size_t *order, size_t count);
