#include "tuner/measure/watch.h"

#include "tuner/base/process.h"

#include <math.h>

/* In seconds. The first outlasts a short program that someone starts by mistake. The largest keeps a long
 * quiet sweep from saving up for one long stall. */
static const double first_allowance = 5;
static const double largest_allowance = 120;
static const double earning_rate = 0.1; /* The share of the time that disturbances may cost. */

/* A reading is reused for 100 times as long as it took, so that NVML costs a hundredth of the time. */
static const double reuse_factor = 100;
static const double least_reuse = 0.05;     /* Seconds; another process lasts longer than that. */
static const double cheap_reading = 300e-6; /* Under the shortest measurement, so each can have one. */
static const double warning_interval = 600; /* Seconds; often enough to show in any part of a long log. */

static bool is_disturbed(struct conditions conditions) {
    return is_disturbance(conditions.other_processes, conditions.throttle);
}

struct conditions watch_read_now(struct watch *watch) {
    double start = now();
    watch->conditions = device_conditions(watch->device->uuid);
    watch->read_at = now();
    /* The least so far, slowly forgotten: a reading can be held up by chance. */
    watch->reading_seconds = fmin(watch->read_at - start, 1.5 * watch->reading_seconds + 1e-4);
    watch->was_disturbed |= is_disturbed(watch->conditions);
    return watch->conditions;
}

struct conditions watch_read(struct watch *watch) {
    if (now() - watch->read_at > fmax(reuse_factor * watch->reading_seconds, least_reuse))
        watch_read_now(watch);
    return watch->conditions;
}

double watch_begin(struct watch *watch) {
    watch->was_disturbed = is_disturbed(watch->conditions);
    return now();
}

static void refill(struct watch *watch) {
    double earned = watch->refilled_at > 0 ? earning_rate * (now() - watch->refilled_at) : first_allowance;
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
    if (watch->told_at > 0 && now() - watch->told_at < warning_interval)
        return;
    watch->told_at = now();
    note("  warning: %s; measurements that this spoils are repeated, within limits",
         watch->conditions.other_processes ? "another process is using the GPU (see nvidia-smi)"
                                           : "the GPU is throttled by heat or its power supply");
}

bool watch_await_quiet(struct watch *watch, struct pool *pool) {
    double start = now();
    refill(watch);
    if (is_disturbed(watch->conditions))
        tell(watch);
    double patience = watch->allowance < 1 ? 0 : watch->allowance;
    while (is_disturbed(watch->conditions) && now() - start < patience && !stop_requested()) {
        pool_pump(pool, -1, least_reuse);
        watch_read_now(watch);
    }
    watch_charge(watch, start);
    return !is_disturbed(watch->conditions);
}

bool watch_repeats(struct watch *watch, struct pool *pool, double began) {
    if (watch->reading_seconds < cheap_reading ||
        now() - watch->read_at > reuse_factor * watch->reading_seconds)
        watch_read_now(watch);
    double spent = now() - began;
    return watch->was_disturbed && watch_await_quiet(watch, pool) && watch_affords(watch, now() - spent);
}
