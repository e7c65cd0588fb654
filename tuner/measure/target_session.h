/* All that it takes to measure one target and store the results. */
#pragma once

#include "db/db.h"
#include "tuner/measure/gpu.h"

/* What the targets on one GPU share. The contexts of several GPUs differ only in the first three members. */
struct gpu_context {
    struct device device;
    struct disturbance_monitor monitor;
    struct turns turns;
    struct toolkit toolkit;
    struct cccl cccl;
    struct pool *pool;
    struct db *db;
};

struct target_session {
    struct gpu_context *context;
    const struct target *target;
    const struct suite *suite;
    enum route route; /* Of the search. */
    bool is_brief;    /* Its confirmation does what it must, and little more. */
    bool has_told_of_empty_input;
    struct builder builder;
    struct gpu gpu;
    struct study study;
    struct run run;
    double *default_seconds; /* By the suite's workloads; NAN for one that does not fit in memory. */
    double least_bandwidth;  /* The default's, among the workloads of the largest size. */
    double most_items;       /* More are unlikely to fit in memory, with their reference. */
    double renewal_seconds;  /* What making the suite's inputs adds to a pass. */
    double baseline_seconds; /* The GPU's time for timing the default, with the worker's start. */
};

/* Builds the target, begins `run` in its study, and times the default. Close the session after a failure too.
 */
bool session_open(struct target_session *session, struct gpu_context *context, const struct target *target,
                  const struct suite *suite, enum route route, struct run run, struct error *error);
void session_close(struct target_session *session);

/* How long the target has had the GPU. Work on it is planned by this clock. */
double session_clock(const struct target_session *session);
/* Leaves the GPU to others until the build has ended, well or not. */
bool session_await(struct target_session *session, const struct build *build, struct error *error);

/* Roughly the default's time on any workload, judging by the suite's. */
double session_expected_seconds(const struct target_session *session, const struct workload *workload);
/* Times or runs the default. Anything but success or a lack of memory is an error. */
bool session_run_default(struct target_session *session, struct batch batch, struct outcome *outcome,
                         struct error *error);
/* Scores the trial and stores it. */
bool session_store(struct target_session *session, struct trial *trial, struct error *error);

/* Adds an outcome's samples and facts to a measurement, as the candidate's or as the default's. */
void measurement_add(struct measurement *measurement, const struct outcome *outcome, bool is_default);
/* Sets the times and the speed-up from the samples. */
void measurement_summarise(struct measurement *measurement);
