#include "db/columns.h"

#include "tuner/base/alloc.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const origin_names[] = {"measured", "replayed", "imported", NULL};
const char *const stage_names[] = {"baseline", "search", "confirm", "guard", "audit", "rdc", "ptx", NULL};
const char *const kind_names[] = {"policy", "dispatch", NULL};
const char *const route_names[] = {"nvrtc", "nvcc", NULL};
const char *const status_names[] = {
    "ok",    "duplicate", "dropped", "skipped", "compile_error", "launch_error", "wrong",
    "fault", "hang",      "unsafe",  NULL};

#define COLUMN(record, field, type) {#field, COLUMN_##type, offsetof(struct record, field), NULL}
#define ENUM(record, field) {#field, COLUMN_ENUM, offsetof(struct record, field), field##_names}

const struct column study_columns[] = {
    COLUMN(study, algorithm, TEXT),
    COLUMN(study, type, TEXT),
    COLUMN(study, offset_type, TEXT),
    {"operator", COLUMN_TEXT, offsetof(struct study, operation), NULL},
    COLUMN(study, arch, INTEGER),
    ENUM(study, origin),
    COLUMN(study, axes, TEXT),
    COLUMN(study, gpu_uuid, TEXT),
    COLUMN(study, gpu_name, TEXT),
    COLUMN(study, peak_bandwidth, REAL),
    COLUMN(study, driver, TEXT),
    COLUMN(study, compiler, TEXT),
    COLUMN(study, cccl_version, TEXT),
    COLUMN(study, cccl_hash, TEXT),
    COLUMN(study, adapter_hash, TEXT),
    COLUMN(study, default_policy, TEXT),
    {0},
};

const struct column trial_columns[] = {
    ENUM(trial, stage),
    ENUM(trial, kind),
    ENUM(trial, route),
    COLUMN(trial, policy, TEXT),
    ENUM(trial, status),
    COLUMN(trial, reason, TEXT),
    COLUMN(trial, log, TEXT),
    COLUMN(trial, checks, TEXT),
    COLUMN(trial, score, REAL),
    COLUMN(trial, score_low, REAL),
    COLUMN(trial, score_high, REAL),
    COLUMN(trial, arithmetic_score, REAL),
    COLUMN(trial, worst_speedup, REAL),
    COLUMN(trial, code, INTEGER),
    COLUMN(trial, registers, INTEGER),
    COLUMN(trial, shared_bytes, INTEGER),
    COLUMN(trial, spill_bytes, INTEGER),
    COLUMN(trial, temp_bytes, INTEGER),
    COLUMN(trial, binary_bytes, INTEGER),
    COLUMN(trial, default_binary_bytes, INTEGER),
    COLUMN(trial, compile_seconds, REAL),
    COLUMN(trial, default_compile_seconds, REAL),
    COLUMN(trial, wall_seconds, REAL),
    COLUMN(trial, measured_at, TEXT),
    {0},
};

const struct column measurement_columns[] = {
    COLUMN(measurement, workload, TEXT),
    COLUMN(measurement, seconds, REAL),
    COLUMN(measurement, default_seconds, REAL),
    COLUMN(measurement, speedup, REAL),
    COLUMN(measurement, low, REAL),
    COLUMN(measurement, high, REAL),
    COLUMN(measurement, temp_bytes, INTEGER),
    COLUMN(measurement, default_temp_bytes, INTEGER),
    COLUMN(measurement, traffic_bytes, INTEGER),
    COLUMN(measurement, clock_mhz, INTEGER),
    COLUMN(measurement, throttle, INTEGER),
    COLUMN(measurement, samples, SAMPLES),
    COLUMN(measurement, default_samples, SAMPLES),
    COLUMN(measurement, other_processes, INTEGER),
    {0},
};

bool column_set_enum(const struct column *column, void *record, const char *name) {
    for (unsigned i = 0; name && column->names[i]; i++) {
        if (strcmp(column->names[i], name) == 0) {
            FIELD(unsigned, record, column) = i;
            return true;
        }
    }
    return false;
}

