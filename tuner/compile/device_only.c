#include "tuner/compile/device_only.h"

#include "tuner/base/alloc.h"
#include "tuner/compile/cpp_text.h"

#include <ctype.h>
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

static const char *skip_space(const char *at) {
    while (isspace((unsigned char)*at))
        at++;
    return at;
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
        at = skip_space(after_closing(at));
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
    for (const char *at = skip_space(code); *at; at = skip_space(at)) {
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

bool overlay_strip_host_code(struct overlay *overlay, const struct cccl *cccl, const char *header,
                             struct error *error) {
    if (!starts_with_any(header, mixed_headers, COUNT_OF(mixed_headers)) ||
        strings_contain(&overlay->headers, header))
        return true;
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
        overlay_strip_host_code(overlay, cccl, included.items[i], error);
    strings_free(&included);
    return !error->status;
}
