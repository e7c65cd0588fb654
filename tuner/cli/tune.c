#include "tuner/cli/common.h"

#include "exporters/verdict.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/space/points.h"
#include "tuner/sweep/tuning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct job {
    struct target target;
    struct suite suite;
    const struct recorded_study *recorded;
    enum route route;
};

struct sweep {
    const struct arguments *arguments;
    struct catalog catalog;
    struct site site;
    struct recording recording;
    bool replays;
    struct tuning tuning;
    struct job *jobs;
    size_t job_count;
    json_t *table;
    struct text verdicts;
};

static bool read_tuning(const struct arguments *arguments, struct tuning *tuning, struct error *error) {
    int64_t max_policies = 4;
    bool has_other_end =
        option_text(arguments, OPTION_SEARCH_TIME) || option_text(arguments, OPTION_CANDIDATES);
    tuning->strategy = strategy_find(option_text(arguments, OPTION_STRATEGY), error);
    tuning->aims.max_regression = DEFAULT_MAX_REGRESSION;
    tuning->seconds = has_other_end ? INFINITY : 600;
    tuning->search_seconds = INFINITY;
    tuning->candidates = INT64_MAX;
    tuning->finalists = MAX_FINALISTS;
    tuning->run.seed = 1;
    bool ok =
        tuning->strategy && option_real(arguments, OPTION_BUDGET, parse_duration, &tuning->seconds, error) &&
        option_real(arguments, OPTION_SEARCH_TIME, parse_duration, &tuning->search_seconds, error) &&
        option_real(arguments, OPTION_MAX_REGRESSION, parse_percentage, &tuning->aims.max_regression,
                    error) &&
        option_integer(arguments, OPTION_CANDIDATES, 0, INT64_MAX, &tuning->candidates, error) &&
        option_integer(arguments, OPTION_FINALISTS, 0, MAX_FINALISTS, &tuning->finalists, error) &&
        option_integer(arguments, OPTION_MAX_POLICIES, 1, MAX_RULE_POLICIES + 1, &max_policies, error) &&
        option_integer(arguments, OPTION_SEED, 0, INT64_MAX, &tuning->run.seed, error);
    tuning->aims.max_policies = (size_t)max_policies;
    tuning->run.strategy = ok ? tuning->strategy->name : NULL;
    return ok;
}

static size_t add_recorded_jobs(struct sweep *sweep, struct target target) {
    size_t before = sweep->job_count;
    for (const struct recorded_study *r = sweep->recording.items;
         r < sweep->recording.items + sweep->recording.count; r++) {
        if (strcmp(r->study.algorithm, target.space->name) != 0 ||
            strcmp(r->study.type, target.type->name) != 0 ||
            strcmp(r->study.offset_type, target.offset->name) != 0)
            continue;
        char *minor = NULL;
        target.arch = (int)r->study.arch;
        target.compiler = 100 * (int)(strtol(r->study.compiler, &minor, 10) % 100);
        target.compiler += *minor ? (int)(strtol(minor + 1, NULL, 10) % 100) : 0;
        *APPEND(sweep->jobs, sweep->job_count) = (struct job){.target = target, .recorded = r};
    }
    return sweep->job_count - before;
}

static bool is_listed(const struct sweep *sweep, const struct target *target) {
    for (const struct job *job = sweep->jobs; job < sweep->jobs + sweep->job_count; job++)
        if (job->target.space == target->space && job->target.type == target->type)
            return true;
    return false;
}

