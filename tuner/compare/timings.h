/* One side of a comparison: times, each under the values of some axes. */
#pragma once

#include "db/db.h"

struct compared_time {
    json_t *axes; /* Names and values, as text. */
    double seconds;
    double noise; /* The standard deviation of a sample, as a fraction; NAN if it is unknown. */
    double samples;
    size_t device; /* Of NVBench: its position among the side's devices. */
};

/* A GPU on which NVBench ran something. */
struct timed_device {
    int id;
    char *name;
    int arch; /* Zero if it is not told. */
};

/* Starts zeroed. */
struct timings {
    struct compared_time *items;
    size_t count;
    struct strings gpus;
    char *description;
    char *program; /* Of NVBench: the name of its executable. */
    struct timed_device *devices;
    size_t device_count;
};

/* Axes other than those of the workload are added to `axes`, which is taken over. */
void timings_add(struct timings *timings, json_t *axes, const char *workload, double seconds,
                 const struct samples *samples);
/* A run's best confirmed result, or CUB's default if it has none or `wants_default` is set. */
bool timings_of_run(struct timings *timings, struct db *db, int64_t run, bool wants_default,
                    struct error *error);
/* The cold GPU times in NVBench's JSON. */
bool timings_of_nvbench(struct timings *timings, const char *path, struct error *error);
/* If either side ran on several devices, both get the axis Device. */
void timings_tell_devices_apart(struct timings sides[2]);
void timings_free(struct timings *timings);
