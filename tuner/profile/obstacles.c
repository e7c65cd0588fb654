#include "tuner/profile/obstacles.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/space/target.h"

#include <string.h>

bool lacks_value_size(const struct reading *reading) {
    return section_lists(reading->rule, "moves_values", "true") && reading->value &&
           reading_type(reading, reading->item) && !reading_type(reading, reading->value) &&
           !matches_any("*[*]", reading->value);
}

char *obstacle_to_tuning(const struct reading *reading, struct space *space) {
    const char *type = json_member_text(reading->kind, "type");
    const char *offset = json_string_value(json_object_get(reading->kind, "offset"));
    if (json_object_get(reading->rule, "untunable"))
        return xstrdup(json_member_text(reading->rule, "untunable"));
    if (json_object_get(reading->rule, "operators") &&
        !section_lists(reading->rule, "operators", json_member_text(reading->facts, "Operator")))
        return xstrdup("no space has its operator");
    if (!reading->item || (reading->has_values && !reading->value))
        return xstrdup("its iterators hide its types");
    if (lacks_value_size(reading))
        return xstrdup("no kernel's name tells the size of its values");
    if (!space || !reading_type(reading, reading->item) ||
        (reading->has_values && !reading_type(reading, reading->value)) ||
        !target_init(&(struct target){0}, space, type, offset, &(struct error){0}))
        return xstrdup("no space has its type");
    return NULL;
}

/* Also true if the name is absent, or if the rule says itself what is usual for it. */
static bool is_array_of(struct reading *reading, const char *name, const char *cpp) {
    const char *element = reading_element(reading, name);
    const char *usual = arena_keep(&reading->arena, xformat("usual.%s", name));
    return !reading_fact(reading, name) || json_object_get(reading->rule, usual) ||
           (element && (!cpp || strcmp(element, cpp) == 0));
}

static char *unusual_argument(struct reading *reading) {
    const json_t *types = reading->rules->types;
    const bool is_promoted = reading_listed_as(reading, "promoted", reading->item) &&
                             matches_any("sum | product", json_member_text(reading->facts, "Operator"));
    json_setf(reading->facts, "ItemType", "%s", reading->item);
    json_setf(reading->facts, "ValueType", "%s", reading->value ? reading->value : reading->item);
    json_setf(reading->facts, "SumType", "%s", is_promoted ? "int" : reading->item);
    json_setf(reading->facts, "CountType", "%s",
              strcmp(json_member_text(reading->kind, "offset"), "I64") == 0 ? "long" : "int");
    json_t *usual = json_copy(reading->rule);
    json_object_update_missing(usual, json_object_get(types, "calls"));
    const char *name = reading_first_name(reading, usual, "usual.", false);
    const json_t *reasons = json_object_get(types, "unusual");
    char *reason = name ? template_expand(json_member_text(reasons, name), reading->facts, NULL) : NULL;
    json_decref(usual);
    return reason;
}

static char *obstacle_in_hooks(const struct reading *reading, const struct drop_in *drop_in) {
    bool reaches_classes = false;
    if (!drop_in->hook_names)
        return xstrdup("this algorithm needs the ordinary header");
    for (const struct hook *hook = drop_in->hooks; hook < drop_in->hooks + drop_in->hook_count; hook++) {
        reaches_classes |= hook->is_listed && hook->member;
        if (hook->is_listed && reading->names.cccl_version &&
            cccl_version_number(hook->cccl) != reading->names.cccl_version)
            return xformat("its CCCL is not %s", hook->cccl);
    }
    return reading->names.has_policy_chain && !reaches_classes
               ? xstrdup("the call goes through cub::Dispatch*")
               : NULL;
}

char *obstacle_to_drop_in(struct reading *reading, const struct space *space) {
    const char *alike = reading_listed_as(reading, "alike", reading->item) ? reading->item : reading->value;
    const char *output = json_object_get(reading->rule, "value") ? reading->value : reading->item;
    if (json_is_true(json_object_get(reading->kind, "cccl_is_too_old")))
        return xstrdup("its CCCL is too old");
    if (json_object_get(reading->rule, "no_drop_in"))
        return xstrdup(json_member_text(reading->rule, "no_drop_in"));
    char *obstacle = obstacle_in_hooks(reading, &space->drop_in);
    if (obstacle)
        return obstacle;
    if (reading_listed_as(reading, "alike", alike))
        return xformat("%s is only like %s", alike, reading_label(reading, alike));
    if (!is_array_of(reading, "Input", reading->item) || !is_array_of(reading, "Output", output) ||
        (reading->has_values && !(is_array_of(reading, "Values", reading->value) &&
                                  is_array_of(reading, "ValuesOutput", reading->value))))
        return xstrdup("its iterators are not plain arrays of its types");
    return unusual_argument(reading);
}
