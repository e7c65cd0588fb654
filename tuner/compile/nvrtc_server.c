#include "tuner/compile/nvrtc_server.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>

enum { NVRTC_ERROR_COMPILATION = 6, NVRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7 };

struct nvrtc {
    void *library;
    int (*version)(int *major, int *minor);
    int (*create)(void **program, const char *source, const char *name, int headers,
                  const char *const *contents, const char *const *names);
    int (*add_name)(void *program, const char *expression);
    int (*compile)(void *program, int count, const char *const *options);
    int (*log_size)(void *program, size_t *size);
    int (*log)(void *program, char *log);
    int (*cubin_size)(void *program, size_t *size);
    int (*cubin)(void *program, char *cubin);
    int (*destroy)(void **program);
};

#define BIND(member, name) (*(void **)&nvrtc->member = dlsym(library, name))

/* NVRTC opens its builtins by name alone, which in 13.0 fails unless the loader searches the toolkit's
 * folder. The name also matches a library that is open already. If this fails, the loader may still know
 * another. */
static void load_builtins(const struct nvrtc *nvrtc, const char *nvrtc_path) {
    int major = 0;
    int minor = 0;
    nvrtc->version(&major, &minor);
    char *folder = path_parent(nvrtc_path);
    char *path = xformat("%s/libnvrtc-builtins.so.%d.%d", folder, major, minor);
    dlopen(path, RTLD_NOW);
    free(path);
    free(folder);
}

static bool load(struct nvrtc *nvrtc, const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    if (library && BIND(version, "nvrtcVersion") && BIND(create, "nvrtcCreateProgram") &&
        BIND(add_name, "nvrtcAddNameExpression") && BIND(compile, "nvrtcCompileProgram") &&
        BIND(log_size, "nvrtcGetProgramLogSize") && BIND(log, "nvrtcGetProgramLog") &&
        BIND(cubin_size, "nvrtcGetCUBINSize") && BIND(cubin, "nvrtcGetCUBIN") &&
        BIND(destroy, "nvrtcDestroyProgram")) {
        nvrtc->library = library;
        load_builtins(nvrtc, path);
    }
    return nvrtc->library != NULL;
}

static int compile(const struct nvrtc *nvrtc, void *program, const json_t *request) {
    const json_t *names = json_object_get(request, "names");
    const json_t *options = json_object_get(request, "options");
    const char **texts = xcalloc(json_array_size(options), sizeof *texts);
    for (size_t i = 0; i < json_array_size(names); i++)
        nvrtc->add_name(program, json_string_value(json_array_get(names, i)));
    for (size_t i = 0; i < json_array_size(options); i++)
        texts[i] = json_string_value(json_array_get(options, i));
    int code = nvrtc->compile(program, (int)json_array_size(options), texts);
    free(texts);
    return code;
}

static json_t *answer(void *state, json_t *request) {
    struct nvrtc *nvrtc = state;
    if (!nvrtc->library && !load(nvrtc, json_member_text(request, "library")))
        return json_pack("{s:b, s:o}", "broken", true, "log", json_text(dlerror()));
    void *program = NULL;
    size_t size = 0;
    struct error error = {0};
    int code = nvrtc->create(&program, json_member_text(request, "source"), "candidate.cu", 0, NULL, NULL);
    code = code ? code : compile(nvrtc, program, request);
    if (code == 0) {
        nvrtc->cubin_size(program, &size);
        char *cubin = xcalloc(size, 1);
        nvrtc->cubin(program, cubin);
        file_write(json_member_text(request, "output"), cubin, size, &error);
        free(cubin);
    }
    size = 0;
    nvrtc->log_size(program, &size);
    char *log = xcalloc(size + 1, 1);
    nvrtc->log(program, log);
    nvrtc->destroy(&program);
    json_t *reply =
        json_pack("{s:b, s:b, s:b, s:o}", "ok", code == 0 && !error.status, "rejected",
                  code == NVRTC_ERROR_COMPILATION, "broken", code == NVRTC_ERROR_BUILTIN_OPERATION_FAILURE,
                  "log", json_text(error.status ? error.message : log));
    free(log);
    return reply;
}

void nvrtc_serve(void) {
    /* Keeping freed memory for the next compile saves a third of the page faults. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
    mallopt(M_TOP_PAD, 32 << 20);
    serve_messages(answer, &(struct nvrtc){0});
}
