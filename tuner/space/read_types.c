/* A space's types: its lists of them, its own, and the pairs that follow from those. */
#include "tuner/space/reading.h"

#include "tuner/base/units.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static struct type *own_type(const struct reading *reading, const char *name) {
    for (size_t i = 0; i < reading->own_type_count; i++)
        if (strcasecmp(reading->own_types[i].name, name) == 0)
            return &reading->own_types[i];
    return NULL;
}

static const struct type *find_type(const struct reading *reading, const char *spelling,
                                    struct error *error) {
    return own_type(reading, spelling) ? own_type(reading, spelling) : type_find(spelling, error);
}

/* Only `types` takes the user's own types, and pairs such as I32/I64. */
static char *name_in_list(const struct reading *reading, const struct strings *list, const char *spelling,
                          struct error *error) {
    if (list == &reading->type_names && strchr(spelling, '/'))
        return type_name(spelling, error);
    const struct type *type =
        list == &reading->type_names ? find_type(reading, spelling, error) : type_find(spelling, error);
    return type ? xstrdup(type->name) : NULL;
}

bool read_type_list(const struct reading *reading, struct strings *names, struct error *error) {
    struct strings items = {0};
    strings_split(&items, reading->entry.value, ",");
    for (size_t i = 0; i < items.count && !error->status; i++) {
        char *name = name_in_list(reading, names, items.items[i], error);
        if (name && !strings_contain(names, name))
            strings_add(names, name);
        free(name);
    }
    strings_free(&items);
    return !error->status;
}

bool read_type(struct reading *reading, struct error *error) {
    struct ini_entry *entry = &reading->entry;
    const struct type *built_in = type_find(entry->detail, &(struct error){0});
    if (!is_identifier(entry->detail) || (built_in && !built_in->stands_in_for)) {
        entry->line = entry->section_line;
        return FAIL(error, EXIT_BAD_INPUT, "write [type NAME], with a name that no built-in type has");
    }
    struct type *type = own_type(reading, entry->detail);
    if (!type) {
        type = APPEND(reading->own_types, reading->own_type_count);
        type->name = space_keep(reading->space, entry->detail);
    }
    if (strcasecmp(entry->key, "cpp") == 0) {
        type->cpp = space_keep(reading->space, entry->value);
        return has_value(entry, error);
    }
    if (strcasecmp(entry->key, "size") != 0)
        return FAIL(error, EXIT_BAD_INPUT, "unknown key '%s'; a type has cpp and size", entry->key);
    int64_t size = 0;
    bool ok =
        parse_integer(entry->value, &size, error) &&
        ((size >= 1 && size <= 4096) || FAIL(error, EXIT_BAD_INPUT, "a type's size is from 1 to 4096 bytes"));
    type->size = (int)size;
    return ok;
}

/* `value` may be null. */
static void add_type(struct space *space, const struct type *key, const struct type *value) {
    struct type *type = APPEND(space->types.items, space->types.count);
    *type = *key;
    type->value = value;
    if (value)
        type->name = arena_keep(&space->arena, xformat("%s/%s", key->name, value->name));
}

bool lists_a_pair(const struct reading *reading) {
    for (size_t i = 0; i < reading->type_names.count; i++)
        if (strchr(reading->type_names.items[i], '/'))
            return true;
    return false;
}

static bool list_pairs(struct reading *reading, size_t *usual, struct error *error) {
    if (reading->value_names.count || reading->other_value_names.count)
        return FAIL(error, EXIT_BAD_INPUT,
                    "[algorithm] has pairs among its 'types', so it takes no 'values'");
    for (size_t i = 0; i < reading->type_names.count; i++) {
        char *name = reading->type_names.items[i];
        char *slash = strchr(name, '/');
        if (!slash)
            return FAIL(error, EXIT_BAD_INPUT, "[algorithm] has pairs among its 'types', and %s is none",
                        name);
        *slash = '\0';
        add_type(reading->space, type_find(name, error), type_find(slash + 1, error));
        *slash = '/';
    }
    *usual = reading->space->types.count;
    return true;
}

static bool list_types(struct reading *reading, size_t *usual, struct error *error) {
    struct space *space = reading->space;
    const struct strings *keys = &reading->type_names;
    const struct strings *values = &reading->value_names;
    const struct strings *others = &reading->other_value_names;
    if (others->count && !values->count)
        return FAIL(error, EXIT_BAD_INPUT, "[algorithm] has 'other_values', but lacks 'values'");
    for (size_t i = 0; i < keys->count; i++) {
        const struct type *key = find_type(reading, keys->items[i], error);
        if (!key->cpp || !key->size)
            return FAIL(error, EXIT_BAD_INPUT, "[type %s] lacks '%s'", key->name, key->cpp ? "size" : "cpp");
        for (size_t j = 0; j == 0 || j < values->count; j++)
            add_type(space, key, values->count ? type_find(values->items[j], error) : NULL);
    }
    *usual = space->types.count;
    for (size_t i = 0; i < keys->count; i++)
        for (size_t j = 0; j < others->count; j++)
            if (!strings_contain(values, others->items[j]))
                add_type(space, find_type(reading, keys->items[i], error),
                         type_find(others->items[j], error));
    return *usual || FAIL(error, EXIT_BAD_INPUT, "[algorithm] lacks 'types'");
}

/* Unless the space has a type of that name already. */
static void add_stand_in(struct space *space, const struct type *key, const struct type *value) {
    add_type(space, key, value);
    const struct type *added = &space->types.items[space->types.count - 1];
    for (const struct type *type = space->types.items; type < added; type++)
        if (strcasecmp(type->name, added->name) == 0) {
            space->types.count--;
            return;
        }
}

static void add_stand_ins(struct space *space) {
    const size_t count = space->types.count;
    for (size_t i = 0; i < count; i++) {
        const struct type listed = space->types.items[i];
        const struct type *key = type_stand_in(&listed);
        if (key)
            add_stand_in(space, key, listed.value);
    }
    for (size_t i = 0, with_keys = space->types.count; i < with_keys; i++) {
        struct type key = space->types.items[i];
        const struct type *value = type_stand_in(key.value);
        if (!value)
            continue;
        key.name = arena_keep(&space->arena, xformat("%.*s", (int)strcspn(key.name, "/"), key.name));
        add_stand_in(space, &key, value);
    }
}

bool types_complete(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    size_t usual = 0;
    if (!(lists_a_pair(reading) ? list_pairs(reading, &usual, error) : list_types(reading, &usual, error)))
        return false;
    add_stand_ins(space);
    space->types.other_count = space->types.count - usual;
    space->types.count = usual;
    return true;
}