static bool add_jobs(struct sweep *sweep, struct space *space, struct error *error) {
    struct strings named = {0};
    option_items(sweep->arguments, OPTION_TYPE, &named);
    const struct strings *types = named.count ? &named : &space->types;
    size_t before = sweep->job_count;
    for (size_t i = 0; i < types->count && !error->status; i++) {
        struct target target;
        if (!target_init(&target, space, types->items[i], option_text(sweep->arguments, OPTION_OFFSET),
                         error) ||
            is_listed(sweep, &target))
            continue;
        if (!sweep->replays) {
            struct job *job = APPEND(sweep->jobs, sweep->job_count);
            job->target = target;
            read_suite(sweep->arguments, &job->target, &job->suite, error);
            read_route(sweep->arguments, space, NULL, &job->route, error);
        } else if (!add_recorded_jobs(sweep, target) &&
                   (named.count || (i + 1 == types->count && sweep->job_count == before))) {
            error_set(error, EXIT_BAD_INPUT, "%s has no results for %s %s",
                      option_text(sweep->arguments, OPTION_REPLAY), space->name,
                      named.count ? target.type->name : "of any type");
        }
    }
    strings_free(&named);
    return !error->status;
}

/* Everything that can be wrong with the input comes out before the first target starts. */
static bool prepare(struct sweep *sweep, struct error *error) {
    const struct arguments *arguments = sweep->arguments;
    const char *recording = option_text(arguments, OPTION_REPLAY);
    sweep->replays = recording != NULL;
    if (recording && option_text(arguments, OPTION_AXIS))
        return FAIL(error, EXIT_BAD_INPUT,
                    "a replay has the recording's workloads; use --weight rather than --axis");
    if (!read_tuning(arguments, &sweep->tuning, error) ||
        !catalog_open(&sweep->catalog, arguments, true, error) ||
        (recording && !recording_load(&sweep->recording, recording, error)))
        return false;
    for (size_t i = 0; i < sweep->catalog.count; i++)
        if (!add_jobs(sweep, sweep->catalog.items[i], error))
            return false;
    if (recording) {
        catch_stop_signals();
        sweep->site.db = db_open(database_path(arguments), DB_CREATE, error);
        return sweep->site.db != NULL;
    }
    if (!site_open(&sweep->site, arguments, error))
        return false;
    for (struct job *job = sweep->jobs; job < sweep->jobs + sweep->job_count; job++) {
        job->target.arch = sweep->site.device.arch;
        job->target.compiler = sweep->site.toolkit.release;
        if (!read_route(arguments, job->target.space, &sweep->site.toolkit, &job->route, error) ||
            !space_measure(&job->target, &(struct space_size){0}, error))
            return false;
    }
    return true;
}

static double score_of(const struct option *option) {
    return option ? option->score.value : NAN;
}

static void summarise(struct sweep *sweep, const struct job *job, const struct study *study,
                      struct error *error) {
    const struct aims *aims = &sweep->tuning.aims;
    struct preferences preferences = {
        option_text(sweep->arguments, OPTION_MAX_REGRESSION) ? aims->max_regression : NAN, aims->max_policies,
        sweep->tuning.run.weights};
    struct choice choice;
    struct strings sentences = {0};
    if (choice_load(&choice, sweep->site.db, study, job->target.space, preferences, error)) {
        char *title = describe_target(&choice);
        text_addf(&sweep->verdicts, "%s\n", title);
        free(title);
        verdict_sentences(&choice, NULL, &sentences);
        for (size_t i = 0; i < sentences.count; i++) {
            text_add(&sweep->verdicts, "  * ");
            escape_plain(&sweep->verdicts, sentences.items[i]);
            text_add(&sweep->verdicts, "\n");
        }
        table_add(sweep->table, "sssosfffs", study->algorithm, study->type, study->offset_type,
                  json_sprintf("sm_%d", job->target.arch), origin_names[study->origin],
                  score_of(choice.function), score_of(choice.policy), score_of(choice.top),
                  choice.policy ? choice.policy->trial->policy : NULL);
    }
    strings_free(&sentences);
    choice_free(&choice);
}

