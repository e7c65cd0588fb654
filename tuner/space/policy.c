#include "tuner/space/policy.h"

#include "tuner/space/grid_parameter.h"
#include "tuner/space/values.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool policy_equal(const struct policy *a, const struct policy *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static void fill_slots(const struct target *target, const struct policy *policy, int64_t slots[SLOT_COUNT]) {
    memcpy(slots, policy->values, sizeof policy->values);
    target_fill_slots(target, slots);
}

void policy_settle(const struct target *target, struct policy *policy) {
    int64_t slots[SLOT_COUNT];
    fill_slots(target, policy, slots);
    for (size_t i = 0; i < target->space->parameter_count; i++) {
        const struct parameter *parameter = &target->space->parameters[i];
        int64_t holds = 1;
        if (parameter->condition &&
            (expr_evaluate(parameter->condition, slots, &holds) != EXPR_VALUE || !holds))
            slots[i] = INACTIVE;
        else if (parameter->derivation ? expr_evaluate(parameter->derivation, slots, &slots[i]) != EXPR_VALUE
                                       : slots[i] == INACTIVE)
            slots[i] = parameter->start;
        policy->values[i] = slots[i];
    }
}

static const struct formula *first_broken(const struct space *space, const struct policy *policy,
                                          const int64_t *slots, bool of_safety, struct error *error) {
    for (size_t i = 0; i < space->constraints.count; i++) {
        const struct formula *constraint = &space->constraints.items[i];
        if (constraint->is_safety != of_safety)
            continue;
        int64_t holds = 0;
        enum expr_outcome outcome = expr_evaluate(constraint->expr, slots, &holds);
        if (outcome == EXPR_UNDEFINED && error) {
            char *text = policy_text(space, policy);
            error_set(error, EXIT_BAD_INPUT, "%s:%d: '%s' divides by zero or overflows for %s",
                      constraint->path, constraint->line, constraint->name, text);
            free(text);
        }
        if (outcome == EXPR_UNDEFINED || (outcome == EXPR_VALUE && !holds))
            return constraint;
    }
    return NULL;
}

const struct formula *policy_violation(const struct target *target, const struct policy *policy,
                                       struct error *error) {
    int64_t slots[SLOT_COUNT];
    fill_slots(target, policy, slots);
    const struct formula *broken = first_broken(target->space, policy, slots, false, error);
    return broken ? broken : first_broken(target->space, policy, slots, true, error);
}

const struct formula *policy_hazard(const struct target *target, const struct policy *policy) {
    int64_t slots[SLOT_COUNT];
    fill_slots(target, policy, slots);
    return first_broken(target->space, policy, slots, true, NULL);
}

bool policy_check(const struct target *target, const struct policy *policy, struct error *error) {
    int64_t slots[SLOT_COUNT];
    fill_slots(target, policy, slots);
    const struct formula *broken = first_broken(target->space, policy, slots, false, error);
    return !broken || FAIL(error, EXIT_BAD_INPUT, "%s:%d: the policy breaks the constraint %s: %s",
                           broken->path, broken->line, broken->name, broken->text);
}

bool policy_evaluate(const struct target *target, const struct policy *policy, const struct formula *formula,
                     int64_t *value) {
    int64_t slots[SLOT_COUNT];
    fill_slots(target, policy, slots);
    return expr_evaluate(formula->expr, slots, value) == EXPR_VALUE;
}

int64_t policy_shape(const struct target *target, const struct policy *policy, const char *name,
                     int64_t otherwise) {
    const struct formulas *shape = &target->space->shape;
    int64_t value = 0;
    for (size_t i = 0; i < shape->count; i++)
        if (strcmp(shape->items[i].name, name) == 0 &&
            policy_evaluate(target, policy, &shape->items[i], &value) && value > 0)
            return value;
    return otherwise;
}

static bool ends_with_part(const char *full, const char *name) {
    size_t skip = strlen(full) - strlen(name);
    return strlen(full) > strlen(name) && full[skip - 1] == '.' && strcasecmp(full + skip, name) == 0;
}

bool names_parameter(const char *name, const char *full) {
    return strcasecmp(full, name) == 0 || ends_with_part(full, name);
}

