#include "tuner/cli/common.h"

#include "db/merge.h"
#include "tuner/base/files.h"
#include "tuner/base/units.h"
#include "tuner/compare/timings.h"
#include "tuner/compile/cache.h"
#include "tuner/import/importer.h"
#include "tuner/space/load.h"

#include <stdlib.h>
#include <string.h>

/* The benchmark that measures it, or else its own. */
static char *name_for_algorithm(const struct ini_file *benchmarks, const char *algorithm) {
    struct strings names = {0};
    benchmarks_of_algorithm(benchmarks, algorithm, &names);
    char *measured = names.count ? benchmark_algorithm(benchmarks, names.items[0], "") : NULL;
    char *name = measured && strcmp(measured, algorithm) == 0 ? xformat(BENCHMARK_PREFIX "%s", names.items[0])
                                                              : xstrdup(algorithm);
    free(measured);
    strings_free(&names);
    return name;
}

/* CCCL names its executables cub.bench.NAME.base and cub.bench.NAME.variant. */
static char *benchmark_of(const struct arguments *arguments, const struct importer *importer,
                          const char *program, struct error *error) {
    const char *algorithm = option_text(arguments, OPTION_ALGORITHM);
    struct space *space = algorithm ? space_find(algorithm, error) : NULL;
    char *name = space ? name_for_algorithm(&importer->benchmarks, space->name) : NULL;
    space_free(space);
    if (name || !starts_with(program, "cub.bench."))
        return name ? name : xstrdup("nvbench");
    return xformat("%.*s", (int)(strrchr(program, '.') - program), program);
}

/* Each device is a study of its own, so a second one of a model gets its number in its name. */
static void import_device(struct importer *importer, struct bench_variant variant,
                          const struct timings *timings, size_t position, struct error *error) {
    const struct timed_device *device = &timings->devices[position];
    int given_arch = importer->arch;
    bool is_first = true;
    for (size_t i = 0; i < position; i++)
        is_first &= strcmp(timings->devices[i].name, device->name) != 0;
    char *gpu = is_first ? xstrdup(device->name) : xformat("%s, device %d", device->name, device->id);
    json_t *rows = json_array();
    for (const struct compared_time *timing = timings->items; timing < timings->items + timings->count;
         timing++)
        if (timing->device == position)
            json_array_append_new(rows,
                                  json_pack("{s:O, s:f}", "axes", timing->axes, "seconds", timing->seconds));
    if (given_arch && device->arch && given_arch != device->arch)
        note("warning: %s is of sm_%d, and is stored as sm_%d because of --arch", gpu, device->arch,
             given_arch);
    variant.gpu = gpu;
    variant.rows = rows;
    importer->arch = given_arch ? given_arch : device->arch;
    importer_add(importer, &variant, error);
    importer->arch = given_arch;
    json_decref(rows);
    free(gpu);
}

/* The first such file is CUB's default, and each later one takes the next --policy. */
static bool import_nvbench(const struct arguments *arguments, struct importer *importer, const char *path,
                           size_t number, struct error *error) {
    const struct strings *policies = &arguments->values[OPTION_POLICY];
    struct timings timings = {0};
    if (timings_of_nvbench(&timings, path, error)) {
        char *benchmark = benchmark_of(arguments, importer, timings.program, error);
        const char *version = option_text(arguments, OPTION_CCCL_VERSION);
        const char *variant = number == 0                 ? "base"
                              : number <= policies->count ? policies->items[number - 1]
                                                          : path;
        const struct bench_variant common = {benchmark, variant, .toolkit = "",
                                             .cccl = version ? version : ""};
        for (size_t i = 0; i < timings.device_count && !error->status; i++)
            import_device(importer, common, &timings, i, error);
        free(benchmark);
    }
    timings_free(&timings);
    return !error->status;
}

/* All goes into a database of its own first, so that the user's gains all of it or nothing. */
static bool run_import(const struct arguments *arguments, struct error *error) {
    struct importer importer = {.arguments = arguments->line};
    struct scratch scratch = {0};
    struct merged merged;
    const char *arch = option_text(arguments, OPTION_ARCH);
    if ((!arch || parse_arch(arch, &importer.arch, error)) && benchmarks_load(&importer.benchmarks, error) &&
        scratch_open(&scratch, error)) {
        char *path = xformat("%s/imported.db", scratch.path);
        importer.db = db_open(path, DB_CREATE, error);
        free(path);
    }
    size_t files = 0;
    for (size_t i = 0; i < arguments->positional.count && !error->status; i++) {
        const char *path = arguments->positional.items[i];
        if (is_sqlite_file(path))
            cccl_bench_read(path, importer_add, &importer, error);
        else
            import_nvbench(arguments, &importer, path, files++, error);
    }
    if (!files)
        options_refuse(arguments, TAKES(ALGORITHM) | TAKES(POLICY) | TAKES(CCCL_VERSION),
                       "is for NVBench's JSON; CCCL's database tells that itself", error);
    else if (arguments->values[OPTION_POLICY].count >= files)
        error_set(error, EXIT_BAD_INPUT, "--policy %s names no file; the first file is CUB's default",
                  arguments->values[OPTION_POLICY].items[files - 1]);
    struct db *db = error->status ? NULL : db_open(database_path(arguments), DB_CREATE, error);
    if (db && db_merge(db, &importer.db, 1, &merged, error))
        note("read %lld results, of which %lld are new to %s", (long long)importer.variants,
             (long long)merged.trials, database_path(arguments));
    if (db && importer.untranslated)
        note("%lld could not be told as policies; they keep their names, and seed no search. The first is %s",
             (long long)importer.untranslated, importer.first_untranslated.message);
    if (db && importer.without_base)
        note("%lld were left out, because CUB's default has no times for their target",
             (long long)importer.without_base);
    db_close(db);
    db_close(importer.db);
    importer_free(&importer);
    scratch_close(&scratch);
    return !error->status;
}

const struct subcommand import_command = {
    .name = "import",
    .synopsis = "FILE... [--algorithm NAME] [--policy VARIANT]... [--arch A]",
    .summary = "Add CCCL's cccl_meta_bench.db, or NVBench's JSON with CUB's default first, to be queried and "
               "to seed searches",
    .examples =
        "  cubtune import cccl_meta_bench.db\n"
        "  cubtune import base.json tuned.json --algorithm reduce_sum --policy ipt_16.tpb_512.ipv_2\n",
    .formats = "text",
    .options = TAKES(ALGORITHM) | TAKES(POLICY) | TAKES(ARCH) | TAKES(CCCL_VERSION) | TAKES(DB),
    .own_help = {[OPTION_ALGORITHM] = "which algorithm the JSON files measured",
                 [OPTION_POLICY] = "the next file's variant, such as ipt_19.tpb_512, or all of its fields"},
    .fewest_positional = 1,
    .most_positional = SIZE_MAX,
    .run = run_import,
};
