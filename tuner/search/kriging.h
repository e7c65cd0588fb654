/* A Gaussian process. From few examples it guesses better than a forest, because it assumes that nearby
 * points are alike; but its cost grows with the cube of their number, and it is slow to learn that a feature
 * is idle. */
#pragma once

#include "tuner/search/forest.h"

struct kriging;

struct kriging *kriging_fit(const struct training_set *set);
/* It predicts no cost. */
struct prediction kriging_predict(struct kriging *model, const float *features);
void kriging_free(struct kriging *model);
