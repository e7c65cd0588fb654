#include "exporters/overview.h"

#include "exporters/offers.h"
#include "exporters/standing.h"
#include "exporters/text_table.h"
#include "exporters/unchecked.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/wrap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* From the most pressing down. */
enum need {
    NEED_FAILURE,
    NEED_TUNE,
    NEED_MEASURE,
    NEED_CONFLICT,
    NEED_RECONFIRM,
    NEED_BARRED,
    NEED_PATCH,
    NEED_TIME,
    NEED_TRADE_OFF,
    NEED_NOTHING
};

static const char *const needs[][2] = {
    [NEED_FAILURE] = {"failure", "the sweep stopped on an error there; `cubtune query --sweeps` has it"},
    [NEED_TUNE] = {"tune", "its confirmation is not done; `cubtune tune` goes on from here"},
    [NEED_MEASURE] = {"measure", "the policies are carried over from another architecture"},
    [NEED_CONFLICT] = {"conflict", "timings disagree; `cubtune evidence` lists them"},
    [NEED_RECONFIRM] = {"reconfirm", "unaudited, disturbed or not fully checked; run `cubtune reconfirm`"},
    [NEED_BARRED] = {"barred", "a faster result is wrong or unsafe, as told below; tune again"},
    [NEED_PATCH] = {"patch", "a faster result needs `cubtune export --format patch`"},
    [NEED_TIME] = {"time",
                   "its search was cut short, or no function was tried; tune it again with a larger budget"},
    [NEED_TRADE_OFF] = {"trade-off", "other limits would buy more, as told below"},
    [NEED_NOTHING] = {"no", NULL},
};

static bool lacks_evidence(const struct choice *choice, const struct confirmed_result *result) {
    char *unchecked = describe_unchecked(choice, result);
    bool lacks = unchecked || trial_disturbances(result->trial) ||
                 (choice->limits.guards && !result->guarding.audited);
    free(unchecked);
    return lacks;
}

static enum need need_of(const struct choice *choice) {
    const struct confirmed_result *exported = choice_exported(choice);
    const struct barred_result *barred = choice->exclusions.barred;
    struct offer offers[MAX_OFFERS];
    if (choice->target.arch != choice->study.arch)
        return NEED_MEASURE;
    if (choice->failure)
        return NEED_FAILURE;
    if (choice->shortfall == SHORT_OF_AN_ANSWER)
        return NEED_TUNE;
    if (exported && exported->known->conflict_count)
        return NEED_CONFLICT;
    if (exported && lacks_evidence(choice, exported))
        return NEED_RECONFIRM;
    if (is_worth_more(fmax(barred[KIND_POLICY].score, barred[KIND_DISPATCH].score), exported))
        return NEED_BARRED;
    for (const struct confirmed_result *result = choice->results;
         result < choice->results + choice->result_count; result++)
        if (result->needs_patch && result_gains(result) && is_worth_more(result->score.value, exported))
            return NEED_PATCH;
    if (choice->shortfall == SHORT_OF_A_FUNCTION || choice->shortfall == SHORT_OF_CANDIDATES)
        return NEED_TIME;
    for (size_t i = list_offers(choice, offers); i-- > 0;)
        if (is_worth_more(offers[i].result->score.value, exported))
            return NEED_TRADE_OFF;
    return choice->result_count ? NEED_NOTHING : NEED_TUNE;
}

static json_t *peak_cell(const struct choice *choice, const struct confirmed_result *result,
                         bool of_default) {
    double most = NAN;
    for (size_t i = 0; result && i < result->trial->measurement_count; i++) {
        const struct measurement *m = &result->trial->measurements[i];
        most = fmax(most, choice_share_of_peak(choice, m, of_default ? m->default_seconds : m->seconds));
    }
    return isfinite(most) ? json_sprintf("%.0f%%", 100 * most) : json_null();
}

