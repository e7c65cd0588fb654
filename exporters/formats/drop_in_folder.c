/* The drop-in for `nvcc -I`: headers that come before CUB's of the same names, and so are read only by the
 * files that use them. Those that an earlier export has left in the folder pass on to CUB's. */
#include "exporters/formats/formats.h"

#include "exporters/drop_in.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>

/* Takes over the text, which is null after a failure. */
static bool write_into(const char *folder, const char *name, char *text, struct text *summary,
                       struct error *error) {
    char *path = xformat("%s/%s", folder, name);
    char *parent = path_parent(path);
    const bool ok = text && folder_create(parent, error) && file_write(path, text, strlen(text), error);
    text_addf(summary, "%s\n", path);
    free(parent);
    free(path);
    free(text);
    return ok;
}

/* A folder that holds CCCL itself has files of the same names. */
static bool is_apart_from_cccl(const char *folder, struct error *error) {
    char *path = xformat("%s/cub/config.cuh", folder);
    const bool holds_cub = file_exists(path);
    free(path);
    return !holds_cub ||
           FAIL(error, EXIT_BAD_INPUT,
                "%s holds CUB, whose headers would be overwritten; name another folder", folder);
}

static char *write_folder(const struct export_request *request, struct error *error) {
    json_t *values = drop_in_values(request->choices, request->count, true, error);
    const json_t *files = json_object_get(values, "files");
    struct text summary = {0};
    bool ok = values && is_apart_from_cccl(request->folder, error);
    for (size_t i = 0; ok && i < json_array_size(files); i++) {
        json_t *file = json_array_get(files, i);
        ok = write_into(
            request->folder, json_member_text(file, "header"),
            template_render("exporters/templates/drop_in/stand_in.cuh.in", file, escape_comment, error),
            &summary, error);
    }
    ok = ok &&
         write_into(request->folder, "cubtune_drop_in.cuh", drop_in_text(values, error), &summary, error);
    json_decref(values);
    if (ok)
        return text_take(&summary);
    free(summary.data);
    return NULL;
}

const struct export_format drop_in_folder_format = {.name = "drop-in-folder",
                                                    .ships = SHIPS_POLICIES_AND_FUNCTIONS,
                                                    .fills_a_folder = true,
                                                    .text = write_folder};
