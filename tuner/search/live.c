#include "tuner/search/live.h"

#include "tuner/search/twins.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LIBRARIES_PER_WORKER = 200 }; /* They can't be unloaded. */

struct pending {
    struct policy policy;
    struct build *build;
};

static double read_clock(void *state) {
    (void)state;
    return now();
}

/* How many candidates may share a build. One failure has them all built again. NVRTC's are quick enough for
 * the first to be built alone, so that the strategy has something to learn from early. */
static size_t per_build(const struct live *live) {
    const struct target_session *session = live->race.session;
    size_t most = live->most_per_build;
    if (session->route == ROUTE_NVRTC)
        most = (size_t)fmin((double)most, 1 + (double)live->race.history->count /
                                                  (2 * (double)pool_jobs(session->context->pool)));
    while (most > 1 && (double)most * live->rejection_rate > 0.2)
        most--;
    return most;
}

/* A few builds wait for each core that comes free while the GPU is busy, and a backlog of finished ones rides
 * out a worker's replacement. More of either would only make the proposals stale. */
static size_t room(void *state) {
    const struct live *live = state;
    const struct pool *pool = live->race.session->context->pool;
    size_t jobs = pool_jobs(pool);
    size_t wanted = per_build(live) * (pool_idle_jobs(pool) + 1) + jobs / 4;
    size_t most = (per_build(live) + 2) * jobs + 2;
    if (pool_waiting(pool) >= wanted || live->count >= most)
        return !live->count;
    wanted -= pool_waiting(pool);
    return wanted < most - live->count ? wanted : most - live->count;
}

static void submit(void *state, const struct policy *policy) {
    struct live *live = state;
    const struct target_session *session = live->race.session;
    struct build *build =
        builder_submit_candidate(&session->builder, policy, session->route, per_build(live));
    *APPEND(live->pending, live->count) = (struct pending){*policy, build};
}

static size_t first_built(const struct live *live) {
    size_t at = 0;
    while (at < live->count && !live->pending[at].build->done)
        at++;
    return at;
}

static bool has_work(void *state) {
    const struct live *live = state;
    return first_built(live) < live->count;
}

static bool evaluate(struct live *live, const struct subject *subject, const struct policy *policy,
                     struct trial *trial, struct error *error) {
    const struct observation *twin = NULL;
    if (!find_twin(&live->race, subject, policy, trial->code, &twin, error))
        return false;
    if (!twin)
        return race_candidate(&live->race, subject, policy, trial, error);
    char *text = policy_text(live->race.session->target->space, &twin->policy);
    trial->status = STATUS_DUPLICATE;
    trial->reason = xformat("the same machine code and launches as %s", text);
    free(text);
    return true;
}

static bool next(void *state, struct policy *policy, struct trial *trial, struct error *error) {
    struct live *live = state;
    struct target_session *session = live->race.session;
    pool_pump(session->context->pool, -1, has_work(live) ? 0 : 0.25);
    size_t at = first_built(live);
    if (!pool_is_sound(session->context->pool, error) || at == live->count)
        return false;
    struct build *build = live->pending[at].build;
    *policy = live->pending[at].policy;
    memmove(live->pending + at, live->pending + at + 1, (--live->count - at) * sizeof *live->pending);
    *trial =
        trial_new(STAGE_SEARCH, KIND_POLICY, session->route, policy_text(session->target->space, policy));
    live->rejection_rate += 0.04 * (!build->ok - live->rejection_rate);
    if (session->route == ROUTE_NVCC && ++live->libraries % LIBRARIES_PER_WORKER == 0)
        gpu_renew(&session->gpu);
    double start = now();
    struct subject subject = gpu_subject(&session->gpu, build, session->route, policy);
    bool ok = !builder_judge(&session->builder, build, policy, trial) ||
              evaluate(live, &subject, policy, trial, error);
    live->gpu_seconds += now() - start;
    pool_release(session->context->pool, build);
    return ok;
}

struct evaluator live_open(struct live *live, struct target_session *session, const struct history *history) {
    *live =
        (struct live){.most_per_build = MOST_PER_BUILD, .repeats_before = session->context->monitor.repeats};
    race_init(&live->race, session, history);
    return (struct evaluator){live, read_clock, room, has_work, submit, next};
}

size_t live_full_load(const struct live *live) {
    const struct target_session *session = live->race.session;
    return per_build(live) * pool_jobs(session->context->pool) * (session->route == ROUTE_NVRTC ? 2 : 1);
}

size_t live_least_sample(const struct live *live) {
    const struct target_session *session = live->race.session;
    return pool_jobs(session->context->pool) * (session->route == ROUTE_NVCC && per_build(live) > 1 ? 2 : 1);
}

void live_close(struct live *live) {
    const struct target_session *session = live->race.session;
    int64_t repeats = session->context->monitor.repeats - live->repeats_before;
    if (session->run.search_seconds > 0 && !live->is_quiet)
        note("  the GPU was at work for %.0f%% of the search; %lld disturbed measurements were repeated",
             100 * live->gpu_seconds / session->run.search_seconds, (long long)repeats);
    for (size_t i = 0; i < live->count; i++)
        pool_release(live->race.session->context->pool, live->pending[i].build);
    free(live->pending);
    race_free(&live->race);
    *live = (struct live){0};
}
