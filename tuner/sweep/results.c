#include "tuner/sweep/results.h"

#include "exporters/header.h"
#include "exporters/report.h"
#include "exporters/verdict.h"
#include "tuner/base/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Free the choice after a failure too. */
static bool load_choice(const struct sweep *sweep, const struct assignment *assignment, struct choice *choice,
                        struct error *error) {
    const struct settings *settings = &sweep->settings;
    const struct preferences preferences = {settings->has_own_limit ? settings->aims.max_regression : NAN,
                                            settings->aims.max_policies, assignment->weights,
                                            settings->aims.guarding, .keeps_study = true};
    struct db *db = sweep->contexts[0].db;
    struct studies studies = {0};
    *choice = (struct choice){0};
    bool ok = assignment->row.study &&
              db_load_studies(db, &(struct filter){.study = assignment->row.study}, &studies, error) &&
              studies.count &&
              choice_load(choice, db, studies.items, assignment->target.space, preferences, error);
    studies_free(&studies);
    return ok;
}

static double score_of(const struct confirmed_result *result) {
    return result ? result->score.value : NAN;
}

double results_score(const struct sweep *sweep, const struct assignment *assignment, struct error *error) {
    struct choice choice;
    load_choice(sweep, assignment, &choice, error);
    double score = fmax(fmax(score_of(choice.function), score_of(choice.policy)), 1);
    choice_free(&choice);
    return score;
}

char *results_ending(const struct sweep *sweep) {
    enum { TUNED, DEFAULT_KEPT, UNCONFIRMED, FAILED, NOT_REACHED, ENDINGS };
    size_t counts[ENDINGS] = {0};
    struct text line = {0};
    for (size_t i = 0; i < sweep->assignments.count; i++) {
        const struct assignment *assignment = &sweep->assignments.items[i];
        const struct sweep_status_row *row = &assignment->row;
        bool was_allotted = assignment->aims.max_policies > 0;
        bool had_finalists = was_allotted ? assignment->finalists > 0 : sweep->settings.finalists > 0;
        if (row->progress == PROGRESS_DONE && (had_finalists || row->confirmed_score > 1))
            counts[row->confirmed_score > 1 ? TUNED : DEFAULT_KEPT]++;
        else if (row->progress == PROGRESS_FAILED)
            counts[FAILED]++;
        else
            counts[row->progress == PROGRESS_WAITING || row->progress == PROGRESS_NOT_REACHED
                       ? NOT_REACHED
                       : UNCONFIRMED]++;
    }
    text_addf(&line,
              "%zu target%s: %zu tuned, %zu default kept, %zu searched but not confirmed, %zu failed, %zu "
              "not reached.",
              sweep->assignments.count, sweep->assignments.count == 1 ? "" : "s", counts[TUNED],
              counts[DEFAULT_KEPT], counts[UNCONFIRMED], counts[FAILED], counts[NOT_REACHED]);
    text_addf(&line, " To %s: cubtune tune %s",
              counts[TUNED] + counts[DEFAULT_KEPT] < sweep->assignments.count ? "resume" : "search on",
              sweep->arguments);
    return text_take(&line);
}

char *results_summary(const struct sweep *sweep, enum table_format format, struct error *error) {
    json_t *table = table_new(
        "algorithm,type,offset_type,arch,origin,state,function_score,policy_score,unlimited_score,policy");
    struct text verdicts = {0};
    for (const struct assignment *assignment = sweep->assignments.items;
         assignment < sweep->assignments.items + sweep->assignments.count; assignment++) {
        const struct sweep_status_row *row = &assignment->row;
        struct choice choice;
        if (load_choice(sweep, assignment, &choice, error) &&
            (row->progress == PROGRESS_DONE || choice.result_count)) {
            verdict_add_text(&verdicts, &choice);
        } else if (row->progress != PROGRESS_WAITING && row->progress != PROGRESS_NOT_REACHED) {
            char *title = target_title(&assignment->target);
            text_addf(&verdicts, "%s: %s\n", title,
                      row->progress == PROGRESS_PAUSED ? "searched, but not confirmed"
                                                       : progress_names[row->progress]);
            free(title);
        }
        table_add(table, "sssossfffs", row->algorithm, row->type, row->offset_type,
                  json_sprintf("sm_%d", assignment->target.arch), origin_names[row->origin],
                  progress_names[row->progress], score_of(choice.function), score_of(choice.policy),
                  score_of(choice.top), choice.policy ? choice.policy->trial->policy : NULL);
        choice_free(&choice);
    }
    char *text = format == TABLE_TEXT ? text_take(&verdicts) : table_text(table, format);
    free(verdicts.data);
    json_decref(table);
    return text;
}

/* Takes the text over. */
static bool write_file(const char *folder, const char *name, char *text, struct error *error) {
    char *path = xformat("%s/%s", folder, name);
    bool ok = text && file_write(path, text, strlen(text), error);
    free(path);
    free(text);
    return ok;
}

static int compare_targets(const struct choice *a, const struct choice *b) {
    const int orders[] = {
        strcmp(a->study.algorithm, b->study.algorithm), strcmp(b->study.type, a->study.type),
        strcmp(a->study.offset_type, b->study.offset_type), a->target.arch - b->target.arch};
    size_t first = 0;
    while (first + 1 < COUNT_OF(orders) && !orders[first])
        first++;
    return orders[first];
}

/* Two models of GPU can share an architecture. Each one's choice counts the evidence of both, so one is kept.
 */
static size_t list_in_order(const struct choice *loaded, size_t count, const struct choice **choices) {
    size_t listed = 0;
    for (const struct choice *choice = loaded; choice < loaded + count; choice++) {
        size_t place = 0;
        while (place < listed && compare_targets(choices[place], choice) < 0)
            place++;
        if (place < listed && compare_targets(choices[place], choice) == 0)
            continue;
        memmove(choices + place + 1, choices + place, (listed++ - place) * sizeof(const struct choice *));
        choices[place] = choice;
    }
    return listed;
}

static char *markdown_report(struct db *db, const struct choice *const *choices, size_t count,
                             const char *saving, struct error *error) {
    char *report = report_text(db, choices, count, &(struct report_request){.format = TABLE_MARKDOWN}, error);
    if (!report || !saving)
        return report;
    char *both = xformat("# What the program saves\n\n%s\n%s", saving, report);
    free(report);
    return both;
}

bool results_write(const struct sweep *sweep, const char *folder, const char *saving, struct error *error) {
    struct choice *loaded = xcalloc(sweep->assignments.count + 1, sizeof *loaded);
    const struct choice **choices = xcalloc(sweep->assignments.count, sizeof(const struct choice *));
    struct db *db = sweep->contexts[0].db;
    size_t count = 0;
    for (size_t i = 0; i < sweep->assignments.count && !error->status; i++)
        count += load_choice(sweep, &sweep->assignments.items[i], &loaded[count], error);
    size_t listed = list_in_order(loaded, count, choices);
    if (listed && !error->status &&
        write_file(folder, "tuning.cuh", header_text(choices, listed, error), error) &&
        write_file(folder, "report.md", markdown_report(db, choices, listed, saving, error), error) &&
        write_file(folder, "report.html",
                   report_text(db, choices, listed, &(struct report_request){.format = TABLE_HTML}, error),
                   error))
        note("wrote tuning.cuh, report.md and report.html in %s", folder);
    for (size_t i = 0; i <= count; i++)
        choice_free(&loaded[i]);
    free(choices);
    free(loaded);
    return !error->status;
}
