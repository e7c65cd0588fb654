#include "exporters/upstream/proposal.h"

#include "exporters/upstream/proof.h"
#include "exporters/upstream/reach.h"
#include "exporters/upstream/remarks.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"

#include <stdlib.h>
#include <string.h>

/* The tunings that go into one selector, and so into one header. */
struct group {
    struct tuning **tunings;
    size_t count;
    struct selections before; /* Its tuned targets are theirs. */
};

static void yield_to_earlier(const struct group *group, size_t index) {
    struct tuning *tuning = group->tunings[index];
    for (size_t i = 0; i < index && !tuning->left_out && !tuning->is_covered; i++) {
        const struct target *earlier = &group->tunings[i]->choice->target;
        if (group->tunings[i]->left_out || earlier->arch != tuning->choice->target.arch ||
            !shares_selector(&group->before, i, index))
            continue;
        char *title = target_title(earlier);
        tuning->is_covered = tuning_has_policy(tuning, earlier->space, tuning_policy(group->tunings[i]));
        if (!tuning->is_covered)
            tuning_leave_out(
                tuning,
                xformat("CUB's selector can't tell it from %s, whose policy it gets. Export it alone to "
                        "choose its own",
                        title));
        free(title);
    }
}

/* Takes the text over. The line goes among those for <cuda/...>, in order. */
static char *with_include(char *text, const char *header) {
    char *line = xformat("#include <%s>\n", header);
    const char *place = NULL;
    for (const char *at = text; (at = strstr(at, "\n#include <")) && strchr(at + 1, '\n'); at++)
        if (!place || (starts_with(at, "\n#include <cuda/") && strncmp(at + 1, line, strlen(line)) < 0))
            place = strchr(at + 1, '\n') + 1;
    char *changed = place && !strstr(text, line) ? xformat("%.*s%s%s", (int)(place - text), text, line, place)
                                                 : xstrdup(text);
    free(line);
    free(text);
    return changed;
}

/* Null if every tuning is left out. */
static char *patched_text(const struct proposal *proposal, const struct group *group) {
    const struct tuning_site *site = &group->tunings[0]->site;
    struct text blocks = {0};
    for (size_t i = 0; i < group->count; i++) {
        const struct tuning *tuning = group->tunings[i];
        struct strings caveats = {0};
        if (tuning->left_out || tuning->is_covered)
            continue;
        caveats_of(tuning->choice, proposal->cccl, &caveats);
        char *block = tuning_block(&tuning->site, tuning->choice, &caveats, true);
        text_add(&blocks, block);
        free(block);
        strings_free(&caveats);
    }
    if (!blocks.length)
        return NULL;
    static const char *const needs[][2] = {{"::cuda::std::complex", "cuda/std/complex"},
                                           {"::cuda::std::int", "cuda/std/cstdint"},
                                           {"::cuda::std::uint", "cuda/std/cstdint"},
                                           {"::cuda::std::is_", "cuda/std/type_traits"}};
    char *text = tuning_site_filled(site, blocks.data);
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (strstr(blocks.data, needs[i][0]))
            text = with_include(text, needs[i][1]);
    free(blocks.data);
    return text;
}

static bool patch_and_prove(struct proposal *proposal, const struct group *group, struct error *error) {
    const char *header = group->tunings[0]->site.header->name;
    char *text = patched_text(proposal, group);
    if (!text)
        return true;
    const struct policy **policies = xcalloc(group->count, sizeof(const struct policy *));
    struct overlay overlay = {0};
    struct strings proofs = {0};
    for (size_t i = 0; i < group->count; i++)
        policies[i] = group->tunings[i]->left_out ? NULL : tuning_policy(group->tunings[i]);
    overlay_put(&overlay, header, xstrdup(text));
    const bool ok =
        (!strings_contain(&proposal->overlay.headers, header) ||
         FAIL(error, EXIT_FINDING, "another selector of %s is patched already; export it alone", header)) &&
        claim_prove(&(struct claim){proposal->toolkit, proposal->pool, &overlay, &group->before, policies},
                    &proofs, error);
    for (size_t i = 0; ok && i < group->count; i++)
        for (size_t j = 0; j < proofs.count; j++)
            strings_add(&group->tunings[i]->proofs, proofs.items[j]);
    if (ok)
        overlay_put(&proposal->overlay, header, xstrdup(text));
    strings_free(&proofs);
    overlay_free(&overlay);
    free(policies);
    free(text);
    return ok;
}

/* A finding leaves the group out, and is no error. */
static void settle_group(struct proposal *proposal, struct group *group, struct error *error) {
    const struct tuning_site *site = &group->tunings[0]->site;
    struct target *tuned = xcalloc(group->count, sizeof *tuned);
    struct selector_users users;
    struct error cause = {0};
    for (size_t i = 0; i < group->count; i++) {
        tuned[i] = group->tunings[i]->choice->target;
        tuned[i].compiler = proposal->toolkit->release;
    }
    note("checking a patch for %s", site->header->name);
    if (selector_users_find(&users, tuned, group->count, proposal->toolkit, site->version, &cause) &&
        selections_read(&group->before, &users, proposal->pool, &cause)) {
        for (size_t i = 0; i < group->count; i++) {
            weigh_reach(group->tunings[i], &group->before, i, proposal->measured, proposal->measured_count);
            yield_to_earlier(group, i);
        }
        patch_and_prove(proposal, group, &cause);
    }
    for (size_t i = 0; cause.status && i < group->count; i++)
        tuning_leave_out(group->tunings[i], xstrdup(cause.message));
    if (cause.status != EXIT_FINDING || stop_requested())
        error_adopt(error, &cause);
    free(group->before.cells);
    selector_users_free(&users);
    free(tuned);
}

bool proposal_make(struct proposal *proposal, const struct choice *const *choices, size_t count,
                   struct error *error) {
    if (!tuning_headers_read(&proposal->headers, proposal->cccl, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct tuning *tuning = APPEND(proposal->tunings, proposal->count);
        struct error cause = {0};
        tuning->choice = choices[i];
        if (!choices[i]->policy)
            tuning_leave_out(tuning,
                             xstrdup("no single policy clearly gains within the regression limit; `cubtune "
                                     "report` tells what a looser one would buy"));
        else if (!tuning_site_find(&tuning->site, &proposal->headers, &choices[i]->target,
                                   cccl_version_number(proposal->cccl->version), &cause))
            tuning_leave_out(tuning, xstrdup(cause.message));
    }
    struct strings done = {0};
    for (struct tuning *first = proposal->tunings; first < proposal->tunings + count && !error->status;
         first++) {
        if (first->left_out || strings_contain(&done, first->site.selector))
            continue;
        struct group group = {0};
        strings_add(&done, first->site.selector);
        *APPEND(group.tunings, group.count) = first;
        for (struct tuning *tuning = first + 1; tuning < proposal->tunings + count; tuning++)
            if (!tuning->left_out && strcmp(tuning->site.selector, first->site.selector) == 0)
                *APPEND(group.tunings, group.count) = tuning;
        settle_group(proposal, &group, error);
        free(group.tunings);
    }
    strings_free(&done);
    return !error->status;
}

void proposal_free(struct proposal *proposal) {
    for (struct tuning *tuning = proposal->tunings; tuning < proposal->tunings + proposal->count; tuning++)
        tuning_free(tuning);
    free(proposal->tunings);
    overlay_free(&proposal->overlay);
    tuning_headers_free(&proposal->headers);
}
