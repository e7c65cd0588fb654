#include "tuner/cli/common.h"

#include "exporters/sass_report.h"
#include "tuner/base/files.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/compile/cache.h"
#include "tuner/sass/builds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NEWEST_ARCH = 107 };

struct comparison {
    const struct arguments *arguments;
    struct catalog catalog;
    struct toolkit toolkit;
    struct disassembler disassembler;
    struct strings archs; /* Those asked for, as "sm_90". */
    struct strings allowed;
    struct target *targets;
    size_t target_count;
    struct sass_findings findings;
    bool lacks_an_arch;
};

static bool read_archs(const struct arguments *arguments, enum option_id id, struct strings *names,
                       struct error *error) {
    struct strings items = {0};
    option_items(arguments, id, &items);
    int arch = 0;
    for (size_t i = 0; i < items.count && parse_arch(items.items[i], &arch, error); i++)
        strings_add_owned(names, xformat("sm_%d", arch));
    strings_free(&items);
    return !error->status;
}

/* sm_90a counts as sm_90. */
static bool is_among(const struct strings *names, const char *arch) {
    char *plain = xformat("%.*s", (int)(3 + strspn(arch + 3, "0123456789")), arch);
    bool found = strings_contain(names, plain);
    free(plain);
    return found;
}

static const struct image *find_image(const struct images *images, const char *arch) {
    for (size_t i = 0; i < images->count; i++)
        if (strcmp(images->items[i].arch, arch) == 0)
            return &images->items[i];
    return NULL;
}

static void compare_image(struct comparison *comparison, const struct images images[2], const char *arch,
                          struct error *error) {
    const struct image *a = find_image(&images[0], arch);
    const struct image *b = find_image(&images[1], arch);
    struct sass_finding *finding = APPEND(comparison->findings.items, comparison->findings.count);
    *finding = (struct sass_finding){xstrdup("all kernels"), .arch = xstrdup(arch)};
    if (a && b)
        cubins_compare(&comparison->disassembler, &a->cubins, &b->cubins, &finding->difference, error);
    else
        difference_add(&finding->difference, SASS_CHANGED, xformat("only %c has code for it", a ? 'A' : 'B'));
}

static bool compare_files(struct comparison *comparison, char *const paths[2], struct error *error) {
    struct images images[2] = {0};
    struct strings seen = {0};
    for (int side = 0; side < 2 && !error->status; side++)
        images_extract(&images[side], &comparison->disassembler, paths[side], error);
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < images[side].count && !error->status; i++) {
            const char *arch = images[side].items[i].arch;
            if (!strings_contain(&seen, arch) &&
                (!comparison->archs.count || is_among(&comparison->archs, arch)))
                compare_image(comparison, images, arch, error);
            strings_add(&seen, arch);
        }
    }
    for (size_t i = 0; i < comparison->archs.count; i++) {
        bool is_absent = true;
        for (size_t j = 0; j < seen.count; j++)
            is_absent &= !is_among(&(struct strings){&comparison->archs.items[i], 1}, seen.items[j]);
        if (is_absent)
            strings_add_owned(&comparison->findings.unchecked,
                              xformat("%s, for which neither file has code", comparison->archs.items[i]));
        comparison->lacks_an_arch |= is_absent;
    }
    strings_free(&seen);
    images_free(&images[0]);
    images_free(&images[1]);
    return !error->status;
}

static void settle_archs(struct comparison *comparison) {
    const struct toolkit *toolkit = &comparison->toolkit;
    struct strings wanted = comparison->archs;
    bool is_given = wanted.count > 0;
    comparison->archs = (struct strings){0};
    for (size_t i = 0; !is_given && i <= toolkit->archs.count; i++)
        strings_add_owned(&wanted, i < toolkit->archs.count ? xstrdup(toolkit->archs.items[i])
                                                            : xformat("sm_%d", NEWEST_ARCH));
    for (size_t i = 0; i < wanted.count; i++) {
        if (!strings_contain(&toolkit->archs, wanted.items[i])) {
            strings_add_owned(&comparison->findings.unchecked, xformat("%s, which CUDA %s can't compile for",
                                                                       wanted.items[i], toolkit->version));
            comparison->lacks_an_arch |= is_given;
        } else if (!strings_contain(&comparison->archs, wanted.items[i])) {
            strings_add(&comparison->archs, wanted.items[i]);
        }
    }
    strings_free(&wanted);
}

