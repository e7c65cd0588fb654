/* Sorts what has been measured into the cells of a fit, and fits rules to it. */
#pragma once

#include "tuner/confirm/fit.h"
#include "tuner/measure/target_session.h"

struct cells {
    const struct target_session *session;
    struct fit_lattice lattice;
    bool *has_inputs; /* By cell: whether a guard input can lie there. No rule reaches where none can. */
    double *sums;     /* By policy, then by cell: of the log speed-ups. */
    int *counts;
};

void cells_init(struct cells *cells, const struct target_session *session);
void cells_free(struct cells *cells);

/* Forgets all that was added. The policies are borrowed. */
void cells_begin(struct cells *cells, const struct policy *policies, size_t count);
/* A speed-up of NAN forbids the policy in the workload's cell. */
void cells_add(struct cells *cells, size_t policy, const struct workload *workload, double speedup);
void cells_fit(struct cells *cells, size_t most_policies, struct rules *rules);
