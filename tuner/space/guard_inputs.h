/* Draws guard inputs at random. */
#pragma once

#include "tuner/base/rng.h"
#include "tuner/space/guards.h"
#include "tuner/space/rules.h"

struct guard_source {
    const struct target *target;
    const struct suite *suite;
    guard_set guards;
    struct rng rng;
};

/* Whether the space allows it, and its [affordable] too, and it is not of a guard outside the source's. */
bool guard_input_suits(const struct guard_source *source, const struct workload *input);
/* Any size, and any mix of guards. False if the space's constraints leave none to be found. */
bool guard_input_draw(struct guard_source *source, struct workload *input);
/* Changes one or two things about an input: a size by up to a factor of three, or a guard. */
bool guard_input_vary(struct guard_source *source, struct workload *input);

enum placement { ANYWHERE, NEAREST, AT_A_CORNER };

/* Changes the sizes that lie outside the rule, or for a corner all that it bounds. False if the result does
 * not suit. */
bool guard_input_move(struct guard_source *source, const struct rule *rule, enum placement placement,
                      struct workload *input);
/* The largest value that inputs have on an axis that counts. */
double guard_input_top(const struct space *space, const struct suite *suite, size_t axis);
/* Gives the guard's axis one of its values. */
void guard_input_apply(struct guard_source *source, size_t guard, struct workload *input);
/* Gives an axis that counts a value near its own, which is odd if it is not small. */
void guard_input_jitter(struct guard_source *source, size_t axis, double factor, struct workload *input);
/* Those of the suite and, for an axis that counts, all of the space's values and probes. Free its items. */
struct numbers declared_values(const struct space *space, const struct suite *suite, size_t axis);
/* Whether its value on that axis makes it one of the space's [special] calls. */
bool guard_input_is_special(const struct guard_source *source, size_t axis, const struct workload *input);
