/* Tables for people, which fit the terminal. */
#pragma once

#include "exporters/table.h"

/* Columns that are empty throughout are left out. Long texts go on in their own column, below. Columns that
 * still don't fit make a further table, which repeats those that name the rows. */
char *table_fitted(const json_t *table);
/* The same for any width. */
char *table_within(const json_t *table, size_t width);
/* In any format. Text that is too wide is fitted, and the columns that are alike in all rows, or empty, go
 * into a line above it. */
char *table_printed(const json_t *table, enum table_format format);
/* A heading for each run of rows for which the template `heading` gives one text, and then these columns of
 * those rows. "NAME:LABEL" renames a column. */
char *table_in_groups(const json_t *table, const char *heading, const char *columns);
