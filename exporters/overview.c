#include "exporters/overview.h"

#include <math.h>

static json_t *workload_cell(const struct measurement *measurement) {
    return json_sprintf("%.3f at %s", measurement->speedup, measurement->workload);
}

static json_t *peak_cell(const struct choice *choice, const struct confirmed_result *result,
                         bool of_default) {
    double most = NAN;
    for (size_t i = 0; result && i < result->trial->measurement_count; i++) {
        const struct measurement *m = &result->trial->measurements[i];
        most = fmax(most, choice_share_of_peak(choice, m, of_default ? m->default_seconds : m->seconds));
    }
    return isfinite(most) ? json_sprintf("%.0f%%", 100 * most) : NULL;
}

static json_t *outcome_cell(const struct choice *choice, const struct confirmed_result *exported) {
    const char *outcome = choice->function       ? "function"
                          : choice->policy       ? "policy"
                          : choice->result_count ? "keep the default"
                                                 : "nothing confirmed";
    return json_sprintf("%s%s%s%s", outcome, choice->target.arch != choice->study.arch ? ", UNMEASURED" : "",
                        choice->study.origin == ORIGIN_REPLAYED ? ", REPLAYED" : "",
                        exported && trial_disturbances(exported->trial) ? ", DISTURBED" : "");
}

json_t *overview_table(const struct choice *const *choices, size_t count) {
    json_t *table = table_new("algorithm,type,offsets,arch,exported,score,best,worst,of peak");
    for (size_t i = 0; i < count; i++) {
        const struct choice *choice = choices[i];
        const struct confirmed_result *result = choice_exported(choice);
        const struct confirmed_result *timed = result || !choice->result_count ? result : choice->results;
        table_add(table, "sssoofooo", choice->study.algorithm, choice->study.type, choice->study.offset_type,
                  json_sprintf("sm_%d", choice->target.arch), outcome_cell(choice, result),
                  result ? result->score.value : NAN, result ? workload_cell(result->score.best) : NULL,
                  result ? workload_cell(result->score.worst) : NULL, peak_cell(choice, timed, !result));
    }
    return table;
}
