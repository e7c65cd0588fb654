/* The inputs of a rule on which its policy is likeliest to lose. Random draws seldom meet a loss that takes
 * two guards at once, and a fit bars only the cell of each one that they do meet. */
#pragma once

#include "tuner/space/guard_inputs.h"

struct timed_input {
    struct workload input;
    double margin; /* The policy's speed-up over the lowest that is allowed, so under 1 for a loss. */
};

struct timed_inputs {
    struct timed_input *items;
    size_t count;
};

struct weak_spot {
    struct workload input;
    bool is_required; /* At any cost, because no audit can draw what it stands in for. */
};

struct weak_spots {
    struct weak_spot *items;
    size_t count;
};

/* From what is known of the rule's policy: each guard's worst loss, moved to the nearest place in the rule;
 * the rule's worst input with each guard in turn; and the stand-ins for its largest inputs. Free the items.
 */
struct weak_spots weak_spots_of(struct guard_source *source, const struct rule *rule,
                                struct timed_inputs known);
