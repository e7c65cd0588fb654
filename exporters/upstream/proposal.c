#include "exporters/upstream/proposal.h"

#include "exporters/upstream/proof.h"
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

static const struct policy *policy_of(const struct tuning *tuning) {
    return &tuning->choice->policy->rules.policies[0];
}

static bool is_same_case(const struct target *a, const struct target *b) {
    return strcmp(a->space->name, b->space->name) == 0 && strcmp(a->type->name, b->type->name) == 0 &&
           a->offset == b->offset;
}

/* Spaces number their enumerators each in its own way. */
static bool is_same_policy(const struct space *space, const struct policy *policy,
                           const struct tuning *tuning) {
    char *texts[] = {policy_text(space, policy),
                     policy_text(tuning->choice->target.space, policy_of(tuning))};
    const bool is_same = strcmp(texts[0], texts[1]) == 0;
    free(texts[0]);
    free(texts[1]);
    return is_same;
}

/* How the tuning's policy has fared with another target, where it was itself measured. Null if it is unknown.
 */
static const struct confirmed_result *result_with(const struct proposal *proposal,
                                                  const struct tuning *tuning, const struct target *other,
                                                  bool *holds) {
    for (size_t i = 0; i < proposal->measured_count; i++) {
        const struct choice *choice = proposal->measured[i];
        if (choice->study.arch != tuning->choice->study.arch || !is_same_case(&choice->target, other))
            continue;
        for (const struct confirmed_result *result = choice->results;
             result < choice->results + choice->result_count; result++) {
            if (result->trial->kind == KIND_POLICY &&
                is_same_policy(choice->target.space, &result->rules.policies[0], tuning)) {
                *holds = result->loss <= choice_limit(choice, result);
                return result;
            }
        }
    }
    return NULL;
}

static bool is_barred_for(const struct proposal *proposal, const struct tuning *tuning,
                          const struct target *other) {
    char *text = policy_text(tuning->choice->target.space, policy_of(tuning));
    struct target there = *other;
    struct policy policy;
    there.arch = tuning->choice->target.arch;
    there.compiler = proposal->toolkit->release;
    bool is_barred =
        policy_parse(&there, text, &policy, &(struct error){0}) && policy_hazard(&there, &policy);
    for (size_t i = 0; i < proposal->measured_count; i++) {
        const struct choice *choice = proposal->measured[i];
        is_barred |= choice->study.arch == tuning->choice->study.arch &&
                     is_same_case(&choice->target, other) && evidence_obstacle(&choice->evidence, text);
    }
    free(text);
    return is_barred;
}

/* Takes the reason over. The first is kept. */
static void leave_out(struct tuning *tuning, char *reason) {
    if (tuning->left_out)
        free(reason);
    else
        tuning->left_out = reason;
}

/* The command gives fields, since a name can mean other values for another type. */
static void ask_for_timings(struct tuning *tuning, const struct strings *types) {
    const struct target *target = &tuning->choice->target;
    struct text name = {0};
    char *fields = policy_text(target->space, policy_of(tuning));
    char *list = strings_join(types, ", ");
    escape_shell(&name, fields);
    leave_out(
        tuning,
        xformat("CUB's selector can't tell it from %s, with which the policy has not been measured. For "
                "each, run `cubtune bench %s --type TYPE --offset %s --policy %s`",
                list, target->space->name, target->offset->name, name.data));
    free(list);
    free(fields);
    free(name.data);
}

/* Another type of item must have been measured. What shares the selector with the same items, such as the
 * other offset width or a sister algorithm, must not be known to lose, and is named. */
static void weigh_reach(const struct proposal *proposal, const struct group *group, size_t index) {
    const struct selector_users *users = group->before.users;
    struct tuning *tuning = group->tunings[index];
    const struct target *target = &tuning->choice->target;
    struct strings unmeasured = {0};
    struct strings other_types = {0};
    for (size_t i = users->tuned_count; i < users->count; i++) {
        const struct target *other = &users->targets[i];
        if (!shares_selector(&group->before, i, index) || is_same_case(other, target))
            continue;
        bool holds = false;
        const struct confirmed_result *result = result_with(proposal, tuning, other, &holds);
        char *title = target_title(other);
        if (is_barred_for(proposal, tuning, other))
            leave_out(tuning,
                      xformat("CUB's selector can't tell it from %s, for which the policy is barred", title));
        else if (result && !holds)
            leave_out(tuning, xformat("CUB's selector can't tell it from %s, which it slows by up to %.1f%%",
                                      title, 100 * result->loss));
        else if (result)
            strings_add_owned(&tuning->reaches,
                              xformat("%s: measured, %.3fx overall and %.3fx at worst.", title,
                                      result->score.value, result->score.worst->speedup));
        else
            strings_add(&unmeasured, title);
        if (!result && strcmp(other->type->cpp, target->type->cpp) != 0 && other->offset == target->offset &&
            strcmp(other->space->name, target->space->name) == 0)
            strings_add(&other_types, other->type->name);
        free(title);
    }
    if (other_types.count)
        ask_for_timings(tuning, &other_types);
    if (unmeasured.count) {
        char *list = strings_join(&unmeasured, "; ");
        strings_add_owned(&tuning->reaches, xformat("NOT MEASURED: %s.", list));
        free(list);
    }
    strings_free(&other_types);
    strings_free(&unmeasured);
}

static void yield_to_earlier(const struct group *group, size_t index) {
    struct tuning *tuning = group->tunings[index];
    for (size_t i = 0; i < index && !tuning->left_out && !tuning->is_covered; i++) {
        const struct target *earlier = &group->tunings[i]->choice->target;
        if (group->tunings[i]->left_out || earlier->arch != tuning->choice->target.arch ||
            !shares_selector(&group->before, i, index))
            continue;
        char *title = target_title(earlier);
        tuning->is_covered = is_same_policy(earlier->space, policy_of(group->tunings[i]), tuning);
        if (!tuning->is_covered)
            leave_out(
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
    const char *old = site->header->text;
    char *text = xformat("%.*s%s%s", (int)site->offset, old, blocks.data, old + site->offset);
    if (strstr(blocks.data, "::cuda::std::complex"))
        text = with_include(text, "cuda/std/complex");
    free(blocks.data);
    return with_include(with_include(text, "cuda/std/cstdint"), "cuda/std/type_traits");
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
        policies[i] = group->tunings[i]->left_out ? NULL : policy_of(group->tunings[i]);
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
            weigh_reach(proposal, group, i);
            yield_to_earlier(group, i);
        }
        patch_and_prove(proposal, group, &cause);
    }
    for (size_t i = 0; cause.status && i < group->count; i++)
        leave_out(group->tunings[i], xstrdup(cause.message));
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
            leave_out(tuning, xstrdup("no single policy clearly gains within the regression limit; `cubtune "
                                      "report` tells what a looser one would buy"));
        else if (!tuning_site_find(&tuning->site, &proposal->headers, &choices[i]->target,
                                   cccl_version_number(proposal->cccl->version), &cause))
            leave_out(tuning, xstrdup(cause.message));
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
    for (struct tuning *tuning = proposal->tunings; tuning < proposal->tunings + proposal->count; tuning++) {
        tuning_site_free(&tuning->site);
        free(tuning->left_out);
        strings_free(&tuning->reaches);
        strings_free(&tuning->proofs);
    }
    free(proposal->tunings);
    overlay_free(&proposal->overlay);
    tuning_headers_free(&proposal->headers);
}
