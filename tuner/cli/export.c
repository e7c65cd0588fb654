#include "tuner/cli/selection.h"

#include "exporters/formats/formats.h"
#include "tuner/choice/consent.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *text_with_compilers(const struct arguments *arguments, const struct export_format *format,
                                 struct export_request request, struct error *error) {
    struct selection all;
    struct gpu_context context = {0};
    char *text = NULL;
    int newest = 0;
    for (size_t i = 0; i < request.count; i++)
        newest = request.choices[i]->target.arch > newest ? request.choices[i]->target.arch : newest;
    if (selection_open_all(&all, arguments, format->edits_a_tree, error) &&
        gpu_context_open_compilers(&context, arguments, newest, error)) {
        request.pool = context.pool;
        request.toolkit = &context.toolkit;
        request.cccl = &context.cccl;
        request.all_choices = (const struct choice *const *)all.choices.items;
        request.all_count = all.choices.count;
        text = export_text(format, &request, error);
    }
    gpu_context_close(&context);
    selection_close(&all);
    return text;
}

/* Consent is stored last, so that a command that fails stores none. */
static bool export_selection(const struct arguments *arguments, const struct export_format *format,
                             const struct selection *selection, bool accepts, struct error *error) {
    const struct export_request request = {
        .db = selection->db,
        .db_path = selection->request.path,
        .choices = (const struct choice *const *)selection->choices.items,
        .count = selection->choices.count,
        .spaces = (const struct space *const *)selection->catalog.items,
        .space_count = option_text(arguments, OPTION_EVERY_FUNCTION) ? selection->catalog.count : 0,
        .baseline = option_text(arguments, OPTION_BASELINE) != NULL,
        .cccl_folder = option_text(arguments, OPTION_CCCL),
        .folder = option_text(arguments, OPTION_OUTPUT)};
    char *text = format->needs_compilers ? text_with_compilers(arguments, format, request, error)
                                         : export_text(format, &request, error);
    if (text && format->fills_a_folder) {
        fputs(text, stdout);
        free(text);
    } else if (!write_text(arguments, text, error)) {
        return false;
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        return FAIL(error, EXIT_ENVIRONMENT, "can't write the output");
    return !accepts || consent_store(selection->db, request.choices, request.count,
                                     format->ships == SHIPS_POLICIES_AND_FUNCTIONS, error);
}

static bool run_export(const struct arguments *arguments, struct error *error) {
    const struct export_format *format = export_format_find(option_format(arguments));
    const bool has_reason = option_text(arguments, OPTION_REASON) != NULL;
    const bool accepts = has_reason && format->ships;
    struct selection selection;
    if (has_reason && !option_text(arguments, OPTION_MAX_REGRESSION))
        return FAIL(error, EXIT_BAD_INPUT, "--reason needs --max-regression, the loss that it accepts");
    if (strcmp(format->name, "nvbench") != 0 &&
        !options_refuse(arguments, TAKES(BASELINE), "goes only with --format nvbench", error))
        return false;
    if (strcmp(format->name, "header") != 0 &&
        !options_refuse(arguments, TAKES(EVERY_FUNCTION), "goes only with --format header", error))
        return false;
    if (format->edits_a_tree && !option_text(arguments, OPTION_CCCL))
        return FAIL(error, EXIT_BAD_INPUT, "--format %s needs --cccl TREE, the CCCL to patch", format->name);
    if (has_reason && !accepts)
        note("--format %s stores no acceptance; export a header for that", format->name);
    const bool is_open = format->edits_a_tree
                             ? selection_open_preferring_cccl(&selection, arguments, error)
                             : selection_open(&selection, arguments, accepts ? DB_WRITE : DB_READ, error);
    if (is_open &&
        (!option_text(arguments, OPTION_EVERY_FUNCTION) || catalog_add_shipped(&selection.catalog, error)))
        export_selection(arguments, format, &selection, accepts, error);
    selection_close(&selection);
    return !error->status;
}

static bool fills_a_folder(const struct arguments *arguments) {
    return export_format_find(option_format(arguments))->fills_a_folder;
}

const struct subcommand export_command = {
    .name = "export",
    .synopsis = "[ALGORITHM...] --arch A,... [--from A] [-o FILE]",
    .summary = "Write a header with the confirmed policies that keep within the regression limit",
    .examples =
        "  cubtune export --arch sm_90 -o tuning.cuh\n"
        "  cubtune export histogram_even --type F32 --max-regression 7% --reason 'we never use 2048 bins'\n"
        "  cubtune export --arch sm_107 --from sm_90 -o tuning.cuh\n"
        "  cubtune export --arch sm_90 --format upstream\n"
        "  cubtune export --arch sm_90 --format winners -o tunings/sm_90.jsonl\n"
        "  cubtune export --arch sm_107 --format pull-request --cccl ~/cccl -o pr\n",
    .name_formats = export_format_names,
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES(FROM) | TAKES(WEIGHT) |
               TAKES_CHOICE_OF_STUDIES | TAKES_LIMITS | TAKES(MAX_POLICIES) | TAKES(REASON) |
               TAKES(BASELINE) | TAKES(EVERY_FUNCTION) | TAKES(SPACE) | TAKES(DB) | TAKES(JOBS) |
               TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .fills_a_folder = fills_a_folder,
    .run = run_export,
};
