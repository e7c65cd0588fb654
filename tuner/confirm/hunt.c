#include "tuner/confirm/hunt.h"

#include "tuner/confirm/weak_spots.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>

enum {
    SURVEY_INPUTS = 64,
    RECALLED_INPUTS = 16,
    HASTY_STREAK = 50,       /* Past the deadline, and with no guards. */
    SLOW_STREAK = 100,       /* Enough once it has taken `long_streak_seconds`. */
    EXPLORING_TURNS = 40,    /* For each rule. */
    MOST_STREAKS = 5,        /* A hunt ends after this many streaks' worth of inputs, whatever it finds. */
    TURNS_AFTER_A_LOSS = 30, /* A single policy is out at once, but a trade-off should state its worst. */
    WORST_KEPT = 12,
    MOST_TRIES = 300,
    /* Times the cost from which inputs are drawn less often. */
    MOST_COSTLY = 30,
    COSTLIEST_WEAK_SPOT = 5,
};

static const double share_of_limit = 0.7;
static const double long_streak_seconds = 8;
static const double hasty_weak_spot_seconds = 2;

static double lowest_at(const struct hunt *hunt, const struct workload *input) {
    return lowest_speedup(share_of_limit * limit_at(&hunt->limits, input));
}

bool hunt_has_lost(const struct hunt *hunt, size_t entry, size_t workload) {
    const struct series *series = &hunt->paired.entries[entry].series[workload];
    return series->has_lost ||
           (series->round_count && !series->skipped &&
            series->measurement.speedup < lowest_at(hunt, &hunt->paired.workloads[workload]));
}

static bool is_new(const struct hunt *hunt, const struct workload *input) {
    return paired_timing_find(&hunt->paired, input) == hunt->paired.workload_count &&
           suite_find(hunt->source.suite, input) == hunt->source.suite->count;
}

static bool is_worth_its_cost(struct hunt *hunt, const struct workload *input) {
    const struct target_session *session = hunt->paired.session;
    return rng_unit(&hunt->source.rng) * input_cost(&hunt->costs, &hunt->limits, input) <
               costly_input_seconds(session) &&
           input->values[hunt->limits.space->size_axis] <= session->most_items;
}

bool hunt_draw(struct hunt *hunt, const struct rule *rule, struct workload *input) {
    for (int attempt = 0; attempt < MOST_TRIES && guard_input_draw(&hunt->source, input); attempt++)
        if (guard_input_move(&hunt->source, rule, ANYWHERE, input) && is_new(hunt, input) &&
            is_worth_its_cost(hunt, input))
            return true;
    return false;
}

static void recall_losses(struct hunt *hunt, const struct trials *earlier) {
    for (size_t i = earlier->count; i-- > 0 && hunt->paired.workload_count < RECALLED_INPUTS;) {
        const struct measurement *worst =
            score_trial(&earlier->items[i], hunt->limits.space, hunt->limits.suite).worst;
        struct workload input;
        if (worst && workload_parse(hunt->limits.space, worst->workload, &input, &(struct error){0}) &&
            guard_input_suits(&hunt->source, &input) && worst->speedup < lowest_at(hunt, &input))
            paired_timing_add_workload(&hunt->paired, &input);
    }
}

/* Takes the guards in turn, so that each has its part however rarely it is drawn. */
static void draw_survey(struct hunt *hunt) {
    const struct rule everywhere = rule_for_everything(0);
    size_t wanted = hunt->paired.workload_count + SURVEY_INPUTS;
    for (size_t turn = 0; turn < MOST_TRIES && hunt->paired.workload_count < wanted; turn++) {
        size_t guard = turn % hunt->limits.space->guard_count;
        struct workload input;
        if (!(hunt->source.guards >> guard & 1U) || !hunt_draw(hunt, &everywhere, &input))
            continue;
        guard_input_apply(&hunt->source, guard, &input);
        if (guard_input_suits(&hunt->source, &input) && is_new(hunt, &input))
            paired_timing_add_workload(&hunt->paired, &input);
    }
}

