#include "tuner/profile/cupti.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"

#include <stdlib.h>

static bool look_in(struct cupti *cupti, const char *root, int major) {
    static const char *const library_folders[] = {"lib64", "lib"};
    char *header = xformat("%s/include/cupti.h", root);
    for (size_t i = 0; i < COUNT_OF(library_folders) && file_exists(header) && !cupti->library; i++) {
        char *library = xformat("%s/%s/libcupti.so.%d", root, library_folders[i], major);
        char *real = realpath(root, NULL);
        if (real && file_exists(library))
            *cupti = (struct cupti){xformat("%s/include", real),
                                    xformat("%s/%s/%s", real, library_folders[i], path_name(library))};
        free(real);
        free(library);
    }
    free(header);
    return cupti->library != NULL;
}

bool cupti_find(struct cupti *cupti, const struct toolkit *toolkit, struct error *error) {
    const int major = toolkit->release / 100;
    char *extras = xformat("%s/extras/CUPTI", toolkit->root);
    char *fetched = data_path(".deps/cupti");
    *cupti = (struct cupti){0};
    bool found = look_in(cupti, toolkit->root, major) || look_in(cupti, extras, major) ||
                 look_in(cupti, fetched, major);
    free(fetched);
    free(extras);
    return found ||
           FAIL(error, EXIT_ENVIRONMENT,
                "CUPTI, which only `cubtune profile` needs, is not in %s; install the toolkit's, or get "
                "NVIDIA's wheel with `./run setup cupti`",
                toolkit->root);
}

void cupti_free(struct cupti *cupti) {
    free(cupti->include);
    free(cupti->library);
}

static bool compile(const struct strings *words, const char *folder, struct error *error) {
    struct process compiler = {0};
    char *log = xformat("%s/recorder.log", folder);
    const struct command command = {words, .input_path = "/dev/null", .output_path = log, .log_path = log};
    if (process_start(&compiler, &command, error) && process_wait(&compiler) != 0) {
        char *output = file_read(log, 1 << 20, NULL, &(struct error){0});
        error_set(error, EXIT_ENVIRONMENT, "can't build the recorder:\n%s", output ? output : "");
        free(output);
    }
    free(log);
    return !error->status;
}

char *recorder_build(const struct toolkit *toolkit, const char *folder, struct error *error) {
    struct cupti cupti;
    if (!cupti_find(&cupti, toolkit, error))
        return NULL;
    struct strings words = {0};
    char *sources = data_path("recorder");
    char *libraries = path_parent(cupti.library);
    char *recorder = xformat("%s/librecorder.so", folder);
    const char *const paths[] = {cupti.library,    "-isystem", cupti.include, "-isystem",
                                 toolkit->include, "-Xlinker", "-rpath",      "-Xlinker",
                                 libraries,        "-o",       recorder};
    strings_split(&words, "gcc -std=c11 -D_GNU_SOURCE -O2 -shared -fPIC -fvisibility=hidden -pthread", " ");
    folder_list(sources, ".c", &words);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        strings_add(&words, paths[i]);
    strings_add(&words, "-ldl");
    if (!compile(&words, folder, error)) {
        free(recorder);
        recorder = NULL;
    }
    strings_free(&words);
    free(libraries);
    free(sources);
    cupti_free(&cupti);
    return recorder;
}
