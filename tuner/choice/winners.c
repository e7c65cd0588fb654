#include "tuner/choice/winners.h"

#include "tuner/stats/score.h"

#include <stdlib.h>
#include <string.h>

/* Where a function runs CUB's default, a timing shows only noise. */
static bool keeps_above(const struct trial *trial, const struct target *target, const struct rules *rules,
                        double lowest) {
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++) {
        struct workload workload;
        if (m->speedup < lowest && (!workload_read(target->space, m->workload, &workload) ||
                                    rules_choose(rules, &workload) < rules->policy_count))
            return false;
    }
    return true;
}

static bool has_barred_policy(const struct evidence *evidence, const struct target *target,
                              const struct rules *rules) {
    bool is_barred = false;
    for (size_t i = 0; i < rules->policy_count && !is_barred; i++) {
        char *text = policy_text(target->space, &rules->policies[i]);
        is_barred = evidence_obstacle(evidence, text) || policy_hazard(target, &rules->policies[i]);
        free(text);
    }
    return is_barred;
}

/* `target` may be null. */
static bool holds(const struct evidence *evidence, const struct record *basis, const struct target *target,
                  const struct policy_losses *losses, double lowest) {
    struct rules rules;
    struct known known;
    bool has_rules = target && trial_rules(target, basis->trial, &rules, &(struct error){0});
    if (evidence_obstacle(evidence, basis->trial->policy) ||
        (has_rules && has_barred_policy(evidence, target, &rules)))
        return false;
    known_init(&known, evidence, basis, has_rules ? &rules : NULL, losses);
    bool is_within = known.worst.record && known.worst.measurement->speedup >= lowest;
    if (!is_within && has_rules && basis->trial->kind == KIND_DISPATCH) {
        is_within = keeps_above(&known.confirmation, target, &rules, lowest);
        for (size_t i = 0; i < known.guard_trials.count; i++)
            is_within &= keeps_above(&known.guard_trials.items[i], target, &rules, lowest);
    }
    known_free(&known);
    return is_within;
}

/* For the CCCL in question. */
static void add_winners(const struct evidence *evidence, const struct target *target, double lowest,
                        struct ids *trials) {
    struct policy_losses losses =
        target ? policy_losses_collect(evidence, target, 0) : (struct policy_losses){0};
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++) {
        const struct trial *trial = record->trial;
        if (trial->stage == STAGE_CONFIRM && trial->score_low > 1 &&
            record == known_basis(evidence, trial->policy, record->study, true) &&
            holds(evidence, record, target, &losses, lowest))
            *APPEND(trials->items, trials->count) = trial->id;
    }
    free(losses.items);
}

bool winners_list(struct db *db, const struct study *study, const struct filter *chosen, struct space *space,
                  double lowest, struct ids *trials, struct error *error) {
    struct evidence evidence;
    struct strings hashes = {0};
    struct target target;
    bool has_target =
        space && target_init(&target, space, study->type, study->offset_type, &(struct error){0});
    target.arch = (int)study->arch;
    evidence_load(&evidence, db, study, chosen, WITHOUT_SAMPLES, error);
    for (size_t i = 0; i < evidence.count; i++) {
        evidence.cccl_hash = evidence.records[i].study->cccl_hash;
        if (strings_contain(&hashes, evidence.cccl_hash))
            continue;
        strings_add(&hashes, evidence.cccl_hash);
        add_winners(&evidence, has_target ? &target : NULL, lowest, trials);
    }
    strings_free(&hashes);
    evidence_free(&evidence);
    return !error->status;
}
