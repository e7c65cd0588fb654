#include "tuner/cli/common.h"

#include "db/query.h"
#include "exporters/history.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/choice/winners.h"
#include "tuner/cli/filter_words.h"
#include "tuner/space/points.h"
#include "tuner/space/variant_name.h"
#include "tuner/stats/score.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define TAKES_CONDITIONS                                                                                     \
    (TAKES(RUN) | TAKES(STAGE) | TAKES(STATUS) | TAKES(SINCE) | TAKES(BEFORE) | TAKES(POLICY) |              \
     TAKES(MAX_REGRESSION) | TAKES(WHERE))
#define TAKES_STUDIES                                                                                        \
    (TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES_CHOICE_OF_STUDIES | TAKES(CCCL_VERSION) |             \
     TAKES(ORIGIN) | TAKES(SPACE))

static const char *known_word(const char *text, const char *const *names, const char *what,
                              struct error *error) {
    struct suggestion nearest = {.wrong = text};
    for (; text && *names; names++) {
        if (strcasecmp(text, *names) == 0)
            return *names;
        suggest(&nearest, *names);
    }
    if (text)
        error_set(error, EXIT_BAD_INPUT, "unknown %s '%s'%s", what, text, nearest.hint);
    return NULL;
}

static bool in_range(const char *two_digits, int lowest, int highest) {
    int value = 10 * (two_digits[0] - '0') + two_digits[1] - '0';
    return value >= lowest && value <= highest;
}

static const char *read_date(const char *text, struct error *error) {
    static const char form[] = "0000-00-00T00:00:00";
    size_t at = 0;
    while (text && text[at] && form[at] &&
           (form[at] == '0' ? isdigit((unsigned char)text[at]) : text[at] == form[at]))
        at++;
    bool is_real =
        at < 4 || ((at < 7 || in_range(text + 5, 1, 12)) && (at < 10 || in_range(text + 8, 1, 31)) &&
                   (at < 13 || in_range(text + 11, 0, 24)) && (at < 16 || in_range(text + 14, 0, 59)));
    if (text && (at < 4 || !is_real || form[at] == '0' || (text[at] && strcmp(text + at, "Z") != 0)))
        error_set(error, EXIT_BAD_INPUT, "write a date as 2026-12-24 or 2026-12-24T22:00, in UTC; not '%s'",
                  text);
    return text;
}

/* Numbers are put as the database spells them: with powers of two in workloads, and plainly in policies. */
static void read_pairs(const struct arguments *arguments, enum option_id id, struct strings *pairs,
                       struct error *error) {
    struct strings items = {0};
    option_items(arguments, id, &items);
    for (size_t i = 0; i < items.count && !error->status; i++) {
        char *equals = strchr(items.items[i], '=');
        double number = 0;
        if (!equals) {
            error_set(error, EXIT_BAD_INPUT, "expected NAME=VALUE, not '%s'", items.items[i]);
            break;
        }
        *equals = '\0';
        char *name = trim(items.items[i]);
        const char *value = trim(equals + 1);
        for (char *c = name; *c; c++)
            *c = (char)tolower((unsigned char)*c);
        if (!parse_number(value, &number, &(struct error){0}))
            strings_add_owned(
                pairs, xformat("%s=%s", name,
                               id == OPTION_POLICY && strrchr(value, ':') ? strrchr(value, ':') + 1 : value));
        else
            strings_add_owned(pairs, id == OPTION_POLICY ? xformat("%s=%.0f", name, number)
                                                         : xformat("%s=%s", name, number_label(number).text));
    }
    strings_free(&items);
}

/* What a name builds depends on the target. */
static void read_variant(const struct arguments *arguments, struct catalog *catalog,
                         struct question *question, struct error *error) {
    const struct filter *filter = &question->filter;
    if (filter->algorithms.count != 1 || filter->types.count != 1) {
        error_set(error, EXIT_BAD_INPUT, "--policy with a variant's name needs one algorithm and one --type");
        return;
    }
    struct space *space = catalog_find(catalog, filter->algorithms.items[0], error);
    char *name = strings_join(&arguments->values[OPTION_POLICY], ",");
    struct target target;
    struct policy policy;
    if (space && target_init(&target, space, filter->types.items[0], filter->offset_type, error)) {
        target.arch = filter->arch_count ? filter->archs[0] : 0;
        if (policy_of_variant(&target, name, &policy, error)) {
            char *text = policy_text(space, &policy);
            strings_split(&question->fields, text, ",");
            free(text);
        }
    }
    free(name);
}

