#include "tuner/compile/pool.h"

#include "tuner/base/alloc.h"
#include "tuner/base/cooperative_tasks.h"
#include "tuner/base/files.h"
#include "tuner/compile/cache.h"
#include "tuner/compile/compiler.h"
#include "tuner/compile/ptxas.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* A prune frees an eighth of the limit, and the next comes after a tenth, so the limit always holds. */
    PRUNE_FREES = 8,
    PRUNE_AFTER = 10,
    FACTS_BYTES = 200,  /* What a cache entry holds besides its build and its log. */
    TOUCH_SECONDS = 30, /* Far less than another process needs to fill the cache. */
};

struct job {
    struct build build; /* First, so that a build leads to its job. */
    struct invocation invocation;
    bool uncached;
    bool is_candidate;
    bool is_repeat; /* After an interruption. */
    size_t per_build;
    struct job *next;      /* In the queue. */
    struct job *next_held; /* Among all that have not been released. */
};

struct slot {
    struct compiler compiler;
    struct job *jobs[MOST_JOINED];
    size_t count;
    bool is_joint; /* Stays so if jobs are cancelled. */
};

struct pool {
    struct compiler_setup setup;
    char *cache;
    struct scratch scratch;
    struct slot *slots;
    size_t slot_count;
    struct job *queue;
    struct job *held;
    double touched_at;
    int64_t cache_limit;
    int64_t unpruned_bytes;
    struct error trouble;
};

/* A search uses its adapter for hours. Neither this pool nor another process's may take it for old. */
static void touch_held(struct pool *pool) {
    for (const struct job *job = pool->held; job; job = job->next_held)
        cache_touch(pool->cache, job->invocation.key.hex);
    pool->touched_at = now();
}

/* Leaves room for what is stored before the next time. */
static void prune(struct pool *pool) {
    touch_held(pool);
    cache_prune(pool->cache, pool->cache_limit - pool->cache_limit / PRUNE_FREES);
    pool->unpruned_bytes = 0;
}

struct pool *pool_open(const struct toolkit *toolkit, const struct cccl *cccl, size_t jobs,
                       struct error *error) {
    assert(jobs > 0);
    struct pool *pool = xcalloc(1, sizeof *pool);
    pool->slots = xcalloc(jobs, sizeof *pool->slots);
    pool->cache = cache_open(error);
    bool ok = pool->cache && cache_limit(&pool->cache_limit, error) && scratch_open(&pool->scratch, error) &&
              compiler_setup_init(&pool->setup, toolkit, cccl, pool->scratch.path, error);
    for (; ok && pool->slot_count < jobs; pool->slot_count++) {
        char *folder = pool->slots[pool->slot_count].compiler.folder =
            xformat("%s/%zu", pool->scratch.path, pool->slot_count);
        ok = folder_create(folder, error);
    }
    if (ok) {
        prune(pool);
        return pool;
    }
    pool_close(pool);
    return NULL;
}

void pool_close(struct pool *pool) {
    if (!pool)
        return;
    for (size_t i = 0; i < pool->slot_count; i++)
        compiler_close(&pool->slots[i].compiler);
    scratch_close(&pool->scratch);
    free(pool->slots);
    free(pool->cache);
    free(pool);
}

size_t pool_jobs(const struct pool *pool) {
    return pool->slot_count;
}

const struct cccl *pool_cccl(const struct pool *pool) {
    return pool->setup.cccl;
}

const char *pool_scratch(const struct pool *pool) {
    return pool->scratch.path;
}

bool pool_is_sound(const struct pool *pool, struct error *error) {
    return !pool->trouble.status || FAIL(error, EXIT_ENVIRONMENT, "%s", pool->trouble.message);
}

static void complete(struct pool *pool, struct job *job, const json_t *facts) {
    struct build *build = &job->build;
    assert(!build->done); /* A job is queued, in one slot, or done. */
    build->log = xstrdup(json_member_text(facts, "log"));
    build->seconds = json_number_value(json_object_get(facts, "seconds"));
    build->bytes = json_integer_value(json_object_get(facts, "bytes"));
    build->code = json_integer_value(json_object_get(facts, "code"));
    build->ok = build->bytes > 0 && !pool->trouble.status;
    build->path = cache_artifact_path(pool->cache, job->invocation.key.hex);
    build->done = true;
}

