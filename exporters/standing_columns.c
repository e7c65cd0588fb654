#include "exporters/standing_columns.h"

#include "exporters/policy_label.h"
#include "exporters/standing.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The study of the row at hand, and the choice for its target. */
struct context {
    struct studies studies;
    struct choice choice;
    bool has_choice;
};

static void turn_to(struct context *context, struct db *db, int64_t id, struct space_finder spaces,
                    struct error *error) {
    if (context->studies.count && context->studies.items[0].id == id)
        return;
    studies_free(&context->studies);
    context->studies = (struct studies){0};
    if (!db_load_studies(db, &(struct filter){.study = id}, &context->studies, error) ||
        !context->studies.count)
        return;
    const struct study *study = context->studies.items;
    if (context->has_choice && is_same_target(study, &context->choice.study))
        return;
    struct space *space = spaces.find(spaces.state, study->algorithm, &(struct error){0});
    choice_free(&context->choice);
    /* A query also shows results that no longer suit their space. */
    context->has_choice =
        space && study->origin != ORIGIN_IMPORTED &&
        choice_load(&context->choice, db, study, space,
                    (struct preferences){NAN, MAX_RULE_POLICIES + 1, .is_quiet = true}, &(struct error){0});
}

static struct explanation explain_row(const struct context *context, const json_t *row) {
    const struct study *study = context->studies.items;
    if (study->origin == ORIGIN_IMPORTED)
        return (struct explanation){
            "imported", .why = xstrdup("Imported results only start a search, which confirms them.")};
    if (strcmp(json_member_text(row, "stage"), stage_names[STAGE_BASELINE]) == 0)
        return (struct explanation){"default", .why = xstrdup("It is CUB's default.")};
    if (!context->has_choice)
        return (struct explanation){
            "unknown", .why = xstrdup("That can't be told without its space; give it with --space.")};
    return explain_trial(&context->choice, json_integer_value(json_object_get(row, "trial")),
                         json_member_text(row, "policy"));
}

static void add_to_row(json_t *row, const struct context *context) {
    const struct explanation explanation = explain_row(context, row);
    const struct confirmed_result *result = explanation.result;
    const char *status = json_member_text(row, "status");
    const char *policy = json_member_text(row, "policy");
    const struct study *study = context->studies.items;
    bool is_sound = strcmp(status, status_names[STATUS_OK]) == 0;
    bool is_confirmation = strcmp(json_member_text(row, "stage"), stage_names[STAGE_CONFIRM]) == 0;
    json_set_owned(row, "variant",
                   stored_policy_label(context->has_choice ? &context->choice.target : NULL, policy,
                                       study->default_policy));
    json_object_set_new(row, "exported", json_boolean(result && result->standing == STANDING_EXPORTED));
    json_setf(row, "standing", "%s", explanation.standing);
    json_set_owned(row, "why", explanation.why);
    json_setf(row, "outcome", "%s",
              is_sound && (is_confirmation || strcmp(explanation.standing, "barred") == 0)
                  ? explanation.standing
                  : status);
    json_object_set_new(row, "worst",
                        result ? json_real(result_worst(result)->speedup)
                               : json_incref(json_object_get(row, "worst_speedup")));
}

bool add_standing_columns(json_t *table, struct db *db, struct space_finder spaces, struct error *error) {
    static const char *const columns[] = {"variant", "exported", "standing", "why", "outcome", "worst"};
    const json_t *rows = json_object_get(table, "rows");
    struct context *context = xcalloc(1, sizeof *context);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        json_append_text(table, "columns", columns[i]);
    for (size_t i = 0; i < json_array_size(rows) && !error->status; i++) {
        json_t *row = json_array_get(rows, i);
        turn_to(context, db, json_integer_value(json_object_get(row, "study")), spaces, error);
        if (context->studies.count)
            add_to_row(row, context);
    }
    choice_free(&context->choice);
    studies_free(&context->studies);
    free(context);
    return !error->status;
}
