#include "tuner/measure/watch.h"

#include "tuner/base/process.h"

#include <math.h>

static const double first_allowance = 5;
static const double largest_allowance = 120;

static bool is_disturbed(struct conditions conditions) {
    return is_disturbance(conditions.other_processes, conditions.throttle);
}

static void read_now(struct watch *watch) {
    double start = now();
    watch->conditions = device_conditions(watch->device->uuid);
    watch->read_at = now();
    /* The least so far, slowly forgotten: a reading can be held up by chance. */
    watch->reading_seconds = fmin(watch->read_at - start, 1.5 * watch->reading_seconds + 1e-4);
    watch->was_disturbed |= is_disturbed(watch->conditions);
}

struct conditions watch_read(struct watch *watch) {
    if (now() - watch->read_at > fmax(100 * watch->reading_seconds, 0.05))
        read_now(watch);
    return watch->conditions;
}

double watch_begin(struct watch *watch) {
    watch->was_disturbed = is_disturbed(watch->conditions);
    return now();
}

static void refill(struct watch *watch) {
    double earned = watch->refilled_at > 0 ? 0.1 * (now() - watch->refilled_at) : first_allowance;
    watch->allowance = fmin(watch->allowance + earned, largest_allowance);
    watch->refilled_at = now();
}

void watch_charge(struct watch *watch, double began) {
    watch->allowance -= now() - began;
}

bool watch_affords(struct watch *watch, double began) {
    refill(watch);
    if (watch->allowance < now() - began)
        return false;
    watch_charge(watch, began);
    watch->repeats++;
    return true;
}

static void tell(struct watch *watch) {
    if (watch->told_at > 0 && now() - watch->told_at < 600)
        return;
    watch->told_at = now();
    note("  warning: %s; measurements that this spoils are repeated, within limits",
         watch->conditions.other_processes ? "another process is using the GPU (see nvidia-smi)"
                                           : "the GPU is throttled by heat or its power supply");
}

bool watch_repeats(struct watch *watch, struct pool *pool, double began) {
    if (watch->reading_seconds < 300e-6 || now() - watch->read_at > 100 * watch->reading_seconds)
        read_now(watch);
    if (!watch->was_disturbed)
        return false;
    double start = now();
    refill(watch);
    if (is_disturbed(watch->conditions))
        tell(watch);
    double patience = watch->allowance < 1 ? 0 : watch->allowance;
    while (is_disturbed(watch->conditions) && now() - start < patience && !stop_requested()) {
        pool_pump(pool, -1, 0.05);
        read_now(watch);
    }
    double waited = now() - start;
    watch->allowance -= waited;
    return !is_disturbed(watch->conditions) && watch_affords(watch, began + waited);
}
