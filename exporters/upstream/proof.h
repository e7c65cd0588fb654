/* Compiles patched headers, to show that they change what they are meant to, and nothing else. */
#pragma once

#include "exporters/upstream/selections.h"

struct claim {
    const struct toolkit *toolkit;
    struct pool *pool; /* Of the CCCL that is patched. */
    const struct overlay *overlay;
    const struct selections *before;
    const struct policy *const *policies; /* For each tuned target; null if it is not in the patch. */
};

/* Appends a sentence on each check. It is a finding if one fails. */
bool claim_prove(const struct claim *claim, struct strings *proofs, struct error *error);
