#include "tuner/cli/gpu_contexts.h"
#include "tuner/cli/profile.h"
#include "tuner/cli/request.h"

#include "tuner/base/files.h"
#include "tuner/base/units.h"
#include "tuner/profile/summary.h"
#include "tuner/space/points.h"
#include "tuner/sweep/forecast.h"
#include "tuner/sweep/results.h"
#include "tuner/sweep/run.h"

#include <stdlib.h>
#include <string.h>

static bool read_shard(const struct arguments *arguments, struct shard *shard, struct error *error) {
    const char *text = option_text(arguments, OPTION_SHARD);
    char *end = NULL;
    if (!text)
        return true;
    long index = strtol(text, &end, 10);
    long count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    *shard = (struct shard){(size_t)index - 1, (size_t)count};
    return (!*end && index >= 1 && index <= count && count <= MAX_SHARDS) ||
           FAIL(error, EXIT_BAD_INPUT, "--shard: '%s' is not I/N, with I from 1 to N and N at most %d", text,
                MAX_SHARDS);
}

/* Null if no files are wanted. Shards would overwrite each other's. */
static const char *results_folder(const struct arguments *arguments) {
    bool is_sweep = option_text(arguments, OPTION_PLAN) || option_text(arguments, OPTION_ALL);
    if (option_text(arguments, OPTION_OUT_DIR))
        return option_text(arguments, OPTION_OUT_DIR);
    return is_sweep && !option_text(arguments, OPTION_SHARD) ? "cubtune-out" : NULL;
}

/* Everything that can be wrong with the input comes out before the first target starts. */
static bool place_assignments(struct sweep *sweep, const struct arguments *arguments, bool is_dry,
                              struct error *error) {
    if (sweep->replays) {
        APPEND(sweep->contexts, sweep->context_count);
        catch_stop_signals();
        return true;
    }
    if (is_dry)
        gpu_contexts_foresee(&sweep->contexts, &sweep->context_count, arguments, error);
    else
        gpu_contexts_open(&sweep->contexts, &sweep->context_count, arguments, error);
    if (error->status)
        return false;
    sweep_spread(&sweep->assignments, sweep->contexts, sweep->context_count);
    for (struct assignment *assignment = sweep->assignments.items;
         assignment < sweep->assignments.items + sweep->assignments.count && !is_dry; assignment++)
        if (!read_route(arguments, assignment->target.space, &sweep->contexts[0].toolkit, &assignment->route,
                        error) ||
            !space_measure_among(sweep->assignments.count, &assignment->target, &(struct space_size){0},
                                 error))
            return false;
    return true;
}

static bool foretell(const struct sweep *sweep, const struct arguments *arguments, struct error *error) {
    int64_t cores = (int64_t)core_count();
    const char *path = database_path(arguments);
    struct db *db = file_exists(path) ? db_open(path, DB_UNTOUCHED, error) : NULL;
    if (!error->status && option_integer(arguments, OPTION_JOBS, 1, MAX_JOBS, &cores, error))
        write_table(arguments, forecast_table(sweep, db, (size_t)cores, error), error);
    db_close(db);
    return !error->status;
}

/* The same words mean another sweep once a file that they name has changed, or on another kind of GPU. */
static struct hash key_of(const struct sweep *sweep, const struct request *request) {
    struct hash key = {0};
    hash_add(&key, sweep->arguments);
    hash_add(&key, request->plan.text ? request->plan.text : "");
    for (const struct assignment *assignment = sweep->assignments.items;
         assignment < sweep->assignments.items + sweep->assignments.count; assignment++) {
        const struct gpu_context *context = &sweep->contexts[assignment->gpu_index];
        const char *const parts[] = {assignment->target.space->text, assignment->target.type->name,
                                     context->device.name, context->toolkit.version, context->cccl.hash.hex};
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            hash_add(&key, parts[i]);
    }
    return key;
}

static void conclude(const struct sweep *sweep, struct error *error) {
    char *ending = results_ending(sweep);
    note("%s", ending);
    free(ending);
    if (stop_requested())
        error_set(error, EXIT_FINDING, "stopped; the same command resumes");
    for (const struct assignment *assignment = sweep->assignments.items;
         assignment < sweep->assignments.items + sweep->assignments.count; assignment++) {
        char *title = target_title(&assignment->target);
        if (assignment->error.status)
            error_set(error, assignment->error.status,
                      sweep->assignments.count > 1 ? "%s: %.300s" : "%s: %.3900s", title,
                      assignment->error.message);
        free(title);
    }
}

/* What has been confirmed is written out however the sweep ends. */
static bool carry_out(struct sweep *sweep, const struct request *request, const struct arguments *arguments,
                      struct error *error) {
    const char *folder = results_folder(arguments);
    struct error writing = {0};
    if ((folder && !folder_create(folder, error)) ||
        !gpu_contexts_open_database(sweep->contexts, sweep->context_count, arguments, error))
        return false;
    sweep_run(sweep, key_of(sweep, request).hex, error);
    if (!sweep->assignments.items[0].row.algorithm)
        return false; /* It never began. */
    write_text(arguments, results_summary(sweep, table_format_of(arguments), &writing), &writing);
    struct error predicting = {0};
    json_t *prediction = plans_prediction(arguments, &predicting);
    if (folder && !writing.status) {
        char *saving = prediction ? profile_summary(prediction, TABLE_MARKDOWN) : NULL;
        results_write(sweep, folder, saving, &writing);
        free(saving);
    }
    error_adopt(error, &writing);
    tell_prediction(prediction, &predicting);
    conclude(sweep, error);
    return !error->status;
}

static bool run_tune(const struct arguments *arguments, struct error *error) {
    struct sweep sweep = {.arguments = arguments->line, .started = now()};
    struct request request;
    struct shard shard = {0};
    bool is_dry = option_text(arguments, OPTION_DRY_RUN) != NULL;
    if (request_read(&request, arguments, error) && read_shard(arguments, &shard, error)) {
        sweep.settings = request.settings;
        sweep.replays = request.replays;
        sweep.assignments = request.assignments;
        request.assignments = (struct assignments){0};
        assignments_shard(&sweep.assignments, shard);
        if (place_assignments(&sweep, arguments, is_dry, error))
            is_dry ? foretell(&sweep, arguments, error) : carry_out(&sweep, &request, arguments, error);
    }
    assignments_free(&sweep.assignments);
    gpu_contexts_close(sweep.contexts);
    request_free(&request);
    return !error->status;
}

const struct subcommand tune_command = {
    .name = "tune",
    .synopsis = "ALGORITHM... [--type T,...] | --plan FILE | --all  [--budget TIME | --until HH:MM]",
    .summary = "Search for faster policies and confirm the best; running it again resumes",
    .examples = "  cubtune tune histogram_even --type I32 --budget 3m\n"
                "  cubtune tune histogram_even --type F32 --axis bins=256,4096 --weight elements=2^28:5\n"
                "  cubtune tune --plan nightly --until 07:00 --device all\n"
                "  cubtune tune --all --budget 8h --dry-run\n",
    .formats = "text, json, csv",
    .options = TAKES_SWEEP | TAKES(UNTIL) | TAKES(SHARD) | TAKES(DRY_RUN) | TAKES(OUT_DIR) | TAKES(DB) |
               TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .run = run_tune,
};
