/* The item and offset types that can be tuned. */
#pragma once

#include "tuner/base/error.h"

#include <stdint.h>

/* A pair is named "KEY/VALUE", and is its key in all but the name and `value`. */
struct type {
    const char *name;
    const char *cpp;
    int size;
    bool is_float;
    int64_t max; /* The largest whole number up to which all are representable, as far as 63 bits go. */
    const char *spellings;
    const char *header; /* That declares it, or null. */
    const struct type *value;
    /* The `cpp` of the type that has the same values, if C++ and CUB's kernels tell this one from it. */
    const char *stands_in_for;
};

/* Takes I32, i32, int32_t, int and the like. */
const struct type *type_find(const char *spelling, struct error *error);
/* The type that stands in for this one, or null. */
const struct type *type_stand_in(const struct type *type);
/* Like type_find, or a pair of them, as the database names it. */
char *type_name(const char *spelling, struct error *error);
