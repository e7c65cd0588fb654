#include "db/cccl_bench.h"

#include "db/statement.h"
#include "tuner/base/alloc.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { KEY_COLUMNS = 4 };

struct reader {
    struct db db;
    bool (*visit)(void *state, const struct bench_variant *variant, struct error *error);
    void *state;
};

static bool is_axis(const char *column) {
    static const char *const others[] = {"ctk",     "cccl",   "gpu", "variant",
                                         "elapsed", "center", "bw",  "samples"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strcasecmp(column, others[i]) == 0)
            return false;
    return true;
}

static void add_row(json_t *rows, sqlite3_stmt *statement, const char *subbench) {
    json_t *axes = json_object();
    json_t *row = json_pack("{s:o}", "axes", axes);
    double seconds = db_column_real(statement, KEY_COLUMNS);
    if (strcmp(subbench, "base") != 0)
        json_setf(axes, "Benchmark", "%s", subbench);
    for (int i = KEY_COLUMNS + 1; i < sqlite3_column_count(statement); i++)
        if (is_axis(sqlite3_column_name(statement, i)))
            json_set_owned(axes, sqlite3_column_name(statement, i), db_column_text(statement, i));
    if (seconds > 0 && isfinite(seconds))
        json_object_set_new(row, "seconds", json_real(seconds));
    json_array_append_new(rows, row);
}

static void flush(const struct reader *reader, const char *benchmark, char *keys[KEY_COLUMNS], json_t *rows,
                  struct error *error) {
    if (json_array_size(rows) && !error->status)
        reader->visit(reader->state,
                      &(struct bench_variant){benchmark, keys[3], keys[2], keys[0], keys[1], rows}, error);
    json_array_clear(rows);
    for (int i = 0; i < KEY_COLUMNS; i++) {
        free(keys[i]);
        keys[i] = NULL;
    }
}

static void read_table(struct reader *reader, const char *benchmark, const char *subbench,
                       struct error *error) {
    char *sql = sqlite3_mprintf("SELECT ctk, cccl, gpu, variant, center, * FROM \"%w.%w\" ORDER BY ctk, "
                                "cccl, gpu, variant <> 'base', variant, rowid",
                                benchmark, subbench);
    char *keys[KEY_COLUMNS] = {0};
    json_t *rows = json_array();
    for (sqlite3_stmt *statement = db_prepare(&reader->db, error, sql, "");
         db_next(&reader->db, statement, error);) {
        char *next[KEY_COLUMNS];
        bool is_same = keys[0] != NULL;
        for (int i = 0; i < KEY_COLUMNS; i++) {
            next[i] = db_column_text(statement, i);
            is_same = is_same && strcmp(keys[i], next[i]) == 0;
        }
        if (!is_same)
            flush(reader, benchmark, keys, rows, error);
        for (int i = 0; i < KEY_COLUMNS; i++) {
            free(keys[i]);
            keys[i] = next[i];
        }
        add_row(rows, statement, subbench);
    }
    flush(reader, benchmark, keys, rows, error);
    json_decref(rows);
    sqlite3_free(sql);
}

bool cccl_bench_read(const char *path,
                     bool (*visit)(void *state, const struct bench_variant *variant, struct error *error),
                     void *state, struct error *error) {
    /* A benchmark that never ran is listed, and has no table. */
    const char *list = "SELECT algorithm, bench FROM subbenches JOIN sqlite_master ON type = 'table' AND "
                       "name = algorithm || '.' || bench ORDER BY 1, 2";
    struct reader reader = {{.path = xstrdup(path)}, visit, state};
    struct db *db = &reader.db;
    if (db_connect(db, SQLITE_OPEN_READONLY, error) &&
        db_execute(db, "PRAGMA trusted_schema = OFF; BEGIN", error) &&
        !db_integer(
            db,
            db_prepare(db, error,
                       "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name = 'subbenches'", ""),
            error))
        error_set(error, EXIT_BAD_INPUT,
                  "%s is no cccl_meta_bench.db; a database of cubtune's own is added with `cubtune merge`",
                  path);
    for (sqlite3_stmt *tables = error->status ? NULL : db_prepare(db, error, list, "");
         db_next(db, tables, error);) {
        char *names[] = {db_column_text(tables, 0), db_column_text(tables, 1)};
        read_table(&reader, names[0], names[1], error);
        free(names[0]);
        free(names[1]);
    }
    sqlite3_close(db->handle);
    free(db->path);
    return !error->status;
}
