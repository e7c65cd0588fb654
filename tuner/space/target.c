#include "tuner/space/target.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* With those that are tuned only when they are named. */
static const struct type *end_of_types(const struct space *space) {
    return space->types.items + space->types.count + space->types.other_count;
}

const struct type *space_type(const struct space *space, const char *spelling) {
    char *name = type_name(spelling, &(struct error){0});
    const char *wanted = name ? name : spelling;
    const struct type *found = NULL;
    for (const struct type *type = space->types.items; type < end_of_types(space) && !found; type++)
        if (strncasecmp(type->name, wanted, strlen(wanted)) == 0 && strchr("/", type->name[strlen(wanted)]))
            found = type;
    free(name);
    return found;
}

const char *space_usual_type(const struct space *space) {
    return space_type(space, "I32") ? "I32" : space->types.items[0].name;
}

char *space_types_text(const struct space *space, const char *separator) {
    struct text text = {0};
    for (size_t i = 0; i < space->types.count; i++)
        text_addf(&text, "%s%s", i ? separator : "", space->types.items[i].name);
    return text_take(&text);
}

/* Pairs are told by their keys and their values, since there can be dozens. */
static char *types_in_brief(const struct space *space) {
    struct strings sides[2] = {0};
    for (const struct type *type = space->types.items; type < end_of_types(space); type++) {
        char *key = xformat("%.*s", (int)strcspn(type->name, "/"), type->name);
        if (!strings_contain(&sides[0], key))
            strings_add(&sides[0], key);
        if (type->value && !strings_contain(&sides[1], type->value->name))
            strings_add(&sides[1], type->value->name);
        free(key);
    }
    char *keys = strings_join(&sides[0], ", ");
    char *values = strings_join(&sides[1], ", ");
    char *text =
        *values ? xformat("KEY/VALUE, with the keys %s and the values %s", keys, values) : xstrdup(keys);
    free(values);
    free(keys);
    strings_free(&sides[0]);
    strings_free(&sides[1]);
    return text;
}

static bool lacks(const struct space *space, const char *what, const char *name, char *known,
                  struct error *error) {
    error_set(error, EXIT_BAD_INPUT, "%s has no %s %s; it has %s", space->name, what, name, known);
    free(known);
    return false;
}

bool target_init(struct target *target, struct space *space, const char *type, const char *offset,
                 struct error *error) {
    *target = (struct target){space, space_type(space, type),
                              .offset = type_find(offset ? offset : space->offsets.items[0], error)};
    if (!target->type) {
        char *name = type_name(type, space->types.items[0].spellings ? error : &(struct error){0});
        lacks(space, "type", name ? name : type, types_in_brief(space), error);
        free(name);
    }
    return target->type && target->offset &&
           (strings_contain(&space->offsets, target->offset->name) ||
            lacks(space, "offset type", target->offset->name, strings_join(&space->offsets, ", "), error));
}

void target_fill_slots(const struct target *target, int64_t slots[SLOT_COUNT]) {
    slots[SLOT_TYPE_SIZE] = target->type->size;
    slots[SLOT_TYPE_MAX] = target->type->max;
    slots[SLOT_IS_FLOAT] = target->type->is_float;
    slots[SLOT_OFFSET_SIZE] = target->offset->size;
    slots[SLOT_ARCH] = target->arch;
    slots[SLOT_COMPILER] = target->compiler;
    slots[SLOT_VALUE_SIZE] = target->type->value ? target->type->value->size : 0;
}

bool target_changes_rounding(const struct target *target) {
    const char *reorders = target->space->drop_in.reorders;
    const struct type *type = reorders && strcmp(reorders, "V") == 0 ? target->type->value : target->type;
    const bool is_own = !type->spellings;
    return reorders && (type->is_float || is_own);
}

char *target_title(const struct target *target) {
    bool is_usual = strcmp(target->offset->name, target->space->offsets.items[0]) == 0;
    return is_usual ? xformat("%s %s", target->space->name, target->type->name)
                    : xformat("%s %s with %s offsets", target->space->name, target->type->name,
                              target->offset->name);
}
