/* Reading results back. */
#include "db/statement.h"
#include "tuner/base/alloc.h"

#include <stdlib.h>
#include <string.h>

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

bool db_load_studies(struct db *db, const struct filter *filter, struct studies *studies,
                     struct error *error) {
    char *names = column_list(study_columns, false);
    char *condition = filter_condition(filter);
    char *sql = xformat("SELECT id, %s FROM studies s WHERE %s "
                        "ORDER BY algorithm, substr(type, 1, 1) DESC, length(type), type, offset_type, arch, "
                        "origin = 'imported',"
                        "  EXISTS (SELECT 1 FROM trials WHERE study = s.id AND stage <> 'baseline') DESC, "
                        "origin = 'measured' DESC,"
                        "  (SELECT max(started_at) FROM runs WHERE study = s.id AND command = 'tune') DESC,"
                        "  (SELECT max(started_at || uid) FROM runs WHERE study = s.id) DESC",
                        names, condition);
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, ""); db_next(db, rows, error);) {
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

/* A trial's rows lie together. Reading that range spares a sort, and a look-up for each row. */
sqlite3_stmt *db_prepare_measurements(struct db *db, struct error *error) {
    char *names = column_list(measurement_columns, false);
    char *sql = xformat("SELECT %s FROM measurements WHERE +trial = ?1 AND rowid BETWEEN "
                        "(SELECT min(rowid) FROM measurements WHERE trial = ?1) AND "
                        "(SELECT max(rowid) FROM measurements WHERE trial = ?1) ORDER BY rowid",
                        names);
    sqlite3_stmt *measurements = db_prepare(db, error, sql, "");
    free(sql);
    free(names);
    return measurements;
}

bool db_read_trial(struct db *db, sqlite3_stmt *row, sqlite3_stmt *measurements, enum detail detail,
                   struct trial *trial, struct error *error) {
    int code = 0;
    *trial = (struct trial){.id = sqlite3_column_int64(row, 0)};
    if (!read_record(row, 1, trial_columns, trial, detail))
        reject_record(db, "trial", trial->id, error);
    sqlite3_bind_int64(measurements, 1, trial->id);
    while ((code = sqlite3_step(measurements)) == SQLITE_ROW)
        read_record(measurements, 0, measurement_columns,
                    APPEND(trial->measurements, trial->measurement_count), detail);
    if (code != SQLITE_DONE)
        db_fail(db, error);
    sqlite3_reset(measurements);
    return !error->status;
}

/* From the confirmation on, trials go by their time, so that a merge leaves their order as it is. */
static bool each_trial(struct db *db, const char *ids, int64_t study, enum stage stage, enum detail detail,
                       void (*visit)(void *state, struct trial *trial), void *state, struct error *error) {
    char *names = column_list(trial_columns, false);
    char *sql = xformat("SELECT id, %s FROM trials WHERE id IN (%s) ORDER BY %sid", names, ids,
                        stage >= STAGE_CONFIRM ? "measured_at, " : "");
    sqlite3_stmt *measurements = db_prepare_measurements(db, error);
    sqlite3_stmt *rows = db_prepare(db, error, sql, "it", study, stage_names[stage]);
    while (db_next(db, rows, error)) {
        struct trial trial;
        if (db_read_trial(db, rows, measurements, detail, &trial, error))
            visit(state, &trial);
        trial_free(&trial);
    }
    sqlite3_finalize(measurements);
    free(sql);
    free(names);
    return !error->status;
}

bool db_each_trial(struct db *db, int64_t study, enum stage stage, enum detail detail,
                   void (*visit)(void *state, struct trial *trial), void *state, struct error *error) {
    return each_trial(db, "SELECT id FROM trials WHERE study = ?1 AND stage = ?2", study, stage, detail,
                      visit, state, error);
}

bool db_each_peer_trial(struct db *db, int64_t study, enum stage stage,
                        void (*visit)(void *state, struct trial *trial), void *state, struct error *error) {
    return each_trial(db,
                      "SELECT id FROM trials t WHERE study IN " PEERS " AND stage = ?2 "
                      "AND NOT EXISTS (SELECT 1 FROM lifts WHERE trial = t.id)",
                      study, stage, WITHOUT_SAMPLES, visit, state, error);
}

bool db_summarise_search(struct db *db, int64_t study, int64_t most, size_t statuses[STATUS_UNSAFE + 1],
                         void (*visit)(void *state, struct trial *trial), void *state, struct error *error) {
    /* The counts come from an index alone; the other stages have few trials. */
    const char *count = "WITH peers AS " PEERS
                        " SELECT status, count(*) FROM trials WHERE study IN peers GROUP BY study, status "
                        "UNION ALL SELECT status, -1 FROM trials WHERE study IN peers "
                        "AND stage IN ('baseline', 'confirm', 'guard', 'audit', 'rdc', 'ptx')";
    int64_t total = 0;
    memset(statuses, 0, (STATUS_UNSAFE + 1) * sizeof *statuses);
    for (sqlite3_stmt *rows = db_prepare(db, error, count, "i", study); db_next(db, rows, error);) {
        for (size_t i = 0; i <= STATUS_UNSAFE; i++) {
            if (strcmp(status_names[i], (const char *)sqlite3_column_text(rows, 0)) == 0) {
                statuses[i] += (size_t)sqlite3_column_int64(rows, 1);
                total += sqlite3_column_int64(rows, 1);
            }
        }
    }
    struct text ids = {0};
    text_addf(&ids,
              "WITH peers AS " PEERS
              " SELECT * FROM (SELECT id FROM trials WHERE study IN peers AND stage = ?2 "
              "ORDER BY score DESC LIMIT %lld)",
              (long long)most);
    if (most)
        text_addf(&ids, " UNION SELECT id FROM trials WHERE study IN peers AND stage = ?2 AND id %% %lld = 0",
                  (long long)(total / most) + 1);
    for (size_t i = STATUS_WRONG; i <= STATUS_UNSAFE + 1; i++) {
        const size_t status = i <= STATUS_UNSAFE ? i : STATUS_DUPLICATE;
        if (statuses[status])
            text_addf(&ids,
                      " UNION SELECT * FROM (SELECT id FROM trials WHERE study IN peers"
                      " AND status = '%s' AND +stage = ?2 ORDER BY id %s LIMIT 100)",
                      status_names[status], i <= STATUS_UNSAFE ? "" : "DESC");
    }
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
    /* A quick search on a few workloads gives a slow one on many a start, confirmed or not. */
    const char *searched =
        "SELECT t.policy FROM studies s JOIN trials t ON t.id IN "
        "(SELECT id FROM trials WHERE study = s.id AND stage = 'search' ORDER BY score DESC LIMIT 4) "
        "WHERE s.algorithm = ?1 AND s.origin = 'measured' AND s.id <> ?2 AND s.type = ?3 AND s.arch = ?4 "
        "AND t.score > 1 ORDER BY t.score DESC, t.policy LIMIT 8";
    const char *const queries[] = {sql, imported, searched};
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
    char *sql =
        xformat("WITH s AS (SELECT id FROM studies WHERE origin = 'measured' AND %s) "
                "SELECT sum(candidates), sum(search_seconds), "
                "  (SELECT count(*) FROM trials WHERE study IN s AND stage = 'confirm'), "
                "  (SELECT sum(wall_seconds) / count(DISTINCT run) FROM trials WHERE study IN s "
                "   AND stage = 'confirm' AND run IN (SELECT run FROM trials t JOIN runs r ON r.id = t.run "
                "   WHERE t.study IN s AND command = 'tune' AND stage = 'confirm' AND kind = 'policy' "
                "   AND wall_seconds > 0)) "
                "FROM runs WHERE study IN s",
                condition);
    for (sqlite3_stmt *rows = db_prepare(db, error, sql, ""); db_next(db, rows, error);)
        *spent = (struct effort_spent){sqlite3_column_int64(rows, 0), sqlite3_column_double(rows, 1),
                                       sqlite3_column_int64(rows, 2), sqlite3_column_double(rows, 3)};
    free(sql);
    free(condition);
    return !error->status;
}
