#include "tuner/compile/invocation.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>

static const char nvcc_options[] =
    "-O3 --extended-lambda -Xptxas -v -I../kernels -Iadapter -Iown subject.cu -o " BUILD_OUTPUT;

/* -Bsymbolic keeps builds that are loaded side by side, with kernels of the same names, apart. */
static const char library_options[] = "-shared -Xcompiler -fPIC,-fvisibility=hidden,-fno-gnu-unique "
                                      "-Xlinker -Bsymbolic,--exclude-libs=ALL -L../libraries";

/* Without __NV_LEGACY_LAUNCH, <<<>>> does not go through cudaLaunchKernel. */
static const char interposing_options[] =
    "-std=c++20 -DCUB_DEFINE_RUNTIME_POLICIES -DCUB_DISABLE_CDP -Xcompiler -D__NV_LEGACY_LAUNCH "
    "-Xlinker --wrap=cudaLaunchKernel,--wrap=cudaLaunchKernelExC,--wrap=cudaFuncGetAttributes,"
    "--wrap=cudaFuncSetAttribute,--wrap=cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags";

/* --no-cache keeps NVRTC from loading the driver for a cache of its own. */
static const char nvrtc_options[] =
    "-std=c++20 -DCUB_DISABLE_CDP -default-device -DCCCL_DISABLE_NVRTC_COMPATIBILITY_CHECK --device-int128 "
    "--ptxas-options=-v --no-cache "
    "-w -pch --pch-messages=false --pch-dir=" PCH_FOLDER " -I../include -I../kernels -Iown";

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
    *setup = (struct compiler_setup){.toolkit = toolkit, .cccl = cccl, .scratch = scratch};
    char *kernels = data_path("kernels");
    char *support = data_path("kernels/support");
    char *host_compiler = host_compiler_version();
    hash_add(&setup->identity[ROUTE_NVRTC], toolkit->version);
    hash_add(&setup->identity[ROUTE_NVRTC], cccl->hash.hex);
    hash_add_tree(&setup->identity[ROUTE_NVRTC], support);
    setup->identity[ROUTE_NVCC] = setup->identity[ROUTE_NVRTC];
    hash_add(&setup->identity[ROUTE_NVCC], host_compiler);
    bool ok = link_create(scratch, "kernels", kernels, error) &&
              link_create(scratch, "include", toolkit->include, error) &&
              link_create(scratch, "libraries", toolkit->libraries, error);
    for (size_t i = 0; ok && i < cccl->includes.count; i++) {
        char *name = xformat("cccl%zu", i);
        ok = link_create(scratch, name, cccl->includes.items[i], error);
        free(name);
    }
    free(host_compiler);
    free(support);
    free(kernels);
    return ok;
}

bool compiler_setup_overlay(const struct compiler_setup *setup, const struct overlay *overlay,
                            struct error *error) {
    char *folder = overlay && overlay->headers.count
                       ? xformat("%s/overlay-%s", setup->scratch, overlay->hash.hex)
                       : NULL;
    bool ok = !folder || overlay_write(overlay, folder, error);
    free(folder);
    return ok;
}

void invocation_init(struct invocation *invocation, const struct compiler_setup *setup,
                     const struct build_request *request) {
    *invocation = (struct invocation){.route = request->route,
                                      .joint_key = setup->identity[request->route],
                                      .source = xstrdup(request->source),
                                      .definition = xstrdup(request->definition ? request->definition : "")};
    struct strings *arguments = &invocation->arguments;
    bool by_nvcc = request->route == ROUTE_NVCC;
    if (by_nvcc)
        strings_add(arguments, setup->toolkit->nvcc);
    strings_add_owned(arguments,
                      xformat("-arch=%s_%d", request->mode == BUILD_PTX ? "compute" : "sm", request->arch));
    if (request->mode == BUILD_RDC)
        strings_add(arguments, "-rdc=true");
    if (request->overlay && request->overlay->headers.count)
        strings_add_owned(arguments, xformat("-I../overlay-%s", request->overlay->hash.hex));
    if (request->own_header) {
        hash_add_source(&invocation->joint_key, request->own_header);
        invocation->own_folder = path_parent(request->own_header);
    }
    for (size_t i = 0; i < setup->cccl->includes.count; i++)
        strings_add_owned(arguments, xformat("-I../cccl%zu", i));
    if (by_nvcc) {
        strings_split(arguments, request->interposes ? interposing_options : "-std=c++17", " ");
        strings_split(arguments, request->device_only ? "-cubin -DCUBTUNE_DEVICE_ONLY" : library_options,
                      " ");
        strings_split(arguments, nvcc_options, " ");
        hash_add_source(&invocation->joint_key, request->adapter);
        invocation->adapter_folder = path_parent(request->adapter);
    } else {
        strings_split(arguments, nvrtc_options, " ");
    }
    hash_add(&invocation->joint_key, request->source);
    for (size_t i = by_nvcc; i < arguments->count; i++)
        hash_add(&invocation->joint_key, arguments->items[i]);
    invocation->key = invocation->joint_key;
    hash_add(&invocation->key, invocation->definition);
    for (size_t i = 0; !by_nvcc && request->names && i < request->names->count; i++) {
        strings_add(&invocation->names, request->names->items[i]);
        hash_add(&invocation->key, request->names->items[i]);
    }
}

static char *joint_source(const struct invocation *const *joint, size_t count) {
    struct text source = {0};
    text_add(&source, joint[0]->source);
    for (size_t i = 0; i < count; i++)
        text_add(&source, joint[i]->definition);
    return text_take(&source);
}

bool invocations_lay_out(const struct invocation *const *joint, size_t count, const char *folder,
                         struct error *error) {
    if (!link_create(folder, "own", joint[0]->own_folder ? joint[0]->own_folder : "none", error))
        return false;
    if (joint[0]->route == ROUTE_NVRTC)
        return true;
    char *path = xformat("%s/subject.cu", folder);
    char *source = joint_source(joint, count);
    bool ok = file_write(path, source, strlen(source), error) &&
              link_create(folder, "adapter", joint[0]->adapter_folder, error);
    free(source);
    free(path);
    return ok;
}

static void append_texts(json_t *array, const struct strings *list) {
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, json_text(list->items[i]));
}

json_t *invocations_request(const struct invocation *const *joint, size_t count,
                            const struct compiler_setup *setup) {
    json_t *options = json_array();
    json_t *names = json_array();
    append_texts(options, &joint[0]->arguments);
    for (size_t i = 0; i < count; i++)
        append_texts(names, &joint[i]->names);
    json_t *request = json_pack("{s:o, s:o, s:o, s:s}", "library", json_text(setup->toolkit->nvrtc),
                                "options", options, "names", names, "output", BUILD_OUTPUT);
    json_set_owned(request, "source", joint_source(joint, count));
    return request;
}

void invocation_free(struct invocation *invocation) {
    strings_free(&invocation->arguments);
    strings_free(&invocation->names);
    free(invocation->source);
    free(invocation->definition);
    free(invocation->adapter_folder);
    free(invocation->own_folder);
    *invocation = (struct invocation){0};
}
