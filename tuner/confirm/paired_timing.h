/* Times subjects side by side with the default. In each round all of them run, in a new order. */
#pragma once

#include "tuner/base/rng.h"
#include "tuner/measure/target_session.h"
#include "tuner/stats/summary.h"

/* One entry on one workload. */
struct series {
    struct measurement measurement; /* With its interval; valid once there is a round. */
    struct round *rounds;
    size_t round_count;
    bool skipped;  /* For lack of memory, or because the default fails there. */
    bool has_lost; /* In a better measurement than this one. */
};

struct paired_entry {
    struct subject subject;
    struct trial *trial; /* A failure is written here, and ends its part in the paired timing. */
    struct series *series;
};

struct paired_timing {
    struct target_session *session;
    struct paired_entry *entries;
    size_t entry_count;
    struct workload *workloads;
    size_t workload_count;
    int pass;
    bool needs_intervals;
    struct rng rng;
};

void paired_timing_init(struct paired_timing *paired, struct target_session *session);
void paired_timing_add_entry(struct paired_timing *paired, struct subject subject, struct trial *trial);
/* The count if it is not there. */
size_t paired_timing_find(const struct paired_timing *paired, const struct workload *workload);
/* Unless it is there already. Returns its index. */
size_t paired_timing_add_workload(struct paired_timing *paired, const struct workload *workload);
void paired_timing_free(struct paired_timing *paired);

typedef bool paired_timing_filter(const struct paired_timing *paired, size_t entry, size_t workload,
                                  const void *state);

/* One round of these entries on that workload, with the batch's runs. */
bool paired_timing_round(struct paired_timing *paired, size_t workload, const size_t *runners, size_t count,
                         struct batch batch, struct error *error);
/* The default's time as a round has seen it, or NAN. */
double paired_timing_default_seconds(const struct paired_timing *paired, size_t workload);
/* Appends a copy of an entry's measurement, if it has one, to the trial. */
void paired_timing_report(const struct paired_timing *paired, size_t entry, size_t workload,
                          bool with_samples, struct trial *trial);

/* One pass, of up to that many rounds for short runs and fewer for long ones. `wanted` may be null. */
bool paired_timing_pass(struct paired_timing *paired, int rounds, paired_timing_filter *wanted,
                        const void *state, struct error *error);
/* A confirmation's timing: five passes, each on fresh data at other places in memory, or three for workloads
 * outside the suite and when time is short. Losses that are not clearly on one side of the limit get more.
 * The measurements go to the entries' trials. */
bool paired_timing_confirm(struct paired_timing *paired, double max_regression, double deadline,
                           struct error *error);

/* A brief confirmation gives long runs a single pass. */
bool is_timed_once(const struct target_session *session, double default_seconds);
/* What one entry, or the default, costs on one of so many workloads in that many passes. */
double paired_timing_seconds(const struct target_session *session, size_t workloads, double default_seconds,
                             int rounds, double passes);

enum { CONFIRM_PASSES = 5, PROBE_PASSES = 3, CONFIRM_ROUNDS = 2 };
