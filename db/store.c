/* Writing results. */
#include "db/statement.h"
#include "tuner/base/hash.h"

#include <stdlib.h>
#include <time.h>

bool db_find_or_add_study(struct db *db, struct study *study, struct error *error) {
    sqlite3_stmt *insert = db_prepare_insert(db, "INSERT OR IGNORE INTO studies(", "", study_columns, error);
    bind_record(insert, 1, study_columns, study);
    db_complete(db, insert, error);
    sqlite3_stmt *rows = db_prepare(
        db, error,
        "SELECT id FROM studies WHERE (algorithm, type, offset_type, operator, arch, origin, axes, gpu_uuid, "
        "driver, compiler, cccl_hash, adapter_hash, default_policy) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?)",
        "ttttitttttttt", study->algorithm, study->type, study->offset_type, study->operation, study->arch,
        origin_names[study->origin], study->axes, study->gpu_uuid, study->driver, study->compiler,
        study->cccl_hash, study->adapter_hash, study->default_policy);
    while (db_next(db, rows, error))
        study->id = sqlite3_column_int64(rows, 0);
    return !error->status;
}

bool db_begin_run(struct db *db, struct study *study, struct run *run, struct error *error) {
    struct hash space = {0};
    hash_add(&space, run->space_text);
    if (!db_execute(db, "BEGIN IMMEDIATE", error))
        return false;
    db_find_or_add_study(db, study, error);
    run->study = study->id;
    db_complete(
        db,
        db_prepare(db, error, "INSERT OR IGNORE INTO spaces VALUES (?, ?)", "tt", space.hex, run->space_text),
        error);
    db_complete(
        db,
        db_prepare(
            db, error,
            "INSERT INTO runs(uid, study, command, arguments, version, space, strategy, seed, weights, "
            "started_at) VALUES (coalesce(?, lower(hex(randomblob(16)))), ?, ?, ?, ?, ?, ?, ?, ?, " SQL_NOW
            ")",
            "titttttit", run->uid, run->study, run->command, run->arguments, CUBTUNE_VERSION, space.hex,
            run->strategy, run->seed, run->weights),
        error);
    run->id = sqlite3_last_insert_rowid(db->handle);
    return db_end_transaction(db, error);
}

bool db_finish_run(struct db *db, const struct run *run, struct error *error) {
    const char *sql =
        "UPDATE runs SET finished_at = " SQL_NOW ", search_seconds = ?, candidates = ? WHERE id = ?";
    return db_complete(db, db_prepare(db, error, sql, "rii", run->search_seconds, run->candidates, run->id),
                       error);
}

static char *current_time(void) {
    char text[32];
    time_t seconds = time(NULL);
    struct tm parts;
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &parts));
    return xformat("%s", text);
}

/* Only the newest trials need a row, since the rest come before those. A replayed trial was not measured when
 * it was stored, so its recorded time has a say. */
static void add_successions(struct db *db, int64_t study, const struct trial *trial, struct error *error) {
    const char *sql = "INSERT INTO successions SELECT ?2, id FROM trials t WHERE study IN " SQL_TARGET_STUDIES
                      " AND stage IN " SQL_EVIDENCE_STAGES
                      " AND id <> ?2 AND CASE (SELECT origin FROM studies WHERE id = ?1)"
                      " WHEN 'measured' THEN NOT EXISTS (SELECT 1 FROM successions WHERE earlier = t.id)"
                      " ELSE policy = ?3 AND measured_at < ?4 AND (SELECT origin FROM studies WHERE id = "
                      "t.study) = 'replayed' END";
    db_complete(db, db_prepare(db, error, sql, "iitt", study, trial->id, trial->policy, trial->measured_at),
                error);
}

bool db_add_trial(struct db *db, const struct run *run, struct trial *trial, struct error *error) {
    if (!trial->measured_at)
        trial->measured_at = current_time();
    if (!db_execute(db, "BEGIN IMMEDIATE", error))
        return false;
    sqlite3_stmt *insert =
        db_prepare_insert(db, "INSERT INTO trials(study, run, ", "?, ?, ", trial_columns, error);
    sqlite3_bind_int64(insert, 1, run->study);
    sqlite3_bind_int64(insert, 2, run->id);
    bind_record(insert, 3, trial_columns, trial);
    db_complete(db, insert, error);
    trial->id = sqlite3_last_insert_rowid(db->handle);

    insert = db_prepare_insert(db, "INSERT INTO measurements(trial, ", "?, ", measurement_columns, error);
    for (size_t i = 0; i < trial->measurement_count && !error->status; i++) {
        sqlite3_bind_int64(insert, 1, trial->id);
        bind_record(insert, 2, measurement_columns, &trial->measurements[i]);
        if (sqlite3_step(insert) != SQLITE_DONE)
            db_fail(db, error);
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    if (trial->stage >= STAGE_CONFIRM)
        add_successions(db, run->study, trial, error);
    return db_end_transaction(db, error);
}
