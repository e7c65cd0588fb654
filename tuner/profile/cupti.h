/* Finding CUPTI, and building the recorder with it. */
#pragma once

#include "tuner/compile/toolchain.h"

struct cupti {
    char *include;
    char *library;
};

/* The toolkit's own, or else the one that ./run has set up. Free it after a failure too. */
bool cupti_find(struct cupti *cupti, const struct toolkit *toolkit, struct error *error);
void cupti_free(struct cupti *cupti);
/* Compiles recorder/ into the folder, and returns the library's path. */
char *recorder_build(const struct toolkit *toolkit, const char *folder, struct error *error);
