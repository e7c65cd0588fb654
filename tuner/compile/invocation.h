/* How the compilers are called, and the key under which the result is cached.
 *
 * nvcc hands its arguments to a shell, so it never sees a user's path: it runs in a folder of the pool's,
 * where symbolic links with plain names lead to everything that it needs. */
#pragma once

#include "tuner/compile/build.h"

#include <jansson.h>

#define BUILD_OUTPUT "output.bin"
#define PCH_FOLDER "pch"

struct compiler_setup {
    const struct toolkit *toolkit;
    const struct cccl *cccl;
    const char *scratch;
    struct hash identity[2]; /* By route. */
};

/* Makes the links in `scratch`. Compilers run in folders directly under it. */
bool compiler_setup_init(struct compiler_setup *setup, const struct toolkit *toolkit, const struct cccl *cccl,
                         const char *scratch, struct error *error);

/* Puts it where invocations look for it. Accepts null. */
bool compiler_setup_overlay(const struct compiler_setup *setup, const struct overlay *overlay,
                            struct error *error);

struct invocation {
    enum route route;
    struct hash key;
    struct hash joint_key; /* The same for those that one run of the compiler can serve. */
    struct strings arguments;
    char *source;
    char *definition;
    char *adapter_folder; /* For nvcc. */
    char *own_folder;
    struct strings names; /* For NVRTC. */
};

void invocation_init(struct invocation *invocation, const struct compiler_setup *setup,
                     const struct build_request *request);
/* Puts the compiler's input into the folder where it will run. */
bool invocations_lay_out(const struct invocation *const *joint, size_t count, const char *folder,
                         struct error *error);
/* For NVRTC's server. */
json_t *invocations_request(const struct invocation *const *joint, size_t count,
                            const struct compiler_setup *setup);
void invocation_free(struct invocation *invocation);