static bool read_question(const struct arguments *arguments, struct catalog *catalog,
                          struct question *question, struct error *error) {
    struct strings statuses = {0};
    double limit = option_text(arguments, OPTION_HISTORY) ? DEFAULT_MAX_REGRESSION : INFINITY;
    catalog_open(catalog, arguments, false, error);
    read_filter(arguments, catalog, &question->filter, error);
    question->filter.origin =
        known_word(option_text(arguments, OPTION_ORIGIN), origin_names, "origin", error);
    question->stage = known_word(option_text(arguments, OPTION_STAGE), stage_names, "stage", error);
    question->since = read_date(option_text(arguments, OPTION_SINCE), error);
    question->before = read_date(option_text(arguments, OPTION_BEFORE), error);
    question->where = option_text(arguments, OPTION_WHERE);
    option_items(arguments, OPTION_STATUS, &statuses);
    for (size_t i = 0; i < statuses.count; i++) {
        const char *status = known_word(statuses.items[i], status_names, "status", error);
        strings_add(&question->statuses, status ? status : "");
    }
    strings_free(&statuses);
    if (option_text(arguments, OPTION_POLICY) && is_variant_name(option_text(arguments, OPTION_POLICY)))
        read_variant(arguments, catalog, question, error);
    else
        read_pairs(arguments, OPTION_POLICY, &question->fields, error);
    read_pairs(arguments, OPTION_WORKLOAD, &question->workloads, error);
    option_integer(arguments, OPTION_RUN, 1, INT64_MAX, &question->run, error);
    option_integer(arguments, OPTION_TOP, 1, INT64_MAX, &question->top, error);
    option_real(arguments, OPTION_MAX_REGRESSION, parse_percentage, &limit, error);
    question->lowest_speedup = lowest_speedup(limit);
    return !error->status;
}

/* An option that the chosen kind of query would ignore is a mistake. */
static bool check_options(const struct arguments *arguments, struct error *error) {
    static const struct {
        option_set takes;
        const char *complaint;
        enum option_id id;
    } kinds[] = {
        {0, "--sql is a whole query, and takes no other conditions", OPTION_SQL},
        {0, "--trial shows one trial, and takes no other conditions", OPTION_TRIAL},
        {TAKES_STUDIES, "--coverage takes only conditions on targets, GPUs and versions", OPTION_COVERAGE},
        {(TAKES_STUDIES | TAKES_CONDITIONS) & ~TAKES(STAGE),
         "--history takes no --top, --stage or --workload", OPTION_HISTORY},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        option_set takes = kinds[i].takes | (option_set)1 << kinds[i].id | TAKES(DB) | TAKES_OUTPUT;
        for (size_t id = 0; option_text(arguments, kinds[i].id) && id < OPTION_COUNT; id++)
            if ((arguments->values[id].count && !(takes >> id & 1U)) ||
                (!kinds[i].takes && arguments->positional.count))
                return FAIL(error, EXIT_BAD_INPUT, "%s", kinds[i].complaint);
    }
    return true;
}

static void add_space_sizes(json_t *coverage, struct catalog *catalog) {
    const json_t *rows = json_object_get(coverage, "rows");
    json_append_text(coverage, "columns", "valid_points");
    json_append_text(coverage, "columns", "share_searched");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        struct error ignored = {0};
        struct space *space = catalog_find(catalog, json_member_text(row, "algorithm"), &ignored);
        struct target target;
        struct space_size size;
        bool is_known = space &&
                        target_init(&target, space, json_member_text(row, "type"),
                                    json_member_text(row, "offset_type"), &ignored) &&
                        parse_arch(json_member_text(row, "arch"), &target.arch, &ignored);
        target.compiler = release_of(json_member_text(row, "compiler"));
        is_known = is_known && space_measure(&target, &size, &ignored);
        json_object_set_new(row, "valid_points", is_known ? json_real(size.valid) : json_null());
        json_object_set_new(row, "share_searched",
                            is_known
                                ? json_real(json_number_value(json_object_get(row, "searched")) / size.valid)
                                : json_null());
    }
}

