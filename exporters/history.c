#include "exporters/history.h"

#include "tuner/base/alloc.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>

static const char *winner_of(const json_t *row) {
    return json_member_text(row, *json_member_text(row, "policy") ? "policy" : "default_policy");
}

void history_add_changes(json_t *winners) {
    static const char *const lineage[] = {"algorithm", "type", "offset_type", "arch", "gpu_name", "origin"};
    const json_t *rows = json_object_get(winners, "rows");
    json_append_text(winners, "columns", "winner_changes");
    json_append_text(winners, "columns", "default_changes");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const json_t *earlier = i ? json_array_get(rows, i - 1) : NULL;
        for (size_t j = 0; earlier && j < COUNT_OF(lineage); j++)
            earlier = json_equal(json_object_get(row, lineage[j]), json_object_get(earlier, lineage[j]))
                          ? earlier
                          : NULL;
        json_object_set_new(row, "winner_changes", json_null());
        json_object_set_new(row, "default_changes", json_null());
        if (!earlier)
            continue;
        json_set_owned(row, "winner_changes", changes_between(winner_of(earlier), winner_of(row)));
        json_set_owned(row, "default_changes",
                       changes_between(json_member_text(earlier, "default_policy"),
                                       json_member_text(row, "default_policy")));
    }
}

char *trial_text(const json_t *trial, const json_t *timings) {
    const json_t *columns = json_object_get(trial, "columns");
    const json_t *row = json_array_get(json_object_get(trial, "rows"), 0);
    struct text text = {0};
    struct strings log = {0};
    for (size_t i = 0; i < json_array_size(columns); i++) {
        const char *name = json_string_value(json_array_get(columns, i));
        const json_t *value = json_object_get(row, name);
        if (json_is_null(value) || strcmp(name, "log") == 0)
            continue;
        text_addf(&text, "%-17s", name);
        if (json_is_string(value))
            escape_plain(&text, json_string_value(value));
        else
            text_addf(&text, json_is_real(value) ? "%.4g" : "%.0f", json_number_value(value));
        text_add(&text, "\n");
    }
    char *table = table_text(timings, TABLE_TEXT);
    text_addf(&text, "%s%s", table_row_count(timings) ? "\n" : "", table_row_count(timings) ? table : "");
    strings_split(&log, json_member_text(row, "log"), "\n");
    for (size_t i = 0; i < log.count; i++) {
        text_add(&text, i ? "  " : "\nLog:\n  ");
        escape_plain(&text, log.items[i]);
        text_add(&text, "\n");
    }
    strings_free(&log);
    free(table);
    return text_take(&text);
}
