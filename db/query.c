/* Tables for `cubtune query`. */
#include "db/statement.h"
#include "tuner/base/process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int allow_reading_only(void *state, int action, const char *a, const char *b, const char *c,
                              const char *d) {
    (void)state, (void)a, (void)b, (void)c, (void)d;
    bool reads = action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_FUNCTION ||
                 action == SQLITE_RECURSIVE;
    /* Table-valued functions such as json_each declare themselves by an update that is never run. */
    return reads || (action == SQLITE_UPDATE && strcmp(a, "sqlite_master") == 0) ? SQLITE_OK : SQLITE_DENY;
}

static json_t *column_value(sqlite3_stmt *rows, int index) {
    struct text hex = {0};
    switch (sqlite3_column_type(rows, index)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(rows, index));
    case SQLITE_FLOAT:
        return isfinite(sqlite3_column_double(rows, index)) ? json_real(sqlite3_column_double(rows, index))
                                                            : json_null();
    case SQLITE_TEXT:
        return json_text((const char *)sqlite3_column_text(rows, index));
    case SQLITE_BLOB:
        for (int i = 0; i < sqlite3_column_bytes(rows, index); i++)
            text_addf(&hex, "%02x", ((const unsigned char *)sqlite3_column_blob(rows, index))[i]);
        json_t *value = json_text(hex.data);
        free(hex.data);
        return value;
    default:
        return json_null();
    }
}

/* A repeated name gets a number, so that no column is lost in a JSON object. */
static json_t *column_names(sqlite3_stmt *rows) {
    json_t *names = json_array();
    struct strings taken = {0};
    for (int i = 0; i < sqlite3_column_count(rows); i++) {
        char *name = xformat("%s", sqlite3_column_name(rows, i));
        for (int number = 2; strings_contain(&taken, name); number++) {
            free(name);
            name = xformat("%s_%d", sqlite3_column_name(rows, i), number);
        }
        json_array_append_new(names, json_text(name));
        strings_add_owned(&taken, name);
    }
    strings_free(&taken);
    return names;
}

json_t *db_select(struct db *db, const char *sql, struct error *error) {
    sqlite3_stmt *rows = NULL;
    const char *rest = "";
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DQS_DML, 0, NULL); /* A misspelt "name" is no string. */
    sqlite3_set_authorizer(db->handle, allow_reading_only, NULL);
    int code = sqlite3_prepare_v2(db->handle, sql, -1, &rows, &rest);
    if (code != SQLITE_OK && code != SQLITE_AUTH)
        error_set(error, EXIT_BAD_INPUT, "in the query: %s", sqlite3_errmsg(db->handle));
    else if (!rows || !sqlite3_stmt_readonly(rows) || rest[strspn(rest, " \t\r\n;")])
        error_set(error, EXIT_BAD_INPUT, "a query must be one SELECT statement");
    json_t *names = column_names(rows);
    json_t *table = json_pack("{s:o, s:[]}", "columns", names, "rows");
    while (db_next(db, rows, error)) {
        json_t *row = json_object();
        for (size_t i = 0; i < json_array_size(names); i++)
            json_object_set_new(row, json_string_value(json_array_get(names, i)), column_value(rows, (int)i));
        json_array_append_new(json_object_get(table, "rows"), row);
    }
    sqlite3_set_authorizer(db->handle, NULL, NULL);
    if (!error->status)
        return table;
    json_decref(table);
    return NULL;
}

json_t *db_top_results(struct db *db, const struct filter *filter, const char *where, int64_t top,
                       struct error *error) {
    struct studies studies = {0};
    json_t *table = NULL;
    db_load_studies(db, filter, false, &studies, error);
    /* With no study the query still runs once, for its columns and for any mistake in `where`. */
    for (size_t i = 0; !error->status && (i == 0 || i < studies.count); i++) {
        char *sql =
            xformat("SELECT trial, study, algorithm, type, offset_type, arch, origin, stage, kind, status, "
                    "score, score_low, score_high, arithmetic_score, worst_speedup, policy, reason "
                    "FROM results WHERE study = %lld AND stage <> 'baseline' AND (%s\n) "
                    "ORDER BY status = 'ok' DESC, stage = 'confirm' DESC, score DESC, trial LIMIT %lld",
                    studies.count ? (long long)studies.items[i].id : -1, where ? where : "1", (long long)top);
        json_t *part = db_select(db, sql, error);
        free(sql);
        if (table) {
            json_array_extend(json_object_get(table, "rows"), json_object_get(part, "rows"));
            json_decref(part);
        } else {
            table = part;
        }
    }
    studies_free(&studies);
    if (!error->status)
        return table;
    json_decref(table);
    return NULL;
}
