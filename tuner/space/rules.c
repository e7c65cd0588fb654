#include "tuner/space/rules.h"

#include "tuner/base/template.h"
#include "tuner/base/units.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct rule rule_for_everything(size_t policy) {
    struct rule rule = {.policy = policy};
    for (size_t i = 0; i < MAX_AXES; i++)
        rule.up_to[i] = NO_UPPER_BOUND;
    return rule;
}

struct rules rules_for_policy(const struct policy *policy) {
    return (struct rules){
        .policies = {*policy}, .policy_count = 1, .items = {rule_for_everything(0)}, .count = 1};
}

bool rules_equal(const struct rules *a, const struct rules *b) {
    bool is_equal = a->policy_count == b->policy_count && a->count == b->count &&
                    memcmp(a->items, b->items, a->count * sizeof *a->items) == 0;
    for (size_t i = 0; is_equal && i < a->policy_count; i++)
        is_equal = policy_equal(&a->policies[i], &b->policies[i]);
    return is_equal;
}

bool rule_applies(const struct rule *rule, const struct workload *workload) {
    for (size_t i = 0; i < MAX_AXES; i++)
        if ((rule->above[i] && workload->values[i] <= (double)rule->above[i]) ||
            workload->values[i] > (double)rule->up_to[i])
            return false;
    return true;
}

size_t rules_number_policy(struct rules *rules, const struct policy *policy) {
    size_t number = 0;
    while (number < rules->policy_count && !policy_equal(&rules->policies[number], policy))
        number++;
    assert(number < MAX_RULE_POLICIES);
    if (number == rules->policy_count)
        rules->policies[rules->policy_count++] = *policy;
    return number;
}

size_t rules_choose(const struct rules *rules, const struct workload *workload) {
    assert(rules->count <= MAX_RULES && rules->policy_count <= MAX_RULE_POLICIES);
    for (size_t i = 0; i < rules->count; i++) {
        assert(rules->items[i].policy < rules->policy_count);
        if (rule_applies(&rules->items[i], workload))
            return rules->items[i].policy;
    }
    return rules->policy_count;
}

/* Says "< 4096" where "<= 4095" is meant. */
static void add_bound(struct text *out, const char *name, bool is_upper, int64_t bound, bool as_cpp) {
    assert(bound > 0 && bound < NO_UPPER_BOUND);
    bool is_shifted = bound % 2 == 1;
    const char *relation = is_upper ? (is_shifted ? "<" : "<=") : (is_shifted ? ">=" : ">");
    int64_t value = bound + is_shifted;
    int shift = __builtin_ctzll((unsigned long long)value);
    text_separate(out, as_cpp ? " && " : " and ");
    if (!as_cpp)
        text_addf(out, "%s %s %s", name, relation, number_label((double)value).text);
    else if (shift >= 12 && value > 4096)
        text_addf(out, "%s %s (%" PRId64 "%s << %d)", name, relation, value >> shift,
                  value > INT32_MAX ? "LL" : "", shift);
    else
        text_addf(out, "%s %s %" PRId64, name, relation, value);
}

char *rule_condition(const struct space *space, const struct rule *rule, bool as_cpp) {
    struct text condition = {0};
    for (size_t i = 0; i < space->axis_count; i++) {
        assert(space->axes[i].argument || (!rule->above[i] && rule->up_to[i] == NO_UPPER_BOUND));
        if (rule->above[i])
            add_bound(&condition, space->axes[i].name, false, rule->above[i], as_cpp);
        if (rule->up_to[i] != NO_UPPER_BOUND)
            add_bound(&condition, space->axes[i].name, true, rule->up_to[i], as_cpp);
    }
    return text_take(&condition);
}

char *rules_text(const struct space *space, const struct rules *rules) {
    assert(rules->count <= MAX_RULES && rules->policy_count <= MAX_RULE_POLICIES);
    json_t *policies = json_array();
    json_t *root = json_pack("{s:o}", "policies", policies);
    for (size_t i = 0; i < rules->policy_count; i++) {
        char *text = policy_text(space, &rules->policies[i]);
        json_array_append_new(policies, json_string(text));
        free(text);
    }
    for (const struct rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        assert(rule->policy < rules->policy_count);
        json_t *above = json_object();
        json_t *up_to = json_object();
        for (size_t i = 0; i < space->axis_count; i++) {
            if (rule->above[i])
                json_object_set_new(above, space->axes[i].name, json_integer(rule->above[i]));
            if (rule->up_to[i] != NO_UPPER_BOUND)
                json_object_set_new(up_to, space->axes[i].name, json_integer(rule->up_to[i]));
        }
        json_object_update_new(
            json_add_item(root, "rules"),
            json_pack("{s:I, s:o, s:o}", "policy", (json_int_t)rule->policy, "above", above, "up_to", up_to));
    }
    char *text = json_dumps(root, JSON_COMPACT);
    json_decref(root);
    return text;
}

/* Fails for a bound on anything but an axis that can be dispatched on. */
static bool read_bounds(const struct space *space, const json_t *object, int64_t bounds[MAX_AXES]) {
    size_t found = 0;
    for (size_t i = 0; i < space->axis_count; i++) {
        json_int_t value = json_integer_value(json_object_get(object, space->axes[i].name));
        if (space->axes[i].argument && value > 0 && value < NO_UPPER_BOUND) {
            bounds[i] = value;
            found++;
        }
    }
    return found == json_object_size(object);
}

bool rules_parse(const struct target *target, const char *text, struct rules *rules, struct error *error) {
    json_t *root = json_loads(text, 0, NULL);
    const json_t *policies = json_object_get(root, "policies");
    const json_t *items = json_object_get(root, "rules");
    *rules = (struct rules){.policy_count = json_array_size(policies), .count = json_array_size(items)};
    bool ok = rules->count && rules->count <= MAX_RULES && rules->policy_count <= MAX_RULE_POLICIES;
    for (size_t i = 0; ok && i < rules->policy_count; i++) {
        const char *policy = json_string_value(json_array_get(policies, i));
        ok = policy && policy_parse(target, policy, &rules->policies[i], error);
    }
    for (size_t i = 0; ok && i < rules->count; i++) {
        const json_t *item = json_array_get(items, i);
        struct rule *rule = &rules->items[i];
        *rule = rule_for_everything((size_t)json_integer_value(json_object_get(item, "policy")));
        ok = rule->policy < rules->policy_count &&
             read_bounds(target->space, json_object_get(item, "above"), rule->above) &&
             read_bounds(target->space, json_object_get(item, "up_to"), rule->up_to);
    }
    json_decref(root);
    return ok || FAIL(error, EXIT_BAD_INPUT, "the rules do not suit %s", target->space->path);
}