/* For programs, each workload's row repeats the trial's fields. */
static bool show_trial(const struct arguments *arguments, struct db *db, struct error *error) {
    int64_t id = 0;
    json_t *trial =
        option_integer(arguments, OPTION_TRIAL, 1, INT64_MAX, &id, error) ? db_trial(db, id, error) : NULL;
    json_t *timings = trial ? db_trial_timings(db, id, error) : NULL;
    if (timings && !table_row_count(trial)) {
        error_set(error, EXIT_BAD_INPUT, "%s has no trial %lld", database_path(arguments), (long long)id);
    } else if (timings && table_format_of(arguments) == TABLE_TEXT) {
        write_text(arguments, trial_text(trial, timings), error);
    } else if (timings) {
        const json_t *columns = json_object_get(timings, "columns");
        json_t *rows = json_object_get(timings, "rows");
        for (size_t i = 0; i < json_array_size(rows); i++)
            json_object_update_missing(json_array_get(rows, i),
                                       json_array_get(json_object_get(trial, "rows"), 0));
        for (size_t i = 0; i < json_array_size(columns); i++)
            json_append_text(trial, "columns", json_string_value(json_array_get(columns, i)));
        if (json_array_size(rows))
            json_object_set(trial, "rows", rows);
        write_table(arguments, json_incref(trial), error);
    }
    json_decref(timings);
    json_decref(trial);
    return !error->status;
}

static json_t *list_history(struct db *db, struct catalog *catalog, const struct question *question,
                            struct error *error) {
    struct studies targets = {0};
    struct ids winners = {0};
    evidence_list_targets(db, &question->filter, &targets, error);
    for (const struct study *study = targets.items; study < targets.items + targets.count && !error->status;
         study++)
        winners_list(db, study, &question->filter,
                     catalog_find(catalog, study->algorithm, &(struct error){0}), question->lowest_speedup,
                     &winners, error);
    json_t *table = error->status ? NULL : db_winners(db, question, &winners, error);
    free(winners.items);
    studies_free(&targets);
    return table;
}

static bool show_table(const struct arguments *arguments, struct db *db, struct catalog *catalog,
                       const struct question *question, struct error *error) {
    json_t *table = NULL;
    const char *brief = NULL;
    if (option_text(arguments, OPTION_SQL)) {
        table = db_select(db, option_text(arguments, OPTION_SQL), error);
    } else if (option_text(arguments, OPTION_COVERAGE)) {
        if ((table = db_coverage(db, &question->filter, error)))
            add_space_sizes(table, catalog);
    } else if (option_text(arguments, OPTION_HISTORY)) {
        if ((table = list_history(db, catalog, question, error)))
            history_add_changes(table);
        brief = "algorithm,type,offset_type,arch,origin,gpu_name,cccl_version,compiler,confirmed_at,trial,"
                "score,worst_speedup,winner_changes,default_changes";
    } else {
        table = db_top_results(db, question, error);
        brief = "trial,study,algorithm,type,offset_type,arch,origin,stage,kind,status,score,worst_speedup,"
                "speedup_there,worst_there,gpu_name,cccl_version,reason,policy";
    }
    if (table && brief && table_format_of(arguments) == TABLE_TEXT)
        table_narrow(table, brief);
    if (table && !table_row_count(table)) {
        if (!check_question_words(db, catalog, question, error)) {
            json_decref(table);
            return false;
        }
        note("nothing matches");
    }
    return write_table(arguments, table, error);
}

static bool run_query(const struct arguments *arguments, struct error *error) {
    struct catalog catalog = {0};
    struct question question = {.top = 10};
    struct db *db = check_options(arguments, error) && read_question(arguments, &catalog, &question, error)
                        ? db_open(database_path(arguments), DB_READ, error)
                        : NULL;
    if (db && option_text(arguments, OPTION_TRIAL))
        show_trial(arguments, db, error);
    else if (db && check_filter_words(db, &catalog, &question.filter, error))
        show_table(arguments, db, &catalog, &question, error);
    db_close(db);
    filter_free(&question.filter);
    strings_free(&question.statuses);
    strings_free(&question.fields);
    strings_free(&question.workloads);
    catalog_free(&catalog);
    return !error->status;
}

const struct subcommand query_command = {
    .name = "query",
    .synopsis = "[ALGORITHM...] [CONDITIONS] [--top N | --history | --coverage] | --trial N | --sql SELECT",
    .summary = "Show stored results: for each study, the confirmed ones first, then by score",
    .examples = "  cubtune query histogram_even --type F32 --arch sm_107 --top 5\n"
                "  cubtune query histogram_even --workload bins=2048 --max-regression 2%\n"
                "  cubtune query --status wrong,unsafe --since 2026-12-01\n"
                "  cubtune query --trial 812\n"
                "  cubtune query scan_exclusive_sum --history\n"
                "  cubtune query --sql 'SELECT workload, speedup FROM timings WHERE trial = 812'\n",
    .formats = "text, json, csv",
    .options = TAKES_STUDIES | TAKES_CONDITIONS | TAKES(WORKLOAD) | TAKES(TOP) | TAKES(TRIAL) |
               TAKES(HISTORY) | TAKES(COVERAGE) | TAKES(SQL) | TAKES(DB) | TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .run = run_query,
};
