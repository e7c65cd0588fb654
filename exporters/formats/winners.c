/* A recording of what would be exported and no more, small enough to ship. */
#include "exporters/formats/formats.h"

#include "db/recording.h"
#include "exporters/verdict.h"

#include <stdlib.h>
#include <string.h>

/* A function and its policies share the trials of other builds. */
static void add_once(struct trials *trials, const struct trial *trial) {
    for (size_t i = 0; i < trials->count; i++)
        if (trials->items[i].stage == trial->stage && strcmp(trials->items[i].policy, trial->policy) == 0)
            return;
    if (trial->measurement_count || trial->stage != STAGE_GUARD)
        *APPEND(trials->items, trials->count) = trial_copy(trial);
}

static void add_result(struct trials *trials, const struct confirmed_result *result) {
    add_once(trials, &result->known->confirmation);
    for (size_t i = 0; i < result->known->guard_trials.count; i++)
        add_once(trials, &result->known->guard_trials.items[i]);
}

static void drop_samples(struct trial *trial) {
    for (struct measurement *m = trial->measurements; m < trial->measurements + trial->measurement_count; m++)
        m->samples.count = m->default_samples.count = 0;
}

static void add_choice(struct recording *recording, struct db *db, const struct choice *choice,
                       struct error *error) {
    struct recorded_study *recorded = APPEND(recording->items, recording->count);
    struct trials *trials = &recorded->trials;
    struct trials baselines = {0};
    recorded->study = study_copy(&choice->study);
    if (db_load_trials(db, choice->study.id, STAGE_BASELINE, WITHOUT_SAMPLES, &baselines, error) &&
        baselines.count)
        add_once(trials, &baselines.items[baselines.count - 1]);
    if (choice->policy)
        add_result(trials, choice->policy);
    if (choice->function)
        add_result(trials, choice->function);
    if (!choice_exported(choice) && featured_policy(choice)) /* It shows why the default is kept. */
        add_result(trials, featured_policy(choice));
    for (size_t i = 0; i < trials->count; i++)
        drop_samples(&trials->items[i]);
    trials_free(&baselines);
}

static char *write_winners(const struct export_request *request, struct error *error) {
    struct recording recording = {0};
    for (const struct choice *const *choice = request->choices; choice < request->choices + request->count;
         choice++) {
        if (!(*choice)->result_count) {
            char *title = describe_target(*choice);
            note("%s is left out, because nothing has been confirmed for it", title);
            free(title);
        } else if (!recording.count || recording.items[recording.count - 1].study.id != (*choice)->study.id) {
            add_choice(&recording, request->db, *choice, error);
        }
    }
    char *text = error->status ? NULL : recording_text(&recording);
    recording_free(&recording);
    return text;
}

const struct export_format winners_format = {.name = "winners", .text = write_winners};
