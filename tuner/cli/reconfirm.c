#include "tuner/cli/selection.h"

#include "tuner/compare/reconfirm.h"

static bool run_reconfirm(const struct arguments *arguments, struct error *error) {
    struct selection selection;
    struct gpu_context *context = NULL;
    size_t context_count = 0;
    size_t fallen = 0;
    json_t *table = table_new(RECONFIRM_COLUMNS);
    if (selection_open_any_cccl(&selection, arguments, error) &&
        gpu_contexts_open(&context, &context_count, arguments, error))
        gpu_contexts_open_database(context, 1, arguments, error);
    for (size_t i = 0; context && i < selection.choices.count && !error->status; i++) {
        struct choice *choice = selection.choices.items[i];
        if (choice->study.arch == context->device.arch && choice_exported(choice))
            fallen +=
                reconfirm(context, choice, selection.request.preferences, arguments->line, table, error);
    }
    size_t count = table_row_count(table);
    if (count)
        write_table(arguments, json_incref(table), error);
    else if (context)
        error_set(error, EXIT_FINDING, "%s has no winners for sm_%d", database_path(arguments),
                  context->device.arch);
    if (fallen)
        error_set(error, EXIT_FINDING,
                  "%zu of %zu no longer hold, or could not be timed soundly; tune them again", fallen, count);
    json_decref(table);
    gpu_contexts_close(context);
    selection_close(&selection);
    return !error->status;
}

const struct subcommand reconfirm_command = {
    .name = "reconfirm",
    .synopsis = "[ALGORITHM...] [--type T,...] [--cccl DIR] [--toolkit DIR]",
    .summary =
        "After an upgrade of CCCL or the toolkit, confirm the stored winners again and tell which still hold",
    .examples = "  cubtune reconfirm\n  cubtune reconfirm scan_exclusive_sum --cccl ~/cccl-3.6\n",
    .formats = "text, json, csv",
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES_CHOICE_OF_STUDIES | TAKES_LIMITS | TAKES(SPACE) |
               TAKES(DEVICE) | TAKES(JOBS) | TAKES(DB) | TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .run = run_reconfirm,
};