/* A target in which a check finds something does not keep the others from their turn. */
static void run_jobs(struct sweep *sweep, double started, struct error *error) {
    struct tuning tuning = sweep->tuning;
    struct error first_finding = {0};
    for (size_t i = 0; i < sweep->job_count && !error->status && !stop_requested(); i++) {
        struct job *job = &sweep->jobs[i];
        struct study study = {0};
        struct error cause = {0};
        note("%s, %s items, %s %s", job->target.space->name, job->target.type->name,
             sweep->replays ? "REPLAYING a recording of" : "on",
             sweep->replays ? job->recorded->study.gpu_name : sweep->site.device.name);
        tuning.seconds = sweep->replays
                             ? sweep->tuning.seconds / (double)sweep->job_count
                             : (started + sweep->tuning.seconds - now()) / (double)(sweep->job_count - i);
        if (tuning.seconds <= 0)
            error_set(&cause, EXIT_FINDING, "the budget ran out before every target had its turn");
        else if (sweep->replays
                     ? tune_on_recording(&tuning, sweep->site.db, &job->target, job->recorded, &study, &cause)
                     : tune_on_gpu(&tuning, &sweep->site, &job->target, &job->suite, job->route, &study,
                                   &cause))
            summarise(sweep, job, &study, &cause);
        if (cause.status == EXIT_FINDING && !stop_requested() && sweep->job_count > 1) {
            note("  %s", cause.message);
            error_set(&first_finding, EXIT_FINDING, "%s %s: %.200s", job->target.space->name,
                      job->target.type->name, cause.message);
        } else {
            *error = cause;
        }
        study_free(&study);
    }
    if (stop_requested())
        error_set(error, EXIT_FINDING, "stopped; the same command resumes");
    if (!error->status)
        *error = first_finding;
}

static bool run_tune(const struct arguments *arguments, struct error *error) {
    double started = now();
    char *weights = strings_join(&arguments->values[OPTION_WEIGHT], ";");
    struct sweep sweep = {
        .arguments = arguments,
        .tuning.run = {.command = "tune", .arguments = arguments->line, .weights = weights},
        .table = table_new(
            "algorithm,type,offset_type,arch,origin,function_score,policy_score,unlimited_score,policy")};
    if (prepare(&sweep, error)) {
        run_jobs(&sweep, started, error);
        enum table_format format = table_format_of(arguments);
        write_text(arguments,
                   format == TABLE_TEXT ? text_take(&sweep.verdicts) : table_text(sweep.table, format),
                   error);
    }
    for (size_t i = 0; i < sweep.job_count; i++)
        suite_free(&sweep.jobs[i].suite);
    free(sweep.jobs);
    free(sweep.verdicts.data);
    json_decref(sweep.table);
    recording_free(&sweep.recording);
    site_close(&sweep.site);
    catalog_free(&sweep.catalog);
    free(weights);
    return !error->status;
}

const struct subcommand tune_command = {
    .name = "tune",
    .synopsis = "ALGORITHM... [--type T,...] [--budget TIME]",
    .summary = "Search for faster policies and confirm the best; running it again resumes",
    .examples = "  cubtune tune histogram_even --type I32 --budget 3m\n"
                "  cubtune tune scan_exclusive_sum reduce_sum --type I8,F32 --budget 1h30m\n"
                "  cubtune tune histogram_even --type F32 --axis bins=256,4096 --weight elements=2^28:5\n",
    .formats = "text, json, csv",
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES(AXIS) | TAKES(WEIGHT) | TAKES(BUDGET) |
               TAKES(SEARCH_TIME) | TAKES(CANDIDATES) | TAKES(FINALISTS) | TAKES(STRATEGY) | TAKES(SEED) |
               TAKES(MAX_REGRESSION) | TAKES(MAX_POLICIES) | TAKES(REPLAY) | TAKES(SPACE) | TAKES(ROUTE) |
               TAKES(DEVICE) | TAKES(JOBS) | TAKES(DB) | TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .fewest_positional = 1,
    .most_positional = SIZE_MAX,
    .run = run_tune,
};
