#include "tuner/evidence/facts.h"

#include "tuner/evidence/known.h"
#include "tuner/evidence/timings.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <string.h>

struct listing {
    double max_regression;
    fact_visitor *visit;
    void *state;
};

static struct fact fact_of(enum fact_kind kind, struct timing timing) {
    const struct record *record = timing.record;
    return (struct fact){kind, record->study, record->trial->policy, &record->row->lift, .timing = timing};
}

static void list_record(const struct listing *listing, const struct evidence *evidence,
                        const struct record *record) {
    const struct trial *trial = record->trial;
    const bool is_lifted = record->row->lift.reason != NULL;
    struct timing worst = {0};
    for (size_t i = 0; i < trial->measurement_count; i++)
        if (is_lifted || record->stands[i])
            timing_keep_lower(&worst, (struct timing){record, &trial->measurements[i]});
    struct fact fact =
        fact_of(trial->status == STATUS_DROPPED && trial->stage == STAGE_CONFIRM ? FACT_WITHDRAWAL : FACT_BAR,
                (struct timing){record, NULL});
    if (is_lifted ? trial->status == STATUS_OK || trial->status == STATUS_SKIPPED
                  : !evidence_is_obstacle(evidence, record)) {
        bool loses = worst.record && loss_of(worst.measurement->speedup) > listing->max_regression;
        if (!loses && !is_lifted)
            return;
        fact.kind = loses ? FACT_LOSS : FACT_RESULT;
        fact.timing.measurement = worst.measurement;
    }
    listing->visit(listing->state, &fact);
}

static void list_conflict(const struct listing *listing, const struct evidence *evidence,
                          const struct record *basis) {
    struct known known;
    known_init(&known, evidence, basis, NULL, NULL);
    if (known.conflict_count) {
        struct fact fact = fact_of(FACT_CONFLICT, known.conflict.low);
        fact.contrary = known.conflict.high;
        listing->visit(listing->state, &fact);
    }
    known_free(&known);
}

/* For the CCCL in question. */
static void list_all(const struct listing *listing, const struct evidence *evidence) {
    const struct acceptances *acceptances = &evidence->rows.acceptances;
    struct strings confirmed = {0};
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++) {
        if (strcmp(record->study->cccl_hash, evidence->cccl_hash) != 0)
            continue;
        if (record->is_chosen ||
            (record->trial->status >= STATUS_WRONG && evidence_is_obstacle(evidence, record)))
            list_record(listing, evidence, record);
        if (record->trial->stage == STAGE_CONFIRM && !strings_contain(&confirmed, record->trial->policy) &&
            record == known_basis(evidence, record->trial->policy, record->study, false)) {
            strings_add(&confirmed, record->trial->policy);
            list_conflict(listing, evidence, record);
        }
    }
    for (const struct acceptance *item = acceptances->items; item < acceptances->items + acceptances->count;
         item++) {
        const struct study *study = evidence_study(evidence, item->study);
        if (strcmp(study->cccl_hash, evidence->cccl_hash) == 0)
            listing->visit(listing->state, &(struct fact){FACT_ACCEPTANCE, study, item->policy, &item->lift,
                                                          .acceptance = item});
    }
    strings_free(&confirmed);
}

static void list_each_cccl(const struct listing *listing, struct evidence *evidence) {
    const struct studies *studies = &evidence->rows.studies;
    struct strings hashes = {0};
    for (const struct study *study = studies->items; study < studies->items + studies->count; study++) {
        if (!ids_contain(&evidence->chosen, study->id) || strings_contain(&hashes, study->cccl_hash))
            continue;
        strings_add(&hashes, study->cccl_hash);
        evidence->cccl_hash = study->cccl_hash;
        list_all(listing, evidence);
    }
    strings_free(&hashes);
}

bool facts_each(struct db *db, const struct filter *filter, double max_regression, fact_visitor *visit,
                void *state, struct error *error) {
    const struct listing listing = {max_regression, visit, state};
    struct studies targets = {0};
    evidence_list_targets(db, filter, &targets, error);
    for (size_t i = 0; i < targets.count && !error->status; i++) {
        struct evidence evidence;
        if (evidence_load(&evidence, db, &targets.items[i], filter, WITHOUT_SAMPLES, error))
            list_each_cccl(&listing, &evidence);
        evidence_free(&evidence);
    }
    studies_free(&targets);
    return !error->status;
}

static void count_conflict(void *count, const struct fact *fact) {
    *(size_t *)count += fact->kind == FACT_CONFLICT;
}

size_t facts_count_conflicts(struct db *db, struct error *error) {
    size_t count = 0;
    facts_each(db, &(struct filter){0}, INFINITY, count_conflict, &count, error);
    return count;
}
