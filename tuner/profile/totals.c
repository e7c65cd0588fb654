#include "tuner/profile/totals.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/profile/call_kind.h"
#include "tuner/profile/profile.h"
#include "tuner/profile/size_groups.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct kind_total {
    json_t *kind;
    struct strings sizes; /* AXIS or AXIS=NAME. */
    struct size_groups groups;
};

static char *signature_of(const struct call *call) {
    struct text signature = {0};
    const char *key = NULL;
    json_t *number = NULL;
    text_addf(&signature, "%p", (const void *)call->gpu);
    for (size_t i = 0; i < call->count; i++) {
        size_t first = 0;
        while (call->kernels[first] != call->kernels[i])
            first++;
        if (first == i)
            text_addf(&signature, " %p", (const void *)call->kernels[i]);
    }
    json_object_foreach(call->numbers, key, number) {
        if (isupper((unsigned char)*key))
            text_addf(&signature, " %s=%lld", key, json_integer_value(number));
    }
    return text_take(&signature);
}

/* Small and large inputs take different kernels, and are one kind. */
static size_t find_kind(struct totals *totals, const struct call *call) {
    struct strings sizes = {0};
    json_t *kind = call_kind(call, totals->rules, totals->spaces, &sizes);
    for (size_t i = 0; i < totals->kind_count; i++)
        if (json_equal(totals->kinds[i]->kind, kind)) {
            json_decref(kind);
            strings_free(&sizes);
            return i;
        }
    struct kind_total *total = *APPEND(totals->kinds, totals->kind_count) = xcalloc(1, sizeof *total);
    total->kind = kind;
    total->sizes = sizes;
    return totals->kind_count - 1;
}

void totals_add(struct totals *totals, const struct call *call, double seconds, bool knows_sizes) {
    char *signature = signature_of(call);
    totals->known_calls = totals->known_calls ? totals->known_calls : json_object();
    if (!json_object_get(totals->known_calls, signature))
        json_object_set_new(totals->known_calls, signature,
                            json_integer((json_int_t)find_kind(totals, call)));
    struct kind_total *total =
        totals->kinds[json_integer_value(json_object_get(totals->known_calls, signature))];
    struct size_group group = {
        .count = 1, .timed_count = !isnan(seconds), .seconds = isnan(seconds) ? 0 : seconds};
    for (size_t i = 0; i < total->sizes.count && i < MAX_SIZES; i++) {
        const char *size = total->sizes.items[i];
        const json_t *number =
            json_object_get(call->numbers, strchr(size, '=') ? strchr(size, '=') + 1 : size);
        group.at[i] = group.least[i] = group.most[i] =
            number && knows_sizes ? json_integer_value(number) : UNKNOWN_SIZE;
    }
    size_groups_add(&total->groups, &group);
    free(signature);
}

void totals_warn(struct totals *totals, char *warning) {
    if (!strings_contain(&totals->warnings, warning))
        strings_add(&totals->warnings, warning);
    free(warning);
}

static json_t *sizes_object(const struct strings *names, const int64_t sizes[MAX_SIZES]) {
    json_t *object = json_object();
    for (size_t i = 0; i < names->count && i < MAX_SIZES; i++)
        json_object_setn_new(object, names->items[i], strcspn(names->items[i], "="),
                             sizes[i] == UNKNOWN_SIZE ? json_null() : json_integer(sizes[i]));
    return object;
}

static json_t *call_object(const struct kind_total *total) {
    json_t *sizes = json_array();
    struct size_group all = {0};
    for (const struct size_group *group = total->groups.items;
         group < total->groups.items + total->groups.count; group++) {
        json_t *size = json_pack("{s:o, s:I, s:I, s:f}", "at", sizes_object(&total->sizes, group->at),
                                 "count", (json_int_t)group->count, "timed", (json_int_t)group->timed_count,
                                 "seconds", group->seconds);
        if (memcmp(group->least, group->most, sizeof group->least) != 0)
            json_object_update_new(size,
                                   json_pack("{s:o, s:o}", "least", sizes_object(&total->sizes, group->least),
                                             "most", sizes_object(&total->sizes, group->most)));
        insert_by_seconds(sizes, size);
        all.count += group->count;
        all.timed_count += group->timed_count;
        all.seconds += group->seconds;
    }
    json_t *call = json_deep_copy(total->kind);
    json_object_update_new(call,
                           json_pack("{s:I, s:I, s:f, s:o}", "count", (json_int_t)all.count, "timed",
                                     (json_int_t)all.timed_count, "seconds", all.seconds, "sizes", sizes));
    return call;
}

json_t *totals_profile(const struct totals *totals) {
    json_t *calls = json_array();
    json_t *warnings = json_array();
    double seconds = totals->other_seconds;
    for (size_t i = 0; i < totals->kind_count; i++) {
        json_t *call = call_object(totals->kinds[i]);
        seconds += member_number(call, "seconds");
        insert_by_seconds(calls, call);
    }
    for (size_t i = 0; i < totals->warnings.count; i++)
        json_array_append_new(warnings, json_text(totals->warnings.items[i]));
    return json_pack("{s:i, s:s, s:f, s:o, s:o}", "cubtune_profile", PROFILE_FORMAT, "command", "",
                     "gpu_seconds", seconds, "warnings", warnings, "calls", calls);
}

void totals_free(struct totals *totals) {
    for (size_t i = 0; i < totals->kind_count; i++) {
        json_decref(totals->kinds[i]->kind);
        strings_free(&totals->kinds[i]->sizes);
        free(totals->kinds[i]);
    }
    free(totals->kinds);
    json_decref(totals->known_calls);
    strings_free(&totals->warnings);
}
