#include "tuner/space/policy_index.h"

#include "tuner/base/hash.h"

#include <stdlib.h>

static size_t *find_slot(const struct policy_index *index, const struct policy *policy) {
    size_t at = hash_number(policy, sizeof *policy) % index->capacity;
    while (index->slots[at] && !policy_equal(&index->items[index->slots[at] - 1], policy))
        at = (at + 1) % index->capacity;
    return &index->slots[at];
}

size_t policy_index_add(struct policy_index *index, const struct policy *policy) {
    if (2 * index->count >= index->capacity) {
        free(index->slots);
        index->capacity = 4 * index->count + 16;
        index->slots = xcalloc(index->capacity, sizeof *index->slots);
        for (size_t i = 0; i < index->count; i++)
            *find_slot(index, &index->items[i]) = i + 1;
    }
    size_t *slot = find_slot(index, policy);
    if (!*slot) {
        *APPEND(index->items, index->count) = *policy;
        *slot = index->count;
    }
    return *slot - 1;
}

size_t policy_index_find(const struct policy_index *index, const struct policy *policy) {
    size_t slot = index->count ? *find_slot(index, policy) : 0;
    return slot ? slot - 1 : index->count;
}

void policy_index_free(struct policy_index *index) {
    free(index->items);
    free(index->slots);
    *index = (struct policy_index){0};
}
