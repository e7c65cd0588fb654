#include "tuner/cli/selection.h"

#include "db/recording.h"
#include "exporters/grid_effects.h"
#include "exporters/header.h"
#include "exporters/nvbench.h"
#include "exporters/patch.h"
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

static bool find_kernels(struct site *site, struct patch_target *target, struct signatures *signatures,
                         struct error *error) {
    const struct study *study = &target->choice->study;
    struct forge forge;
    if (strcmp(study->cccl_hash, site->cccl.hash.hex) != 0)
        return !target->is_chosen ||
               FAIL(error, EXIT_BAD_INPUT,
                    "%s %s was measured with another copy of CCCL (%s); name that one with --cccl",
                    study->algorithm, study->type, study->cccl_version);
    bool ok =
        forge_open(&forge, site->pool, &target->choice->target, FORGE_FIXTURE | FORGE_DEVICE_ONLY, error) &&
        forge_signatures(&forge, &target->kernels, signatures, error);
    forge_close(&forge);
    return ok;
}

static bool is_relevant(const struct selection *selection, const struct choice *choice, bool *is_chosen) {
    bool may_share = false;
    for (size_t i = 0; i < selection->count; i++) {
        const struct choice *chosen = selection->choices[i];
        if (!patched_winner(chosen) || chosen->target.arch != chosen->study.arch)
            continue;
        *is_chosen |= chosen->study.id == choice->study.id;
        may_share |= chosen->study.arch == choice->study.arch;
    }
    return may_share;
}

/* Every measured target is looked at, asked for or not: a patch changes a kernel for all who use it. */
static bool export_patch(const struct arguments *arguments, const struct selection *selection,
                         struct error *error) {
    struct selection all;
    struct site site = {0};
    struct signatures signatures = {0};
    struct patch_target *targets = NULL;
    size_t count = 0;
    int newest = 0;
    for (size_t i = 0; i < selection->count; i++)
        newest = selection->choices[i]->target.arch > newest ? selection->choices[i]->target.arch : newest;
    if (selection_open_all(&all, arguments, error) && site_open_compilers(&site, arguments, newest, error)) {
        for (size_t i = 0; i < all.count && !error->status; i++) {
            struct patch_target target = {.choice = all.choices[i]};
            if (is_relevant(selection, target.choice, &target.is_chosen)) {
                find_kernels(&site, &target, &signatures, error);
                *APPEND(targets, count) = target;
            }
        }
        if (!error->status)
            write_text(arguments,
                       patch_text(targets, count, &signatures, &site.cccl, pool_scratch(site.pool), error),
                       error);
    }
    for (size_t i = 0; i < count; i++)
        strings_free(&targets[i].kernels);
    free(targets);
    signatures_free(&signatures);
    site_close(&site);
    selection_close(&all);
    return !error->status;
}

static bool run_export(const struct arguments *arguments, struct error *error) {
    bool accepts = option_text(arguments, OPTION_REASON) != NULL;
    struct selection selection;
    if (accepts && !option_text(arguments, OPTION_MAX_REGRESSION))
        return FAIL(error, EXIT_BAD_INPUT, "--reason needs --max-regression, the loss that it accepts");
    const char *format = option_format(arguments);
    if (selection_open(&selection, arguments, accepts ? DB_WRITE : DB_READ, error)) {
        if (strcmp(format, "recording") == 0)
            export_recording(arguments, &selection, error);
        else if (strcmp(format, "nvbench") == 0)
            write_text(arguments,
                       nvbench_text((const struct choice *const *)selection.choices, selection.count,
                                    option_text(arguments, OPTION_BASELINE), error),
                       error);
        else if (strcmp(format, "patch") == 0)
            export_patch(arguments, &selection, error);
        else
            export_policies(arguments, &selection, error);
    }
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
    .formats = "header, upstream, patch, nvbench, recording",
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES(FROM) | TAKES(WEIGHT) | TAKES_LIMITS |
               TAKES(MAX_POLICIES) | TAKES(REASON) | TAKES(BASELINE) | TAKES(SPACE) | TAKES(DB) |
               TAKES(JOBS) | TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .run = run_export,
};
