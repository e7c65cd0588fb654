#include "exporters/report.h"

#include "db/query.h"
#include "db/sweep_status.h"
#include "exporters/figures.h"
#include "exporters/grid_effects.h"
#include "exporters/guard_claims.h"
#include "exporters/matrix.h"
#include "exporters/overview.h"
#include "exporters/policy_label.h"
#include "exporters/rejections.h"
#include "exporters/standing.h"
#include "exporters/text_table.h"
#include "exporters/tuning_code.h"
#include "exporters/verdict.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/base/wrap.h"
#include "tuner/space/patterns.h"

#include <math.h>
#include <stdlib.h>

struct report {
    enum table_format format;
    bool is_brief;
    struct overview overview;
    json_t *values;
    json_t *figures_table;
};

static void report_begin(struct report *report, const struct report_request *request) {
    *report = (struct report){
        request->format,
        request->format == TABLE_TEXT && !request->is_full,
        {0},
        json_object(),
        table_new("algorithm,type,offset_type,arch,measured_on,origin,trial,kind,exported,score,workload,"
                  "tuned,speedup,low,high,seconds,default_seconds,share_of_peak,temp_bytes,"
                  "default_temp_bytes,policy,audited,audit_worst,guarded_worst,standing")};
}

/* Takes the table over. One with no rows is left out. */
static void set_table(const struct report *report, json_t *values, const char *key, json_t *table) {
    json_set_owned(values, key,
                   !table_row_count(table)        ? xstrdup("")
                   : report->format == TABLE_TEXT ? table_fitted(table)
                                                  : table_text(table, report->format));
    json_decref(table);
}

static json_t *percent(double fraction) {
    return isfinite(fraction) ? json_sprintf("%.1f%%", 100 * fraction) : NULL;
}

static json_t *loss_table(const struct choice *choice, const struct confirmed_result *result) {
    json_t *table = table_new("workload,slower by,speed-up,low,high,default,tuned");
    const struct measurement **losses = list_losses(choice, result);
    for (const struct measurement **loss = losses; *loss; loss++)
        table_add(table, "sofffss", (*loss)->workload, percent(loss_of((*loss)->speedup)), (*loss)->speedup,
                  (*loss)->low, (*loss)->high, time_label((*loss)->default_seconds).text,
                  time_label((*loss)->seconds).text);
    free(losses);
    return table;
}

static json_t *cost_table(const struct choice *choice, const struct confirmed_result *result) {
    json_t *table =
        table_new("workload,default,tuned,default % of peak,tuned % of peak,default storage,tuned storage");
    struct matrix matrix;
    matrix_init(&matrix, choice, result->trial, true);
    for (size_t i = 0; i < matrix.rows.count * matrix.sizes.count; i++) {
        const struct measurement *m = matrix.cells[i];
        if (m)
            table_add(
                table, "sssooss", m->workload, time_label(m->default_seconds).text,
                time_label(m->seconds).text, percent(choice_share_of_peak(choice, m, m->default_seconds)),
                percent(choice_share_of_peak(choice, m, m->seconds)),
                bytes_label((double)m->default_temp_bytes).text, bytes_label((double)m->temp_bytes).text);
    }
    matrix_free(&matrix);
    return table;
}

static json_t *rule_table(const struct choice *choice, const struct rules *rules) {
    json_t *table = table_new("when,policy,variant");
    bool is_named[MAX_RULE_POLICIES] = {0};
    for (const struct rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        char *condition = rule_condition(choice->target.space, rule, false);
        char *variant =
            policy_label(&choice->target, &rules->policies[rule->policy], choice->study.default_policy);
        table_add(table, "sIs", *condition ? condition : "always", (int64_t)rule->policy + 1,
                  is_named[rule->policy] ? "as above" : variant);
        is_named[rule->policy] = true;
        free(variant);
        free(condition);
    }
    table_add(table, "sos", "otherwise", NULL, "CUB's default");
    return table;
}

