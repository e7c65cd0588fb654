/* Inputs that [affordable] rules out by their size are judged by a stand-in: the same input in the last
 * octave of sizes that it allows. Otherwise a fit would put its rules just where a guard can't look. */
#pragma once

#include "tuner/space/suite.h"

struct workload workload_resized(const struct space *space, struct workload workload, double size);
bool is_stand_in(const struct target *target, const struct workload *input);
/* Whether the input is the stand-in for itself at that larger size. */
bool stands_in_for(const struct target *target, const struct workload *input, double size);
/* Turns an input into its stand-in. False if it needs none, or no size is affordable. */
bool shrink_to_stand_in(const struct target *target, struct workload *input);
bool is_affordable(const struct target *target, struct workload input, double size);
