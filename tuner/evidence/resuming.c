#include "tuner/evidence/resuming.h"

#include "tuner/base/alloc.h"
#include "tuner/evidence/evidence.h"
#include "tuner/evidence/timings.h"

#include <string.h>

/* A failure to build or launch may pass with the compiler or the adapter. */
bool evidence_load_unfit(struct db *db, const struct study *study, struct strings *policies,
                         struct error *error) {
    struct evidence evidence;
    evidence_load(&evidence, db, study, NULL, WITHOUT_SAMPLES, error);
    for (const struct record *record = evidence.records; record < evidence.records + evidence.count; record++)
        if (record->trial->kind == KIND_POLICY && evidence_is_obstacle(&evidence, record) &&
            (record->trial->status >= STATUS_WRONG ||
             (strcmp(record->study->compiler, study->compiler) == 0 &&
              strcmp(record->study->adapter_hash, study->adapter_hash) == 0)))
            strings_add(policies, record->trial->policy);
    evidence_free(&evidence);
    return !error->status;
}

/* A confirmation that missed workloads which others have, for lack of memory, is worth making again. */
static bool is_partial(const struct evidence *evidence, const struct record *record) {
    if (record->trial->stage != STAGE_CONFIRM || record->trial->kind != KIND_POLICY)
        return false;
    for (const struct record *other = evidence->records; other < evidence->records + evidence->count;
         other++) {
        const struct trial *trial = other->trial;
        if (trial->kind == KIND_POLICY && trial->stage == STAGE_CONFIRM && other->study == record->study &&
            trial->measurement_count > record->trial->measurement_count && evidence_counts(evidence, other))
            return true;
    }
    return false;
}

bool evidence_load_own(struct db *db, const struct study *study, enum stage first, enum stage last,
                       struct trials *trials, struct error *error) {
    struct evidence evidence;
    evidence_load(&evidence, db, study, NULL, WITHOUT_SAMPLES, error);
    for (const struct record *record = evidence.records; record < evidence.records + evidence.count; record++)
        if (record->study->id == study->id && record->trial->stage >= first && record->trial->stage <= last &&
            evidence_counts(&evidence, record) && !is_partial(&evidence, record))
            *APPEND(trials->items, trials->count) = trial_copy(record->trial);
    evidence_free(&evidence);
    return !error->status;
}

static void add_worst_loss(struct trials *trials, const struct record *record) {
    const struct trial *trial = record->trial;
    struct timing worst = {0};
    for (size_t i = 0; i < trial->measurement_count; i++)
        if (record->stands[i])
            timing_keep_lower(&worst, (struct timing){record, &trial->measurements[i]});
    if (!worst.record || worst.measurement->speedup >= 1)
        return;
    struct trial *loss = APPEND(trials->items, trials->count);
    *loss = trial_new(trial->stage, trial->kind, trial->route, xstrdup(trial->policy));
    *APPEND(loss->measurements, loss->measurement_count) = measurement_copy(worst.measurement);
}

bool evidence_load_guard_losses(struct db *db, const struct study *study, struct trials *trials,
                                struct error *error) {
    struct evidence evidence;
    evidence_load(&evidence, db, study, NULL, WITHOUT_SAMPLES, error);
    for (int own = 0; own <= 1; own++) {
        for (const struct record *record = evidence.records; record < evidence.records + evidence.count;
             record++) {
            const enum stage stage = record->trial->stage;
            bool is_untuned = stage == STAGE_GUARD || stage == STAGE_AUDIT ||
                              (stage == STAGE_CONFIRM && strcmp(record->study->axes, study->axes) != 0);
            if (is_untuned && (record->study->id == study->id) == own && evidence_counts(&evidence, record))
                add_worst_loss(trials, record);
        }
    }
    evidence_free(&evidence);
    return !error->status;
}
