#include "exporters/trial_text.h"

#include "exporters/text_table.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/wrap.h"

#include <stdlib.h>
#include <string.h>

static void add_field(struct text *text, const char *name, const json_t *value) {
    enum { NAME_WIDTH = 17 };
    struct strings lines = {0};
    char *cell = cell_text(value, TABLE_TEXT);
    wrap_line(cell, terminal_width() - NAME_WIDTH, &lines);
    for (size_t i = 0; i < lines.count; i++)
        text_addf(text, "%-*s%s\n", NAME_WIDTH, i ? "" : name, lines.items[i]);
    strings_free(&lines);
    free(cell);
}

char *trial_text(const json_t *trial, const json_t *timings) {
    const json_t *columns = json_object_get(trial, "columns");
    const json_t *row = json_array_get(json_object_get(trial, "rows"), 0);
    struct text text = {0};
    struct strings log = {0};
    for (size_t i = 0; i < json_array_size(columns); i++) {
        const char *name = json_string_value(json_array_get(columns, i));
        const json_t *value = json_object_get(row, name);
        if (json_is_null(value) || strcmp(name, "log") == 0 || strcmp(name, "outcome") == 0 ||
            json_is_boolean(value))
            continue;
        add_field(&text, name, value);
    }
    char *table = table_fitted(timings);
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