static bool is_exported(const struct choice *choice, const struct confirmed_result *result) {
    return result == choice->policy || result == choice->function;
}

static void describe_costs(json_t *values, const struct trial *trial) {
    int64_t default_temp = 0;
    for (size_t i = 0; i < trial->measurement_count; i++)
        if (trial->measurements[i].default_temp_bytes > default_temp)
            default_temp = trial->measurements[i].default_temp_bytes;
    json_setf(values, "resources",
              "Up to %lld registers, %s of static shared memory, %s of spills and %s of temporary storage "
              "(the default: %s).",
              (long long)trial->registers, bytes_label((double)trial->shared_bytes).text,
              bytes_label((double)trial->spill_bytes).text, bytes_label((double)trial->temp_bytes).text,
              bytes_label((double)default_temp).text);
}

static void add_subject(const struct report *report, json_t *target, const struct choice *choice,
                        const struct confirmed_result *result) {
    const struct space *space = choice->target.space;
    bool is_function = result->trial->kind == KIND_DISPATCH;
    json_t *values = json_add_item(target, "subjects");
    struct matrix matrix;
    if (is_exported(choice, result))
        json_setf(values, "heading", "cubtune::%s", is_function ? space->function.name : space->name);
    else
        json_setf(values, "heading", "The best-scoring single policy, which is not exported");
    json_set_owned(values, "summary", describe_result(choice, result));
    json_setf(values, "arithmetic", "%.3f", result->score.arithmetic);
    json_setf(values, "checks", "%s", result->trial->checks ? result->trial->checks : "");
    describe_costs(values, result->trial);
    set_table(report, values, "losses", loss_table(choice, result));
    set_table(report, values, "guards", guard_table(choice, result));
    matrix_init(&matrix, choice, result->trial, report->format != TABLE_HTML);
    set_table(report, values, "speedups", matrix_table(&matrix, space));
    matrix_free(&matrix);
    if (is_function) {
        set_table(report, values, "rules", rule_table(choice, &result->rules));
    } else {
        json_set_owned(values, "policy_text", policy_text(space, &result->rules.policies[0]));
        json_set_owned(values, "upstream", tuning_statement(choice, result));
    }
    if (report->format == TABLE_HTML) {
        set_table(report, values, "costs", cost_table(choice, result));
        json_object_set_new(values, "heat_map", figure_heat_map(choice, result));
        json_object_set_new(values, "distributions", figure_distributions(choice, result));
    }
}

static json_t *result_table(const struct choice *choice) {
    json_t *table = table_new("trial,score,low,high,worst,standing,variant");
    for (const struct confirmed_result *result = choice->results;
         result < choice->results + choice->result_count; result++) {
        char *variant =
            result->trial->kind == KIND_POLICY
                ? policy_label(&choice->target, &result->rules.policies[0], choice->study.default_policy)
                : xformat("dispatching function, %zu rules%s", result->rules.count,
                          result->uncut ? ", less where it loses" : "");
        table_add(table, "Iffffss", result->trial->id, result->score.value, result->score.low,
                  result->score.high, result_worst(result)->speedup, standing_name(choice, result), variant);
        free(variant);
    }
    return table;
}

static char *describe_search(const struct search_summary *summary) {
    struct text text = {0};
    const char *separator = ": ";
    text_addf(&text, "%zu candidates were searched", summary->candidates);
    for (size_t status = 0; status < COUNT_OF(summary->statuses); status++) {
        if (summary->statuses[status]) {
            text_addf(&text, "%s%zu %s", separator, summary->statuses[status], status_names[status]);
            separator = ", ";
        }
    }
    text_addf(&text, ". In search and confirmation together, %zu were rejected as wrong or unsafe.",
              summary->rejected_count);
    return text_take(&text);
}

