/* Studies with all their trials, to be replayed, and their text, with one JSON value to a line.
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

/* Whether the file is an SQLite database, rather than text. */
bool is_database(const char *path);
bool is_recording(const char *path);

struct study_test {
    bool (*passes)(const struct study *study, const void *state);
    const void *state;
};

/* From text. With `wanted`, the studies that fail it get no trials. Free the recording after a failure too.
 */
bool recording_read(struct recording *recording, const char *path, const struct study_test *wanted,
                    struct error *error);
char *recording_text(const struct recording *recording);
void recording_free(struct recording *recording);
