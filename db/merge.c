#include "db/merge.h"

#include "db/statement.h"
#include "tuner/base/alloc.h"

#include <stdlib.h>
#include <string.h>

struct source_run {
    struct db *source;
    int64_t id;
    int64_t study;
    char *uid;
    char *order; /* Its start and identifier, then whether it is unfinished. */
};

/* Rows go from a query on a source to an insertion, as they are, behind new keys. */
struct conveyor {
    sqlite3_stmt *rows;
    sqlite3_stmt *insert;
};

/* `from` is the table and its condition. */
static sqlite3_stmt *prepare_select(struct db *source, const struct column *columns, const char *from,
                                    struct error *error) {
    char *names = column_list(columns, false);
    char *sql = xformat("SELECT rowid, %s FROM %s", names, from);
    sqlite3_stmt *rows = db_prepare(source, error, sql, "");
    free(sql);
    free(names);
    return rows;
}

static void conveyor_close(struct conveyor conveyor) {
    sqlite3_finalize(conveyor.rows);
    sqlite3_finalize(conveyor.insert);
}

/* Copies the next row. False after the last, or a failure. */
static bool convey(struct db *db, struct db *source, struct conveyor conveyor, struct error *error) {
    int code = error->status ? SQLITE_DONE : sqlite3_step(conveyor.rows);
    if (code != SQLITE_ROW) {
        if (code != SQLITE_DONE)
            db_fail(source, error);
        sqlite3_reset(conveyor.rows);
        return false;
    }
    int keys = sqlite3_bind_parameter_count(conveyor.insert) - sqlite3_column_count(conveyor.rows) + 1;
    for (int i = 1; i < sqlite3_column_count(conveyor.rows); i++)
        sqlite3_bind_value(conveyor.insert, keys + i, sqlite3_column_value(conveyor.rows, i));
    bool ok = sqlite3_step(conveyor.insert) == SQLITE_DONE || db_fail(db, error);
    sqlite3_reset(conveyor.insert);
    return ok;
}

/* A run only ever gains trials, so those that are here already are its first. */
static void copy_trials(struct db *db, const struct source_run *run, int64_t study, int64_t id,
                        struct merged *merged, struct error *error) {
    int64_t present =
        db_integer(db, db_prepare(db, error, "SELECT count(*) FROM trials WHERE run = ?", "i", id), error);
    struct conveyor trials = {
        prepare_select(run->source, trial_columns, "trials WHERE run = ? ORDER BY id LIMIT -1 OFFSET ?",
                       error),
        db_prepare_insert(db, "INSERT INTO trials(study, run, ", "?, ?, ", trial_columns, error)};
    struct conveyor measurements = {
        prepare_select(run->source, measurement_columns, "measurements WHERE trial = ? ORDER BY rowid",
                       error),
        db_prepare_insert(db, "INSERT INTO measurements(trial, ", "?, ", measurement_columns, error)};
    sqlite3_bind_int64(trials.rows, 1, run->id);
    sqlite3_bind_int64(trials.rows, 2, present);
    sqlite3_bind_int64(trials.insert, 1, study);
    sqlite3_bind_int64(trials.insert, 2, id);
    while (convey(db, run->source, trials, error)) {
        merged->trials++;
        sqlite3_bind_int64(measurements.rows, 1, sqlite3_column_int64(trials.rows, 0));
        sqlite3_bind_int64(measurements.insert, 1, sqlite3_last_insert_rowid(db->handle));
        while (convey(db, run->source, measurements, error))
            continue;
    }
    conveyor_close(measurements);
    conveyor_close(trials);
}

/* Runs the query on the source, and the insertion for each of its rows, with `last` as a further value. */
static void copy_rows(struct db *db, struct db *source, const char *select, int64_t key, const char *insert,
                      int64_t last, struct error *error) {
    for (sqlite3_stmt *rows = db_prepare(source, error, select, "i", key); db_next(source, rows, error);) {
        sqlite3_stmt *statement = db_prepare(db, error, insert, "");
        int count = sqlite3_column_count(rows);
        for (int i = 0; i < count; i++)
            sqlite3_bind_value(statement, i + 1, sqlite3_column_value(rows, i));
        if (sqlite3_bind_parameter_count(statement) > count)
            sqlite3_bind_int64(statement, count + 1, last);
        db_complete(db, statement, error);
    }
}

#define RUN_COLUMNS                                                                                          \
    "uid, command, arguments, version, space, strategy, seed, weights, started_at, finished_at, "            \
    "search_seconds, candidates"

