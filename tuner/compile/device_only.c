#include "tuner/compile/device_only.h"

#include "tuner/base/alloc.h"
#include "tuner/compile/cpp_text.h"

#include <stdlib.h>
#include <string.h>

static const char *const mixed_headers[] = {"cub/device/device_", "cub/device/dispatch/dispatch_"};
static const char *const host_headers[] = {"thrust/system/",
                                           "cub/detail/launcher/",
                                           "cub/detail/env_dispatch",
                                           "cub/detail/temporary_storage",
                                           "cub/detail/device_memory_resource",
                                           "cuda_runtime",
                                           "cudaTypedefs",
                                           "cuda/__stream/",
                                           "cuda/__memory_resource/"};
/* A declaration that has one of these before its body is for the host. */
static const char *const host_words[] = {"CUB_RUNTIME_FUNCTION",
                                         "_CCCL_HOST_API",
                                         "_CCCL_HOST",
                                         "cudaError_t",
                                         "cudaStream_t",
                                         "CUB_DEFINE_KERNEL_GETTER",
                                         "CUB_DETAIL_DEFAULT_KERNEL_LAUNCHER_FACTORY"};
/* These stand by themselves, with no semicolon. */
static const char *const statements[] = {"CUB_NAMESPACE_", "_CCCL_DIAG_", "_CCCL_SUPPRESS_",
                                         "CUB_DEFINE_",    "public:",     "private:"};

static bool starts_with_any(const char *text, const char *const *prefixes, size_t count) {
    while (count && !starts_with(text, prefixes[count - 1]))
        count--;
    return count > 0;
}

static const char *after_closing(const char *open) {
    const char *close = cpp_closing(open);
    return close + (*close != '\0');
}

/* The first brace or semicolon outside parentheses. */
static const char *end_of_head(const char *at) {
    if (starts_with_any(at, statements, COUNT_OF(statements))) {
        while (is_word_character(*at))
            at++;
        return *at == '(' ? cpp_closing(at) : at - (*at != ':');
    }
    while (*at && !strchr("{};", *at))
        at = *at == '(' ? after_closing(at) : at + 1;
    return at;
}

/* A constructor's initializers have braces too. */
static const char *end_of_declaration(const char *head_end) {
    const char *at = head_end;
    while (*at == '{') {
        at = cpp_skip_space(after_closing(at));
        if (*at == ',')
            at = end_of_head(at);
        else if (*at != '{' && *at != ';')
            return at;
    }
    return at + (*at != '\0');
}

/* Directives stay, so that conditions still nest; so do lines, for the compiler's messages. */
static void strip(char *source) {
    char *code = cpp_code_only(source);
    for (const char *at = cpp_skip_space(code); *at; at = cpp_skip_space(at)) {
        const char *head_end = end_of_head(at);
        bool is_for_host = false;
        for (size_t i = 0; i < COUNT_OF(host_words); i++)
            is_for_host |= cpp_find_word(at, head_end, host_words[i]) != NULL;
        const char *end = is_for_host ? end_of_declaration(head_end) : head_end + (*head_end != '\0');
        for (bool in_directive = false; is_for_host && at < end; at++) {
            char *c = source + (at - code);
            in_directive =
                *c == '\n' ? in_directive && c[-1] == '\\' : in_directive || (*c == '#' && c[-1] == '\n');
            if (!in_directive && *c != '\n')
                *c = ' ';
        }
        at = end;
    }
    free(code);
}

static bool strip_tree(struct overlay *overlay, const struct cccl *cccl, const char *header,
                       struct strings *done, struct error *error) {
    if (!starts_with_any(header, mixed_headers, COUNT_OF(mixed_headers)) || strings_contain(done, header))
        return true;
    strings_add(done, header);
    char *text = overlay_read(overlay, cccl, header, error);
    if (!text)
        return false;
    struct strings included = {0};
    list_includes(text, &included);
    for (size_t i = 0; i < included.count; i++) {
        if (!starts_with_any(included.items[i], host_headers, COUNT_OF(host_headers)))
            continue;
        char *shorter = replace_all(text, included.items[i], "cub/config.cuh");
        free(text);
        text = shorter;
    }
    strip(text);
    overlay_put(overlay, header, text);
    for (size_t i = 0; i < included.count && !error->status; i++)
        strip_tree(overlay, cccl, included.items[i], done, error);
    strings_free(&included);
    return !error->status;
}

bool overlay_for_nvrtc(struct overlay *overlay, const struct cccl *cccl, const char *header_list,
                       struct error *error) {
    /* Kernels are asked for by the host's names, in which 64-bit integers are `long`. A CCCL may already
     * agree. */
    overlay_replace(overlay, cccl, "cuda/std/cstdint", "int64_t  = signed long long;", "int64_t = long;",
                    &(struct error){0});
    overlay_replace(overlay, cccl, "cuda/std/cstdint", "uint64_t = unsigned long long;",
                    "uint64_t = unsigned long;", &(struct error){0});
    struct strings headers = {0};
    struct strings done = {0};
    strings_split(&headers, header_list, ",");
    for (size_t i = 0; i < headers.count && !error->status; i++)
        strip_tree(overlay, cccl, headers.items[i], &done, error);
    strings_free(&done);
    strings_free(&headers);
    return !error->status;
}
