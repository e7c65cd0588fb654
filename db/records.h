/* What the database keeps. Records own their strings and arrays; docs/database.md describes each field. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum origin { ORIGIN_MEASURED, ORIGIN_REPLAYED, ORIGIN_IMPORTED };

enum stage {
    STAGE_BASELINE,
    STAGE_SEARCH,
    STAGE_CONFIRM,
    STAGE_GUARD, /* The guard inputs that played a part in choosing a policy or a function's rules. */
    STAGE_AUDIT, /* Fresh ones, which did not. */
    STAGE_RDC,   /* Built with -rdc=true, beside the default built likewise. */
    STAGE_PTX,   /* Likewise, compiled from PTX by the driver. */
    STAGE_COUNT,
};

enum kind { KIND_POLICY, KIND_DISPATCH };
enum route { ROUTE_NVRTC, ROUTE_NVCC };

enum status {
    STATUS_OK,
    STATUS_DUPLICATE, /* The same code and launches as an earlier candidate, and so not timed. */
    STATUS_DROPPED,   /* Right wherever it ran, but too slow to run everywhere. */
    STATUS_SKIPPED,
    STATUS_COMPILE_ERROR,
    STATUS_LAUNCH_ERROR,
    STATUS_WRONG, /* This and the following bar a policy from every export. */
    STATUS_FAULT,
    STATUS_HANG,
    STATUS_UNSAFE,
};

/* Each ends in null. */
extern const char *const origin_names[];
extern const char *const stage_names[];
extern const char *const kind_names[];
extern const char *const route_names[];
extern const char *const status_names[];

/* One target, on one set of workloads, GPU and toolchain. Only results of one study are ever compared. */
struct study {
    int64_t id;
    char *algorithm;
    char *type;
    char *offset_type;
    char *operation;
    int64_t arch;
    enum origin origin;
    char *axes;
    char *gpu_uuid;
    char *gpu_name;
    double peak_bandwidth;
    char *driver;
    char *compiler;
    char *cccl_version;
    char *cccl_hash;
    char *adapter_hash;
    char *default_policy;
};

/* Seconds, in the order taken. */
struct samples {
    float *items;
    size_t count;
};

struct measurement {
    char *workload;
    double seconds;
    double default_seconds;
    double speedup;
    double low; /* The 95% interval; NAN outside a confirmation. */
    double high;
    int64_t temp_bytes;
    int64_t default_temp_bytes;
    int64_t traffic_bytes;
    int64_t clock_mhz;
    int64_t throttle; /* NVML's reason bits. */
    struct samples samples;
    struct samples default_samples;
    int64_t other_processes;
};

/* One evaluation of a policy, or of a dispatching function's rules. Unknown figures are NAN. */
struct trial {
    int64_t id;
    enum stage stage;
    enum kind kind;
    enum route route;
    char *policy;
    enum status status;
    char *reason;
    char *log;
    char *checks;
    double score;
    double score_low;
    double score_high;
    double arithmetic_score;
    double worst_speedup;
    int64_t code; /* A digest of its machine code, or zero. */
    int64_t registers;
    int64_t shared_bytes;
    int64_t spill_bytes;
    int64_t temp_bytes;
    int64_t binary_bytes;
    int64_t default_binary_bytes;
    double compile_seconds;
    double default_compile_seconds;
    double wall_seconds;
    char *measured_at;
    struct measurement *measurements;
    size_t measurement_count;
};

struct trials {
    struct trial *items;
    size_t count;
};

/* Numbers of rows. */
struct ids {
    int64_t *items;
    size_t count;
};

/* Another process, or NVML's reason bits for heat or a power brake. A power cap is many GPUs' normal state.
 */
bool is_disturbance(int64_t other_processes, int64_t throttle);
void samples_add(struct samples *samples, const struct samples *more);
struct trial trial_new(enum stage stage, enum kind kind, enum route route, char *policy);
/* Keeps copies of the texts; `log` may be null. */
void trial_fail(struct trial *trial, enum status status, const char *reason, const char *log);
/* How many of its measurements were taken on a GPU that was slowed or shared. */
size_t trial_disturbances(const struct trial *trial);
struct measurement measurement_copy(const struct measurement *measurement);
struct trial trial_copy(const struct trial *trial);
struct study study_copy(const struct study *study);
void measurement_free(struct measurement *measurement);
void trial_free(struct trial *trial);
void trials_free(struct trials *trials);
bool ids_contain(const struct ids *ids, int64_t id);
void study_free(struct study *study);
