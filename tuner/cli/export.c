#include "tuner/cli/selection.h"

#include "db/recording.h"
#include "exporters/header.h"
#include "exporters/verdict.h"

#include <stdlib.h>
#include <string.h>

static bool export_recording(const struct arguments *arguments, const struct selection *selection,
                             struct error *error) {
    struct recording recording = {0};
    bool ok = recording_from_db(&recording, selection->db, &selection->filter, WITHOUT_SAMPLES, error) &&
              write_text(arguments, recording_text(&recording), error);
    recording_free(&recording);
    return ok;
}

static void tell_verdict(const struct choice *choice) {
    struct text text = {0};
    verdict_add_text(&text, choice);
    note("%s", trim(text.data));
    free(text.data);
}

static bool export_policies(const struct arguments *arguments, const struct selection *selection,
                            struct error *error) {
    const struct choice *const *choices = (const struct choice *const *)selection->choices;
    const char *reason = option_text(arguments, OPTION_REASON);
    bool is_header = strcmp(option_format(arguments), "header") == 0;
    bool has_any = false;
    for (size_t i = 0; i < selection->count; i++) {
        if (reason && !choice_accept(selection->choices[i], selection->db, reason, error))
            return false;
        tell_verdict(choices[i]);
        has_any |= choices[i]->policy || (is_header && choices[i]->function);
    }
    if (!has_any)
        return FAIL(error, EXIT_FINDING, "nothing to export: keep the default");
    return write_text(arguments, (is_header ? header_text : upstream_text)(choices, selection->count, error),
                      error);
}

static bool run_export(const struct arguments *arguments, struct error *error) {
    bool accepts = option_text(arguments, OPTION_REASON) != NULL;
    struct selection selection;
    if (accepts && !option_text(arguments, OPTION_MAX_REGRESSION))
        return FAIL(error, EXIT_BAD_INPUT, "--reason needs --max-regression, the loss that it accepts");
    if (selection_open(&selection, arguments, accepts ? DB_WRITE : DB_READ, error))
        (strcmp(option_format(arguments), "recording") == 0 ? export_recording
                                                            : export_policies)(arguments, &selection, error);
    selection_close(&selection);
    return !error->status;
}

const struct subcommand export_command = {
    .name = "export",
    .synopsis = "[ALGORITHM...] --arch A,... [--from A] [-o FILE]",
    .summary = "Write a header with the confirmed policies that keep within the regression limit",
    .examples =
        "  cubtune export --arch sm_90 -o tuning.cuh\n"
        "  cubtune export histogram_even --type F32 --max-regression 7% --reason 'we never use 2048 bins'\n"
        "  cubtune export --arch sm_107 --from sm_90 -o tuning.cuh\n"
        "  cubtune export --arch sm_90 --format upstream\n",
    .formats = "header, upstream, recording",
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES(FROM) | TAKES(WEIGHT) |
               TAKES(MAX_REGRESSION) | TAKES(MAX_POLICIES) | TAKES(REASON) | TAKES(SPACE) | TAKES(DB) |
               TAKES(JOBS) | TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .run = run_export,
};
