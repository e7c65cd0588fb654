#include "tuner/search/replay.h"

#include "tuner/space/rules.h"
#include "tuner/stats/score.h"

#include <stdlib.h>
#include <string.h>

static double read_clock(void *state) {
    return ((const struct replay *)state)->clock;
}

static size_t room(void *state) {
    return !((const struct replay *)state)->submitted;
}

static void submit(void *state, const struct policy *policy) {
    struct replay *replay = state;
    replay->submitted = policy_index_find(&replay->policies, policy) + 1;
}

static bool next(void *state, struct policy *policy, struct trial *trial, struct error *error) {
    (void)error;
    struct replay *replay = state;
    size_t index = replay->submitted - 1;
    replay->submitted = 0;
    *policy = replay->policies.items[index];
    *trial = trial_copy(&replay->recorded->trials.items[replay->trial_of[index]]);
    replay->clock += trial->wall_seconds > 0 ? trial->wall_seconds : 0;
    return true;
}

bool replay_open(struct replay *replay, const struct recorded_study *recorded, struct search *search,
                 struct evaluator *evaluator, struct error *error) {
    const struct target *target = search->history.target;
    *replay = (struct replay){.recorded = recorded};
    search->proposer.recorded = &replay->policies;
    replay->trial_of = xcalloc(recorded->trials.count, sizeof *replay->trial_of);
    for (size_t i = 0; i < recorded->trials.count; i++) {
        const struct trial *trial = &recorded->trials.items[i];
        struct policy policy;
        if (trial->stage != STAGE_SEARCH)
            continue;
        if (!policy_parse(target, trial->policy, &policy, error))
            return FAIL_AT(error, "the recording does not suit %s", target->space->path);
        replay->trial_of[policy_index_add(&replay->policies, &policy)] = i;
    }
    *evaluator = (struct evaluator){replay, read_clock, room, NULL, submit, next};
    return replay->policies.count || FAIL(error, EXIT_BAD_INPUT, "the recording holds no search of %s %s",
                                          target->space->name, target->type->name);
}

static bool was_reached(struct search *search, const struct trial *trial) {
    const struct target *target = search->history.target;
    struct error ignored = {0};
    struct rules rules = {.policy_count = 1};
    bool reached = trial->kind == KIND_POLICY
                       ? policy_parse(target, trial->policy, &rules.policies[0], &ignored)
                       : rules_parse(target, trial->policy, &rules, &ignored);
    /* A function's policies may lie in several shards. It falls to that of its first. */
    for (size_t i = 0; reached && i < rules.policy_count; i++)
        reached = proposer_has_seen(&search->proposer, &rules.policies[i]) ||
                  (i > 0 && !proposer_owns(&search->proposer, &rules.policies[i]));
    return reached;
}

static bool is_stored(const struct trials *stored, const struct trial *trial) {
    for (const struct trial *other = stored->items; other < stored->items + stored->count; other++)
        if (other->stage == trial->stage && other->status == trial->status &&
            other->measurement_count == trial->measurement_count &&
            strcmp(other->policy, trial->policy) == 0 &&
            (!trial->measured_at || strcmp(other->measured_at, trial->measured_at) == 0))
            return true;
    return false;
}

bool replay_confirm(const struct replay *replay, struct search *search, struct error *error) {
    const struct trials *recorded = &replay->recorded->trials;
    struct trials stored = {0};
    for (enum stage stage = STAGE_BASELINE; stage < STAGE_COUNT; stage++)
        if (stage != STAGE_SEARCH)
            db_load_trials(search->db, search->study->id, stage, WITHOUT_SAMPLES, &stored, error);
    for (const struct trial *trial = recorded->items;
         !error->status && trial < recorded->items + recorded->count; trial++) {
        if (trial->stage == STAGE_SEARCH || is_stored(&stored, trial) ||
            (trial->stage >= STAGE_CONFIRM && !was_reached(search, trial)))
            continue;
        struct trial copy = trial_copy(trial);
        trial_set_score(&copy, search->history.target->space, search->history.suite);
        db_add_trial(search->db, search->run, &copy, error);
        trial_free(&copy);
    }
    trials_free(&stored);
    return !error->status;
}

void replay_close(struct replay *replay) {
    policy_index_free(&replay->policies);
    free(replay->trial_of);
    *replay = (struct replay){0};
}
