#include "tuner/cli/common.h"

#include "db/merge.h"
#include "tuner/base/files.h"
#include "tuner/evidence/facts.h"

#include <stdlib.h>

static bool run_merge(const struct arguments *arguments, struct error *error) {
    const struct strings *paths = &arguments->positional;
    const char *path = database_path(arguments);
    struct db **sources = xcalloc(paths->count, sizeof(struct db *));
    struct merged merged;
    size_t count = 0;
    for (size_t i = 0; i < paths->count && !error->status; i++)
        if (!is_same_file(paths->items[i], path)) /* `merge *.db` may well name it. */
            sources[count++] = db_open(paths->items[i], DB_UNTOUCHED, error);
    struct db *db = error->status ? NULL : db_open(path, DB_CREATE, error);
    if (db && db_merge(db, sources, count, &merged, error))
        note("%s has gained %lld runs and %lld trials", path, (long long)merged.runs,
             (long long)merged.trials);
    size_t conflicts = error->status ? 0 : facts_count_conflicts(db, error);
    if (conflicts)
        note("CONFLICT: the timings of %zu of its policies or functions disagree, and the lower count; "
             "`cubtune evidence` lists them",
             conflicts);
    db_close(db);
    for (size_t i = 0; i < count; i++)
        db_close(sources[i]);
    free(sources);
    return !error->status;
}

const struct subcommand merge_command = {
    .name = "merge",
    .synopsis = "DB... [--db FILE]",
    .summary = "Add other databases' results to this one; what it has already is not added again",
    .examples = "  cubtune merge shard-*.db\n  cubtune merge h100.db rubin.db --db all.db\n",
    .formats = "text",
    .options = TAKES(DB),
    .fewest_positional = 1,
    .most_positional = SIZE_MAX,
    .run = run_merge,
};
