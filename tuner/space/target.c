#include "tuner/space/target.h"

#include <stdlib.h>

static const struct type *listed_type(const struct space *space, const struct strings *list, const char *what,
                                      const char *spelling, struct error *error) {
    const struct type *type = type_find(spelling, error);
    if (!type || strings_contain(list, type->name))
        return type;
    char *names = strings_join(list, ", ");
    error_set(error, EXIT_BAD_INPUT, "%s has no %s %s; it has %s", space->name, what, type->name, names);
    free(names);
    return NULL;
}

bool target_init(struct target *target, struct space *space, const char *type, const char *offset,
                 struct error *error) {
    *target = (struct target){.space = space};
    target->type = listed_type(space, &space->types, "type", type, error);
    target->offset =
        listed_type(space, &space->offsets, "offset type", offset ? offset : space->offsets.items[0], error);
    return target->type && target->offset;
}

void target_fill_slots(const struct target *target, int64_t slots[SLOT_COUNT]) {
    slots[SLOT_TYPE_SIZE] = target->type->size;
    slots[SLOT_TYPE_MAX] = target->type->max;
    slots[SLOT_IS_FLOAT] = target->type->is_float;
    slots[SLOT_OFFSET_SIZE] = target->offset->size;
    slots[SLOT_ARCH] = target->arch;
    slots[SLOT_COMPILER] = target->compiler;
}
