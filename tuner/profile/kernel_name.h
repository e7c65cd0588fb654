/* What a kernel's name tells. */
#pragma once

#include "tuner/base/text.h"

struct kernel_name {
    char *identifier;         /* "DeviceScanKernel"; the whole name if it can't be demangled. */
    bool is_in_cub;           /* Some namespace around it is called cub, as one of PyTorch's own is too. */
    bool is_internal;         /* That namespace has CUB's version in it, or `detail`. */
    struct strings arguments; /* Of its template, tidied: 1 for true, and 2 for (cub::SelectImpl)2. */
    long cccl_version;        /* As CCCL_VERSION has it; zero where a wrapped namespace leaves it out. */
    bool has_policy_chain; /* As all kernels had before CCCL 3.5, and those of cub::Dispatch* still have. */
    bool has_selector;
    bool is_tuned; /* By a header of cubtune's. */
};

/* Of a demangled name without return type and parameters. Any text is accepted. */
struct kernel_name kernel_name_parse(const char *demangled);
/* Demangles it with c++filt. A name that stays mangled is judged by its start. */
struct kernel_name kernel_name_read(const char *mangled);
void kernel_name_free(struct kernel_name *name);
