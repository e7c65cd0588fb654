/* A core's worth of compiling, in a folder of its own: one run of nvcc or NVRTC at a time. */
#pragma once

#include "tuner/base/process.h"
#include "tuner/compile/invocation.h"

struct lane {
    char *folder;
    struct process server;
    struct process nvcc;
    int compiles;
    struct strings kinds; /* Of source that the server has seen. */
    enum route route;     /* Of the run. */
    double started;
};

struct compiled {
    bool ok;       /* BUILD_OUTPUT is in the lane's folder. */
    bool rejected; /* NVRTC's own verdict. Any other failure may not happen again. */
    bool broken;   /* NVRTC can compile nothing. */
    /* The failure is not the source's doing: the compiler was killed, or ran out of memory or time. */
    bool interrupted;
    bool timed_out;
    char *log; /* The caller frees it. */
    double seconds;
};

bool lane_start(struct lane *lane, const struct compiler_setup *setup, const struct invocation *const *kin,
                size_t count, struct error *error);
/* The process of the run. Its socket becomes readable when that ends, and stopping it cancels the run. */
struct process *lane_process(struct lane *lane);
/* False while the run goes on. */
bool lane_collect(struct lane *lane, struct compiled *compiled);
void lane_close(struct lane *lane);
