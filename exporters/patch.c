#include "exporters/patch.h"

#include "exporters/grid_effects.h"
#include "exporters/header.h"
#include "exporters/unified_diff.h"
#include "exporters/verdict.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>

static const char policies_header[] = "cub/cubtune_patched.cuh";

struct patch {
    const struct patch_target *targets;
    size_t target_count;
    struct grid_change *changes;
    size_t change_count;
    struct choice *winners; /* Shallow copies, whose policy is the one that needs the patch. */
    size_t winner_count;
    struct text preface;
};

static bool shares_a_kernel(const struct patch_target *target, const struct grid_change *change) {
    for (size_t i = 0; target->choice->study.arch == change->arch && i < target->kernels.count; i++)
        if (strings_contain(change->kernels, target->kernels.items[i]))
            return true;
    return false;
}

/* A patch changes the kernel for every caller. Returns whether all that were measured keep within the limit.
 */
static bool tell_side_effects(const struct patch *patch, const struct grid_change *change, struct text *out) {
    bool is_harmless = true;
    for (const struct patch_target *other = patch->targets; other < patch->targets + patch->target_count;
         other++) {
        if (!shares_a_kernel(other, change))
            continue;
        const struct confirmed_result *effect = default_with_setting(other->choice, change->setting);
        char *title = describe_target(other->choice);
        text_add(out, "    With CUB's own policy, ");
        escape_plain(out, title);
        if (effect)
            text_addf(out, ": %.3f (%.3f to %.3f), worst %.3f\n", effect->score.value, effect->score.low,
                      effect->score.high, effect->score.worst->speedup);
        else
            text_add(out, ": not timed with this setting\n");
        is_harmless &= !effect || effect->loss <= other->choice->max_regression;
        free(title);
    }
    return is_harmless;
}

static void consider(struct patch *patch, const struct patch_target *target) {
    const struct choice *choice = target->choice;
    const struct confirmed_result *winner = target->is_chosen ? patched_winner(choice) : NULL;
    if (!winner)
        return;
    const struct grid_change change = {&target->kernels, result_setting(choice, winner),
                                       (int)choice->study.arch};
    struct text story = {0};
    char *title = describe_target(choice);
    char *gain = describe_result(choice, winner);
    const char *obstacle = NULL;
    text_add(&story, "  * ");
    escape_plain(&story, title);
    text_addf(&story, ", with grid_constant=%s\n    ", change.setting);
    escape_plain(&story, gain);
    text_add(&story, "\n");
    if (!tell_side_effects(patch, &change, &story))
        obstacle = "it would slow another use of the kernel beyond --max-regression";
    for (size_t i = 0; i < patch->change_count; i++)
        if (shares_a_kernel(target, &patch->changes[i]) &&
            strcmp(patch->changes[i].setting, change.setting) != 0)
            obstacle = "an earlier target has another setting for the kernel; choose one with --type";
    note("%s%s%s", story.data, obstacle ? "    Left out: " : "", obstacle ? obstacle : "");
    if (!obstacle) {
        struct choice *copy = APPEND(patch->winners, patch->winner_count);
        *copy = *choice;
        copy->policy = winner;
        copy->function = NULL;
        *APPEND(patch->changes, patch->change_count) = change;
        text_add(&patch->preface, story.data);
    }
    free(gain);
    free(title);
    free(story.data);
}

char *patch_text(const struct patch_target *targets, size_t count, const struct signatures *signatures,
                 const struct cccl *cccl, const char *scratch, struct error *error) {
    struct patch patch = {targets, .target_count = count};
    struct overlay overlay = {0};
    text_addf(&patch.preface,
              "Grid-constant settings for CCCL %s, exported by cubtune. Apply with `patch -p1` in the folder "
              "that holds cub/.\n"
              "The policies that go with them are in <%s>; include it in place of a plain exported header.\n"
              "Types that are not listed here share the changed kernels too, and were not measured.\n\n",
              cccl->version, policies_header);
    for (size_t i = 0; i < count; i++)
        consider(&patch, &targets[i]);
    const struct choice **winners = xcalloc(patch.winner_count, sizeof(const struct choice *));
    for (size_t i = 0; i < patch.winner_count; i++)
        winners[i] = &patch.winners[i];
    if (!patch.winner_count)
        error_set(error, EXIT_FINDING,
                  "nothing to patch: no grid-constant setting clearly beats CUB as shipped within the limit. "
                  "`cubtune tune --grid-constant` searches them");
    else if (signatures_rewrite(signatures, patch.changes, patch.change_count, cccl, &overlay, error)) {
        char *policies = header_text(winners, patch.winner_count, error);
        if (policies)
            overlay_put(&overlay, policies_header, policies);
    }
    text_add(&patch.preface, "\n");
    /* In a source tree, CUB's headers lie under a folder of their own. */
    if (!error->status)
        add_unified_diff(&patch.preface, cccl, &overlay, cccl->includes.count > 1 ? "cub/" : "", scratch,
                         error);
    overlay_free(&overlay);
    free(winners);
    free(patch.winners);
    free(patch.changes);
    if (!error->status)
        return text_take(&patch.preface);
    free(patch.preface.data);
    return NULL;
}