static void add_figures(struct report *report, const struct choice *choice,
                        const struct confirmed_result *result) {
    const struct study *study = &choice->study;
    const struct guarding *guarding = &result->guarding;
    for (size_t i = 0; i < result->trial->measurement_count; i++) {
        const struct measurement *m = &result->trial->measurements[i];
        table_add(report->figures_table, "sssoosIsbfsbffffffIIsIffs", study->algorithm, study->type,
                  study->offset_type, json_sprintf("sm_%d", choice->target.arch),
                  json_sprintf("sm_%d", (int)study->arch), origin_names[study->origin], result->trial->id,
                  kind_names[result->trial->kind], is_exported(choice, result), result->score.value,
                  m->workload, suite_position(&choice->suite, choice->target.space, m) < choice->suite.count,
                  m->speedup, m->low, m->high, m->seconds, m->default_seconds,
                  choice_share_of_peak(choice, m, m->seconds), m->temp_bytes, m->default_temp_bytes,
                  result->trial->policy, (int64_t)guarding->audited,
                  guarding->audit_worst ? guarding->audit_worst->speedup : NAN,
                  guarding->drawn ? 1 / (1 + result->loss) : NAN, standing_name(choice, result));
    }
}

static size_t line_count(const char *text) {
    char *wrapped = wrap_text(text, terminal_width());
    size_t count = 1;
    for (const char *c = wrapped; *c; c++)
        count += *c == '\n';
    free(wrapped);
    return count;
}

/* What is exported. The speed-ups are left to --full unless the target then still fits a screen. */
static void add_brief(const struct report *report, json_t *target, const struct choice *choice) {
    enum { SCREEN_LINES = 38 };
    const json_t *verdict = json_object_get(target, "verdict");
    const struct confirmed_result *result = choice_exported(choice);
    struct matrix matrix;
    if (choice->function)
        set_table(report, target, "brief_rules", rule_table(choice, &result->rules));
    else
        json_set_owned(
            target, "brief_policy",
            policy_label(&choice->target, &result->rules.policies[0], choice->study.default_policy));
    matrix_init(&matrix, choice, result->trial, true);
    size_t lines = matrix.rows.count + line_count(json_member_text(target, "brief_rules"));
    for (size_t i = 0; i < json_array_size(verdict); i++)
        lines += line_count(json_member_text(json_array_get(verdict, i), "sentence"));
    if (lines <= SCREEN_LINES)
        set_table(report, target, "brief_speedups", matrix_table(&matrix, choice->target.space));
    matrix_free(&matrix);
}

static void set_sentences(json_t *values, const char *key, struct strings *sentences) {
    for (size_t i = 0; i < sentences->count; i++)
        json_setf(json_add_item(values, key), "sentence", "%s", sentences->items[i]);
    strings_free(sentences);
}

/* `is_alone`: the report has no other target. */
static void report_add(struct report *report, const struct choice *choice,
                       const struct search_summary *summary, bool is_alone) {
    json_t *row = overview_add(&report->overview, choice, summary);
    if (report->is_brief && !is_alone && !summary->is_asked && !json_is_true(json_object_get(row, "is_news")))
        return;
    json_t *target = json_add_item(report->values, "targets");
    const struct confirmed_result *featured = featured_policy(choice);
    struct strings sentences = {0};
    json_setf(target, "number", "%zu", json_array_size(report->overview.rows));
    json_object_set(row, "number", json_object_get(target, "number"));
    json_set_owned(target, "title", describe_target(choice));
    verdict_sentences(choice, summary, &sentences);
    set_sentences(target, "verdict", &sentences);
    set_table(report, target, "grid_constant", grid_effect_table(choice, summary));
    if (report->is_brief) {
        if (choice_exported(choice))
            add_brief(report, target, choice);
        return;
    }
    json_set_owned(target, "provenance", describe_provenance(choice, featured ? featured->trial : NULL));
    json_set_owned(target, "search", describe_search(summary));
    json_setf(target, "default_policy", "%s", choice->study.default_policy);
    if (choice->function)
        add_subject(report, target, choice, choice->function);
    if (featured)
        add_subject(report, target, choice, featured);
    if (choice->top && choice->top != featured)
        add_subject(report, target, choice, choice->top);
    set_table(report, target, "options", result_table(choice));
    set_table(report, target, "rejected", rejection_table(choice, summary));
    if (report->format == TABLE_HTML) {
        json_object_set_new(target, "front", figure_front(choice, summary));
        json_object_set_new(target, "importance", figure_importance(choice, summary));
        json_object_set_new(target, "has_importance", json_boolean(summary->candidates));
    }
}

