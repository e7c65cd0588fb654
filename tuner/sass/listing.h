/* Kernels as `cuobjdump -sass -res-usage` lists them. */
#pragma once

#include "tuner/base/error.h"
#include "tuner/base/text.h"

#include <stdint.h>

struct sass_kernel {
    char *name;          /* Mangled. */
    struct strings code; /* Instructions, without addresses, encodings or the padding at the end. */
    uint64_t schedule;   /* A digest of the stall counts and barriers, which the text leaves out. */
    int64_t registers;
    int64_t shared_bytes;
    int64_t stack_bytes; /* Spills go there. */
};

/* Starts zeroed. */
struct listing {
    struct sass_kernel *kernels;
    size_t count;
};

/* Appends the kernels. Fails if instructions lie outside any kernel, or if a kernel has none. */
bool listing_parse(struct listing *listing, const char *text, struct error *error);
void listing_free(struct listing *listing);
/* Where the opcode starts, after any guard. */
const char *instruction_opcode(const char *instruction);
