/* Looks for the guard inputs on which policies lose most. */
#pragma once

#include "tuner/confirm/finalists.h"
#include "tuner/confirm/input_costs.h"
#include "tuner/confirm/settle.h"
#include "tuner/space/guard_inputs.h"
#include "tuner/space/rules.h"

struct hunt {
    struct paired_timing paired; /* An entry for each policy. */
    struct limits limits;        /* With no guards, a hunt only finds where rules should end. */
    struct guard_source source;
    struct input_costs costs;
    struct policy policies[MOST_CONFIRMED];
    struct trial trials[MOST_CONFIRMED]; /* A policy that fails on an input is failed here. */
    bool has_lost_audit[MOST_CONFIRMED]; /* As a plain selector. */
    size_t recalled_count;               /* The very first, on which something has lost before. */
    size_t survey_count;                 /* The first inputs, on which every policy is timed. */
};

/* `earlier` are guard trials and audits. The survey begins with their worst losses. */
bool hunt_init(struct hunt *hunt, struct target_session *session, struct aims aims,
               const struct trials *earlier, struct error *error);
void hunt_free(struct hunt *hunt);
/* Unless it is there already. */
void hunt_add_policy(struct hunt *hunt, const struct policy *policy, struct subject subject,
                     enum route route);
/* The count of entries if it is not there. */
size_t hunt_find(const struct hunt *hunt, const struct policy *policy);

/* Times all policies on the same few inputs of every kind. */
bool hunt_survey(struct hunt *hunt, struct error *error);

struct hunted_rules {
    struct rules *rules;
    /* Fits the rules again to all that is known. Null for a single policy. */
    void (*refit)(void *state);
    void *state;
};

/* Goes on until many inputs in a row have held under the same rules, and then their weak spots, or nothing is
 * left of them. */
bool hunt_rules(struct hunt *hunt, struct hunted_rules hunted, double deadline, struct error *error);
/* Takes the losses of an audit of these rules as those of the policies that they used. */
bool hunt_learn(struct hunt *hunt, const struct rules *rules, const struct trial *audit, struct error *error);

/* By more than a share of the limit, which leaves an audit room for noise and for slightly worse inputs. */
bool hunt_has_lost(const struct hunt *hunt, size_t entry, size_t workload);
/* Appends what is known of each input to which the rules apply. */
void hunt_report(const struct hunt *hunt, const struct rules *rules, struct trial *trial);

/* A random input to which the rule applies, and on which nothing has been timed. False if none is found. */
bool hunt_draw(struct hunt *hunt, const struct rule *rule, struct workload *input);
/* About what a survey of that many policies and one hunt take. */
double hunt_seconds(const struct target_session *session, size_t policies);
