#include "tuner/confirm/plain_policies.h"

#include "tuner/confirm/audit.h"
#include "tuner/stats/score.h"

#include <stdlib.h>

static int fastest_first(const void *a, const void *b) {
    double first = ((const struct plain_policy *)a)->confirmation->score;
    double second = ((const struct plain_policy *)b)->confirmation->score;
    return (first < second) - (first > second);
}

static void adopt_failure(struct trial *confirmation, const struct trial *trial) {
    if (confirmation->status == STATUS_OK && trial->status != STATUS_OK)
        trial_fail(confirmation, trial->status, trial->reason, trial->log);
}

static struct trial guard_trial(const struct hunt *hunt, const struct policy *policy) {
    const struct rules rules = rules_for_policy(policy);
    struct trial trial = trial_copy(&hunt->trials[hunt_find(hunt, policy)]);
    hunt_report(hunt, &rules, &trial);
    return trial;
}

bool plain_policy_holds(const struct hunt *hunt, const struct policy *policy,
                        const struct trial *confirmation) {
    const struct rules rules = rules_for_policy(policy);
    struct trial trial = hunt->limits.guards ? guard_trial(hunt, policy) : (struct trial){0};
    bool holds = trial.status == STATUS_OK && !loss_beyond(&hunt->limits, &rules, &trial) &&
                 !loss_beyond(&hunt->limits, &rules, confirmation) &&
                 !(hunt->limits.guards && hunt->has_lost_audit[hunt_find(hunt, policy)]);
    trial_free(&trial);
    return holds;
}

/* Returns whether it has passed an audit. */
static bool try_to_break(struct hunt *hunt, struct other_builds *builds, const struct plain_policy *plain,
                         double deadline, struct error *error) {
    struct rules rules = rules_for_policy(plain->policy);
    bool may_win = plain_policy_holds(hunt, plain->policy, plain->confirmation);
    if (may_win)
        other_builds_start(builds, &rules);
    if (!hunt_rules(hunt, (struct hunted_rules){.rules = &rules}, may_win ? deadline : 0, error) ||
        !plain_policy_holds(hunt, plain->policy, plain->confirmation))
        return false;
    struct trial audit =
        trial_new(STAGE_AUDIT, KIND_POLICY, ROUTE_NVCC, xstrdup(plain->confirmation->policy));
    bool holds = audit_rules(hunt, &rules, plain->subject, &audit, error) && audit.status == STATUS_OK &&
                 session_store(hunt->paired.session, &audit, error) &&
                 !loss_beyond(&hunt->limits, &rules, &audit);
    hunt->has_lost_audit[hunt_find(hunt, plain->policy)] = !holds;
    adopt_failure(plain->confirmation, &audit);
    trial_free(&audit);
    return holds && other_builds_check(builds, &rules, &hunt->limits, error);
}

bool plain_policies_guard(struct hunt *hunt, struct other_builds *builds, struct plain_policy *policies,
                          size_t count, double deadline, struct error *error) {
    struct target_session *session = hunt->paired.session;
    for (size_t i = 0; i < count; i++) {
        trial_set_score(policies[i].confirmation, session->target->space, session->suite);
        hunt_add_policy(hunt, policies[i].policy, policies[i].subject, ROUTE_NVCC);
    }
    qsort(policies, count, sizeof *policies, fastest_first);
    hunt_survey(hunt, error);
    for (size_t i = 0; i < count && !error->status; i++)
        if (policies[i].confirmation->score_low > 1 &&
            try_to_break(hunt, builds, &policies[i], deadline, error))
            break;
    for (size_t i = 0; i < count && !error->status; i++) {
        struct trial trial = guard_trial(hunt, policies[i].policy);
        adopt_failure(policies[i].confirmation, &trial);
        if (trial.status == STATUS_OK)
            session_store(session, &trial, error);
        trial_free(&trial);
    }
    return !error->status;
}
