#include "tuner/sass/builds.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct pair {
    struct builder builders[2];
    struct build *builds[2];
};

/* Launches can change while the machine code does not. */
static void compare_defaults(const struct pair *pair, struct difference *difference, struct error *error) {
    char *texts[] = {build_default_text(pair->builds[0], error), build_default_text(pair->builds[1], error)};
    char *changes = changes_between(texts[0] ? texts[0] : "", texts[1] ? texts[1] : "");
    if (*changes)
        difference_add(difference, SASS_CHANGED, xformat("the default policy changed: %s", changes));
    free(changes);
    free(texts[0]);
    free(texts[1]);
}

static void compare_pair(const struct pair *pair, const struct disassembler *disassembler,
                         struct sass_finding *finding) {
    struct strings cubins[2] = {0};
    struct error cause = {0};
    for (int side = 0; side < 2; side++) {
        char *reason = pair->builds[side]->ok ? NULL : first_error(pair->builds[side]->log);
        if (!pair->builds[side]->ok)
            error_set(&cause, EXIT_FINDING, "%c does not compile: %s", 'A' + side,
                      reason ? reason : "no cause given");
        strings_add(&cubins[side], pair->builds[side]->path);
        free(reason);
    }
    if (!cause.status)
        compare_defaults(pair, &finding->difference, &cause);
    if (cause.status || !cubins_compare(disassembler, &cubins[0], &cubins[1], &finding->difference, &cause))
        finding->trouble = xstrdup(cause.message);
    strings_free(&cubins[0]);
    strings_free(&cubins[1]);
}

static void build_side(const struct build_side *side, int which, const struct target *targets,
                       struct pair *pairs, size_t count, struct error *error) {
    for (size_t i = 0; i < count && !error->status; i++) {
        struct builder *builder = &pairs[i].builders[which];
        if (builder_begin(builder, side->pool, &targets[i], BUILDER_DEVICE_ONLY, error))
            pairs[i].builds[which] = side->header ? builder_submit_exported(builder, side->header)
                                                  : builder_submit_policy(builder, NULL, ROUTE_NVCC);
    }
}

static void await_side(struct pool *pool, int which, const struct pair *pairs, size_t count,
                       struct error *error) {
    for (size_t i = 0; i < count && !error->status; i++) {
        char *line = xformat("building %c: %zu of %zu", 'A' + which, i + 1, count);
        if (isatty(STDERR_FILENO))
            note_in_passing(line);
        free(line);
        pool_await(pool, pairs[i].builds[which], error);
    }
    pool_is_sound(pool, error);
}

bool builds_compare(const struct build_side sides[2], const struct target *targets, size_t count,
                    const struct disassembler *disassembler, struct sass_findings *findings,
                    struct error *error) {
    struct pair *pairs = xcalloc(count, sizeof *pairs);
    for (int which = 0; which < 2; which++) {
        build_side(&sides[which], which, targets, pairs, count, error);
        await_side(sides[which].pool, which, pairs, count, error);
    }
    for (size_t i = 0; i < count; i++) {
        if (!error->status) {
            struct sass_finding *finding = APPEND(findings->items, findings->count);
            finding->target = target_title(&targets[i]);
            finding->arch = xformat("sm_%d", targets[i].arch);
            compare_pair(&pairs[i], disassembler, finding);
        }
        for (int which = 0; which < 2; which++) {
            pool_release(sides[which].pool, pairs[i].builds[which]);
            builder_close(&pairs[i].builders[which]);
        }
    }
    free(pairs);
    return !error->status;
}
