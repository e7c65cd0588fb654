#include "tuner/cli/profile.h"

#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/cli/output_path.h"
#include "tuner/profile/plan_files.h"
#include "tuner/profile/profile.h"
#include "tuner/profile/recording.h"
#include "tuner/profile/saving.h"
#include "tuner/profile/summary.h"
#include "tuner/profile/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A copy of the profile, or null after a failure. */
static json_t *with_savings(const json_t *profile, const struct arguments *arguments, struct error *error) {
    struct catalog catalog = {0};
    json_t *copy = json_deep_copy(profile);
    if (!predict_savings(copy, database_path(arguments), catalog_finder(&catalog), error)) {
        json_decref(copy);
        copy = NULL;
    }
    catalog_free(&catalog);
    return copy;
}

/* Takes over the prediction, which may be null. */
static char *summary_of(json_t *prediction, enum table_format format) {
    char *summary = prediction ? profile_summary(prediction, format) : NULL;
    json_decref(prediction);
    return summary;
}

json_t *plans_prediction(const struct arguments *arguments, struct error *error) {
    const char *plan = option_text(arguments, OPTION_PLAN);
    json_t *profile = plan && has_profile(plan) ? profile_load(plan, error) : NULL;
    json_t *prediction = profile ? with_savings(profile, arguments, error) : NULL;
    json_decref(profile);
    return prediction;
}

char *summary_of_plans_profile(const struct arguments *arguments, enum table_format format,
                               struct error *error) {
    const char *plan = option_text(arguments, OPTION_PLAN);
    if (!has_profile(plan)) {
        error_set(error, EXIT_BAD_INPUT,
                  "%s is no profile and has none beside it; `cubtune profile -o PLAN` writes both", plan);
        return NULL;
    }
    return summary_of(plans_prediction(arguments, error), format);
}

void tell_prediction(json_t *prediction, const struct error *cause) {
    char *summary = summary_of(prediction, TABLE_TEXT);
    fflush(stdout);
    if (summary)
        fprintf(stderr, "\n%s", summary);
    else if (cause->status)
        note("warning: the program's saving can't be predicted: %s", cause->message);
    free(summary);
}

static bool check_trace_path(const struct arguments *arguments, struct error *error) {
    const char *trace = option_text(arguments, OPTION_TRACE);
    const char *plan = option_text(arguments, OPTION_OUTPUT);
    struct arguments as_output = *arguments;
    struct subcommand plain = *arguments->command;
    plain.writes_a_plan = false;
    as_output.command = &plain;
    as_output.values[OPTION_OUTPUT] = arguments->values[OPTION_TRACE];
    if (trace && (strcmp(trace, "-") == 0 || (plan && strcmp(plan, trace) == 0)))
        return FAIL(error, EXIT_BAD_INPUT, "--trace needs a file of its own");
    return check_output_path(&as_output, error);
}

/* All that can be wrong with them comes out before the program runs. */
static bool check_arguments(const struct arguments *arguments, struct error *error) {
    const char *plan = option_text(arguments, OPTION_OUTPUT);
    const char *database = database_path(arguments);
    const bool replays = option_text(arguments, OPTION_REPLAY) != NULL;
    if (replays == (arguments->positional.count > 0))
        return FAIL(error, EXIT_BAD_INPUT, "give either a program, after --, or --replay FILE");
    if (plan && strcmp(plan, "-") == 0)
        return FAIL(error, EXIT_BAD_INPUT, "-o needs a file, since the profile is written beside it");
    if (replays &&
        !options_refuse(arguments, TAKES(TRACE) | TAKES(TOOLKIT), "is for running a program", error))
        return false;
    char *profile = plan ? profile_path_of(plan) : NULL;
    if (profile)
        file_check_writable(profile, error);
    free(profile);
    if (!error->status && (option_text(arguments, OPTION_DB) || file_exists(database)))
        db_close(db_open(database, DB_READ, error));
    return !error->status && check_trace_path(arguments, error);
}

static char *command_text(const struct arguments *arguments) {
    const struct strings *words =
        arguments->positional.count ? &arguments->positional : &arguments->values[OPTION_REPLAY];
    struct text text = {0};
    for (size_t i = 0; i < words->count; i++) {
        text_separate(&text, " ");
        escape_shell(&text, words->items[i]);
    }
    return text_take(&text);
}

