#include "tuner/profile/summary.h"

#include "exporters/text_table.h"
#include "tuner/base/alloc.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/base/wrap.h"
#include "tuner/profile/profile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Below this share, even a speed-up of 1.5 on every call is lost in a program's noise. */
static const double least_useful_share = 0.05;

enum { MOST_TEXT_ROWS = 20 };

static double sum_of(const json_t *profile, const char *key) {
    const json_t *calls = json_object_get(profile, "calls");
    double sum = 0;
    for (size_t i = 0; i < json_array_size(calls); i++)
        sum += member_number(json_array_get(calls, i), key);
    return sum;
}

static bool any_call_has(const json_t *profile, const char *key) {
    const json_t *calls = json_object_get(profile, "calls");
    for (size_t i = 0; i < json_array_size(calls); i++)
        if (json_object_get(json_array_get(calls, i), key))
            return true;
    return false;
}

static void add_old_versions(const json_t *profile, struct strings *sentences) {
    const json_t *calls = json_object_get(profile, "calls");
    struct strings versions = {0};
    bool is_old = false;
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        const char *version = json_member_text(call, "cccl");
        if (!json_is_true(json_object_get(call, "cccl_is_too_old")))
            continue;
        is_old = true;
        if (*version && !strings_contain(&versions, version))
            strings_add(&versions, version);
    }
    char *list = strings_join(&versions, " and ");
    if (is_old)
        strings_add_owned(
            sentences, xformat("The program's CCCL%s%s is too old: tuning helps only if you can rebuild it "
                               "with CCCL 3.5.",
                               *list ? " " : "", list));
    free(list);
    strings_free(&versions);
}

void profile_verdict(const json_t *profile, struct strings *sentences) {
    const double all = member_number(profile, "gpu_seconds");
    const double share = sum_of(profile, "seconds") / all;
    if (sum_of(profile, "timed") == 0)
        strings_add(sentences, "The program called CUB, but ended before any call was timed.");
    else
        strings_add_owned(sentences, xformat("%sCUB takes %.1f%% of the GPU's %s.",
                                             share < least_useful_share ? "Tuning will not help: " : "",
                                             100 * share, time_label(all).text));
    add_old_versions(profile, sentences);
}

static void add_remarks(const json_t *profile, struct strings *sentences) {
    const json_t *warnings = json_object_get(profile, "warnings");
    const double saved = sum_of(profile, "saved_seconds");
    const double untimed = sum_of(profile, "count") - sum_of(profile, "timed");
    if (any_call_has(profile, "saved_seconds"))
        strings_add_owned(sentences,
                          xformat("Predicted %s with a drop-in header: %s, or %.1f%% of the GPU's time.",
                                  saved < 0 ? "loss" : "saving", time_label(fabs(saved)).text,
                                  100 * fabs(saved) / member_number(profile, "gpu_seconds")));
    if (untimed > 0)
        strings_add_owned(sentences, xformat("Warning: %.0f call%s no time, and no part in the shares.",
                                             untimed, untimed == 1 ? " has" : "s have"));
    for (size_t i = 0; i < json_array_size(warnings); i++)
        if (json_is_string(json_array_get(warnings, i)))
            strings_add_owned(sentences,
                              xformat("Warning: %s.", json_string_value(json_array_get(warnings, i))));
}

static char *note_on(const json_t *call) {
    if (json_is_true(json_object_get(call, "tuned")))
        return xstrdup("took tuned kernels");
    if (json_object_get(call, "untunable"))
        return xformat("%s: %s", call_has_stub(call) ? "needs a stub" : "can't be tuned",
                       json_member_text(call, "untunable"));
    if (json_object_get(call, "no_drop_in"))
        return xformat("no drop-in: %s", json_member_text(call, "no_drop_in"));
    return xstrdup(json_member_text(call, "no_prediction"));
}

static bool has_several_gpus(const json_t *calls) {
    for (size_t i = 1; i < json_array_size(calls); i++)
        if (strcmp(json_member_text(json_array_get(calls, i), "gpu"),
                   json_member_text(json_array_get(calls, 0), "gpu")) != 0)
            return true;
    return false;
}

static json_t *percentage(double seconds, const json_t *profile) {
    const double all = member_number(profile, "gpu_seconds");
    return all > 0 ? json_sprintf("%5.1f%%", 100 * seconds / all) : NULL;
}

