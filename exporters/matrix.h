/* A trial's measurements, arranged with sizes across and the other axes down. */
#pragma once

#include "tuner/choice/choice.h"

struct matrix {
    struct numbers sizes;
    struct strings rows; /* Such as "bins=32,entropy=1"; one empty name if size is the only axis. */
    struct workload *row_patterns;
    const struct measurement **cells; /* Row by row; null where nothing was measured. */
};

/* With `tuned_only`, workloads outside the suite are left out. */
void matrix_init(struct matrix *matrix, const struct choice *choice, const struct trial *trial,
                 bool tuned_only);
const struct measurement *matrix_cell(const struct matrix *matrix, size_t row, size_t column);
/* The speed-ups, as a table. */
json_t *matrix_table(const struct matrix *matrix, const struct space *space);
void matrix_free(struct matrix *matrix);
