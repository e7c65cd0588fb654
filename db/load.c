/* Reading results back. */
#include "db/statement.h"
#include "tuner/base/alloc.h"

#include <stdlib.h>

static void reject_record(struct db *db, const char *what, int64_t id, struct error *error) {
    error_set(error, EXIT_BAD_INPUT, "%s: %s %lld holds a value that cubtune never writes", db->path, what,
              (long long)id);
}

/* Studies are peers if these are equal. */
#define PEERAGE                                                                                              \
    "algorithm, type, offset_type, operator, arch, origin, axes, gpu_name, compiler, cccl_hash, "            \
    "adapter_hash"

#define PEERS                                                                                                \
    "(SELECT id FROM studies WHERE id = ?1 OR origin = 'measured' AND (" PEERAGE ") = (SELECT " PEERAGE      \
    " FROM studies WHERE id = ?1))"

bool db_load_studies(struct db *db, const struct filter *filter, bool current_only, struct studies *studies,
                     struct error *error) {
    char *names = column_list(study_columns, false);
    char *condition = filter_condition(filter);
    char *sql = xformat(
        "WITH facts AS (SELECT *,"
        "  EXISTS (SELECT 1 FROM trials WHERE study = s.id AND stage <> 'baseline') AS has_trials,"
        "  (SELECT max(started_at) FROM runs WHERE study = s.id AND command = 'tune') AS tuned_at,"
        "  (SELECT max(started_at) FROM runs WHERE study = s.id) AS run_at,"
        "  (SELECT max(iif(worst_speedup >= 1 / 1.03, score, 0)) FROM trials WHERE study = s.id AND stage = "
        "'confirm')"
        "    AS best FROM studies s WHERE %s),"
        "peers AS (SELECT *, max(tuned_at) OVER (PARTITION BY " PEERAGE ") AS peers_tuned_at FROM facts),"
        "ranked AS (SELECT *, row_number() OVER (PARTITION BY algorithm, type, offset_type, operator, arch"
        "  ORDER BY origin = 'imported', has_trials DESC, origin = 'measured' DESC, peers_tuned_at DESC, "
        "iif(tuned_at, best, "
        "NULL) DESC,"
        "    tuned_at DESC, run_at DESC, gpu_uuid) AS place FROM peers)"
        "SELECT id, %s FROM ranked WHERE place = 1 AND origin <> 'imported' OR NOT ? "
        "ORDER BY algorithm, substr(type, 1, 1) DESC, length(type), type, offset_type, arch, place",
        condition, names);
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, "i", (int64_t)current_only);
         db_next(db, rows, error);) {
        struct study *study = APPEND(studies->items, studies->count);
        study->id = sqlite3_column_int64(rows, 0);
        if (!read_record(rows, 1, study_columns, study, WITHOUT_SAMPLES))
            reject_record(db, "study", study->id, error);
    }
    free(sql);
    free(condition);
    free(names);
    return !error->status;
}

void studies_free(struct studies *studies) {
    for (size_t i = 0; i < studies->count; i++)
        study_free(&studies->items[i]);
    free(studies->items);
    *studies = (struct studies){0};
}

static void read_measurements(struct db *db, sqlite3_stmt *rows, struct trial *trial, enum detail detail,
                              struct error *error) {
    int code = 0;
    sqlite3_bind_int64(rows, 1, trial->id);
    while ((code = sqlite3_step(rows)) == SQLITE_ROW)
        read_record(rows, 0, measurement_columns, APPEND(trial->measurements, trial->measurement_count),
                    detail);
    if (code != SQLITE_DONE)
        db_fail(db, error);
    sqlite3_reset(rows);
}

