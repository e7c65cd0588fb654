#include "exporters/formats/formats.h"

#include "exporters/unified_diff.h"
#include "exporters/upstream/description.h"
#include "exporters/upstream/reach.h"
#include "tuner/base/files.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>

#define DESCRIPTION_FILE "description.md"

/* From the tree's root to the folder that holds cub/: "", or such as "cub/". */
static char *headers_folder(const struct export_request *request, struct error *error) {
    char *root = realpath(request->cccl_folder, NULL);
    char *path = cccl_locate(request->cccl, TUNING_FOLDER);
    char *folder = NULL;
    if (root && path && starts_with(path, root) && path[strlen(root)] == '/')
        folder = xformat("%.*s", (int)(strlen(path + strlen(root) + 1) - strlen(TUNING_FOLDER)),
                         path + strlen(root) + 1);
    else
        error_set(error, EXIT_BAD_INPUT, "%s does not itself hold " TUNING_FOLDER ", so no patch can name it",
                  request->cccl_folder);
    free(path);
    free(root);
    return folder;
}

static bool write_into(const char *folder, const char *name, const char *text, struct text *summary,
                       struct error *error) {
    char *path = xformat("%s/%s", folder, name);
    const bool ok = file_write(path, text, strlen(text), error);
    text_addf(summary, "%s\n", path);
    free(path);
    return ok;
}

static void set_full_path(json_t *values, const char *key, const char *path) {
    char *full = realpath(path, NULL);
    json_setf(values, key, "%s", full ? full : path);
    free(full);
}

/* One for each architecture on which timings are lacking. */
static bool write_timing_scripts(const struct proposal *proposal, const struct export_request *request,
                                 struct error *error) {
    json_t *scripts = json_object();
    for (const struct tuning *tuning = proposal->tunings; tuning < proposal->tunings + proposal->count;
         tuning++) {
        const int arch = (int)tuning->choice->study.arch;
        char *path = xformat("%s/" TIMING_SCRIPT, request->folder, arch);
        if (tuning->untimed && !json_object_get(scripts, path))
            json_object_set_new(scripts, path, json_pack("{s:i}", "arch", arch));
        for (size_t i = 0; i < json_array_size(tuning->untimed); i++)
            json_append_once(json_object_get(scripts, path), "commands",
                             json_incref(json_array_get(tuning->untimed, i)));
        free(path);
    }
    for (void *at = json_object_iter(scripts); at && !error->status;
         at = json_object_iter_next(scripts, at)) {
        json_t *values = json_object_iter_value(at);
        set_full_path(values, "cubtune", own_executable());
        set_full_path(values, "db", request->db_path);
        set_full_path(values, "cccl", request->cccl_folder);
        char *text = template_render("exporters/templates/measure.sh.in", values, escape_shell, error);
        if (text && folder_create(request->folder, error) &&
            file_write(json_object_iter_key(at), text, strlen(text), error))
            note("`sh %s` makes the timings that are lacking", json_object_iter_key(at));
        free(text);
    }
    json_decref(scripts);
    return !error->status;
}

static void tell_outcome(const struct proposal *proposal) {
    for (const struct tuning *tuning = proposal->tunings; tuning < proposal->tunings + proposal->count;
         tuning++) {
        char *title = target_title(&tuning->choice->target);
        note("%s on sm_%d: %s%s", title, tuning->choice->target.arch,
             tuning->left_out ? "left out: " : "patched", tuning->left_out ? tuning->left_out : "");
        for (size_t i = 0; !tuning->left_out && i < tuning->reaches.count; i++)
            note("  it shares its selector. %s", tuning->reaches.items[i]);
        free(title);
    }
}

/* No patch is written until all of it is proven. */
static char *write_pull_request(const struct export_request *request, struct error *error) {
    struct proposal proposal = {request->toolkit, request->cccl, request->pool, request->all_choices,
                                .measured_count = request->all_count};
    struct text patch = {0};
    struct text summary = {0};
    char *description = NULL;
    char *folder = headers_folder(request, error);
    if (folder && proposal_make(&proposal, request->choices, request->count, error))
        tell_outcome(&proposal);
    const bool ok = !error->status && write_timing_scripts(&proposal, request, error) &&
                    (proposal.overlay.headers.count || FAIL(error, EXIT_FINDING, "nothing to patch")) &&
                    add_unified_diff(&patch, request->cccl, &proposal.overlay, folder,
                                     pool_scratch(request->pool), error) &&
                    (description = proposal_description(&proposal, error)) &&
                    folder_create(request->folder, error) &&
                    write_into(request->folder, PATCH_FILE, patch.data, &summary, error) &&
                    write_into(request->folder, DESCRIPTION_FILE, description, &summary, error);
    proposal_free(&proposal);
    free(description);
    free(patch.data);
    free(folder);
    if (ok)
        return text_take(&summary);
    free(summary.data);
    return NULL;
}

const struct export_format pull_request_format = {.name = "pull-request",
                                                  .needs_compilers = true,
                                                  .edits_a_tree = true,
                                                  .fills_a_folder = true,
                                                  .text = write_pull_request};
