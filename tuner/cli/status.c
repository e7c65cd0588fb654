#include "tuner/cli/common.h"

#include "db/sweep_status.h"
#include "exporters/text_table.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/base/wrap.h"

#include <stdlib.h>
#include <string.h>

static double number_in(const json_t *row, const char *key) {
    return json_number_value(json_object_get(row, key));
}

static void add_heading(struct text *out, const json_t *row, const char *times) {
    const char *state = json_member_text(row, "sweep_state");
    struct text line = {0};
    text_addf(&line, "cubtune tune %s: ", json_member_text(row, "arguments"));
    if (strcmp(state, "elsewhere") == 0)
        text_addf(&line, "running on %s when last heard from, at %.19sZ", json_member_text(row, "host"),
                  json_member_text(row, "updated_at"));
    else
        text_add(&line, state);
    text_addf(&line, "; %s spent", duration_label(number_in(row, "spent_seconds")).text);
    if (json_is_number(json_object_get(row, "left_seconds")))
        text_addf(&line, ", at most %s left", duration_label(number_in(row, "left_seconds")).text);
    if (strcmp(state, "killed") == 0 || strcmp(state, "stopped") == 0)
        text_add(&line, "; the same command resumes it");
    if (strcmp(json_member_text(row, "origin"), origin_names[ORIGIN_REPLAYED]) == 0)
        text_add(&line, "; REPLAYED");
    struct text plain = {0};
    escape_plain(&plain, line.data);
    if (times) {
        text_add(&plain, "\nThe GPU's time: ");
        escape_plain(&plain, times);
    }
    char *wrapped = wrap_text(plain.data, terminal_width());
    text_addf(out, "%s\n\n", wrapped);
    free(wrapped);
    free(plain.data);
    free(line.data);
}

static char *status_text(struct db *db, const json_t *rows, struct error *error) {
    struct text out = {0};
    for (size_t i = 0; i < json_array_size(rows);) {
        const json_t *first = json_array_get(rows, i);
        json_t *table =
            table_new("algorithm,type,offset_type,arch,device,state,candidates,searched,searched_score,"
                      "confirmed_score,reason");
        text_separate(&out, "\n");
        char *times = sweep_times_text(db, (int64_t)number_in(first, "sweep"), error);
        add_heading(&out, first, times);
        free(times);
        for (json_t *row;
             (row = json_array_get(rows, i)) && number_in(row, "sweep") == number_in(first, "sweep"); i++) {
            json_setf(row, "searched", "%s", duration_label(number_in(row, "search_seconds")).text);
            json_array_append(json_object_get(table, "rows"), row);
        }
        char *text = table_printed(table, TABLE_TEXT);
        text_add(&out, text);
        free(text);
        json_decref(table);
    }
    return text_take(&out);
}

static bool run_status(const struct arguments *arguments, struct error *error) {
    struct db *db = db_open(database_path(arguments), DB_READ, error);
    json_t *table = db ? sweep_status_table(db, error) : NULL;
    if (table && !table_row_count(table))
        note("no sweep has run in %s", database_path(arguments));
    if (table && table_format_of(arguments) == TABLE_TEXT)
        write_text(arguments, status_text(db, json_object_get(table, "rows"), error), error);
    else if (table)
        write_table(arguments, json_incref(table), error);
    json_decref(table);
    db_close(db);
    return !error->status;
}

const struct subcommand status_command = {
    .name = "status",
    .synopsis = "[--db FILE]",
    .summary = "Show where the running sweep stands, or how the latest ended",
    .examples = "  cubtune status\n  cubtune status --db night/shard-3.db --format json\n",
    .formats = "text, json, csv",
    .options = TAKES(DB) | TAKES_OUTPUT,
    .run = run_status,
};
