#include "tuner/evidence/leading.h"

#include "tuner/base/alloc.h"

#include <string.h>

static bool is_result(const struct record *record) {
    return record->trial->stage == STAGE_CONFIRM && record->trial->status != STATUS_SKIPPED &&
           record->is_chosen && !record->row->lift.reason;
}

static int rank_of(const struct record *record) {
    return 2 * (record->study->origin == ORIGIN_MEASURED) + record->row->is_tuned;
}

static bool is_outdated(const struct evidence *evidence, const struct record *record) {
    for (const struct record *later = record + 1; later < evidence->records + evidence->count; later++)
        if (is_result(later) && rank_of(later) == rank_of(record) && record_succeeds(later, record))
            return true;
    return false;
}

/* The clock decides only between results of which neither was made with the other at hand. */
static const struct record *find_last(const struct evidence *evidence) {
    const struct record *last = NULL;
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++)
        if (is_result(record) && !is_outdated(evidence, record) &&
            (!last || rank_of(record) > rank_of(last) ||
             (rank_of(record) == rank_of(last) &&
              strcmp(record->trial->measured_at, last->trial->measured_at) >= 0)))
            last = record;
    return last;
}

/* How many combinations the axes' values make. */
static double width_of(const struct study *study) {
    double width = 1;
    double values = 1;
    for (const char *c = study->axes; *c; c++) {
        width *= *c == ';' ? values : 1;
        values = *c == ';' ? 1 : values + (*c == ',');
    }
    return width * values;
}

static bool comes_before(const struct record *a, const struct record *b) {
    return width_of(a->study) != width_of(b->study) ? width_of(a->study) > width_of(b->study) : a > b;
}

static bool is_listed(const struct leading_studies *leading, const struct study *study) {
    for (size_t i = 0; i < leading->count; i++)
        if (strcmp(leading->items[i]->axes, study->axes) == 0)
            return true;
    return false;
}

struct leading_studies evidence_lead(struct evidence *evidence) {
    const struct studies *studies = &evidence->rows.studies;
    const struct record *last = find_last(evidence);
    struct leading_studies leading = {0};
    for (size_t i = 0; !last && !leading.count && i < studies->count; i++) {
        if (ids_contain(&evidence->chosen, studies->items[i].id)) {
            *APPEND(leading.items, leading.count) = &studies->items[i];
            evidence->cccl_hash = studies->items[i].cccl_hash;
        }
    }
    if (!last)
        return leading;
    evidence->cccl_hash = last->study->cccl_hash;
    for (;;) {
        const struct record *next = NULL;
        for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
             record++)
            if (is_result(record) && evidence_counts(evidence, record) &&
                !is_listed(&leading, record->study) && rank_of(record) == rank_of(last) &&
                (!next || comes_before(record, next)))
                next = record;
        if (!next)
            return leading;
        *APPEND(leading.items, leading.count) = next->study;
    }
}

void evidence_list_other_cccl(const struct evidence *evidence, struct strings *versions) {
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++)
        if (is_result(record) && !evidence_counts(evidence, record) &&
            !strings_contain(versions, record->study->cccl_version))
            strings_add(versions, record->study->cccl_version);
}
