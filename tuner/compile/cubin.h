/* What a cubin holds. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A digest of the names, instructions, constants and shared memory of one candidate's kernels; zero if these
 * bytes are no cubin and hold none uncompressed. The rest of a cubin names the policy and the compiler's
 * process, and so never repeats.
 */
int64_t cubin_digest(const char *bytes, size_t length, const char *selector);
/* Of the compiler's and the program's data in constant memory, whatever its names. */
uint64_t cubin_constants_digest(const char *bytes, size_t length);
