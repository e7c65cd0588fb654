#include "tuner/compile/pool.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/turns.h"
#include "tuner/compile/cache.h"
#include "tuner/compile/invocation.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NICENESS = 10,             /* The GPU's worker must never wait for a core. */
    COMPILES_PER_SERVER = 400, /* NVRTC's memory only grows. */
    NVRTC_SECONDS = 120,
    NVCC_SECONDS = 900,
};

struct job {
    struct build build; /* First, so that a build leads to its job. */
    struct invocation invocation;
    bool uncached;
    struct job *next;      /* In the queue. */
    struct job *next_held; /* Among all that have not been released. */
};

/* A core's worth of compiling, in a folder of its own. */
struct lane {
    char *folder;
    struct process server;
    struct process nvcc;
    int compiles;
    struct job *job;
    double started;
};

struct pool {
    struct compiler_setup setup;
    char *cache;
    struct scratch scratch;
    struct lane *lanes;
    size_t lane_count;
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
    cache_prune(pool->cache, pool->cache_limit - pool->cache_limit / 8);
    pool->unpruned_bytes = 0;
}

struct pool *pool_open(const struct toolkit *toolkit, const struct cccl *cccl, size_t jobs,
                       struct error *error) {
    struct pool *pool = xcalloc(1, sizeof *pool);
    pool->lanes = xcalloc(jobs, sizeof *pool->lanes);
    pool->cache = cache_open(error);
    bool ok = pool->cache && cache_limit(&pool->cache_limit, error) && scratch_open(&pool->scratch, error) &&
              compiler_setup_init(&pool->setup, toolkit, cccl, pool->scratch.path, error);
    for (; ok && pool->lane_count < jobs; pool->lane_count++) {
        char *folder = pool->lanes[pool->lane_count].folder =
            xformat("%s/%zu", pool->scratch.path, pool->lane_count);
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
    for (size_t i = 0; i < pool->lane_count; i++) {
        process_stop(&pool->lanes[i].server);
        process_stop(&pool->lanes[i].nvcc);
        free(pool->lanes[i].folder);
    }
    scratch_close(&pool->scratch);
    free(pool->lanes);
    free(pool->cache);
    free(pool);
}

size_t pool_jobs(const struct pool *pool) {
    return pool->lane_count;
}

const char *pool_scratch(const struct pool *pool) {
    return pool->scratch.path;
}

bool pool_is_sound(const struct pool *pool, struct error *error) {
    return !pool->trouble.status || FAIL(error, EXIT_ENVIRONMENT, "%s", pool->trouble.message);
}

static void complete(struct pool *pool, struct job *job, const json_t *facts) {
    struct build *build = &job->build;
    build->log = xstrdup(json_member_text(facts, "log"));
    build->seconds = json_number_value(json_object_get(facts, "seconds"));
    build->bytes = json_integer_value(json_object_get(facts, "bytes"));
    build->code = json_integer_value(json_object_get(facts, "code"));
    build->ok = build->bytes > 0 && !pool->trouble.status;
    build->path = cache_artifact_path(pool->cache, job->invocation.key.hex);
    build->done = true;
}

/* Only a success or NVRTC's own verdict is cached: any other failure may not happen again. */
static void finish(struct pool *pool, struct lane *lane, bool ok, bool rejected, const char *log,
                   double seconds) {
    struct job *job = lane->job;
    char *output = xformat("%s/%s", lane->folder, BUILD_OUTPUT);
    json_t *facts = json_pack("{s:o, s:f}", "log", json_text(log), "seconds", seconds);
    if (!ok && strstr(log, "No space left on device"))
        error_set(&pool->trouble, EXIT_ENVIRONMENT, "no space left in %s; set TMPDIR", pool->scratch.path);
    if ((ok || rejected) && !job->uncached && !pool->trouble.status) {
        cache_store(pool->cache, job->invocation.key.hex, ok ? output : NULL, facts, &pool->trouble);
        pool->unpruned_bytes +=
            json_integer_value(json_object_get(facts, "bytes")) + (int64_t)strlen(log) + 200;
        if (pool->unpruned_bytes > pool->cache_limit / 10)
            prune(pool);
    }
    complete(pool, job, facts);
    lane->job = NULL;
    unlink(output);
    json_decref(facts);
    free(output);
}

static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static void finish_process(struct pool *pool, struct lane *lane, struct process *process, bool timed_out) {
    struct error ignored = {0};
    double before = children_seconds();
    int status = timed_out ? process_stop(process) : process_wait(process);
    bool is_nvcc = process == &lane->nvcc;
    double seconds = is_nvcc ? children_seconds() - before : now() - lane->started;
    char *path = xformat("%s/log", lane->folder);
    char *output = file_read(path, 16 << 20, NULL, &ignored);
    char *ending = timed_out ? xstrdup("ran out of time") : describe_wait_status(status);
    bool ended_itself = is_nvcc && WIFEXITED(status);
    char *log = ended_itself ? xstrdup(output ? output : "")
                             : xformat("error: the compiler %s\n%s", ending, output ? output : "");
    finish(pool, lane, ended_itself && status == 0, false, log, seconds);
    free(log);
    free(ending);
    free(output);
    free(path);
}

static struct process *running_process(struct lane *lane) {
    return lane->job->invocation.route == ROUTE_NVCC ? &lane->nvcc : &lane->server;
}

static void collect(struct pool *pool, struct lane *lane) {
    struct process *process = running_process(lane);
    json_t *reply = NULL;
    enum receipt receipt = process_receive(process, &reply);
    double elapsed = now() - lane->started;
    if (receipt == RECEIVED) {
        finish(pool, lane, json_is_true(json_object_get(reply, "ok")),
               json_is_true(json_object_get(reply, "rejected")), json_member_text(reply, "log"), elapsed);
        json_decref(reply);
    } else if (receipt == ENDED || elapsed > (process == &lane->nvcc ? NVCC_SECONDS : NVRTC_SECONDS)) {
        finish_process(pool, lane, process, receipt != ENDED);
    }
}

static bool start_server(struct lane *lane, const char *log, struct error *error) {
    struct strings arguments = {0};
    strings_add(&arguments, own_executable());
    strings_add(&arguments, "__nvrtc");
    process_stop(&lane->server);
    lane->compiles = 0;
    char *headers = xformat("%s/%s", lane->folder, PCH_FOLDER);
    folder_remove(headers);
    const struct command command = {
        .arguments = &arguments, .folder = lane->folder, .log_path = log, .niceness = NICENESS};
    bool ok = folder_create(headers, error) && process_start(&lane->server, &command, error);
    free(headers);
    strings_free(&arguments);
    return ok;
}

static void start(struct pool *pool, struct lane *lane, struct job *job) {
    const struct invocation *invocation = &job->invocation;
    struct error *trouble = &pool->trouble;
    char *log = xformat("%s/log", lane->folder);
    bool ok = false;
    lane->job = job;
    lane->started = now();
    file_write(log, "", 0, trouble);
    if (invocation->route == ROUTE_NVCC) {
        static const char *const environment[] = {"TMPDIR=.",
                                                  "NVCC_PREPEND_FLAGS=", "NVCC_APPEND_FLAGS=", NULL};
        const struct command command = {
            &invocation->arguments, lane->folder, "/dev/null", log, log, environment, NICENESS};
        ok = invocation_lay_out(invocation, lane->folder, trouble) &&
             process_start(&lane->nvcc, &command, trouble);
    } else {
        ok = (lane->server.pid && lane->compiles < COMPILES_PER_SERVER) || start_server(lane, log, trouble);
        lane->compiles++;
        if (ok)
            process_send(&lane->server, json_incref(invocation->request));
    }
    if (!ok)
        finish(pool, lane, false, false, trouble->message, 0);
    free(log);
}

static void start_waiting(struct pool *pool) {
    for (size_t i = 0; i < pool->lane_count && pool->queue; i++) {
        if (!pool->lanes[i].job) {
            struct job *job = pool->queue;
            pool->queue = job->next;
            start(pool, &pool->lanes[i], job);
        }
    }
}

struct build *pool_submit(struct pool *pool, const struct build_request *request) {
    struct job *job = xcalloc(1, sizeof *job);
    invocation_init(&job->invocation, &pool->setup, request);
    job->uncached = request->uncached;
    job->next_held = pool->held;
    pool->held = job;
    json_t *facts = job->uncached ? NULL : cache_find(pool->cache, job->invocation.key.hex);
    if (facts) {
        complete(pool, job, facts);
        json_decref(facts);
        return &job->build;
    }
    struct job **end = &pool->queue;
    while (*end)
        end = &(*end)->next;
    *end = job;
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
    for (link = &pool->held; *link != job;)
        link = &(*link)->next_held;
    *link = job->next_held;
    for (size_t i = 0; i < pool->lane_count; i++) {
        if (pool->lanes[i].job == job) {
            process_stop(running_process(&pool->lanes[i]));
            pool->lanes[i].job = NULL;
        }
    }
    invocation_free(&job->invocation);
    free(build->path);
    free(build->log);
    free(job);
}

void pool_pump(struct pool *pool, int socket, double seconds) {
    struct pollfd *waits = xcalloc(pool->lane_count + 1, sizeof *waits);
    if (now() - pool->touched_at > 30)
        touch_held(pool);
    start_waiting(pool);
    for (size_t i = 0; i < pool->lane_count; i++)
        waits[i] =
            (struct pollfd){pool->lanes[i].job ? running_process(&pool->lanes[i])->socket : -1, POLLIN, 0};
    waits[pool->lane_count] = (struct pollfd){socket, POLLIN, 0};
    int ready = turns_poll(waits, pool->lane_count + 1, seconds);
    for (size_t i = 0; i < pool->lane_count; i++)
        if (pool->lanes[i].job && (waits[i].revents || ready == 0))
            collect(pool, &pool->lanes[i]);
    start_waiting(pool);
    free(waits);
}

bool pool_wait(struct pool *pool, const struct build *build) {
    while (!build->done && !stop_requested())
        pool_pump(pool, -1, 0.25);
    return build->done && build->ok;
}

size_t pool_load(const struct pool *pool) {
    size_t load = 0;
    for (const struct job *job = pool->queue; job; job = job->next)
        load++;
    for (size_t i = 0; i < pool->lane_count; i++)
        load += pool->lanes[i].job != NULL;
    return load;
}
