/* Extremely randomised trees: a regression model that needs no scaling, takes categories and absent values as
 * they come, and is quick enough to refit for every proposal. */
#pragma once

#include "tuner/base/rng.h"

#include <stdbool.h>

struct training_set {
    const float *features; /* A row of `width` for each example. */
    const bool *is_category;
    size_t width;
    const double *values;
    const double *costs; /* Predicted along with the values, but never split on. */
    size_t count;
};

struct prediction {
    double value;
    double spread; /* Between the trees. */
    double cost;
};

struct forest;

struct forest *forest_fit(const struct training_set *set, struct rng *rng);
struct prediction forest_predict(const struct forest *forest, const float *features);
void forest_free(struct forest *forest);
