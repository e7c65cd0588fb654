/* NVRTC's precompiled headers, which take as long to make as three candidates. The first compiler to meet a
 * kind of source leaves them for the others, as a hard link. Another process can use them if it has the same
 * addresses; if it can't, NVRTC unlinks its copy and makes its own. */
#pragma once

#include <stdbool.h>

/* Makes the compiler's folder hold the headers of this kind, if any has made them, and no others. Returns
 * whether it has them. */
bool precompiled_fetch(const char *scratch, const char *kind, const char *compiler_folder);
/* After a build. Returns whether the compiler has them. */
bool precompiled_share(const char *scratch, const char *kind, const char *compiler_folder);
