#include "tuner/confirm/other_builds.h"

#include "tuner/confirm/input_costs.h"
#include "tuner/confirm/settle.h"

#include <math.h>
#include <stdlib.h>

struct rebuilt_policy {
    struct policy policy;
    struct build *builds[BUILD_MODES];
    bool is_checked;
};

static const enum stage stage_of[BUILD_MODES] = {[BUILD_RDC] = STAGE_RDC, [BUILD_PTX] = STAGE_PTX};
static const char *const described[BUILD_MODES] = {[BUILD_RDC] = "with -rdc=true", [BUILD_PTX] = "from PTX"};

static struct rebuilt_policy *find(const struct other_builds *builds, const struct policy *policy) {
    for (size_t i = 0; i < builds->count; i++)
        if (policy_equal(&builds->items[i].policy, policy))
            return &builds->items[i];
    return NULL;
}

static void start(const struct builder *builder, const struct policy *policy,
                  struct build *builds[BUILD_MODES]) {
    for (enum build_mode mode = BUILD_RDC; mode < BUILD_MODES; mode++)
        if (!builds[mode])
            builds[mode] = builder_submit_in_mode(builder, policy, mode, MOST_JOINED);
}

void other_builds_start(struct other_builds *builds, const struct rules *rules) {
    for (size_t i = 0; i < rules->policy_count; i++) {
        struct rebuilt_policy *item = find(builds, &rules->policies[i]);
        if (!item) {
            item = APPEND(builds->items, builds->count);
            item->policy = rules->policies[i];
        }
        start(&builds->session->builder, NULL, builds->defaults);
        start(&builds->session->builder, &item->policy, item->builds);
    }
}

void other_builds_free(struct other_builds *builds) {
    for (enum build_mode mode = BUILD_RDC; mode < BUILD_MODES; mode++) {
        pool_release(builds->session->context->pool, builds->defaults[mode]);
        for (size_t i = 0; i < builds->count; i++)
            pool_release(builds->session->context->pool, builds->items[i].builds[mode]);
    }
    free(builds->items);
}

/* What a build changes shows at all sizes, so the costliest are left out unless there is nothing else. */
static bool is_timed(const struct target_session *session, size_t workload) {
    double least = INFINITY;
    for (size_t i = 0; i < session->suite->count; i++)
        least = fmin(least, session->default_seconds[i]);
    return session->default_seconds[workload] <= fmax(least, costly_input_seconds(session));
}

double other_builds_seconds(const struct target_session *session, size_t policies) {
    return 2 * ((double)session->suite->count * settle_seconds(session, policies) + session->renewal_seconds);
}

/* The driver compiles PTX when a kernel is first used, which no time-out for a run allows for. */
static bool load(struct target_session *session, const struct subject *subject, struct trial *trial,
                 struct error *error) {
    size_t first = 0;
    while (!is_timed(session, first))
        first++;
    struct batch batch = {&session->gpu.default_subject, session->suite->workloads[first], .keep = true};
    struct outcome outcome;
    gpu_run(&session->gpu, &batch, &outcome, error);
    outcome_free(&outcome);
    batch.subject = subject;
    batch.untimed = 1;
    gpu_load(&session->gpu, batch);
    if (!error->status && gpu_run(&session->gpu, &batch, &outcome, error) && outcome.status != STATUS_OK)
        trial_fail(trial, outcome.status, outcome.reason, outcome.log);
    outcome_free(&outcome);
    return !error->status;
}

static bool enter(struct paired_timing *paired, const struct build *build, struct trial *trial,
                  struct error *error) {
    struct target_session *session = paired->session;
    if (!session_await(session, build, error))
        return false;
    if (!build->ok) {
        trial_fail(trial, STATUS_COMPILE_ERROR, "it does not compile", build->log);
        return true;
    }
    const struct subject subject = gpu_subject(&session->gpu, build, ROUTE_NVCC, NULL);
    paired_timing_add_entry(paired, subject, trial);
    return load(session, &subject, trial, error);
}

/* Without a default to compare with, nothing is learnt of the policies. */
static bool time_in_mode(struct other_builds *builds, enum build_mode mode,
                         struct rebuilt_policy *const *items, struct trials trials,
                         const struct limits *limits, struct error *error) {
    struct target_session *session = builds->session;
    const struct subject usual_default = session->gpu.default_subject;
    struct trial of_default = {0};
    struct paired_timing paired;
    paired_timing_init(&paired, session);
    gpu_renew(&session->gpu);
    if (enter(&paired, builds->defaults[mode], &of_default, error) && of_default.status == STATUS_OK)
        session->gpu.default_subject = paired.entries[0].subject;
    paired_timing_free(&paired);
    paired_timing_init(&paired, session);
    for (size_t i = 0; i < session->suite->count; i++)
        if (is_timed(session, i))
            paired_timing_add_workload(&paired, &session->suite->workloads[i]);
    char *reason =
        xformat("CUB's default fails in this build: %s", of_default.reason ? of_default.reason : "");
    for (size_t i = 0; i < trials.count && !error->status; i++) {
        if (of_default.status == STATUS_OK)
            enter(&paired, items[i]->builds[mode], &trials.items[i], error);
        else
            trial_fail(&trials.items[i], STATUS_SKIPPED, reason, of_default.log);
    }
    if (!error->status)
        settle_all(&paired, limits, error);
    session->gpu.default_subject = usual_default;
    paired_timing_free(&paired);
    trial_free(&of_default);
    free(reason);
    return !error->status;
}

static bool check_in_mode(struct other_builds *builds, enum build_mode mode,
                          struct rebuilt_policy *const *items, size_t count, const struct limits *limits,
                          struct error *error) {
    struct trials trials = {0};
    for (size_t i = 0; i < count; i++)
        *APPEND(trials.items, trials.count) =
            trial_new(stage_of[mode], KIND_POLICY, ROUTE_NVCC, policy_text(limits->space, &items[i]->policy));
    time_in_mode(builds, mode, items, trials, limits, error);
    for (struct trial *trial = trials.items; trial < trials.items + count && !error->status; trial++) {
        if (trial->status == STATUS_OK && !trial->measurement_count)
            trial_fail(trial, STATUS_SKIPPED, "no workload could be run", NULL);
        if (trial->status != STATUS_OK)
            note("  built %s, a policy is %s: %s", described[mode],
                 trial->status == STATUS_SKIPPED ? "not checked" : "of no use", trial->reason);
        session_store(builds->session, trial, error);
    }
    trials_free(&trials);
    return !error->status;
}

bool other_builds_check(struct other_builds *builds, const struct rules *rules, const struct limits *limits,
                        struct error *error) {
    struct rebuilt_policy *items[MAX_RULE_POLICIES];
    size_t count = 0;
    other_builds_start(builds, rules);
    for (size_t i = 0; i < rules->policy_count; i++) {
        struct rebuilt_policy *item = find(builds, &rules->policies[i]);
        if (!item->is_checked)
            items[count++] = item;
        item->is_checked = true;
    }
    for (enum build_mode mode = BUILD_RDC; count && mode < BUILD_MODES && !error->status; mode++)
        check_in_mode(builds, mode, items, count, limits, error);
    return !error->status;
}