static void add_target(struct comparison *comparison, struct space *space, const char *type,
                       const char *offset, struct error *error) {
    struct target target;
    if (!target_init(&target, space, type, offset, error))
        return;
    for (const struct target *other = comparison->targets;
         other < comparison->targets + comparison->target_count; other++)
        if (other->space == space && other->type == target.type && other->offset == target.offset)
            return;
    target.compiler = comparison->toolkit.release;
    for (size_t i = 0;
         i < comparison->archs.count && parse_arch(comparison->archs.items[i], &target.arch, error); i++)
        *APPEND(comparison->targets, comparison->target_count) = target;
}

/* The header's comments name the targets that its functions tune. They stand beside the rules, which have a
 * function of their own or, as in tunings/sm_90.cuh, are in the public one. */
static void add_tuned_targets(struct comparison *comparison, struct space *space, const char *header,
                              struct error *error) {
    char *rules = xformat("static cudaError_t %s_rules(", space->name);
    char *opening = xformat("static cudaError_t %s(", space->function.name);
    const char *start = strstr(header, strstr(header, rules) ? rules : opening);
    const char *end = start ? strstr(start, "\n}") : NULL;
    for (const char *at = start; end && (at = strstr(at + 1, "  // ")) && at < end;) {
        char type[64];
        char offset[16];
        int length = 0;
        if (sscanf(at, " // %63s items, %15s offsets, sm_%n", type, offset, &length) == 2 && length)
            add_target(comparison, space, type, offset, error);
    }
    free(opening);
    free(rules);
}

static bool is_exported(const struct space *space, const char *header) {
    char *mark = xformat("\nstruct %s\n", space->name);
    bool found = space->function.name && strstr(header, mark);
    free(mark);
    return found;
}

static bool list_targets(struct comparison *comparison, const char *header, struct error *error) {
    struct catalog *catalog = &comparison->catalog;
    struct strings names = {0};
    struct strings types = {0};
    option_items(comparison->arguments, OPTION_ALGORITHM, &names);
    option_items(comparison->arguments, OPTION_TYPE, &types);
    catalog_open(catalog, comparison->arguments, false, error);
    for (size_t i = 0; i < names.count; i++)
        catalog_find(catalog, names.items[i], error);
    if (!catalog->count || (header && !names.count))
        catalog_add_shipped(catalog, error);
    for (size_t i = 0; i < catalog->count && !error->status; i++) {
        struct space *space = catalog->items[i];
        const char *offset = option_text(comparison->arguments, OPTION_OFFSET);
        if (header && !is_exported(space, header))
            continue;
        if (header)
            add_tuned_targets(comparison, space, header, error);
        else if (!types.count)
            add_target(comparison, space, space_usual_type(space), offset, error);
        for (size_t j = 0; j < types.count; j++) {
            free(catalog_type_name(catalog, types.items[j], error));
            if (names.count || space_type(space, types.items[j]))
                add_target(comparison, space, types.items[j], offset, error);
        }
    }
    strings_free(&types);
    strings_free(&names);
    return !error->status &&
           (comparison->target_count || comparison->lacks_an_arch ||
            FAIL(error, EXIT_BAD_INPUT,
                 header ? "the header tunes no such algorithm; is it one that cubtune exported?"
                        : "there is no such target"));
}

static char *follow_up(char *const sides[2], const struct target *target) {
    struct text command = {0};
    text_add(&command, "cubtune compare ");
    for (int side = 0; side < 2; side++) {
        escape_shell(&command, sides[side]);
        text_add(&command, " ");
    }
    text_addf(&command, "--algorithm %s --type %s --offset %s", target->space->name, target->type->name,
              target->offset->name);
    return text_take(&command);
}

