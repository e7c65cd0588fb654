/* What the guided strategy expects of a candidate, from those that have been ranked for a goal. */
#pragma once

#include "tuner/search/forest.h"
#include "tuner/search/history.h"

struct ranked {
    const struct observation *observation;
    double value;
};

struct model {
    const struct target *target;
    size_t plain_width; /* Without the alignments, which only help while there are few observations. */
    size_t width;
    struct forest *forest;
    struct kriging *kriging; /* Null once there are many observations. */
    double kriging_share;
};

/* The ranking is best first. */
void model_fit(struct model *model, const struct target *target, const struct ranked *ranking, size_t count,
               struct rng *rng);
/* The value is a stretched rank, where more is better, and the cost the log of the seconds to compile. */
struct prediction model_predict(const struct model *model, const struct policy *policy);
void model_free(struct model *model);
