/* The evaluator that looks candidates up in a recording. Its clock advances by the time that each one took.
 */
#pragma once

#include "db/recording.h"
#include "tuner/search/search.h"

struct replay {
    const struct recorded_study *recorded;
    struct policy_index policies;
    size_t *trial_of; /* By policy. */
    size_t submitted; /* One more than an index into those, or zero. */
    double clock;
};

/* Confines the search to the recorded candidates. Close the replay after a failure too. */
bool replay_open(struct replay *replay, const struct recorded_study *recorded, struct search *search,
                 struct evaluator *evaluator, struct error *error);
/* Stores the recorded baseline, and the recorded confirmations of what the search has reached. */
bool replay_confirm(const struct replay *replay, struct search *search, struct error *error);
void replay_close(struct replay *replay);
