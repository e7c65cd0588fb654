#include "tuner/cli/common.h"

static bool run_query(const struct arguments *arguments, struct error *error) {
    struct catalog catalog = {0};
    struct filter filter = {0};
    struct db *db = NULL;
    const char *sql = option_text(arguments, OPTION_SQL);
    int64_t top = 10;
    if (read_filter(arguments, &catalog, &filter, error) &&
        option_integer(arguments, OPTION_TOP, 1, INT64_MAX, &top, error)) {
        if (sql &&
            (filter.algorithms.count || filter.types.count || filter.arch_count || filter.offset_type ||
             option_text(arguments, OPTION_WHERE) || option_text(arguments, OPTION_TOP)))
            error_set(error, EXIT_BAD_INPUT, "--sql is a whole query, and takes no other conditions");
        else
            db = db_open(database_path(arguments), DB_READ, error);
    }
    if (db) {
        json_t *table = sql ? db_select(db, sql, error)
                            : db_top_results(db, &filter, option_text(arguments, OPTION_WHERE), top, error);
        if (table && !table_row_count(table))
            note("nothing matches");
        write_table(arguments, table, error);
    }
    db_close(db);
    filter_free(&filter);
    catalog_free(&catalog);
    return !error->status;
}

const struct subcommand query_command = {
    .name = "query",
    .synopsis = "[ALGORITHM] [--type T] [--arch A] [--top N] [--where EXPR] | --sql SELECT",
    .summary = "Show stored results: for each study, the confirmed ones first, then by score",
    .examples = "  cubtune query histogram_even --type F32 --arch sm_90 --top 5\n"
                "  cubtune query --where \"status = 'wrong'\" --format csv\n"
                "  cubtune query --sql 'SELECT workload, speedup FROM timings WHERE trial = 812'\n",
    .formats = "text, json, csv",
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES(TOP) | TAKES(WHERE) | TAKES(SQL) |
               TAKES(DB) | TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .run = run_query,
};
