#include "tuner/search/strategy.h"

#include "tuner/space/grid_setting.h"
#include "tuner/space/points.h"

#include <stdlib.h>
#include <strings.h>

enum { RANDOM_DRAWS = 20000 };

/* The same before and after the space gains a grid-constant parameter. */
static size_t policy_bytes(const struct proposer *proposer, const struct policy *policy) {
    const struct space *space = proposer->history->target->space;
    return (field_count(space) + (grid_setting_of(space, policy) != GRID_SHIPPED)) * sizeof(int64_t);
}

bool proposer_has_seen(const struct proposer *proposer, const struct policy *policy) {
    return hash_set_has(&proposer->seen, policy, policy_bytes(proposer, policy));
}

bool proposer_owns(const struct proposer *proposer, const struct policy *policy) {
    const struct shard *shard = &proposer->shard;
    return shard->count < 2 ||
           (hash_number(policy, policy_bytes(proposer, policy)) >> 32U) % shard->count == shard->index;
}

void proposer_draw(struct proposer *proposer, struct policy *policy) {
    if (proposer->recorded)
        *policy = proposer->recorded->items[rng_below(&proposer->rng, proposer->recorded->count)];
    else
        point_random(proposer->history->target, &proposer->rng, policy);
}

bool proposer_allows(struct proposer *proposer, const struct policy *policy) {
    const struct policy_index *recorded = proposer->recorded;
    return !proposer_has_seen(proposer, policy) && proposer_owns(proposer, policy) &&
           (!recorded || policy_index_find(recorded, policy) < recorded->count) &&
           !policy_violation(proposer->history->target, policy, &proposer->trouble);
}

static size_t shape_bucket(const struct target *target, const struct policy *policy) {
    const struct formulas *shape = &target->space->shape;
    struct rng mixer = {0};
    for (size_t i = 0; i < shape->count; i++) {
        int64_t value = 0;
        policy_evaluate(target, policy, &shape->items[i], &value);
        mixer.state = rng_next(&mixer) ^ (uint64_t)value;
    }
    return rng_below(&mixer, SHAPE_BUCKETS);
}

uint32_t proposer_count_alike(const struct proposer *proposer, const struct policy *policy) {
    const struct target *target = proposer->history->target;
    return target->space->shape.count ? proposer->shapes_seen[shape_bucket(target, policy)] : 0;
}

void proposer_mark_seen(struct proposer *proposer, const struct policy *policy) {
    if (!proposer_has_seen(proposer, policy))
        proposer->shapes_seen[shape_bucket(proposer->history->target, policy)]++;
    hash_set_add(&proposer->seen, policy, policy_bytes(proposer, policy));
}

size_t branching_parameter(const struct space *space) {
    for (size_t first = 0; first < space->parameter_count; first++)
        for (size_t i = first + 1; i < space->parameter_count; i++)
            if (expr_reads(space->parameters[i].condition, (int)first))
                return first;
    return space->parameter_count;
}

void proposer_add_seed(struct proposer *proposer, const struct policy *policy, bool in_every_branch) {
    const struct target *target = proposer->history->target;
    size_t branch = branching_parameter(target->space);
    size_t others = in_every_branch && branch < target->space->parameter_count
                        ? target->space->parameters[branch].value_count
                        : 0;
    for (size_t i = 0; i <= others && i <= 8; i++) {
        struct policy *seed = APPEND(proposer->seeds.items, proposer->seeds.count);
        *seed = *policy;
        if (i)
            seed->values[branch] = target->space->parameters[branch].values[i - 1];
        point_snap(target, seed);
    }
}

void proposer_put_first(struct proposer *proposer, const struct policies *policies) {
    struct policies *seeds = &proposer->seeds;
    for (size_t i = policies->count; i-- > 0;) {
        struct policy *place = APPEND(seeds->items, seeds->count);
        for (; place > seeds->items + proposer->seeds_used; place--)
            place[0] = place[-1];
        *place = policies->items[i];
    }
}

void proposer_free(struct proposer *proposer) {
    hash_set_free(&proposer->seen);
    free(proposer->seeds.items);
}

static bool step_cursor(struct proposer *proposer) {
    const struct target *target = proposer->history->target;
    size_t step = proposer->cursor_steps++;
    if (proposer->recorded) {
        proposer->cursor = proposer->recorded->items[step % proposer->recorded->count];
        return step < proposer->recorded->count;
    }
    if (step == 0)
        point_first(target, &proposer->cursor);
    return step == 0 || point_next(target, &proposer->cursor);
}

static bool propose_next(struct proposer *proposer, struct policy *policy) {
    while (!proposer->exhausted && !proposer->trouble.status) {
        proposer->exhausted = !step_cursor(proposer);
        *policy = proposer->cursor;
        if (!proposer->exhausted && proposer_allows(proposer, policy))
            return true;
    }
    return false;
}

/* When chance finds nothing new, what little is left is found in order. */
static bool propose_random(struct proposer *proposer, struct policy *policy) {
    for (int draw = 0; draw < RANDOM_DRAWS && !proposer->cursor_steps; draw++) {
        proposer_draw(proposer, policy);
        if (proposer_allows(proposer, policy))
            return true;
    }
    return propose_next(proposer, policy);
}

const struct strategy random_strategy = {"random", propose_random};
const struct strategy exhaustive_strategy = {"exhaustive", propose_next};

bool propose_seed(struct proposer *proposer, struct policy *policy) {
    const struct policies *seeds = &proposer->seeds;
    while (proposer->seeds_used < seeds->count) {
        *policy = seeds->items[proposer->seeds_used++];
        if (proposer_allows(proposer, policy))
            return true;
    }
    return false;
}

const struct strategy seeds_strategy = {"listed", propose_seed};

static const struct strategy *const strategies[] = {&guided_strategy, &random_strategy, &exhaustive_strategy};

const struct strategy *strategy_find(const char *name, struct error *error) {
    struct suggestion nearest = {.wrong = name};
    for (size_t i = 0; i < COUNT_OF(strategies); i++) {
        if (!name || strcasecmp(name, strategies[i]->name) == 0)
            return strategies[i];
        suggest(&nearest, strategies[i]->name);
    }
    error_set(error, EXIT_BAD_INPUT, "unknown strategy '%s'%s", name, nearest.hint);
    return NULL;
}
