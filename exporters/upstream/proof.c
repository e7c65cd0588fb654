#include "exporters/upstream/proof.h"

#include "tuner/sass/builds.h"
#include "tuner/space/grid_setting.h"

#include <stdlib.h>
#include <string.h>

static bool is_meant_to_change(const struct claim *claim, size_t target, int arch) {
    const struct selector_users *users = claim->before->users;
    for (size_t i = 0; i < users->tuned_count; i++)
        if (claim->policies[i] && users->targets[i].arch == arch && shares_selector(claim->before, target, i))
            return true;
    return false;
}

static bool check_other_policies(const struct claim *claim, struct pool *patched, struct strings *proofs,
                                 struct error *error) {
    const struct selector_users *users = claim->before->users;
    struct selections after;
    size_t count = 0;
    bool ok = selections_read(&after, users, patched, error);
    for (size_t i = users->tuned_count; ok && i < users->count; i++) {
        for (size_t j = 0; ok && j < users->arch_count; j++) {
            if (is_meant_to_change(claim, i, users->archs[j]))
                continue;
            count++;
            char *title = target_title(&users->targets[i]);
            ok = selected_digest(&after, i, j) == selected_digest(claim->before, i, j) ||
                 FAIL(error, EXIT_FINDING, "it would also change %s on sm_%d", title, users->archs[j]);
            free(title);
        }
    }
    strings_add_owned(proofs,
                      xformat("The selector's policy is unchanged in all %zu other cases of algorithm, type, "
                              "offset width and architecture (%zu, those of CUDA %s).",
                              count, users->arch_count, claim->toolkit->version));
    free(after.cells);
    return ok;
}

static bool check_policy(struct pool *patched, const struct target *target, const struct policy *policy,
                         struct error *error) {
    struct builder builder;
    struct policy selected;
    struct build *build = builder_begin(&builder, patched, target, BUILDER_DEVICE_ONLY, error)
                              ? builder_submit_policy(&builder, NULL, ROUTE_NVCC)
                              : NULL;
    bool ok = build && pool_await(patched, build, error) && pool_is_sound(patched, error);
    if (ok && !build->ok) {
        char *reason = first_error(build->log);
        ok = FAIL(error, build->interrupted ? EXIT_ENVIRONMENT : EXIT_FINDING,
                  "the patched copy does not compile: %s", reason ? reason : "no cause given");
        free(reason);
    }
    char *text = ok ? build_default_text(build, error) : NULL;
    ok = text && ((policy_parse(target, text, &selected, &(struct error){0}) &&
                   has_same_fields(target->space, &selected, policy)) ||
                  FAIL(error, EXIT_FINDING, "the patched copy selects %s instead", text));
    free(text);
    pool_release(patched, build);
    builder_close(&builder);
    return ok;
}

/* The nearest neighbours of a tuned target: a type of its size, and the next architecture. Returns how many.
 */
static size_t find_witnesses(const struct claim *claim, size_t tuned, struct target witnesses[2]) {
    const struct selector_users *users = claim->before->users;
    const struct target *target = &users->targets[tuned];
    const struct target *other = NULL;
    int arch = 0;
    for (size_t i = users->tuned_count; i < users->count; i++) {
        const struct target *user = &users->targets[i];
        if (strcmp(user->space->name, target->space->name) == 0 && user->offset == target->offset &&
            !is_meant_to_change(claim, i, target->arch) &&
            (!other || (other->type->size != target->type->size && user->type->size == target->type->size)))
            other = user;
    }
    for (const int *next = users->archs; next < users->archs + users->arch_count; next++)
        if (!is_meant_to_change(claim, tuned, *next) &&
            (*next > target->arch ? arch < target->arch || *next < arch : *next > arch))
            arch = *next;
    size_t count = 0;
    if (other)
        witnesses[count++] =
            (struct target){other->space, other->type, other->offset, target->arch, target->compiler};
    if (arch)
        witnesses[count++] =
            (struct target){target->space, target->type, target->offset, arch, target->compiler};
    return count;
}

static bool check_machine_code(const struct claim *claim, struct pool *patched, size_t tuned,
                               struct strings *proofs, struct error *error) {
    const struct build_side sides[2] = {{.pool = claim->pool}, {.pool = patched}};
    struct disassembler disassembler = {0};
    struct sass_findings findings = {0};
    struct target witnesses[2];
    const size_t count = find_witnesses(claim, tuned, witnesses);
    if (disassembler_find(&disassembler, claim->toolkit, pool_scratch(patched), error))
        builds_compare(sides, witnesses, count, &disassembler, &findings, error);
    for (const struct sass_finding *at = findings.items; at < findings.items + findings.count; at++) {
        if (at->trouble || at->difference.sameness != SASS_UNCHANGED)
            error_set(error, EXIT_FINDING, "the machine code of %s on %s %s%s", at->target, at->arch,
                      at->trouble ? "could not be compared: " : "would change too",
                      at->trouble ? at->trouble : "");
        strings_add_owned(proofs,
                          xformat("The machine code of %s on %s is unchanged.", at->target, at->arch));
    }
    sass_findings_free(&findings);
    free(disassembler.cuobjdump);
    return !error->status;
}

bool claim_prove(const struct claim *claim, struct strings *proofs, struct error *error) {
    const struct selector_users *users = claim->before->users;
    const struct cccl *stock = pool_cccl(claim->pool);
    struct cccl cccl = {.hash = stock->hash};
    memcpy(cccl.version, stock->version, sizeof cccl.version);
    hash_add(&cccl.hash, claim->overlay->hash.hex);
    strings_add_owned(&cccl.includes,
                      xformat("%s/patched-%s", pool_scratch(claim->pool), claim->overlay->hash.hex));
    for (size_t i = 0; i < stock->includes.count; i++)
        strings_add(&cccl.includes, stock->includes.items[i]);
    struct pool *patched = overlay_write(claim->overlay, cccl.includes.items[0], error)
                               ? pool_open(claim->toolkit, &cccl, pool_jobs(claim->pool), error)
                               : NULL;
    size_t last = 0;
    bool ok = patched != NULL;
    for (size_t i = 0; ok && i < users->tuned_count; i++) {
        ok = !claim->policies[i] || check_policy(patched, &users->targets[i], claim->policies[i], error);
        last = claim->policies[i] ? i : last;
    }
    strings_add(proofs, "The patched copy compiles the call, and selects this policy.");
    ok = ok && check_other_policies(claim, patched, proofs, error) &&
         check_machine_code(claim, patched, last, proofs, error);
    pool_close(patched);
    cccl_free(&cccl);
    return ok;
}
