#include "tuner/compile/toolchain.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *find_on_path(const char *program) {
    const char *variable = getenv("PATH");
    struct strings folders = {0};
    char *found = NULL;
    strings_split(&folders, variable ? variable : "", ":");
    for (size_t i = 0; i < folders.count && !found; i++) {
        char *path = xformat("%s/%s", folders.items[i], program);
        found = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
        free(path);
    }
    strings_free(&folders);
    return found;
}

/* The real path of the first of the comma-separated folders under `root` that holds `file`, or null. */
static char *folder_with(const char *root, const char *folders, const char *file) {
    struct strings choices = {0};
    char *found = NULL;
    strings_split(&choices, folders, ",");
    for (size_t i = 0; i < choices.count && !found; i++) {
        char *folder = xformat("%s/%s", root, choices.items[i]);
        char *path = xformat("%s/%s", folder, file);
        found = file_exists(path) ? realpath(folder, NULL) : NULL;
        free(path);
        free(folder);
    }
    strings_free(&choices);
    return found;
}

static char *file_in(const char *root, const char *folders, const char *file) {
    char *folder = folder_with(root, folders, file);
    char *path = folder ? xformat("%s/%s", folder, file) : NULL;
    free(folder);
    return path;
}

static char *ask_nvcc(const char *nvcc, const char *option) {
    struct strings arguments = {0};
    strings_add(&arguments, nvcc);
    strings_add(&arguments, option);
    char *output = process_output(&arguments);
    strings_free(&arguments);
    return output ? output : xstrdup("");
}

static bool inspect_toolkit(struct toolkit *toolkit, const char *root, int arch, struct error *error) {
    *toolkit = (struct toolkit){.root = xstrdup(root), .nvcc = file_in(root, "bin", "nvcc")};
    if (!toolkit->nvcc)
        return FAIL(error, EXIT_ENVIRONMENT, "%s has no bin/nvcc", root);
    char *banner = ask_nvcc(toolkit->nvcc, "--version");
    char *at = strstr(banner, ", V");
    if (at && sscanf(at, ", V%23[0-9.]", toolkit->version) == 1) {
        long major = strtol(toolkit->version, &at, 10);
        toolkit->release = (int)(100 * major + (*at ? strtol(at + 1, NULL, 10) : 0));
    }
    free(banner);
    if (toolkit->release < OLDEST_TOOLKIT)
        return FAIL(error, EXIT_ENVIRONMENT, "%s is CUDA %s, older than 13.0", root, toolkit->version);
    char *archs = ask_nvcc(toolkit->nvcc, "--list-gpu-code");
    strings_split(&toolkit->archs, archs, "\n");
    free(archs);

    char name[32];
    snprintf(name, sizeof name, "libnvrtc.so.%d", toolkit->release / 100);
    toolkit->nvrtc = file_in(root, "lib64,lib", name);
    toolkit->include = folder_with(root, "include", "cuda_runtime.h");
    toolkit->libraries = folder_with(root, "lib64,lib", "libcudart_static.a");
    toolkit->sanitizer = file_in(root, "bin", "compute-sanitizer");
    if (!toolkit->sanitizer)
        toolkit->sanitizer = find_on_path("compute-sanitizer");
    if (!toolkit->include || !toolkit->libraries)
        return FAIL(error, EXIT_ENVIRONMENT, "%s lacks cuda_runtime.h or libcudart_static.a", root);
    snprintf(name, sizeof name, "sm_%d", arch);
    return !arch || strings_contain(&toolkit->archs, name) ||
           FAIL(error, EXIT_ENVIRONMENT, "CUDA %s in %s can't compile for %s", toolkit->version, root, name);
}

static void list_toolkits(struct strings *roots) {
    const char *home = getenv("CUDA_HOME");
    char *nvcc = find_on_path("nvcc");
    char *deps = data_path(".deps");
    struct strings fetched = {0};
    if (home && *home)
        strings_add(roots, home);
    if (nvcc) {
        char *bin = path_parent(nvcc);
        strings_add_owned(roots, path_parent(bin));
        free(bin);
    }
    strings_add(roots, "/usr/local/cuda");
    folder_list(deps, "", &fetched);
    for (size_t i = 0; i < fetched.count; i++)
        if (starts_with(fetched.items[i] + strlen(deps), "/cuda-"))
            strings_add(roots, fetched.items[i]);
    strings_free(&fetched);
    free(deps);
    free(nvcc);
}

