#include "tuner/compile/invocation.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* -Bsymbolic keeps builds that are loaded side by side, with kernels of the same names, apart. */
static const char nvcc_options[] =
    "-O3 -shared -Xptxas -v -Xcompiler -fPIC,-fvisibility=hidden,-fno-gnu-unique "
    "-Xlinker -Bsymbolic,--exclude-libs=ALL -L../libraries -I../kernels -Iadapter "
    "subject.cu -o " BUILD_OUTPUT;

/* Without __NV_LEGACY_LAUNCH, <<<>>> does not go through cudaLaunchKernel. */
static const char interposing_options[] =
    "-std=c++20 -DCUB_DEFINE_RUNTIME_POLICIES -DCUB_DISABLE_CDP -Xcompiler -D__NV_LEGACY_LAUNCH "
    "-Xlinker --wrap=cudaLaunchKernel,--wrap=cudaLaunchKernelExC,--wrap=cudaFuncGetAttributes,"
    "--wrap=cudaFuncSetAttribute,--wrap=cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags";

/* --no-cache keeps NVRTC from loading the driver for a cache of its own. */
static const char nvrtc_options[] =
    "-std=c++20 -DCUB_DISABLE_CDP -default-device --ptxas-options=-v --no-cache "
    "-w -pch --pch-messages=false --pch-dir=" PCH_FOLDER " -I../include";

static bool make_link(const char *folder, const char *name, const char *target, struct error *error) {
    char *path = xformat("%s/%s", folder, name);
    unlink(path);
    bool ok = symlink(target, path) == 0 ||
              FAIL(error, EXIT_ENVIRONMENT, "can't create %s: %s", path, strerror(errno));
    free(path);
    return ok;
}

static char *host_compiler_version(void) {
    const char *chosen = getenv("NVCC_CCBIN");
    struct strings arguments = {0};
    strings_add(&arguments, chosen && *chosen ? chosen : "g++");
    strings_add(&arguments, "--version");
    char *version = process_output(&arguments);
    strings_free(&arguments);
    return version ? version : xstrdup("");
}

bool compiler_setup_init(struct compiler_setup *setup, const struct toolkit *toolkit, const struct cccl *cccl,
                         const char *scratch, struct error *error) {
    *setup = (struct compiler_setup){.toolkit = toolkit, .cccl = cccl};
    char *kernels = data_path("kernels");
    char *support = data_path("kernels/support");
    char *host_compiler = host_compiler_version();
    hash_add(&setup->identity[ROUTE_NVRTC], toolkit->version);
    hash_add(&setup->identity[ROUTE_NVRTC], cccl->hash.hex);
    setup->identity[ROUTE_NVCC] = setup->identity[ROUTE_NVRTC];
    hash_add(&setup->identity[ROUTE_NVCC], host_compiler);
    hash_add_tree(&setup->identity[ROUTE_NVCC], support);
    bool ok = make_link(scratch, "kernels", kernels, error) &&
              make_link(scratch, "include", toolkit->include, error) &&
              make_link(scratch, "libraries", toolkit->libraries, error);
    for (size_t i = 0; ok && i < cccl->includes.count; i++) {
        char *name = xformat("cccl%zu", i);
        ok = make_link(scratch, name, cccl->includes.items[i], error);
        free(name);
    }
    free(host_compiler);
    free(support);
    free(kernels);
    return ok;
}

static json_t *to_json(const struct strings *list, struct hash *key) {
    json_t *array = json_array();
    for (size_t i = 0; list && i < list->count; i++) {
        json_array_append_new(array, json_text(list->items[i]));
        hash_add(key, list->items[i]);
    }
    return array;
}

void invocation_init(struct invocation *invocation, const struct compiler_setup *setup,
                     const struct build_request *request) {
    *invocation = (struct invocation){.route = request->route, .key = setup->identity[request->route]};
    struct strings *arguments = &invocation->arguments;
    hash_add(&invocation->key, request->source);
    if (request->route == ROUTE_NVCC)
        strings_add(arguments, setup->toolkit->nvcc);
    strings_add_owned(arguments, xformat("-arch=sm_%d", request->arch));
    for (size_t i = 0; i < setup->cccl->includes.count; i++)
        strings_add_owned(arguments, xformat("-I../cccl%zu", i));
    if (request->route == ROUTE_NVRTC) {
        strings_split(arguments, nvrtc_options, " ");
        json_t *options = to_json(arguments, &invocation->key);
        json_t *names = to_json(request->names, &invocation->key);
        invocation->request =
            json_pack("{s:o, s:o, s:o, s:o, s:s}", "library", json_text(setup->toolkit->nvrtc), "source",
                      json_text(request->source), "options", options, "names", names, "output", BUILD_OUTPUT);
        return;
    }
    strings_split(arguments, request->interposes ? interposing_options : "-std=c++17", " ");
    strings_split(arguments, nvcc_options, " ");
    for (size_t i = 1; i < arguments->count; i++)
        hash_add(&invocation->key, arguments->items[i]);
    hash_add_source(&invocation->key, request->adapter);
    invocation->source = xstrdup(request->source);
    invocation->adapter_folder = path_parent(request->adapter);
}

bool invocation_lay_out(const struct invocation *invocation, const char *folder, struct error *error) {
    char *path = xformat("%s/subject.cu", folder);
    bool ok = file_write(path, invocation->source, strlen(invocation->source), error) &&
              make_link(folder, "adapter", invocation->adapter_folder, error);
    free(path);
    return ok;
}

void invocation_free(struct invocation *invocation) {
    strings_free(&invocation->arguments);
    free(invocation->source);
    free(invocation->adapter_folder);
    json_decref(invocation->request);
    *invocation = (struct invocation){0};
}
