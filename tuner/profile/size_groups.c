#include "tuner/profile/size_groups.h"

#include <math.h>
#include <stdbool.h>

enum { ALL_BITS = 63 };

static int64_t leading_bits(int64_t size, int bits) {
    int spare = size > 0 ? 64 - __builtin_clzll((unsigned long long)size) - bits : 0;
    return spare > 0 ? size >> spare << spare : size;
}

static bool are_alike(const struct size_group *a, const struct size_group *b, int bits) {
    for (size_t i = 0; i < MAX_SIZES; i++)
        if (leading_bits(a->at[i], bits) != leading_bits(b->at[i], bits))
            return false;
    return true;
}

/* The sizes of the one that took longer stand for both. */
static void join(struct size_groups *groups, size_t kept, size_t gone) {
    struct size_group *a = &groups->items[kept];
    const struct size_group *b = &groups->items[gone];
    for (size_t i = 0; i < MAX_SIZES; i++) {
        a->at[i] = b->seconds > a->seconds ? b->at[i] : a->at[i];
        a->least[i] = b->least[i] < a->least[i] ? b->least[i] : a->least[i];
        a->most[i] = b->most[i] > a->most[i] ? b->most[i] : a->most[i];
    }
    a->count += b->count;
    a->timed_count += b->timed_count;
    a->seconds += b->seconds;
    groups->items[gone] = groups->items[--groups->count];
}

static void join_if_alike(struct size_groups *groups, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (are_alike(&groups->items[i], &groups->items[index], ALL_BITS - groups->lost_bits)) {
            join(groups, i, index);
            return;
        }
}

void size_groups_add(struct size_groups *groups, const struct size_group *more) {
    groups->items[groups->count++] = *more;
    join_if_alike(groups, groups->count - 1);
    while (groups->count > MAX_SIZE_GROUPS && groups->lost_bits < ALL_BITS - 1) {
        groups->lost_bits++;
        for (size_t i = groups->count; i-- > 1;)
            join_if_alike(groups, i);
    }
    size_groups_reduce(groups, MAX_SIZE_GROUPS);
}

/* The nanosecond lets distance decide where nothing was timed. */
static double cost_of_joining(const struct size_group *a, const struct size_group *b) {
    double distance = 0;
    for (size_t i = 0; i < MAX_SIZES; i++)
        distance += fabs(log(((double)a->at[i] + 2) / ((double)b->at[i] + 2)));
    return distance * (fmin(a->seconds, b->seconds) + 1e-9);
}

void size_groups_reduce(struct size_groups *groups, size_t count) {
    const struct size_group *items = groups->items;
    while (groups->count > count && groups->count > 1) {
        size_t kept = 0;
        size_t gone = 1;
        for (size_t j = 1; j < groups->count; j++)
            for (size_t i = 0; i < j; i++)
                if (cost_of_joining(&items[i], &items[j]) < cost_of_joining(&items[kept], &items[gone])) {
                    kept = i;
                    gone = j;
                }
        join(groups, kept, gone);
    }
}
