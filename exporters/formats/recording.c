#include "exporters/formats/formats.h"

#include "tuner/evidence/for_replay.h"

static char *write_recording(const struct export_request *request, struct error *error) {
    struct recording recording = {0};
    for (const struct choice *const *choice = request->choices; choice < request->choices + request->count;
         choice++)
        if (!recording.count || recording.items[recording.count - 1].study.id != (*choice)->study.id)
            recording_add(&recording, request->db, &(*choice)->evidence, &(*choice)->study, WITHOUT_SAMPLES,
                          error);
    char *text = error->status ? NULL : recording_text(&recording);
    recording_free(&recording);
    return text;
}

const struct export_format recording_format = {.name = "recording", .text = write_recording};