static void finish_job(struct pool *pool, struct job *job, const struct compiled *compiled,
                       const char *output, double seconds) {
    json_t *facts = json_pack("{s:o, s:f}", "log", json_text(compiled->log), "seconds", seconds);
    if ((compiled->ok || compiled->rejected) && !job->uncached && !pool->trouble.status) {
        cache_store(pool->cache, job->invocation.key.hex, compiled->ok ? output : NULL, job->build.selector,
                    facts, &pool->trouble);
        pool->unpruned_bytes += json_integer_value(json_object_get(facts, "bytes")) +
                                (int64_t)strlen(compiled->log) + FACTS_BYTES;
        if (pool->unpruned_bytes > pool->cache_limit / PRUNE_AFTER)
            prune(pool);
    }
    job->build.interrupted = compiled->interrupted || pool->trouble.status;
    complete(pool, job, facts);
    json_decref(facts);
}

/* No build would do better, so these end the pool's work. */
static void note_trouble(struct pool *pool, const struct compiled *compiled) {
    static const char *const shortages[] = {"No space left on device", "Disk quota exceeded"};
    for (size_t i = 0; !compiled->ok && i < COUNT_OF(shortages); i++)
        if (strstr(compiled->log, shortages[i]))
            error_set(&pool->trouble, EXIT_ENVIRONMENT, "no space left in %s (%s); set TMPDIR",
                      pool->scratch.path, shortages[i]);
    if (compiled->broken)
        error_set(&pool->trouble, EXIT_ENVIRONMENT,
                  "%s does not work; install it again, or use --route nvcc:\n%.500s",
                  pool->setup.toolkit->nvrtc, compiled->log);
}

/* A joint build's time is divided as ptxas's was. If it failed, each job tries again alone. So does, once, a
 * job whose compiler was killed. */
static void finish(struct pool *pool, struct slot *slot, const struct compiled *compiled) {
    char *output = xformat("%s/%s", slot->compiler.folder, BUILD_OUTPUT);
    double parts[MOST_JOINED] = {0};
    double whole = 0;
    assert(slot->count && (slot->is_joint || slot->count == 1));
    note_trouble(pool, compiled);
    for (size_t i = 0; i < slot->count; i++) {
        const char *selector = slot->jobs[i]->build.selector;
        parts[i] = slot->is_joint && selector ? fmax(assembly_seconds(compiled->log, selector), 1e-3) : 1;
        whole += parts[i];
    }
    while (slot->count) {
        struct job *job = slot->jobs[--slot->count];
        bool repeats = !slot->is_joint && compiled->interrupted && !compiled->timed_out && !job->is_repeat &&
                       !pool->trouble.status && !stop_requested();
        if (compiled->ok || !(slot->is_joint || repeats)) {
            finish_job(pool, job, compiled, output, compiled->seconds * parts[slot->count] / whole);
        } else {
            job->is_repeat = repeats;
            job->per_build = 1;
            job->next = pool->queue;
            pool->queue = job;
        }
    }
    unlink(output);
    free(output);
}

/* Takes the first job that waits, and up to `most` in all of those that can be built with it. */
static void start(struct pool *pool, struct slot *slot, size_t most) {
    const struct invocation *joint[MOST_JOINED];
    const struct job *first = pool->queue;
    assert(first && !slot->count && most >= 1 && most <= MOST_JOINED);
    for (struct job **link = &pool->queue; *link && slot->count < most;) {
        struct job *job = *link;
        if (job == first || (first->per_build > slot->count && job->per_build > slot->count &&
                             job->is_candidate == first->is_candidate &&
                             strcmp(job->invocation.joint_key.hex, first->invocation.joint_key.hex) == 0)) {
            joint[slot->count] = &job->invocation;
            slot->jobs[slot->count++] = job;
            *link = job->next;
        } else {
            link = &job->next;
        }
    }
    assert(slot->count && slot->jobs[0] == first); /* Or the queue would never move. */
    slot->is_joint = slot->count > 1;
    if (!compiler_start(&slot->compiler, &pool->setup, joint, slot->count, &pool->trouble))
        finish(pool, slot, &(struct compiled){.log = pool->trouble.message});
}

