/* Whether the NVRTC route runs a policy as nvcc's build does. */
#pragma once

#include "tuner/measure/target_session.h"

/* Runs the policy on every workload by each route that the session has, and returns a table of the launches.
 * The error is set, as a finding, if an output is wrong or the launches differ. */
json_t *routes_compare(struct target_session *session, const struct policy *policy, struct error *error);
