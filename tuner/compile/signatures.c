#include "tuner/compile/signatures.h"

#include "tuner/base/alloc.h"
#include "tuner/compile/cpp_text.h"

#include <stdlib.h>
#include <string.h>

static const char *const annotations[] = {"_CCCL_GRID_CONSTANT", "__grid_constant__"};
static const char *const kernel_marks[] = {"_CCCL_KERNEL_ATTRIBUTES", "__global__"};

/* The comma or parenthesis that ends a parameter. */
static const char *end_of_parameter(const char *at, const char *close) {
    for (int angles = 0; at < close && (*at != ',' || angles); at++) {
        angles += (*at == '<') - (*at == '>');
        if (strchr("({[", *at))
            at = cpp_closing(at);
    }
    return at < close ? at : close;
}

/* What is const at the top level has that word after its last star, and outside its template arguments. */
static bool read_parameter(const char *code, const char *at, const char *end,
                           struct kernel_parameter *parameter) {
    const char *name = NULL;
    int words = 0;
    int angles = 0;
    for (at = cpp_skip_space(at); at < end && *at == '[';)
        at = cpp_skip_space(cpp_closing(at) + 1);
    parameter->start = (size_t)(at - code);
    for (size_t i = 0; i < COUNT_OF(annotations); i++) {
        const char *mark = at < end ? cpp_find_word(at, end, annotations[i]) : NULL;
        if (mark) {
            parameter->start = (size_t)(mark - code);
            parameter->marked = strlen(annotations[i]);
        }
    }
    bool is_reference = false;
    for (const char *c = at; c < end && (*c != '=' || angles); c++) {
        angles += (*c == '<') - (*c == '>');
        if (angles)
            continue;
        if (*c == '(' || *c == '[')
            return false;
        is_reference |= *c == '&';
        parameter->is_eligible &= *c != '*';
        if (is_word_character(*c) && (c == at || !is_word_character(c[-1]))) {
            parameter->is_eligible |= starts_with(c, "const") && !is_word_character(c[5]);
            name = c;
            words++;
        }
    }
    size_t length = 0;
    while (name && is_word_character(name[length]))
        length++;
    parameter->name = xformat("%.*s", (int)length, name ? name : "");
    parameter->is_eligible &= !is_reference;
    return words > 0 && angles == 0;
}

static bool is_listed(const struct signatures *signatures, const char *kernel) {
    for (size_t i = 0; i < signatures->count; i++)
        if (strcmp(signatures->items[i].kernel, kernel) == 0)
            return true;
    return false;
}

/* A kernel's name lies between its mark and the next brace or semicolon. */
static bool is_definition(const char *code, const char *name, const char *open) {
    const char *start = name;
    while (start > code && !strchr("{};", start[-1]))
        start--;
    return *open == '(' && *cpp_closing(open) && *cpp_skip_space(cpp_closing(open) + 1) == '{' &&
           (cpp_find_word(start, name, kernel_marks[0]) || cpp_find_word(start, name, kernel_marks[1]));
}

static bool read_signature(struct signature *signature, const char *code, const char *open) {
    const char *close = cpp_closing(open);
    for (const char *at = open + 1; cpp_skip_space(at) < close;) {
        const char *end = end_of_parameter(at, close);
        if (!read_parameter(code, at, end, APPEND(signature->parameters, signature->count)))
            return false;
        at = end + (end < close);
    }
    return true;
}

static bool search_header(struct signatures *signatures, const char *header, const char *text,
                          const struct strings *kernels, struct error *error) {
    char *code = cpp_code_only(text);
    struct strings wanted = {0};
    for (size_t i = 0; i < kernels->count; i++)
        if (!is_listed(signatures, kernels->items[i]))
            strings_add(&wanted, kernels->items[i]);
    for (const char *at = code; *at && !error->status; at++) {
        for (size_t i = 0; i < wanted.count && (at == code || !is_word_character(at[-1])); i++) {
            const char *kernel = wanted.items[i];
            const char *open = starts_with(at, kernel) ? cpp_skip_space(at + strlen(kernel)) : NULL;
            if (!open || !is_definition(code, at, open))
                continue;
            struct signature *signature = APPEND(signatures->items, signatures->count);
            *signature = (struct signature){xstrdup(kernel), .header = xstrdup(header)};
            if (!read_signature(signature, code, open))
                error_set(error, EXIT_BAD_INPUT, "%s: can't recognise parameter %zu of the kernel %s", header,
                          signature->count, kernel);
        }
    }
    strings_free(&wanted);
    free(code);
    return !error->status;
}

bool signatures_find(struct signatures *signatures, const struct cccl *cccl, const char *header,
                     const struct strings *kernels, struct error *error) {
    struct strings headers = {0};
    strings_add(&headers, header);
    for (size_t i = 0; i < headers.count && !error->status; i++) {
        if (i && (!starts_with(headers.items[i], "cub/device/") || strstr(headers.items[i], "/tuning/")))
            continue;
        char *text = overlay_read(&(struct overlay){0}, cccl, headers.items[i], error);
        if (text && search_header(signatures, headers.items[i], text, kernels, error))
            list_includes(text, &headers);
        free(text);
    }
    strings_free(&headers);
    for (size_t i = 0; i < kernels->count; i++)
        if (!is_listed(signatures, kernels->items[i]))
            return FAIL(error, EXIT_BAD_INPUT,
                        "can't recognise the signature of the kernel %s in what %s includes",
                        kernels->items[i], header);
    return !error->status;
}

void signatures_free(struct signatures *signatures) {
    for (struct signature *signature = signatures->items; signature < signatures->items + signatures->count;
         signature++) {
        for (size_t i = 0; i < signature->count; i++)
            free(signature->parameters[i].name);
        free(signature->parameters);
        free(signature->kernel);
        free(signature->header);
    }
    free(signatures->items);
    *signatures = (struct signatures){0};
}

