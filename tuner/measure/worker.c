#include "tuner/measure/worker.h"

#include "kernels/support/abi.h"
#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/space/data_file.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOADED_CUBINS = 16 }; /* Room for all finalists, which are timed by turns. */

struct library {
    char *path;
    char *entry;
    const struct cubtune_subject *subject;
};

struct loaded_cubin {
    char *path;
    json_t *values;
    char *image; /* Shared by the candidates of one build. */
    size_t bytes;
    const struct cubtune_subject *subject;
    void *candidate;
};

struct prepared {
    json_t *key;
    void *handle;
    bool keep;
    int passes;   /* That it may still serve. */
    size_t bytes; /* Of its input and output, once it has run. */
};

struct worker {
    const struct cubtune_fixture *fixture;
    uint64_t seed;
    struct library *libraries;
    size_t library_count;
    struct loaded_cubin cubins[LOADED_CUBINS];
    size_t cubins_loaded;
    struct prepared *workloads;
    size_t workload_count;
};

static void set_failure(struct cubtune_result *result, const char *reason) {
    result->outcome = CUBTUNE_LAUNCH_ERROR;
    snprintf(result->reason, sizeof result->reason, "%.255s", reason ? reason : "can't load a build");
}

static const void *entry_point(const char *path, const char *name, struct cubtune_result *result) {
    const void *(*get)(void) = NULL;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library)
        *(void **)&get = dlsym(library, name);
    if (!get)
        set_failure(result, dlerror());
    return get ? get() : NULL;
}

static const struct cubtune_subject *find_subject(struct worker *worker, const json_t *request,
                                                  struct cubtune_result *result) {
    const char *path = json_member_text(request, "library");
    const char *entry = json_member_text(request, "entry");
    for (size_t i = 0; i < worker->library_count; i++)
        if (strcmp(worker->libraries[i].path, path) == 0 && strcmp(worker->libraries[i].entry, entry) == 0)
            return worker->libraries[i].subject;
    const struct cubtune_subject *subject = entry_point(path, entry, result);
    if (subject)
        *APPEND(worker->libraries, worker->library_count) =
            (struct library){xstrdup(path), xstrdup(entry), subject};
    return subject;
}

static char *find_image(const struct worker *worker, const char *image, size_t bytes) {
    for (const struct loaded_cubin *cubin = worker->cubins; cubin < worker->cubins + LOADED_CUBINS; cubin++)
        if (cubin->image && cubin->bytes == bytes && memcmp(cubin->image, image, bytes) == 0)
            return cubin->image;
    return NULL;
}

static void unload(struct worker *worker, struct loaded_cubin *cubin) {
    char *image = cubin->image;
    if (cubin->candidate)
        cubin->subject->unload(cubin->candidate);
    cubin->image = NULL;
    if (image && !find_image(worker, image, cubin->bytes))
        free(image);
    free(cubin->path);
    json_decref(cubin->values);
    *cubin = (struct loaded_cubin){0};
}

static void *find_candidate(struct worker *worker, const struct cubtune_subject *subject,
                            const json_t *request, struct cubtune_result *result) {
    const char *path = json_member_text(request, "cubin");
    json_t *list = json_object_get(request, "values");
    for (size_t i = 0; i < LOADED_CUBINS; i++)
        if (worker->cubins[i].candidate && strcmp(worker->cubins[i].path, path) == 0 &&
            json_equal(worker->cubins[i].values, list))
            return worker->cubins[i].candidate;
    struct loaded_cubin *cubin = &worker->cubins[worker->cubins_loaded++ % LOADED_CUBINS];
    struct error error = {0};
    size_t bytes = 0;
    unload(worker, cubin);
    char *image = file_read(path, 1 << 30, &bytes, &error);
    char *same = image ? find_image(worker, image, bytes) : NULL;
    *cubin =
        (struct loaded_cubin){xstrdup(path), json_incref(list), same ? same : image, bytes, subject, NULL};
    if (same)
        free(image);
    int64_t *values = xcalloc(json_array_size(list), sizeof *values);
    for (size_t i = 0; i < json_array_size(list); i++)
        values[i] = json_integer_value(json_array_get(list, i));
    if (cubin->image)
        cubin->candidate = subject->load(cubin->image, json_member_text(request, "selector"), values, result);
    else
        set_failure(result, error.message);
    free(values);
    return cubin->candidate;
}

