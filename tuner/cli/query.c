#include "tuner/cli/question.h"

#include "exporters/gain_table.h"
#include "exporters/history.h"
#include "exporters/parameter_table.h"
#include "exporters/standing_columns.h"
#include "exporters/text_table.h"
#include "exporters/trial_text.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/choice/choices.h"
#include "tuner/cli/filter_words.h"
#include "tuner/space/points.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TAKES_CONDITIONS                                                                                     \
    (TAKES(RUN) | TAKES(STAGE) | TAKES(STATUS) | TAKES(SINCE) | TAKES(BEFORE) | TAKES(POLICY) |              \
     TAKES(MAX_REGRESSION) | TAKES(WHERE))
#define TAKES_TARGETS (TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES(SPACE))
#define TAKES_STUDIES (TAKES_TARGETS | TAKES_CHOICE_OF_STUDIES | TAKES(CCCL_VERSION) | TAKES(ORIGIN))

/* Templates for the heading of a group of rows. */
#define TARGET_HEADING "{{algorithm}}, {{type}} items, {{offset_type}} offsets, {{arch}}"
#define STUDY_HEADING TARGET_HEADING "\nStudy {{study}}: {{origin}}, {{gpu_name}}, CCCL {{cccl_version}}"

struct query {
    const struct arguments *arguments;
    struct catalog catalog;
    struct question question;
    struct db *db;
};

static bool is_for_people(const struct query *query) {
    return table_format_of(query->arguments) == TABLE_TEXT;
}

/* Takes the table over; a null one is a failure that is already reported. */
static bool present(struct query *query, json_t *table, const char *heading, const char *columns,
                    struct error *error) {
    if (table && !table_row_count(table) &&
        check_question_words(query->db, &query->catalog, &query->question, error))
        note("nothing matches");
    if (table && !error->status && is_for_people(query))
        write_text(query->arguments, table_in_groups(table, heading, columns), error);
    else if (table && !error->status)
        write_table(query->arguments, json_incref(table), error);
    json_decref(table);
    return !error->status;
}

static bool show_selection(struct query *query, struct error *error) {
    json_t *table = db_select(query->db, option_text(query->arguments, OPTION_SQL), error);
    if (table && !table_row_count(table))
        note("nothing matches");
    return write_table(query->arguments, table, error);
}

