/* What is asked of a compiler, and what comes of it. */
#pragma once

#include "db/records.h"
#include "tuner/compile/overlay.h"

/* With four, reading CUB is a small part of each build, and one failure still repeats little. */
enum { MOST_PER_BUILD = 4 };
/* Finalists are known to compile. */
enum { MOST_JOINED = 6 };

/* How a program may be built: into machine code, with -rdc=true, or into PTX alone. */
enum build_mode { BUILD_USUAL, BUILD_RDC, BUILD_PTX, BUILD_MODES };

struct build_request {
    enum route route;
    int arch;
    const char *source;
    const char *selector;   /* The name of a candidate's, or null. */
    const char *definition; /* Its code, which follows the source. */
    size_t per_build;       /* The most selectors in its build. Zero means one. */
    bool is_candidate;   /* Of a search. It goes last, and shares a build only if no core would stay idle. */
    const char *adapter; /* For nvcc: files beside it can be included. */
    const char *own_header;        /* Optional. Likewise, for either compiler. */
    const struct overlay *overlay; /* Optional. */
    bool interposes;               /* For nvcc: the host side of the NVRTC route. */
    const struct strings *names;   /* For NVRTC: the kernels. */
    bool device_only;              /* For nvcc: a cubin in place of a shared object. */
    enum build_mode mode;          /* For nvcc. */
    bool uncached;                 /* For a build that only prepares the precompiled header. */
};

/* The pool fills it in, and sets `done` last. */
struct build {
    bool done;
    bool ok;
    bool interrupted; /* It failed for a cause outside the source, such as a killed compiler. */
    char *path;       /* The shared object or cubin. */
    char *selector;   /* Null if the request named none. */
    char *log;
    double seconds; /* What it cost, also if that was earlier; of a joint build, its share. */
    int64_t bytes;
    int64_t code; /* A cubin's digest, or zero. */
};
