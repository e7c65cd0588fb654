#include "tuner/cli/common.h"

#include "exporters/fact_table.h"
#include "exporters/text_table.h"
#include "tuner/base/units.h"
#include "tuner/cli/filter_words.h"
#include "tuner/stats/score.h"

static bool run_evidence(const struct arguments *arguments, struct error *error) {
    struct catalog catalog = {0};
    struct filter filter = {0};
    double limit = DEFAULT_MAX_REGRESSION;
    struct db *db = catalog_open(&catalog, arguments, false, error) &&
                            read_filter(arguments, &catalog, &filter, error) &&
                            option_real(arguments, OPTION_MAX_REGRESSION, parse_percentage, &limit, error)
                        ? db_open(database_path(arguments), DB_READ, error)
                        : NULL;
    json_t *table =
        db && check_filter_words(db, &catalog, &filter, error) ? fact_table(db, &filter, limit, error) : NULL;
    if (table && !table_row_count(table))
        note("no bar, loss, conflict or acceptance matches");
    if (table && table_format_of(arguments) == TABLE_TEXT)
        write_text(
            arguments,
            table_in_groups(
                table,
                "{{algorithm}}, {{type}} items, {{offset_type}} offsets, {{arch}}, CCCL {{cccl_version}}",
                "fact,state,trial,acceptance,study,workload,speedup,detail,lift_reason"),
            error);
    else if (table)
        write_table(arguments, json_incref(table), error);
    json_decref(table);
    db_close(db);
    filter_free(&filter);
    catalog_free(&catalog);
    return !error->status;
}

const struct subcommand evidence_command = {
    .name = "evidence",
    .synopsis = "[ALGORITHM...] [--type T,...] [--arch A,...]",
    .summary = "List the bars, losses, conflicts and acceptances that decide what is exported",
    .examples = "  cubtune evidence\n  cubtune evidence histogram_even --type I32 --max-regression 10%\n",
    .formats = "text, json, csv",
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES_CHOICE_OF_STUDIES | TAKES(CCCL_VERSION) |
               TAKES(MAX_REGRESSION) | TAKES(SPACE) | TAKES(DB) | TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .run = run_evidence,
};
