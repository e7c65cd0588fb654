#include "tuner/space/workload_memo.h"

#include "tuner/base/hash.h"

#include <string.h>

enum { SLOTS = 2048, NAME_SIZE = 128 };

struct workload_memo {
    struct slot_entry {
        char name[NAME_SIZE]; /* Empty while the slot is free. */
        double values[MAX_AXES];
    } slots[SLOTS];
};

static size_t slot_of(const char *name) {
    return hash_number(name, strlen(name)) % SLOTS;
}

struct workload_memo *workload_memo_new(void) {
    return xcalloc(1, sizeof(struct workload_memo));
}

bool workload_memo_find(const struct workload_memo *memo, const char *name, double values[MAX_AXES]) {
    const struct slot_entry *entry = &memo->slots[slot_of(name)];
    if (!*name || strcmp(entry->name, name) != 0)
        return false;
    memcpy(values, entry->values, sizeof entry->values);
    return true;
}

void workload_memo_keep(struct workload_memo *memo, const char *name, const double values[MAX_AXES]) {
    const size_t size = strlen(name) + 1;
    if (size > NAME_SIZE)
        return;
    struct slot_entry *entry = &memo->slots[slot_of(name)];
    memcpy(entry->name, name, size);
    memcpy(entry->values, values, sizeof entry->values);
}
