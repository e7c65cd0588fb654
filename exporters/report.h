/* Reports. Text, Markdown and HTML tell the same story; JSON and CSV list every figure behind it. */
#pragma once

#include "exporters/table.h"
#include "tuner/choice/search_summary.h"

struct report_request {
    enum table_format format;
    const char *avoid;    /* A workload pattern, as search_summary_load() takes it, or null. */
    bool is_full;         /* Text too has every target and table. */
    struct filter filter; /* For the targets that sweeps did not reach. */
};

char *report_text(struct db *db, const struct choice *const *choices, size_t count,
                  const struct report_request *request, struct error *error);