static void start_waiting(struct pool *pool) {
    for (struct slot *slot = pool->slots; slot < pool->slots + pool->slot_count && pool->queue; slot++) {
        size_t idle = pool_idle_jobs(pool);
        if (slot->count || !idle)
            continue;
        size_t fair = (pool_waiting(pool) - 1) / idle + 1;
        start(pool, slot, pool->queue->is_candidate && fair < MOST_JOINED ? fair : MOST_JOINED);
    }
}

struct build *pool_submit(struct pool *pool, const struct build_request *request) {
    struct job *job = xcalloc(1, sizeof *job);
    invocation_init(&job->invocation, &pool->setup, request);
    job->uncached = request->uncached;
    job->is_candidate = request->is_candidate;
    job->per_build = request->per_build;
    job->build.selector = request->selector ? xstrdup(request->selector) : NULL;
    job->next_held = pool->held;
    pool->held = job;
    json_t *facts = job->uncached ? NULL : cache_find(pool->cache, job->invocation.key.hex);
    if (facts) {
        complete(pool, job, facts);
        json_decref(facts);
        return &job->build;
    }
    compiler_setup_overlay(&pool->setup, request->overlay, &pool->trouble);
    struct job **end = &pool->queue;
    while (*end && (job->is_candidate || !(*end)->is_candidate))
        end = &(*end)->next;
    job->next = *end;
    *end = job;
    if (job->per_build < 2)
        start_waiting(pool);
    return &job->build;
}

void pool_release(struct pool *pool, struct build *build) {
    struct job *job = (struct job *)build;
    if (!job)
        return;
    struct job **link = &pool->queue;
    while (*link && *link != job)
        link = &(*link)->next;
    if (*link)
        *link = job->next;
    for (link = &pool->held; *link && *link != job;)
        link = &(*link)->next_held;
    assert(*link); /* It came from this pool, and is released once. */
    *link = job->next_held;
    for (struct slot *slot = pool->slots; slot < pool->slots + pool->slot_count; slot++) {
        for (size_t i = 0; i < slot->count; i++) {
            if (slot->jobs[i] != job)
                continue;
            slot->jobs[i] = slot->jobs[--slot->count];
            if (!slot->count)
                process_stop(compiler_process(&slot->compiler));
        }
    }
    invocation_free(&job->invocation);
    free(build->path);
    free(build->selector);
    free(build->log);
    free(job);
}

void pool_pump(struct pool *pool, int socket, double seconds) {
    struct pollfd *waits = xcalloc(pool->slot_count + 1, sizeof *waits);
    if (now() - pool->touched_at > TOUCH_SECONDS)
        touch_held(pool);
    start_waiting(pool);
    for (size_t i = 0; i < pool->slot_count; i++)
        waits[i] = (struct pollfd){
            pool->slots[i].count ? compiler_process(&pool->slots[i].compiler)->socket : -1, POLLIN, 0};
    waits[pool->slot_count] = (struct pollfd){socket, POLLIN, 0};
    int ready = tasks_poll(waits, pool->slot_count + 1, seconds);
    for (size_t i = 0; i < pool->slot_count; i++) {
        struct compiled compiled = {0};
        if (pool->slots[i].count && (waits[i].revents || ready == 0) &&
            compiler_collect(&pool->slots[i].compiler, &compiled))
            finish(pool, &pool->slots[i], &compiled);
        free(compiled.log);
    }
    start_waiting(pool);
    free(waits);
}

bool pool_wait(struct pool *pool, const struct build *build) {
    while (!build->done && !stop_requested())
        pool_pump(pool, -1, POLL_SECONDS);
    return build->done && build->ok;
}

bool pool_await(struct pool *pool, const struct build *build, struct error *error) {
    pool_wait(pool, build);
    return build->done || FAIL(error, EXIT_FINDING, "stopped");
}

size_t pool_waiting(const struct pool *pool) {
    size_t waiting = 0;
    for (const struct job *job = pool->queue; job; job = job->next)
        waiting++;
    return waiting;
}

size_t pool_idle_jobs(const struct pool *pool) {
    size_t idle = 0;
    for (size_t i = 0; i < pool->slot_count; i++)
        idle += !pool->slots[i].count;
    return idle;
}
