#include "exporters/parameter_table.h"

#include "db/records.h"
#include "exporters/table.h"
#include "tuner/base/alloc.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/space/policy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct tally {
    char *value;
    int64_t tried;
    int64_t rejected;
    double *figures; /* Of those that were timed on every workload. */
    size_t count;
    double best;
    int64_t best_trial;
};

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int best_first(const void *a, const void *b) {
    const struct tally *tallies[] = {a, b};
    int order = ascending(&tallies[1]->best, &tallies[0]->best);
    return order ? order : strverscmp(tallies[0]->value, tallies[1]->value);
}

static void count_candidate(struct tally *tally, const json_t *row) {
    const char *status = json_member_text(row, "status");
    const json_t *figure =
        json_object_get(row, json_object_get(row, "speedup_there") ? "speedup_there" : "score");
    tally->tried++;
    for (size_t bad = STATUS_WRONG; bad <= STATUS_UNSAFE; bad++)
        tally->rejected += strcmp(status, status_names[bad]) == 0;
    if (strcmp(status, status_names[STATUS_OK]) != 0 || !json_is_number(figure))
        return;
    *APPEND(tally->figures, tally->count) = json_number_value(figure);
    if (json_number_value(figure) > tally->best) {
        tally->best = json_number_value(figure);
        tally->best_trial = json_integer_value(json_object_get(row, "trial"));
    }
}

static void add_row(json_t *table, const json_t *of_study, const char *parameter, struct tally *tally) {
    static const char *const copied[] = {"study", "algorithm", "type",     "offset_type",
                                         "arch",  "origin",    "gpu_name", "cccl_version"};
    const size_t count = tally->count;
    if (count)
        qsort(tally->figures, count, sizeof *tally->figures, ascending);
    table_add(table, "soIIIffo", parameter, table_value(tally->value), tally->tried, tally->rejected,
              (int64_t)count, count ? (tally->figures[(count - 1) / 2] + tally->figures[count / 2]) / 2 : NAN,
              count ? tally->best : NAN, count ? json_integer(tally->best_trial) : NULL);
    json_t *row = json_array_get(json_object_get(table, "rows"), table_row_count(table) - 1);
    for (size_t i = 0; i < COUNT_OF(copied); i++)
        json_object_set(row, copied[i], json_object_get(of_study, copied[i]));
}

/* `policies` has the fields of each of one study's rows, which begin at `from`. */
static void add_parameter(json_t *table, const json_t *rows, const json_t *policies, size_t from,
                          const char *parameter) {
    struct tally *tallies = NULL;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(policies); i++) {
        const char *value = json_string_value(json_object_get(json_array_get(policies, i), parameter));
        size_t at = 0;
        while (value && at < count && strcmp(tallies[at].value, value) != 0)
            at++;
        if (value && at == count)
            APPEND(tallies, count)->value = xstrdup(value);
        if (value)
            count_candidate(&tallies[at], json_array_get(rows, from + i));
    }
    if (count)
        qsort(tallies, count, sizeof *tallies, best_first);
    for (size_t i = 0; i < count; i++) {
        add_row(table, json_array_get(rows, from), parameter, &tallies[i]);
        free(tallies[i].figures);
        free(tallies[i].value);
    }
    free(tallies);
}

/* Returns where the next study begins, and adds its parameters to `known`. */
static size_t add_study(json_t *table, const json_t *rows, size_t from, const struct strings *names,
                        json_t *known) {
    const json_t *study = json_object_get(json_array_get(rows, from), "study");
    json_t *policies = json_array();
    json_t *fields = json_object();
    size_t to = from;
    for (; json_equal(json_object_get(json_array_get(rows, to), "study"), study); to++) {
        json_t *policy = json_of_pairs(json_member_text(json_array_get(rows, to), "policy"));
        json_object_update_missing(fields, policy);
        json_array_append_new(policies, policy);
    }
    for (size_t i = 0; i < names->count; i++)
        for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at))
            if (names_parameter(names->items[i], json_object_iter_key(at)))
                add_parameter(table, rows, policies, from, json_object_iter_key(at));
    json_object_update_missing(known, fields);
    json_decref(fields);
    json_decref(policies);
    return to;
}

static bool check_name(json_t *known, const char *name, struct error *error) {
    struct suggestion nearest = {.wrong = name};
    for (void *at = json_object_iter(known); at; at = json_object_iter_next(known, at)) {
        if (names_parameter(name, json_object_iter_key(at)))
            return true;
        suggest(&nearest, json_object_iter_key(at));
    }
    return FAIL(error, EXIT_BAD_INPUT, "these candidates have no parameter '%s'%s", name, nearest.hint);
}

json_t *parameter_table(const json_t *candidates, const struct strings *names, struct error *error) {
    const json_t *rows = json_object_get(candidates, "rows");
    json_t *table =
        table_new("parameter,value,tried,rejected,timed,median,best,best_trial,study,algorithm,type,"
                  "offset_type,arch,origin,gpu_name,cccl_version");
    json_t *known = json_object();
    for (size_t from = 0; from < json_array_size(rows);)
        from = add_study(table, rows, from, names, known);
    for (size_t i = 0; json_array_size(rows) && i < names->count; i++)
        check_name(known, names->items[i], error);
    json_decref(known);
    if (!error->status)
        return table;
    json_decref(table);
    return NULL;
}
