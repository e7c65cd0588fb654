/* Whether two kernels differ only in which registers they use. */
#pragma once

#include "tuner/base/text.h"

/* Instructions must agree one by one, and each operand must have been written by the same instruction. In
 * doubt, false. */
bool is_renaming(const struct strings *a, const struct strings *b);
