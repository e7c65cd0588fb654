/* Pointers by a pair of numbers, on tsearch(). */
#pragma once

#include <stdint.h>

/* Starts zeroed. */
struct number_map {
    void *root;
};

/* Null if it is absent. */
void *map_get(const struct number_map *map, uint64_t first, uint64_t second);
/* Returns what was there, or null. A null value removes it. */
void *map_swap(struct number_map *map, uint64_t first, uint64_t second, void *value);
/* Removes any one value and returns it. Null once the map is empty. */
void *map_take_any(struct number_map *map);
