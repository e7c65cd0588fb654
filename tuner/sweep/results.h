/* What a sweep has to show when it ends. */
#pragma once

#include "exporters/table.h"
#include "tuner/sweep/sweep.h"

/* The score of what would be exported for an assignment that has a study: 1 for "keep the default". */
double results_score(const struct sweep *sweep, const struct assignment *assignment, struct error *error);
/* The verdicts as text, or a table with a row for each assignment. */
char *results_summary(const struct sweep *sweep, enum table_format format, struct error *error);
/* Writes tuning.cuh, report.md and report.html. With nothing to export, the header gives CUB's defaults.
 * `saving` is Markdown with which report.md opens, or null. */
bool results_write(const struct sweep *sweep, const char *folder, const char *saving, struct error *error);
/* One line: how many targets ended in each way, and the command that goes on. */
char *results_ending(const struct sweep *sweep);
