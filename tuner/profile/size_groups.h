/* The sizes at which one kind of call ran, in bounded memory. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { MAX_SIZES = 3, MAX_SIZE_GROUPS = 64, UNKNOWN_SIZE = -1 };

struct size_group {
    int64_t at[MAX_SIZES]; /* Of one real call. */
    int64_t least[MAX_SIZES];
    int64_t most[MAX_SIZES];
    int64_t count;
    int64_t timed_count;
    double seconds; /* Of those that were timed. */
};

/* Starts zeroed. Sizes stay exact until there are too many; then those that agree in their leading bits join.
 */
struct size_groups {
    struct size_group items[MAX_SIZE_GROUPS + 1];
    size_t count;
    int lost_bits; /* Of 63. */
};

void size_groups_add(struct size_groups *groups, const struct size_group *more);
/* Joins groups until `count` are left: first those that are near, and of which one took little time. */
void size_groups_reduce(struct size_groups *groups, size_t count);
