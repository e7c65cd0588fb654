#include "tuner/cli/sites.h"

#include "tuner/base/units.h"

#include <stdlib.h>
#include <strings.h>

bool site_open_compilers(struct site *site, const struct arguments *arguments, int arch,
                         struct error *error) {
    int64_t jobs = (int64_t)core_count();
    if (!option_integer(arguments, OPTION_JOBS, 1, MAX_JOBS, &jobs, error) ||
        !toolkit_find(&site->toolkit, option_text(arguments, OPTION_TOOLKIT), arch, error) ||
        !cccl_find(&site->cccl, option_text(arguments, OPTION_CCCL), &site->toolkit, error))
        return false;
    catch_stop_signals();
    site->pool = pool_open(&site->toolkit, &site->cccl, (size_t)jobs, error);
    return site->pool != NULL;
}

void site_close(struct site *site) {
    db_close(site->db);
    pool_close(site->pool);
    cccl_free(&site->cccl);
    toolkit_free(&site->toolkit);
    *site = (struct site){0};
}

static bool add_device(struct site **sites, size_t *count, int index, struct error *error) {
    for (size_t i = 0; i < *count; i++)
        if ((*sites)[i].device.index == index)
            return true;
    return device_query(index, &APPEND(*sites, *count)->device, error);
}

static bool list_devices(struct site **sites, size_t *count, const struct arguments *arguments,
                         struct error *error) {
    struct strings items = {0};
    option_items(arguments, OPTION_DEVICE, &items);
    if (!items.count)
        strings_add(&items, "0");
    for (size_t i = 0; i < items.count && !error->status; i++) {
        int64_t index = 0;
        if (strcasecmp(items.items[i], "all") == 0) {
            for (int all = device_count(error); index < all; index++)
                add_device(sites, count, (int)index, error);
        } else if (parse_integer(items.items[i], &index, &(struct error){0}) && index >= 0 && index < 1024) {
            add_device(sites, count, (int)index, error);
        } else {
            error_set(error, EXIT_BAD_INPUT, "--device takes GPUs' numbers or 'all', not '%s'",
                      items.items[i]);
        }
    }
    strings_free(&items);
    return !error->status;
}

bool sites_open(struct site **sites, size_t *count, const struct arguments *arguments, struct error *error) {
    int newest = 0;
    if (!list_devices(sites, count, arguments, error))
        return false;
    struct site *first = *sites;
    for (size_t i = 0; i < *count; i++)
        newest = first[i].device.arch > newest ? first[i].device.arch : newest;
    if (!site_open_compilers(first, arguments, newest, error))
        return false;
    for (size_t i = 1; i < *count; i++)
        first[i] = (struct site){
            .device = first[i].device, .toolkit = first->toolkit, .cccl = first->cccl, .pool = first->pool};
    return first->device.driver_release / 100 >= first->toolkit.release / 100 ||
           FAIL(error, EXIT_ENVIRONMENT, "driver %s is too old for CUDA %s; update the driver",
                first->device.driver, first->toolkit.version);
}

bool sites_foresee(struct site **sites, size_t *count, const struct arguments *arguments,
                   struct error *error) {
    if (device_count(&(struct error){0})) {
        list_devices(sites, count, arguments, error);
    } else {
        note("there is no GPU here, so this assumes one of sm_90");
        APPEND(*sites, *count)->device.arch = 90;
    }
    for (size_t i = 0; i < *count; i++)
        (*sites)[i].toolkit.release = OLDEST_TOOLKIT;
    return !error->status;
}

bool sites_open_database(struct site *sites, size_t count, const struct arguments *arguments,
                         struct error *error) {
    struct db *db = db_open(database_path(arguments), DB_CREATE, error);
    for (size_t i = 0; i < count; i++)
        sites[i].db = db;
    return db != NULL;
}

void sites_close(struct site *sites) {
    if (sites)
        site_close(sites);
    free(sites);
}
