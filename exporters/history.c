#include "exporters/history.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/choice/winners.h"

#include <stdlib.h>
#include <string.h>

static json_t *list_winners(struct db *db, const struct question *question, struct space_finder spaces,
                            struct error *error) {
    struct studies targets = {0};
    struct ids winners = {0};
    evidence_list_targets(db, &question->filter, &targets, error);
    for (const struct study *study = targets.items; study < targets.items + targets.count && !error->status;
         study++)
        winners_list(db, study, &question->filter,
                     spaces.find(spaces.state, study->algorithm, &(struct error){0}),
                     question->lowest_speedup, &winners, error);
    json_t *table = error->status ? NULL : db_winners(db, question, &winners, error);
    free(winners.items);
    studies_free(&targets);
    return table;
}

static bool is_same_line(const json_t *a, const json_t *b) {
    static const char *const keys[] = {"algorithm", "type", "offset_type", "arch", "gpu_name", "origin"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!json_equal(json_object_get(a, keys[i]), json_object_get(b, keys[i])))
            return false;
    return true;
}

/* With `may_be_own`, the others end before the row begins, so its own study is a past too. */
static const json_t *last_before(const json_t *others, const json_t *row, bool may_be_own) {
    const json_t *last = NULL;
    for (size_t i = 0; i < json_array_size(others); i++) {
        const json_t *other = json_array_get(others, i);
        if (!may_be_own && json_equal(json_object_get(other, "study"), json_object_get(row, "study")))
            break;
        last = is_same_line(other, row) ? other : last;
    }
    return last;
}

static const char *policy_of(const json_t *row) {
    return json_member_text(row, *json_member_text(row, "policy") ? "policy" : "default_policy");
}

static char *winner_changes(const json_t *earlier, const json_t *row) {
    const char *kinds[] = {json_member_text(earlier, "kind"), json_member_text(row, "kind")};
    if (strcmp(kinds[0], "function") != 0 && strcmp(kinds[1], "function") != 0)
        return changes_between(policy_of(earlier), policy_of(row));
    if (strcmp(kinds[0], kinds[1]) != 0)
        return xformat("%s -> %s", kinds[0], kinds[1]);
    json_t *rules[] = {json_loads(policy_of(earlier), 0, NULL), json_loads(policy_of(row), 0, NULL)};
    const char *changes =
        json_equal(rules[0], rules[1]) ? ""
        : json_equal(json_object_get(rules[0], "policies"), json_object_get(rules[1], "policies"))
            ? "other rules"
            : "other policies";
    json_decref(rules[0]);
    json_decref(rules[1]);
    return xstrdup(changes);
}

static void add_changes(json_t *row, const json_t *earlier) {
    const json_t *score = json_object_get(earlier, "score");
    json_object_update_new(
        row, json_pack("{s:n, s:n, s:n}", "winner_changes", "default_changes", "earlier_score"));
    json_setf(row, "day", "%.10s", json_member_text(row, "confirmed_at"));
    if (!earlier)
        return;
    json_object_set_new(row, "earlier_score",
                        json_real(json_is_number(score) ? json_number_value(score) : 1));
    json_set_owned(row, "winner_changes", winner_changes(earlier, row));
    json_set_owned(row, "default_changes",
                   changes_between(json_member_text(earlier, "default_policy"),
                                   json_member_text(row, "default_policy")));
}

json_t *history_table(struct db *db, const struct question *question, struct space_finder spaces,
                      struct error *error) {
    struct question wider = {question->filter, .before = question->since,
                             .lowest_speedup = question->lowest_speedup};
    wider.filter.cccl_version = NULL;
    wider.filter.study = 0;
    json_t *past = question->since || question->filter.cccl_version || question->filter.study
                       ? list_winners(db, &wider, spaces, error)
                       : NULL;
    json_t *table = list_winners(db, question, spaces, error);
    const json_t *rows = json_object_get(table, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        add_changes(row, i && is_same_line(json_array_get(rows, i - 1), row)
                             ? json_array_get(rows, i - 1)
                             : last_before(json_object_get(past, "rows"), row, question->since != NULL));
    }
    if (table) /* Programs know the first columns by their places. */
        json_array_remove(json_object_get(table, "columns"),
                          json_array_size(json_object_get(table, "columns")) - 1);
    static const char *const added[] = {"winner_changes", "default_changes", "kind", "earlier_score", "day"};
    for (size_t i = 0; table && i < COUNT_OF(added); i++)
        json_append_text(table, "columns", added[i]);
    json_decref(past);
    return table;
}
