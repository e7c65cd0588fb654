/* Opening, recognising and migrating a database. */
#include "db/from_recording.h"
#include "db/recording.h"
#include "db/schema.h"
#include "db/statement.h"
#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"

#include <stdlib.h>

enum { LOCK_WAIT_MS = 30000 };

/* Zero for an empty file. One statement reads it all, since another process may be creating the schema. */
static size_t read_version(struct db *db, struct error *error) {
    const char *sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                      " FROM pragma_application_id, pragma_user_version";
    int64_t application = 0;
    int64_t version = 0;
    bool is_empty = true;
    for (sqlite3_stmt *row = db_prepare(db, error, sql, ""); db_next(db, row, error);) {
        application = sqlite3_column_int64(row, 0);
        version = sqlite3_column_int64(row, 1);
        is_empty = !sqlite3_column_int64(row, 2) && !application && !version;
    }
    if (!is_empty && (application != APPLICATION_ID || version < 1))
        error_set(error, EXIT_BAD_INPUT, "%s: this database was not made by cubtune", db->path);
    else if (version > (int64_t)migration_count)
        error_set(error, EXIT_BAD_INPUT,
                  "%s: its schema is version %lld, and this cubtune knows up to %zu; upgrade", db->path,
                  (long long)version, migration_count);
    return (size_t)version;
}

static bool migrate(struct db *db, struct error *error) {
    if (!db_execute(db, "BEGIN IMMEDIATE", error))
        return false;
    /* Read again: another process may have come first. */
    for (size_t version = read_version(db, error); !error->status && version < migration_count; version++) {
        char *stamp =
            xformat("PRAGMA application_id = %d; PRAGMA user_version = %zu", APPLICATION_ID, version + 1);
        if (db_execute(db, migrations[version], error))
            db_execute(db, stamp, error);
        free(stamp);
    }
    return db_end_transaction(db, error);
}

/* A reader leaves an older file as it is, and migrates a private copy. */
static bool switch_to_copy(struct db *db, struct error *error) {
    sqlite3 *copy = NULL;
    sqlite3_open("", &copy);
    sqlite3_backup *backup = sqlite3_backup_init(copy, "main", db->handle, "main");
    bool ok = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    sqlite3_backup_finish(backup);
    sqlite3_close(db->handle);
    db->handle = copy;
    return ok || db_fail(db, error);
}

/* SQLite does not wait for the lock that this change needs when another process is making it too. */
static bool use_write_ahead_log(struct db *db, struct error *error) {
    const double deadline = now() + LOCK_WAIT_MS / 1e3;
    int code = SQLITE_OK;
    while ((code = sqlite3_exec(db->handle, "PRAGMA journal_mode = WAL", NULL, NULL, NULL)) == SQLITE_BUSY &&
           now() < deadline)
        sqlite3_sleep(10);
    return code == SQLITE_OK || db_fail(db, error);
}

static bool prepare(struct db *db, enum db_access access, struct error *error) {
    sqlite3_busy_timeout(db->handle, LOCK_WAIT_MS);
    size_t version = read_version(db, error);
    if (error->status)
        return false;
    if (access >= DB_WRITE && sqlite3_db_readonly(db->handle, "main"))
        return FAIL(error, EXIT_ENVIRONMENT, "%s: the database is read-only", db->path);
    if (version < migration_count &&
        !((access >= DB_WRITE || switch_to_copy(db, error)) && migrate(db, error)))
        return false;
    if (access < DB_WRITE)
        return db_execute(db, "PRAGMA query_only = ON; PRAGMA trusted_schema = OFF", error);
    return use_write_ahead_log(db, error) &&
           db_execute(db, "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON", error);
}

bool db_connect(struct db *db, int flags, struct error *error) {
    /* Before the first connection only. Otherwise every subquery would clear 80 KB, and every allocation be
     * counted. */
    sqlite3_config(SQLITE_CONFIG_PAGECACHE, NULL, 0, 0);
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    /* Keeps names such as ":memory:" and "file:x" from meaning anything but a file. */
    char *plain = xformat("%s%s", db->path[0] == '/' ? "" : "./", db->path);
    /* Only one thread runs at a time, and a lock for each value that is read would slow a report. */
    int code = sqlite3_open_v2(plain, &db->handle, flags | SQLITE_OPEN_NOMUTEX, NULL);
    free(plain);
    return code == SQLITE_OK || db_fail(db, error);
}

/* It is read into a private database, which goes when it is closed. */
static bool open_recording(struct db *db, enum db_access access, struct error *error) {
    if (access >= DB_WRITE)
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s is a recording, which can only be read; `cubtune merge` copies it into a database",
                    db->path);
    return (sqlite3_open("", &db->handle) == SQLITE_OK || db_fail(db, error)) && migrate(db, error) &&
           db_fill_from_recording(db, db->path, error) && prepare(db, access, error);
}

struct db *db_open(const char *path, enum db_access access, struct error *error) {
    if (access != DB_CREATE && !file_exists(path)) {
        error_set(error, EXIT_BAD_INPUT,
                  "%s: no such database; `cubtune tune` makes one, and --db names another", path);
        return NULL;
    }
    struct db *db = xcalloc(1, sizeof *db);
    db->path = xstrdup(path);
    /* Readers open for writing where they may, so that they can recover the log of a killed run. */
    int flags = access == DB_UNTOUCHED ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
    flags |= access == DB_CREATE ? SQLITE_OPEN_CREATE : 0;
    if (is_recording(path) ? open_recording(db, access, error)
                           : db_connect(db, flags, error) && prepare(db, access, error)) {
        db->is_writer = access >= DB_WRITE;
        return db;
    }
    db_close(db);
    return NULL;
}

void db_close(struct db *db) {
    if (!db)
        return;
    if (db->is_writer) {
        /* The last writer leaves one plain file, which opens in a read-only folder too. */
        sqlite3_busy_timeout(db->handle, 0);
        sqlite3_exec(db->handle, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
    }
    sqlite3_close(db->handle);
    free(db->path);
    free(db);
}
