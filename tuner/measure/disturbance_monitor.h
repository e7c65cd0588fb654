/* Notices another process on the GPU, and throttling, and decides when to measure again.
 *
 * Waiting and repeating take at most a tenth of the time, so a disturbance that stays can't stall a sweep.
 * What is measured under it is stored with the conditions, and reports say so. */
#pragma once

#include "tuner/measure/device.h"
#include "tuner/measure/turns.h"

/* Starts zeroed, with the first two set. */
struct disturbance_monitor {
    const struct device *device;
    struct turns *turns;
    struct conditions conditions;
    double read_at;
    double reading_seconds;
    bool was_disturbed; /* Since monitor_begin(). */
    double allowance;   /* Seconds that may be spent on waiting and repeating. */
    double refilled_at;
    double told_at;
    int64_t repeats;
};

enum { MOST_REPEATS = 3 }; /* Of one measurement. A disturbance that spoils four attempts is there to stay. */

/* The latest reading. NVML is asked again only if that costs little of the time. */
struct conditions monitor_read(struct disturbance_monitor *monitor);
/* Asks NVML whatever that costs. */
struct conditions monitor_read_now(struct disturbance_monitor *monitor);
/* Waits, within the allowance, for a disturbance in the latest reading to end. Returns whether there is none.
 */
bool monitor_await_quiet(struct disturbance_monitor *monitor, struct pool *pool);
/* Marks the start of a measurement that may have to be repeated. Returns the time. */
double monitor_begin(struct disturbance_monitor *monitor);
/* Whether to repeat what began then: it was disturbed, and the GPU has become quiet within the allowance. */
bool monitor_repeats(struct disturbance_monitor *monitor, struct pool *pool, double began);
/* Whether the allowance covers repeating it, for a disturbance that the caller has found. */
bool monitor_affords(struct disturbance_monitor *monitor, double began);
/* Counts what began then against the allowance, when a repeat costs more than the first attempt did. */
void monitor_charge(struct disturbance_monitor *monitor, double began);
