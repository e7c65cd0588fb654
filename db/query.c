#include "db/query.h"

#include "db/statement.h"
#include "tuner/base/alloc.h"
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

/* Frees the builder. */
static json_t *select_built(struct db *db, sqlite3_str *builder, struct error *error) {
    char *sql = sqlite3_str_finish(builder);
    json_t *table = db_select(db, sql ? sql : "", error);
    sqlite3_free(sql);
    return table;
}

static void add_conditions(sqlite3_str *sql, const struct question *question) {
    if (question->run)
        sqlite3_str_appendf(sql, " AND run = %lld", (long long)question->run);
    if (question->since)
        sqlite3_str_appendf(sql, " AND measured_at >= %Q", question->since);
    if (question->before)
        sqlite3_str_appendf(sql, " AND measured_at < %Q", question->before);
    add_membership(sql, "status", &question->statuses);
    for (size_t i = 0; i < question->fields.count; i++)
        sqlite3_str_appendf(
            sql,
            " AND instr(lower(',' || replace(replace(policy, '\"', ','), '.', ',') || ','), lower(',' || "
            "replace(%Q, '.', ',') || ','))",
            question->fields.items[i]);
    if (question->where)
        sqlite3_str_appendf(sql, " AND (%s\n)", question->where);
}

static void add_workload_figure(sqlite3_str *sql, const struct question *question, const char *aggregate,
                                const char *name) {
    sqlite3_str_appendf(sql, ", (SELECT %s FROM measurements m WHERE m.trial = results.trial", aggregate);
    for (size_t i = 0; i < question->workloads.count; i++)
        sqlite3_str_appendf(sql, " AND instr(',' || workload || ',', ',' || %Q || ',')",
                            question->workloads.items[i]);
    sqlite3_str_appendf(sql, ") AS %s", name);
}

/* The first tiers are read in the order of an index, so that the best of a large study come at once. */
static json_t *select_tier(struct db *db, const struct question *question, int64_t study, const char *tier,
                           int64_t most, struct error *error) {
    bool is_narrow = question->workloads.count > 0;
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(sql, "SELECT trial, study, algorithm, type, offset_type, arch, origin, stage, "
                               "kind, status, score, score_low, "
                               "score_high, arithmetic_score, worst_speedup, policy, reason, run, gpu_name, "
                               "cccl_version, compiler, measured_at");
    if (is_narrow) {
        add_workload_figure(sql, question, "exp(avg(ln(speedup)))", "speedup_there");
        add_workload_figure(sql, question, "min(speedup)", "worst_there");
    }
    sqlite3_str_appendf(sql, " FROM results WHERE study = %lld AND %s", (long long)study, tier);
    if (question->stage)
        sqlite3_str_appendf(sql, " AND stage = %Q", question->stage);
    if (is_narrow || question->lowest_speedup > 0)
        sqlite3_str_appendf(sql, " AND %s >= %!.15g", is_narrow ? "worst_there" : "worst_speedup",
                            question->lowest_speedup);
    add_conditions(sql, question);
    sqlite3_str_appendf(sql, " ORDER BY %s DESC LIMIT %lld",
                        is_narrow && question->lowest_speedup == 0 ? "speedup_there" : "score",
                        (long long)most);
    return select_built(db, sql, error);
}

static bool has_baseline_alone(struct db *db, int64_t study, struct error *error) {
    const char *sql = "SELECT NOT EXISTS (SELECT 1 FROM trials WHERE study = ? AND stage <> 'baseline')";
    return db_integer(db, db_prepare(db, error, sql, "i", study), error) != 0;
}

json_t *db_top_results(struct db *db, const struct question *question, struct error *error) {
    static const char *const tiers[] = {
        "stage = 'confirm' AND +status = 'ok'",      "stage = 'search' AND +status = 'ok'",
        "stage = 'confirm' AND status <> 'ok'",      "stage = 'search' AND status <> 'ok'",
        "stage IN ('guard', 'audit', 'rdc', 'ptx')", "stage = 'baseline'"};
    struct studies studies = {0};
    /* With no study the query still runs once, for its columns and for any mistake in `where`. */
    json_t *table = select_tier(db, question, -1, tiers[0], 0, error);
    db_load_studies(db, &question->filter, &studies, error);
    for (size_t i = 0; i < studies.count; i++) {
        json_t *rows = json_object_get(table, "rows");
        const int64_t most = question->top < ALL_ROWS ? question->top + 1 : ALL_ROWS;
        int64_t left = most;
        for (size_t tier = 0; tier < COUNT_OF(tiers) && left > 0 && !error->status; tier++) {
            if (tier + 1 == COUNT_OF(tiers) && !question->stage &&
                !has_baseline_alone(db, studies.items[i].id, error))
                break;
            json_t *part = select_tier(db, question, studies.items[i].id, tiers[tier], left, error);
            json_array_extend(rows, json_object_get(part, "rows"));
            left -= (int64_t)json_array_size(json_object_get(part, "rows"));
            json_decref(part);
        }
        if (!left) {
            json_array_remove(rows, json_array_size(rows) - 1);
            json_object_set_new(table, "is_cut", json_true());
        }
    }
    studies_free(&studies);
    if (!error->status)
        return table;
    json_decref(table);
    return NULL;
}

