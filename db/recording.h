/* Studies with all their trials, to be replayed: from a database, or from text with one JSON value to a line.
 */
#pragma once

#include "db/db.h"

struct recorded_study {
    struct study study;
    struct trials trials;
};

struct recording {
    struct recorded_study *items;
    size_t count;
};

/* Free the recording after a failure too. */
bool recording_load(struct recording *recording, const char *path, struct error *error);
/* The current studies that match. */
bool recording_from_db(struct recording *recording, struct db *db, const struct filter *filter,
                       enum detail detail, struct error *error);
char *recording_text(const struct recording *recording);
void recording_free(struct recording *recording);
