#include "exporters/grid_effects.h"

#include "exporters/table.h"
#include "tuner/base/units.h"
#include "tuner/space/axes.h"
#include "tuner/space/grid_setting.h"
#include "tuner/space/variant_name.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *result_setting(const struct choice *choice, const struct confirmed_result *result) {
    const struct space *space = choice->target.space;
    return grid_setting_name(space, grid_setting_of(space, &result->rules.policies[0]));
}

static bool has_default_fields(const struct choice *choice, const struct confirmed_result *result) {
    struct policy policy;
    return result->trial->kind == KIND_POLICY &&
           policy_parse(&choice->target, choice->study.default_policy, &policy, &(struct error){0}) &&
           has_same_fields(choice->target.space, &policy, &result->rules.policies[0]);
}

const struct confirmed_result *default_with_setting(const struct choice *choice, const char *setting) {
    for (const struct confirmed_result *result = choice->results;
         result < choice->results + choice->result_count; result++)
        if (has_default_fields(choice, result) && strcmp(result_setting(choice, result), setting) == 0)
            return result;
    return NULL;
}

const struct confirmed_result *patched_winner(const struct choice *choice) {
    for (const struct confirmed_result *result = choice->results;
         result < choice->results + choice->result_count; result++)
        if (result->needs_patch && result->trial->kind == KIND_POLICY &&
            result->loss <= choice->max_regression &&
            result->score.low > (choice->policy ? choice->policy->score.value : 1))
            return result;
    return NULL;
}

static const struct confirmed_result *shipped_counterpart(const struct choice *choice,
                                                          const struct confirmed_result *patched) {
    for (const struct confirmed_result *result = choice->results;
         result < choice->results + choice->result_count; result++)
        if (!result->needs_patch && result->trial->kind == KIND_POLICY &&
            has_same_fields(choice->target.space, &result->rules.policies[0], &patched->rules.policies[0]))
            return result;
    return NULL;
}

/* The geometric mean over the other axes. 1 for a null result, which is CUB's default. */
static double speedup_at(const struct choice *choice, const struct confirmed_result *result, double size) {
    double sum = 0;
    double count = 0;
    for (size_t i = 0; result && i < result->trial->measurement_count; i++) {
        size_t at = suite_position(&choice->suite, choice->target.space, &result->trial->measurements[i]);
        if (at < choice->suite.count &&
            choice->suite.workloads[at].values[choice->target.space->size_axis] == size) {
            sum += log(result->trial->measurements[i].speedup);
            count++;
        }
    }
    return result ? exp(sum / (count > 0 ? count : NAN)) : 1;
}

static void add_effect(json_t *table, const struct choice *choice, const struct confirmed_result *result) {
    const struct numbers *sizes = &choice->suite.axes[choice->target.space->size_axis];
    bool is_default = has_default_fields(choice, result);
    const struct confirmed_result *shipped = is_default ? NULL : shipped_counterpart(choice, result);
    if (!is_default && !shipped)
        return;
    double base = shipped ? shipped->score.value : 1;
    double width =
        hypot(log(result->score.high / result->score.value), shipped ? log(shipped->score.high / base) : 0);
    double gain = log(result->score.value / base);
    const struct policy fields =
        with_grid_setting(choice->target.space, &result->rules.policies[0], GRID_SHIPPED);
    char *variant = is_default ? xstrdup("CUB's default") : policy_variant_name(&choice->target, &fields);
    table_add(table, "sssf", result_setting(choice, result), variant,
              fabs(gain) <= width ? "unclear"
              : gain > 0          ? "faster"
                                  : "slower",
              exp(gain));
    json_t *row = json_array_get(json_object_get(table, "rows"), table_row_count(table) - 1);
    for (size_t i = 0; i < sizes->count; i++)
        json_object_set_new(row, number_label(sizes->items[i]).text,
                            json_real(speedup_at(choice, result, sizes->items[i]) /
                                      speedup_at(choice, shipped, sizes->items[i])));
    free(variant);
}

json_t *grid_effect_table(const struct choice *choice, const struct search_summary *summary) {
    const struct space *space = choice->target.space;
    char *sizes =
        axis_values_text(&space->axes[space->size_axis], &choice->suite.axes[space->size_axis], ",");
    char *columns = xformat("setting,policy,effect,overall,%s", sizes);
    json_t *table = table_new(columns);
    for (size_t i = 0; i < choice->result_count; i++)
        if (choice->results[i].needs_patch)
            add_effect(table, choice, &choice->results[i]);
    for (size_t i = 0; summary && i < summary->idle_settings.count; i++)
        table_add(table, "sss", summary->idle_settings.items[i], "CUB's default", "same machine code");
    free(columns);
    free(sizes);
    return table;
}