/* Notes stand below the table, which then fits a narrow terminal. */
static json_t *note_number(const json_t *call, struct strings *notes) {
    char *text = note_on(call);
    const size_t at = strings_find(notes, text);
    json_t *number = *text ? json_sprintf("(%zu)", at + 1) : NULL;
    if (*text && at == notes->count)
        strings_add(notes, text);
    free(text);
    return number;
}

static void add_call(json_t *table, const json_t *call, const json_t *profile, struct strings *notes) {
    const bool names_gpu = has_several_gpus(json_object_get(profile, "calls"));
    const double timed = member_number(call, "timed");
    const json_t *saved = json_object_get(call, "saved_seconds");
    char *title = call_title(call);
    char *label =
        xformat("%s%s%s", title, names_gpu ? ", on " : "", names_gpu ? json_member_text(call, "gpu") : "");
    char *sizes = call_sizes_text(call);
    table_add(table, "ossosoo", percentage(member_number(call, "seconds"), profile), label, sizes,
              table_count(member_number(call, "count")),
              timed > 0 ? time_label(member_number(call, "seconds") / timed).text : NULL,
              saved ? percentage(json_number_value(saved), profile) : NULL, note_number(call, notes));
    free(sizes);
    free(label);
    free(title);
}

static json_t *table_for_people(const json_t *profile, size_t most_rows, struct strings *notes) {
    const json_t *calls = json_object_get(profile, "calls");
    json_t *table = table_new("share,call,sizes,calls,each,saving,note");
    double rest = 0;
    for (size_t i = 0; i < json_array_size(calls); i++)
        if (i < most_rows)
            add_call(table, json_array_get(calls, i), profile, notes);
        else
            rest += member_number(json_array_get(calls, i), "seconds");
    if (json_array_size(calls) > most_rows)
        table_add(table, "oosssss", percentage(rest, profile),
                  json_sprintf("%zu more, which the plan lists", json_array_size(calls) - most_rows), NULL,
                  NULL, NULL, NULL, NULL);
    return table;
}

static json_t *table_for_programs(const json_t *profile) {
    const json_t *calls = json_object_get(profile, "calls");
    json_t *table =
        table_new("algorithm,type,offset,operator,order,bits,sizes,count,timed,seconds,share,saved_seconds,"
                  "tuned,note,cccl,gpu");
    const json_t *columns = json_object_get(table, "columns");
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        json_t *row = json_add_item(table, "rows");
        json_t *share = json_real(member_number(call, "seconds") / member_number(profile, "gpu_seconds"));
        for (size_t j = 0; j < json_array_size(columns); j++) {
            const char *column = json_string_value(json_array_get(columns, j));
            json_object_set(row, column,
                            json_object_get(call, column) ? json_object_get(call, column) : json_null());
        }
        json_set_owned(row, "sizes", call_sizes_text(call));
        json_set_owned(row, "note", note_on(call));
        json_object_set_new(row, "share", share ? share : json_null());
    }
    return table;
}

static void add_sentences(struct text *out, struct strings *sentences, enum table_format format) {
    for (size_t i = 0; i < sentences->count; i++) {
        struct text escaped = {0};
        (format == TABLE_TEXT ? escape_plain : escape_markdown)(&escaped, sentences->items[i]);
        char *sentence = text_take(&escaped);
        char *wrapped = wrap_text(sentence, terminal_width());
        text_addf(out, "%s%s\n", format == TABLE_TEXT ? wrapped : sentence, format == TABLE_TEXT ? "" : "  ");
        free(wrapped);
        free(sentence);
    }
    strings_free(sentences);
}

char *profile_summary(const json_t *profile, enum table_format format) {
    const bool is_prose = format == TABLE_TEXT || format == TABLE_MARKDOWN;
    struct strings notes = {0};
    json_t *table = is_prose
                        ? table_for_people(profile, format == TABLE_TEXT ? MOST_TEXT_ROWS : SIZE_MAX, &notes)
                        : table_for_programs(profile);
    char *body = format == TABLE_TEXT ? table_fitted(table) : table_text(table, format);
    json_decref(table);
    if (!is_prose)
        return body;
    struct text out = {0};
    struct strings sentences = {0};
    profile_verdict(profile, &sentences);
    add_sentences(&out, &sentences, format);
    for (size_t i = 0; i < notes.count; i++)
        strings_add_owned(&sentences, xformat("(%zu) %s", i + 1, notes.items[i]));
    strings_free(&notes);
    add_remarks(profile, &sentences);
    text_addf(&out, "\n%s%s", body, sentences.count ? "\n" : "");
    add_sentences(&out, &sentences, format);
    free(body);
    return text_take(&out);
}
