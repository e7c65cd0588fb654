/* What a confirmation costs, in seconds. The estimates are fitted to an H100 with 16 cores, and scale with
 * what the session has seen. */
#pragma once

#include "tuner/measure/target_session.h"
#include "tuner/search/observations.h"

struct confirmation_cost {
    double gpu;      /* Of its turns on the GPU. */
    double building; /* Of all the cores. */
    double waiting;  /* For builds, during which other targets can use the GPU. */
};

/* For that many finalists, and a dispatching function if the aims ask for one. In haste, the function's rules
 * are fitted on the search's builds while nvcc's are under way. That risks a poorer choice, because now and
 * then the two differ in speed by several percent. */
struct confirmation_cost confirmation_cost(const struct target_session *session, size_t finalists,
                                           struct aims aims, bool in_haste);

/* The GPU's time for each step. */
double fitting_seconds(const struct target_session *session, size_t finalists, struct aims aims);
double checking_seconds(const struct target_session *session, size_t finalists);
double plain_guarding_seconds(const struct target_session *session, size_t finalists, struct aims aims);
double function_seconds(const struct target_session *session, struct aims aims);
