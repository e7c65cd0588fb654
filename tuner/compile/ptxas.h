/* What a compiler's log tells: the kernels, their resources, and the first error. */
#pragma once

#include "tuner/base/text.h"

#include <stdint.h>

struct resources {
    int64_t registers;
    int64_t shared_bytes; /* Static. */
    int64_t spill_bytes;
};

struct kernel {
    char *name; /* Mangled. */
    struct resources resources;
};

struct kernels {
    struct kernel *items;
    size_t count;
};

/* Appends the kernels whose mangled names hold `part`. */
void kernels_from_log(struct kernels *kernels, const char *log, const char *part);
/* The largest of each. */
struct resources kernels_peak(const struct kernels *kernels);
/* Demangled, without return type or parameters, which makes each an NVRTC name expression. */
bool kernels_demangle(const struct kernels *kernels, struct strings *names);
void kernels_free(struct kernels *kernels);

/* Null if the log names none. */
char *first_error(const char *log);