/* Confirmations go by their time, because the latest word on a policy stands, also after a merge. */
static bool each_trial(struct db *db, const char *ids, int64_t study, enum stage stage, enum detail detail,
                       void (*visit)(void *state, struct trial *trial), void *state, struct error *error) {
    char *trial_names = column_list(trial_columns, false);
    char *measurement_names = column_list(measurement_columns, false);
    char *trial_sql = xformat("SELECT id, %s FROM trials WHERE id IN (%s) ORDER BY %sid", trial_names, ids,
                              stage >= STAGE_CONFIRM ? "measured_at, " : "");
    char *measurement_sql =
        xformat("SELECT %s FROM measurements WHERE trial = ? ORDER BY rowid", measurement_names);
    sqlite3_stmt *measurements = db_prepare(db, error, measurement_sql, "");
    sqlite3_stmt *rows = db_prepare(db, error, trial_sql, "it", study, stage_names[stage]);
    while (db_next(db, rows, error)) {
        struct trial trial = {.id = sqlite3_column_int64(rows, 0)};
        if (!read_record(rows, 1, trial_columns, &trial, detail))
            reject_record(db, "trial", trial.id, error);
        read_measurements(db, measurements, &trial, detail, error);
        if (!error->status)
            visit(state, &trial);
        trial_free(&trial);
    }
    sqlite3_finalize(measurements);
    free(measurement_sql);
    free(trial_sql);
    free(measurement_names);
    free(trial_names);
    return !error->status;
}

bool db_each_trial(struct db *db, int64_t study, enum stage stage, enum detail detail,
                   void (*visit)(void *state, struct trial *trial), void *state, struct error *error) {
    return each_trial(db, "SELECT id FROM trials WHERE study = ?1 AND stage = ?2", study, stage, detail,
                      visit, state, error);
}

bool db_each_peer_trial(struct db *db, int64_t study, enum stage stage,
                        void (*visit)(void *state, struct trial *trial), void *state, struct error *error) {
    return each_trial(db, "SELECT id FROM trials WHERE study IN " PEERS " AND stage = ?2", study, stage,
                      WITHOUT_SAMPLES, visit, state, error);
}

bool db_survey_search(struct db *db, int64_t study, int64_t most, size_t statuses[STATUS_UNSAFE + 1],
                      void (*visit)(void *state, struct trial *trial), void *state, struct error *error) {
    /* Each count comes from an index alone; the other stages have few trials. */
    const char *count =
        "SELECT (SELECT count(*) FROM trials WHERE study IN " PEERS " AND status = ?2) - "
        "(SELECT count(*) FROM trials WHERE study IN " PEERS
        " AND stage IN ('baseline', 'confirm', 'guard', 'audit', 'rdc', 'ptx') AND +status = ?2)";
    int64_t total = 0;
    for (size_t i = 0; i <= STATUS_UNSAFE; i++)
        total += (int64_t)(statuses[i] = (size_t)db_integer(
                               db, db_prepare(db, error, count, "it", study, status_names[i]), error));
    struct text ids = {0};
    text_addf(&ids,
              "SELECT id FROM trials WHERE study IN " PEERS " AND stage = ?2 AND id %% %lld = 0 "
              "UNION SELECT * FROM (SELECT id FROM trials WHERE study IN " PEERS
              " AND stage = ?2 ORDER BY score DESC LIMIT %lld)",
              (long long)(total / most) + 1, (long long)most);
    for (size_t i = STATUS_WRONG; i <= STATUS_UNSAFE + 1; i++)
        text_addf(&ids,
                  " UNION SELECT * FROM (SELECT id FROM trials WHERE study IN " PEERS
                  " AND status = '%s' AND +stage = ?2 ORDER BY id %s LIMIT 100)",
                  status_names[i <= STATUS_UNSAFE ? i : STATUS_DUPLICATE], i <= STATUS_UNSAFE ? "" : "DESC");
    each_trial(db, ids.data, study, STAGE_SEARCH, WITHOUT_SAMPLES, visit, state, error);
    free(ids.data);
    return !error->status;
}

static void take_trial(void *state, struct trial *trial) {
    struct trials *trials = state;
    *APPEND(trials->items, trials->count) = *trial;
    *trial = (struct trial){0};
}

bool db_load_trials(struct db *db, int64_t study, enum stage stage, enum detail detail, struct trials *trials,
                    struct error *error) {
    return db_each_trial(db, study, stage, detail, take_trial, trials, error);
}

static bool load_strings(struct db *db, sqlite3_stmt *rows, struct strings *list, struct error *error) {
    while (db_next(db, rows, error))
        strings_add_owned(list, db_column_text(rows, 0));
    return !error->status;
}