bool toolkit_find(struct toolkit *toolkit, const char *root, int arch, struct error *error) {
    if (root)
        return inspect_toolkit(toolkit, root, arch, error);
    struct strings roots = {0};
    struct strings tried = {0};
    struct text causes = {0};
    bool found = false;
    list_toolkits(&roots);
    for (size_t i = 0; i < roots.count && !found; i++) {
        struct error cause = {0};
        char *real = realpath(roots.items[i], NULL);
        bool is_repeat = strings_contain(&tried, real ? real : roots.items[i]);
        strings_add_owned(&tried, real ? real : xstrdup(roots.items[i]));
        if (is_repeat)
            continue;
        found = inspect_toolkit(toolkit, roots.items[i], arch, &cause);
        if (!found) {
            text_addf(&causes, "\n  %s", cause.message);
            toolkit_free(toolkit);
        }
    }
    if (!found)
        error_set(error, EXIT_ENVIRONMENT,
                  "no suitable CUDA toolkit; name one with --toolkit DIR, or get the latest with "
                  "`./run setup latest-toolkit`%s",
                  causes.data);
    free(causes.data);
    strings_free(&tried);
    strings_free(&roots);
    return found;
}

void toolkit_free(struct toolkit *toolkit) {
    free(toolkit->root);
    free(toolkit->nvcc);
    free(toolkit->include);
    free(toolkit->libraries);
    free(toolkit->nvrtc);
    free(toolkit->sanitizer);
    strings_free(&toolkit->archs);
    *toolkit = (struct toolkit){0};
}

static long read_cccl_version(const char *include) {
    struct error ignored = {0};
    char *path = xformat("%s/cuda/std/__cccl/version.h", include);
    char *text = file_read(path, 1 << 20, NULL, &ignored);
    const char *at = text ? strstr(text, "#define CCCL_VERSION") : NULL;
    long version = at ? strtol(at + strlen("#define CCCL_VERSION"), NULL, 10) : 0;
    free(text);
    free(path);
    return version;
}

static bool inspect_cccl(struct cccl *cccl, const char *root, struct error *error) {
    static const struct {
        const char *places;
        const char *marker;
    } parts[] = {
        {".,include/cccl,include,libcudacxx/include", "cuda/std/__cccl/version.h"},
        {".,include/cccl,include,cub", "cub/version.cuh"},
        {".,include/cccl,include,thrust", "thrust/version.h"},
    };
    long version = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *folder = folder_with(root, parts[i].places, parts[i].marker);
        if (!folder)
            return FAIL(error, EXIT_ENVIRONMENT, "%s holds no CCCL: %s is not there", root, parts[i].marker);
        version = i ? version : read_cccl_version(folder);
        if (!strings_contain(&cccl->includes, folder))
            strings_add(&cccl->includes, folder);
        free(folder);
    }
    snprintf(cccl->version, sizeof cccl->version, "%d.%d.%d", (int)(version / 1000000 % 1000),
             (int)(version / 1000 % 1000), (int)(version % 1000));
    if (version < OLDEST_CCCL)
        return FAIL(error, EXIT_ENVIRONMENT, "%s holds CCCL %s, and public policies came with 3.5", root,
                    cccl->version);
    static const char *const trees[] = {"cub", "cuda", "nv", "thrust"};
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        for (size_t j = 0; j < cccl->includes.count; j++) {
            char *tree = xformat("%s/%s", cccl->includes.items[j], trees[i]);
            hash_add_tree(&cccl->hash, tree);
            free(tree);
        }
    }
    return true;
}

bool cccl_find(struct cccl *cccl, const char *folder, const struct toolkit *toolkit, struct error *error) {
    *cccl = (struct cccl){0};
    if (folder)
        return inspect_cccl(cccl, folder, error);
    struct error ignored = {0};
    if (toolkit && toolkit->root && inspect_cccl(cccl, toolkit->root, &ignored))
        return true;
    cccl_free(cccl);
    char *fetched = data_path(".deps/cccl");
    bool found = inspect_cccl(cccl, fetched, &ignored);
    free(fetched);
    return found || FAIL(error, EXIT_ENVIRONMENT,
                         "no CCCL 3.5 or later; name one with --cccl DIR, or get it with `./run setup`");
}

void cccl_free(struct cccl *cccl) {
    strings_free(&cccl->includes);
    *cccl = (struct cccl){0};
}
