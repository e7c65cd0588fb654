#include "tuner/profile/call_kind.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/compile/toolchain.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char no_value[] = "cub::NullType";

struct reading {
    const struct call_rules *rules;
    struct arena arena;
    json_t *facts;
    json_t *rule;
    json_t *kind;
    struct kernel_name names; /* What any of its kernels' names tells. It owns nothing. */
    const char *item;         /* In C++; null if it can't be read. */
    const char *value;        /* Likewise, and null for keys alone. */
    bool has_values;
};

static const char *fact(const struct reading *reading, const char *name) {
    return json_string_value(json_object_get(reading->facts, name));
}

/* The key in a section of types.ini under which the C++ type is listed, or null. */
static const char *listed_as(const struct reading *reading, const char *section, const char *cpp) {
    const char *key = NULL;
    json_t *patterns = NULL;
    json_object_foreach(json_object_get(reading->rules->types, section), key, patterns) {
        if (cpp && matches_any(json_string_value(patterns), cpp))
            return key;
    }
    return NULL;
}

static const struct type *built_in(const struct reading *reading, const char *cpp) {
    const char *name = listed_as(reading, "types", cpp);
    name = name ? name : listed_as(reading, "alike", cpp);
    return name ? type_find(name, &(struct error){0}) : NULL;
}

static const char *element_of(struct reading *reading, const char *name) {
    const char *forms = json_member_text(json_object_get(reading->rules->types, "arrays"), "forms");
    return arena_keep(&reading->arena, match_placeholder(forms, fact(reading, name)));
}

static void gather_facts(struct reading *reading, const struct call *call) {
    const char *key = NULL;
    json_t *number = NULL;
    for (size_t i = 0; i < call->count; i++) {
        const struct kernel_name *name = &call->kernels[i]->name;
        json_object_update_missing(reading->facts, call->kernels[i]->facts);
        reading->names.cccl_version = name->cccl_version ? name->cccl_version : reading->names.cccl_version;
        reading->names.has_policy_chain |= name->has_policy_chain;
        reading->names.has_selector |= name->has_selector;
        reading->names.is_tuned |= name->is_tuned;
    }
    json_object_foreach(call->numbers, key, number) {
        if (isupper((unsigned char)*key))
            json_setf(reading->facts, key, "%lld", json_integer_value(number));
    }
}

static const char *first_readable(struct reading *reading, const char *type, const char *input,
                                  const char *accumulator, const char *output) {
    const char *choices[] = {fact(reading, type), element_of(reading, input), fact(reading, accumulator),
                             element_of(reading, output)};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (choices[i])
            return choices[i];
    return NULL;
}

static long long number_fact(const struct reading *reading, const char *name) {
    return strtoll(json_member_text(reading->facts, name), NULL, 10);
}

static void derive_facts(struct reading *reading) {
    reading->item = first_readable(reading, "Item", "Input", "Accumulator", "Output");
    const char *operation = listed_as(reading, "operators", fact(reading, "Op"));
    const struct type *item = built_in(reading, reading->item);
    const struct type *output = built_in(reading, element_of(reading, "Output"));
    if (fact(reading, "Op"))
        json_setf(reading->facts, "Operator", "%s", operation ? operation : "own");
    if (fact(reading, "Offsets"))
        json_setf(reading->facts, "OffsetKind", "%s", element_of(reading, "Offsets") ? "array" : "iterator");
    if (!item)
        return;
    json_setf(reading->facts, "Type", "%s", item->name);
    if (fact(reading, "EndBit"))
        json_setf(reading->facts, "Bits", "%s",
                  number_fact(reading, "EndBit") - number_fact(reading, "BeginBit") == 8 * item->size
                      ? "all"
                      : "some");
    if (output && element_of(reading, "Input") && output->size > item->size)
        json_setf(reading->facts, "Widens", "1");
}

static json_t *find_rule(const struct reading *reading, const struct call *call) {
    for (size_t i = 0; i < json_array_size(reading->rules->calls); i++) {
        json_t *rule = json_array_get(reading->rules->calls, i);
        for (size_t j = 0; j < call->count; j++)
            if (section_lists(rule, "kernels", call->kernels[j]->name.identifier) &&
                section_admits(rule, reading->facts))
                return rule;
    }
    return NULL;
}

/* By the rule's `item` or `value`. */
static const char *type_within(struct reading *reading, const char *key) {
    const char *forms = json_member_text(reading->rule, key);
    const char *holder = arena_keep(&reading->arena, xformat("%.*s", (int)strcspn(forms, " |"), forms));
    return arena_keep(&reading->arena, match_placeholder(forms, fact(reading, holder)));
}

static void read_types(struct reading *reading) {
    if (json_object_get(reading->rule, "item"))
        reading->item = type_within(reading, "item");
    const char *value = json_object_get(reading->rule, "value")
                            ? type_within(reading, "value")
                            : first_readable(reading, "Value", "Values", "ValueAccumulator", "ValuesOutput");
    reading->has_values = json_object_get(reading->rule, "pairs") && !(value && strcmp(value, no_value) == 0);
    reading->value = reading->has_values ? value : NULL;
}

