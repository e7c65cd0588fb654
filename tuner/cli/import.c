#include "tuner/cli/common.h"

#include "db/merge.h"
#include "tuner/base/units.h"
#include "tuner/compare/timings.h"
#include "tuner/compile/cache.h"
#include "tuner/import/importer.h"
#include "tuner/space/load.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_sqlite(const char *path) {
    char start[16] = "";
    FILE *file = fopen(path, "rbe");
    bool is_read = file && fread(start, 1, sizeof start, file) == sizeof start;
    if (file)
        fclose(file);
    return is_read && memcmp(start, "SQLite format 3", sizeof start) == 0;
}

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

/* The first such file is CUB's default, and each later one takes the next --policy. */
static bool import_nvbench(const struct arguments *arguments, struct importer *importer, const char *path,
                           size_t number, struct error *error) {
    const struct strings *policies = &arguments->values[OPTION_POLICY];
    struct timings timings = {0};
    if (timings_of_nvbench(&timings, path, error)) {
        json_t *rows = json_array();
        char *benchmark = benchmark_of(arguments, importer, timings.program, error);
        char *gpu = strings_join(&timings.gpus, ", ");
        const char *version = option_text(arguments, OPTION_CCCL_VERSION);
        const char *variant = number == 0                 ? "base"
                              : number <= policies->count ? policies->items[number - 1]
                                                          : path;
        int given_arch = importer->arch;
        for (size_t i = 0; i < timings.count; i++)
            json_array_append_new(rows, json_pack("{s:O, s:f}", "axes", timings.items[i].axes, "seconds",
                                                  timings.items[i].seconds));
        importer->arch = given_arch ? given_arch : timings.arch;
        if (!error->status)
            importer_add(importer,
                         &(struct bench_variant){benchmark, variant, gpu, "", version ? version : "", rows},
                         error);
        importer->arch = given_arch;
        json_decref(rows);
        free(gpu);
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
    for (size_t i = 0, files = 0; i < arguments->positional.count && !error->status; i++) {
        const char *path = arguments->positional.items[i];
        if (is_sqlite(path))
            cccl_bench_read(path, importer_add, &importer, error);
        else
            import_nvbench(arguments, &importer, path, files++, error);
    }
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
    .fewest_positional = 1,
    .most_positional = SIZE_MAX,
    .run = run_import,
};
