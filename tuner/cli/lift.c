#include "tuner/cli/common.h"

#include "db/evidence_rows.h"
#include "tuner/base/units.h"

#include <stdlib.h>
#include <string.h>

static bool read_numbers(const struct strings *words, struct ids *ids, struct error *error) {
    for (size_t i = 1; i < words->count; i++) {
        int64_t id = 0;
        if (!parse_integer(words->items[i], &id, &(struct error){0}) || id < 1)
            return FAIL(error, EXIT_BAD_INPUT, "'%s' is not the number of a%s %s", words->items[i],
                        words->items[0][0] == 'a' ? "n" : "", words->items[0]);
        if (!ids_contain(ids, id))
            *APPEND(ids->items, ids->count) = id;
    }
    return true;
}

static bool run_lift(const struct arguments *arguments, struct error *error) {
    const char *what = arguments->positional.items[0];
    const char *reason = option_text(arguments, OPTION_REASON);
    const bool is_trial = strcmp(what, "trial") == 0;
    const struct ids none = {0};
    struct ids ids = {0};
    if (!is_trial && strcmp(what, "acceptance") != 0)
        return FAIL(error, EXIT_BAD_INPUT, "lift takes 'trial' or 'acceptance' and then numbers, not '%s'",
                    what);
    if (!reason)
        return FAIL(error, EXIT_BAD_INPUT, "lift needs a --reason, which is stored with it");
    struct db *db = read_numbers(&arguments->positional, &ids, error)
                        ? db_open(database_path(arguments), DB_WRITE, error)
                        : NULL;
    if (db && db_lift(db, is_trial ? &ids : &none, is_trial ? &none : &ids, reason, error))
        note("lifted %zu %s%s; `cubtune evidence` shows what still stands", ids.count, what,
             ids.count == 1 ? "" : "s");
    db_close(db);
    free(ids.items);
    return !error->status;
}

const struct subcommand lift_command = {
    .name = "lift",
    .synopsis = "trial|acceptance N... --reason TEXT",
    .summary = "Set aside the trial behind a bar or a loss, or revoke an acceptance",
    .examples = "  cubtune lift trial 812 --reason 'the adapter checked the wrong buffer'\n"
                "  cubtune lift acceptance 3 --reason 'we use 2048 bins now'\n",
    .formats = "text",
    .options = TAKES(REASON) | TAKES(DB),
    .fewest_positional = 2,
    .most_positional = SIZE_MAX,
    .run = run_lift,
};
