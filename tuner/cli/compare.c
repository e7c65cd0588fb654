#include "tuner/cli/common.h"

#include "exporters/text_table.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/units.h"
#include "tuner/base/wrap.h"
#include "tuner/compare/ab_timing.h"
#include "tuner/compare/verdicts.h"
#include "tuner/profile/comparison.h"
#include "tuner/profile/profile.h"
#include "tuner/space/variant_name.h"
#include "tuner/stats/score.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool present(const struct arguments *arguments, const struct timings sides[2], struct judging judging,
                    struct error *error) {
    enum table_format format = table_format_of(arguments);
    struct tally tally;
    char *gpus[] = {strings_join(&sides[0].gpus, ", "), strings_join(&sides[1].gpus, ", ")};
    note("Ref: %s\nCmp: %s", sides[0].description, sides[1].description);
    if (strcmp(gpus[0], gpus[1]) != 0)
        note("warning: these are from different GPUs, %s and %s", gpus[0], gpus[1]);
    json_t *table = verdict_table(sides, judging, format, &tally);
    char *text = table_printed(table, format);
    bool is_data = format == TABLE_JSON || format == TABLE_CSV;
    char *summary = wrap_text(tally.summary, format == TABLE_TEXT ? terminal_width() : SIZE_MAX / 2);
    write_text(arguments, is_data ? xstrdup(text) : xformat("%s\n%s\n", text, summary), error);
    free(summary);
    if (is_data)
        note("%s", tally.summary);
    if (!tally.matched)
        error_set(error, EXIT_BAD_INPUT, "the two have no row in common");
    if (tally.regressions)
        error_set(error, EXIT_FINDING, "%zu of %zu are slower by more than %g%%", tally.regressions,
                  tally.matched, 100 * judging.max_regression);
    json_decref(table);
    free(text);
    free(tally.summary);
    free(gpus[0]);
    free(gpus[1]);
    return !error->status;
}

/* "12", "run:12" or "12:default"; anything else is a file of NVBench's. */
static bool load_side(const struct arguments *arguments, const char *word, struct timings *timings,
                      struct error *error) {
    const char *digits = word + (starts_with(word, "run:") ? strlen("run:") : 0);
    char *end = NULL;
    int64_t run = strtoll(digits, &end, 10);
    if (end == digits || (*end && strcmp(end, ":default") != 0) || file_exists(word)) {
        if (is_folder(word) || (!file_exists(word) && (strchr(word, '=') || strcmp(word, "default") == 0)))
            return FAIL(error, EXIT_BAD_INPUT,
                        "%s can only be measured here and now; give --algorithm and --type", word);
        return timings_of_nvbench(timings, word, error);
    }
    struct db *db = db_open(database_path(arguments), DB_READ, error);
    bool ok = db && timings_of_run(timings, db, run, *end != '\0', error);
    db_close(db);
    return ok;
}

static bool read_ab_side(const char *word, struct ab_side *side, struct cccl *tree, char **header,
                         struct error *error) {
    if (strcmp(word, "default") == 0)
        return true;
    if (is_folder(word)) {
        side->tree = tree;
        return cccl_find(tree, word, NULL, error);
    }
    if (!file_exists(word) && (strchr(word, '=') || is_variant_name(word))) {
        side->changes = word;
        return true;
    }
    return (side->header = *header = file_read(word, 16 << 20, NULL, error)) != NULL;
}

static bool present_ab_timing(const struct arguments *arguments, const struct trial *trial,
                              struct judging judging, struct error *error) {
    struct timings sides[2] = {0};
    if (trial->status != STATUS_OK)
        return FAIL(error, EXIT_FINDING, "B failed (%s): %s", status_names[trial->status], trial->reason);
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++) {
        timings_add(&sides[0], json_object(), m->workload, m->default_seconds, &m->default_samples);
        timings_add(&sides[1], json_object(), m->workload, m->seconds, &m->samples);
    }
    judging.paired = trial->measurements;
    for (int side = 0; side < 2; side++)
        sides[side].description = xstrdup(arguments->positional.items[side]);
    present(arguments, sides, judging, error);
    timings_free(&sides[0]);
    timings_free(&sides[1]);
    return !error->status;
}

static bool compare_live(const struct arguments *arguments, struct judging judging, struct error *error) {
    struct arguments of_target = *arguments;
    struct catalog catalog = {0};
    struct target target = {0};
    struct suite suite = {0};
    struct gpu_context *context = NULL;
    size_t context_count = 0;
    struct target_session session = {0};
    struct trial trial = {0};
    struct ab_side sides[2] = {0};
    struct cccl trees[2] = {0};
    char *headers[2] = {0};
    struct run run = {.command = "compare", .arguments = arguments->line, .weights = "", .seed = 1};
    of_target.positional = arguments->values[OPTION_ALGORITHM];
    for (int side = 0; side < 2 && !error->status; side++)
        read_ab_side(arguments->positional.items[side], &sides[side], &trees[side], &headers[side], error);
    if (sides[0].tree && !option_text(arguments, OPTION_CCCL)) /* There may be no other. */
        of_target.values[OPTION_CCCL] = (struct strings){arguments->positional.items, 1};
    if (!error->status && single_target(&catalog, &of_target, &target, error) &&
        read_suite(arguments, &target, &suite, error) &&
        option_integer(arguments, OPTION_SEED, 0, INT64_MAX, &run.seed, error) &&
        gpu_contexts_open(&context, &context_count, &of_target, error) &&
        gpu_contexts_open_database(context, 1, arguments, error)) {
        target.arch = context->device.arch;
        target.compiler = context->toolkit.release;
        note("%s, %s items, on %s: building", target.space->name, target.type->name, context->device.name);
        if (session_open(&session, context, &target, &suite, ROUTE_NVCC, run, error) &&
            ab_timing_run(&session, sides, judging.max_regression, &trial, error) &&
            db_finish_run(context->db, &session.run, error))
            present_ab_timing(arguments, &trial, judging, error);
    }
    trial_free(&trial);
    session_close(&session);
    gpu_contexts_close(context);
    for (int side = 0; side < 2; side++) {
        cccl_free(&trees[side]);
        free(headers[side]);
    }
    suite_free(&suite);
    catalog_free(&catalog);
    return !error->status;
}

