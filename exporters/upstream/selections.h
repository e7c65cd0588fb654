/* Which policy a selector of CUB gives each target that uses it, on each architecture. One build tells all.
 */
#pragma once

#include "tuner/compile/pool.h"
#include "tuner/space/policy.h"

/* Starts zeroed. */
struct selector_users {
    struct space **spaces; /* The shipped ones among theirs, which this owns. */
    size_t space_count;
    struct target *targets; /* With no architecture. The tuned ones come first. */
    size_t count;
    size_t tuned_count;
    int *archs;
    size_t arch_count;
    long version; /* CCCL_VERSION. */
};

/* A row for each target: whether it has the very selector of each tuned one, then a digest of its policy on
 * each architecture. */
struct selections {
    const struct selector_users *users;
    uint64_t *cells;
};

/* The tuned targets, and every type and offset width of their spaces and of each known space with their
 * selector's template. */
bool selector_users_find(struct selector_users *users, const struct target *tuned, size_t count,
                         const struct toolkit *toolkit, long version, struct error *error);
void selector_users_free(struct selector_users *users);

/* With the pool's CCCL. It is a finding if that does not compile. The caller frees the cells. */
bool selections_read(struct selections *selections, const struct selector_users *users, struct pool *pool,
                     struct error *error);
bool shares_selector(const struct selections *selections, size_t target, size_t tuned);
uint64_t selected_digest(const struct selections *selections, size_t target, size_t arch);
