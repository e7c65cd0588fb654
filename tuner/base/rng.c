#include "tuner/base/rng.h"

#include <math.h>

uint64_t rng_next(struct rng *rng) {
    uint64_t bits = rng->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

size_t rng_below(struct rng *rng, size_t bound) {
    return bound ? rng_next(rng) % bound : 0;
}

double rng_unit(struct rng *rng) {
    return (double)(rng_next(rng) >> 11U) * 0x1p-53;
}

double rng_normal(struct rng *rng) {
    double radius = sqrt(-2 * log(1 - rng_unit(rng)));
    return radius * cos(2 * M_PI * rng_unit(rng));
}

void rng_permutation(struct rng *rng, size_t *order, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t other = rng_below(rng, i + 1);
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
}
