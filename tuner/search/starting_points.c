#include "tuner/search/starting_points.h"

#include "db/recording.h"
#include "tuner/base/files.h"
#include "tuner/evidence/losses.h"

#include <stdlib.h>
#include <string.h>

/* How a recorded study is related to the target. Kin are other algorithms whose policy has the same fields.
 */
enum relation { SAME_TYPE, OTHER_TYPE, KIN, UNRELATED };

/* Each policy costs a build and a timing, and a short search has time for a few dozen. */
static const size_t most_policies[UNRELATED] = {[SAME_TYPE] = SIZE_MAX, [OTHER_TYPE] = 6, [KIN] = 6};

struct winner {
    const struct trial *trial;
    enum relation relation;
    size_t position;
};

struct winners {
    struct winner *items;
    size_t count;
};

static enum relation relation_of(const struct study *study, const struct target *target) {
    if (strcmp(study->algorithm, target->space->name) == 0)
        return strcmp(study->type, target->type->name) == 0 ? SAME_TYPE : OTHER_TYPE;
    return policy_parse(target, study->default_policy, &(struct policy){0}, &(struct error){0}) ? KIN
                                                                                                : UNRELATED;
}

static bool is_related(const struct study *study, const void *target) {
    return relation_of(study, target) != UNRELATED;
}

/* The closest relation first, and then the greatest gain. */
static int by_promise(const void *left, const void *right) {
    const struct winner *a = left;
    const struct winner *b = right;
    if (a->relation != b->relation)
        return a->relation < b->relation ? -1 : 1;
    if (a->trial->score != b->trial->score)
        return a->trial->score > b->trial->score ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

/* The winner's policies, unless it has fields or axes that the target lacks. Returns how many. */
static size_t add_winner(struct proposer *proposer, const struct trial *trial) {
    const struct target *target = proposer->history->target;
    struct rules rules = {0};
    if (!trial_rules(target, trial, &rules, &(struct error){0}))
        return 0;
    for (size_t i = 0; i < rules.policy_count; i++)
        proposer_add_seed(proposer, &rules.policies[i], false);
    return rules.policy_count;
}

static void add_winners(struct proposer *proposer, const struct recording *recording) {
    struct winners winners = {0};
    size_t taken[UNRELATED] = {0};
    for (const struct recorded_study *recorded = recording->items;
         recorded < recording->items + recording->count; recorded++) {
        const enum relation relation = relation_of(&recorded->study, proposer->history->target);
        for (size_t i = 0; relation != UNRELATED && i < recorded->trials.count; i++) {
            const struct winner winner = {&recorded->trials.items[i], relation, winners.count};
            if (winner.trial->stage == STAGE_CONFIRM && winner.trial->status == STATUS_OK &&
                winner.trial->score > 0)
                *APPEND(winners.items, winners.count) = winner;
        }
    }
    if (winners.count)
        qsort(winners.items, winners.count, sizeof *winners.items, by_promise);
    for (size_t i = 0; i < winners.count; i++) {
        const struct winner *winner = &winners.items[i];
        if (taken[winner->relation] < most_policies[winner->relation])
            taken[winner->relation] += add_winner(proposer, winner->trial);
    }
    free(winners.items);
}

static void add_shipped_winners(struct proposer *proposer, struct error *error) {
    const struct study_test related = {is_related, proposer->history->target};
    struct strings paths = {0};
    char *folder = data_path("tunings");
    folder_list(folder, ".jsonl", &paths);
    for (size_t i = 0; i < paths.count && !error->status; i++) {
        struct recording recording = {0};
        if (recording_read(&recording, paths.items[i], &related, error))
            add_winners(proposer, &recording);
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
