/* Some of CUB's kernels, and types that they take, lie in headers whose host code NVRTC rejects. */
#pragma once

#include "tuner/compile/overlay.h"

/* If the header is one of those, adds a copy without the host code, and likewise for those that it includes.
 */
bool overlay_strip_host_code(struct overlay *overlay, const struct cccl *cccl, const char *header,
                             struct error *error);
