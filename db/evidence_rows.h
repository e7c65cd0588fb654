/* The rows that bear on an export, read and written as they are. tuner/evidence/ says what they mean. */
#pragma once

#include "db/db.h"

/* A user has set a trial or an acceptance aside. Both are null if nobody has. */
struct lift {
    char *reason;
    char *lifted_at;
};

struct trial_row {
    struct trial trial;
    int64_t study;
    char *run;     /* Its start and identifier, which are the same in every file. */
    bool is_tuned; /* By `tune` or `reconfirm`. */
    struct lift lift;
};

/* A user's consent to the losses of one policy or function. */
struct acceptance {
    int64_t id;
    int64_t study;
    char *policy;
    double max_regression;
    char *reason;
    char *accepted_at;
    struct lift lift;
};

struct acceptances {
    struct acceptance *items;
    size_t count;
};

/* The later trial was stored in a database that held the earlier. */
struct succession {
    int64_t later;
    int64_t earlier;
};

struct successions {
    struct succession *items;
    size_t count;
};

struct evidence_rows {
    struct studies studies;
    /* All from the confirmation on. Of the search, those that bar a policy, are of a confirmed one, or are
     * lifted. */
    struct trial_row *trials;
    size_t trial_count;
    struct successions successions;
    struct acceptances acceptances;
};

/* For the study's target and architecture, less what is imported, as they stood at one moment. Only
 * confirmations ever get their samples. Free the rows after a failure too. */
bool db_load_evidence(struct db *db, const struct study *study, enum detail detail,
                      struct evidence_rows *rows, struct error *error);
void evidence_rows_free(struct evidence_rows *rows);
void acceptances_free(struct acceptances *acceptances);

/* One transaction, which also lifts the acceptances that these replace. */
bool db_accept(struct db *db, const struct acceptances *added, const struct ids *replaced,
               struct error *error);
/* One transaction. Fails if any of them is missing, or is lifted already. */
bool db_lift(struct db *db, const struct ids *trials, const struct ids *acceptances, const char *reason,
             struct error *error);
