/* The library that `cubtune profile` builds from this folder, and that the driver loads into each process of
 * the program because CUDA_INJECTION64_PATH names it. Whatever fails here, the program runs on. */
#include "driver.h"
#include "kernel_table.h"
#include "launches.h"
#include "timings.h"
#include "trace_file.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pid_t recorded_process;

/* A fork inherits this handler, but none of the threads. */
static void finish(void) {
    if (getpid() != recorded_process)
        return;
    timings_finish();
    trace_line("end");
}

static void start_cupti(void) {
    const char *cause = "an unknown error";
    CUptiResult result = launches_start();
    if (result == CUPTI_SUCCESS)
        result = timings_start();
    if (result != CUPTI_SUCCESS) {
        cuptiGetResultString(result, &cause);
        trace_line("problem CUPTI did not start: %s", cause);
    }
}

__attribute__((visibility("default"))) int InitializeInjection(void);

int InitializeInjection(void) {
    static atomic_flag has_begun = ATOMIC_FLAG_INIT;
    const char *folder = getenv("CUBTUNE_TRACE_FOLDER");
    if (!folder || atomic_flag_test_and_set(&has_begun))
        return 1;
    recorded_process = getpid();
    if (!kernel_table_open(folder) || !trace_open(folder)) {
        fprintf(stderr, "cubtune: process %d is not recorded: %s: %s\n", (int)recorded_process, folder,
                strerror(errno));
        return 1;
    }
    trace_line("cubtune-trace 1");
    if (driver_open())
        start_cupti();
    else
        trace_line("problem the driver is too old to describe a kernel's parameters");
    atexit(finish);
    return 1;
}
