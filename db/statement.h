/* What the files of db/ share: the connection, and statements with bound values. */
#pragma once

#include "db/columns.h"
#include "db/db.h"

#include <sqlite3.h>

struct db {
    sqlite3 *handle;
    char *path;
    bool is_writer;
};

#define SQL_NOW "strftime('%Y-%m-%dT%H:%M:%fZ', 'now')"

/* The stages that are evidence for an export, as `stage IN` takes them. */
#define SQL_EVIDENCE_STAGES "('confirm', 'guard', 'audit', 'rdc', 'ptx')"
/* The studies of the same target and architecture as the study ?1. */
#define SQL_TARGET_STUDIES                                                                                   \
    "(SELECT id FROM studies WHERE origin <> 'imported' AND (algorithm, type, offset_type, operator, arch) " \
    "= "                                                                                                     \
    "(SELECT algorithm, type, offset_type, operator, arch FROM studies WHERE id = ?1))"

/* Opens `db->path`. Close the handle after a failure too. */
bool db_connect(struct db *db, int flags, struct error *error);
/* Reports the connection's last failure. Always false. */
bool db_fail(struct db *db, struct error *error);
/* `types` has a letter per further argument: t for text, i for int64_t, r for double. */
sqlite3_stmt *db_prepare(struct db *db, struct error *error, const char *sql, const char *types, ...);
/* True while there is a row. After the last, or a failure, the statement is finalized. Accepts null. */
bool db_next(struct db *db, sqlite3_stmt *statement, struct error *error);
/* Runs a statement to its end. Accepts null. */
bool db_complete(struct db *db, sqlite3_stmt *statement, struct error *error);
/* The first column of the last row, or zero. Accepts null. */
int64_t db_integer(struct db *db, sqlite3_stmt *statement, struct error *error);
/* A copy; empty for NULL. */
char *db_column_text(sqlite3_stmt *statement, int index);
/* NAN for NULL. */
double db_column_real(sqlite3_stmt *statement, int index);
bool db_execute(struct db *db, const char *sql, struct error *error);
/* Commits if there has been no failure, and otherwise rolls back. */
bool db_end_transaction(struct db *db, struct error *error);

/* The columns' names, or as many question marks, separated by commas. */
char *column_list(const struct column *columns, bool as_placeholders);
/* The keys take the first placeholders, and the record the rest. */
sqlite3_stmt *db_prepare_insert(struct db *db, const char *head, const char *key_placeholders,
                                const struct column *columns, struct error *error);
void bind_record(sqlite3_stmt *statement, int first, const struct column *columns, const void *record);
/* False if an enumerated column holds an unknown value. */
bool read_record(sqlite3_stmt *statement, int first, const struct column *columns, void *record,
                 enum detail detail);
/* The statement that db_read_trial() needs. The caller finalizes it. */
sqlite3_stmt *db_prepare_measurements(struct db *db, struct error *error);
/* From a row that starts with the id and the trial's columns. Free the trial after a failure too. */
bool db_read_trial(struct db *db, sqlite3_stmt *row, sqlite3_stmt *measurements, enum detail detail,
                   struct trial *trial, struct error *error);
/* Appends " AND column IN (...)", unless there are no values. */
void add_membership(sqlite3_str *sql, const char *column, const struct strings *values);
/* A condition on the columns of `studies`, with its values quoted. */
char *filter_condition(const struct filter *filter);
/* Sets its id. Call inside a transaction. */
bool db_find_or_add_study(struct db *db, struct study *study, struct error *error);
