#include "tuner/search/live.h"

#include "tuner/search/twins.h"

#include <stdlib.h>
#include <string.h>

struct pending {
    struct policy policy;
    struct build *build;
};

static double read_clock(void *state) {
    (void)state;
    return now();
}

/* A few builds wait for each core that comes free while the GPU is busy, and a backlog of finished ones rides
 * out a worker's replacement. More of either would only make the proposals stale. */
static bool has_room(void *state) {
    const struct live *live = state;
    const struct pool *pool = live->race.lab->site->pool;
    size_t jobs = pool_jobs(pool);
    return !live->count || (pool_load(pool) < jobs + 1 + jobs / 4 && live->count < 3 * jobs + 2);
}

static void submit(void *state, const struct policy *policy) {
    struct live *live = state;
    const struct lab *lab = live->race.lab;
    *APPEND(live->pending, live->count) =
        (struct pending){*policy, forge_policy(&lab->forge, policy, lab->route)};
}

static size_t first_built(const struct live *live) {
    size_t at = 0;
    while (at < live->count && !live->pending[at].build->done)
        at++;
    return at;
}

static bool evaluate(struct live *live, const struct subject *subject, const struct policy *policy,
                     struct trial *trial, struct error *error) {
    const struct observation *twin = NULL;
    if (!find_twin(&live->race, subject, trial->code, &twin, error))
        return false;
    if (!twin)
        return race_candidate(&live->race, subject, policy, trial, error);
    char *text = policy_text(live->race.lab->target->space, &twin->policy);
    trial->status = STATUS_DUPLICATE;
    trial->reason = xformat("the same machine code and launches as %s", text);
    free(text);
    return true;
}

static bool next(void *state, struct policy *policy, struct trial *trial, struct error *error) {
    struct live *live = state;
    struct lab *lab = live->race.lab;
    pool_pump(lab->site->pool, -1, first_built(live) < live->count ? 0 : 0.25);
    size_t at = first_built(live);
    if (!pool_is_sound(lab->site->pool, error) || at == live->count)
        return false;
    struct build *build = live->pending[at].build;
    *policy = live->pending[at].policy;
    memmove(live->pending + at, live->pending + at + 1, (--live->count - at) * sizeof *live->pending);
    *trial = trial_new(STAGE_SEARCH, KIND_POLICY, lab->route, policy_text(lab->target->space, policy));
    double start = now();
    struct subject subject = gpu_subject(&lab->gpu, build, lab->route, policy);
    bool ok =
        !build_into_trial(build, CANDIDATE_SELECTOR, trial) || evaluate(live, &subject, policy, trial, error);
    live->gpu_seconds += now() - start;
    pool_release(lab->site->pool, build);
    return ok;
}

struct evaluator live_open(struct live *live, struct lab *lab, const struct history *history) {
    *live = (struct live){.repeats_before = lab->site->watch.repeats};
    race_init(&live->race, lab, history);
    return (struct evaluator){live, read_clock, has_room, submit, next};
}

void live_close(struct live *live) {
    const struct lab *lab = live->race.lab;
    int64_t repeats = lab->site->watch.repeats - live->repeats_before;
    if (lab->run.search_seconds > 0)
        note("  the GPU was at work for %.0f%% of the search; %lld disturbed measurements were repeated",
             100 * live->gpu_seconds / lab->run.search_seconds, (long long)repeats);
    for (size_t i = 0; i < live->count; i++)
        pool_release(live->race.lab->site->pool, live->pending[i].build);
    free(live->pending);
    race_free(&live->race);
    *live = (struct live){0};
}