static const char *type_label(const struct reading *reading, const char *cpp) {
    return built_in(reading, cpp) ? built_in(reading, cpp)->name : cpp ? cpp : "unknown";
}

/* Of the section's keys that are the prefix and a fact's name, the first whose patterns match that fact, or
 * don't. Any array is matched as a pointer. */
static const char *first_name(struct reading *reading, json_t *section, const char *prefix, bool matches) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(section, key, value) {
        const char *name = starts_with(key, prefix) ? key + strlen(prefix) : NULL;
        if (!name || !fact(reading, name))
            continue;
        const char *element = element_of(reading, name);
        const char *text =
            element ? arena_keep(&reading->arena, xformat("%s*", element)) : fact(reading, name);
        char *patterns = template_expand(json_string_value(value), reading->facts, NULL);
        if (matches_any(arena_keep(&reading->arena, patterns), text) == matches)
            return name;
    }
    return NULL;
}

static const struct type *offset_type(struct reading *reading) {
    if (first_name(reading, reading->rule, "wide.", true))
        return built_in(reading, "long");
    return built_in(reading,
                    fact(reading, "Offset") ? fact(reading, "Offset") : element_of(reading, "Offsets"));
}

static void describe_types(struct reading *reading) {
    const struct type *offset = offset_type(reading);
    if (reading->item)
        json_setf(reading->kind, "type", "%s%s%s", type_label(reading, reading->item),
                  reading->has_values ? "/" : "",
                  reading->has_values ? type_label(reading, reading->value) : "");
    if (offset)
        json_setf(reading->kind, "offset", "%s", offset->size > 4 ? "I64" : "I32");
    if (fact(reading, "Op"))
        json_setf(reading->kind, "operator", "%s",
                  fact(reading, strcmp(fact(reading, "Operator"), "own") == 0 ? "Op" : "Operator"));
    if (fact(reading, "Descending"))
        json_setf(reading->kind, "order", "%s",
                  *fact(reading, "Descending") == '1' ? "descending" : "ascending");
    if (fact(reading, "BeginBit") && fact(reading, "EndBit"))
        json_setf(reading->kind, "bits", "%s:%s", fact(reading, "BeginBit"), fact(reading, "EndBit"));
}

/* The values that the call has on those of the space's axes that are no sizes. */
static void describe_axes(struct reading *reading, const struct space *space) {
    const long long bits = number_fact(reading, "EndBit") - number_fact(reading, "BeginBit");
    json_t *known = json_pack("{s:O*, s:s*}", "order", json_object_get(reading->kind, "order"), "offset_kind",
                              fact(reading, "OffsetKind"));
    json_t *axes = json_object();
    if (bits > 0) {
        json_setf(known, "bits", "%lld", bits);
        json_setf(known, "bit_end", "%s", number_fact(reading, "BeginBit") ? "high" : "low");
    }
    for (const struct axis *axis = space->axes; axis < space->axes + space->axis_count; axis++)
        if (json_object_get(known, axis->name))
            json_object_set(axes, axis->name, json_object_get(known, axis->name));
    if (json_object_size(axes))
        json_object_set(reading->kind, "axes", axes);
    json_decref(axes);
    json_decref(known);
}

static void describe_version(struct reading *reading) {
    const long version = reading->names.cccl_version;
    const bool is_old =
        version ? version < OLDEST_CCCL : reading->names.has_policy_chain && !reading->names.has_selector;
    if (version)
        json_setf(reading->kind, "cccl", "%ld.%ld.%ld", version / 1000000, version / 1000 % 1000,
                  version % 1000);
    json_object_set_new(reading->kind, "cccl_is_too_old", json_boolean(is_old));
    json_object_set_new(reading->kind, "tuned", json_boolean(reading->names.is_tuned));
}

/* Null if the call is one of the space's targets. */
static char *obstacle_to_tuning(const struct reading *reading, struct space *space) {
    const char *type = json_member_text(reading->kind, "type");
    const char *offset = json_string_value(json_object_get(reading->kind, "offset"));
    if (json_object_get(reading->rule, "untunable"))
        return xstrdup(json_member_text(reading->rule, "untunable"));
    if (json_object_get(reading->rule, "operators") &&
        !section_lists(reading->rule, "operators", json_member_text(reading->facts, "Operator")))
        return xstrdup("no space has its operator");
    if (!reading->item || (reading->has_values && !reading->value))
        return xstrdup("its iterators hide its types");
    if (!space || !built_in(reading, reading->item) ||
        (reading->has_values && !built_in(reading, reading->value)) ||
        !target_init(&(struct target){0}, space, type, offset, &(struct error){0}))
        return xstrdup("no space has its type");
    return NULL;
}