/* A shortened name means the one parameter that ends in it, or the one such that is active. */
static bool find_parameter(const struct space *space, const struct policy *policy, const char *name,
                           size_t *found, struct error *error) {
    struct suggestion nearest = {.wrong = name};
    struct text matches = {0};
    size_t count = 0;
    size_t active_count = 0;
    for (size_t i = 0; i < space->parameter_count; i++) {
        const char *full = space->parameters[i].name;
        if (strcasecmp(full, name) == 0) {
            *found = i;
            free(matches.data);
            return true;
        }
        if (ends_with_part(full, name)) {
            text_addf(&matches, "%s%s", count++ ? " or " : "", full);
            *found = active_count ? *found : i;
            active_count += policy->values[i] != INACTIVE;
        }
    }
    for (size_t i = 0; !count && i < space->parameter_count; i++)
        suggest(&nearest, space->parameters[i].name);
    if (!count)
        error_set(error, EXIT_BAD_INPUT, "%s has no parameter '%s'%s", space->name, name, nearest.hint);
    else if (count > 1 && active_count != 1)
        error_set(error, EXIT_BAD_INPUT, "'%s' could be %s", name, matches.data);
    free(matches.data);
    return count == 1 || active_count == 1;
}

/* Sets what the text gives in `given`, whose other entries stay INACTIVE. Names are read against `context`.
 */
static bool read_assignments(const struct target *target, const char *text, const struct policy *context,
                             bool is_stored, struct policy *given, struct error *error) {
    struct space *space = target->space;
    struct strings items = {0};
    struct policy current = *context;
    *given = (struct policy){0};
    if (strcasestr(text, GRID_CONSTANT))
        grid_parameter(space, false);
    for (size_t i = 0; i < space->parameter_count; i++)
        given->values[i] = INACTIVE;
    strings_split(&items, text, ",\n");
    bool ok = true;
    for (size_t i = 0; ok && i < items.count; i++) {
        char *equals = strchr(items.items[i], '=');
        size_t index = 0;
        if (!equals) {
            ok = FAIL(error, EXIT_BAD_INPUT, "expected NAME=VALUE, not '%s'", items.items[i]);
            break;
        }
        *equals = '\0';
        ok = find_parameter(space, &current, trim(items.items[i]), &index, error) &&
             (given->values[index] == INACTIVE ||
              FAIL(error, EXIT_BAD_INPUT, "%s is given twice", space->parameters[index].name)) &&
             parameter_parse_value(space, &space->parameters[index], trim(equals + 1), is_stored,
                                   &given->values[index], error);
        current.values[index] = given->values[index];
        policy_settle(target, &current);
    }
    strings_free(&items);
    return ok;
}

/* A derived parameter that is given stays as given. */
static void settle_with(const struct target *target, const struct policy *given, struct policy *policy) {
    policy_settle(target, policy);
    for (size_t i = 0; i < target->space->parameter_count; i++)
        if (given->values[i] != INACTIVE && policy->values[i] != INACTIVE)
            policy->values[i] = given->values[i];
}

bool policy_amend(const struct target *target, const char *text, struct policy *policy, struct error *error) {
    const struct space *space = target->space;
    struct policy given;
    if (!read_assignments(target, text, policy, false, &given, error))
        return false;
    for (size_t i = 0; i < space->parameter_count; i++)
        if (given.values[i] != INACTIVE)
            policy->values[i] = given.values[i];
    settle_with(target, &given, policy);
    for (size_t i = 0; i < space->parameter_count; i++)
        if (given.values[i] != INACTIVE && policy->values[i] == INACTIVE)
            return FAIL(error, EXIT_BAD_INPUT, "%s exists only if %s", space->parameters[i].name,
                        space->parameters[i].condition_text);
    return true;
}

bool policy_parse(const struct target *target, const char *text, struct policy *policy, struct error *error) {
    struct policy given;
    if (!read_assignments(target, text, &(struct policy){0}, true, &given, error))
        return false;
    *policy = given;
    settle_with(target, &given, policy);
    for (size_t i = 0; i < field_count(target->space); i++)
        if (given.values[i] == INACTIVE && policy->values[i] != INACTIVE)
            return FAIL(error, EXIT_BAD_INPUT, "the policy lacks %s", target->space->parameters[i].name);
    return true;
}

char *policy_text(const struct space *space, const struct policy *policy) {
    struct text text = {0};
    for (size_t i = 0; i < space->parameter_count; i++) {
        if (policy->values[i] == INACTIVE || (i == field_count(space) && policy->values[i] == GRID_SHIPPED))
            continue;
        text_separate(&text, ",");
        text_addf(&text, "%s=", space->parameters[i].name);
        parameter_add_value_text(space, &space->parameters[i], policy->values[i], &text);
    }
    return text_take(&text);
}
