#include "tuner/cli/options.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct flag {
    const char *name;
    const char *value; /* Empty for a switch. */
    bool repeats;
    const char *help;
} flags[OPTION_COUNT] = {
    [OPTION_PLAN] = {"--plan", "FILE", false,
                     "targets and settings from a file; `nightly` ships with cubtune"},
    [OPTION_ALL] = {"--all", "", false, "every algorithm"},
    [OPTION_ALGORITHM] = {"--algorithm", "NAME", true, "which algorithm is built"},
    [OPTION_RULE] = {"--rule", "NAME", false,
                     "cubtune (default), or nvbench: SAME if within the smaller noise"},
    [OPTION_ALLOW] = {"--allow", "A,...", true, "architectures on which changes are expected"},
    [OPTION_TYPE] = {"--type", "T,...", true,
                     "item type, such as I32, U8, F64 or BF16; I32/I64 for keys and values"},
    [OPTION_OFFSET] = {"--offset", "T", false, "type of the item count: I32 or I64"},
    [OPTION_ARCH] = {"--arch", "A,...", true, "architecture, such as sm_90, sm107 or 10.7"},
    [OPTION_FROM] = {"--from", "A", false, "carry A's policies over to architectures with no results"},
    [OPTION_POLICY] = {"--policy", "NAME=VALUE,...", true,
                       "values of policy fields; to build one, those that differ from CUB's default; or a "
                       "variant's name, such as ipt_19.tpb_512"},
    [OPTION_AXIS] = {"--axis", "NAME=V,...", true,
                     "replace an axis's values, as in bins=256,4096 or data=skewed,mine.npy"},
    [OPTION_WEIGHT] = {"--weight", "NAME=V:FACTOR", true,
                       "weigh some workloads more or less, as in bins=2048:3"},
    [OPTION_BUDGET] = {"--budget", "TIME", false, "for everything, confirmation included (default 10m)"},
    [OPTION_UNTIL] = {"--until", "HH:MM", false, "in place of a budget: end by this local time"},
    [OPTION_SEARCH_TIME] = {"--search-time", "TIME", false,
                            "search each target this long; with no --budget, then confirm in full"},
    [OPTION_CANDIDATES] = {"--candidates", "N", false, "search at most N new candidates for each target"},
    [OPTION_FINALISTS] = {"--finalists", "N", false,
                          "confirm at most N policies for each target (default 10)"},
    [OPTION_SAMPLES] = {"--samples", "N", false, "no racing: time every candidate N times on every workload"},
    [OPTION_PER_BUILD] = {"--per-build", "N", false,
                          "compile at most N candidates together, from 1 to 4 (default 4)"},
    [OPTION_GRID_CONSTANT] = {"--grid-constant", "", false,
                              "also search which kernel parameters are __grid_constant__"},
    [OPTION_STRATEGY] = {"--strategy", "NAME", false, "guided (default), random or exhaustive"},
    [OPTION_SEED] = {"--seed", "N", false, "for the strategy and the data (default 1)"},
    [OPTION_MAX_REGRESSION] = {"--max-regression", "P%", false,
                               "how much slower any workload may be (default 3%), or none"},
    [OPTION_GUARD] = {"--guard", "NAME,...", true,
                      "untuned inputs that must not lose either: all (default), off, NAME or no-NAME"},
    [OPTION_LIMIT] = {"--limit", "NAME=V:P%", true,
                      "a regression limit for some workloads or a guard, as in bins=2048:10% or sorted:25%"},
    [OPTION_MAX_POLICIES] = {"--max-policies", "N", false,
                             "in a dispatching function, CUB's default included (default 4)"},
    [OPTION_REASON] = {"--reason", "TEXT", false,
                       "why a loss is accepted, or something is lifted; it is stored"},
    [OPTION_AVOID] = {"--avoid", "NAME=V,...", false,
                      "name the best candidate that does not lose on these workloads"},
    [OPTION_FULL] = {"--full", "", false, "in text too, every target and every table"},
    [OPTION_REPLAY] = {"--replay", "FILE", false, "search a database or recording in place of a GPU"},
    [OPTION_TRACE] = {"--trace", "FILE", false, "also keep every launch and timing, for --replay"},
    [OPTION_SHARD] = {"--shard", "I/N", false, "do only the Ith of N shares of the work, from 1/N"},
    [OPTION_SHARDS] = {"--shards", "N", false, "jobs in the array"},
    [OPTION_DRY_RUN] = {"--dry-run", "", false, "only show the targets and their estimated cost"},
    [OPTION_OUT_DIR] = {"--out-dir", "DIR", false,
                        "for the header and reports (for a plan or --all: cubtune-out)"},
    [OPTION_GPU] = {"--gpu", "TEXT", false, "only results from this GPU: part of its name, or its UUID"},
    [OPTION_STUDY] = {"--study", "N", false,
                      "only this study's results; `query --coverage` lists the studies"},
    [OPTION_CCCL_VERSION] = {"--cccl-version", "V", false, "such as 3.5 or 3.5.0"},
    [OPTION_ORIGIN] = {"--origin", "NAME", false, "measured, replayed or imported"},
    [OPTION_RUN] = {"--run", "N", false, "only this run's trials"},
    [OPTION_STAGE] = {"--stage", "NAME", false, "confirm, search, baseline, guard, audit, rdc or ptx"},
    [OPTION_STATUS] = {"--status", "S,...", true, "such as ok, wrong, unsafe or compile_error"},
    [OPTION_SINCE] = {"--since", "DATE", false, "from this day or time on, in UTC, as in 2026-12-24"},
    [OPTION_BEFORE] = {"--before", "DATE", false, "before this day or time"},
    [OPTION_WORKLOAD] = {"--workload", "NAME=V,...", true, "judge by these workloads alone, as in bins=2048"},
    [OPTION_TRIAL] = {"--trial", "N", false, "one candidate in full, with its timings and log"},
    [OPTION_WHY] = {"--why", "", false, "why each confirmed result is exported, or why not"},
    [OPTION_BY] = {"--by", "NAME,...", true,
                   "the gain of what is exported, by type, arch or axis, as in type,bins"},
    [OPTION_PARAMETER] = {"--parameter", "NAME,...", true,
                          "how each value of a policy's field fared in the search"},
    [OPTION_SWEEPS] = {"--sweeps", "", false, "how each sweep ended, those of merged databases too"},
    [OPTION_HISTORY] = {"--history", "", false, "each study's winner in order of time, and what changed"},
    [OPTION_COVERAGE] = {"--coverage", "", false, "how much of each space has been seen"},
    [OPTION_BASELINE] = {"--baseline", "", false,
                         "with --format nvbench: the times of CUB's default, to compare with"},
    [OPTION_EVERY_FUNCTION] = {"--every-function", "", false,
                               "in a header, also the algorithms with no results; they call CUB's default"},
    [OPTION_TOP] = {"--top", "N", false, "rows for each study (default 10), or all"},
    [OPTION_WHERE] = {"--where", "EXPR", false, "an SQL condition on the view `results`"},
    [OPTION_SQL] = {"--sql", "SELECT", false, "any read-only query"},
    [OPTION_SPACE] = {"--space", "FILE", true, "a space of your own"},
    [OPTION_ROUTE] = {"--route", "NAME", false, "nvrtc (default where it works) or nvcc"},
    [OPTION_LAUNCHES] = {"--launches", "", false,
                         "in place of timing, show what each route launches, and check its output"},
    [OPTION_DEVICE] = {"--device", "N,...", true, "which GPUs, or all (default 0)"},
    [OPTION_JOBS] = {"--jobs", "N", false,
                     "compilers at once (default: one per core and GB of available memory)"},
    [OPTION_TOOLKIT] = {"--toolkit", "DIR", false, "the CUDA toolkit"},
    [OPTION_CCCL] = {"--cccl", "DIR", false, "CCCL 3.5 or later"},
    [OPTION_DB] = {"--db", "FILE", false, "the database (default cubtune.db)"},
    [OPTION_FORMAT] = {"--format", "NAME", false, NULL},
    [OPTION_OUTPUT] = {"--output", "FILE", false, "or -o: write here, in the format that the name ends in"},
};

