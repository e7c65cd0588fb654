/* Confirmed times as NVBench's JSON, for its comparers. */
#pragma once

#include "tuner/choice/choice.h"

/* Those of what would be exported; with `baseline`, those of CUB's default beside it. Null if there are none.
 */
char *nvbench_text(const struct choice *const *choices, size_t count, bool baseline, struct error *error);