/* Also true if the name is absent, or if the rule says itself what is usual for it. */
static bool is_array_of(struct reading *reading, const char *name, const char *cpp) {
    const char *element = element_of(reading, name);
    const char *usual = arena_keep(&reading->arena, xformat("usual.%s", name));
    return !fact(reading, name) || json_object_get(reading->rule, usual) ||
           (element && (!cpp || strcmp(element, cpp) == 0));
}

static char *unusual_argument(struct reading *reading) {
    const json_t *types = reading->rules->types;
    const bool is_promoted = listed_as(reading, "promoted", reading->item) &&
                             matches_any("sum | product", json_member_text(reading->facts, "Operator"));
    json_setf(reading->facts, "ItemType", "%s", reading->item);
    json_setf(reading->facts, "ValueType", "%s", reading->value ? reading->value : reading->item);
    json_setf(reading->facts, "SumType", "%s", is_promoted ? "int" : reading->item);
    json_setf(reading->facts, "CountType", "%s",
              strcmp(json_member_text(reading->kind, "offset"), "I64") == 0 ? "long" : "int");
    json_t *usual = json_copy(reading->rule);
    json_object_update_missing(usual, json_object_get(types, "calls"));
    const char *name = first_name(reading, usual, "usual.", false);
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

/* Null if a drop-in header gives the call what is tuned, as far as its kernels tell. */
static char *obstacle_to_drop_in(struct reading *reading, const struct space *space) {
    const char *alike = listed_as(reading, "alike", reading->item) ? reading->item : reading->value;
    const char *output = json_object_get(reading->rule, "value") ? reading->value : reading->item;
    if (json_is_true(json_object_get(reading->kind, "cccl_is_too_old")))
        return xstrdup("its CCCL is too old");
    if (json_object_get(reading->rule, "no_drop_in"))
        return xstrdup(json_member_text(reading->rule, "no_drop_in"));
    char *obstacle = obstacle_in_hooks(reading, &space->drop_in);
    if (obstacle)
        return obstacle;
    if (listed_as(reading, "alike", alike))
        return xformat("%s is only like %s", alike, type_label(reading, alike));
    if (!is_array_of(reading, "Input", reading->item) || !is_array_of(reading, "Output", output) ||
        (reading->has_values && !(is_array_of(reading, "Values", reading->value) &&
                                  is_array_of(reading, "ValuesOutput", reading->value))))
        return xstrdup("its iterators are not plain arrays of its types");
    return unusual_argument(reading);
}

static void judge(struct reading *reading, struct space_finder spaces) {
    const char *algorithm = json_member_text(reading->rule, reading->has_values ? "pairs" : "name");
    struct space *space = json_object_get(reading->rule, "untunable")
                              ? NULL
                              : spaces.find(spaces.state, algorithm, &(struct error){0});
    json_setf(reading->kind, "algorithm", "%s", algorithm);
    describe_types(reading);
    char *obstacle = obstacle_to_tuning(reading, space);
    if (!obstacle && space) {
        describe_axes(reading, space);
        obstacle = obstacle_to_drop_in(reading, space);
        if (obstacle)
            json_set_owned(reading->kind, "no_drop_in", obstacle);
        return;
    }
    json_set_owned(reading->kind, "untunable", obstacle);
    if (json_object_get(reading->rule, "own") && reading->item && fact(reading, "Op"))
        json_object_set_new(reading->kind, "stub",
                            json_pack("{s:O, s:o, s:o, s:b}", "family", json_object_get(reading->rule, "own"),
                                      "item", json_text(reading->item), "operator",
                                      json_text(fact(reading, "Op")), "is_built_in",
                                      listed_as(reading, "types", reading->item) != NULL));
}

json_t *call_kind(const struct call *call, const struct call_rules *rules, struct space_finder spaces,
                  struct strings *sizes) {
    struct reading reading = {.rules = rules, .facts = json_object(), .kind = json_object()};
    const struct kernel *strange = NULL;
    for (size_t i = call->count; i-- > 0;)
        strange = call->kernels[i]->is_understood ? strange : call->kernels[i];
    gather_facts(&reading, call);
    derive_facts(&reading);
    reading.rule = strange ? NULL : find_rule(&reading, call);
    json_setf(reading.kind, "algorithm", "%s",
              (strange ? strange : call->kernels[call->count - 1])->name.identifier);
    describe_version(&reading);
    if (reading.rule) {
        read_types(&reading);
        judge(&reading, spaces);
        strings_split(sizes, json_member_text(reading.rule, "sizes"), ",");
    } else {
        json_setf(reading.kind, "untunable", "%s",
                  strange ? "cubtune does not know this kernel, or this CCCL's form of it"
                          : "only a part of the call was recorded");
    }
    json_object_update(reading.kind, (json_t *)call->gpu);
    json_decref(reading.facts);
    arena_free(&reading.arena);
    return reading.kind;
}
