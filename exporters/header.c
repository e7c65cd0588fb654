#include "exporters/header.h"

#include "exporters/cpp_lines.h"
#include "exporters/evidence_claims.h"
#include "exporters/guard_claims.h"
#include "exporters/header_index.h"
#include "exporters/overloads.h"
#include "exporters/policy_probe.h"
#include "exporters/special_calls.h"
#include "exporters/verdict.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/space/policy_cpp.h"
#include "tuner/space/variant_name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { COMMENT_WIDTH = 100 };

/* Appends the sentence to the array under `key`, wrapped. Takes it over. */
static void add_comment(json_t *object, const char *key, char *sentence) {
    for (const char *rest = sentence; *rest;) {
        size_t length = strlen(rest);
        const char *space = length > COMMENT_WIDTH ? memrchr(rest, ' ', COMMENT_WIDTH) : NULL;
        if (length > COMMENT_WIDTH)
            length = space && space > rest ? (size_t)(space - rest) : strcspn(rest + 1, " ") + 1;
        json_setf(json_add_item(object, key), "line", "%.*s", (int)length, rest);
        rest += length + (rest[length] == ' ');
    }
    free(sentence);
}

static void add_evidence(json_t *object, const char *key, const struct choice *choice,
                         const struct confirmed_result *result) {
    if (choice->target.arch != choice->study.arch)
        add_comment(
            object, key,
            xformat(
                "UNMEASURED on sm_%d: carried over from sm_%lld, and only checked to compile and fit. The "
                "figures are for sm_%lld.",
                choice->target.arch, (long long)choice->study.arch, (long long)choice->study.arch));
    add_comment(object, key, describe_result(choice, result));
    struct strings claims = {0};
    guard_claims(choice, result, &claims);
    evidence_claims(choice, result, &claims);
    for (size_t i = 0; i < claims.count; i++)
        add_comment(object, key, xstrdup(claims.items[i]));
    strings_free(&claims);
    char *disturbance = describe_disturbance(result);
    if (disturbance)
        add_comment(object, key, disturbance);
    if (choice_reason(choice, result))
        add_comment(object, key, xformat("Loss accepted: %s", choice_reason(choice, result)));
}

static json_t *add_algorithm(json_t *root, const struct space *space) {
    struct error ignored = {0};
    json_t *algorithm = json_add_item(root, "algorithms");
    json_setf(algorithm, "name", "%s", space->name);
    json_setf(algorithm, "algorithm", "%s", space->name); /* Where "name" is the function's. */
    json_setf(algorithm, "summary", "%s", space->summary);
    json_setf(algorithm, "policy_type", "%s", space->policy_type);
    policy_probe_declare(algorithm, space);
    json_setf(algorithm, "usual_offset", "%s", type_find(space->offsets.items[0], &ignored)->cpp);
    json_object_update_new(algorithm,
                           json_pack("{s:o, s:o, s:b, s:b}", "conversion", json_text(space->conversion),
                                     "requirement", json_text(space->requirement), "has_kept",
                                     space->kept_count > 0, "pairs", space->types.items[0].value != NULL));
    json_append_text(root, "headers", space->header);
    json_object_set_new(algorithm, "overloads", overload_values(space));
    special_calls_declare(algorithm, space);
    if (space->two_phase == TWO_PHASE)
        json_object_set_new(root, "uses_storage", json_true());
    return algorithm;
}

static json_t *add_target(json_t *algorithm, const struct target *target) {
    json_t *values = json_add_item(algorithm, "targets");
    json_object_update_new(values, json_pack("{s:o, s:s, s:i, s:i, s:i, s:i}", "item",
                                             json_text(target->type->cpp), "offset", target->offset->cpp,
                                             "offset_size", target->offset->size, "arch", target->arch,
                                             "major", target->arch / 10, "minor", target->arch % 10));
    if (target->type->value)
        json_setf(values, "value", "%s", target->type->value->cpp);
    json_setf(values, "title", "%s items, %s offsets, sm_%d", target->type->name, target->offset->name,
              target->arch);
    return values;
}

static char *policy_struct_name(const struct target *target, size_t number) {
    char *name = xformat("%s_%s_%s_sm%d_%zu", target->space->name, target->type->name, target->offset->name,
                         target->arch, number + 1);
    for (char *c = name; *c; c++)
        *c = (char)(*c == '/' ? '_' : tolower((unsigned char)*c));
    return name;
}

