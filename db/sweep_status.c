#include "db/sweep_status.h"

#include "db/query.h"
#include "db/statement.h"
#include "tuner/base/alloc.h"
#include "tuner/base/process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char no_time_to_search[] = "too little time to search";
const char no_time_for_a_function[] = "too little time for a dispatching function";

const char *const progress_names[] = {"waiting", "searching", "paused",     "confirming",
                                      "done",    "failed",    "not reached"};

/* A process can be looked for only on its own host. */
#define SWEEP_STATE                                                                                          \
    "CASE WHEN state <> 'running' THEN state WHEN host <> this_host() THEN 'elsewhere' "                     \
    "WHEN is_alive(process) THEN 'running' ELSE 'killed' END"

static void this_host(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count, (void)values;
    char name[256] = "";
    gethostname(name, sizeof name - 1);
    sqlite3_result_text(context, name, -1, SQLITE_TRANSIENT);
}

static void is_alive(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const char *stored = (const char *)sqlite3_value_text(values[0]);
    char *identity = stored ? process_identity((pid_t)strtol(stored, NULL, 10)) : NULL;
    sqlite3_result_int(context, identity && strcmp(identity, stored) == 0);
    free(identity);
}

static void define_functions(struct db *db) {
    sqlite3_create_function(db->handle, "this_host", 0, SQLITE_UTF8, NULL, this_host, NULL, NULL);
    sqlite3_create_function(db->handle, "is_alive", 1, SQLITE_UTF8, NULL, is_alive, NULL, NULL);
}

static void look_around(struct sweep_status *status, struct db *db, const char *key, struct error *error) {
    const char *sql = "SELECT id, key = ?, " SWEEP_STATE ", spent_seconds, process FROM sweeps "
                      "WHERE state <> 'finished' ORDER BY id";
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, "t", key); db_next(db, rows, error);) {
        bool is_running = strcmp((const char *)sqlite3_column_text(rows, 2), "running") == 0;
        status->has_other_writer |= is_running;
        if (!sqlite3_column_int(rows, 1))
            continue;
        if (is_running)
            error_set(error, EXIT_ENVIRONMENT,
                      "%s: the same command is already running, as process %d; `cubtune status` shows it",
                      db->path, sqlite3_column_int(rows, 4));
        status->id = sqlite3_column_int64(rows, 0);
        status->spent_seconds = sqlite3_column_double(rows, 3);
        status->is_resumed = true;
    }
}

bool sweep_status_open(struct sweep_status *status, struct db *db, const char *key, const char *arguments,
                       struct error *error) {
    *status = (struct sweep_status){0};
    define_functions(db);
    if (!db_execute(db, "BEGIN IMMEDIATE", error))
        return false;
    char *identity = process_identity(getpid());
    look_around(status, db, key, error);
    const char *sql = "INSERT INTO sweeps(id, key, arguments, host, process, state, started_at, updated_at) "
                      "VALUES (nullif(?1, 0), ?2, ?3, this_host(), ?4, 'running', " SQL_NOW ", " SQL_NOW ") "
                      "ON CONFLICT(id) DO UPDATE SET host = this_host(), process = ?4, state = 'running'";
    if (db_complete(db,
                    db_prepare(db, error, sql, "ittt", status->id, key, arguments, identity ? identity : ""),
                    error) &&
        !status->is_resumed)
        status->id = sqlite3_last_insert_rowid(db->handle);
    free(identity);
    return db_end_transaction(db, error);
}

bool sweep_status_load(const struct sweep_status *status, struct db *db, size_t position,
                       struct sweep_status_row *row, struct error *error) {
    const char *sql = "SELECT study, candidates, search_seconds, searched_score, confirmed_score, reason "
                      "FROM sweep_targets WHERE sweep = ? AND position = ? AND state = 'done'";
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, "ii", status->id, (int64_t)position);
         db_next(db, rows, error);) {
        row->progress = PROGRESS_DONE;
        row->study = sqlite3_column_int64(rows, 0);
        row->candidates = sqlite3_column_int64(rows, 1);
        row->search_seconds = sqlite3_column_double(rows, 2);
        row->searched_score = db_column_real(rows, 3);
        row->confirmed_score = db_column_real(rows, 4);
        const char *reason = (const char *)sqlite3_column_text(rows, 5);
        if (reason)
            row->reason = strcmp(reason, no_time_to_search) == 0 ? no_time_to_search : no_time_for_a_function;
    }
    return !error->status;
}

static bool post_times(const struct sweep_status *status, struct db *db, const char *state,
                       struct error *error) {
    const char *sql = "UPDATE sweeps SET updated_at = " SQL_NOW
                      ", state = ?, spent_seconds = ?, left_seconds = ? WHERE id = ?";
    double left = isfinite(status->left_seconds) ? fmax(status->left_seconds, 0) : NAN;
    return db_complete(db, db_prepare(db, error, sql, "trri", state, status->spent_seconds, left, status->id),
                       error);
}