static bool compare_builds(struct comparison *comparison, char *const sides[2], bool are_trees,
                           struct error *error) {
    struct cccl trees[2] = {0};
    struct build_side builders[2] = {0};
    char *headers[2] = {0};
    int64_t jobs = (int64_t)compilers_that_fit();
    option_integer(comparison->arguments, OPTION_JOBS, 1, MAX_JOBS, &jobs, error);
    catch_stop_signals();
    settle_archs(comparison);
    for (int side = 0; side < 2 && !error->status; side++) {
        if (!are_trees && strcmp(sides[side], "default") != 0)
            builders[side].header = headers[side] = file_read(sides[side], 16 << 20, NULL, error);
        if (cccl_find(&trees[side], are_trees ? sides[side] : option_text(comparison->arguments, OPTION_CCCL),
                      &comparison->toolkit, error))
            builders[side].pool = pool_open(&comparison->toolkit, &trees[side], (size_t)jobs, error);
    }
    if (!error->status && list_targets(comparison, headers[1] ? headers[1] : headers[0], error))
        builds_compare(builders, comparison->targets, comparison->target_count, &comparison->disassembler,
                       &comparison->findings, error);
    for (size_t i = 0; i < comparison->findings.count; i++)
        comparison->findings.items[i].follow_up = follow_up(sides, &comparison->targets[i]);
    for (int side = 0; side < 2; side++) {
        pool_close(builders[side].pool);
        cccl_free(&trees[side]);
        free(headers[side]);
    }
    return !error->status;
}

static bool conclude(struct comparison *comparison, struct error *error) {
    struct sass_findings *findings = &comparison->findings;
    size_t changes = 0;
    size_t troubles = comparison->lacks_an_arch;
    for (struct sass_finding *finding = findings->items; finding < findings->items + findings->count;
         finding++) {
        finding->is_allowed = is_among(&comparison->allowed, finding->arch);
        changes += finding->difference.sameness != SASS_UNCHANGED && !finding->is_allowed;
        troubles += finding->trouble != NULL;
    }
    return write_text(comparison->arguments,
                      sass_report_text(findings, table_format_of(comparison->arguments), error), error) &&
           (!changes || FAIL(error, EXIT_FINDING, "%zu of %zu changed", changes, findings->count)) &&
           (!troubles || FAIL(error, EXIT_ENVIRONMENT, "some of what was asked for could not be checked"));
}

static bool run_sass_diff(const struct arguments *arguments, struct error *error) {
    struct comparison comparison = {.arguments = arguments};
    struct scratch scratch = {0};
    char *const *sides = arguments->positional.items;
    const char *root = option_text(arguments, OPTION_TOOLKIT);
    if (arguments->positional.count != 2)
        return FAIL(error, EXIT_BAD_INPUT, "sass-diff takes two things to compare");
    bool are_trees = is_folder(sides[0]) && is_folder(sides[1]);
    bool has_header = (strcmp(sides[0], "default") == 0) != (strcmp(sides[1], "default") == 0);
    if (!are_trees && (is_folder(sides[0]) || is_folder(sides[1])))
        return FAIL(error, EXIT_BAD_INPUT, "a CCCL tree can only be compared with another");
    if (!toolkit_find(&comparison.toolkit, root, NEWEST_ARCH, &(struct error){0})) {
        toolkit_free(&comparison.toolkit);
        toolkit_find(&comparison.toolkit, root, 0,
                     are_trees || has_header || root ? error : &(struct error){0});
    }
    if (!error->status && read_archs(arguments, OPTION_ARCH, &comparison.archs, error) &&
        read_archs(arguments, OPTION_ALLOW, &comparison.allowed, error) && scratch_open(&scratch, error) &&
        disassembler_find(&comparison.disassembler, &comparison.toolkit, scratch.path, error) &&
        (are_trees || has_header ? compare_builds(&comparison, sides, are_trees, error)
                                 : compare_files(&comparison, sides, error)))
        conclude(&comparison, error);
    sass_findings_free(&comparison.findings);
    free(comparison.disassembler.cuobjdump);
    free(comparison.targets);
    strings_free(&comparison.archs);
    strings_free(&comparison.allowed);
    catalog_free(&comparison.catalog);
    toolkit_free(&comparison.toolkit);
    scratch_close(&scratch);
    return !error->status;
}

const struct subcommand sass_diff_command = {
    .name = "sass-diff",
    .synopsis = "A B [--arch A,...] [--allow A,...]",
    .summary =
        "Tell where machine code differs: between binaries, CCCL trees, or `default` and an exported header",
    .examples =
        "  cubtune sass-diff before.o after.o\n"
        "  cubtune sass-diff ~/cccl-main ~/cccl-branch --algorithm scan_exclusive_sum --type I32,F64\n"
        "  cubtune sass-diff default tuning.cuh --allow sm_107 --format md\n",
    .formats = "text, md, json, csv",
    .options = TAKES(ALGORITHM) | TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES(ALLOW) | TAKES(SPACE) |
               TAKES(JOBS) | TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .fewest_positional = 2,
    .most_positional = 2,
    .names_files = true,
    .run = run_sass_diff,
};
