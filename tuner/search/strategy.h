/* Ways to choose the next candidate. A proposal never waits for results that are still to come. */
#pragma once

#include "tuner/base/hash.h"
#include "tuner/base/rng.h"
#include "tuner/search/history.h"
#include "tuner/space/policy_index.h"

/* One of `count` shares, counted from zero. A count of zero is the whole. */
struct shard {
    size_t index;
    size_t count;
};

struct policies {
    struct policy *items;
    size_t count;
};

enum { SHAPE_BUCKETS = 4096 };

/* What a strategy works with. Starts zeroed, with `history` and `rng` set. */
struct proposer {
    const struct history *history;
    struct rng rng;
    struct hash_set seen;
    uint32_t shapes_seen[SHAPE_BUCKETS]; /* Counts, by a hash of the shape. */
    struct policies seeds;               /* Worth trying first. */
    const struct policy_index *recorded; /* If set, nothing else can be evaluated. */
    struct shard shard;                  /* Of the space. */
    size_t seeds_used;
    struct policy cursor;
    size_t cursor_steps;
    bool exhausted;
    struct error trouble; /* A constraint that could not be evaluated. */
};

struct strategy {
    const char *name;
    /* False when nothing is left. */
    bool (*propose)(struct proposer *proposer, struct policy *policy);
};

extern const struct strategy seeds_strategy; /* Only the seeds. No user can choose it. */
extern const struct strategy guided_strategy, random_strategy, exhaustive_strategy;

/* Null names the default. */
const struct strategy *strategy_find(const char *name, struct error *error);

/* The next seed that is allowed, if any is left. */
bool propose_seed(struct proposer *proposer, struct policy *policy);
/* Whether the policy falls to this shard. */
bool proposer_owns(const struct proposer *proposer, const struct policy *policy);
/* A random point, which may not be allowed. */
void proposer_draw(struct proposer *proposer, struct policy *policy);
/* Within the constraints and the shard, and not seen before. */
bool proposer_allows(struct proposer *proposer, const struct policy *policy);
bool proposer_has_seen(const struct proposer *proposer, const struct policy *policy);
/* How many of those seen agree with it in all of the space's [shape] formulas; zero if there are none. */
uint32_t proposer_count_alike(const struct proposer *proposer, const struct policy *policy);
void proposer_mark_seen(struct proposer *proposer, const struct policy *policy);
/* Adds the point of the space nearest to the policy, and its counterpart in every other branch of the space.
 */
void proposer_add_seed(struct proposer *proposer, const struct policy *policy, bool in_every_branch);
/* The first parameter that a condition reads, which divides the space into branches; or the parameter count.
 */
size_t branching_parameter(const struct space *space);
/* Makes these the next seeds. */
void proposer_put_first(struct proposer *proposer, const struct policies *policies);
void proposer_free(struct proposer *proposer);
