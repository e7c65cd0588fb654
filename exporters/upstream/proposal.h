/* The tunings that a pull request would add to one copy of CCCL. */
#pragma once

#include "exporters/tuning_code.h"
#include "tuner/compile/pool.h"

struct tuning {
    const struct choice *choice;
    struct tuning_site site;
    char *left_out;         /* Why it is not in the patch, or null. */
    bool is_covered;        /* An earlier tuning has the same selector and policy, and its code serves. */
    struct strings reaches; /* A sentence on each other target that shares its selector. */
    struct strings proofs;  /* What compiling the patched headers has shown. */
};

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