static void add_overview(struct report *report, struct db *db, const struct filter *filter,
                         struct error *error) {
    struct overview *overview = &report->overview;
    struct strings sentences = {0};
    json_t *unreached = db_unreached_targets(db, filter, error);
    overview_add_unreached(overview, unreached);
    json_decref(unreached);
    overview_name_targets(overview);
    if (report->format == TABLE_TEXT)
        json_set_owned(report->values, "overview", overview_text(overview));
    else
        set_table(report, report->values, "overview", overview_table(overview));
    if (report->format == TABLE_HTML)
        json_object_set_new(report->values, "sweep", figure_sweep(overview->rows));
    overview_sentences(overview, &sentences);
    char *times = sweep_times_text(db, 0, error);
    if (times)
        strings_add_owned(&sentences, xformat("The GPU's time in the latest sweep: %s.", times));
    free(times);
    set_sentences(report->values, "totals", &sentences);
}

static char *render(const struct report *report, struct error *error) {
    if (report->format == TABLE_MARKDOWN)
        return template_render("exporters/templates/report.md.in", report->values, escape_markdown, error);
    if (report->format == TABLE_HTML)
        return template_render("exporters/templates/report.html.in", report->values, escape_html, error);
    const char *path =
        report->is_brief ? "exporters/templates/brief_report.txt.in" : "exporters/templates/report.txt.in";
    char *text = template_render(path, report->values, escape_plain, error);
    char *wrapped = text ? wrap_text(text, terminal_width()) : NULL;
    free(text);
    return wrapped;
}

static char *story_text(struct report *report, struct db *db, const struct choice *const *choices,
                        size_t count, const struct report_request *request, struct error *error) {
    struct search_summary *summary = xcalloc(1, sizeof *summary);
    struct space **spaces = xcalloc(count + 1, sizeof(struct space *));
    bool avoids_any = false;
    for (size_t i = 0; i < count; i++)
        spaces[i] = choices[i]->target.space;
    for (size_t i = 0; i < count && !error->status; i++) {
        char *pattern = patterns_for(spaces[i], spaces, count, request->avoid);
        if (report->is_brief && !*pattern
                ? search_summary_count(summary, db, choices[i], error)
                : search_summary_load(summary, db, choices[i], *pattern ? pattern : NULL, error))
            report_add(report, choices[i], summary, count == 1);
        avoids_any |= summary->is_asked && summary->avoided;
        search_summary_free(summary);
        free(pattern);
    }
    free(spaces);
    free(summary);
    if (request->avoid && !avoids_any)
        error_set(error, EXIT_BAD_INPUT, "--avoid: no workload matches '%s'", request->avoid);
    add_overview(report, db, &request->filter, error);
    return error->status ? NULL : render(report, error);
}

static char *figures_text(struct report *report, const struct choice *const *choices, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < choices[i]->result_count; j++)
            add_figures(report, choices[i], &choices[i]->results[j]);
    table_unpack(report->figures_table, "workload", "axis_");
    table_unpack(report->figures_table, "policy", "policy_");
    return table_text(report->figures_table, report->format);
}

char *report_text(struct db *db, const struct choice *const *choices, size_t count,
                  const struct report_request *request, struct error *error) {
    struct report report;
    report_begin(&report, request);
    char *text = request->format == TABLE_JSON || request->format == TABLE_CSV
                     ? figures_text(&report, choices, count)
                     : story_text(&report, db, choices, count, request, error);
    overview_free(&report.overview);
    json_decref(report.values);
    json_decref(report.figures_table);
    return text;
}
