/* A target: an algorithm with everything that is known at compile time. */
#pragma once

#include "tuner/space/space.h"
#include "tuner/space/types.h"

struct target {
    struct space *space;
    const struct type *type;
    const struct type *offset;
    int arch;     /* 90 for sm_90. */
    int compiler; /* 1304 for CUDA 13.4. */
};

/* A null offset is the space's first. Fails for a type that the space does not list. */
bool target_init(struct target *target, struct space *space, const char *type, const char *offset,
                 struct error *error);
/* Fills in the target's own slots. */
void target_fill_slots(const struct target *target, int64_t slots[SLOT_COUNT]);
