#include "tuner/profile/reading.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <string.h>

const char *reading_fact(const struct reading *reading, const char *name) {
    return json_string_value(json_object_get(reading->facts, name));
}

const char *reading_listed_as(const struct reading *reading, const char *section, const char *cpp) {
    const char *key = NULL;
    json_t *patterns = NULL;
    json_object_foreach(json_object_get(reading->rules->types, section), key, patterns) {
        if (cpp && matches_any(json_string_value(patterns), cpp))
            return key;
    }
    return NULL;
}

const struct type *reading_type(const struct reading *reading, const char *cpp) {
    const char *name = reading_listed_as(reading, "types", cpp);
    name = name ? name : reading_listed_as(reading, "alike", cpp);
    return name ? type_find(name, &(struct error){0}) : NULL;
}

const char *reading_element(struct reading *reading, const char *name) {
    const char *forms = json_member_text(json_object_get(reading->rules->types, "arrays"), "forms");
    return arena_keep(&reading->arena, match_placeholder(forms, reading_fact(reading, name)));
}

const char *reading_label(const struct reading *reading, const char *cpp) {
    return reading_type(reading, cpp) ? reading_type(reading, cpp)->name : cpp ? cpp : "unknown";
}

const char *reading_first_name(struct reading *reading, json_t *section, const char *prefix, bool matches) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(section, key, value) {
        const char *name = starts_with(key, prefix) ? key + strlen(prefix) : NULL;
        if (!name || !reading_fact(reading, name))
            continue;
        const char *element = reading_element(reading, name);
        const char *text =
            element ? arena_keep(&reading->arena, xformat("%s*", element)) : reading_fact(reading, name);
        char *patterns = template_expand(json_string_value(value), reading->facts, NULL);
        if (matches_any(arena_keep(&reading->arena, patterns), text) == matches)
            return name;
    }
    return NULL;
}
