#include "tuner/confirm/input_costs.h"

#include <math.h>

/* What even the smallest input costs. It says nothing of the large ones. */
static const double overhead = 0.01;
/* Until more is known, a guard counts as having taken the default's time four times over, on this much. */
static const double assumed_seconds = 1e-3;

double costly_input_seconds(const struct target_session *session) {
    return session->is_brief ? 0.01 : 0.05;
}

static guard_set guards_in(const struct limits *limits, const struct workload *input) {
    return guards_of(limits->space, limits->suite, input) | 1U << SIZES_GUARD;
}

void input_costs_add(struct input_costs *costs, const struct limits *limits, const struct workload *input,
                     double seconds) {
    double expected = session_expected_seconds(costs->session, input);
    for (guard_set left = guards_in(limits, input); left; left &= left - 1) {
        costs->spent[__builtin_ctzll(left)] += fmax(0, seconds - overhead);
        costs->expected[__builtin_ctzll(left)] += expected;
    }
}

double input_cost(const struct input_costs *costs, const struct limits *limits,
                  const struct workload *input) {
    double factor = 0;
    for (guard_set left = guards_in(limits, input); left; left &= left - 1) {
        int guard = __builtin_ctzll(left);
        factor = fmax(factor, (costs->spent[guard] + 4 * assumed_seconds) /
                                  (costs->expected[guard] + assumed_seconds));
    }
    return factor * session_expected_seconds(costs->session, input);
}