bool sweep_status_store(const struct sweep_status *status, struct db *db, size_t position,
                        const struct sweep_status_row *row, struct error *error) {
    const char *sql =
        "REPLACE INTO sweep_targets VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?)";
    if (!db_execute(db, "BEGIN IMMEDIATE", error))
        return false;
    db_complete(db,
                db_prepare(db, error, sql, "iitttiititirrrt", status->id, (int64_t)position, row->algorithm,
                           row->type, row->offset_type, row->arch, row->device, origin_names[row->origin],
                           row->study, progress_names[row->progress], row->candidates, row->search_seconds,
                           row->searched_score, row->confirmed_score, row->reason),
                error);
    post_times(status, db, "running", error);
    return db_end_transaction(db, error);
}

bool sweep_status_add_times(const struct sweep_status *status, struct db *db, const struct time_use *use,
                            struct error *error) {
    const char *sql =
        "INSERT INTO sweep_times VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET seconds = seconds + ?3";
    if (!db_execute(db, "BEGIN IMMEDIATE", error))
        return false;
    for (enum activity activity = 0; activity < ACTIVITY_COUNT && !error->status; activity++)
        db_complete(
            db,
            db_prepare(db, error, sql, "itr", status->id, activity_names[activity], use->seconds[activity]),
            error);
    return db_end_transaction(db, error);
}

enum shortfall sweep_shortfall(struct db *db, int64_t study, struct error *error) {
    const char *sql = "SELECT CASE WHEN t.state IN ('paused', 'confirming') THEN ? WHEN t.reason = ? THEN ? "
                      "WHEN t.reason = ? THEN ? ELSE ? END "
                      "FROM sweep_targets t JOIN sweeps s ON s.id = t.sweep WHERE t.study = ? "
                      "ORDER BY s.updated_at DESC LIMIT 1";
    return (enum shortfall)db_integer(db,
                                      db_prepare(db, error, sql, "ititiii", (int64_t)SHORT_OF_AN_ANSWER,
                                                 no_time_for_a_function, (int64_t)SHORT_OF_A_FUNCTION,
                                                 no_time_to_search, (int64_t)SHORT_OF_CANDIDATES,
                                                 (int64_t)SHORT_OF_NOTHING, study),
                                      error);
}

char *sweep_failure(struct db *db, int64_t study, struct error *error) {
    const char *sql = "SELECT reason FROM (SELECT t.state, reason FROM sweep_targets t JOIN sweeps s "
                      "ON s.id = t.sweep WHERE t.study = ? ORDER BY s.updated_at DESC LIMIT 1) "
                      "WHERE state = 'failed' AND reason IS NOT NULL";
    char *reason = NULL;
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, "i", study); db_next(db, rows, error);)
        reason = reason ? reason : xstrdup((const char *)sqlite3_column_text(rows, 0));
    return reason;
}

char *sweep_times_text(struct db *db, int64_t sweep, struct error *error) {
    const char *sql =
        "SELECT activity, 100 * seconds / sum(seconds) OVER () FROM sweep_times "
        "WHERE sweep = coalesce(nullif(?, 0), (SELECT id FROM sweeps ORDER BY updated_at DESC)) "
        "AND seconds > 0 ORDER BY seconds DESC";
    struct text text = {0};
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, "i", sweep); db_next(db, rows, error);) {
        text_separate(&text, ", ");
        text_addf(&text, "%s %.0f%%", (const char *)sqlite3_column_text(rows, 0),
                  sqlite3_column_double(rows, 1));
    }
    return text.length ? text_take(&text) : NULL;
}

bool sweep_status_close(const struct sweep_status *status, struct db *db, bool is_finished,
                        struct error *error) {
    return post_times(status, db, is_finished ? "finished" : "stopped", error);
}

json_t *sweep_status_table(struct db *db, struct error *error) {
    define_functions(db);
    return db_select(
        db,
        "WITH s AS (SELECT *, " SWEEP_STATE " AS seen, "
        "  (julianday('now') - julianday(updated_at)) * 86400 AS age FROM sweeps) "
        "SELECT s.id AS sweep, seen AS sweep_state, host, arguments, started_at, updated_at, spent_seconds, "
        "  CASE WHEN seen IN ('running', 'elsewhere') THEN max(left_seconds - age, 0) END AS left_seconds, "
        "  algorithm, type, offset_type, 'sm_' || arch AS arch, device, origin, t.state, candidates, "
        "  search_seconds, searched_score, confirmed_score, reason "
        "FROM s JOIN sweep_targets t ON t.sweep = s.id "
        "WHERE seen = 'running' OR updated_at = (SELECT max(updated_at) FROM sweeps) ORDER BY s.id, position",
        error);
}
