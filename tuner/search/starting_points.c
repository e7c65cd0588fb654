#include "tuner/search/starting_points.h"

#include "db/recording.h"
#include "tuner/base/files.h"
#include "tuner/evidence/losses.h"

#include <stdlib.h>
#include <string.h>

/* Each costs a build and a timing, and a short search has time for a few dozen. */
enum { MOST_OF_OTHER_TYPES = 6 };

/* The winner's policies, unless they are from another version of the space. Returns how many. */
static size_t add_winner(struct proposer *proposer, const struct trial *trial) {
    const struct target *target = proposer->history->target;
    struct rules rules = {0};
    if (trial->stage != STAGE_CONFIRM || trial->status != STATUS_OK ||
        !trial_rules(target, trial, &rules, &(struct error){0}))
        return 0;
    for (size_t i = 0; i < rules.policy_count; i++)
        proposer_add_seed(proposer, &rules.policies[i], false);
    return rules.policy_count;
}

/* Those of the target's own type, or else of the others. */
static void add_winners(struct proposer *proposer, const struct recording *recording, bool of_own_type) {
    const struct target *target = proposer->history->target;
    size_t count = 0;
    for (const struct recorded_study *recorded = recording->items;
         recorded < recording->items + recording->count; recorded++) {
        const bool is_own = strcmp(recorded->study.type, target->type->name) == 0;
        if (strcmp(recorded->study.algorithm, target->space->name) != 0 || is_own != of_own_type)
            continue;
        for (size_t i = 0; i < recorded->trials.count && (is_own || count < MOST_OF_OTHER_TYPES); i++)
            count += add_winner(proposer, &recorded->trials.items[i]);
    }
}

static void add_shipped_winners(struct proposer *proposer, struct error *error) {
    struct strings paths = {0};
    char *folder = data_path("tunings");
    folder_list(folder, ".jsonl", &paths);
    for (size_t i = 0; i < paths.count && !error->status; i++) {
        struct recording recording = {0};
        if (recording_read(&recording, paths.items[i], proposer->history->target->space->name, error)) {
            add_winners(proposer, &recording, true);
            add_winners(proposer, &recording, false);
        }
        recording_free(&recording);
    }
    strings_free(&paths);
    free(folder);
}

/* kernels/templates/subject.cu.in writes them. */
static void add_tunings_of_cub(struct proposer *proposer, const struct build *fixture, struct error *error) {
    static const char mark[] = "cubtune's start:";
    size_t length = 0;
    char *bytes = file_read(fixture->path, 1 << 30, &length, error);
    for (const char *at = bytes;
         at && (at = memmem(at, length - (size_t)(at - bytes), mark, strlen(mark)));) {
        struct policy policy;
        at += strlen(mark);
        if (policy_parse(proposer->history->target, at, &policy, &(struct error){0}))
            proposer_add_seed(proposer, &policy, false);
    }
    free(bytes);
}

bool add_starting_points(struct proposer *proposer, const struct build *fixture, struct error *error) {
    add_shipped_winners(proposer, error);
    add_tunings_of_cub(proposer, fixture, error);
    return !error->status;
}
