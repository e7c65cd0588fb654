/* All that it takes to measure one target and store the results. */
#pragma once

#include "db/db.h"
#include "tuner/measure/gpu.h"

/* What the targets on one GPU share. The sites of several GPUs differ only in the first two members. */
struct site {
    struct device device;
    struct watch watch;
    struct toolkit toolkit;
    struct cccl cccl;
    struct pool *pool;
    struct db *db;
};

struct lab {
    struct site *site;
    const struct target *target;
    const struct suite *suite;
    enum route route; /* Of the search. */
    struct builder builder;
    struct gpu gpu;
    struct study study;
    struct run run;
    double *default_seconds; /* By the suite's workloads; NAN for one that does not fit in memory. */
    double startup_seconds;  /* Of a fresh worker. */
    double baseline_seconds; /* What timing the default took, that start included. */
};

/* Builds the target, begins `run` in its study, and times the default. Close the lab after a failure too. */
bool lab_open(struct lab *lab, struct site *site, const struct target *target, const struct suite *suite,
              enum route route, struct run run, struct error *error);
void lab_close(struct lab *lab);

/* Roughly the default's time on any workload, judging by the suite's. */
double lab_expected_seconds(const struct lab *lab, const struct workload *workload);
/* Times or runs the default. Anything but success or a lack of memory is an error. */
bool lab_run_default(struct lab *lab, struct batch batch, struct outcome *outcome, struct error *error);
/* Scores the trial and stores it. */
bool lab_store(struct lab *lab, struct trial *trial, struct error *error);

/* Adds an outcome's samples and facts to a measurement, as the candidate's or as the default's. */
void measurement_add(struct measurement *measurement, const struct outcome *outcome, bool is_default);
/* Sets the times and the speed-up from the samples. */
void measurement_summarise(struct measurement *measurement);
