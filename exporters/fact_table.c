#include "exporters/fact_table.h"

#include "exporters/table.h"
#include "tuner/base/process.h"
#include "tuner/evidence/facts.h"
#include "tuner/evidence/timings.h"
#include "tuner/stats/score.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static char *describe(const struct fact *fact) {
    if (fact->acceptance)
        return isinf(fact->acceptance->max_regression)
                   ? xformat("any loss: %s", fact->acceptance->reason)
                   : xformat("up to %g%%: %s", 100 * fact->acceptance->max_regression,
                             fact->acceptance->reason);
    assert(fact->timing.record);
    const struct trial *trial = fact->timing.record->trial;
    if (fact->kind == FACT_WITHDRAWAL)
        return xstrdup(trial->reason ? trial->reason : "");
    if (fact->kind == FACT_BAR)
        return xformat("%s: %s", status_names[trial->status],
                       trial->reason ? trial->reason : "no reason is stored");
    if (fact->kind == FACT_LOSS)
        return xformat("%.1f%% slower%s", 100 * loss_of(fact->timing.measurement->speedup),
                       timing_is_disturbed(fact->timing) ? ", DISTURBED" : "");
    if (fact->kind == FACT_CONFLICT)
        return xformat("trial %lld of study %lld found %.3fx", (long long)fact->contrary.record->trial->id,
                       (long long)fact->contrary.record->study->id, fact->contrary.measurement->speedup);
    return xstrdup("");
}

static void add_row(void *table, const struct fact *fact) {
    static const char *const kinds[] = {"bar", "withdrawal", "loss", "conflict", "acceptance", "result"};
    const struct study *study = fact->study;
    const struct trial *trial = fact->timing.record ? fact->timing.record->trial : NULL;
    const char *accepted_at = fact->acceptance ? fact->acceptance->accepted_at : NULL;
    const struct measurement *measurement = fact->timing.measurement;
    char *detail = describe(fact);
    table_add(table, "sssosssooIssssfsssss", study->algorithm, study->type, study->offset_type,
              json_sprintf("sm_%d", (int)study->arch), study->cccl_version, kinds[fact->kind],
              fact->lift->reason ? "lifted" : "stands", trial ? json_integer(trial->id) : NULL,
              fact->acceptance ? json_integer(fact->acceptance->id) : NULL, study->id, study->gpu_name,
              study->gpu_uuid, trial ? stage_names[trial->stage] : NULL,
              measurement ? measurement->workload : NULL, measurement ? measurement->speedup : NAN, detail,
              trial ? trial->measured_at : accepted_at, fact->lift->lifted_at, fact->lift->reason,
              fact->policy);
    free(detail);
}

json_t *fact_table(struct db *db, const struct filter *filter, double max_regression, struct error *error) {
    json_t *table = table_new(
        "algorithm,type,offset_type,arch,cccl_version,fact,state,trial,acceptance,study,gpu_name,gpu_uuid,"
        "stage,workload,speedup,detail,stored_at,lifted_at,lift_reason,policy");
    if (facts_each(db, filter, max_regression, add_row, table, error))
        return table;
    json_decref(table);
    return NULL;
}
