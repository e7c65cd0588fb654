/* Tables, held as {"columns": [names], "rows": [flat objects]}, and the ways to print them. */
#pragma once

#include "tuner/base/error.h"

#include <jansson.h>

enum table_format { TABLE_TEXT, TABLE_JSON, TABLE_CSV, TABLE_MARKDOWN, TABLE_HTML };

/* The names are separated by commas. */
json_t *table_new(const char *columns);
/* One value for each column, in the letters of json_pack: s, i, I, f, b and o. A null or NaN is an empty
 * cell. */
void table_add(json_t *table, const char *types, ...);
/* A cell for a count that may be too large for an integer. */
json_t *table_count(double count);
/* A number if the text is one, such as 2^20, and otherwise the text. */
json_t *table_value(const char *text);
/* Keeps only these columns, of those that it has, and in this order. */
void table_narrow(json_t *table, const char *columns);
size_t table_row_count(const json_t *table);
/* Appends a column for each name in a column of "name=value,...", called by the prefix and that name. Numbers
 * become numbers. */
void table_unpack(json_t *table, const char *column, const char *prefix);
/* A value as it is printed, in any format but JSON. */
char *cell_text(const json_t *value, enum table_format format);
char *table_text(const json_t *table, enum table_format format);
