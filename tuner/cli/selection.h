/* The choices that `report` and `export` work on. */
#pragma once

#include "tuner/choice/choice.h"
#include "tuner/cli/common.h"

struct selection {
    struct catalog catalog;
    struct filter filter;
    struct db *db;
    struct choice **choices; /* By algorithm, type, offset type and architecture. */
    size_t count;
    struct guard_request guarding;
    struct arena texts;
};

/* Fails if an architecture that is asked for has no results and none are carried over, or if a carried policy
 * does not compile or fit there. Close the selection after a failure too. */
bool selection_open(struct selection *selection, const struct arguments *arguments, enum db_access access,
                    struct error *error);
/* Every target in the database, with the same preferences. */
bool selection_open_all(struct selection *selection, const struct arguments *arguments, struct error *error);
void selection_close(struct selection *selection);
