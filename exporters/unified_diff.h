/* Altered copies of CCCL's headers, as a patch. */
#pragma once

#include "tuner/compile/overlay.h"

/* `folder` goes before each header's name, and is empty or ends in a slash. `scratch` is a folder for
 * temporary files. */
bool add_unified_diff(struct text *out, const struct cccl *cccl, const struct overlay *overlay,
                      const char *folder, const char *scratch, struct error *error);
