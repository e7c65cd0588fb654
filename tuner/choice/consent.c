#include "tuner/choice/consent.h"

#include <assert.h>
#include <stdlib.h>

static void add_acceptance(struct acceptances *added, const struct choice *choice,
                           const struct confirmed_result *result) {
    if (result && choice_reason(choice, result))
        *APPEND(added->items, added->count) = (struct acceptance){.study = choice->study.id,
                                                                  .policy = xstrdup(result->trial->policy),
                                                                  .max_regression = choice->max_regression,
                                                                  .reason = xstrdup(choice->reason)};
}

/* A function's rules are stored as JSON. */
static void list_replaced(struct ids *replaced, const struct choice *choice, bool functions) {
    const struct acceptances *all = &choice->evidence.rows.acceptances;
    for (const struct acceptance *item = all->items; item < all->items + all->count; item++)
        if (evidence_acceptance_stands(&choice->evidence, item) && (functions || item->policy[0] != '{'))
            *APPEND(replaced->items, replaced->count) = item->id;
}

bool consent_store(struct db *db, const struct choice *const *choices, size_t count, bool functions,
                   struct error *error) {
    struct acceptances added = {0};
    struct ids replaced = {0};
    struct ids studies = {0}; /* One may be carried over to several architectures. */
    for (const struct choice *const *choice = choices; choice < choices + count; choice++) {
        assert((*choice)->reason);
        if (ids_contain(&studies, (*choice)->study.id))
            continue;
        *APPEND(studies.items, studies.count) = (*choice)->study.id;
        list_replaced(&replaced, *choice, functions);
        add_acceptance(&added, *choice, (*choice)->policy);
        add_acceptance(&added, *choice, functions ? (*choice)->function : NULL);
    }
    if (db_accept(db, &added, &replaced, error)) {
        if (added.count)
            note("stored %zu acceptance%s; `cubtune evidence` lists them, and `cubtune lift` revokes one",
                 added.count, added.count == 1 ? "" : "s");
        else
            note("nothing exported loses over %g%%, so there is no acceptance to store",
                 100 * DEFAULT_MAX_REGRESSION);
    }
    acceptances_free(&added);
    free(replaced.items);
    free(studies.items);
    return !error->status;
}
