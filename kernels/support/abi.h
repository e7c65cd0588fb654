/* The boundary between the C engine and the shared objects that nvcc builds from an adapter.
 *
 * A `cubtune_subject` is one way of calling CUB, and a build exports one or more. The build of CUB's default
 * also exports the `cubtune_fixture`, which makes input, and runs, checks and times any subject of the same
 * target. */
#ifndef CUBTUNE_ABI_H
#define CUBTUNE_ABI_H

#include <stddef.h>
#include <stdint.h>

#define CUBTUNE_MAX_AXES 9
#define CUBTUNE_GRIDS_BYTES 2048

enum cubtune_outcome {
    CUBTUNE_OK,
    CUBTUNE_WRONG,
    CUBTUNE_LAUNCH_ERROR,
    CUBTUNE_NO_MEMORY,
    CUBTUNE_FAULT, /* After a fault or a hang the process can't use the GPU again. */
    CUBTUNE_HANG,
};

/* Starts zeroed. A call that fails fills it in. */
struct cubtune_result {
    enum cubtune_outcome outcome;
    char reason[256];
};

struct cubtune_workload {
    int axis_count;
    const char *names[CUBTUNE_MAX_AXES];
    double values[CUBTUNE_MAX_AXES];
    const char *labels[CUBTUNE_MAX_AXES]; /* For an axis of names, the name; otherwise "". */
    const void *file;                     /* The user's items, in host memory, or null. */
    size_t file_bytes;
    uint64_t seed;
    int misalign; /* Items by which buffers are shifted from their natural alignment. */
};

struct cubtune_launch {
    void *stream;
    void *temp;
    size_t temp_capacity;
    size_t temp_requested; /* Out. If it exceeds the capacity, the call failed and launched nothing. */
    int64_t *trace; /* On the NVRTC route: if set, no kernel runs, and this gets a digest of the launches. */
};

struct cubtune_subject {
    /* Only in the NVRTC route's build: binds the kernels of one selector in a cubin to its policy. `values`
     * has one entry per parameter, with enumerators as positions in the space's list. A cubin that
     * is loaded already is known by its address. Returns null on failure. */
    void *(*load)(const void *cubin, const char *selector, const int64_t *values,
                  struct cubtune_result *result);
    void (*unload)(void *candidate);
    /* Returns a cudaError_t. */
    int (*call)(void *candidate, const void *problem, struct cubtune_launch *launch);
};

/* Untimed runs, then timed ones. Every run is checked, and the first failure ends the batch. */
struct cubtune_batch {
    const struct cubtune_subject *subject;
    void *candidate;
    int untimed;
    int timed;
    double timeout; /* Seconds for one run. */
    float *seconds; /* Out: `timed` samples. */
    int64_t *trace; /* If set, nothing is run; see cubtune_launch. */
    char *grids;    /* If set, it gets the shapes of the launches, in up to CUBTUNE_GRIDS_BYTES. */
    int sabotage;   /* If positive, that output is damaged after each run, to see that the check fails. */
    int outputs;    /* Out: how many there are that hold anything. */
    size_t temp_bytes;
    size_t traffic_bytes; /* Out: the least that the algorithm must read and write. */
    int warm; /* If set, a sample is the mean of calls back to back, with no flush of the cache. */
};

struct cubtune_fixture {
    /* Under a tool that watches memory, every buffer is an allocation of its own. */
    void (*open)(int is_watched, struct cubtune_result *result);
    /* Moves what is allocated from now on, temporary storage included. */
    void (*shift)(uint64_t seed, struct cubtune_result *result);
    /* Gives back the memory that no workload uses. */
    void (*trim)(void); // NOLINT(modernize-redundant-void-arg): this is C too.
    /* Makes input and the expected output. Returns null on failure. */
    void *(*prepare)(const struct cubtune_workload *workload, struct cubtune_result *result);
    void (*release)(void *prepared);
    void (*run)(void *prepared, struct cubtune_batch *batch, struct cubtune_result *result);
};

#endif
