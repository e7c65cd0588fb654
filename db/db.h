/* The results database. Every write is one transaction, so a killed run loses nothing that had finished. */
#pragma once

#include "db/records.h"
#include "tuner/base/error.h"
#include "tuner/base/text.h"

#include <jansson.h>

struct db;

enum db_access {
    DB_UNTOUCHED, /* Not even the log of a killed run is folded into the file. */
    DB_READ,
    DB_WRITE,
    DB_CREATE,
};

/* Opening for writing brings an older schema up to date. A reader may name a recording instead. */
struct db *db_open(const char *path, enum db_access access, struct error *error);
void db_close(struct db *db);

/* One command's work on one study. */
struct run {
    int64_t id;
    int64_t study;
    const char *uid; /* Null for a random one. A merge knows a run by it. */
    const char *command;
    const char *arguments;
    const char *space_text;
    const char *strategy;
    const char *weights;
    int64_t seed;
    double search_seconds;
    int64_t candidates;
};

/* Finds or adds the study, adds the run, and sets both ids. */
bool db_begin_run(struct db *db, struct study *study, struct run *run, struct error *error);
bool db_finish_run(struct db *db, const struct run *run, struct error *error);
/* Sets the trial's id and, unless it has one, its time. A measured trial from the confirmation on succeeds
 * all such trials that the database holds for its target and architecture. */
bool db_add_trial(struct db *db, const struct run *run, struct trial *trial, struct error *error);

/* Empty lists and zeros match everything. */
struct filter {
    struct strings algorithms;
    struct strings types;
    const char *offset_type;
    int *archs;
    size_t arch_count;
    int64_t study;
    const char *gpu;          /* Part of its name, or its UUID. */
    const char *cccl_version; /* Its leading parts. */
    const char *cccl_hash;
    const char *origin;
};

void filter_free(struct filter *filter);

struct studies {
    struct study *items;
    size_t count;
};

/* Sorted by algorithm, type and architecture; within those, measured ones first, and then the latest. */
bool db_load_studies(struct db *db, const struct filter *filter, struct studies *studies,
                     struct error *error);
void studies_free(struct studies *studies);

enum detail { WITHOUT_SAMPLES, WITH_SAMPLES };

/* Visits a study's trials of one stage, oldest first. The visitor may take a trial over by zeroing it. */
bool db_each_trial(struct db *db, int64_t study, enum stage stage, enum detail detail,
                   void (*visit)(void *state, struct trial *trial), void *state, struct error *error);
/* The same for a measured study's peers as well: those that differ from it only in which GPU of a model they
 * ran on, and in the driver. A speed-up found on one is a good guide to the others. Lifted trials are left
 * out. */
bool db_each_peer_trial(struct db *db, int64_t study, enum stage stage,
                        void (*visit)(void *state, struct trial *trial), void *state, struct error *error);
/* Appends them. */
bool db_load_trials(struct db *db, int64_t study, enum stage stage, enum detail detail, struct trials *trials,
                    struct error *error);
/* Confirmed winners of the same algorithm in other studies, those of the same type first; then the best
 * that were imported. */
bool db_load_related_winners(struct db *db, const struct study *study, struct strings *policies,
                             struct error *error);
/* The weights of the study's latest `tune` run, or "". */
char *db_load_weights(struct db *db, int64_t study, struct error *error);

/* A run's study, and its best-scoring sound confirmation, or else its baseline. Zeros if there is none. */
bool db_load_run_result(struct db *db, int64_t run, int64_t *study, int64_t *trial, struct error *error);

struct effort_spent {
    int64_t candidates;
    double seconds;
    int64_t confirmations;
    double confirming_seconds; /* On the GPU, for a run of `tune` that confirmed; zero if unknown. */
};

/* Over the measured studies that match. */
bool db_load_effort(struct db *db, const struct filter *filter, struct effort_spent *spent,
                    struct error *error);

/* The search of a study and its peers, in brief: how many candidates had each status, and a visit to at most
 * about three times `most` of them. Those are the best, an even sample, and the first few of each kind of
 * failure. */
bool db_summarise_search(struct db *db, int64_t study, int64_t most, size_t statuses[STATUS_UNSAFE + 1],
                         void (*visit)(void *state, struct trial *trial), void *state, struct error *error);