static void release_workload(struct worker *worker, size_t index) {
    worker->fixture->release(worker->workloads[index].handle);
    json_decref(worker->workloads[index].key);
    worker->workloads[index] = worker->workloads[--worker->workload_count];
}

static void release_unwanted(struct worker *worker) {
    for (size_t i = worker->workload_count; i-- > 0;)
        if (!worker->workloads[i].keep)
            release_workload(worker, i);
}

/* Releases the largest workloads, except one, until a third of their memory is free. False if there is none,
 * or if other workers should free theirs first. */
static bool make_room(struct worker *worker, const json_t *request, const void *except) {
    if (json_is_true(json_object_get(request, "is_crowded")))
        return false;
    size_t before = worker->workload_count;
    size_t total = 0;
    for (size_t i = 0; i < before; i++)
        total += worker->workloads[i].handle != except ? worker->workloads[i].bytes : 0;
    for (size_t freed = 0; freed <= total / 3;) {
        const struct prepared *largest = NULL;
        for (const struct prepared *at = worker->workloads; at < worker->workloads + worker->workload_count;
             at++)
            if (at->handle != except && (!largest || at->bytes > largest->bytes))
                largest = at;
        if (!largest)
            break;
        freed += largest->bytes;
        release_workload(worker, (size_t)(largest - worker->workloads));
    }
    return worker->workload_count < before;
}

/* Each axis is its value, its label and its file. */
static bool read_axes(json_t *axes, struct cubtune_workload *workload, struct data_file *file,
                      struct cubtune_result *result) {
    struct error error = {0};
    for (void *at = json_object_iter(axes); at && workload->axis_count < CUBTUNE_MAX_AXES;
         at = json_object_iter_next(axes, at)) {
        int i = workload->axis_count++;
        const char *path = "";
        workload->names[i] = json_object_iter_key(at);
        json_unpack(json_object_iter_value(at), "[F, s, s]", &workload->values[i], &workload->labels[i],
                    &path);
        if (*path && !data_file_open(file, path, NULL, &error))
            set_failure(result, error.message);
    }
    workload->file = file->items;
    workload->file_bytes = file->bytes;
    return !error.status;
}

static void *find_workload(struct worker *worker, json_t *request, struct cubtune_result *result) {
    json_t *axes = json_object_get(request, "axes");
    struct cubtune_workload workload = {
        .seed = (uint64_t)json_integer_value(json_object_get(request, "seed")),
        .misalign = (int)json_integer_value(json_object_get(request, "misalign"))};
    json_t *key = json_pack("[O, i]", axes, workload.misalign);
    for (size_t i = 0; i < worker->workload_count; i++) {
        if (json_equal(worker->workloads[i].key, key)) {
            worker->workloads[i].keep |= json_is_true(json_object_get(request, "keep"));
            json_decref(key);
            return worker->workloads[i].handle;
        }
    }
    struct data_file file = {0};
    void *handle = NULL;
    release_unwanted(worker);
    double start = now();
    if (read_axes(axes, &workload, &file, result))
        handle = worker->fixture->prepare(&workload, result);
    while (result->outcome == CUBTUNE_NO_MEMORY && make_room(worker, request, NULL)) {
        *result = (struct cubtune_result){0};
        handle = worker->fixture->prepare(&workload, result);
    }
    data_file_close(&file);
    bool is_costly = now() - start > COSTLY_WORKLOAD_SECONDS;
    bool keep = json_is_true(json_object_get(request, "keep")) ||
                (is_costly && json_is_true(json_object_get(request, "recurs")));
    if (handle)
        *APPEND(worker->workloads, worker->workload_count) = (struct prepared){
            json_incref(key), handle, keep, is_costly && keep ? COSTLY_WORKLOAD_PASSES : 1, 0};
    json_decref(key);
    return handle;
}

