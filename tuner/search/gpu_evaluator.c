#include "tuner/search/gpu_evaluator.h"

#include "tuner/search/duplicates.h"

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
static size_t per_build(const struct gpu_evaluator *gpu_evaluator) {
    const struct target_session *session = gpu_evaluator->race.session;
    size_t most = gpu_evaluator->most_per_build;
    if (session->route == ROUTE_NVRTC)
        most = (size_t)fmin((double)most, 1 + (double)gpu_evaluator->race.history->count /
                                                  (2 * (double)pool_jobs(session->context->pool)));
    while (most > 1 && (double)most * gpu_evaluator->rejection_rate > 0.2)
        most--;
    return most;
}

/* A few builds wait for each core that comes free while the GPU is busy, and a backlog of finished ones rides
 * out a worker's replacement. More of either would only make the proposals stale. */
static size_t room(void *state) {
    const struct gpu_evaluator *gpu_evaluator = state;
    const struct pool *pool = gpu_evaluator->race.session->context->pool;
    size_t jobs = pool_jobs(pool);
    size_t wanted = per_build(gpu_evaluator) * (pool_idle_jobs(pool) + 1) + jobs / 4;
    size_t most = (per_build(gpu_evaluator) + 2) * jobs + 2;
    if (pool_waiting(pool) >= wanted || gpu_evaluator->count >= most)
        return !gpu_evaluator->count;
    wanted -= pool_waiting(pool);
    return wanted < most - gpu_evaluator->count ? wanted : most - gpu_evaluator->count;
}

static void submit(void *state, const struct policy *policy) {
    struct gpu_evaluator *gpu_evaluator = state;
    const struct target_session *session = gpu_evaluator->race.session;
    struct build *build =
        builder_submit_candidate(&session->builder, policy, session->route, per_build(gpu_evaluator));
    *APPEND(gpu_evaluator->pending, gpu_evaluator->count) = (struct pending){*policy, build};
}

static size_t first_built(const struct gpu_evaluator *gpu_evaluator) {
    size_t at = 0;
    while (at < gpu_evaluator->count && !gpu_evaluator->pending[at].build->done)
        at++;
    return at;
}

static bool has_work(void *state) {
    const struct gpu_evaluator *gpu_evaluator = state;
    return first_built(gpu_evaluator) < gpu_evaluator->count;
}

static bool evaluate(struct gpu_evaluator *gpu_evaluator, const struct subject *subject,
                     const struct policy *policy, struct trial *trial, struct error *error) {
    const struct observation *original = NULL;
    if (!find_duplicate(&gpu_evaluator->race, subject, policy, trial->code, &original, error))
        return false;
    if (!original)
        return race_candidate(&gpu_evaluator->race, subject, policy, trial, error);
    char *text = policy_text(gpu_evaluator->race.session->target->space, &original->policy);
    trial->status = STATUS_DUPLICATE;
    trial->reason = xformat("the same machine code and launches as %s", text);
    free(text);
    return true;
}

static bool next(void *state, struct policy *policy, struct trial *trial, struct error *error) {
    struct gpu_evaluator *gpu_evaluator = state;
    struct target_session *session = gpu_evaluator->race.session;
    if (!has_work(gpu_evaluator))
        seat_leave(&session->gpu.seat);
    /* Another task may be the one to see a build end, so the wait is short. */
    pool_pump(session->context->pool, -1, has_work(gpu_evaluator) ? 0 : 0.02);
    size_t at = first_built(gpu_evaluator);
    if (!pool_is_sound(session->context->pool, error) || at == gpu_evaluator->count)
        return false;
    struct build *build = gpu_evaluator->pending[at].build;
    *policy = gpu_evaluator->pending[at].policy;
    memmove(gpu_evaluator->pending + at, gpu_evaluator->pending + at + 1,
            (--gpu_evaluator->count - at) * sizeof *gpu_evaluator->pending);
    *trial =
        trial_new(STAGE_SEARCH, KIND_POLICY, session->route, policy_text(session->target->space, policy));
    gpu_evaluator->rejection_rate += 0.04 * (!build->ok - gpu_evaluator->rejection_rate);
    if (session->route == ROUTE_NVCC && ++gpu_evaluator->libraries % LIBRARIES_PER_WORKER == 0)
        gpu_restart(&session->gpu);
    seat_share(&session->gpu.seat, SEARCH_TURN);
    double start = now();
    struct subject subject = gpu_subject(&session->gpu, build, session->route, policy);
    bool ok = !builder_judge(&session->builder, build, policy, trial) ||
              evaluate(gpu_evaluator, &subject, policy, trial, error);
    gpu_evaluator->gpu_seconds += now() - start;
    pool_release(session->context->pool, build);
    return ok;
}

struct evaluator gpu_evaluator_open(struct gpu_evaluator *gpu_evaluator, struct target_session *session,
                                    const struct history *history, int fixed_samples) {
    *gpu_evaluator = (struct gpu_evaluator){.most_per_build = MOST_PER_BUILD,
                                            .repeats_before = session->context->monitor.repeats};
    race_init(&gpu_evaluator->race, session, history, fixed_samples);
    return (struct evaluator){gpu_evaluator, read_clock, room, has_work, submit, next};
}

size_t gpu_evaluator_least_sample(const struct gpu_evaluator *gpu_evaluator) {
    const struct target_session *session = gpu_evaluator->race.session;
    return pool_jobs(session->context->pool) *
           (session->route == ROUTE_NVCC && per_build(gpu_evaluator) > 1 ? 2 : 1);
}

void gpu_evaluator_close(struct gpu_evaluator *gpu_evaluator) {
    const struct target_session *session = gpu_evaluator->race.session;
    int64_t repeats = session->context->monitor.repeats - gpu_evaluator->repeats_before;
    if (session->run.search_seconds > 0 && !gpu_evaluator->is_quiet)
        note("  the GPU was at work for %.0f%% of the search; %lld disturbed measurements were repeated",
             100 * gpu_evaluator->gpu_seconds / session->run.search_seconds, (long long)repeats);
    for (size_t i = 0; i < gpu_evaluator->count; i++)
        pool_release(gpu_evaluator->race.session->context->pool, gpu_evaluator->pending[i].build);
    free(gpu_evaluator->pending);
    race_free(&gpu_evaluator->race);
    *gpu_evaluator = (struct gpu_evaluator){0};
}
