/* From the evidence on a target to what is exported. Needs no GPU and no compiler. */
#pragma once

#include "db/sweep_status.h"
#include "tuner/choice/confirmed_results.h"

struct preferences {
    double max_regression; /* NAN: 3%, or what has been accepted. */
    size_t max_policies;
    const char *weights; /* Null: those that the study was tuned with. */
    struct guard_request guarding;
    const struct filter *studies; /* Those whose timings count. Null: all. */
    bool keeps_study;   /* Score on the given study's workloads and CCCL, rather than on those that lead. */
    const char *reason; /* Consent to `max_regression`, not yet stored. It must outlive the choice. */
    bool is_quiet;      /* No notes on the results that are left out. */
};

struct choice {
    struct evidence evidence;
    struct study study;   /* It gives the workloads that are scored. */
    struct target target; /* Its architecture differs from the study's once the choice is carried over. */
    struct suite suite;
    char *weights;
    struct confirmed_result *results; /* Best score first. */
    size_t result_count;
    struct exclusions exclusions;
    struct ids other_studies; /* One for each other set of workloads that could be scored on. */
    double max_regression;
    size_t max_policies;
    struct limits limits;
    char *own_limits; /* As typed. */
    const char *reason;
    const struct confirmed_result *policy;   /* Null: keep the default. */
    const struct confirmed_result *function; /* Null: the function uses `policy`. */
    const struct confirmed_result *top;      /* The best policy whatever it loses, if any gains. */
    const struct confirmed_result
        *less_covered;        /* It scores higher than what is exported, on fewer timings. */
    enum shortfall shortfall; /* The sweep's, where there are results but no function. */
    char *failure;            /* Why the last sweep failed on this target, or null. */
};

/* For the study's target and architecture. The space must outlive the choice, which must not move. Free it
 * after a failure too. */
bool choice_load(struct choice *choice, struct db *db, const struct study *study, struct space *space,
                 struct preferences preferences, struct error *error);
void choice_free(struct choice *choice);

/* Of the GPU's peak bandwidth, for a workload that takes this long. */
double choice_share_of_peak(const struct choice *choice, const struct measurement *measurement,
                            double seconds);
/* The function, or else the policy. Null: keep the default. */
const struct confirmed_result *choice_exported(const struct choice *choice);
/* The user's reason, if the result needs and has their consent. */
const char *choice_reason(const struct choice *choice, const struct confirmed_result *result);
/* The limit that the result is held to: the accepted one, if it needs that. */
double choice_limit(const struct choice *choice, const struct confirmed_result *result);