/* For programs, each workload's row repeats the trial's fields. */
static json_t *join_timings(json_t *trial, const json_t *timings) {
    const json_t *columns = json_object_get(timings, "columns");
    json_t *rows = json_object_get(timings, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_object_update_missing(json_array_get(rows, i),
                                   json_array_get(json_object_get(trial, "rows"), 0));
    for (size_t i = 0; i < json_array_size(columns); i++)
        json_append_text(trial, "columns", json_string_value(json_array_get(columns, i)));
    if (json_array_size(rows))
        json_object_set(trial, "rows", rows);
    return trial;
}

static bool show_trial(struct query *query, struct error *error) {
    const struct arguments *arguments = query->arguments;
    int64_t id = 0;
    json_t *trial = option_integer(arguments, OPTION_TRIAL, 1, INT64_MAX, &id, error)
                        ? db_trial(query->db, id, error)
                        : NULL;
    json_t *timings = trial ? db_trial_timings(query->db, id, error) : NULL;
    if (timings && !table_row_count(trial)) {
        error_set(error, EXIT_BAD_INPUT, "%s has no trial %lld", database_path(arguments), (long long)id);
    } else if (timings && is_for_people(query)) {
        if (add_standing_columns(trial, query->db, catalog_finder(&query->catalog), error))
            write_text(arguments, trial_text(trial, timings), error);
    } else if (timings && add_standing_columns(join_timings(trial, timings), query->db,
                                               catalog_finder(&query->catalog), error)) {
        table_unpack(trial, "workload", "axis_");
        table_unpack(trial, "policy", "policy_");
        write_table(arguments, json_incref(trial), error);
    }
    json_decref(timings);
    json_decref(trial);
    return !error->status;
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

static bool show_coverage(struct query *query, struct error *error) {
    json_t *table = db_coverage(query->db, &query->question.filter, error);
    if (table)
        add_space_sizes(table, &query->catalog);
    return present(query, table, STUDY_HEADING,
                   "searched,timed_everywhere,unusable,rejected,confirmed,valid_points,share_searched",
                   error);
}

static bool show_history(struct query *query, struct error *error) {
    json_t *table = history_table(query->db, &query->question, catalog_finder(&query->catalog), error);
    if (table && !is_for_people(query))
        table_unpack(table, "policy", "policy_");
    return present(query, table, TARGET_HEADING ": {{origin}}, {{gpu_name}}",
                   "day,cccl_version:CCCL,trial,kind,earlier_score:was,score,winner_changes,default_changes",
                   error);
}

static bool show_sweeps(struct query *query, struct error *error) {
    return present(
        query, db_sweeps(query->db, &query->question, error),
        "Sweep {{sweep}}, begun {{started_at}} on {{host}}: {{sweep_state}}\ncubtune tune {{arguments}}",
        "algorithm,type,offset_type:offsets,arch,state,candidates,confirmed_score:score,reason", error);
}

static void read_names(const struct query *query, enum option_id id, struct strings *names) {
    option_items(query->arguments, id, names);
    for (size_t i = 0; i < names->count; i++)
        for (char *c = names->items[i]; *c; c++)
            *c = (char)tolower((unsigned char)*c);
}

static bool show_gains(struct query *query, struct error *error) {
    const struct choices_request request = {
        query->question.filter, .preferences = {.max_regression = NAN, .max_policies = MAX_RULE_POLICIES + 1},
        .path = database_path(query->arguments), .spaces = catalog_finder(&query->catalog)};
    struct choices choices = {0};
    struct strings keys = {0};
    read_names(query, OPTION_BY, &keys);
    json_t *table = check_question_words(query->db, &query->catalog, &query->question, error) &&
                            choices_load(&choices, query->db, &request, error)
                        ? gain_table(&choices, &keys, &query->question.workloads, error)
                        : NULL;
    if (table && !table_row_count(table))
        note("nothing matches");
    if (table && is_for_people(query))
        write_text(query->arguments, gain_table_text(table, &keys), error);
    else if (table)
        write_table(query->arguments, json_incref(table), error);
    json_decref(table);
    strings_free(&keys);
    choices_free(&choices);
    return !error->status;
}

static bool show_parameters(struct query *query, struct error *error) {
    struct strings names = {0};
    read_names(query, OPTION_PARAMETER, &names);
    query->question.top = ALL_ROWS;
    query->question.stage = stage_names[STAGE_SEARCH];
    json_t *candidates = db_top_results(query->db, &query->question, error);
    json_t *table = candidates ? parameter_table(candidates, &names, error) : NULL;
    json_decref(candidates);
    strings_free(&names);
    return present(query, table, STUDY_HEADING "\n{{parameter}}",
                   "value,tried,rejected,timed,median,best,best_trial", error);
}

static bool show_results(struct query *query, struct error *error) {
    struct question *question = &query->question;
    const bool asks_why = option_text(query->arguments, OPTION_WHY) != NULL;
    if (asks_why && !question->stage && !question->fields.count && !question->statuses.count)
        question->stage = stage_names[STAGE_CONFIRM];
    if (asks_why && !option_text(query->arguments, OPTION_TOP))
        question->top = ALL_ROWS;
    json_t *table = db_top_results(query->db, question, error);
    const bool is_cut = json_is_true(json_object_get(table, "is_cut"));
    if (table && add_standing_columns(table, query->db, catalog_finder(&query->catalog), error) &&
        !is_for_people(query))
        table_unpack(table, "policy", "policy_");
    present(query, table, STUDY_HEADING,
            asks_why ? "trial,standing,score,speedup_there:there,variant:policy,why"
                     : "trial,stage,outcome:standing,score,worst,speedup_there:there,worst_there,variant:"
                       "policy,reason",
            error);
    if (is_cut && !error->status)
        note("only the first %lld of each study are listed; --top all lists the rest",
             (long long)question->top);
    return !error->status;
}

/* The first whose option is given counts. The last needs none. */
static const struct query_kind {
    option_set takes;
    const char *complaint;
    bool (*show)(struct query *query, struct error *error);
    enum option_id id;
} kinds[] = {
    {0, "is not for --sql, which is a whole query and takes no other conditions", show_selection, OPTION_SQL},
    {TAKES(SPACE) | TAKES(WHY), "is not for --trial, which takes no other conditions", show_trial,
     OPTION_TRIAL},
    {TAKES_STUDIES, "is not for --coverage", show_coverage, OPTION_COVERAGE},
    {(TAKES_STUDIES | TAKES_CONDITIONS) & ~TAKES(STAGE), "is not for --history", show_history,
     OPTION_HISTORY},
    {TAKES_TARGETS | TAKES(ORIGIN) | TAKES(SINCE) | TAKES(BEFORE), "is not for --sweeps", show_sweeps,
     OPTION_SWEEPS},
    {TAKES_STUDIES | TAKES(WORKLOAD), "is not for --by", show_gains, OPTION_BY},
    {(TAKES_STUDIES | TAKES_CONDITIONS | TAKES(WORKLOAD)) & ~TAKES(STAGE), "is not for --parameter",
     show_parameters, OPTION_PARAMETER},
    {~(option_set)0, "", show_results, OPTION_WHY},
};

static bool run_query(const struct arguments *arguments, struct error *error) {
    const struct query_kind *kind = kinds;
    struct query query = {.arguments = arguments};
    while (kind + 1 < kinds + COUNT_OF(kinds) && !option_text(arguments, kind->id))
        kind++;
    const option_set takes = kind->takes | (option_set)1 << kind->id | TAKES(DB) | TAKES_OUTPUT;
    if (arguments->positional.count && !(takes & TAKES(TYPE)))
        return FAIL(error, EXIT_BAD_INPUT, "%s %s", arguments->positional.items[0], kind->complaint);
    if (options_refuse(arguments, ~takes, kind->complaint, error) &&
        read_question(arguments, &query.catalog, &query.question, error))
        query.db = db_open(database_path(arguments), DB_READ, error);
    if (query.db && check_filter_words(query.db, &query.catalog, &query.question.filter, error))
        kind->show(&query, error);
    db_close(query.db);
    question_free(&query.question);
    catalog_free(&query.catalog);
    return !error->status;
}

const struct subcommand query_command = {
    .name = "query",
    .synopsis = "[ALGORITHM...] [CONDITIONS] [--why | --by NAME,... | --parameter NAME | --history | "
                "--sweeps | --coverage] | --trial N | --sql SELECT",
    .summary = "Show stored results: for each study, the confirmed ones first, then by score",
    .examples = "  cubtune query histogram_even --type F32 --arch sm_107 --top 5\n"
                "  cubtune query histogram_even --workload bins=2048 --max-regression 2%\n"
                "  cubtune query --status wrong,unsafe --since 2026-12-01\n"
                "  cubtune query histogram_even --type I32 --why\n"
                "  cubtune query histogram_even --by type,bins\n"
                "  cubtune query histogram_even --parameter threads_per_block\n"
                "  cubtune query --trial 812\n"
                "  cubtune query scan_exclusive_sum --history\n"
                "  cubtune query --sql 'SELECT workload, speedup FROM timings WHERE trial = 812'\n",
    .formats = "text, json, csv",
    .options = TAKES_STUDIES | TAKES_CONDITIONS | TAKES(WORKLOAD) | TAKES(TOP) | TAKES(TRIAL) | TAKES(WHY) |
               TAKES(BY) | TAKES(PARAMETER) | TAKES(SWEEPS) | TAKES(HISTORY) | TAKES(COVERAGE) | TAKES(SQL) |
               TAKES(DB) | TAKES_OUTPUT,
    .own_help = {[OPTION_MAX_REGRESSION] = "only results that lose no more (default none; 3% for --history)",
                 [OPTION_POLICY] = "only policies with these values, or of this variant's name"},
    .most_positional = SIZE_MAX,
    .run = run_query,
};
