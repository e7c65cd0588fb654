/* Ways to move through a space's points without ever listing them. */
#pragma once

#include "tuner/base/rng.h"
#include "tuner/space/policy.h"

/* None of these looks at the constraints. */
void point_first(const struct target *target, struct policy *point);
/* False after the last point. */
bool point_next(const struct target *target, struct policy *point);
/* Each active parameter is uniform, so the branches of a space are equally likely whatever their sizes. */
void point_random(const struct target *target, struct rng *rng, struct policy *point);
/* Changes one or a few parameters, integers mostly to nearby values. */
void point_mutate(const struct target *target, struct rng *rng, struct policy *point);
/* Moves every value to the nearest one that the space lists. */
void point_snap(const struct target *target, struct policy *point);

struct space_size {
    double points;
    double valid; /* Within the constraints. */
    bool valid_is_exact;
};

/* Fails if a constraint is undefined somewhere, or if the constraints exclude everything. */
bool space_measure(const struct target *target, struct space_size *size, struct error *error);
/* The same for one of so many targets. If they are many, a large space is measured to a few percent. */
bool space_measure_among(size_t targets, const struct target *target, struct space_size *size,
                         struct error *error);
/* Before constraints. Negative if the conditions are too many to walk. */
double space_count_points(const struct target *target);
