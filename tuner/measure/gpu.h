/* Runs subjects in a worker process, and replaces the worker when one of them wrecks it. */
#pragma once

#include "tuner/base/process.h"
#include "tuner/compile/builder.h"
#include "tuner/measure/disturbance_monitor.h"
#include "tuner/space/suite.h"

/* A build that can be run. The paths are borrowed. */
struct subject {
    const char *library;
    const char *cubin; /* On the NVRTC route, with its policy. */
    struct policy policy;
    const char *selector; /* Null for CUB's default and for a dispatching function. */
};

struct batch {
    const struct subject *subject;
    struct workload workload;
    int misalign;
    bool keep;   /* The workload will be wanted again. */
    bool recurs; /* So it will in later passes, and is kept if it is costly to make. */
    int untimed;
    int timed;
    double expected_seconds; /* The default's time, or zero; sets the time-out. */
    bool trace;              /* Only tell what would be launched. For the NVRTC route. */
    int sabotage;            /* If positive, that output is damaged before it is checked. */
    bool wants_grids;
    bool is_optional; /* If the adapter can't make this workload, it is skipped. */
};

struct outcome {
    enum status status;
    /* It is skipped for a crash or hang that may not be its own, rather than for a workload that can't be
     * made. */
    bool is_inconclusive;
    int wait_status; /* If the worker ended by itself. */
    char reason[512];
    char *log;
    struct samples samples;
    int64_t temp_bytes;
    int64_t traffic_bytes;
    int outputs;
    char *grids;      /* The shapes of the launches, if they were wanted; empty if they can't be told. */
    int64_t launches; /* A trace's digest. */
    struct conditions conditions;
    double preparing_seconds;
};

struct gpu {
    const struct builder *builder;
    struct disturbance_monitor *monitor;
    struct subject default_subject;
    uint64_t seed; /* Of the data, and of where it lies. */
    struct seat seat;
};

/* In seconds, while others wait. A search gets more, since the compilers stall without it. */
#define SEARCH_TURN 1.0
#define USUAL_TURN 0.3

/* Runs that take longer than this are made as seldom as will do. */
#define LONG_RUN_SECONDS 0.015

/* How many timed runs fit in `budget` seconds: at least one, and a multiple of four if possible, for the
 * reason given in kernels/support/timer.cuh. */
int runs_within(double budget, double run_seconds);
/* With flushing, checking and waiting. */
double cost_of_run(double run_seconds);

void gpu_init(struct gpu *gpu, const struct builder *builder, struct disturbance_monitor *monitor,
              uint64_t seed);
/* What runs next does so on fresh data, at other places in memory. */
void gpu_renew(struct gpu *gpu);
/* And in a fresh process. */
void gpu_restart(struct gpu *gpu);
void gpu_close(struct gpu *gpu);

struct subject gpu_subject(const struct gpu *gpu, const struct build *build, enum route route,
                           const struct policy *policy);
/* A subject's failure is an outcome. False means that nothing can be measured. Free the outcome either way.
 * A fault or hang is reported only if it repeats in a fresh worker on a quiet GPU, where the default runs. */
bool gpu_run(struct gpu *gpu, const struct batch *batch, struct outcome *outcome, struct error *error);
/* Loads the batch's subject while others use the GPU. Its workload must have been run, and kept. */
void gpu_load(struct gpu *gpu, struct batch batch);
void outcome_free(struct outcome *outcome);

/* For starting a worker under another program: its request for a batch, and how to start it. */
json_t *gpu_request(const struct gpu *gpu, const struct batch *batch);
bool gpu_start_worker(const struct gpu *gpu, struct process *process, struct strings *prefix,
                      struct command command, struct error *error);
