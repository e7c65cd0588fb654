#include "tuner/profile/call.h"

#include "tuner/base/alloc.h"

#include <stdlib.h>
#include <string.h>

static json_int_t number(const json_t *numbers, const char *name) {
    return json_integer_value(json_object_get(numbers, name));
}

/* No real count comes near the limit, and sums of those below it can't overflow. */
static json_t *numbers_of(const struct launch *launch) {
    const uint64_t limit = UINT64_C(1) << 56;
    const struct strings *names = &launch->kernel->parameters;
    json_t *numbers = json_object();
    for (size_t i = 0; i < launch->argument_count; i++) {
        const char *name =
            launch->arguments[i].index < names->count ? names->items[launch->arguments[i].index] : "_";
        size_t length = strcspn(name, ":");
        uint64_t value = launch->arguments[i].value & (name[length] ? UINT32_MAX : UINT64_MAX);
        json_int_t earlier = json_integer_value(json_object_getn(numbers, name, length));
        if (strcmp(name, "_") != 0 && value < limit)
            json_object_setn_new(numbers, name, length, json_integer(earlier + (json_int_t)value));
    }
    if (launch->kernel->blocks && launch->blocks < limit)
        json_object_set_new(numbers, launch->kernel->blocks, json_integer((json_int_t)launch->blocks));
    return numbers;
}

bool call_takes(const struct call *call, const struct launch *launch) {
    const struct kernel *last = call->kernels[call->count - 1];
    if (call->has_parts)
        return call->gpu == launch->gpu &&
               strcmp(launch->kernel->name.identifier, last->name.identifier) == 0;
    if (last->ends || call->gpu != launch->gpu ||
        !strings_contain(&launch->kernel->follows, last->name.identifier))
        return false;
    json_t *numbers = numbers_of(launch);
    bool is_next =
        !json_object_get(numbers, "PassBit") || number(numbers, "PassBit") == number(call->numbers, "EndBit");
    json_decref(numbers);
    return is_next;
}

void call_add(struct call *call, const struct launch *launch) {
    json_t *numbers = numbers_of(launch);
    *APPEND(call->kernels, call->count) = launch->kernel;
    call->gpu = launch->gpu;
    call->numbers = call->numbers ? call->numbers : json_object();
    const char *split = launch->kernel->split;
    call->has_parts = split && number(numbers, "Split") > 0;
    if (call->has_parts && json_object_get(numbers, split))
        json_object_set_new(numbers, split, json_integer(number(numbers, split) / number(numbers, "Split")));
    json_object_del(numbers, "Split");
    if (json_object_get(numbers, "PassBit")) {
        json_object_set(numbers, "BeginBit", json_object_get(numbers, "PassBit"));
        json_object_set_new(call->numbers, "EndBit",
                            json_integer(number(numbers, "PassBit") + number(numbers, "PassWidth")));
        json_object_del(numbers, "PassBit");
        json_object_del(numbers, "PassWidth");
    }
    json_object_update_missing_new(call->numbers, numbers);
}

void call_free(struct call *call) {
    free(call->kernels);
    json_decref(call->numbers);
}
