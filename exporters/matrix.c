#include "exporters/matrix.h"

#include "exporters/table.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/space/axes.h"

#include <math.h>
#include <stdlib.h>

static bool comes_before(const struct workload *a, const struct workload *b) {
    for (size_t i = 0; i < MAX_AXES; i++)
        if (a->values[i] < b->values[i] || a->values[i] > b->values[i])
            return a->values[i] < b->values[i];
    return false;
}

static size_t find_row(const struct workload *patterns, size_t count, const struct workload *workload) {
    size_t row = 0;
    while (row < count && !workload_matches(workload, &patterns[row]))
        row++;
    return row;
}

static bool is_shown(const struct choice *choice, const struct measurement *measurement, bool tuned_only,
                     struct workload *workload) {
    struct error ignored = {0};
    return workload_parse(choice->target.space, measurement->workload, workload, &ignored) &&
           !isnan(workload->values[choice->target.space->size_axis]) &&
           (!tuned_only || suite_find(&choice->suite, workload) < choice->suite.count);
}

void matrix_init(struct matrix *matrix, const struct choice *choice, const struct trial *trial,
                 bool tuned_only) {
    const struct space *space = choice->target.space;
    struct workload workload;
    size_t rows = 0;
    *matrix = (struct matrix){0};
    for (size_t i = 0; i < trial->measurement_count; i++) {
        if (!is_shown(choice, &trial->measurements[i], tuned_only, &workload))
            continue;
        numbers_insert(&matrix->sizes, workload.values[space->size_axis]);
        if (find_row(matrix->row_patterns, rows, &workload) < rows)
            continue;
        workload.values[space->size_axis] = NAN;
        struct workload *place = APPEND(matrix->row_patterns, rows);
        for (; place > matrix->row_patterns && comes_before(&workload, place - 1); place--)
            place[0] = place[-1];
        *place = workload;
    }
    for (size_t row = 0; row < rows; row++)
        strings_add_owned(&matrix->rows, workload_name(space, &matrix->row_patterns[row]));
    matrix->cells = xcalloc(rows * matrix->sizes.count, sizeof(const struct measurement *));
    for (size_t i = 0; i < trial->measurement_count; i++)
        if (is_shown(choice, &trial->measurements[i], tuned_only, &workload))
            matrix->cells[find_row(matrix->row_patterns, rows, &workload) * matrix->sizes.count +
                          numbers_find(&matrix->sizes, workload.values[space->size_axis])] =
                &trial->measurements[i];
}

const struct measurement *matrix_cell(const struct matrix *matrix, size_t row, size_t column) {
    return matrix->cells[row * matrix->sizes.count + column];
}

json_t *matrix_table(const struct matrix *matrix, const struct space *space) {
    char *sizes = axis_values_text(&space->axes[space->size_axis], &matrix->sizes, ",");
    char *columns = xformat("%s:,%s", space->axes[space->size_axis].name, sizes);
    json_t *table = table_new(columns);
    for (size_t row = 0; row < matrix->rows.count; row++) {
        table_add(table, "s", *matrix->rows.items[row] ? matrix->rows.items[row] : "speed-up");
        json_t *cells = json_array_get(json_object_get(table, "rows"), row);
        for (size_t column = 0; column < matrix->sizes.count; column++)
            if (matrix_cell(matrix, row, column))
                json_object_set_new(cells, number_label(matrix->sizes.items[column]).text,
                                    json_real(matrix_cell(matrix, row, column)->speedup));
    }
    free(columns);
    free(sizes);
    return table;
}

void matrix_free(struct matrix *matrix) {
    free(matrix->sizes.items);
    free(matrix->row_patterns);
    free(matrix->cells);
    strings_free(&matrix->rows);
}