bool is_disturbance(int64_t other_processes, int64_t throttle) {
    enum { HARDWARE = 0x08, SOFTWARE_THERMAL = 0x20, HARDWARE_THERMAL = 0x40, POWER_BRAKE = 0x80 };
    return other_processes ||
           (throttle & (HARDWARE | SOFTWARE_THERMAL | HARDWARE_THERMAL | POWER_BRAKE)) != 0;
}

void samples_add(struct samples *samples, const struct samples *more) {
    samples->items = xrealloc(samples->items, (samples->count + more->count) * sizeof *samples->items);
    for (size_t i = 0; i < more->count; i++)
        samples->items[samples->count++] = more->items[i];
}

struct trial trial_new(enum stage stage, enum kind kind, enum route route, char *policy) {
    struct trial trial = {.stage = stage, .kind = kind, .route = route, .policy = policy};
    for (const struct column *column = trial_columns; column->name; column++)
        if (column->type == COLUMN_REAL)
            FIELD(double, &trial, column) = NAN;
    return trial;
}

void trial_fail(struct trial *trial, enum status status, const char *reason, const char *log) {
    free(trial->reason);
    free(trial->log);
    trial->status = status;
    trial->reason = xstrdup(reason);
    trial->log = log && *log ? xstrdup(log) : NULL;
}

size_t trial_disturbances(const struct trial *trial) {
    size_t count = 0;
    for (size_t i = 0; i < trial->measurement_count; i++)
        count += is_disturbance(trial->measurements[i].other_processes, trial->measurements[i].throttle);
    return count;
}

/* Replaces each pointer of a shallow copy with one to a copy of its own. */
static void deepen(const struct column *columns, void *record) {
    for (const struct column *column = columns; column->name; column++) {
        if (column->type == COLUMN_TEXT && FIELD(char *, record, column)) {
            FIELD(char *, record, column) = xstrdup(FIELD(char *, record, column));
        } else if (column->type == COLUMN_SAMPLES) {
            struct samples copy = {0};
            samples_add(&copy, &FIELD(struct samples, record, column));
            FIELD(struct samples, record, column) = copy;
        }
    }
}

struct measurement measurement_copy(const struct measurement *measurement) {
    struct measurement copy = *measurement;
    deepen(measurement_columns, &copy);
    return copy;
}

struct trial trial_copy(const struct trial *trial) {
    struct trial copy = *trial;
    deepen(trial_columns, &copy);
    copy.measurements = NULL;
    copy.measurement_count = 0;
    for (size_t i = 0; i < trial->measurement_count; i++)
        *APPEND(copy.measurements, copy.measurement_count) = measurement_copy(&trial->measurements[i]);
    return copy;
}

struct study study_copy(const struct study *study) {
    struct study copy = *study;
    deepen(study_columns, &copy);
    return copy;
}

static void free_columns(const struct column *columns, void *record) {
    for (const struct column *column = columns; column->name; column++) {
        if (column->type == COLUMN_TEXT)
            free(FIELD(char *, record, column));
        else if (column->type == COLUMN_SAMPLES)
            free(FIELD(struct samples, record, column).items);
    }
}

void measurement_free(struct measurement *measurement) {
    free_columns(measurement_columns, measurement);
}

void trial_free(struct trial *trial) {
    for (size_t i = 0; i < trial->measurement_count; i++)
        measurement_free(&trial->measurements[i]);
    free(trial->measurements);
    free_columns(trial_columns, trial);
    *trial = (struct trial){0};
}

void trials_free(struct trials *trials) {
    for (size_t i = 0; i < trials->count; i++)
        trial_free(&trials->items[i]);
    free(trials->items);
    *trials = (struct trials){0};
}

void study_free(struct study *study) {
    free_columns(study_columns, study);
    *study = (struct study){0};
}

bool ids_contain(const struct ids *ids, int64_t id) {
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}
