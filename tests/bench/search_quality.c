/* How near a strategy comes to the optimum of an exhaustively measured table.
 *
 *   search_quality TABLE.csv [--evals N] [--seeds K] [--strategy NAME]
 *
 * The table has a column for each parameter and a last one for the time, which is empty for a failed point.
 * Points that it lacks are outside the constraints. The last line is the mean fraction of the optimum. */
#include "tuner/base/files.h"
#include "tuner/base/units.h"
#include "tuner/search/strategy.h"
#include "tuner/space/load.h"
#include "tuner/space/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct table {
    struct strings *rows; /* The first holds the names. */
    size_t row_count;
    size_t width; /* Without the time. */
    struct strings values[MAX_PARAMETERS];
    struct policy_index points;
    double *times; /* By point; NAN for a failure. */
    double optimum;
};

static bool is_number(const char *text) {
    char *end = NULL;
    return isfinite(strtod(text, &end)) && end > text && !*end;
}

static int by_number(const void *a, const void *b) {
    double left = strtod(*(char *const *)a, NULL);
    double right = strtod(*(char *const *)b, NULL);
    return (left > right) - (left < right);
}

static bool read_rows(struct table *table, const char *path, struct error *error) {
    char *text = file_read(path, (size_t)1 << 30U, NULL, error);
    char *rest = text;
    for (int number = 1; rest && !error->status; number++) {
        char *line = trim(strsep(&rest, "\n"));
        if (!*line)
            continue;
        struct strings *row = APPEND(table->rows, table->row_count);
        while (line)
            strings_add(row, trim(strsep(&line, ",")));
        table->width = table->rows[0].count - 1;
        if (row->count != table->width + 1 || table->width < 1 || table->width > MAX_PARAMETERS)
            error_set(error, EXIT_BAD_INPUT, "%s:%d: expected 1 to %d parameters and a time, in every row",
                      path, number, MAX_PARAMETERS);
    }
    free(text);
    return !error->status && (table->row_count > 1 || FAIL(error, EXIT_BAD_INPUT, "%s has no rows", path));
}

/* Whole numbers stay as they are, other numbers become their ranks, and words become enumerators. */
static void add_parameter(struct text *space, struct table *table, size_t column) {
    struct strings *values = &table->values[column];
    bool are_numbers = true;
    bool are_whole = true;
    for (size_t row = 1; row < table->row_count; row++)
        if (!strings_contain(values, table->rows[row].items[column]))
            strings_add(values, table->rows[row].items[column]);
    for (size_t i = 0; i < values->count; i++) {
        are_numbers &= is_number(values->items[i]);
        are_whole &= !values->items[i][strspn(values->items[i], "-0123456789")];
    }
    if (are_numbers && values->count)
        qsort(values->items, values->count, sizeof *values->items, by_number);
    text_addf(space, "p%zu = ", column);
    for (size_t i = 0; i < values->count; i++) {
        if (are_numbers && are_whole)
            text_addf(space, "%s,", values->items[i]);
        else
            text_addf(space, "%s%zu,", are_numbers ? "" : "v", i);
    }
    text_add(space, "\n");
}

static struct space *make_space(struct table *table, const char *path, struct error *error) {
    struct text text = {0};
    text_add(&text, "[algorithm]\nname = table\nadapter = /dev/null\ntypes = I32\n"
                    "[cub]\nheader = none\npolicy = none\ndefault = none\n"
                    "[axis elements]\nvalues = 1\nsize = true\n[parameters]\n");
    for (size_t column = 0; column < table->width; column++)
        add_parameter(&text, table, column);
    struct space *space = space_parse(path, text.data, text.length, error);
    free(text.data);
    return space;
}

