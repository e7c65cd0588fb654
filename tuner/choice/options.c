#include "tuner/choice/options.h"

#include "tuner/choice/give_back.h"
#include "tuner/space/grid_setting.h"

#include <math.h>
#include <stdlib.h>

struct loader {
    const struct evidence *evidence;
    const struct target *target;
    const struct limits *limits;
    struct exclusions *exclusions;
    struct option *options;
    size_t option_count;
};

bool option_gains(const struct option *option) {
    return option->score.low > 1;
}

const char *option_stored_text(const struct option *option) {
    return option->known->confirmation.policy;
}

/* A check can miss what a safety rule knows, and a rule can be newer than a result. */
static bool is_barred(struct loader *loader, const struct option *option) {
    const struct record *basis = option->known->basis;
    struct barred_option barred = {basis, option->score.value,
                                   evidence_obstacle(loader->evidence, basis->trial->policy), NULL};
    if (barred.obstacle && barred.obstacle->trial->status == STATUS_DROPPED)
        return true; /* Only withdrawn. */
    for (size_t i = 0; !barred.obstacle && i < option->rules.policy_count; i++) {
        char *text = policy_text(loader->target->space, &option->rules.policies[i]);
        barred.obstacle = evidence_obstacle(loader->evidence, text);
        free(text);
    }
    for (size_t i = 0; !barred.obstacle && !barred.hazard && i < option->rules.policy_count; i++)
        barred.hazard = policy_hazard(loader->target, &option->rules.policies[i]);
    if (!barred.obstacle && !barred.hazard)
        return false;
    if (barred.hazard)
        strings_add_owned(&loader->exclusions->notes,
                          xformat("leaving out trial %lld of %s: it breaks the safety rule %s",
                                  (long long)basis->trial->id, loader->target->space->name,
                                  barred.hazard->name));
    if (option_gains(option) && barred.score > loader->exclusions->barred[basis->trial->kind].score)
        loader->exclusions->barred[basis->trial->kind] = barred;
    return true;
}

/* A loss still counts when the space has changed, and can no longer read the workload's name. */
static double unreadable_loss(const struct loader *loader, const struct trial *trial) {
    double loss = -INFINITY;
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++)
        if (!workload_parse(loader->target->space, m->workload, &(struct workload){0}, &(struct error){0}))
            loss = fmax(loss, loss_of(m->speedup));
    return loss;
}

static void insert_option(struct loader *loader, struct option *option) {
    guarding_init(&option->guarding, loader->limits, &option->rules, option->trial,
                  option_stored_text(option), &option->known->guard_trials);
    if (!option->known->has_met_guards)
        option->guarding.drawn = 0;
    option->loss = fmax(option->guarding.worst ? loss_of(option->guarding.worst->speedup) : 0,
                        unreadable_loss(loader, option->trial));
    struct option *place = APPEND(loader->options, loader->option_count);
    for (; place > loader->options && place[-1].score.value < option->score.value; place--)
        place[0] = place[-1];
    *place = *option;
}

/* A function that has met guards but no audit was fitted with no regard to them, and is only a trade-off. */
static void add_cut_function(struct loader *loader, const struct option *whole) {
    if (whole->guarding.drawn && !whole->guarding.audited)
        return;
    struct option cut = {.known = whole->known,
                         .rules = whole->rules,
                         .uncut = whole->trial,
                         .coverage = whole->coverage,
                         .needs_patch = whole->needs_patch};
    cut.given_back = rules_give_back(&cut.rules, &whole->guarding, loader->limits);
    if (!cut.given_back || !cut.rules.count)
        return;
    struct trial *trial = xcalloc(1, sizeof *trial);
    *trial = trial_given_back(whole->trial, &cut.rules, loader->limits);
    cut.trial = trial;
    cut.score = score_trial(trial, loader->target->space, loader->limits->suite);
    insert_option(loader, &cut);
}

/* Where no rule applies, a timing shows only the default's scatter against itself, which can be a fifth. The
 * tuned workloads are kept for the score. */
static void drop_idle_probes(struct trial *trial, const struct rules *rules, const struct limits *limits) {
    size_t kept = 0;
    for (struct measurement *m = trial->measurements; m < trial->measurements + trial->measurement_count;
         m++) {
        struct workload workload;
        if (workload_parse(limits->space, m->workload, &workload, &(struct error){0}) &&
            rules_choose(rules, &workload) == rules->policy_count &&
            suite_find(limits->suite, &workload) == limits->suite->count)
            measurement_free(m);
        else
            trial->measurements[kept++] = *m;
    }
    trial->measurement_count = kept;
}

static void add_option(struct loader *loader, const struct record *basis,
                       const struct policy_losses *losses) {
    const struct space *space = loader->target->space;
    struct option option = {0};
    struct error cause = {0};
    if (!trial_rules(loader->target, basis->trial, &option.rules, &cause)) {
        strings_add_owned(&loader->exclusions->notes,
                          xformat("leaving out trial %lld: %s", (long long)basis->trial->id, cause.message));
        return;
    }
    option.known = xcalloc(1, sizeof *option.known);
    known_init(option.known, loader->evidence, basis, &option.rules, losses);
    drop_idle_probes(&option.known->confirmation, &option.rules, loader->limits);
    trial_set_score(&option.known->confirmation, space, loader->limits->suite);
    option.trial = &option.known->confirmation;
    option.score = score_trial(option.trial, space, loader->limits->suite);
    if (isnan(option.score.value) || is_barred(loader, &option)) {
        known_free(option.known);
        free(option.known);
        return;
    }
    option.coverage = known_coverage(loader->evidence, basis, space, loader->limits->suite);
    for (size_t i = 0; i < option.rules.policy_count; i++) {
        char *text = policy_text(space, &option.rules.policies[i]);
        known_add_builds(option.known, loader->evidence, text);
        option.needs_patch |= grid_setting_of(space, &option.rules.policies[i]) != GRID_SHIPPED;
        free(text);
    }
    insert_option(loader, &option);
    if (basis->trial->kind == KIND_DISPATCH)
        add_cut_function(loader, &option);
}

struct option *options_load(const struct evidence *evidence, const struct study *study,
                            const struct target *target, const struct limits *limits, size_t *count,
                            struct exclusions *exclusions) {
    struct loader loader = {evidence, target, limits, exclusions, NULL, 0};
    double tolerated = fmin(limits->max_regression, DEFAULT_MAX_REGRESSION);
    for (size_t i = 0; i < limits->own_count; i++)
        tolerated = fmin(tolerated, limits->own[i].max_regression);
    struct policy_losses losses = policy_losses_collect(evidence, target, tolerated);
    *exclusions = (struct exclusions){0};
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++)
        if (record->trial->stage == STAGE_CONFIRM &&
            record == known_basis(evidence, record->trial->policy, study, false))
            add_option(&loader, record, &losses);
    free(losses.items);
    *count = loader.option_count;
    return loader.options;
}

void options_free(struct option *options, size_t count) {
    for (struct option *option = options; option < options + count; option++) {
        guarding_free(&option->guarding);
        if (option->uncut) {
            trial_free((struct trial *)option->trial);
            free((struct trial *)option->trial);
        } else {
            known_free(option->known);
            free(option->known);
        }
    }
    free(options);
}
