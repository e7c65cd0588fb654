#include "timings.h"

#include "kernel_table.h"
#include "trace_file.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

/* CUPTI hands a buffer back once all its kernels have ended, so small ones and frequent flushes lose least in
 * a crash. */
enum { BUFFER_BYTES = 256 << 10, FLUSH_NANOSECONDS = 100 * 1000 * 1000 };

static pthread_mutex_t flushing = PTHREAD_MUTEX_INITIALIZER;
static bool is_finished;

static void CUPTIAPI give_buffer(uint8_t **buffer, size_t *size, size_t *most_records) {
    *buffer = malloc(BUFFER_BYTES);
    *size = *buffer ? BUFFER_BYTES : 0;
    *most_records = 0;
}

static uint64_t duration(uint64_t start, uint64_t end) {
    return start && end > start ? end - start : 0;
}

/* Gives the nanoseconds of any work but a kernel that may be CUB's. Later releases of CUPTI only add members
 * to these records. */
static uint64_t record_activity(const CUpti_Activity *activity) {
    const CUpti_ActivityMemcpy6 *copy = (const void *)activity;
    const CUpti_ActivityMemset4 *fill = (const void *)activity;
    const CUpti_ActivityKernel10 *run = (const void *)activity;
    if (activity->kind == CUPTI_ACTIVITY_KIND_MEMCPY)
        return duration(copy->start, copy->end);
    if (activity->kind == CUPTI_ACTIVITY_KIND_MEMSET)
        return duration(fill->start, fill->end);
    if (activity->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL || !duration(run->start, run->end))
        return 0;
    const struct kernel *kernel = kernel_table_find(run->name, NULL);
    if (!kernel)
        return duration(run->start, run->end);
    trace_line("time %u %u %" PRIu64 " %" PRIu64 " %" PRIu64, run->correlationId, kernel->id,
               run->graphNodeId, run->start, run->end - run->start);
    return 0;
}

static void CUPTIAPI take_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size,
                                 size_t used) {
    (void)size;
    CUpti_Activity *activity = NULL;
    uint64_t other = 0;
    size_t dropped = 0;
    while (used && cuptiActivityGetNextRecord(buffer, used, &activity) == CUPTI_SUCCESS)
        other += record_activity(activity);
    if (other)
        trace_line("other %" PRIu64, other);
    if (cuptiActivityGetNumDroppedRecords(context, stream, &dropped) == CUPTI_SUCCESS && dropped)
        trace_line("problem CUPTI dropped some timings");
    free(buffer);
}

static void *flush_now_and_then(void *unused) {
    for (bool goes_on = true; goes_on;) {
        nanosleep(&(struct timespec){.tv_nsec = FLUSH_NANOSECONDS}, NULL);
        pthread_mutex_lock(&flushing);
        goes_on = !is_finished;
        if (goes_on)
            cuptiActivityFlushAll(0);
        pthread_mutex_unlock(&flushing);
    }
    return unused;
}

/* The thread takes none of the program's signals. */
static void start_flushing(void) {
    sigset_t all;
    sigset_t before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, flush_now_and_then, NULL) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

CUptiResult timings_start(void) {
    static const CUpti_ActivityKind kinds[] = {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                               CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMSET};
    CUptiResult result = cuptiActivityRegisterCallbacks(give_buffer, take_buffer);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds && result == CUPTI_SUCCESS; i++)
        result = cuptiActivityEnable(kinds[i]);
    if (result == CUPTI_SUCCESS)
        start_flushing();
    return result;
}

void timings_finish(void) {
    pthread_mutex_lock(&flushing);
    is_finished = true;
    cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    pthread_mutex_unlock(&flushing);
}
