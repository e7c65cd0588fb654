/* One call of CUB's: the kernels that it launched, and the numbers that they were given. */
#pragma once

#include "tuner/profile/kernel.h"

#include <stdint.h>

enum { MAX_READ_ARGUMENTS = 8 };

struct launch {
    const struct kernel *kernel;
    const json_t *gpu; /* Its "gpu" and "arch". */
    uint64_t blocks;
    struct {
        uint64_t index;
        uint64_t value;
    } arguments[MAX_READ_ARGUMENTS];
    size_t argument_count;
};

/* Starts zeroed. */
struct call {
    const struct kernel **kernels; /* In order, with repeats. */
    size_t count;
    const json_t *gpu;
    json_t *numbers; /* By the names in kernels.ini. */
    bool has_parts;  /* Its last launch left them for the next to join. */
};

/* Whether the launch, which came next on the call's thread, is a part of it. Not for one that prepares. */
bool call_takes(const struct call *call, const struct launch *launch);
void call_add(struct call *call, const struct launch *launch);
void call_free(struct call *call);