bool hunt_init(struct hunt *hunt, struct target_session *session, struct aims aims,
               const struct trials *earlier, struct error *error) {
    *hunt = (struct hunt){.costs.session = session};
    paired_timing_init(&hunt->paired, session);
    if (!limits_init(&hunt->limits, session->target->space, session->suite, aims.max_regression,
                     aims.guarding, error))
        return false;
    hunt->source = (struct guard_source){session->target,
                                         session->suite,
                                         hunt->limits.guards | 1U << SIZES_GUARD,
                                         {rng_next(&hunt->paired.rng)}};
    if (hunt->limits.guards) {
        recall_losses(hunt, earlier);
        hunt->recalled_count = hunt->paired.workload_count;
        draw_survey(hunt);
    }
    hunt->survey_count = hunt->paired.workload_count;
    return true;
}

void hunt_free(struct hunt *hunt) {
    for (size_t i = 0; i < hunt->paired.entry_count; i++)
        trial_free(&hunt->trials[i]);
    paired_timing_free(&hunt->paired);
}

size_t hunt_find(const struct hunt *hunt, const struct policy *policy) {
    size_t index = 0;
    while (index < hunt->paired.entry_count && !policy_equal(&hunt->policies[index], policy))
        index++;
    return index;
}

void hunt_add_policy(struct hunt *hunt, const struct policy *policy, struct subject subject,
                     enum route route) {
    size_t index = hunt_find(hunt, policy);
    if (index == hunt->paired.entry_count) {
        hunt->policies[index] = *policy;
        hunt->trials[index] =
            trial_new(STAGE_GUARD, KIND_POLICY, route, policy_text(hunt->limits.space, policy));
        paired_timing_add_entry(&hunt->paired, subject, &hunt->trials[index]);
    }
    hunt->paired.entries[index].subject = subject;
}

static bool time_input(struct hunt *hunt, size_t workload, entry_set entries, struct error *error) {
    const struct workload *input = &hunt->paired.workloads[workload];
    bool is_first = isnan(paired_timing_default_seconds(&hunt->paired, workload));
    double start = session_clock(hunt->paired.session);
    bool ok = settle(&hunt->paired, workload, entries, lowest_at(hunt, input), error);
    if (is_first)
        input_costs_add(&hunt->costs, &hunt->limits, input, session_clock(hunt->paired.session) - start);
    return ok;
}

/* The survey was drawn before anything was known of what its inputs cost. */
static bool has_proved_too_costly(const struct hunt *hunt, size_t workload) {
    return workload >= hunt->recalled_count &&
           input_cost(&hunt->costs, &hunt->limits, &hunt->paired.workloads[workload]) >
               MOST_COSTLY * costly_input_seconds(hunt->paired.session);
}

bool hunt_survey(struct hunt *hunt, struct error *error) {
    for (size_t workload = 0; workload < hunt->survey_count; workload++)
        if (!has_proved_too_costly(hunt, workload) && !time_input(hunt, workload, ~0U, error))
            return false;
    return true;
}

/* One of the entry's worst inputs so far, the worse the likelier. */
static bool pick_bad_input(struct hunt *hunt, size_t entry, struct workload *input) {
    const struct paired_timing *paired = &hunt->paired;
    double below = 0;
    bool is_found = false;
    for (size_t rank = (size_t)(WORST_KEPT * pow(rng_unit(&hunt->source.rng), 2)) + 1; rank-- > 0;) {
        double least = INFINITY;
        for (size_t w = 0; w < paired->workload_count; w++) {
            const struct series *series = &paired->entries[entry].series[w];
            double margin = series->measurement.speedup / lowest_at(hunt, &paired->workloads[w]);
            if (series->round_count && margin > below && margin < least) {
                least = margin;
                *input = paired->workloads[w];
                is_found = true;
            }
        }
        below = least;
    }
    return is_found;
}

/* A loss outside a rule often reaches into it, and one inside has worse neighbours. */
static bool draw_near_a_loss(struct hunt *hunt, const struct rule *rule, size_t entry,
                             struct workload *input) {
    struct guard_source *source = &hunt->source;
    return pick_bad_input(hunt, entry, input) &&
           guard_input_move(source, rule, rng_below(&source->rng, 2) ? NEAREST : ANYWHERE, input) &&
           (is_new(hunt, input) ||
            (guard_input_vary(source, input) && guard_input_move(source, rule, NEAREST, input)));
}

