#include "db/from_recording.h"

#include "db/recording.h"
#include "tuner/base/hash.h"

#include <stdlib.h>

static void store_study(struct db *db, struct recorded_study *recorded, const char *path,
                        struct error *error) {
    struct hash identity = {0};
    char *text = recording_text(&(struct recording){recorded, 1});
    hash_add(&identity, text);
    struct run run = {
        .uid = identity.hex, .command = "recording", .arguments = path, .space_text = "", .weights = ""};
    recorded->study.origin = ORIGIN_REPLAYED;
    db_begin_run(db, &recorded->study, &run, error);
    for (size_t i = 0; i < recorded->trials.count && !error->status; i++)
        db_add_trial(db, &run, &recorded->trials.items[i], error);
    if (!error->status)
        db_finish_run(db, &run, error);
    free(text);
}

bool db_fill_from_recording(struct db *db, const char *path, struct error *error) {
    struct recording recording = {0};
    recording_read(&recording, path, NULL, error);
    for (size_t i = 0; i < recording.count && !error->status; i++)
        store_study(db, &recording.items[i], path, error);
    recording_free(&recording);
    return !error->status;
}
