/* Where a sweep stands, for `status` and for resuming it. Results don't depend on this. */
#pragma once

#include "db/db.h"
#include "tuner/base/time_use.h"

enum progress {
    PROGRESS_WAITING,
    PROGRESS_SEARCHING,
    PROGRESS_PAUSED,
    PROGRESS_CONFIRMING,
    PROGRESS_DONE,
    PROGRESS_FAILED,
    PROGRESS_NOT_REACHED
};

extern const char *const progress_names[];
/* The only reasons that a target which is done can have. */
extern const char no_time_to_search[];
extern const char no_time_for_a_function[];

/* The texts are borrowed. Unknown scores are NAN. */
struct sweep_status_row {
    const char *algorithm;
    const char *type;
    const char *offset_type;
    int64_t arch;
    int64_t device;
    enum origin origin;
    int64_t study;
    enum progress progress;
    int64_t candidates;
    double search_seconds;
    double searched_score;
    double confirmed_score;
    const char *reason;
};

struct sweep_status {
    int64_t id;
    double spent_seconds;
    double left_seconds; /* May be infinite. */
    bool is_resumed;
    bool has_other_writer; /* Another sweep is writing to the database. */
};

/* Takes up the unfinished sweep with this key, or begins one. Fails if that sweep is still running. */
bool sweep_status_open(struct sweep_status *status, struct db *db, const char *key, const char *arguments,
                       struct error *error);
/* If a resumed sweep had finished the target, fills in the rest of its row. */
bool sweep_status_load(const struct sweep_status *status, struct db *db, size_t position,
                       struct sweep_status_row *row, struct error *error);
/* Stores the row, and the sweep's times. */
bool sweep_status_store(const struct sweep_status *status, struct db *db, size_t position,
                        const struct sweep_status_row *row, struct error *error);
/* Adds to what the sweep's GPUs have spent their time on. */
bool sweep_status_add_times(const struct sweep_status *status, struct db *db, const struct time_use *use,
                            struct error *error);
/* A sweep that is not finished will be resumed. */
bool sweep_status_close(const struct sweep_status *status, struct db *db, bool is_finished,
                        struct error *error);

enum shortfall {
    SHORT_OF_NOTHING,
    SHORT_OF_AN_ANSWER,  /* It was left between its search and its answer. */
    SHORT_OF_A_FUNCTION, /* It had too little time to try one. */
    SHORT_OF_CANDIDATES, /* The budget ended its search after a handful. */
};

/* Of the last sweep that took up the study. */
enum shortfall sweep_shortfall(struct db *db, int64_t study, struct error *error);
/* Why that sweep failed on it, or null. The caller frees it. */
char *sweep_failure(struct db *db, int64_t study, struct error *error);
/* A table with a row for each target of the running sweeps, and of the latest. */
json_t *sweep_status_table(struct db *db, struct error *error);
/* "timing 41%, compiling 30%, ...", the largest first. Sweep 0 is the latest. Null if there is no such
 * record. */
char *sweep_times_text(struct db *db, int64_t sweep, struct error *error);
