/* The parameter lists of CUB's kernels in the installed headers, and altered copies of those headers. */
#pragma once

#include "tuner/compile/overlay.h"

struct kernel_parameter {
    char *name;
    bool is_eligible; /* It is const and no reference, as __grid_constant__ requires. */
    size_t start;     /* In the header, after any attributes. */
    size_t marked;    /* The length of the annotation that stands there, or zero. */
};

struct signature {
    char *kernel;
    char *header;
    struct kernel_parameter *parameters;
    size_t count;
};

/* Starts zeroed. */
struct signatures {
    struct signature *items;
    size_t count;
};

/* Adds the named kernels from `header` and the headers of CUB's device layer that it includes. Fails for one
 * that is not found, or whose parameters can't be told apart. */
bool signatures_find(struct signatures *signatures, const struct cccl *cccl, const char *header,
                     const struct strings *kernels, struct error *error);
void signatures_free(struct signatures *signatures);
/* Appends the names of the eligible parameters, each once. */
void signatures_list_eligible(const struct signatures *signatures, struct strings *names);

/* A grid-constant setting for some kernels, on one architecture or, with zero, on all. */
struct grid_change {
    const struct strings *kernels;
    const char *setting;
    int arch;
};

/* Fails if a setting names what is no eligible parameter. Of two changes to one kernel and architecture, the
 * first holds. */
bool signatures_rewrite(const struct signatures *signatures, const struct grid_change *changes, size_t count,
                        const struct cccl *cccl, struct overlay *overlay, struct error *error);
