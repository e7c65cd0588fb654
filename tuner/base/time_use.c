#include "tuner/base/time_use.h"

#include "tuner/base/process.h"

#include <math.h>

const char *const activity_names[ACTIVITY_COUNT] = {"idle",     "compiling",  "preparing", "timing",
                                                    "checking", "confirming", "guarding"};

static _Thread_local struct time_use account;
static _Thread_local enum activity present = ACTIVITY_IDLE;
static _Thread_local enum activity purpose_of_runs = ACTIVITY_TIMING;
static _Thread_local double since; /* Zero while the GPU is not this thread's. */

void time_use_resume(double waited) {
    account.seconds[ACTIVITY_COMPILING] += waited;
    since = now();
}

void time_use_pause(void) {
    activity_begin(present);
    since = 0;
}

enum activity activity_begin(enum activity activity) {
    enum activity before = present;
    double time = since > 0 ? now() : 0;
    account.seconds[present] += time - since;
    present = activity;
    since = time;
    return before;
}

enum activity runs_are_for(enum activity purpose) {
    enum activity before = purpose_of_runs;
    purpose_of_runs = purpose;
    return before;
}

enum activity activity_begin_run(void) {
    return activity_begin(purpose_of_runs);
}

void activity_reassign(enum activity activity, double seconds) {
    seconds = since > 0 ? fmin(seconds, now() - since) : 0;
    account.seconds[activity] += seconds;
    since += seconds;
}

void time_use_collect(struct time_use *use) {
    activity_begin(present);
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        use->seconds[activity] += account.seconds[activity];
    account = (struct time_use){0};
}
