#include "tuner/cli/gpu_contexts.h"
#include "tuner/cli/request.h"

#include "tuner/base/files.h"
#include "tuner/base/template.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void add_word(json_t *values, const char *key, const char *word) {
    json_setf(json_add_item(values, key), "word", "%s", word);
}

/* The shards get the command's own words, and the merge job what it needs to choose as they did. */
static void add_words(json_t *values, const struct arguments *arguments, const struct request *request) {
    const struct settings *settings = &request->settings;
    struct strings words = {0};
    arguments_spell(arguments, TAKES_SWEEP, &words);
    for (size_t i = 0; i < words.count; i++)
        add_word(values, "tune", words.items[i]);
    strings_free(&words);
    for (size_t i = 0; i < request->catalog.count; i++) {
        add_word(values, "choose", "--space");
        add_word(values, "choose", request->catalog.items[i]->path);
    }
    if (settings->has_own_limit && isfinite(settings->aims.max_regression))
        json_setf(json_add_item(values, "choose"), "word", "--max-regression=%g%%",
                  100 * settings->aims.max_regression);
    else if (settings->has_own_limit)
        add_word(values, "choose", "--max-regression=none");
    if (settings->aims.guarding.guards)
        json_setf(json_add_item(values, "choose"), "word", "--guard=%s", settings->aims.guarding.guards);
    if (settings->aims.guarding.limits)
        json_setf(json_add_item(values, "choose"), "word", "--limit=%s", settings->aims.guarding.limits);
    json_setf(json_add_item(values, "choose"), "word", "--max-policies=%zu", settings->aims.max_policies);
}

static bool write_script(const char *folder, const char *name, json_t *values, struct error *error) {
    char *template = xformat("exporters/templates/slurm/%s.in", name);
    char *path = xformat("%s/%s", folder, name);
    char *text = template_render(template, values, escape_shell, error);
    bool ok = text && file_write(path, text, strlen(text), error);
    if (ok)
        chmod(path, 0755);
    free(text);
    free(path);
    free(template);
    return ok;
}

static bool write_scripts(const struct arguments *arguments, const struct request *request,
                          const char *folder, struct error *error) {
    int64_t shards = 0;
    int64_t cores = request->replays ? 1 : 16;
    if (!option_integer(arguments, OPTION_SHARDS, 1, MAX_SHARDS, &shards, error) ||
        !option_integer(arguments, OPTION_JOBS, 1, MAX_JOBS, &cores, error) || !folder_create(folder, error))
        return false;
    json_t *values =
        json_pack("{s:I, s:I, s:b}", "shards", shards, "cores", cores, "needs_gpu", !request->replays);
    json_set_owned(values, "folder", realpath(folder, NULL));
    json_set_owned(values, "home", getcwd(NULL, 0));
    json_setf(values, "cubtune", "%s", own_executable());
    if (isfinite(request->settings.seconds))
        json_setf(values, "minutes", "%.0f", ceil(1.05 * request->settings.seconds / 60) + 10);
    add_words(values, arguments, request);
    bool ok = write_script(folder, "sweep.sbatch", values, error) &&
              write_script(folder, "merge.sbatch", values, error) &&
              write_script(folder, "submit.sh", values, error);
    if (ok)
        note("%zu target%s in %lld shards. To submit them, with any options for sbatch: %s/submit.sh",
             request->assignments.count, request->assignments.count == 1 ? "" : "s", (long long)shards,
             folder);
    json_decref(values);
    return ok;
}

static bool run_slurm(const struct arguments *arguments, struct error *error) {
    const char *folder = option_text(arguments, OPTION_OUT_DIR);
    struct request request;
    if (request_read(&request, arguments, error)) {
        if (!option_text(arguments, OPTION_SHARDS))
            error_set(error, EXIT_BAD_INPUT, "say how many jobs the array has, with --shards N");
        else if (request.settings.ends_by_clock)
            error_set(error, EXIT_BAD_INPUT,
                      "a queued job may start after the plan's 'until'; give --budget");
        else
            write_scripts(arguments, &request, folder ? folder : "cubtune-out", error);
    }
    request_free(&request);
    return !error->status;
}

const struct subcommand slurm_command = {
    .name = "slurm",
    .synopsis = "--shards N [--out-dir DIR] (ALGORITHM... | --plan FILE | --all) [OPTIONS OF TUNE]",
    .summary = "Write a Slurm job array for a sweep, and the job that merges its results",
    .examples = "  cubtune slurm --plan nightly --shards 8 --budget 2h --out-dir night\n"
                "  night/submit.sh --partition gpu --account cub\n",
    .formats = "text",
    .options = TAKES_SWEEP | TAKES(SHARDS) | TAKES(OUT_DIR),
    .most_positional = SIZE_MAX,
    .run = run_slurm,
};
