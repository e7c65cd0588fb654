/* Two ways of calling CUB, built by nvcc, checked, and timed by turns on one GPU. */
#pragma once

#include "tuner/measure/target_session.h"

struct ab_side {
    const struct cccl *tree; /* Null for the session's own. */
    const char *header;      /* The text of an exported header, or null. */
    const char *changes;     /* To CUB's default policy, or null. */
};

/* In the trial's measurements, A takes the default's place. A failure of B is in its status. */
bool ab_timing_run(struct target_session *session, const struct ab_side sides[2], double max_regression,
                   struct trial *trial, struct error *error);
