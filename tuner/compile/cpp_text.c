#include "tuner/compile/cpp_text.h"

#include "tuner/base/alloc.h"
#include "tuner/base/text.h"

#include <ctype.h>
#include <string.h>

static const char *end_of_directive(const char *at) {
    while (*(at += strcspn(at, "\n")) && (at[-1] == '\\' || (at[-1] == '\r' && at[-2] == '\\')))
        at++;
    return at;
}

static const char *end_of_literal(const char *at) {
    const char *end = at + 1;
    while (*end && *end != *at && *end != '\n')
        end += *end == '\\' && end[1] ? 2 : 1;
    return end + (*end == *at);
}

/* Where what starts here ends, unless it is code. A quote after a digit separates digits. */
static const char *skip_other(const char *source, const char *at) {
    if (*at == '#')
        return end_of_directive(at);
    if (starts_with(at, "//"))
        return at + strcspn(at, "\n");
    if (starts_with(at, "/*"))
        return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
    if (*at == '"' || (*at == '\'' && (at == source || !isalnum((unsigned char)at[-1]))))
        return end_of_literal(at);
    return at;
}

char *cpp_code_only(const char *source) {
    char *code = xstrdup(source);
    for (const char *at = source; *at;) {
        const char *end = skip_other(source, at);
        if (end == at)
            at++;
        for (; at < end; at++)
            code[at - source] = *at == '\n' ? '\n' : ' ';
    }
    return code;
}

const char *cpp_skip_space(const char *at) {
    while (isspace((unsigned char)*at))
        at++;
    return at;
}

const char *cpp_closing(const char *open) {
    int depth = 0;
    for (; *open; open++) {
        depth += (strchr("({[", *open) != NULL) - (strchr(")}]", *open) != NULL);
        if (depth <= 0)
            break;
    }
    return open;
}

const char *cpp_find_word(const char *from, const char *end, const char *word) {
    size_t length = strlen(word);
    for (const char *at = from; (at = memmem(at, (size_t)(end - at), word, length)); at++)
        if ((at == from || !is_word_character(at[-1])) && !is_word_character(at[length]))
            return at;
    return NULL;
}
