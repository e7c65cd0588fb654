/* A kernel of a trace, with the form of kernels.ini that fits it. */
#pragma once

#include "tuner/profile/call_rules.h"
#include "tuner/profile/kernel_name.h"

struct kernel {
    struct kernel_name name;
    bool is_cubs;
    bool is_described;  /* The rest is known from its first launch on. */
    bool is_understood; /* A form fits. Otherwise nothing is read from its name or arguments. */
    json_t *facts;      /* Its template arguments, by the form's names. */
    struct strings parameters;
    const char *blocks; /* Null, or the name for its number of blocks. */
    const char *split;  /* Null, or the size that can count parts. */
    struct strings follows;
    bool prepares;
    bool ends;
};

/* The rules must outlive it. */
struct kernel *kernel_new(const struct call_rules *rules, const char *mangled);
void kernel_describe(struct kernel *kernel, const struct call_rules *rules, size_t parameter_count);
void kernel_free(struct kernel *kernel);
