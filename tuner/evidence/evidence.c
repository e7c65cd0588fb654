#include "tuner/evidence/evidence.h"

#include "tuner/base/alloc.h"
#include "tuner/evidence/timings.h"

#include <stdlib.h>
#include <string.h>

static bool list_chosen(struct db *db, const struct filter *filter, struct ids *chosen, struct error *error) {
    struct studies studies = {0};
    db_load_studies(db, filter, &studies, error);
    for (size_t i = 0; i < studies.count; i++)
        *APPEND(chosen->items, chosen->count) = studies.items[i].id;
    studies_free(&studies);
    return !error->status;
}

static bool choose_studies(struct evidence *evidence, struct db *db, const struct study *study,
                           const struct filter *chosen, struct error *error) {
    const struct studies *studies = &evidence->rows.studies;
    if (!chosen) {
        for (size_t i = 0; i < studies->count; i++)
            *APPEND(evidence->chosen.items, evidence->chosen.count) = studies->items[i].id;
        return true;
    }
    char *algorithm = study->algorithm;
    char *type = study->type;
    struct filter filter = *chosen;
    filter.algorithms = (struct strings){&algorithm, 1};
    filter.types = (struct strings){&type, 1};
    return list_chosen(db, &filter, &evidence->chosen, error);
}

bool evidence_load(struct evidence *evidence, struct db *db, const struct study *study,
                   const struct filter *chosen, enum detail detail, struct error *error) {
    const struct evidence_rows *rows = &evidence->rows;
    *evidence = (struct evidence){.cccl_hash = ""};
    if (!db_load_evidence(db, study, detail, &evidence->rows, error) ||
        !choose_studies(evidence, db, study, chosen, error))
        return false;
    const struct study *own = evidence_study(evidence, study->id);
    evidence->cccl_hash = own ? own->cccl_hash : "";
    evidence->count = rows->trial_count;
    evidence->records = xcalloc(evidence->count + 1, sizeof *evidence->records);
    for (size_t i = 0; i < evidence->count; i++) {
        const struct trial_row *row = &rows->trials[i];
        evidence->records[i] = (struct record){&row->trial, evidence_study(evidence, row->study), row,
                                               ids_contain(&evidence->chosen, row->study), .bit = i};
    }
    records_order(evidence->records, evidence->count, &rows->successions);
    timings_settle(evidence->records, evidence->count);
    return true;
}

void evidence_free(struct evidence *evidence) {
    for (size_t i = 0; i < evidence->count; i++) {
        free(evidence->records[i].stands);
        free(evidence->records[i].earlier);
    }
    free(evidence->records);
    free(evidence->chosen.items);
    evidence_rows_free(&evidence->rows);
    *evidence = (struct evidence){0};
}

bool is_same_target(const struct study *a, const struct study *b) {
    return a->arch == b->arch && !strcmp(a->algorithm, b->algorithm) && !strcmp(a->type, b->type) &&
           !strcmp(a->offset_type, b->offset_type) && !strcmp(a->operation, b->operation);
}

bool evidence_list_targets(struct db *db, const struct filter *filter, struct studies *targets,
                           struct error *error) {
    struct studies all = {0};
    db_load_studies(db, filter, &all, error);
    for (const struct study *study = all.items; !error->status && study < all.items + all.count; study++) {
        bool is_new = study->origin != ORIGIN_IMPORTED;
        for (size_t i = targets->count; is_new && i-- > 0;)
            is_new = !is_same_target(&targets->items[i], study);
        if (is_new)
            *APPEND(targets->items, targets->count) = study_copy(study);
    }
    studies_free(&all);
    return !error->status;
}

bool evidence_counts(const struct evidence *evidence, const struct record *record) {
    return !record->row->lift.reason && strcmp(record->study->cccl_hash, evidence->cccl_hash) == 0;
}

const struct record *evidence_record(const struct evidence *evidence, int64_t trial) {
    for (size_t i = 0; i < evidence->count; i++)
        if (evidence->records[i].trial->id == trial)
            return &evidence->records[i];
    return NULL;
}

const struct study *evidence_study(const struct evidence *evidence, int64_t study) {
    for (size_t i = 0; i < evidence->rows.studies.count; i++)
        if (evidence->rows.studies.items[i].id == study)
            return &evidence->rows.studies.items[i];
    return NULL;
}

/* The search builds with NVRTC, which is not what a user's program is built with. */
static bool is_failure(const struct trial *trial) {
    return trial->status == STATUS_LAUNCH_ERROR ||
           (trial->stage == STAGE_CONFIRM &&
            (trial->status == STATUS_COMPILE_ERROR || trial->status == STATUS_DROPPED));
}

static bool makes_good(const struct record *later, const struct record *failure) {
    return later->trial->stage == STAGE_CONFIRM && later->trial->status == STATUS_OK &&
           strcmp(later->trial->policy, failure->trial->policy) == 0 &&
           strcmp(later->study->axes, failure->study->axes) == 0 &&
           (failure->trial->stage == STAGE_SEARCH ||
            (failure->trial->stage == STAGE_CONFIRM && record_succeeds(later, failure)));
}

bool evidence_is_obstacle(const struct evidence *evidence, const struct record *record) {
    if (record->trial->stage >= STAGE_RDC || !evidence_counts(evidence, record))
        return false;
    if (record->trial->status >= STATUS_WRONG)
        return true;
    bool stands = record->is_chosen && is_failure(record->trial);
    for (const struct record *later = evidence->records;
         stands && later < evidence->records + evidence->count; later++)
        stands = !(makes_good(later, record) && evidence_counts(evidence, later));
    return stands;
}

const struct record *evidence_obstacle(const struct evidence *evidence, const char *policy) {
    const struct record *found = NULL;
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++)
        if (record->trial->status != STATUS_OK && (!found || found->trial->status < STATUS_WRONG) &&
            strcmp(record->trial->policy, policy) == 0 && evidence_is_obstacle(evidence, record))
            found = record;
    return found;
}

bool evidence_acceptance_stands(const struct evidence *evidence, const struct acceptance *acceptance) {
    return !acceptance->lift.reason &&
           strcmp(evidence_study(evidence, acceptance->study)->cccl_hash, evidence->cccl_hash) == 0;
}

const struct acceptance *evidence_acceptance(const struct evidence *evidence, const char *policy) {
    const struct acceptances *all = &evidence->rows.acceptances;
    const struct acceptance *tightest = NULL;
    for (const struct acceptance *item = all->items; item < all->items + all->count; item++)
        if (strcmp(item->policy, policy) == 0 && evidence_acceptance_stands(evidence, item) &&
            (!tightest || item->max_regression <= tightest->max_regression))
            tightest = item;
    return tightest;
}
