/* The rules by which a dispatching function picks a policy at run time. */
#pragma once

#include "tuner/space/policy.h"
#include "tuner/space/suite.h"

enum { MAX_RULES = 8, MAX_RULE_POLICIES = 7 };

#define NO_UPPER_BOUND INT64_MAX

/* It applies where every axis is above `above` and at most `up_to`. A lower bound of zero is none. */
struct rule {
    size_t policy;
    int64_t above[MAX_AXES];
    int64_t up_to[MAX_AXES];
};

/* The first rule that applies wins; CUB's default serves the rest. */
struct rules {
    struct policy policies[MAX_RULE_POLICIES];
    size_t policy_count;
    struct rule items[MAX_RULES];
    size_t count;
};

struct rule rule_for_everything(size_t policy);
/* One rule, which gives every input to the policy. */
struct rules rules_for_policy(const struct policy *policy);
bool rules_equal(const struct rules *a, const struct rules *b);
bool rule_applies(const struct rule *rule, const struct workload *workload);
/* Its index among the policies, to which it is added if need be. */
size_t rules_number_policy(struct rules *rules, const struct policy *policy);
/* An index into the policies, or their count for CUB's default. */
size_t rules_choose(const struct rules *rules, const struct workload *workload);
/* "bins <= 256 && elements > 1048576" if `as_cpp`, otherwise in words; empty if the rule always applies. */
char *rule_condition(const struct space *space, const struct rule *rule, bool as_cpp);

/* JSON, as the database keeps it. */
char *rules_text(const struct space *space, const struct rules *rules);
bool rules_parse(const struct target *target, const char *text, struct rules *rules, struct error *error);
