#include "tuner/measure/disturbance_monitor.h"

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

struct conditions monitor_read_now(struct disturbance_monitor *monitor) {
    double start = now();
    monitor->conditions = device_conditions(monitor->device->uuid, turns_workers(monitor->turns));
    monitor->read_at = now();
    /* The least so far, slowly forgotten: a reading can be held up by chance. */
    monitor->reading_seconds = fmin(monitor->read_at - start, 1.5 * monitor->reading_seconds + 1e-4);
    monitor->was_disturbed |= is_disturbed(monitor->conditions);
    return monitor->conditions;
}

struct conditions monitor_read(struct disturbance_monitor *monitor) {
    if (now() - monitor->read_at > fmax(reuse_factor * monitor->reading_seconds, least_reuse))
        monitor_read_now(monitor);
    return monitor->conditions;
}

double monitor_begin(struct disturbance_monitor *monitor) {
    monitor->was_disturbed = is_disturbed(monitor->conditions);
    return now();
}

static void refill(struct disturbance_monitor *monitor) {
    double earned =
        monitor->refilled_at > 0 ? earning_rate * (now() - monitor->refilled_at) : first_allowance;
    monitor->allowance = fmin(monitor->allowance + earned, largest_allowance);
    monitor->refilled_at = now();
}

void monitor_charge(struct disturbance_monitor *monitor, double began) {
    monitor->allowance -= now() - began;
}

bool monitor_affords(struct disturbance_monitor *monitor, double began) {
    refill(monitor);
    if (monitor->allowance < now() - began)
        return false;
    monitor_charge(monitor, began);
    monitor->repeats++;
    return true;
}

static void tell(struct disturbance_monitor *monitor) {
    if (monitor->told_at > 0 && now() - monitor->told_at < warning_interval)
        return;
    monitor->told_at = now();
    note("  warning: %s; measurements that this spoils are repeated, within limits",
         monitor->conditions.other_processes ? "another process is using the GPU (see nvidia-smi)"
                                             : "the GPU is throttled by heat or its power supply");
}

bool monitor_await_quiet(struct disturbance_monitor *monitor, struct pool *pool) {
    double start = now();
    refill(monitor);
    if (is_disturbed(monitor->conditions))
        tell(monitor);
    double patience = monitor->allowance < 1 ? 0 : monitor->allowance;
    while (is_disturbed(monitor->conditions) && now() - start < patience && !stop_requested()) {
        pool_pump(pool, -1, least_reuse);
        monitor_read_now(monitor);
    }
    monitor_charge(monitor, start);
    return !is_disturbed(monitor->conditions);
}

bool monitor_repeats(struct disturbance_monitor *monitor, struct pool *pool, double began) {
    if (monitor->reading_seconds < cheap_reading ||
        now() - monitor->read_at > reuse_factor * monitor->reading_seconds)
        monitor_read_now(monitor);
    double spent = now() - began;
    return monitor->was_disturbed && monitor_await_quiet(monitor, pool) &&
           monitor_affords(monitor, now() - spent);
}
