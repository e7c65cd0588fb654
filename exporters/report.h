/* Reports. Text, Markdown and HTML tell the same story; JSON and CSV list every figure behind it. */
#pragma once

#include "exporters/table.h"
#include "tuner/choice/search_summary.h"

/* `avoid` is a workload pattern, as search_summary_load() takes it, or null. */
char *report_text(struct db *db, const struct choice *const *choices, size_t count, enum table_format format,
                  const char *avoid, struct error *error);
