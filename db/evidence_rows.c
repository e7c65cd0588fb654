#include "db/evidence_rows.h"

#include "db/statement.h"
#include "tuner/base/alloc.h"

#include <stdlib.h>
#include <string.h>

/* The first, if merges have brought several. */
#define JOIN_LIFT(column)                                                                                    \
    " LEFT JOIN (SELECT " column " AS lifted, reason AS lift_reason, min(lifted_at || reason), lifted_at"    \
    " FROM lifts GROUP BY 1) ON lifted = id"

static struct lift read_lift(sqlite3_stmt *row, int first) {
    return sqlite3_column_type(row, first) == SQLITE_NULL
               ? (struct lift){0}
               : (struct lift){db_column_text(row, first), db_column_text(row, first + 1)};
}

static void load_studies(struct db *db, const struct study *study, struct studies *studies,
                         struct error *error) {
    int arch = (int)study->arch;
    char *algorithm = study->algorithm;
    char *type = study->type;
    const struct filter filter = {
        {&algorithm, 1}, {&type, 1}, .offset_type = study->offset_type, .archs = &arch, .arch_count = 1};
    struct studies all = {0};
    db_load_studies(db, &filter, &all, error);
    for (struct study *other = all.items; !error->status && other < all.items + all.count; other++)
        if (other->origin != ORIGIN_IMPORTED && strcmp(other->type, study->type) == 0 &&
            strcmp(other->operation, study->operation) == 0)
            *APPEND(studies->items, studies->count) = study_copy(other);
    studies_free(&all);
}

static void load_trials(struct db *db, int64_t study, enum detail detail, struct evidence_rows *rows,
                        struct error *error) {
    char *names = column_list(trial_columns, false);
    char *sql = xformat(
        "WITH s AS " SQL_TARGET_STUDIES
        " SELECT id, %s, stage = 'confirm', study, (SELECT started_at || uid FROM runs WHERE id = t.run),"
        "  (SELECT command = 'tune' FROM runs WHERE id = t.run), lift_reason, lifted_at"
        " FROM trials t" JOIN_LIFT(
            "trial") " WHERE id IN ("
                     "  SELECT id FROM trials WHERE study IN s AND stage IN " SQL_EVIDENCE_STAGES
                     "  UNION SELECT id FROM trials WHERE study IN s AND status IN ('wrong', 'fault', "
                     "'hang', 'unsafe')"
                     "  UNION SELECT trial FROM lifts WHERE (SELECT study FROM trials WHERE id = trial) IN s"
                     "  UNION SELECT id FROM trials WHERE study IN s AND +stage = 'search'"
                     "    AND policy IN (SELECT policy FROM trials WHERE study IN s AND stage = 'confirm')) "
                     "ORDER BY id",
        names);
    sqlite3_stmt *measurements = db_prepare_measurements(db, error);
    for (sqlite3_stmt *found = db_prepare(db, error, sql, "i", study); db_next(db, found, error);) {
        const int extra = sqlite3_column_count(found) - 6;
        struct trial_row *row = APPEND(rows->trials, rows->trial_count);
        db_read_trial(db, found, measurements, sqlite3_column_int(found, extra) ? detail : WITHOUT_SAMPLES,
                      &row->trial, error);
        row->study = sqlite3_column_int64(found, extra + 1);
        row->run = db_column_text(found, extra + 2);
        row->is_tuned = sqlite3_column_int(found, extra + 3);
        row->lift = read_lift(found, extra + 4);
    }
    sqlite3_finalize(measurements);
    free(sql);
    free(names);
}

static void load_successions(struct db *db, int64_t study, struct successions *successions,
                             struct error *error) {
    const char *sql = "SELECT later, earlier FROM successions WHERE later IN (SELECT id FROM trials"
                      " WHERE study IN " SQL_TARGET_STUDIES " AND stage IN " SQL_EVIDENCE_STAGES
                      ") ORDER BY later, earlier";
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, "i", study); db_next(db, rows, error);)
        *APPEND(successions->items, successions->count) =
            (struct succession){sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, 1)};
}

