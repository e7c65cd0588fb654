/* What a compiler's log tells: the kernels, their resources, and the first error. */
#pragma once

#include "tuner/base/text.h"

#include <stdint.h>

/* The name of a candidate's selector, or how it starts. It is part of the mangled name of every kernel that
 * depends on the policy. */
#define CANDIDATE_SELECTOR "cubtune_candidate"

struct resources {
    int64_t registers;
    int64_t shared_bytes; /* Static. */
    int64_t spill_bytes;
};

struct kernel {
    char *name; /* Mangled. */
    struct resources resources;
    double seconds; /* That ptxas spent on it; zero if it does not say. */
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
/* "DeviceScanKernel" from "cub::detail::scan::DeviceScanKernel<int>". */
char *kernel_plain_name(const char *demangled);
void kernels_free(struct kernels *kernels);

/* What ptxas spent on the kernels whose names hold `part`. */
double assembly_seconds(const char *log, const char *part);

/* Null if the log names none. */
char *first_error(const char *log);