/* Sets "unless" to the C++ condition of the builds in which the policy loses, if there are any. */
static void add_losing_builds(json_t *root, json_t *values, const struct other_build *builds, size_t policy) {
    static const char *const conditions[OTHER_BUILDS] = {"detail::is_relocatable", "detail::is_from_ptx"};
    static const char *const keys[OTHER_BUILDS] = {"loses_relocatable", "loses_from_ptx"};
    struct text condition = {0};
    for (size_t i = 0; builds && i < OTHER_BUILDS; i++) {
        if (builds[i].losers >> policy & 1U) {
            text_separate(&condition, " || ");
            text_add(&condition, conditions[i]);
            json_object_set_new(root, keys[i], json_true());
            json_object_set_new(root, "knows_builds", json_true());
        }
    }
    json_set_owned(values, "unless", text_take(&condition));
}

/* `builds` may be null. */
static void add_rules(json_t *root, json_t *algorithm, json_t *values, const struct target *target,
                      const struct rules *rules, const struct other_build *builds) {
    const struct space *space = target->space;
    json_object_set_new(values, "dispatches", json_true());
    json_object_set_new(algorithm, "has_rules", json_true());
    for (size_t i = 0; i < rules->policy_count; i++) {
        json_t *policy = json_add_item(values, "policies");
        json_set_owned(policy, "struct", policy_struct_name(target, i));
        json_set_owned(policy, "variant", policy_variant_name(target, &rules->policies[i]));
        json_set_owned(policy, "initializer",
                       policy_initializer_through(space, &rules->policies[i], POLICY_ALIAS, 6));
        policy_probe_add(algorithm, space, &rules->policies[i]);
    }
    for (size_t axis = 0; axis < space->axis_count; axis++) {
        bool is_used = false;
        for (size_t i = 0; i < rules->count; i++)
            is_used |= rules->items[i].above[axis] || rules->items[i].up_to[axis] != NO_UPPER_BOUND;
        if (is_used)
            json_append_once(algorithm, "axes",
                             json_pack("{s:s, s:o}", "axis", space->axes[axis].name, "argument",
                                       json_text(space->axes[axis].argument)));
    }
    for (size_t i = 0; i < rules->count; i++) {
        json_t *rule = json_add_item(values, "rules");
        json_set_owned(rule, "condition", rule_condition(space, &rules->items[i], true));
        json_set_owned(rule, "struct", policy_struct_name(target, rules->items[i].policy));
        add_losing_builds(root, rule, builds, rules->items[i].policy);
    }
}

static void add_version(json_t *root, const char *version) {
    long parts[3] = {0};
    char *end = NULL;
    for (size_t i = 0; i < COUNT_OF(parts); i++, version = end + (*end == '.'))
        parts[i] = labs(strtol(version, &end, 10) % 1000);
    json_t *entry = json_pack("{s:i}", "number", (int)(parts[0] * 1000000 + parts[1] * 1000 + parts[2]));
    json_setf(entry, "version", "%ld.%ld.%ld", parts[0], parts[1], parts[2]);
    json_t *versions = json_object_get(root, "versions");
    for (size_t i = 0; entry && i < json_array_size(versions); i++) {
        if (json_equal(json_array_get(versions, i), entry)) {
            json_decref(entry);
            return;
        }
    }
    json_array_append_new(versions, entry);
}

static void add_choice(json_t *root, json_t *algorithm, const struct choice *choice) {
    json_t *values = add_target(algorithm, &choice->target);
    const struct space *space = choice->target.space;
    for (const struct type *type = choice->target.type; type; type = type->value)
        if (type->header)
            json_append_text(root, "type_headers", type->header);
    if (space->own_header)
        json_append_text(root, "own_headers", strrchr(space->own_header, '/') + 1);
    const struct confirmed_result *function = choice_exported(choice);
    if (choice->policy) {
        json_t *plain = json_object();
        json_set_owned(
            plain, "initializer",
            policy_initializer_through(space, &choice->policy->rules.policies[0], POLICY_ALIAS, 8));
        policy_probe_add(algorithm, space, &choice->policy->rules.policies[0]);
        json_set_owned(plain, "variant",
                       policy_variant_name(&choice->target, &choice->policy->rules.policies[0]));
        add_evidence(plain, "evidence", choice, choice->policy);
        add_losing_builds(root, plain, choice->policy->guarding.builds, 0);
        if (*json_member_text(plain, "unless"))
            json_object_set_new(algorithm, "differs_by_build", json_true());
        json_object_set_new(values, "plain", plain);
    }
    if (!function)
        return;
    add_version(root, choice->study.cccl_version);
    if (choice->study.origin == ORIGIN_REPLAYED)
        json_object_set_new(root, "replayed", json_true());
    if (!choice->target.space->function.name)
        return;
    add_rules(root, algorithm, values, &choice->target, &function->rules, function->guarding.builds);
    special_calls_add_target(algorithm, values, choice);
    if (choice->function)
        add_evidence(values, "function_evidence", choice, choice->function);
    else
        add_comment(values, "function_evidence",
                    xformat("No rules are confirmed; this is the policy of %s.", choice->target.space->name));
}