static json_t *add_row(struct overview *overview, const char *algorithm, const char *type,
                       const char *offsets, const char *arch, enum need need) {
    json_t *row =
        json_pack("{s:o, s:o, s:o, s:o, s:s}", "algorithm", json_text(algorithm), "type", json_text(type),
                  "offsets", json_text(offsets), "arch", json_text(arch), "needs you", needs[need][0]);
    overview->rows = overview->rows ? overview->rows : json_array();
    json_array_append_new(overview->rows, row);
    return row;
}

static void add_figures(json_t *row, const struct confirmed_result *result) {
    const struct measurement *best = result->score.best;
    const struct measurement *worst = result_worst(result);
    json_object_update_new(row, json_pack("{s:f, s:f, s:f}", "score", result->score.value, "highest",
                                          best->speedup, "lowest", worst->speedup));
    json_setf(row, "best", "%.3f at %s", best->speedup, best->workload);
    json_setf(row, "worst", "%.3f at %s", worst->speedup, worst->workload);
    json_setf(row, "gain", "%.3fx", result->score.value);
    if (loss_of(worst->speedup) < 0.0005) {
        json_setf(row, "loss", "none");
        return;
    }
    json_setf(row, "loss", "%.1f%%", 100 * loss_of(worst->speedup));
    json_setf(row, "where", "%s", worst->workload);
}

json_t *overview_add(struct overview *overview, const struct choice *choice,
                     const struct search_summary *summary) {
    const struct study *study = &choice->study;
    const struct confirmed_result *result = choice_exported(choice);
    const char *outcome = choice->function       ? "function"
                          : choice->policy       ? "policy"
                          : choice->result_count ? "keep the default"
                          : choice->failure      ? "failed"
                          : summary->candidates  ? "nothing confirmed"
                                                 : "not searched";
    char *arch = xformat("sm_%d", choice->target.arch);
    enum need need = need_of(choice);
    json_t *row = add_row(overview, study->algorithm, study->type, study->offset_type, arch, need);
    json_setf(row, "exported", "%s%s%s%s", outcome, choice->target.arch != study->arch ? ", UNMEASURED" : "",
              study->origin == ORIGIN_REPLAYED ? ", REPLAYED" : "",
              result && trial_disturbances(result->trial) ? ", DISTURBED" : "");
    json_object_set_new(
        row, "of peak",
        peak_cell(choice, result || !choice->result_count ? result : choice->results, !result));
    json_object_set_new(row, "is_news", json_boolean(result || (need != NEED_NOTHING && need != NEED_TUNE)));
    if (result)
        add_figures(row, result);
    overview->wrong_policies += count_wrong_policies(choice);
    overview->unreached += !choice->result_count && !summary->candidates;
    free(arch);
    return row;
}

void overview_add_unreached(struct overview *overview, const json_t *targets) {
    for (size_t i = 0; i < table_row_count(targets); i++) {
        const json_t *target = json_array_get(json_object_get(targets, "rows"), i);
        enum need need = strcmp(json_member_text(target, "state"), "failed") == 0 ? NEED_FAILURE : NEED_TUNE;
        json_t *row =
            add_row(overview, json_member_text(target, "algorithm"), json_member_text(target, "type"),
                    json_member_text(target, "offset_type"), json_member_text(target, "arch"), need);
        json_setf(row, "exported", "%s", json_member_text(target, "state"));
        overview->unreached++;
    }
}

static bool varies(const struct overview *overview, const char *column) {
    for (size_t i = 1; i < json_array_size(overview->rows); i++)
        if (!json_equal(json_object_get(json_array_get(overview->rows, i), column),
                        json_object_get(json_array_get(overview->rows, 0), column)))
            return true;
    return false;
}

json_t *overview_table(const struct overview *overview) {
    json_t *table = table_new("algorithm,type,offsets,arch,exported,score,best,worst,of peak,needs you");
    json_array_extend(json_object_get(table, "rows"), overview->rows);
    return table;
}