/* The strip just beyond one of the rule's ends. False if it has none on the side that is picked. */
static bool strip_beside(struct hunt *hunt, struct rule *rule) {
    const int64_t reach = 3;
    size_t axis = rng_below(&hunt->source.rng, hunt->limits.space->axis_count);
    if (rng_below(&hunt->source.rng, 2)) {
        rule->up_to[axis] = rule->above[axis];
        rule->above[axis] /= reach;
        return rule->up_to[axis] > 0;
    }
    if (rule->up_to[axis] == NO_UPPER_BOUND)
        return false;
    rule->above[axis] = rule->up_to[axis];
    rule->up_to[axis] *= reach;
    return true;
}

static bool draw_turn(struct hunt *hunt, const struct rules *rules, bool explores, size_t *entry,
                      struct workload *input) {
    struct rng *rng = &hunt->source.rng;
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
        struct rule rule = rules->items[rng_below(rng, rules->count)];
        double way = rng_unit(rng);
        *entry = hunt_find(hunt, &rules->policies[rule.policy]);
        if (explores && !strip_beside(hunt, &rule))
            continue;
        bool is_drawn = !explores && way < 0.5 ? draw_near_a_loss(hunt, &rule, *entry, input)
                                               : hunt_draw(hunt, &rule, input);
        if (is_drawn && !explores && way > 0.85)
            is_drawn = guard_input_move(&hunt->source, &rule, AT_A_CORNER, input);
        if (is_drawn && is_new(hunt, input) && is_worth_its_cost(hunt, input))
            return true;
    }
    return false;
}

/* Returns whether the rules changed. */
static bool refit(struct hunted_rules hunted) {
    const struct rules before = *hunted.rules;
    hunted.refit(hunted.state);
    return !rules_equal(&before, hunted.rules);
}

static struct weak_spots list_weak_spots(struct hunt *hunt, const struct rule *rule, size_t entry) {
    const struct paired_timing *paired = &hunt->paired;
    struct timed_inputs known = {0};
    for (size_t w = 0; w < paired->workload_count; w++) {
        const struct series *series = &paired->entries[entry].series[w];
        if (series->round_count && !series->skipped)
            *APPEND(known.items, known.count) = (struct timed_input){
                paired->workloads[w], series->measurement.speedup / lowest_at(hunt, &paired->workloads[w])};
    }
    const struct weak_spots spots = weak_spots_of(&hunt->source, rule, known);
    free(known.items);
    return spots;
}

static bool is_worth_trying(const struct hunt *hunt, const struct weak_spot *spot, double until) {
    const struct target_session *session = hunt->paired.session;
    if (spot->input.values[hunt->limits.space->size_axis] > session->most_items ||
        suite_find(session->suite, &spot->input) < session->suite->count)
        return false;
    return spot->is_required ||
           (session_clock(session) < until && input_cost(&hunt->costs, &hunt->limits, &spot->input) <
                                                  COSTLIEST_WEAK_SPOT * costly_input_seconds(session));
}

/* Ends at the first new loss, on which the other policies are timed too. */
static bool loses_on_a_weak_spot(struct hunt *hunt, const struct rule *rule, size_t entry, double until,
                                 struct error *error) {
    struct weak_spots spots = list_weak_spots(hunt, rule, entry);
    bool has_lost = false;
    for (size_t i = 0; i < spots.count && !has_lost && !error->status; i++) {
        if (!is_worth_trying(hunt, &spots.items[i], until))
            continue;
        size_t workload = paired_timing_add_workload(&hunt->paired, &spots.items[i].input);
        has_lost = !hunt_has_lost(hunt, entry, workload) && time_input(hunt, workload, 1U << entry, error) &&
                   (hunt_has_lost(hunt, entry, workload) || hunt->trials[entry].status != STATUS_OK) &&
                   time_input(hunt, workload, ~0U, error);
    }
    free(spots.items);
    return has_lost;
}

/* Each loss changes the rules, whose weak spots are then tried from the start. */
static bool try_weak_spots(struct hunt *hunt, struct hunted_rules hunted, double deadline,
                           struct error *error) {
    const struct rules *rules = hunted.rules;
    const double start = session_clock(hunt->paired.session);
    const double until = start + (start < deadline ? long_streak_seconds : hasty_weak_spot_seconds);
    for (size_t i = 0; hunt->limits.guards && i < rules->count && !error->status;) {
        size_t entry = hunt_find(hunt, &rules->policies[rules->items[i].policy]);
        if (!loses_on_a_weak_spot(hunt, &rules->items[i], entry, until, error) || !hunted.refit)
            i++;
        else if (refit(hunted))
            i = 0;
    }
    return !error->status;
}

