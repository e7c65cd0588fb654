#include "db/statement.h"

#include "tuner/base/alloc.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "samples are stored as little-endian float32");

bool db_fail(struct db *db, struct error *error) {
    int code = sqlite3_errcode(db->handle);
    bool is_input =
        code == SQLITE_NOTADB || code == SQLITE_CORRUPT || code == SQLITE_CANTOPEN || code == SQLITE_ERROR;
    const char *remedy = "";
    if (code == SQLITE_BUSY)
        remedy = "; another program holds it, and nothing has been changed";
    else if (code == SQLITE_FULL || code == SQLITE_IOERR)
        remedy = "; what was stored before is safe, so see that the disk has room and run this again";
    else if (code == SQLITE_CORRUPT)
        remedy = "; it is damaged or cut short, and cubtune has left it as it is. sqlite3's .recover may "
                 "save most of it";
    return FAIL(error, is_input ? EXIT_BAD_INPUT : EXIT_ENVIRONMENT, "%s: %s%s", db->path,
                sqlite3_errmsg(db->handle), remedy);
}

sqlite3_stmt *db_prepare(struct db *db, struct error *error, const char *sql, const char *types, ...) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db->handle, sql, -1, &statement, NULL) != SQLITE_OK) {
        db_fail(db, error);
        return NULL;
    }
    va_list values;
    va_start(values, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 't')
            sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1, SQLITE_TRANSIENT);
        else if (types[i] == 'i')
            sqlite3_bind_int64(statement, i + 1, va_arg(values, int64_t));
        else
            sqlite3_bind_double(statement, i + 1, va_arg(values, double));
    }
    va_end(values);
    return statement;
}

bool db_next(struct db *db, sqlite3_stmt *statement, struct error *error) {
    if (!statement)
        return false;
    int code = error->status ? SQLITE_DONE : sqlite3_step(statement);
    if (code == SQLITE_ROW)
        return true;
    if (code != SQLITE_DONE)
        db_fail(db, error);
    sqlite3_finalize(statement);
    return false;
}

bool db_complete(struct db *db, sqlite3_stmt *statement, struct error *error) {
    while (db_next(db, statement, error))
        continue;
    return !error->status;
}

int64_t db_integer(struct db *db, sqlite3_stmt *statement, struct error *error) {
    int64_t value = 0;
    while (db_next(db, statement, error))
        value = sqlite3_column_int64(statement, 0);
    return value;
}

char *db_column_text(sqlite3_stmt *statement, int index) {
    const unsigned char *text = sqlite3_column_text(statement, index);
    return xstrdup(text ? (const char *)text : "");
}

double db_column_real(sqlite3_stmt *statement, int index) {
    return sqlite3_column_type(statement, index) == SQLITE_NULL ? NAN
                                                                : sqlite3_column_double(statement, index);
}

bool db_execute(struct db *db, const char *sql, struct error *error) {
    return sqlite3_exec(db->handle, sql, NULL, NULL, NULL) == SQLITE_OK || db_fail(db, error);
}