void signatures_list_eligible(const struct signatures *signatures, struct strings *names) {
    for (const struct signature *signature = signatures->items;
         signature < signatures->items + signatures->count; signature++)
        for (size_t i = 0; i < signature->count; i++)
            if (signature->parameters[i].is_eligible &&
                !strings_contain(names, signature->parameters[i].name))
                strings_add(names, signature->parameters[i].name);
}

static bool check_setting(const struct signatures *signatures, const char *setting, struct error *error) {
    struct strings eligible = {0};
    struct strings named = {0};
    signatures_list_eligible(signatures, &eligible);
    if (strcmp(setting, "all") != 0 && strcmp(setting, "none") != 0)
        strings_split(&named, setting, "+");
    char *names = strings_join(&eligible, ", ");
    for (size_t i = 0; i < named.count; i++)
        if (!strings_contain(&eligible, named.items[i]))
            error_set(error, EXIT_BAD_INPUT,
                      "no kernel has a const parameter '%s'; these can be __grid_constant__: %s",
                      named.items[i], names);
    free(names);
    strings_free(&named);
    strings_free(&eligible);
    return !error->status;
}

static bool is_wanted(const char *setting, const struct kernel_parameter *parameter) {
    return parameter->is_eligible && (strcmp(setting, "all") == 0 ||
                                      cpp_find_word(setting, setting + strlen(setting), parameter->name));
}

static bool is_overruled(const struct grid_change *changes, const struct grid_change *change,
                         const char *kernel) {
    for (; changes < change; changes++)
        if (changes->arch == change->arch && strings_contain(changes->kernels, kernel))
            return true;
    return false;
}

/* What takes the place of the parameter's annotation. Adds the macros that it needs to `macros`. */
static char *annotation_of(const struct signature *signature, const struct kernel_parameter *parameter,
                           const char *source, const struct grid_change *changes, size_t count,
                           struct strings *macros) {
    char *text = xformat("%.*s", (int)parameter->marked, source + parameter->start);
    for (const struct grid_change *change = changes; change < changes + count; change++) {
        bool adds = is_wanted(change->setting, parameter);
        if (!strings_contain(change->kernels, signature->kernel) || adds == (parameter->marked > 0) ||
            is_overruled(changes, change, signature->kernel))
            continue;
        char *macro = xformat("CUB_%s_SM%d", adds ? "ONLY_ON" : "NOT_ON", change->arch);
        char *definition = xformat(
            "#ifndef %s\n#  if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == %d0\n#    define %s(...)%s\n"
            "#  else\n#    define %s(...)%s\n#  endif\n#endif\n\n",
            macro, change->arch, macro, adds ? " __VA_ARGS__" : "", macro, adds ? "" : " __VA_ARGS__");
        char *changed = !change->arch ? xformat("%s", adds ? "_CCCL_GRID_CONSTANT " : "")
                        : adds        ? xformat("%s%s(_CCCL_GRID_CONSTANT) ", text, macro)
                                      : xformat("%s(%s)", macro, text);
        if (change->arch && !strings_contain(macros, definition))
            strings_add(macros, definition);
        free(definition);
        free(macro);
        free(text);
        text = changed;
    }
    return text;
}

static int by_start(const void *a, const void *b) {
    const struct signature *left = a;
    const struct signature *right = b;
    return (left->parameters->start > right->parameters->start) -
           (left->parameters->start < right->parameters->start);
}

static char *rewrite_header(const struct signatures *signatures, const char *header, const char *source,
                            const struct grid_change *changes, size_t count) {
    struct signatures own = {0};
    struct strings macros = {0};
    struct text text = {0};
    size_t copied = 0;
    for (size_t i = 0; i < signatures->count; i++)
        if (signatures->items[i].count && strcmp(signatures->items[i].header, header) == 0)
            *APPEND(own.items, own.count) = signatures->items[i];
    if (own.count)
        qsort(own.items, own.count, sizeof *own.items, by_start);
    for (const struct signature *signature = own.items; signature < own.items + own.count; signature++) {
        for (const struct kernel_parameter *parameter = signature->parameters;
             parameter < signature->parameters + signature->count; parameter++) {
            char *annotation = annotation_of(signature, parameter, source, changes, count, &macros);
            text_addf(&text, "%.*s%s", (int)(parameter->start - copied), source + copied, annotation);
            copied = parameter->start + parameter->marked;
            free(annotation);
        }
    }
    text_add(&text, source + copied);
    const char *opening = strstr(text.data, "\nCUB_NAMESPACE_BEGIN");
    int before = opening ? (int)(opening + 1 - text.data) : 0;
    char *definitions = strings_join(&macros, "");
    char *rewritten = xformat("%.*s%s%s", before, text.data, definitions, text.data + before);
    free(definitions);
    free(text.data);
    free(own.items);
    strings_free(&macros);
    return rewritten;
}

bool signatures_rewrite(const struct signatures *signatures, const struct grid_change *changes, size_t count,
                        const struct cccl *cccl, struct overlay *overlay, struct error *error) {
    for (size_t i = 0; i < count; i++)
        check_setting(signatures, changes[i].setting, error);
    for (size_t i = 0; i < signatures->count && !error->status; i++) {
        const char *header = signatures->items[i].header;
        char *source =
            strings_contain(&overlay->headers, header) ? NULL : overlay_read(overlay, cccl, header, error);
        char *rewritten = source ? rewrite_header(signatures, header, source, changes, count) : NULL;
        if (rewritten && strcmp(rewritten, source) != 0)
            overlay_put(overlay, header, rewritten);
        else
            free(rewritten);
        free(source);
    }
    return !error->status;
}