/* Inputs that have held in a row. */
struct streak {
    int inputs;
    double began;
};

/* An audit draws as many, and blindly, so it seldom finds what such a streak has missed. */
static bool is_long_enough(const struct hunt *hunt, struct streak streak, double deadline) {
    if (session_clock(hunt->paired.session) > deadline || !hunt->limits.guards)
        return streak.inputs >= HASTY_STREAK;
    return streak.inputs >= (session_clock(hunt->paired.session) - streak.began > long_streak_seconds
                                 ? SLOW_STREAK
                                 : inputs_worth_timing(hunt->paired.session));
}

static bool try_at_random(struct hunt *hunt, struct hunted_rules hunted, double deadline,
                          struct error *error) {
    struct streak streak = {0, session_clock(hunt->paired.session)};
    int last_turn = MOST_STREAKS * inputs_worth_timing(hunt->paired.session);
    int exploring_turns = hunted.refit ? EXPLORING_TURNS * (int)hunted.rules->count : 0;
    for (int turn = 1; turn <= last_turn && hunted.rules->count; turn++) {
        bool may_explore = turn <= exploring_turns && session_clock(hunt->paired.session) < deadline;
        bool explores = may_explore && turn % 2;
        size_t entry = 0;
        struct workload input;
        if (!may_explore && is_long_enough(hunt, streak, deadline))
            break;
        streak.inputs += !explores;
        if (!draw_turn(hunt, hunted.rules, explores, &entry, &input))
            continue;
        size_t workload = paired_timing_add_workload(&hunt->paired, &input);
        if (!time_input(hunt, workload, 1U << entry, error))
            return false;
        bool is_failed = hunt->trials[entry].status != STATUS_OK;
        bool has_lost = is_failed || (!explores && hunt_has_lost(hunt, entry, workload));
        if (!hunted.refit && has_lost)
            last_turn = (int)fmin(last_turn, turn + (is_failed ? 0 : TURNS_AFTER_A_LOSS));
        /* While the input is at hand, the others show whether they could take the policy's place. */
        if (hunted.refit && has_lost && !time_input(hunt, workload, ~0U, error))
            return false;
        bool is_due = has_lost || (may_explore && turn % EXPLORING_TURNS == 0);
        if ((hunted.refit && is_due && refit(hunted)) || has_lost)
            streak = (struct streak){0, session_clock(hunt->paired.session)};
    }
    return true;
}

/* A single policy has one rule, so no loss lies outside it before the draws. */
bool hunt_rules(struct hunt *hunt, struct hunted_rules hunted, double deadline, struct error *error) {
    return (!hunted.refit || try_weak_spots(hunt, hunted, deadline, error)) &&
           try_at_random(hunt, hunted, deadline, error) && try_weak_spots(hunt, hunted, deadline, error);
}

bool hunt_learn(struct hunt *hunt, const struct rules *rules, const struct trial *audit,
                struct error *error) {
    for (const struct measurement *measurement = audit->measurements;
         measurement < audit->measurements + audit->measurement_count && !error->status; measurement++) {
        struct workload input;
        if (!workload_parse(hunt->limits.space, measurement->workload, &input, error) ||
            loss_of(measurement->speedup) <= limit_at(&hunt->limits, &input))
            continue;
        size_t entry = hunt_find(hunt, &rules->policies[rules_choose(rules, &input)]);
        size_t workload = paired_timing_add_workload(&hunt->paired, &input);
        hunt->paired.entries[entry].series[workload].has_lost = true;
        time_input(hunt, workload, ~0U, error);
    }
    return !error->status;
}

/* The samples of thousands of quick timings are not worth their room in the database. */
void hunt_report(const struct hunt *hunt, const struct rules *rules, struct trial *trial) {
    for (size_t w = 0; w < hunt->paired.workload_count; w++) {
        size_t used = rules_choose(rules, &hunt->paired.workloads[w]);
        if (used < rules->policy_count)
            paired_timing_report(&hunt->paired, hunt_find(hunt, &rules->policies[used]), w, false, trial);
    }
}

double hunt_seconds(const struct target_session *session, size_t policies) {
    return SURVEY_INPUTS * settle_seconds(session, policies) +
           inputs_worth_timing(session) * settle_seconds(session, 1);
}
