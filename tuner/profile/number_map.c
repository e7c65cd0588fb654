#include "tuner/profile/number_map.h"

#include "tuner/base/alloc.h"

#include <search.h>
#include <stdlib.h>

struct map_entry {
    uint64_t first;
    uint64_t second;
    void *value;
};

static int compare_entries(const void *left, const void *right) {
    const struct map_entry *a = left;
    const struct map_entry *b = right;
    return a->first != b->first ? (a->first > b->first) - (a->first < b->first)
                                : (a->second > b->second) - (a->second < b->second);
}

static struct map_entry *find_entry(const struct number_map *map, uint64_t first, uint64_t second) {
    struct map_entry **found = tfind(&(struct map_entry){first, second, NULL}, &map->root, compare_entries);
    return found ? *found : NULL;
}

void *map_get(const struct number_map *map, uint64_t first, uint64_t second) {
    const struct map_entry *entry = find_entry(map, first, second);
    return entry ? entry->value : NULL;
}

void *map_swap(struct number_map *map, uint64_t first, uint64_t second, void *value) {
    struct map_entry *entry = find_entry(map, first, second);
    void *before = entry ? entry->value : NULL;
    if (entry) {
        tdelete(entry, &map->root, compare_entries);
        free(entry);
    }
    if (value) {
        entry = xcalloc(1, sizeof *entry);
        *entry = (struct map_entry){first, second, value};
        if (!tsearch(entry, &map->root, compare_entries))
            abort(); /* Out of memory. */
    }
    return before;
}

void *map_take_any(struct number_map *map) {
    const struct map_entry *entry = map->root ? *(struct map_entry **)map->root : NULL;
    return entry ? map_swap(map, entry->first, entry->second, NULL) : NULL;
}