static void list_points(struct table *table, const struct space *space) {
    table->times = xcalloc(table->row_count, sizeof *table->times);
    table->optimum = INFINITY;
    for (const struct strings *row = table->rows + 1; row < table->rows + table->row_count; row++) {
        struct policy point = {0};
        for (size_t column = 0; column < table->width; column++) {
            size_t position = 0;
            while (strcmp(table->values[column].items[position], row->items[column]) != 0)
                position++;
            point.values[column] = space->parameters[column].values[position];
        }
        double time = strtod(row->items[table->width], NULL);
        table->times[policy_index_add(&table->points, &point)] = time > 0 ? time : NAN;
        table->optimum = time > 0 ? fmin(table->optimum, time) : table->optimum;
    }
}

/* The strategy learns the time of one point for each evaluation, and nothing else of the times. */
static double search(const struct table *table, const struct target *target, const struct suite *suite,
                     const struct strategy *strategy, int64_t evaluations, uint64_t seed) {
    struct history history;
    struct policy point;
    double best = 0;
    history_init(&history, target, suite, (struct aims){.max_regression = INFINITY, .max_policies = 1}, NULL);
    struct proposer proposer = {.history = &history, .rng = {seed}, .recorded = &table->points};
    for (int64_t i = 0; i < evaluations && strategy->propose(&proposer, &point); i++) {
        double time = table->times[policy_index_find(&table->points, &point)];
        struct measurement measurement = {.workload = "elements=1", .speedup = 1 / time};
        struct trial trial = {.status = isnan(time) ? STATUS_COMPILE_ERROR : STATUS_OK,
                              .measurements = &measurement,
                              .measurement_count = 1};
        proposer_mark_seen(&proposer, &point);
        history_add(&history, observation_from_trial(&history, &point, &trial));
        best = fmax(best, table->optimum / time);
    }
    proposer_free(&proposer);
    history_free(&history);
    return best;
}

static void free_table(struct table *table) {
    for (size_t row = 0; row < table->row_count; row++)
        strings_free(&table->rows[row]);
    for (size_t column = 0; column < MAX_PARAMETERS; column++)
        strings_free(&table->values[column]);
    policy_index_free(&table->points);
    free(table->rows);
    free(table->times);
}

int main(int argc, char **argv) {
    struct error error = {0};
    struct table table = {0};
    struct target target = {0};
    struct suite suite = {0};
    const struct strategy *strategy = strategy_find(NULL, &error);
    const char *path = NULL;
    int64_t evaluations = 100;
    int64_t seeds = 30;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--evals") == 0 && i + 1 < argc)
            parse_integer(argv[++i], &evaluations, &error);
        else if (strcmp(argv[i], "--seeds") == 0 && i + 1 < argc)
            parse_integer(argv[++i], &seeds, &error);
        else if (strcmp(argv[i], "--strategy") == 0 && i + 1 < argc)
            strategy = strategy_find(argv[++i], &error);
        else if (path || argv[i][0] == '-')
            error_set(&error, EXIT_BAD_INPUT, "unexpected '%s'", argv[i]);
        else
            path = argv[i];
    }
    if (!path || seeds < 1 || evaluations < 1)
        error_set(&error, EXIT_BAD_INPUT,
                  "usage: search_quality TABLE.csv [--evals N] [--seeds K] [--strategy NAME]");
    struct space *space =
        !error.status && read_rows(&table, path, &error) ? make_space(&table, path, &error) : NULL;
    if (space && target_init(&target, space, "I32", NULL, &error) &&
        suite_init(&suite, &target, "", "", &error)) {
        double sum = 0;
        list_points(&table, space);
        printf("%s on %zu points, %lld evaluations, %lld seeds; the mean fraction of the optimum:\n",
               strategy->name, table.points.count, (long long)evaluations, (long long)seeds);
        for (int64_t seed = 1; seed <= seeds; seed++)
            sum += search(&table, &target, &suite, strategy, evaluations, (uint64_t)seed);
        printf("%.4f\n", sum / (double)seeds);
    }
    suite_free(&suite);
    space_free(space);
    free_table(&table);
    if (error.status)
        note("search_quality: %s", error.message);
    return (int)error.status;
}