static const char *gpu_of(const json_t *profile) {
    return json_member_text(json_array_get(json_object_get(profile, "calls"), 0), "gpu");
}

static bool compare_profiles(const struct arguments *arguments, struct error *error) {
    enum table_format format = table_format_of(arguments);
    json_t *profiles[2] = {0};
    options_refuse(arguments, ~TAKES_OUTPUT, "is not for profiles, which are single runs", error);
    for (int side = 0; side < 2 && !error->status; side++)
        if (has_profile(arguments->positional.items[side]))
            profiles[side] = profile_load(arguments->positional.items[side], error);
        else
            error_set(error, EXIT_BAD_INPUT,
                      "%s is no profile, and a profile can only be compared with another",
                      arguments->positional.items[side]);
    if (!error->status) {
        char *summary = NULL;
        json_t *table = profile_comparison(profiles, format, &summary);
        char *text = format == TABLE_TEXT ? table_fitted(table) : table_text(table, format);
        bool is_data = format == TABLE_JSON || format == TABLE_CSV;
        if (strcmp(gpu_of(profiles[0]), gpu_of(profiles[1])) != 0)
            note("warning: these are from different GPUs, %s and %s", gpu_of(profiles[0]),
                 gpu_of(profiles[1]));
        write_text(arguments, is_data ? xstrdup(text) : xformat("%s\n%s\n", text, summary), error);
        if (is_data)
            note("%s", summary);
        json_decref(table);
        free(text);
        free(summary);
    }
    json_decref(profiles[0]);
    json_decref(profiles[1]);
    return !error->status;
}

static bool run_compare(const struct arguments *arguments, struct error *error) {
    const char *rule = option_text(arguments, OPTION_RULE);
    struct judging judging = {rule && strcasecmp(rule, "nvbench") == 0,
                              .max_regression = DEFAULT_MAX_REGRESSION};
    struct timings sides[2] = {0};
    if (arguments->positional.count != 2)
        return FAIL(error, EXIT_BAD_INPUT, "compare takes two things to compare");
    if (rule && !judging.by_nvbench && strcasecmp(rule, "cubtune") != 0)
        return FAIL(error, EXIT_BAD_INPUT, "--rule is cubtune or nvbench, not '%s'", rule);
    if (!option_real(arguments, OPTION_MAX_REGRESSION, parse_percentage, &judging.max_regression, error))
        return false;
    if (option_text(arguments, OPTION_ALGORITHM) || option_text(arguments, OPTION_SPACE))
        return compare_live(arguments, judging, error);
    if (has_profile(arguments->positional.items[0]) || has_profile(arguments->positional.items[1]))
        return compare_profiles(arguments, error);
    if (options_refuse(arguments, TAKES(TYPE) | TAKES(OFFSET) | TAKES(AXIS) | TAKES(SEED) | TAKES(DEVICE),
                       "is for times that are measured here and now, which needs --algorithm", error) &&
        load_side(arguments, arguments->positional.items[0], &sides[0], error) &&
        load_side(arguments, arguments->positional.items[1], &sides[1], error)) {
        timings_tell_devices_apart(sides);
        present(arguments, sides, judging, error);
    }
    timings_free(&sides[0]);
    timings_free(&sides[1]);
    return !error->status;
}

const struct subcommand compare_command = {
    .name = "compare",
    .synopsis = "A B [--algorithm NAME --type T] [--rule nvbench] [--max-regression P%]",
    .summary =
        "Compare times: of stored runs, profiles or NVBench files; or, measured by turns, of CCCL trees, "
        "policies or a header",
    .examples = "  cubtune compare before.json after.json --rule nvbench\n"
                "  cubtune compare app.ini tuned_app.ini\n"
                "  cubtune compare 12:default 31:default\n"
                "  cubtune compare ~/cccl-main ~/cccl-branch --algorithm scan_exclusive_sum --type I32\n"
                "  cubtune compare default grid_constant=all --algorithm select_if --type F64\n",
    .formats = "text, md, json, csv",
    .options = TAKES(ALGORITHM) | TAKES(TYPE) | TAKES(OFFSET) | TAKES(AXIS) | TAKES(SEED) | TAKES(RULE) |
               TAKES(MAX_REGRESSION) | TAKES(SPACE) | TAKES(DEVICE) | TAKES(JOBS) | TAKES(DB) |
               TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .fewest_positional = 2,
    .most_positional = 2,
    .names_files = true,
    .run = run_compare,
};
