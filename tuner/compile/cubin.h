/* What a cubin holds. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A digest of the names, instructions, constants and shared memory of one candidate's kernels; zero if these
 * bytes are no cubin. The rest of a cubin names the policy and the compiler's process, and so never repeats.
 */
int64_t cubin_digest(const char *bytes, size_t length, const char *selector);
