/* Reports. Text, Markdown and HTML tell the same story; JSON and CSV list every figure behind it. */
#pragma once

#include "exporters/table.h"
#include "tuner/choice/survey.h"

struct report {
    enum table_format format;
    json_t *values;
    json_t *figures_table;
};

void report_begin(struct report *report, enum table_format format);
void report_add(struct report *report, const struct choice *choice, const struct survey *survey);
/* Frees the report, and returns its text. */
char *report_end(struct report *report, struct error *error);