bool header_add_policies(json_t *root, struct error *error) {
    const json_t *algorithms = json_object_get(root, "algorithms");
    for (size_t i = 0; i < json_array_size(algorithms); i++) {
        json_t *algorithm = json_array_get(algorithms, i);
        char *text = template_render("exporters/templates/policies.cuh.in", algorithm, escape_comment, error);
        if (!text)
            return false;
        json_setf(algorithm, "policies_text", "%s", trim(text));
        free(text);
    }
    return true;
}

char *header_render(const char *template_path, json_t *root, struct error *error) {
    char *probes = template_render("exporters/templates/probes.cuh.in", root, NULL, error);
    if (probes)
        json_setf(root, "probes_text", "%s", trim(probes));
    char *text = probes ? template_render(template_path, root, escape_comment, error) : NULL;
    char *fitted = text ? cpp_fitted(text) : NULL;
    free(text);
    free(probes);
    return fitted;
}

static char *render(json_t *root, struct error *error) {
    char *text = header_add_policies(root, error)
                     ? header_render("exporters/templates/header.cuh.in", root, error)
                     : NULL;
    json_decref(root);
    return text;
}

struct spaces {
    const struct space **items;
    size_t count;
};

/* Returns whether it is new. */
static bool add_space(struct spaces *spaces, const struct space *space, struct error *error) {
    for (size_t i = 0; i < spaces->count; i++) {
        const struct space *other = spaces->items[i];
        if (other == space)
            return false;
        if (space->function.name && other->function.name &&
            strcmp(other->function.name, space->function.name) == 0)
            return FAIL(error, EXIT_BAD_INPUT,
                        "%s and %s both name their function %s; give one another under [function]",
                        other->path, space->path, space->function.name);
    }
    *APPEND(spaces->items, spaces->count) = space;
    return true;
}

json_t *header_values(const struct choice *const *choices, size_t count) {
    json_t *root = json_pack("{s:[]}", "versions");
    json_t *algorithm = NULL;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || choices[i]->target.space != choices[i - 1]->target.space)
            algorithm = add_algorithm(root, choices[i]->target.space);
        add_choice(root, algorithm, choices[i]);
    }
    json_object_set_new(root, "index", header_index(choices, count));
    return root;
}

char *header_text_for_spaces(const struct choice *const *choices, size_t count,
                             const struct space *const *spaces, size_t space_count, struct error *error) {
    struct spaces offered = {0};
    json_t *root = header_values(choices, count);
    for (size_t i = 0; i < count && !error->status; i++)
        add_space(&offered, choices[i]->target.space, error);
    for (size_t i = 0; i < space_count && !error->status; i++) {
        if (add_space(&offered, spaces[i], error)) {
            add_algorithm(root, spaces[i]);
            json_append_text(root, "untuned", spaces[i]->name);
            json_object_set_new(root, "has_untuned", json_true());
        }
    }
    free(offered.items);
    if (!error->status)
        return render(root, error);
    json_decref(root);
    return NULL;
}

char *header_text(const struct choice *const *choices, size_t count, struct error *error) {
    return header_text_for_spaces(choices, count, NULL, 0, error);
}

char *header_for_rules(const struct target *target, const struct rules *rules, struct error *error) {
    json_t *root = json_object();
    json_t *algorithm = add_algorithm(root, target->space);
    json_t *values = add_target(algorithm, target);
    add_rules(root, algorithm, values, target, rules, NULL);
    return render(root, error);
}