json_t *db_winners(struct db *db, const struct question *question, const struct ids *eligible,
                   struct error *error) {
    const struct question dates = {
        .since = question->since, .before = question->before, .run = question->run};
    struct question of_winner = *question;
    of_winner.since = NULL; /* A winner from before may still be the best. */
    char *studies = filter_condition(&question->filter);
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(
        sql, "SELECT s.id AS study, s.algorithm, s.type, s.offset_type, 'sm_' || s.arch AS arch, s.origin, "
             "s.gpu_name, s.cccl_version, s.compiler,"
             " (SELECT min(measured_at) FROM trials WHERE study = s.id AND stage = 'confirm'");
    add_conditions(sql, &dates);
    sqlite3_str_appendf(
        sql,
        ") AS confirmed_at, t.id AS trial, t.score, t.worst_speedup, t.policy, s.default_policy,"
        " CASE t.kind WHEN 'dispatch' THEN 'function' WHEN 'policy' THEN 'policy' ELSE 'default' END AS kind"
        " FROM (SELECT * FROM studies WHERE %s) s LEFT JOIN trials t ON t.id = (SELECT trial FROM results r"
        "  WHERE study = s.id AND stage = 'confirm' AND NOT instr(policy, 'grid_constant') AND trial IN (",
        studies);
    for (size_t i = 0; i < eligible->count; i++)
        sqlite3_str_appendf(sql, "%s%lld", i ? ", " : "", (long long)eligible->items[i]);
    sqlite3_str_appendall(sql, ")");
    add_conditions(sql, &of_winner);
    sqlite3_str_appendf(
        sql,
        " ORDER BY score DESC LIMIT 1) WHERE confirmed_at IS NOT NULL AND (t.id IS NOT NULL OR %d)"
        " ORDER BY s.algorithm, s.type, s.offset_type, s.arch, s.gpu_name, s.origin, confirmed_at, s.id",
        !question->fields.count && !question->statuses.count && !question->where);
    free(studies);
    return select_built(db, sql, error);
}

json_t *db_coverage(struct db *db, const struct filter *filter, struct error *error) {
    char *studies = filter_condition(filter);
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(
        sql,
        "SELECT s.id AS study, algorithm, type, offset_type, 'sm_' || arch AS arch, origin, gpu_name, "
        "cccl_version, compiler,"
        " count(DISTINCT policy) FILTER (WHERE stage = 'search') AS searched,"
        " count(DISTINCT policy) FILTER (WHERE stage = 'search' AND status = 'ok') AS timed_everywhere,"
        " count(DISTINCT policy) FILTER (WHERE status IN ('compile_error', 'launch_error')) AS unusable,"
        " count(DISTINCT policy) FILTER (WHERE status IN ('wrong', 'fault', 'hang', 'unsafe')) AS rejected,"
        " count(DISTINCT policy) FILTER (WHERE stage = 'confirm' AND status = 'ok') AS confirmed"
        " FROM (SELECT * FROM studies WHERE %s) s LEFT JOIN trials t ON t.study = s.id GROUP BY s.id"
        " ORDER BY algorithm, type, offset_type, s.arch, s.id",
        studies);
    free(studies);
    return select_built(db, sql, error);
}

/* A sweep's targets have no GPU or CCCL of their own. */
static char *target_condition(const struct filter *filter) {
    return filter_condition(&(struct filter){filter->algorithms, filter->types, filter->offset_type,
                                             filter->archs, filter->arch_count, .origin = filter->origin});
}

json_t *db_unreached_targets(struct db *db, const struct filter *filter, struct error *error) {
    char *targets = target_condition(filter);
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(
        sql,
        "SELECT algorithm, type, offset_type, 'sm_' || arch AS arch, t.state, max(updated_at) AS updated_at"
        " FROM (SELECT * FROM sweep_targets WHERE %s AND %d) t JOIN sweeps s ON s.id = t.sweep"
        " WHERE (algorithm, type, offset_type, t.arch) NOT IN"
        "  (SELECT algorithm, type, offset_type, arch FROM studies WHERE origin <> 'imported')"
        " GROUP BY algorithm, type, offset_type, t.arch",
        targets, !filter->study && !filter->gpu);
    free(targets);
    return select_built(db, sql, error);
}

json_t *db_sweeps(struct db *db, const struct question *question, struct error *error) {
    char *targets = target_condition(&question->filter);
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(
        sql,
        "SELECT s.id AS sweep, replace(s.state, 'running', 'running or killed') AS sweep_state, host, "
        "arguments,"
        " started_at, updated_at, spent_seconds, algorithm, type, offset_type, 'sm_' || arch AS arch, origin,"
        " study, t.state, candidates, search_seconds, searched_score, confirmed_score, reason"
        " FROM sweeps s JOIN (SELECT * FROM sweep_targets WHERE %s) t ON t.sweep = s.id"
        " WHERE updated_at >= %Q AND (%Q IS NULL OR started_at < %Q) ORDER BY started_at, s.id, position",
        targets, question->since ? question->since : "", question->before, question->before);
    free(targets);
    return select_built(db, sql, error);
}

json_t *db_trial(struct db *db, int64_t trial, struct error *error) {
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(sql, "SELECT * FROM all_results WHERE trial = %lld", (long long)trial);
    return select_built(db, sql, error);
}

json_t *db_trial_timings(struct db *db, int64_t trial, struct error *error) {
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(sql,
                        "SELECT workload, seconds, default_seconds, speedup, low, high, sample_count, "
                        "temp_bytes FROM all_timings WHERE trial = %lld",
                        (long long)trial);
    return select_built(db, sql, error);
}
