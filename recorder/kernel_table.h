/* The kernels that may be CUB's, and which of their arguments may be read. Any thread may call these. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_ARGUMENTS = 8 };

/* A count or a bit position. Nothing else is read, so that no data of the program's is recorded. */
struct argument {
    size_t index;
    size_t size; /* At most 8 bytes of it. */
};

struct kernel {
    const char *name; /* Mangled. */
    unsigned id;
    bool is_described; /* The rest is known from its first launch on. */
    size_t parameter_count;
    struct argument arguments[MAX_ARGUMENTS];
    size_t argument_count;
};

/* Reads the file `arguments` of the folder. Each line has a kernel's identifier, its number of parameters,
 * and the index of one that may be read. */
bool kernel_table_open(const char *folder);
/* Null unless the name mentions CUB. `function` is the handle that is being launched, or null. The trace
 * names each kernel before its first use. */
const struct kernel *kernel_table_find(const char *name, void *function);
