#include "tuner/cli/common.h"

#include "tuner/compile/cache.h"
#include "tuner/compile/cccl_coverage.h"
#include "tuner/profile/cupti.h"
#include "tuner/space/load.h"

#include <stdlib.h>

struct checkup {
    json_t *table;
    int missing;
};

/* Takes the detail over. */
static void add_finding(struct checkup *checkup, const char *part, const char *state, char *detail) {
    table_add(checkup->table, "sss", part, state, detail);
    free(detail);
}

static void add_missing(struct checkup *checkup, const char *part, const char *remedy) {
    table_add(checkup->table, "sss", part, "missing", remedy);
    checkup->missing++;
}

static void check_gpus(struct checkup *checkup, const struct toolkit *toolkit) {
    struct error cause = {0};
    int count = device_count(&cause);
    if (!count) {
        char *remedy = xformat("%s; only commands that measure need one", cause.message);
        add_missing(checkup, "gpu", remedy);
        free(remedy);
    }
    for (int i = 0; i < count; i++) {
        struct device device;
        if (!device_query(i, &device, &cause))
            continue;
        add_finding(checkup, "gpu", "ok",
                    xformat("%d: %s, sm_%d, %.0f GB/s, %s", i, device.name, device.arch,
                            device.peak_bandwidth / 1e9, device.uuid));
        if (i == 0 && device.driver_release / 100 < toolkit->release / 100)
            add_missing(checkup, "driver", "the driver is older than the toolkit's major release; update it");
        else if (i == 0)
            add_finding(checkup, "driver", "ok", xstrdup(device.driver));
    }
}

static void check_cupti(struct checkup *checkup, const struct toolkit *toolkit) {
    struct cupti cupti;
    struct error cause = {0};
    bool found = cupti_find(&cupti, toolkit, &cause);
    add_finding(checkup, "cupti", found ? "ok" : "optional", xstrdup(found ? cupti.library : cause.message));
    cupti_free(&cupti);
}

static void check_toolkit(struct checkup *checkup, const struct toolkit *toolkit) {
    add_finding(checkup, "toolkit", "ok", xformat("CUDA %s in %s", toolkit->version, toolkit->root));
    add_finding(checkup, "architectures", "ok", strings_join(&toolkit->archs, " "));
    if (toolkit->nvrtc)
        add_finding(checkup, "nvrtc", "ok", xstrdup(toolkit->nvrtc));
    else
        add_missing(checkup, "nvrtc",
                    "install the toolkit's NVRTC; without it only the slow --route nvcc works");
    add_finding(checkup, "compute-sanitizer", toolkit->sanitizer ? "ok" : "optional",
                xstrdup(toolkit->sanitizer
                            ? toolkit->sanitizer
                            : "not found; install it for memcheck and racecheck of finalists"));
    check_cupti(checkup, toolkit);
}

static void check_program(struct checkup *checkup, const char *program, const char *remedy) {
    char *path = find_on_path(program);
    if (path)
        add_finding(checkup, program, "ok", path);
    else
        add_missing(checkup, program, remedy);
}

/* What a tree has beyond the spaces is news, and no missing part. */
static void check_coverage(struct checkup *checkup, const struct cccl *cccl) {
    struct catalog catalog = {0};
    struct strings gaps = {0};
    struct error cause = {0};
    struct strings paths = {0};
    space_list_known(&paths);
    for (size_t i = 0; i < paths.count; i++)
        catalog_load(&catalog, paths.items[i], &cause);
    strings_free(&paths);
    if (cause.status ||
        !cccl_list_gaps(cccl, (const struct space *const *)catalog.items, catalog.count, &gaps, &cause))
        add_finding(checkup, "coverage", "unchecked", xstrdup(cause.message));
    else if (!gaps.count)
        add_finding(checkup, "coverage", "ok", xstrdup("every policy and field has a space"));
    for (size_t i = 0; i < gaps.count; i++)
        add_finding(checkup, "coverage", "uncovered", xstrdup(gaps.items[i]));
    strings_free(&gaps);
    catalog_free(&catalog);
}

static bool run_doctor(const struct arguments *arguments, struct error *error) {
    struct checkup checkup = {table_new("part,state,detail"), 0};
    struct toolkit toolkit = {0};
    struct cccl cccl = {0};
    struct filter wanted = {0};
    struct error causes[3] = {0};
    if (!read_filter(arguments, &(struct catalog){0}, &wanted, error)) {
        filter_free(&wanted);
        json_decref(checkup.table);
        return false;
    }
    bool has_toolkit = toolkit_find(&toolkit, option_text(arguments, OPTION_TOOLKIT),
                                    wanted.arch_count ? wanted.archs[wanted.arch_count - 1] : 0, &causes[0]);
    check_gpus(&checkup, &toolkit);
    if (has_toolkit)
        check_toolkit(&checkup, &toolkit);
    else
        add_missing(&checkup, "toolkit", causes[0].message);
    if (cccl_find(&cccl, option_text(arguments, OPTION_CCCL), &toolkit, &causes[1]))
        add_finding(&checkup, "cccl", "ok",
                    xformat("%s (%.12s) in %s", cccl.version, cccl.hash.hex, cccl.includes.items[0]));
    else
        add_missing(&checkup, "cccl", causes[1].message);
    if (option_text(arguments, OPTION_CCCL) && !causes[1].status)
        check_coverage(&checkup, &cccl);
    check_program(&checkup, "g++", "install g++, which nvcc needs");
    check_program(&checkup, "c++filt", "install binutils");
    char *cache = cache_open(&causes[2]);
    if (cache)
        add_finding(&checkup, "cache", "ok", cache);
    else
        add_missing(&checkup, "cache", causes[2].message);
    cccl_free(&cccl);
    toolkit_free(&toolkit);
    filter_free(&wanted);
    /* Never wrapped: people and scripts copy its paths. */
    char *text = table_text(checkup.table, table_format_of(arguments));
    json_decref(checkup.table);
    return write_text(arguments, text, error) &&
           (!checkup.missing || FAIL(error, EXIT_ENVIRONMENT, "%d part%s missing", checkup.missing,
                                     checkup.missing == 1 ? " is" : "s are"));
}

const struct subcommand doctor_command = {
    .name = "doctor",
    .synopsis = "[--arch A] [--cccl TREE]",
    .summary = "Show the GPUs, toolkit and CCCL; what is missing, and its remedy",
    .examples = "  cubtune doctor\n  cubtune doctor --arch sm_107\n  cubtune doctor --cccl ~/cccl\n",
    .formats = "text, json, csv",
    .options = TAKES(ARCH) | TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .run = run_doctor,
};
