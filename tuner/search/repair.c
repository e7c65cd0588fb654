#include "tuner/search/repair.h"

#include "tuner/search/guard_margins.h"
#include "tuner/space/points.h"

#include <string.h>

/* The length of "part." in the parameter's name, or zero if it is of the policy itself. */
static size_t prefix_length(const struct space *space, size_t parameter) {
    const char *name = space->parameters[parameter].name;
    const char *dot = strchr(name, '.');
    return dot ? (size_t)(dot - name) + 1 : 0;
}

static bool is_same_part(const struct space *space, size_t a, size_t b) {
    return strncmp(space->parameters[a].name, space->parameters[b].name, prefix_length(space, a)) == 0;
}

static bool repair(struct proposer *proposer, const struct policy *leader, struct policy *policy) {
    const struct target *target = proposer->history->target;
    const struct space *space = target->space;
    for (size_t first = 0; first < space->parameter_count; first++) {
        if (!prefix_length(space, first) || (first && is_same_part(space, first, first - 1)))
            continue;
        *policy = *leader;
        for (size_t i = 0; i < space->parameter_count; i++)
            if (is_same_part(space, first, i))
                policy->values[i] = proposer->seeds.items[0].values[i];
        point_snap(target, policy);
        if (proposer_allows(proposer, policy))
            return true;
    }
    return false;
}

bool propose_repair(struct proposer *proposer, struct policy *policy) {
    const struct history *history = proposer->history;
    if (!history->has_guards || !proposer->seeds.count)
        return false;
    for (const struct goal *goal = history->goals; goal < history->goals + history->goal_count; goal++) {
        size_t best = history_best(history, goal, NULL);
        if (best < history->count &&
            guard_margin_in(history, &history->items[best], history->cell_count) < -GUARD_NOISE &&
            repair(proposer, &history->items[best].policy, policy))
            return true;
    }
    return false;
}
