/* Turns other tools' timings into studies whose origin is `imported`. Nothing of them is ever exported
 * unconfirmed. */
#pragma once

#include "db/cccl_bench.h"
#include "db/db.h"
#include "tuner/base/hash.h"
#include "tuner/space/benchmarks.h"

/* Starts zeroed, with `db`, `arguments` and `arch` set. */
struct importer {
    struct db *db;
    const char *arguments;
    int arch; /* Zero to tell it from the GPU's name. */
    struct ini_file benchmarks;
    struct space *space; /* Of the latest variant, or null. */
    json_t *bases;       /* For each study, its base's time on each workload. */
    struct hash_set seen;
    int64_t variants;
    int64_t untranslated;
    struct error first_untranslated;
    int64_t without_base;
};

/* A visitor for cccl_bench_read(). The variant may also be a whole policy, as "name=value,...". */
bool importer_add(void *importer, const struct bench_variant *variant, struct error *error);
void importer_free(struct importer *importer);
