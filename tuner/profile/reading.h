/* What is known of one call while its kind is worked out: the facts that kernels.ini names, and its types. */
#pragma once

#include "tuner/profile/call.h"
#include "tuner/space/space.h"

struct reading {
    const struct call_rules *rules;
    struct arena arena;
    json_t *facts;
    json_t *rule;
    json_t *kind;
    struct kernel_name names; /* What any of its kernels' names tells. It owns nothing. */
    const char *item;         /* In C++; null if it can't be read. */
    const char *value;        /* Likewise, and null for keys alone. */
    bool has_values;
};

const char *reading_fact(const struct reading *reading, const char *name);
/* The key in a section of types.ini under which the C++ type is listed, or null. */
const char *reading_listed_as(const struct reading *reading, const char *section, const char *cpp);
const struct type *reading_type(const struct reading *reading, const char *cpp);
const char *reading_element(struct reading *reading, const char *name);
const char *reading_label(const struct reading *reading, const char *cpp);
/* Of the section's keys that are the prefix and a fact's name, the first whose patterns match that fact, or
 * don't. Any array is matched as a pointer. */
const char *reading_first_name(struct reading *reading, json_t *section, const char *prefix, bool matches);