bool db_end_transaction(struct db *db, struct error *error) {
    if (!error->status && db_execute(db, "COMMIT", error))
        return true;
    sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

char *column_list(const struct column *columns, bool as_placeholders) {
    struct text list = {0};
    for (const struct column *column = columns; column->name; column++) {
        text_separate(&list, ", ");
        text_add(&list, as_placeholders ? "?" : column->name);
    }
    return text_take(&list);
}

sqlite3_stmt *db_prepare_insert(struct db *db, const char *head, const char *key_placeholders,
                                const struct column *columns, struct error *error) {
    char *names = column_list(columns, false);
    char *placeholders = column_list(columns, true);
    char *sql = xformat("%s%s) VALUES (%s%s)", head, names, key_placeholders, placeholders);
    sqlite3_stmt *statement = db_prepare(db, error, sql, "");
    free(sql);
    free(placeholders);
    free(names);
    return statement;
}

/* SQLite stores a NaN or a null string as NULL. */
void bind_record(sqlite3_stmt *statement, int first, const struct column *columns, const void *record) {
    for (const struct column *column = columns; column->name; column++, first++) {
        if (column->type == COLUMN_TEXT) {
            sqlite3_bind_text(statement, first, FIELD(char *, record, column), -1, SQLITE_STATIC);
        } else if (column->type == COLUMN_INTEGER) {
            sqlite3_bind_int64(statement, first, FIELD(int64_t, record, column));
        } else if (column->type == COLUMN_REAL) {
            sqlite3_bind_double(statement, first, FIELD(double, record, column));
        } else if (column->type == COLUMN_ENUM) {
            sqlite3_bind_text(statement, first, column->names[FIELD(unsigned, record, column)], -1,
                              SQLITE_STATIC);
        } else {
            struct samples samples = FIELD(struct samples, record, column);
            sqlite3_bind_blob64(statement, first, samples.items, samples.count * sizeof(float),
                                SQLITE_STATIC);
        }
    }
}

static struct samples read_samples(sqlite3_stmt *statement, int index) {
    const void *blob = sqlite3_column_blob(statement, index);
    size_t count = blob ? (size_t)sqlite3_column_bytes(statement, index) / sizeof(float) : 0;
    struct samples samples = {xcalloc(count, sizeof(float)), count};
    if (count)
        memcpy(samples.items, blob, count * sizeof(float));
    return samples;
}

bool read_record(sqlite3_stmt *statement, int first, const struct column *columns, void *record,
                 enum detail detail) {
    bool ok = true;
    for (const struct column *column = columns; column->name; column++, first++) {
        if (column->type == COLUMN_TEXT && sqlite3_column_type(statement, first) != SQLITE_NULL)
            FIELD(char *, record, column) = xstrdup((const char *)sqlite3_column_text(statement, first));
        else if (column->type == COLUMN_INTEGER)
            FIELD(int64_t, record, column) = sqlite3_column_int64(statement, first);
        else if (column->type == COLUMN_REAL)
            FIELD(double, record, column) = db_column_real(statement, first);
        else if (column->type == COLUMN_ENUM)
            ok &= column_set_enum(column, record, (const char *)sqlite3_column_text(statement, first));
        else if (column->type == COLUMN_SAMPLES && detail == WITH_SAMPLES)
            FIELD(struct samples, record, column) = read_samples(statement, first);
    }
    return ok;
}

void add_membership(sqlite3_str *sql, const char *column, const struct strings *values) {
    for (size_t i = 0; i < values->count; i++) {
        if (i == 0)
            sqlite3_str_appendf(sql, " AND %s IN (", column);
        sqlite3_str_appendf(sql, "%Q%s", values->items[i], i + 1 < values->count ? ", " : ")");
    }
}

char *filter_condition(const struct filter *filter) {
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(sql, "1");
    add_membership(sql, "algorithm", &filter->algorithms);
    for (size_t i = 0; i < filter->types.count; i++) /* A key matches all of its pairs. */
        sqlite3_str_appendf(sql, "%sinstr(type || '/', %Q || '/') = 1%s", i ? " OR " : " AND (",
                            filter->types.items[i], i + 1 < filter->types.count ? "" : ")");
    if (filter->gpu)
        sqlite3_str_appendf(sql, " AND (instr(lower(gpu_name), lower(%Q)) OR gpu_uuid = %Q)", filter->gpu,
                            filter->gpu);
    if (filter->cccl_version)
        sqlite3_str_appendf(sql,
                            " AND instr(replace(ltrim(cccl_version, 'v'), '-', '.') || '.', "
                            "replace(ltrim(%Q, 'v'), '-', '.') || '.') = 1",
                            filter->cccl_version);
    if (filter->cccl_hash)
        sqlite3_str_appendf(sql, " AND cccl_hash = %Q", filter->cccl_hash);
    if (filter->origin)
        sqlite3_str_appendf(sql, " AND origin = %Q", filter->origin);
    if (filter->study)
        sqlite3_str_appendf(sql, " AND id = %lld", (long long)filter->study);
    if (filter->offset_type)
        sqlite3_str_appendf(sql, " AND offset_type = %Q", filter->offset_type);
    for (size_t i = 0; i < filter->arch_count; i++)
        sqlite3_str_appendf(sql, "%s%d%s", i ? "" : " AND arch IN (", filter->archs[i],
                            i + 1 < filter->arch_count ? ", " : ")");
    char *built = sqlite3_str_finish(sql);
    char *condition = xstrdup(built ? built : "0");
    sqlite3_free(built);
    return condition;
}

void filter_free(struct filter *filter) {
    strings_free(&filter->algorithms);
    strings_free(&filter->types);
    free(filter->archs);
    *filter = (struct filter){0};
}
