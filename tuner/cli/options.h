/* The command line. One table drives parsing and help. */
#pragma once

#include "tuner/base/error.h"
#include "tuner/base/text.h"

#include <jansson.h>
#include <stdint.h>

enum option_id {
    OPTION_PLAN,
    OPTION_ALL,
    OPTION_ALGORITHM,
    OPTION_TYPE,
    OPTION_OFFSET,
    OPTION_ARCH,
    OPTION_FROM,
    OPTION_POLICY,
    OPTION_AXIS,
    OPTION_WEIGHT,
    OPTION_BUDGET,
    OPTION_UNTIL,
    OPTION_SEARCH_TIME,
    OPTION_CANDIDATES,
    OPTION_FINALISTS,
    OPTION_SAMPLES,
    OPTION_PER_BUILD,
    OPTION_GRID_CONSTANT,
    OPTION_STRATEGY,
    OPTION_SEED,
    OPTION_MAX_REGRESSION,
    OPTION_GUARD,
    OPTION_LIMIT,
    OPTION_MAX_POLICIES,
    OPTION_RULE,
    OPTION_ALLOW,
    OPTION_REASON,
    OPTION_AVOID,
    OPTION_FULL,
    OPTION_REPLAY,
    OPTION_TRACE,
    OPTION_SHARD,
    OPTION_SHARDS,
    OPTION_DRY_RUN,
    OPTION_OUT_DIR,
    OPTION_GPU,
    OPTION_STUDY,
    OPTION_CCCL_VERSION,
    OPTION_ORIGIN,
    OPTION_RUN,
    OPTION_STAGE,
    OPTION_STATUS,
    OPTION_SINCE,
    OPTION_BEFORE,
    OPTION_WORKLOAD,
    OPTION_TOP,
    OPTION_TRIAL,
    OPTION_WHY,
    OPTION_BY,
    OPTION_PARAMETER,
    OPTION_SWEEPS,
    OPTION_HISTORY,
    OPTION_COVERAGE,
    OPTION_BASELINE,
    OPTION_EVERY_FUNCTION,
    OPTION_WHERE,
    OPTION_SQL,
    OPTION_SPACE,
    OPTION_ROUTE,
    OPTION_LAUNCHES,
    OPTION_DEVICE,
    OPTION_JOBS,
    OPTION_TOOLKIT,
    OPTION_CCCL,
    OPTION_DB,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_COUNT,
};

_Static_assert(OPTION_COUNT <= 128, "a command's options are the bits of one word");

/* A bit for each option. */
__extension__ typedef unsigned __int128 option_set;

#define TAKES(name) ((option_set)1 << OPTION_##name)
#define TAKES_TOOLCHAIN (TAKES(TOOLKIT) | TAKES(CCCL))
#define TAKES_LIMITS (TAKES(MAX_REGRESSION) | TAKES(GUARD) | TAKES(LIMIT))
#define TAKES_CHOICE_OF_STUDIES (TAKES(GPU) | TAKES(STUDY))
#define TAKES_OUTPUT (TAKES(FORMAT) | TAKES(OUTPUT))

struct arguments {
    struct strings positional;
    struct strings values[OPTION_COUNT];
    const struct subcommand *command;
    char *line; /* As typed, for the record. */
    bool wants_help;
};

struct subcommand {
    const char *name;
    const char *synopsis;
    const char *summary;
    const char *examples;
    const char *formats;         /* Separated by commas; the first is the default. */
    char *(*name_formats)(void); /* In place of that, where another table has them. */
    option_set options;
    const char *own_help[OPTION_COUNT]; /* For options that mean something else here. */
    size_t fewest_positional, most_positional;
    bool names_files;    /* Its positional arguments may be files that it reads. */
    bool runs_a_program; /* Its first positional argument, or --, ends its own options. */
    bool writes_a_plan;
    bool (*fills_a_folder)(const struct arguments *arguments); /* Optional: whether --output names one. */
    bool (*run)(const struct arguments *arguments, struct error *error);
};

extern const struct subcommand doctor_command, list_command, compile_command, bench_command, tune_command,
    status_command, slurm_command, merge_command, query_command, report_command, export_command,
    compare_command, sass_diff_command, reconfirm_command, import_command, evidence_command, lift_command,
    profile_command;

/* The caller frees them. */
char *command_formats(const struct subcommand *command);

/* `words` follow the command's name. Free the arguments after a failure too. */
bool arguments_parse(struct arguments *arguments, const struct subcommand *command, int count, char **words,
                     struct error *error);
void arguments_free(struct arguments *arguments);
/* Appends words that would give the positional arguments again, and those of the options that are given. */
void arguments_spell(const struct arguments *arguments, option_set options, struct strings *words);
/* Appends to "options" an object for each of the command's: its name, value and help. */
void describe_options(const struct subcommand *command, json_t *values);
void print_command_help(const struct subcommand *command);

/* Fails if any of the options is given, with "--NAME " and the cause. */
bool options_refuse(const struct arguments *arguments, option_set options, const char *cause,
                    struct error *error);
/* Null if the option is not given. */
const char *option_text(const struct arguments *arguments, enum option_id id);
/* A copy of its values, joined by semicolons, by its name without the leading dashes. Null if it is not
 * given. */
char *option_named(const struct arguments *arguments, const char *name);
/* These leave the value as it is if the option is not given. */
bool option_integer(const struct arguments *arguments, enum option_id id, int64_t lowest, int64_t highest,
                    int64_t *value, struct error *error);
bool option_real(const struct arguments *arguments, enum option_id id,
                 bool (*parse)(const char *, double *, struct error *), double *value, struct error *error);
/* Appends the comma-separated items of every use of the option. */
void option_items(const struct arguments *arguments, enum option_id id, struct strings *items);
/* One of the command's formats, in lower case. */
const char *option_format(const struct arguments *arguments);
const char *database_path(const struct arguments *arguments);
