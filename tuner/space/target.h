/* A target: an algorithm with everything that is known at compile time. */
#pragma once

#include "tuner/space/space.h"

struct target {
    struct space *space;
    const struct type *type;
    const struct type *offset;
    int arch;     /* 90 for sm_90. */
    int compiler; /* 1304 for CUDA 13.4. */
};

/* Null if the space does not list it. A key by itself means the first pair that has it. */
const struct type *space_type(const struct space *space, const char *spelling);
/* I32, or else its first. */
const char *space_usual_type(const struct space *space);
char *space_types_text(const struct space *space, const char *separator);

/* A null offset is the space's first. Fails for a type that the space does not list. */
bool target_init(struct target *target, struct space *space, const char *type, const char *offset,
                 struct error *error);
/* Fills in the target's own slots. */
void target_fill_slots(const struct target *target, int64_t slots[SLOT_COUNT]);
/* Whether its policies combine floating-point items, or the user's own, in orders of their own. */
bool target_changes_rounding(const struct target *target);
/* "histogram_even I32", with the offset type if that is not the usual one. */
char *target_title(const struct target *target);
