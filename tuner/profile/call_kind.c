#include "tuner/profile/call_kind.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/compile/toolchain.h"
#include "tuner/profile/obstacles.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char no_value[] = "cub::NullType";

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
    const char *choices[] = {reading_fact(reading, type), reading_element(reading, input),
                             reading_fact(reading, accumulator), reading_element(reading, output)};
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
    const char *operation = reading_listed_as(reading, "operators", reading_fact(reading, "Op"));
    const struct type *item = reading_type(reading, reading->item);
    const struct type *output = reading_type(reading, reading_element(reading, "Output"));
    if (reading_fact(reading, "Op"))
        json_setf(reading->facts, "Operator", "%s", operation ? operation : "own");
    if (reading_fact(reading, "Offsets"))
        json_setf(reading->facts, "OffsetKind", "%s",
                  reading_element(reading, "Offsets") ? "array" : "iterator");
    if (!item)
        return;
    json_setf(reading->facts, "Type", "%s", item->name);
    if (reading_fact(reading, "EndBit"))
        json_setf(reading->facts, "Bits", "%s",
                  number_fact(reading, "EndBit") - number_fact(reading, "BeginBit") == 8 * item->size
                      ? "all"
                      : "some");
    if (output && reading_element(reading, "Input") && output->size > item->size)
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
    return arena_keep(&reading->arena, match_placeholder(forms, reading_fact(reading, holder)));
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

static const struct type *offset_type(struct reading *reading) {
    if (reading_first_name(reading, reading->rule, "wide.", true))
        return reading_type(reading, "long");
    return reading_type(reading, reading_fact(reading, "Offset") ? reading_fact(reading, "Offset")
                                                                 : reading_element(reading, "Offsets"));
}

static void describe_types(struct reading *reading) {
    const struct type *offset = offset_type(reading);
    if (reading->item)
        json_setf(reading->kind, "type", "%s%s%s", reading_label(reading, reading->item),
                  reading->has_values ? "/" : "",
                  reading->has_values ? reading_label(reading, reading->value) : "");
    if (offset)
        json_setf(reading->kind, "offset", "%s", offset->size > 4 ? "I64" : "I32");
    if (reading_fact(reading, "Op"))
        json_setf(
            reading->kind, "operator", "%s",
            reading_fact(reading, strcmp(reading_fact(reading, "Operator"), "own") == 0 ? "Op" : "Operator"));
    if (reading_fact(reading, "Descending"))
        json_setf(reading->kind, "order", "%s",
                  *reading_fact(reading, "Descending") == '1' ? "descending" : "ascending");
    if (reading_fact(reading, "BeginBit") && reading_fact(reading, "EndBit"))
        json_setf(reading->kind, "bits", "%s:%s", reading_fact(reading, "BeginBit"),
                  reading_fact(reading, "EndBit"));
}

/* The values that the call has on those of the space's axes that are no sizes. */
static void describe_axes(struct reading *reading, const struct space *space) {
    const long long bits = number_fact(reading, "EndBit") - number_fact(reading, "BeginBit");
    json_t *known = json_pack("{s:O*, s:s*}", "order", json_object_get(reading->kind, "order"), "offset_kind",
                              reading_fact(reading, "OffsetKind"));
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
    if (space && lacks_value_size(reading)) {
        describe_axes(reading, space);
        json_setf(reading->kind, "key_of_struct", "%s", reading_label(reading, reading->item));
    }
    if (json_object_get(reading->rule, "own") && reading->item && reading_fact(reading, "Op"))
        json_object_set_new(reading->kind, "stub",
                            json_pack("{s:O, s:o, s:o, s:b}", "family", json_object_get(reading->rule, "own"),
                                      "item", json_text(reading->item), "operator",
                                      json_text(reading_fact(reading, "Op")), "is_built_in",
                                      reading_listed_as(reading, "types", reading->item) != NULL));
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
