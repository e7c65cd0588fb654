/* How the machine code of two sets of kernels differs. */
#pragma once

#include "tuner/sass/listing.h"

enum sameness { SASS_UNCHANGED, SASS_RENAMED, SASS_CHANGED };

extern const char *const sameness_names[];

/* Starts zeroed. */
struct difference {
    enum sameness sameness;
    struct strings details; /* One for each kernel or fact that differs. */
    struct text excerpt;    /* Around the first change. */
};

/* Kernels are paired by their names, then by their code, then by what is left of the names without template
 * arguments. */
void difference_between(const struct listing *a, const struct listing *b, struct difference *difference);
/* Takes the detail over. */
void difference_add(struct difference *difference, enum sameness sameness, char *detail);
void difference_free(struct difference *difference);
