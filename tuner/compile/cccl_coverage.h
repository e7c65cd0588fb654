/* What a copy of CCCL lets one tune that the spaces do not, and what they expect that it lacks. */
#pragma once

#include "tuner/compile/toolchain.h"
#include "tuner/space/space.h"

/* Appends one sentence for each. It reads the tuning headers, and compiles nothing. */
bool cccl_list_gaps(const struct cccl *cccl, const struct space *const *spaces, size_t count,
                    struct strings *gaps, struct error *error);
