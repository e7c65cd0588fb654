/* A choice for each target and architecture that a command asks about. */
#pragma once

#include "tuner/choice/choice.h"

struct choices {
    struct choice **items; /* By algorithm, type, offset type and architecture. */
    size_t count;
};

/* Gives an algorithm's space, which it keeps, or null. */
struct space_finder {
    struct space *(*find)(void *state, const char *algorithm, struct error *error);
    void *state;
};

struct choices_request {
    struct filter filter;   /* It picks the targets, and the studies whose timings count. */
    int from;               /* The architecture to carry policies over from, or zero. */
    bool only_prefers_cccl; /* A target with no results of the filter's CCCL gets those of another. */
    struct preferences preferences;
    const char *path; /* Of the database, for messages. */
    struct space_finder spaces;
};

/* Fails if an algorithm or architecture that is asked for has no results and none are carried over. Free the
 * choices after a failure too. */
bool choices_load(struct choices *choices, struct db *db, const struct choices_request *request,
                  struct error *error);
void choices_free(struct choices *choices);
