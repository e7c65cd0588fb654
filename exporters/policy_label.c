#include "exporters/policy_label.h"

#include "tuner/base/template.h"
#include "tuner/space/variant_name.h"

#include <stdlib.h>
#include <string.h>

static char *differences(const char *text, const char *default_policy) {
    struct strings fields = {0};
    struct strings usual = {0};
    struct text out = {0};
    strings_split(&fields, text, ",");
    strings_split(&usual, default_policy, ",");
    for (size_t i = 0; i < fields.count; i++)
        if (!strings_contain(&usual, fields.items[i]))
            text_addf(&out, "%s%s", out.length ? "," : "", fields.items[i]);
    strings_free(&usual);
    strings_free(&fields);
    text_add(&out, out.length ? "" : "CUB's default");
    return text_take(&out);
}

char *policy_label(const struct target *target, const struct policy *policy, const char *default_policy) {
    char *text = policy_text(target->space, policy);
    char *changes = differences(text, default_policy);
    char *name = policy_variant_name(target, policy);
    bool is_plain = is_variant_name(name) && !strchr(name, '=') && strcmp(text, default_policy) != 0;
    bool prefers_name = is_plain || strlen(name) < strlen(changes);
    free(text);
    free(prefers_name ? changes : name);
    return prefers_name ? name : changes;
}

char *stored_policy_label(const struct target *target, const char *text, const char *default_policy) {
    struct policy policy;
    if (*text == '{') {
        json_t *rules = json_loads(text, 0, NULL);
        size_t count = json_array_size(json_object_get(rules, "policies"));
        json_decref(rules);
        return xformat("function of %zu policies", count + 1);
    }
    return target && policy_parse(target, text, &policy, &(struct error){0})
               ? policy_label(target, &policy, default_policy)
               : differences(text, default_policy);
}
