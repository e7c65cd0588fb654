/* From a study's confirmations to what is exported. Needs no GPU and no compiler. */
#pragma once

#include "db/db.h"
#include "tuner/choice/guarding.h"
#include "tuner/stats/score.h"

/* A confirmed policy or dispatching function. A policy is rules with one policy that always applies. */
struct option {
    const struct trial *trial;
    struct rules rules;
    struct score score;
    struct guarding guarding;
    /* For a function whose losing regions went back to CUB's default: the stored trial, of which `trial` is
     * an altered copy, and the worst of those losses. */
    const struct trial *uncut;
    const struct measurement *given_back;
    double loss; /* At its worst under the usual limit, guards included; negative if it gains everywhere. */
    bool needs_patch; /* It was confirmed with another grid-constant setting than CUB ships. */
    bool on_front;    /* It gains, and nothing of its kind scores higher while losing no more. */
};

struct preferences {
    double max_regression; /* NAN: 3%, or what has been accepted. */
    size_t max_policies;
    const char *weights; /* Null: those that the study was tuned with. */
    struct guard_request guarding;
};

struct choice {
    struct study study;
    struct target target; /* Its architecture differs from the study's once the choice is carried over. */
    struct suite suite;
    char *weights;
    struct trials confirmations;
    struct trials guard_trials; /* Of all stages after the confirmation. */
    struct strings barred;
    struct option *options; /* Best score first. */
    size_t option_count;
    double max_regression;
    struct limits limits;
    char *own_limits; /* As typed. */
    struct acceptance acceptance;
    const struct option *policy;   /* Null: keep the default. */
    const struct option *function; /* Null: the function uses `policy`. */
    const struct option *top;      /* The best policy whatever it loses, if any gains. */
};

/* The space must outlive the choice, which must not move. Free it after a failure too. */
bool choice_load(struct choice *choice, struct db *db, const struct study *study, struct space *space,
                 struct preferences preferences, struct error *error);
void choice_free(struct choice *choice);

/* Of the GPU's peak bandwidth, for a workload that takes this long. */
double choice_share_of_peak(const struct choice *choice, const struct measurement *measurement,
                            double seconds);
/* The function, or else the policy. Null: keep the default. */
const struct option *choice_exported(const struct choice *choice);
bool option_gains(const struct option *option);
/* The user's reason, if the option needs and has their consent. */
const char *choice_reason(const struct choice *choice, const struct option *option);
/* Stores consent to the chosen policy under the choice's limit. It replaces any earlier consent. */
bool choice_accept(struct choice *choice, struct db *db, const char *reason, struct error *error);