char *command_formats(const struct subcommand *command) {
    return command->formats ? xstrdup(command->formats) : command->name_formats();
}

static bool takes(const struct subcommand *command, size_t id) {
    return (command->options >> id & 1U) != 0;
}

static bool read_option(struct arguments *arguments, char **words, int count, int *at, struct error *error) {
    const char *word = words[*at];
    const char *equals = strchr(word, '=');
    char *name =
        strcmp(word, "-o") == 0 ? xstrdup("--output") : xformat("%.*s", (int)strcspn(word, "="), word);
    struct suggestion nearest = {.wrong = name};
    size_t id = 0;
    for (; id < OPTION_COUNT && !(takes(arguments->command, id) && strcmp(flags[id].name, name) == 0); id++)
        if (takes(arguments->command, id))
            suggest(&nearest, flags[id].name);
    bool is_switch = id < OPTION_COUNT && !*flags[id].value;
    bool has_next = *at + 1 < count && !starts_with(words[*at + 1], "--");
    const char *value = is_switch ? name : equals ? equals + 1 : has_next ? words[++*at] : "";
    if (id == OPTION_COUNT)
        error_set(error, EXIT_BAD_INPUT, "%s has no option '%s'%s", arguments->command->name, name,
                  nearest.hint);
    else if (is_switch && equals)
        error_set(error, EXIT_BAD_INPUT, "%s takes no value", name);
    else if (!value[strspn(value, " ,")])
        error_set(error, EXIT_BAD_INPUT, "%s needs a value: %s", name, flags[id].value);
    else if (arguments->values[id].count && !flags[id].repeats)
        error_set(error, EXIT_BAD_INPUT, "%s is given twice", name);
    else
        strings_add(&arguments->values[id], value);
    free(name);
    return !error->status;
}

