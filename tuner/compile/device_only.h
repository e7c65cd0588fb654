/* Some of CUB's kernels, and types that they take, lie in headers whose host code NVRTC rejects. */
#pragma once

#include "tuner/compile/overlay.h"

/* For each such header among those of a comma-separated list, or that those include, adds a copy without the
 * host code. */
bool overlay_for_nvrtc(struct overlay *overlay, const struct cccl *cccl, const char *header_list,
                       struct error *error);
