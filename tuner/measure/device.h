/* GPUs, through libcuda and NVML, which are opened at run time. Nothing here changes a setting. */
#pragma once

#include "tuner/base/error.h"

#include <stddef.h>
#include <stdint.h>

struct device {
    int index;
    char name[128];
    char uuid[48];
    char driver[96];
    int driver_release; /* The newest CUDA that the driver runs: 1300 for 13.0. */
    int arch;
    int multiprocessors;
    int threads_per_multiprocessor;
    double peak_bandwidth; /* Bytes a second. */
};

/* Zero, with the cause and its remedy, if there is no usable GPU. */
int device_count(struct error *error);
bool device_query(int index, struct device *device, struct error *error);

/* Zeros where NVML can't tell. */
struct conditions {
    int64_t sm_mhz;
    int64_t throttle;        /* NVML's reason bits, less "idle". */
    int64_t other_processes; /* Compute processes besides the workers. */
};

/* With no workers, one process is still taken for ours: the one under compute-sanitizer. */
struct conditions device_conditions(const char *uuid, size_t workers);

/* In bytes; infinite where NVML can't tell. */
struct device_memory {
    double total;
    double free;
};

struct device_memory device_memory(const char *uuid);
