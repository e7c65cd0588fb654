/* A loss belongs to the policy that ran, whether it ran alone or in a dispatching function. */
#pragma once

#include "tuner/evidence/evidence.h"
#include "tuner/space/rules.h"

struct policy_loss {
    struct timing timing;
    struct workload workload;
    struct policy policy;
    bool is_stand_in; /* It counts at larger sizes too. */
};

struct policy_losses {
    struct policy_loss *items;
    size_t count;
    size_t size_axis;
};

/* Whether the rules use the policy where it has lost, or at a size for which that input stands in. */
bool policy_loss_applies(const struct policy_losses *losses, const struct policy_loss *loss,
                         const struct rules *rules);

/* A policy reads as one rule that always applies. */
bool trial_rules(const struct target *target, const struct trial *trial, struct rules *rules,
                 struct error *error);
/* The standing losses over `tolerated`. The space learns the names of all studies' data files. Free the
 * items. */
struct policy_losses policy_losses_collect(const struct evidence *evidence, const struct target *target,
                                           double tolerated);
