#include "tuner/compile/tuning_headers.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/compile/cpp_text.h"
#include "tuner/compile/overlay.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool tuning_headers_read(struct tuning_headers *headers, const struct cccl *cccl, struct error *error) {
    char *folder = cccl_locate(cccl, TUNING_FOLDER);
    struct strings paths = {0};
    *headers = (struct tuning_headers){0};
    if (folder)
        folder_list(folder, ".cuh", &paths);
    bool ok =
        paths.count || FAIL(error, EXIT_BAD_INPUT, "CCCL %s has no headers in " TUNING_FOLDER, cccl->version);
    for (size_t i = 0; ok && i < paths.count; i++) {
        char *text = file_read(paths.items[i], 16 << 20, NULL, error);
        ok = text != NULL;
        if (ok)
            *APPEND(headers->items, headers->count) = (struct tuning_header){
                xformat(TUNING_FOLDER "%s", strrchr(paths.items[i], '/')), text, cpp_code_only(text)};
    }
    strings_free(&paths);
    free(folder);
    return ok;
}

void tuning_headers_free(struct tuning_headers *headers) {
    for (size_t i = 0; i < headers->count; i++) {
        free(headers->items[i].name);
        free(headers->items[i].text);
        free(headers->items[i].code);
    }
    free(headers->items);
    *headers = (struct tuning_headers){0};
}

static const char *back_over_space(const char *start, const char *at) {
    while (at > start && isspace((unsigned char)at[-1]))
        at--;
    return at;
}

static const char *back_over_word(const char *start, const char *at) {
    while (at > start && is_word_character(at[-1]))
        at--;
    return at;
}

/* The namespaces that are open at that place, as "detail::scan::". */
static char *scope_at(const char *code, const char *place) {
    struct text scope = {0};
    for (const char *at = code; (at = cpp_find_word(at, place, "namespace")); at++) {
        const char *name = cpp_skip_space(at + strlen("namespace"));
        const char *open = name + strcspn(name, "{;");
        if (*open == '{' && open < place && cpp_closing(open) > place)
            text_addf(&scope, "%.*s::", (int)(back_over_space(name, open) - name), name);
    }
    return text_take(&scope);
}

bool definition_find(const struct tuning_headers *headers, const char *name, struct definition *definition) {
    name += starts_with(name, "cub::") ? strlen("cub::") : 0;
    const char *last = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    for (const struct tuning_header *header = headers->items; header < headers->items + headers->count;
         header++) {
        const char *code = header->code;
        const char *end = code + strlen(code);
        for (const char *at = code; (at = cpp_find_word(at, end, last)); at++) {
            const char *keyword = back_over_word(code, back_over_space(code, at));
            const char *open = cpp_skip_space(at + strlen(last));
            if (*open != '{' || !(starts_with(keyword, "struct ") || starts_with(keyword, "class ") ||
                                  starts_with(keyword, "enum ")))
                continue;
            char *scope = scope_at(code, at);
            const bool is_it =
                last == name || (strlen(scope) == (size_t)(last - name) && starts_with(name, scope));
            free(scope);
            if (is_it) {
                *definition = (struct definition){header, at, open, cpp_closing(open)};
                return true;
            }
        }
    }
    return false;
}

static void add_field(const char *start, const char *end, struct strings *types, struct strings *names) {
    static const char *const others[] = {"static", "using", "friend", "static_assert", "operator"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (cpp_find_word(start, end, others[i]))
            return;
    const char *stop = back_over_space(start, start + strcspn(start, "={(;"));
    const char *name = back_over_word(start, stop);
    const char *type_end = back_over_space(start, name);
    const char *type = back_over_word(start, type_end);
    if (*cpp_skip_space(stop) != '(' && name < stop && type_end > start) {
        strings_add_owned(types, xformat("%.*s", (int)(type_end - type), type));
        strings_add_owned(names, xformat("%.*s", (int)(stop - name), name));
    }
}

void definition_fields(const struct definition *definition, struct strings *types, struct strings *names) {
    const char *start = definition->open + 1;
    for (const char *at = start; at < definition->close; at++) {
        if (*at == ';')
            add_field(cpp_skip_space(start), at, types, names);
        const bool is_body =
            *at == '{' && *cpp_skip_space(cpp_closing(at) + (*cpp_closing(at) != '\0')) != ';';
        if (*at == '{' || *at == '(')
            at = cpp_closing(at);
        if (is_body || *at == ';')
            start = at + 1;
    }
}

void split_arguments(const char *start, const char *end, struct strings *arguments) {
    struct text piece = {0};
    int depth = 0;
    for (const char *at = start; at <= end; at++) {
        if (at == end || (*at == ',' && depth == 0)) {
            char *text = text_take(&piece);
            if (*trim(text))
                strings_add(arguments, trim(text));
            free(text);
        } else if (!isspace((unsigned char)*at) || at == start || !isspace((unsigned char)at[-1])) {
            depth += (strchr("<({", *at) != NULL) - (strchr(">)}", *at) != NULL);
            text_add_bytes(&piece, isspace((unsigned char)*at) ? " " : at, 1);
        }
    }
}

char *split_template_id(const char *text, struct strings *arguments) {
    const char *open = text + strcspn(text, "<");
    const char *close = strrchr(open, '>');
    if (close)
        split_arguments(open + 1, close, arguments);
    return xformat("%.*s", (int)(back_over_space(text, open) - text), text);
}

void definition_template_parameters(const struct definition *definition, struct strings *parameters) {
    const char *code = definition->header->code;
    const char *close = back_over_space(code, back_over_word(code, back_over_space(code, definition->name)));
    if (close == code || *--close != '>')
        return;
    const char *open = close;
    for (int depth = 1; depth && open > code;) {
        open--;
        depth += (*open == '>') - (*open == '<');
    }
    split_arguments(open + 1, close, parameters);
}

void header_list_policies(const struct tuning_header *header, struct strings *policies) {
    for (const char *at = header->code; (at = strstr(at, "operator()")); at++) {
        const char *open = at + strcspn(at, "{;");
        const char *end = back_over_space(at, open);
        const char *arrow = memmem(at, (size_t)(end - at), "->", 2);
        if (!arrow || !cpp_find_word(at, arrow, "compute_capability"))
            continue;
        const char *name = back_over_word(at, end);
        char *policy = xformat("%.*s", (int)(end - name), name);
        if (*policy && !strings_contain(policies, policy))
            strings_add(policies, policy);
        free(policy);
    }
}
