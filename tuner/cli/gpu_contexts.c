#include "tuner/cli/gpu_contexts.h"

#include "tuner/base/units.h"

#include <stdlib.h>
#include <strings.h>

bool gpu_context_open_compilers(struct gpu_context *context, const struct arguments *arguments, int arch,
                                struct error *error) {
    int64_t jobs = (int64_t)compilers_that_fit();
    if (!option_integer(arguments, OPTION_JOBS, 1, MAX_JOBS, &jobs, error) ||
        !toolkit_find(&context->toolkit, option_text(arguments, OPTION_TOOLKIT), arch, error) ||
        !cccl_find(&context->cccl, option_text(arguments, OPTION_CCCL), &context->toolkit, error))
        return false;
    catch_stop_signals();
    context->pool = pool_open(&context->toolkit, &context->cccl, (size_t)jobs, error);
    return context->pool != NULL;
}

void gpu_context_close(struct gpu_context *context) {
    db_close(context->db);
    pool_close(context->pool);
    cccl_free(&context->cccl);
    toolkit_free(&context->toolkit);
    *context = (struct gpu_context){0};
}

static bool add_device(struct gpu_context **contexts, size_t *count, int index, struct error *error) {
    for (size_t i = 0; i < *count; i++)
        if ((*contexts)[i].device.index == index)
            return true;
    return device_query(index, &APPEND(*contexts, *count)->device, error);
}

static bool list_devices(struct gpu_context **contexts, size_t *count, const struct arguments *arguments,
                         struct error *error) {
    struct strings items = {0};
    option_items(arguments, OPTION_DEVICE, &items);
    if (!items.count)
        strings_add(&items, "0");
    for (size_t i = 0; i < items.count && !error->status; i++) {
        int64_t index = 0;
        if (strcasecmp(items.items[i], "all") == 0) {
            for (int all = device_count(error); index < all; index++)
                add_device(contexts, count, (int)index, error);
        } else if (parse_integer(items.items[i], &index, &(struct error){0}) && index >= 0 && index < 1024) {
            add_device(contexts, count, (int)index, error);
        } else {
            error_set(error, EXIT_BAD_INPUT, "--device takes GPUs' numbers or 'all', not '%s'",
                      items.items[i]);
        }
    }
    strings_free(&items);
    return !error->status;
}

bool gpu_contexts_open(struct gpu_context **contexts, size_t *count, const struct arguments *arguments,
                       struct error *error) {
    int newest = 0;
    if (!list_devices(contexts, count, arguments, error))
        return false;
    struct gpu_context *first = *contexts;
    for (size_t i = 0; i < *count; i++)
        newest = first[i].device.arch > newest ? first[i].device.arch : newest;
    if (!gpu_context_open_compilers(first, arguments, newest, error))
        return false;
    for (size_t i = 1; i < *count; i++)
        first[i] = (struct gpu_context){
            .device = first[i].device, .toolkit = first->toolkit, .cccl = first->cccl, .pool = first->pool};
    return first->device.driver_release / 100 >= first->toolkit.release / 100 ||
           FAIL(error, EXIT_ENVIRONMENT, "driver %s is too old for CUDA %s; update the driver",
                first->device.driver, first->toolkit.version);
}

bool gpu_contexts_foresee(struct gpu_context **contexts, size_t *count, const struct arguments *arguments,
                          struct error *error) {
    if (device_count(&(struct error){0})) {
        list_devices(contexts, count, arguments, error);
    } else {
        note("there is no GPU here, so this assumes one of sm_90");
        APPEND(*contexts, *count)->device.arch = 90;
    }
    for (size_t i = 0; i < *count; i++)
        (*contexts)[i].toolkit.release = OLDEST_TOOLKIT;
    return !error->status;
}

bool gpu_contexts_open_database(struct gpu_context *contexts, size_t count, const struct arguments *arguments,
                                struct error *error) {
    struct db *db = db_open(database_path(arguments), DB_CREATE, error);
    for (size_t i = 0; i < count; i++)
        contexts[i].db = db;
    return db != NULL;
}

void gpu_contexts_close(struct gpu_context *contexts) {
    if (contexts)
        gpu_context_close(contexts);
    free(contexts);
}
