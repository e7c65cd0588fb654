#include "exporters/formats/formats.h"

#include "exporters/grid_effects.h"
#include "exporters/patch.h"
#include "tuner/compile/builder.h"

#include <stdlib.h>
#include <string.h>

static bool find_kernels(const struct export_request *request, struct patch_target *target,
                         struct signatures *signatures, struct error *error) {
    const struct study *study = &target->choice->study;
    struct builder builder;
    if (strcmp(study->cccl_hash, request->cccl->hash.hex) != 0)
        return !target->is_chosen ||
               FAIL(error, EXIT_BAD_INPUT,
                    "%s %s was measured with another copy of CCCL (%s); name that one with --cccl",
                    study->algorithm, study->type, study->cccl_version);
    bool ok = builder_open(&builder, request->pool, &target->choice->target,
                           BUILDER_FIXTURE | BUILDER_DEVICE_ONLY, error) &&
              builder_signatures(&builder, &target->kernels, signatures, error);
    builder_close(&builder);
    return ok;
}

/* A target that was asked for gets the choice that was made for it, with the user's weights and studies. */
static bool is_relevant(const struct export_request *request, struct patch_target *target) {
    bool may_share = false;
    for (size_t i = 0; i < request->count; i++) {
        const struct choice *chosen = request->choices[i];
        if (!patched_winner(chosen) || chosen->target.arch != chosen->study.arch)
            continue;
        if (is_same_target(&chosen->study, &target->choice->study))
            *target = (struct patch_target){.choice = chosen, .is_chosen = true};
        may_share |= chosen->study.arch == target->choice->study.arch;
    }
    return may_share;
}

/* Every measured target is looked at, asked for or not: a patch changes a kernel for all who use it. */
static char *write_patch(const struct export_request *request, struct error *error) {
    struct signatures signatures = {0};
    struct patch_target *targets = NULL;
    size_t count = 0;
    for (size_t i = 0; i < request->all_count && !error->status; i++) {
        struct patch_target target = {.choice = request->all_choices[i]};
        if (is_relevant(request, &target)) {
            find_kernels(request, &target, &signatures, error);
            *APPEND(targets, count) = target;
        }
    }
    char *text = error->status ? NULL
                               : patch_text(targets, count, &signatures, request->cccl,
                                            pool_scratch(request->pool), error);
    for (size_t i = 0; i < count; i++)
        strings_free(&targets[i].kernels);
    free(targets);
    signatures_free(&signatures);
    return text;
}

const struct export_format patch_format = {.name = "patch", .needs_compilers = true, .text = write_patch};
