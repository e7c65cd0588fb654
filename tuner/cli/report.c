#include "tuner/cli/profile.h"
#include "tuner/cli/selection.h"

#include "exporters/report.h"

static bool report_on_program(const struct arguments *arguments, struct error *error) {
    const option_set others = ~(TAKES(PLAN) | TAKES(DB) | TAKES_OUTPUT);
    if (arguments->positional.count)
        return FAIL(error, EXIT_BAD_INPUT, "give either algorithms or --plan");
    if (option_text(arguments, OPTION_DB))
        db_close(db_open(database_path(arguments), DB_READ, error));
    return !error->status && options_refuse(arguments, others, "does not go with --plan", error) &&
           write_text(arguments, summary_of_plans_profile(arguments, table_format_of(arguments), error),
                      error);
}

static bool run_report(const struct arguments *arguments, struct error *error) {
    struct selection selection;
    enum table_format format = table_format_of(arguments);
    if (option_text(arguments, OPTION_PLAN))
        return report_on_program(arguments, error);
    if ((format == TABLE_JSON || format == TABLE_CSV) &&
        !options_refuse(arguments, TAKES(AVOID),
                        "is answered in text, md or html; for a table, use `cubtune query --workload`",
                        error))
        return false;
    if (selection_open(&selection, arguments, DB_READ, error)) {
        const struct report_request request = {format, option_text(arguments, OPTION_AVOID),
                                               option_text(arguments, OPTION_FULL) != NULL,
                                               selection.request.filter};
        write_text(arguments,
                   report_text(selection.db, (const struct choice *const *)selection.choices.items,
                               selection.choices.count, &request, error),
                   error);
    }
    selection_close(&selection);
    return !error->status;
}

const struct subcommand report_command = {
    .name = "report",
    .synopsis = "[ALGORITHM...] [--arch A] [--full] [--format text|md|html]",
    .summary = "Tell what is gained, what is lost and where, and what else could be chosen",
    .examples = "  cubtune report\n  cubtune report histogram_even --type I32 --avoid bins=2048\n"
                "  cubtune report --format html -o report.html\n",
    .formats = "text, md, html, json, csv",
    .own_help = {[OPTION_PLAN] = "from `cubtune profile`: predict what its program saves"},
    .options = TAKES(PLAN) | TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES(FROM) | TAKES(WEIGHT) |
               TAKES_CHOICE_OF_STUDIES | TAKES_LIMITS | TAKES(MAX_POLICIES) | TAKES(AVOID) | TAKES(FULL) |
               TAKES(SPACE) | TAKES(DB) | TAKES(JOBS) | TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .run = run_report,
};
