/* A core's worth of compiling, in a folder of its own: one run of nvcc or NVRTC at a time. */
#pragma once

#include "tuner/base/process.h"
#include "tuner/compile/invocation.h"

struct compiler {
    char *folder;
    struct process server;
    struct process nvcc;
    int compiles;
    const char *scratch;
    struct hash kind;     /* Of the source that the server saw last. */
    bool has_precompiled; /* That kind's headers. */
    enum route route;     /* Of the run. */
    double started;
};

struct compiled {
    bool ok;       /* BUILD_OUTPUT is in the compiler's folder. */
    bool rejected; /* NVRTC's own verdict. Any other failure may not happen again. */
    bool broken;   /* NVRTC can compile nothing. */
    /* The failure is not the source's doing: the compiler was killed, or ran out of memory or time. */
    bool interrupted;
    bool timed_out;
    char *log; /* The caller frees it. */
    double seconds;
};

bool compiler_start(struct compiler *compiler, const struct compiler_setup *setup,
                    const struct invocation *const *joint, size_t count, struct error *error);
/* The process of the run. Its socket becomes readable when that ends, and stopping it cancels the run. */
struct process *compiler_process(struct compiler *compiler);
/* False while the run goes on. */
bool compiler_collect(struct compiler *compiler, struct compiled *compiled);
void compiler_close(struct compiler *compiler);
