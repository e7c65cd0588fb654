/* Finding a CUDA toolkit and CCCL. */
#pragma once

#include "tuner/base/error.h"
#include "tuner/base/hash.h"
#include "tuner/base/text.h"

enum { OLDEST_CCCL = 3005000, OLDEST_TOOLKIT = 1300 };

struct toolkit {
    char *root;
    char *nvcc;
    char *include;
    char *libraries;
    char *nvrtc;     /* Null if it is missing. */
    char *sanitizer; /* Likewise. */
    char version[24];
    int release; /* 1304 for 13.4. */
    struct strings archs;
};

struct cccl {
    struct strings includes;
    char version[24];
    struct hash hash;
};

/* Takes `root` if it is given. Otherwise the first that can compile for `arch`, or for anything if that is
 * zero: $CUDA_HOME, the nvcc on the PATH, /usr/local/cuda, then those that ./run has set up. */
bool toolkit_find(struct toolkit *toolkit, const char *root, int arch, struct error *error);
void toolkit_free(struct toolkit *toolkit);

/* Takes `folder` if it is given: an include folder, an installation or a source tree. Otherwise the toolkit's
 * own if it is new enough, then the one that ./run has set up. `toolkit` may be null. */
bool cccl_find(struct cccl *cccl, const char *folder, const struct toolkit *toolkit, struct error *error);
void cccl_free(struct cccl *cccl);

/* Null if the program is not on the PATH. */
char *find_on_path(const char *program);