/* "html" for -o report.html. An extension that names no format leaves the command's first. */
static const char *format_of_output(const struct arguments *arguments, const struct strings *formats) {
    static const char *const common[] = {"csv", "json", "html", "md"};
    const char *path = option_text(arguments, OPTION_OUTPUT);
    const char *extension = path ? path_extension(path) : "";
    for (size_t i = 0; i < COUNT_OF(common); i++)
        if (strcasecmp(extension, common[i]) == 0)
            return common[i];
    return strings_contain(formats, extension) ? extension : formats->items[0];
}

/* Leaves the format, checked and in lower case, as the option's value. */
static bool settle_format(struct arguments *arguments, struct error *error) {
    struct strings formats = {0};
    struct strings *given = &arguments->values[OPTION_FORMAT];
    char *names = command_formats(arguments->command);
    strings_split(&formats, names, ",");
    bool is_implied = !given->count;
    if (is_implied)
        strings_add(given, format_of_output(arguments, &formats));
    for (char *c = given->items[0]; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    if (strcmp(given->items[0], "markdown") == 0)
        memcpy(given->items[0], "md", sizeof "md");
    bool ok = strings_contain(&formats, given->items[0]) ||
              FAIL(error, EXIT_BAD_INPUT, "%s has no format '%s'%s; it has %s", arguments->command->name,
                   given->items[0],
                   is_implied ? ", which the output's name asks for unless --format is given" : "", names);
    free(names);
    strings_free(&formats);
    return ok;
}

/* How many of the words are not the program's. Each option of such a command takes a value. */
static int own_word_count(const struct subcommand *command, int count, char **words) {
    int at = command->runs_a_program ? 0 : count;
    while (at < count && words[at][0] == '-' && strcmp(words[at], "--") != 0)
        at += strchr(words[at], '=') || (at + 1 < count && starts_with(words[at + 1], "--")) ? 1 : 2;
    return at < count ? at : count;
}

bool arguments_parse(struct arguments *arguments, const struct subcommand *command, int count, char **words,
                     struct error *error) {
    struct text line = {0};
    const int own = own_word_count(command, count, words);
    *arguments = (struct arguments){.command = command};
    for (int i = 0; i < count; i++) {
        text_separate(&line, " ");
        escape_shell(&line, words[i]);
        arguments->wants_help |= i < own && (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0);
    }
    arguments->line = text_take(&line);
    if (arguments->wants_help)
        return true;
    for (int i = 0; i < count; i++) {
        if (i == own && strcmp(words[i], "--") == 0)
            continue;
        if (i >= own || words[i][0] != '-')
            strings_add(&arguments->positional, words[i]);
        else if (!read_option(arguments, words, count, &i, error))
            return false;
    }
    size_t given = arguments->positional.count;
    if (given > command->most_positional ||
        given + arguments->values[OPTION_SPACE].count < command->fewest_positional)
        return FAIL(error, EXIT_BAD_INPUT, "usage: cubtune %s %s", command->name, command->synopsis);
    return settle_format(arguments, error);
}

void arguments_free(struct arguments *arguments) {
    strings_free(&arguments->positional);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        strings_free(&arguments->values[i]);
    free(arguments->line);
}

void arguments_spell(const struct arguments *arguments, option_set options, struct strings *words) {
    for (size_t i = 0; i < arguments->positional.count; i++)
        strings_add(words, arguments->positional.items[i]);
    for (size_t id = 0; id < OPTION_COUNT; id++)
        for (size_t i = 0; (options >> id & 1U) && i < arguments->values[id].count; i++)
            strings_add_owned(words, *flags[id].value
                                         ? xformat("%s=%s", flags[id].name, arguments->values[id].items[i])
                                         : xstrdup(flags[id].name));
}

static const char *help_for(const struct subcommand *command, size_t id, const char *formats) {
    return command->own_help[id] ? command->own_help[id] : flags[id].help ? flags[id].help : formats;
}

void describe_options(const struct subcommand *command, json_t *values) {
    char *formats = command_formats(command);
    for (size_t id = 0; id < OPTION_COUNT; id++)
        if (takes(command, id))
            json_object_update_new(json_add_item(values, "options"),
                                   json_pack("{s:s, s:s, s:s}", "option", flags[id].name, "value",
                                             flags[id].value, "help", help_for(command, id, formats)));
    free(formats);
}

void print_command_help(const struct subcommand *command) {
    char *formats = command_formats(command);
    printf("usage: cubtune %s %s\n\n%s.\n\n", command->name, command->synopsis, command->summary);
    for (size_t id = 0; id < OPTION_COUNT; id++)
        if (takes(command, id))
            printf("  %s %-*s %s\n", flags[id].name, 23 - (int)strlen(flags[id].name), flags[id].value,
                   help_for(command, id, formats));
    free(formats);
    printf("\nExamples:\n%s", command->examples);
}

bool options_refuse(const struct arguments *arguments, option_set options, const char *cause,
                    struct error *error) {
    for (size_t id = 0; id < OPTION_COUNT; id++)
        if ((options >> id & 1U) && arguments->values[id].count)
            return FAIL(error, EXIT_BAD_INPUT, "%s %s", flags[id].name, cause);
    return true;
}

const char *option_text(const struct arguments *arguments, enum option_id id) {
    return arguments->values[id].count ? arguments->values[id].items[0] : NULL;
}

char *option_named(const struct arguments *arguments, const char *name) {
    for (size_t id = 0; id < OPTION_COUNT; id++)
        if (strcmp(flags[id].name + 2, name) == 0)
            return arguments->values[id].count ? strings_join(&arguments->values[id], ";") : NULL;
    return NULL;
}

bool option_integer(const struct arguments *arguments, enum option_id id, int64_t lowest, int64_t highest,
                    int64_t *value, struct error *error) {
    const char *text = option_text(arguments, id);
    if (text && !parse_integer(text, value, error))
        return FAIL_AT(error, "%s", flags[id].name);
    return !text || (*value >= lowest && *value <= highest) ||
           FAIL(error, EXIT_BAD_INPUT, "%s must be from %lld to %lld", flags[id].name, (long long)lowest,
                (long long)highest);
}

bool option_real(const struct arguments *arguments, enum option_id id,
                 bool (*parse)(const char *, double *, struct error *), double *value, struct error *error) {
    const char *text = option_text(arguments, id);
    return !text || parse(text, value, error) || FAIL_AT(error, "%s", flags[id].name);
}

void option_items(const struct arguments *arguments, enum option_id id, struct strings *items) {
    for (size_t i = 0; i < arguments->values[id].count; i++)
        strings_split(items, arguments->values[id].items[i], ",");
}

const char *option_format(const struct arguments *arguments) {
    return option_text(arguments, OPTION_FORMAT);
}

const char *database_path(const struct arguments *arguments) {
    const char *path = option_text(arguments, OPTION_DB);
    return path ? path : "cubtune.db";
}
