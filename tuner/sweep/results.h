/* What a sweep has to show when it ends. */
#pragma once

#include "exporters/table.h"
#include "tuner/sweep/sweep.h"

/* The score of what would be exported for a job that has a study: 1 for "keep the default". */
double results_score(const struct sweep *sweep, const struct job *job, struct error *error);
/* The verdicts as text, or a table with a row for each job. */
char *results_summary(const struct sweep *sweep, enum table_format format, struct error *error);
/* Writes tuning.cuh, report.md and report.html. With nothing to export, the header gives CUB's defaults. */
bool results_write(const struct sweep *sweep, const char *folder, struct error *error);
