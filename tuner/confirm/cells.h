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

/* Whether rules may go as far as that. Where a count such as that of bins is tuned on fewer values than the
 * space has, they stay near those: elsewhere a run may take a hundred times what the suite lets one expect.
 */
bool cells_reach(const struct target_session *session, size_t axis, double value);
void cells_init(struct cells *cells, const struct target_session *session);
void cells_free(struct cells *cells);

/* Forgets all that was added. The policies are borrowed. */
void cells_begin(struct cells *cells, const struct policy *policies, size_t count);
/* A speed-up of NAN forbids the policy in the workload's cell. */
void cells_add(struct cells *cells, size_t policy, const struct workload *workload, double speedup);
/* Forbids the policy in the input's cell, and in those that it stands in for. */
void cells_add_guard_loss(struct cells *cells, size_t policy, const struct workload *input);
void cells_fit(struct cells *cells, size_t most_policies, struct rules *rules);