/* Version 1 stored an acceptance of no policy where the default was kept. */
static void load_acceptances(struct db *db, int64_t study, struct acceptances *acceptances,
                             struct error *error) {
    const char *sql =
        "SELECT id, study, policy, max_regression, reason, accepted_at, lift_reason, lifted_at"
        " FROM acceptances" JOIN_LIFT("acceptance") " WHERE study IN " SQL_TARGET_STUDIES
                                                    " AND policy <> '' ORDER BY accepted_at, reason, policy";
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, "i", study); db_next(db, rows, error);)
        *APPEND(acceptances->items, acceptances->count) = (struct acceptance){sqlite3_column_int64(rows, 0),
                                                                              sqlite3_column_int64(rows, 1),
                                                                              db_column_text(rows, 2),
                                                                              db_column_real(rows, 3),
                                                                              db_column_text(rows, 4),
                                                                              db_column_text(rows, 5),
                                                                              read_lift(rows, 6)};
}

bool db_load_evidence(struct db *db, const struct study *study, enum detail detail,
                      struct evidence_rows *rows, struct error *error) {
    *rows = (struct evidence_rows){0};
    if (error->status || !db_execute(db, "BEGIN", error))
        return false;
    load_studies(db, study, &rows->studies, error);
    load_trials(db, study->id, detail, rows, error);
    load_successions(db, study->id, &rows->successions, error);
    load_acceptances(db, study->id, &rows->acceptances, error);
    return db_end_transaction(db, error);
}

static void lift_free(struct lift *lift) {
    free(lift->reason);
    free(lift->lifted_at);
}

void acceptances_free(struct acceptances *acceptances) {
    for (struct acceptance *item = acceptances->items; item < acceptances->items + acceptances->count;
         item++) {
        free(item->policy);
        free(item->reason);
        free(item->accepted_at);
        lift_free(&item->lift);
    }
    free(acceptances->items);
    *acceptances = (struct acceptances){0};
}

void evidence_rows_free(struct evidence_rows *rows) {
    for (struct trial_row *row = rows->trials; row < rows->trials + rows->trial_count; row++) {
        trial_free(&row->trial);
        free(row->run);
        lift_free(&row->lift);
    }
    free(rows->trials);
    studies_free(&rows->studies);
    free(rows->successions.items);
    acceptances_free(&rows->acceptances);
    *rows = (struct evidence_rows){0};
}

/* `what` is "trial" or "acceptance". False, with no error, if it was lifted already or is missing. */
static bool lift_one(struct db *db, const char *what, int64_t id, const char *reason, struct error *error) {
    char *sql = xformat("INSERT INTO lifts(%s, reason, lifted_at) SELECT id, ?2, %s FROM %ss WHERE id = ?1 "
                        "AND NOT EXISTS (SELECT 1 FROM lifts WHERE %s = ?1)",
                        what, SQL_NOW, what, what);
    bool ok = db_complete(db, db_prepare(db, error, sql, "it", id, reason), error);
    free(sql);
    return ok && sqlite3_changes(db->handle);
}

bool db_accept(struct db *db, const struct acceptances *added, const struct ids *replaced,
               struct error *error) {
    const char *sql = "INSERT INTO acceptances(study, policy, max_regression, reason, accepted_at) "
                      "VALUES (?, ?, ?, ?, " SQL_NOW ")";
    if (!db_execute(db, "BEGIN IMMEDIATE", error))
        return false;
    for (size_t i = 0; i < replaced->count; i++)
        lift_one(db, "acceptance", replaced->items[i], "replaced by a later acceptance", error);
    for (const struct acceptance *item = added->items; item < added->items + added->count; item++)
        db_complete(
            db,
            db_prepare(db, error, sql, "itrt", item->study, item->policy, item->max_regression, item->reason),
            error);
    return db_end_transaction(db, error);
}

static void lift_all(struct db *db, const char *what, const struct ids *ids, const char *reason,
                     struct error *error) {
    for (size_t i = 0; i < ids->count; i++)
        if (!lift_one(db, what, ids->items[i], reason, error))
            error_set(error, EXIT_BAD_INPUT,
                      "%s has no %s %lld, or it is lifted already; `cubtune evidence` lists them", db->path,
                      what, (long long)ids->items[i]);
}

bool db_lift(struct db *db, const struct ids *trials, const struct ids *acceptances, const char *reason,
             struct error *error) {
    if (!db_execute(db, "BEGIN IMMEDIATE", error))
        return false;
    lift_all(db, "trial", trials, reason, error);
    lift_all(db, "acceptance", acceptances, reason, error);
    return db_end_transaction(db, error);
}
