#include "tuner/evidence/for_replay.h"

#include "tuner/evidence/known.h"
#include "tuner/evidence/leading.h"

#include <stdlib.h>
#include <string.h>

/* Returns whether the study has a search. */
static bool add_search(struct trials *trials, struct db *db, const struct evidence *evidence, int64_t study,
                       enum detail detail, struct error *error) {
    struct trials all = {0};
    const size_t before = trials->count;
    db_load_trials(db, study, STAGE_SEARCH, detail, &all, error);
    for (struct trial *trial = all.items; trial < all.items + all.count; trial++) {
        const struct record *record = evidence_record(evidence, trial->id);
        if (record && record->row->lift.reason)
            continue;
        *APPEND(trials->items, trials->count) = *trial;
        *trial = (struct trial){0};
    }
    trials_free(&all);
    return trials->count > before;
}

/* A study that `reconfirm` began has no search, and borrows that of another on the same workloads. Returns
 * which. */
static int64_t add_any_search(struct trials *trials, struct db *db, const struct evidence *evidence,
                              const struct study *study, enum detail detail, struct error *error) {
    const struct studies *studies = &evidence->rows.studies;
    if (add_search(trials, db, evidence, study->id, detail, error))
        return study->id;
    for (const struct study *other = studies->items; other < studies->items + studies->count; other++)
        if (strcmp(other->axes, study->axes) == 0 && strcmp(other->cccl_hash, study->cccl_hash) == 0 &&
            add_search(trials, db, evidence, other->id, detail, error))
            return other->id;
    return 0;
}

static void add_known(struct trials *trials, const struct evidence *evidence, const struct record *basis) {
    struct known known;
    known_init(&known, evidence, basis, NULL, NULL);
    known_add_builds(&known, evidence, basis->trial->policy);
    *APPEND(trials->items, trials->count) = trial_copy(&known.confirmation);
    for (const struct trial *trial = known.guard_trials.items;
         trial < known.guard_trials.items + known.guard_trials.count; trial++)
        if (trial->measurement_count || trial->stage != STAGE_GUARD)
            *APPEND(trials->items, trials->count) = trial_copy(trial);
    known_free(&known);
}

/* A function that was tuned on other workloads can't be chosen here, but its losses are its policies' too. */
static void add_as_guard(struct trials *trials, const struct record *record) {
    struct trial trial =
        trial_new(STAGE_GUARD, KIND_DISPATCH, record->trial->route, xstrdup(record->trial->policy));
    trial.measured_at = xstrdup(record->trial->measured_at);
    for (size_t i = 0; i < record->trial->measurement_count; i++)
        if (record->stands[i] && record->trial->measurements[i].speedup < 1)
            *APPEND(trial.measurements, trial.measurement_count) =
                measurement_copy(&record->trial->measurements[i]);
    if (trial.measurement_count)
        *APPEND(trials->items, trials->count) = trial;
    else
        trial_free(&trial);
}

/* What another search has found becomes a failed confirmation, since a replay has one search. */
static void add_obstacle(struct trials *trials, const struct record *record) {
    struct trial *trial = APPEND(trials->items, trials->count);
    *trial = trial_copy(record->trial);
    trial->stage = trial->stage < STAGE_CONFIRM ? STAGE_CONFIRM : trial->stage;
}

bool recording_add(struct recording *recording, struct db *db, const struct evidence *evidence,
                   const struct study *study, enum detail detail, struct error *error) {
    const struct record *end = evidence->records + evidence->count;
    struct recorded_study *recorded = APPEND(recording->items, recording->count);
    struct trials *trials = &recorded->trials;
    recorded->study = study_copy(study);
    db_load_trials(db, study->id, STAGE_BASELINE, WITH_SAMPLES, trials, error);
    const int64_t searched = add_any_search(trials, db, evidence, study, detail, error);
    for (const struct record *record = evidence->records; record < end; record++) {
        if (record->trial->stage == STAGE_SEARCH || !record->is_chosen || !evidence_counts(evidence, record))
            continue;
        const struct record *basis = known_basis(evidence, record->trial->policy, study, false);
        if (basis == record)
            add_known(trials, evidence, basis);
        else if (!basis && record->trial->kind == KIND_DISPATCH)
            add_as_guard(trials, record);
    }
    for (const struct record *record = evidence->records; record < end; record++)
        if (evidence_is_obstacle(evidence, record) &&
            (record->trial->stage != STAGE_SEARCH || record->study->id != searched))
            add_obstacle(trials, record);
    return !error->status;
}

static void add_leading(struct recording *recording, struct db *db, const struct study *target,
                        struct error *error) {
    struct evidence evidence;
    if (evidence_load(&evidence, db, target, NULL, WITH_SAMPLES, error)) {
        struct leading_studies leading = evidence_lead(&evidence);
        if (leading.count)
            recording_add(recording, db, &evidence, leading.items[0], WITH_SAMPLES, error);
        free(leading.items);
    }
    evidence_free(&evidence);
}

bool recording_load(struct recording *recording, const char *path, struct error *error) {
    if (!is_database(path))
        return recording_read(recording, path, NULL, error);
    struct db *db = db_open(path, DB_READ, error);
    struct studies targets = {0};
    if (db)
        evidence_list_targets(db, &(struct filter){0}, &targets, error);
    for (size_t i = 0; i < targets.count && !error->status; i++)
        add_leading(recording, db, &targets.items[i], error);
    studies_free(&targets);
    db_close(db);
    return !error->status;
}
