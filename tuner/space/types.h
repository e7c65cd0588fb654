/* The item and offset types that can be tuned. */
#pragma once

#include "tuner/base/error.h"

#include <stdint.h>

struct type {
    const char *name;
    const char *cpp;
    int size;
    bool is_float;
    int64_t max; /* The largest whole number up to which all are representable. */
    const char *spellings;
};

/* Takes I32, i32, int32_t, int and the like. */
const struct type *type_find(const char *spelling, struct error *error);
