/* Gives the regions in which a function loses back to CUB's default. That needs no new timing. */
#pragma once

#include "tuner/choice/guarding.h"

/* Cuts a region around each loss out of the rules, as far as the nearest timings that hold. Returns the worst
 * of those losses, or null if there is none. The rules may be left empty. */
const struct measurement *rules_give_back(struct rules *rules, const struct guarding *guarding,
                                          const struct limits *limits);
/* A copy of the confirmation for rules that have been cut: where the default now runs, its time is the
 * default's, and its scores are worked out anew. */
struct trial trial_given_back(const struct trial *confirmation, const struct rules *rules,
                              const struct limits *limits);