static void copy_run(struct db *db, const struct source_run *run, struct merged *merged,
                     struct error *error) {
    const char *find = "SELECT id FROM runs WHERE uid = ?";
    struct studies studies = {0};
    if (db_load_studies(run->source, &(struct filter){.study = run->study}, &studies, error) &&
        !studies.count)
        error_set(error, EXIT_BAD_INPUT, "%s: run %lld belongs to no study", run->source->path,
                  (long long)run->id);
    if (!error->status && db_find_or_add_study(db, studies.items, error)) {
        int64_t study = studies.items[0].id;
        merged->runs += !db_integer(db, db_prepare(db, error, find, "t", run->uid), error);
        copy_rows(db, run->source, "SELECT hash, text FROM spaces JOIN runs ON hash = space WHERE id = ?",
                  run->id, "INSERT OR IGNORE INTO spaces VALUES (?, ?)", study, error);
        copy_rows(db, run->source, "SELECT " RUN_COLUMNS " FROM runs WHERE id = ?", run->id,
                  "INSERT INTO runs(" RUN_COLUMNS ", study) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
                  "ON CONFLICT(uid) DO UPDATE SET finished_at = ?10, search_seconds = ?11, candidates = ?12 "
                  "WHERE finished_at IS NULL",
                  study, error);
        copy_rows(db, run->source,
                  "SELECT policy, max_regression, reason, accepted_at FROM acceptances WHERE study = ? "
                  "ORDER BY accepted_at, id",
                  run->study,
                  "INSERT INTO acceptances(policy, max_regression, reason, accepted_at, study) "
                  "SELECT ?, ?, ?, ?, ? EXCEPT SELECT policy, max_regression, reason, accepted_at, study "
                  "FROM acceptances",
                  study, error);
        copy_trials(db, run, study, db_integer(db, db_prepare(db, error, find, "t", run->uid), error), merged,
                    error);
    }
    studies_free(&studies);
}

/* A trial is the same in every file by its run, and its position in that. */
static int64_t find_trial(struct db *db, struct db *source, int64_t trial, struct error *error) {
    const char *place = "SELECT uid, (SELECT count(*) FROM trials WHERE run = t.run AND id < t.id) "
                        "FROM trials t JOIN runs r ON r.id = t.run WHERE t.id = ?";
    const char *find =
        "SELECT id FROM trials WHERE run = (SELECT id FROM runs WHERE uid = ?) ORDER BY id LIMIT 1 OFFSET ?";
    int64_t found = 0;
    for (sqlite3_stmt *row = db_prepare(source, error, place, "i", trial); db_next(source, row, error);)
        found = db_integer(db,
                           db_prepare(db, error, find, "ti", (const char *)sqlite3_column_text(row, 0),
                                      (int64_t)sqlite3_column_int64(row, 1)),
                           error);
    return found;
}

static void copy_successions(struct db *db, struct db *source, struct error *error) {
    for (sqlite3_stmt *rows = db_prepare(source, error, "SELECT later, earlier FROM successions", "");
         db_next(source, rows, error);) {
        int64_t later = find_trial(db, source, sqlite3_column_int64(rows, 0), error);
        int64_t earlier = find_trial(db, source, sqlite3_column_int64(rows, 1), error);
        if (later && earlier)
            db_complete(db,
                        db_prepare(db, error, "INSERT OR IGNORE INTO successions VALUES (?, ?)", "ii", later,
                                   earlier),
                        error);
    }
}

/* Any run of an acceptance's study tells which study that is here. */
static void copy_lifts(struct db *db, struct db *source, struct error *error) {
    const char *list =
        "SELECT l.trial, l.reason, l.lifted_at, a.policy, a.max_regression, a.reason, a.accepted_at,"
        "  (SELECT min(uid) FROM runs WHERE study = a.study) "
        "FROM lifts l LEFT JOIN acceptances a ON a.id = l.acceptance ORDER BY l.lifted_at, l.id";
    const char *insert = "INSERT INTO lifts(trial, acceptance, reason, lifted_at) "
                         "SELECT id, NULL, ?2, ?3 FROM trials WHERE id = ?1 "
                         "UNION SELECT NULL, id, ?2, ?3 FROM acceptances WHERE (policy, max_regression, "
                         "reason, accepted_at, study) "
                         "  IS (?4, ?5, ?6, ?7, (SELECT study FROM runs WHERE uid = ?8)) "
                         "EXCEPT SELECT trial, acceptance, reason, lifted_at FROM lifts";
    for (sqlite3_stmt *rows = db_prepare(source, error, list, ""); db_next(source, rows, error);) {
        int64_t trial = find_trial(db, source, sqlite3_column_int64(rows, 0), error);
        sqlite3_stmt *statement = db_prepare(db, error, insert, "i", trial);
        for (int i = 1; i < sqlite3_column_count(rows); i++)
            sqlite3_bind_value(statement, i + 1, sqlite3_column_value(rows, i));
        db_complete(db, statement, error);
    }
}