void overview_name_targets(struct overview *overview) {
    const bool has_offsets = varies(overview, "offsets");
    const bool has_archs = varies(overview, "arch");
    for (size_t i = 0; i < json_array_size(overview->rows); i++) {
        json_t *row = json_array_get(overview->rows, i);
        bool is_wide = has_offsets && strcmp(json_member_text(row, "offsets"), "I32") != 0;
        json_setf(row, "target", "%s %s%s%s%s%s%s", json_member_text(row, "algorithm"),
                  json_member_text(row, "type"), is_wide ? " (" : "",
                  is_wide ? json_member_text(row, "offsets") : "", is_wide ? ")" : "", has_archs ? " " : "",
                  has_archs ? json_member_text(row, "arch") : "");
    }
}

/* Names go where the value speaks for itself, and then the end goes. */
static json_t *shortened(const char *workload, size_t room) {
    static const char *const names[] = {"data=", "pointers=", "cache=", "layout=", "elements="};
    char *text = xstrdup(workload);
    for (size_t i = 0; i < COUNT_OF(names) && strlen(text) > room; i++) {
        char *shorter = replace_all(text, names[i], "");
        free(text);
        text = shorter;
    }
    size_t kept = room - strlen("...");
    while (strlen(text) > room && kept > 1 && text[kept - 1] != ',')
        kept--;
    json_t *cell = strlen(text) <= room ? json_text(text)
                                        : json_sprintf("%.*s...", (int)(kept > 1 ? kept : room - 3), text);
    free(text);
    return cell;
}

char *overview_text(const struct overview *overview) {
    enum { LEAST_ROOM = 12 };
    json_t *table = table_new("target,gain,loss,decision,needs you");
    json_t *rows = json_deep_copy(overview->rows);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        char *decision = replace_all(json_member_text(row, "exported"), "keep the default", "default");
        json_set_owned(row, "decision", replace_all(decision, "nothing confirmed", "unconfirmed"));
        free(decision);
    }
    json_object_set_new(table, "rows", rows);
    char *text = table_text(table, TABLE_TEXT);
    size_t used = strcspn(text, "\n") + 2;
    size_t room = terminal_width() > used + LEAST_ROOM ? terminal_width() - used : LEAST_ROOM;
    free(text);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_object_set_new(row, "where", shortened(json_member_text(row, "where"), room));
    }
    json_array_insert_new(json_object_get(table, "columns"), 3, json_string("where"));
    text = table_fitted(table);
    json_decref(table);
    return text;
}

static size_t count_needs(const struct overview *overview, enum need need) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(overview->rows); i++)
        count +=
            strcmp(json_member_text(json_array_get(overview->rows, i), "needs you"), needs[need][0]) == 0;
    return count;
}

void overview_sentences(const struct overview *overview, struct strings *sentences) {
    const size_t count = json_array_size(overview->rows);
    struct text totals = {0};
    size_t faster = 0;
    double logarithms = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *score = json_object_get(json_array_get(overview->rows, i), "score");
        faster += score != NULL;
        logarithms += score ? log(json_number_value(score)) : 0;
    }
    text_addf(&totals, "Faster than CUB's default: %zu of %zu", faster, count);
    if (faster > 1)
        text_addf(&totals, ", by %.3fx in their geometric mean", exp(logarithms / (double)faster));
    text_addf(&totals, ". Not reached: %zu. Wrong or unsafe policies: %zu.", overview->unreached,
              overview->wrong_policies);
    strings_add_owned(sentences, text_take(&totals));
    for (enum need need = 0; need < NEED_NOTHING; need++)
        if (count_needs(overview, need))
            strings_add_owned(sentences, xformat("%s (%zu): %s.", needs[need][0], count_needs(overview, need),
                                                 needs[need][1]));
}

void overview_free(struct overview *overview) {
    json_decref(overview->rows);
    *overview = (struct overview){0};
}
