#include "tuner/sweep/early_end.h"

#include <math.h>

enum { FEWEST_AT_THE_ROOF = 64 };

/* Of the peak bandwidth. A plain copy reaches 0.9 on an H100. */
static const double roof = 0.85;
/* In log score: what two searches' timings of the same policies may differ by. */
static const double twins_leeway = 0.02;
static const double small_gain = 0.01;

bool may_end_early(const struct settings *settings) {
    return !settings_fix_search(settings) && settings->strategy != &exhaustive_strategy;
}

static bool matches_twin(const struct assignment *assignment, const struct search *search) {
    const struct assignment *twin = assignment->twin;
    return twin && twin->leaders.count && search->run->candidates > 0 &&
           search->run->candidates <= (int64_t)twin->leaders.count &&
           standing_of(&search->history).dispatching >= log(twin->row.searched_score) - twins_leeway;
}

/* Only small inputs are left to gain on there, and what they gain shows early. */
static bool is_at_the_roof(const struct search *search, const struct target_session *session) {
    return session && session->least_bandwidth >= roof * session->context->device.peak_bandwidth &&
           search->convergence.candidates >= FEWEST_AT_THE_ROOF &&
           convergence_gain(&search->convergence, 0.5) < small_gain;
}

const char *early_end_of(const struct settings *settings, const struct assignment *assignment,
                         const struct search *search, const struct target_session *session) {
    if (!may_end_early(settings))
        return NULL;
    if (matches_twin(assignment, search))
        return "the finalists of a type that differs only in sign do as well here";
    /* A longer budget buys more patience. */
    if (search->convergence.seconds < assignment->share / 4)
        return NULL;
    if (is_at_the_roof(search, session))
        return "CUB's default is at the memory's limit on large inputs, and the search gains no more";
    return convergence_has_levelled(&search->convergence) ? "the search has levelled off" : NULL;
}
