#include "tuner/cli/selection.h"

#include "exporters/report.h"

#include <stdlib.h>

static bool run_report(const struct arguments *arguments, struct error *error) {
    struct selection selection;
    if (selection_open(&selection, arguments, DB_READ, error)) {
        struct report report;
        struct survey *survey = xcalloc(1, sizeof *survey);
        const char *avoid = option_text(arguments, OPTION_AVOID);
        bool avoids_any = false;
        report_begin(&report, table_format_of(arguments));
        for (size_t i = 0; i < selection.count && !error->status; i++) {
            if (survey_load(survey, selection.db, selection.choices[i], avoid, error))
                report_add(&report, selection.choices[i], survey);
            avoids_any |= survey->avoided != NULL;
            survey_free(survey);
        }
        if (avoid && !avoids_any)
            error_set(error, EXIT_BAD_INPUT, "--avoid: no workload matches '%s'", avoid);
        char *text = report_end(&report, error);
        if (error->status)
            free(text);
        else
            write_text(arguments, text, error);
        free(survey);
    }
    selection_close(&selection);
    return !error->status;
}

const struct subcommand report_command = {
    .name = "report",
    .synopsis = "[ALGORITHM...] [--arch A] [--format text|md|html]",
    .summary = "Tell what is gained, what is lost and where, and what else could be chosen",
    .examples = "  cubtune report\n  cubtune report histogram_even --type I32 --avoid bins=2048\n"
                "  cubtune report --format html -o report.html\n",
    .formats = "text, md, html, json, csv",
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES(FROM) | TAKES(WEIGHT) |
               TAKES(MAX_REGRESSION) | TAKES(MAX_POLICIES) | TAKES(AVOID) | TAKES(SPACE) | TAKES(DB) |
               TAKES(JOBS) | TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .run = run_report,
};
