#include "tuner/base/text.h"

#include "tuner/base/alloc.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *make_room(struct text *text, size_t length) {
    if (!text->data || text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length) + 64;
        text->data = xrealloc(text->data, text->capacity);
    }
    char *room = text->data + text->length;
    text->length += length;
    room[length] = '\0';
    return room;
}

void text_add_bytes(struct text *text, const char *bytes, size_t length) {
    memcpy(make_room(text, length), bytes, length);
}

void text_add(struct text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

__attribute__((format(printf, 2, 0))) static void add_formatted(struct text *text, const char *format,
                                                                va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length > 0)
        vsnprintf(make_room(text, (size_t)length), (size_t)length + 1, format, arguments);
}

void text_addf(struct text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, format, arguments);
    va_end(arguments);
}

void text_separate(struct text *text, const char *separator) {
    if (text->length)
        text_add(text, separator);
}

char *text_take(struct text *text) {
    char *string = text->data ? text->data : xstrdup("");
    *text = (struct text){0};
    return string;
}

char *xformat(const char *format, ...) {
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&text, format, arguments);
    va_end(arguments);
    return text_take(&text);
}

void strings_add_owned(struct strings *list, char *item) {
    *APPEND(list->items, list->count) = item;
}

void strings_add(struct strings *list, const char *item) {
    strings_add_owned(list, xstrdup(item));
}

size_t strings_find(const struct strings *list, const char *item) {
    size_t at = 0;
    while (at < list->count && strcmp(list->items[at], item) != 0)
        at++;
    return at;
}

bool strings_contain(const struct strings *list, const char *item) {
    return strings_find(list, item) < list->count;
}

void strings_split(struct strings *list, const char *string, const char *separators) {
    char *copy = xstrdup(string);
    char *state = NULL;
    for (char *piece = strtok_r(copy, separators, &state); piece;
         piece = strtok_r(NULL, separators, &state)) {
        const char *trimmed = trim(piece);
        if (*trimmed)
            strings_add(list, trimmed);
    }
    free(copy);
}

char *strings_join(const struct strings *list, const char *separator) {
    struct text text = {0};
    for (size_t i = 0; i < list->count; i++)
        text_addf(&text, "%s%s", i ? separator : "", list->items[i]);
    return text_take(&text);
}

void strings_free(struct strings *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct strings){0};
}

bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static char *replace(const char *string, const char *old, const char *replacement, bool words_only) {
    struct text text = {0};
    const char *rest = string;
    for (const char *at; (at = strstr(rest, old)); rest = at + strlen(old)) {
        bool is_part = (at > string && is_word_character(at[-1])) || is_word_character(at[strlen(old)]);
        text_add_bytes(&text, rest, (size_t)(at - rest));
        text_add(&text, words_only && is_part ? old : replacement);
    }
    text_add(&text, rest);
    return text_take(&text);
}

char *replace_all(const char *string, const char *old, const char *replacement) {
    return replace(string, old, replacement, false);
}

char *replace_word(const char *string, const char *old, const char *replacement) {
    return replace(string, old, replacement, true);
}

char *trim(char *string) {
    while (isspace((unsigned char)*string))
        string++;
    size_t length = strlen(string);
    while (length && isspace((unsigned char)string[length - 1]))
        string[--length] = '\0';
    return string;
}

bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool is_qualified_name(const char *string, const char *separator) {
    for (;;) {
        if (!isalpha((unsigned char)*string) && *string != '_')
            return false;
        while (isalnum((unsigned char)*string) || *string == '_')
            string++;
        if (!*string || !separator || !starts_with(string, separator))
            return !*string;
        string += strlen(separator);
    }
}

bool is_identifier(const char *string) {
    return is_qualified_name(string, NULL);
}

/* Levenshtein's, ignoring letter case and anything past 127 characters. */
static size_t edit_distance(const char *a, const char *b) {
    size_t row[128];
    size_t length = strnlen(b, COUNT_OF(row) - 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < COUNT_OF(row) - 1; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replace = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]));
            size_t skip = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replace < skip ? replace : skip;
        }
    }
    return row[length];
}

void suggest(struct suggestion *suggestion, const char *valid) {
    size_t distance = edit_distance(suggestion->wrong, valid);
    if (strlen(suggestion->wrong) > 2 && strcasestr(valid, suggestion->wrong) && distance > 2)
        distance = 2; /* A shortened name. */
    if (!suggestion->hint[0] || distance < suggestion->distance) {
        suggestion->distance = distance;
        snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%s'?", valid);
    }
}
