/* The tunings that a pull request would add to one copy of CCCL. */
#pragma once

#include "exporters/upstream/tuning.h"
#include "tuner/compile/pool.h"

/* Starts zeroed, but for the first part. */
struct proposal {
    const struct toolkit *toolkit;
    const struct cccl *cccl;
    struct pool *pool;                    /* Of that CCCL. */
    const struct choice *const *measured; /* Every target in the database. */
    size_t measured_count;

    struct tuning_headers headers;
    struct tuning *tunings;
    size_t count;
    struct overlay overlay; /* The patched headers. */
};

/* Gives each choice a tuning, and patches the headers with those that are narrow enough and proven. Free the
 * proposal after a failure too. */
bool proposal_make(struct proposal *proposal, const struct choice *const *choices, size_t count,
                   struct error *error);
void proposal_free(struct proposal *proposal);
