/* The few inputs that compute-sanitizer sees: the telling ones that it can finish in seconds. */
#pragma once

#include "tuner/measure/target_session.h"

enum { MOST_WATCHED_INPUTS = 4 };

struct watched_input {
    struct workload workload;
    bool misalign;
};

/* Returns how many. */
size_t sanitizer_inputs(const struct target_session *session, const struct policy *policy, bool is_slow_tool,
                        struct watched_input inputs[MOST_WATCHED_INPUTS]);
