/* Distinct policies, numbered in the order added, and found by hash. Starts zeroed. */
#pragma once

#include "tuner/space/policy.h"

struct policy_index {
    struct policy *items;
    size_t count;
    size_t *slots; /* One more than a policy's number, or zero. */
    size_t capacity;
};

/* Returns the policy's number, whether or not it is new. */
size_t policy_index_add(struct policy_index *index, const struct policy *policy);
/* The count if the policy is absent. */
size_t policy_index_find(const struct policy_index *index, const struct policy *policy);
void policy_index_free(struct policy_index *index);