static void begin_pass(struct worker *worker, uint64_t seed, struct cubtune_result *result) {
    for (size_t i = worker->workload_count; i-- > 0;)
        if (--worker->workloads[i].passes <= 0)
            release_workload(worker, i);
    worker->fixture->shift(seed, result);
    worker->seed = result->outcome == CUBTUNE_OK ? seed : worker->seed;
}

static bool open_fixture(struct worker *worker, const json_t *request, struct cubtune_result *result) {
    uint64_t seed = (uint64_t)json_integer_value(json_object_get(request, "seed"));
    if (!worker->fixture) {
        const struct cubtune_fixture *fixture =
            entry_point(json_member_text(request, "fixture"), "cubtune_get_fixture", result);
        if (fixture)
            fixture->open(json_is_true(json_object_get(request, "is_watched")), result);
        worker->fixture = result->outcome == CUBTUNE_OK ? fixture : NULL;
        worker->seed = ~seed;
    }
    if (worker->fixture && worker->seed != seed)
        begin_pass(worker, seed, result);
    return result->outcome == CUBTUNE_OK;
}

static json_t *release_all(struct worker *worker) {
    while (worker->workload_count)
        release_workload(worker, 0);
    if (worker->fixture)
        worker->fixture->trim();
    return json_object();
}

static json_t *answer(void *state, json_t *request) {
    struct worker *worker = state;
    if (json_object_get(request, "release"))
        return release_all(worker);
    struct cubtune_result result = {0};
    struct cubtune_batch batch = {.untimed = (int)json_integer_value(json_object_get(request, "untimed")),
                                  .timed = (int)json_integer_value(json_object_get(request, "timed")),
                                  .timeout = json_number_value(json_object_get(request, "timeout"))};
    int64_t launches = 0;
    char grids[CUBTUNE_GRIDS_BYTES] = "";
    batch.grids = json_is_true(json_object_get(request, "grids")) ? grids : NULL;
    batch.warm = json_is_true(json_object_get(request, "warm"));
    batch.sabotage = (int)json_integer_value(json_object_get(request, "sabotage"));
    batch.trace = json_is_true(json_object_get(request, "trace")) ? &launches : NULL;
    batch.seconds = xcalloc((size_t)batch.timed, sizeof *batch.seconds);
    void *workload = open_fixture(worker, request, &result) ? find_workload(worker, request, &result) : NULL;
    if (workload)
        batch.subject = find_subject(worker, request, &result);
    if (batch.subject && batch.subject->load)
        batch.candidate = find_candidate(worker, batch.subject, request, &result);
    double ready_at = now(); /* The clock is the same in all processes. */
    if (batch.subject && result.outcome == CUBTUNE_OK) {
        worker->fixture->run(workload, &batch, &result);
        while (result.outcome == CUBTUNE_NO_MEMORY && make_room(worker, request, workload)) {
            result = (struct cubtune_result){0};
            worker->fixture->run(workload, &batch, &result);
        }
        for (size_t i = 0; i < worker->workload_count; i++)
            if (worker->workloads[i].handle == workload)
                worker->workloads[i].bytes = batch.traffic_bytes;
    }
    json_t *samples = json_array();
    for (int i = 0; result.outcome == CUBTUNE_OK && i < batch.timed; i++)
        json_array_append_new(samples, json_real(batch.seconds[i]));
    free(batch.seconds);
    /* "outcome" comes first: among compute-sanitizer's output, a reply is known by it. */
    return json_pack("{s:i, s:o, s:b, s:o, s:I, s:I, s:I, s:i, s:s, s:f}", "outcome", (int)result.outcome,
                     "reason", json_text(result.reason), "in_setup", workload == NULL, "samples", samples,
                     "temp_bytes", (json_int_t)batch.temp_bytes, "traffic_bytes",
                     (json_int_t)batch.traffic_bytes, "launches", (json_int_t)launches, "outputs",
                     batch.outputs, "grids", grids, "ready_at", ready_at);
}

void worker_serve(void) {
    static struct worker worker;
    serve_messages(answer, &worker);
}
