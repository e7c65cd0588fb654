/* Times subjects side by side with the default. In each round all of them run, in a new order. */
#pragma once

#include "tuner/base/rng.h"
#include "tuner/measure/target_session.h"
#include "tuner/stats/summary.h"

/* One entrant on one workload. */
struct series {
    struct measurement measurement; /* With its interval; valid once there is a round. */
    struct round *rounds;
    size_t round_count;
    bool skipped;  /* For lack of memory, or because the default fails there. */
    bool has_lost; /* In a better measurement than this one. */
};

struct entrant {
    struct subject subject;
    struct trial *trial; /* A failure is written here, and ends its part in the contest. */
    struct series *series;
};

struct contest {
    struct target_session *session;
    struct entrant *entrants;
    size_t entrant_count;
    struct workload *workloads;
    size_t workload_count;
    int pass;
    struct rng rng;
};

void contest_init(struct contest *contest, struct target_session *session);
void contest_add_entrant(struct contest *contest, struct subject subject, struct trial *trial);
/* The count if it is not there. */
size_t contest_find(const struct contest *contest, const struct workload *workload);
/* Unless it is there already. Returns its index. */
size_t contest_add_workload(struct contest *contest, const struct workload *workload);
void contest_free(struct contest *contest);

typedef bool contest_filter(const struct contest *contest, size_t entrant, size_t workload,
                            const void *state);

/* One round of these entrants on that workload, with the batch's runs. */
bool contest_round(struct contest *contest, size_t workload, const size_t *runners, size_t count,
                   struct batch batch, struct error *error);
/* The default's time as a round has seen it, or NAN. */
double contest_default_seconds(const struct contest *contest, size_t workload);
/* Appends a copy of an entrant's measurement, if it has one, to the trial. */
void contest_report(const struct contest *contest, size_t entrant, size_t workload, bool with_samples,
                    struct trial *trial);

/* One pass, of up to that many rounds for short runs and fewer for long ones. `wanted` may be null. */
bool contest_pass(struct contest *contest, int rounds, contest_filter *wanted, const void *state,
                  struct error *error);
/* A confirmation's timing: five passes, each in a fresh process on fresh data, or three for workloads outside
 * the suite and when time is short. Losses that are not clearly on one side of the limit get more. The
 * measurements go to the entrants' trials. */
bool contest_confirm(struct contest *contest, double max_regression, double deadline, struct error *error);

/* What one entrant, or the default, costs on a workload in one pass. */
double contest_pass_seconds(const struct target_session *session, double default_seconds, int rounds);

enum { CONFIRM_PASSES = 5, PROBE_PASSES = 3, CONFIRM_ROUNDS = 2 };
