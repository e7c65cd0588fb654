/* Learns what a guard input costs in all: making it, its reference, and timing it. That can be a hundred
 * times what the default takes on the usual data. */
#pragma once

#include "tuner/measure/target_session.h"
#include "tuner/space/guards.h"

/* Inputs that cost more than this are drawn less often, in proportion. */
double costly_input_seconds(const struct target_session *session);

struct input_costs {
    const struct target_session *session;
    /* By guard: what its inputs took, and what the default would have taken on usual ones of their sizes. */
    double spent[MAX_GUARDS];
    double expected[MAX_GUARDS];
};

void input_costs_add(struct input_costs *costs, const struct limits *limits, const struct workload *input,
                     double seconds);
double input_cost(const struct input_costs *costs, const struct limits *limits, const struct workload *input);