#define SWEEP_TARGET_COLUMNS                                                                                 \
    "position, algorithm, type, offset_type, arch, device, origin, state, candidates, search_seconds, "      \
    "searched_score, confirmed_score, reason"

/* A sweep is the same in every file by its host, start and arguments. A copy has no key, so nothing resumes
 * it, and it gives way to a later copy. */
static void copy_sweeps(struct db *db, struct db *source, struct error *error) {
    const char *list =
        "SELECT id, host, started_at, arguments, updated_at FROM sweeps ORDER BY started_at, id";
    const char *find = "SELECT CASE WHEN key = '' AND updated_at < ? THEN id ELSE -1 END FROM sweeps "
                       "WHERE host = ? AND started_at = ? AND arguments = ?";
    for (sqlite3_stmt *rows = db_prepare(source, error, list, ""); db_next(source, rows, error);) {
        const int64_t sweep = sqlite3_column_int64(rows, 0);
        int64_t id = db_integer(
            db,
            db_prepare(db, error, find, "tttt", (const char *)sqlite3_column_text(rows, 4),
                       (const char *)sqlite3_column_text(rows, 1), (const char *)sqlite3_column_text(rows, 2),
                       (const char *)sqlite3_column_text(rows, 3)),
            error);
        if (id < 0)
            continue;
        id = id ? id : db_integer(db, db_prepare(db, error, "SELECT max(id) FROM sweeps", ""), error) + 1;
        db_complete(db, db_prepare(db, error, "DELETE FROM sweep_targets WHERE sweep = ?", "i", id), error);
        copy_rows(db, source,
                  "SELECT arguments, host, replace(state, 'running', 'stopped'), started_at, updated_at, "
                  "spent_seconds FROM sweeps WHERE id = ?",
                  sweep,
                  "REPLACE INTO sweeps(key, process, arguments, host, state, started_at, updated_at, "
                  "spent_seconds, id) "
                  "VALUES ('', '', ?, ?, ?, ?, ?, ?, ?)",
                  id, error);
        copy_rows(db, source,
                  "SELECT " SWEEP_TARGET_COLUMNS ", (SELECT min(uid) FROM runs r WHERE r.study = t.study) "
                  "FROM sweep_targets t WHERE sweep = ?",
                  sweep,
                  "INSERT INTO sweep_targets(" SWEEP_TARGET_COLUMNS ", study, sweep) "
                  "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT study FROM runs WHERE uid = ?), ?)",
                  id, error);
        copy_rows(db, source, "SELECT activity, seconds FROM sweep_times WHERE sweep = ?", sweep,
                  "REPLACE INTO sweep_times(activity, seconds, sweep) VALUES (?, ?, ?)", id, error);
    }
}

static int earliest_first(const void *a, const void *b) {
    return strcmp(((const struct source_run *)a)->order, ((const struct source_run *)b)->order);
}

bool db_merge(struct db *db, struct db *const *sources, size_t count, struct merged *merged,
              struct error *error) {
    const char *list = "SELECT id, study, uid, started_at || uid || (finished_at IS NULL) FROM runs";
    struct source_run *runs = NULL;
    size_t run_count = 0;
    *merged = (struct merged){0};
    /* A source that is still being written is read as it stood at one moment. */
    for (size_t i = 0; i < count && db_execute(sources[i], "BEGIN", error); i++)
        for (sqlite3_stmt *rows = db_prepare(sources[i], error, list, ""); db_next(sources[i], rows, error);)
            *APPEND(runs, run_count) =
                (struct source_run){sources[i], sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, 1),
                                    db_column_text(rows, 2), db_column_text(rows, 3)};
    if (run_count)
        qsort(runs, run_count, sizeof *runs, earliest_first);
    if (!error->status && db_execute(db, "BEGIN IMMEDIATE", error)) {
        for (size_t i = 0; i < run_count && !error->status; i++)
            copy_run(db, &runs[i], merged, error);
        for (size_t i = 0; i < count; i++) {
            copy_successions(db, sources[i], error);
            copy_lifts(db, sources[i], error);
            copy_sweeps(db, sources[i], error);
        }
        db_end_transaction(db, error);
    }
    for (size_t i = 0; i < run_count; i++) {
        free(runs[i].uid);
        free(runs[i].order);
    }
    free(runs);
    return !error->status;
}