bool db_load_barred(struct db *db, const struct study *study, struct strings *policies, struct error *error) {
    const char *sql =
        "SELECT DISTINCT t.policy FROM studies s JOIN trials t ON t.study = s.id "
        "WHERE (s.algorithm, s.type, s.offset_type, s.operator, s.arch, s.cccl_hash, s.adapter_hash) "
        "= (?, ?, ?, ?, ?, ?, ?) AND t.status IN ('wrong', 'fault', 'hang', 'unsafe')";
    return load_strings(db,
                        db_prepare(db, error, sql, "ttttitt", study->algorithm, study->type,
                                   study->offset_type, study->operation, study->arch, study->cccl_hash,
                                   study->adapter_hash),
                        policies, error);
}

bool db_load_related_winners(struct db *db, const struct study *study, struct strings *policies,
                             struct error *error) {
    const char *sql =
        "SELECT t.policy FROM studies s JOIN trials t ON t.study = s.id "
        "WHERE s.algorithm = ?1 AND s.id <> ?2 AND t.stage = 'confirm' AND t.kind = 'policy' "
        "AND t.status = 'ok' GROUP BY t.policy "
        "ORDER BY max(s.type = ?3) DESC, min(abs(s.arch - ?4)), max(t.score) DESC, t.policy LIMIT 24";
    const char *imported =
        "SELECT t.policy FROM studies s JOIN trials t ON t.id IN "
        "(SELECT id FROM trials WHERE study = s.id AND stage = 'search' ORDER BY score DESC LIMIT 8) "
        "WHERE s.algorithm = ?1 AND s.origin = 'imported' AND s.id <> ?2 AND t.score > 1 "
        "ORDER BY s.type = ?3 DESC, abs(s.arch - ?4), t.score DESC, t.policy LIMIT 16";
    const char *const queries[] = {sql, imported};
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        load_strings(
            db,
            db_prepare(db, error, queries[i], "titi", study->algorithm, study->id, study->type, study->arch),
            policies, error);
    return !error->status;
}

char *db_load_weights(struct db *db, int64_t study, struct error *error) {
    const char *sql = "SELECT weights FROM runs WHERE study = ? AND command = 'tune' ORDER BY started_at "
                      "DESC, id DESC LIMIT 1";
    struct strings found = {0};
    load_strings(db, db_prepare(db, error, sql, "i", study), &found, error);
    char *weights = strings_join(&found, "");
    strings_free(&found);
    return weights;
}

bool db_load_run_result(struct db *db, int64_t run, int64_t *study, int64_t *trial, struct error *error) {
    const char *sql =
        "SELECT study, id FROM trials WHERE run = ? AND status = 'ok' AND stage IN ('baseline', 'confirm') "
        "ORDER BY stage = 'confirm' DESC, score DESC LIMIT 1";
    *study = *trial = 0;
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, "i", run); db_next(db, rows, error);) {
        *study = sqlite3_column_int64(rows, 0);
        *trial = sqlite3_column_int64(rows, 1);
    }
    return !error->status;
}

bool db_load_effort(struct db *db, const struct filter *filter, struct effort_spent *spent,
                    struct error *error) {
    char *condition = filter_condition(filter);
    char *sql = xformat("WITH s AS (SELECT id FROM studies WHERE origin = 'measured' AND %s) "
                        "SELECT sum(candidates), sum(search_seconds), "
                        "  (SELECT count(*) FROM trials WHERE study IN s AND stage = 'confirm') "
                        "FROM runs WHERE study IN s",
                        condition);
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, ""); db_next(db, rows, error);)
        *spent = (struct effort_spent){sqlite3_column_int64(rows, 0), sqlite3_column_double(rows, 1),
                                       sqlite3_column_int64(rows, 2)};
    free(sql);
    free(condition);
    return !error->status;
}

bool db_load_acceptance(struct db *db, int64_t study, struct acceptance *acceptance, struct error *error) {
    const char *sql = "SELECT policy, max_regression, reason FROM acceptances WHERE study = ? "
                      "ORDER BY accepted_at DESC, id DESC LIMIT 1";
    *acceptance = (struct acceptance){0};
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, "i", study); db_next(db, rows, error);) {
        free(acceptance->policy);
        free(acceptance->reason);
        *acceptance = (struct acceptance){db_column_text(rows, 0), sqlite3_column_double(rows, 1),
                                          db_column_text(rows, 2)};
    }
    return !error->status;
}