static void explain_no_calls(const json_t *profile, const char *subject, bool has_traces, const char *failure,
                             struct error *error) {
    const char *problem = json_string_value(json_array_get(json_object_get(profile, "warnings"), 0));
    const bool did_work = member_number(profile, "gpu_seconds") > 0;
    error_set(error, EXIT_BAD_INPUT, "%s%s%s made no CUB call that was recorded%s%s", subject, failure,
              *failure ? ", and" : "", has_traces && (did_work || !problem) ? "" : ": ",
              !has_traces ? "it never started CUDA, or it cleared or replaced CUDA_INJECTION64_PATH"
              : problem && !did_work ? problem
                                     : "");
}

static void present(json_t *profile, const struct program_recording *recording,
                    const struct arguments *arguments, struct space_finder spaces, struct error *error) {
    const char *plan = option_text(arguments, OPTION_OUTPUT);
    const char *trace = option_text(arguments, OPTION_TRACE);
    const char *subject = recording->folder ? arguments->positional.items[0] : "the traced program";
    char *ending = describe_wait_status(recording->wait_status);
    char *failure = recording->wait_status ? xformat(" %s", ending) : xstrdup("");
    json_set_owned(profile, "command", command_text(arguments));
    if (!json_array_size(json_object_get(profile, "calls"))) {
        explain_no_calls(profile, subject, !recording->folder || recording->traces.count, failure, error);
    } else {
        /* A long run is not lost for the sake of one of these. */
        struct error causes[3] = {0};
        char *summary = summary_of(with_savings(profile, arguments, &causes[0]), TABLE_TEXT);
        fprintf(stderr, "%s\n", summary ? summary : "");
        free(summary);
        if (plan)
            write_plan_files(profile, plan, spaces, &causes[1]);
        if (trace)
            traces_join(&recording->traces, trace, &causes[2]);
        for (size_t i = 0; i < COUNT_OF(causes); i++)
            error_adopt(error, &causes[i]);
    }
    if (recording->wait_status)
        error_set(error, EXIT_FINDING, "%s%s; the profile has what it did until then", subject, failure);
    free(failure);
    free(ending);
}

static bool run_profile(const struct arguments *arguments, struct error *error) {
    struct call_rules rules = {0};
    struct catalog catalog = {0};
    struct program_recording recording = {0};
    const bool replays = option_text(arguments, OPTION_REPLAY) != NULL;
    json_t *profile = NULL;
    if (check_arguments(arguments, error) && call_rules_load(&rules, error) &&
        (replays || program_record(&recording, &arguments->positional, option_text(arguments, OPTION_TOOLKIT),
                                   &rules, error)))
        profile = profile_of_traces(replays ? &arguments->values[OPTION_REPLAY] : &recording.traces, &rules,
                                    catalog_finder(&catalog), error);
    if (profile)
        present(profile, &recording, arguments, catalog_finder(&catalog), error);
    json_decref(profile);
    program_recording_free(&recording);
    catalog_free(&catalog);
    call_rules_free(&rules);
    return !error->status;
}

const struct subcommand profile_command = {
    .name = "profile",
    .synopsis = "[-o PLAN] -- PROGRAM [ARGUMENT...] | --replay TRACE",
    .summary = "Run a program, show its CUB calls, and write a plan that tunes them",
    .examples = "  cubtune profile -o app.ini -- ./app its arguments\n"
                "  cubtune profile -- python3 train.py\n"
                "  cubtune profile --replay app.trace -o app.ini\n",
    .formats = "ini",
    .options = TAKES(REPLAY) | TAKES(TRACE) | TAKES(TOOLKIT) | TAKES(DB) | TAKES(OUTPUT),
    .own_help = {[OPTION_REPLAY] = "read a trace in place of running a program",
                 [OPTION_DB] = "the tunings whose saving is predicted (default cubtune.db)",
                 [OPTION_OUTPUT] = "or -o: the plan; the profile is written beside it"},
    .most_positional = SIZE_MAX,
    .names_files = true,
    .runs_a_program = true,
    .writes_a_plan = true,
    .run = run_profile,
};
