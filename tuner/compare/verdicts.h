/* The table that CUB's reviewers know, with a status for each row. */
#pragma once

#include "exporters/table.h"
#include "tuner/compare/timings.h"

struct judging {
    bool by_nvbench; /* SAME if the difference is within the smaller noise, and else FAST or SLOW. */
    double max_regression;
    /* For times taken side by side: by the position in both sides, the speed-up of B over A with its
     * interval. Else null. */
    const struct measurement *paired;
};

struct tally {
    size_t regressions; /* SLOW by more than the limit. */
    size_t matched;
    char *summary;
};

/* The caller frees the tally's summary. */
json_t *verdict_table(const struct timings sides[2], struct judging judging, enum table_format format,
                      struct tally *tally);
