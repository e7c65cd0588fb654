/* Growing strings, lists of strings, and spelling help. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Starts zeroed. */
struct text {
    char *data;
    size_t length;
    size_t capacity;
};

void text_add_bytes(struct text *text, const char *bytes, size_t length);
void text_add(struct text *text, const char *string);
void text_addf(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds the separator unless the text is empty. */
void text_separate(struct text *text, const char *separator);
/* Hands the string, never null, to the caller, and leaves the text empty. */
char *text_take(struct text *text) __attribute__((returns_nonnull));

char *xformat(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Owns its items. Starts zeroed. */
struct strings {
    char **items;
    size_t count;
};

void strings_add(struct strings *list, const char *item);
void strings_add_owned(struct strings *list, char *item);
/* The count if the item is absent. */
size_t strings_find(const struct strings *list, const char *item);
bool strings_contain(const struct strings *list, const char *item);
/* Appends the trimmed, non-empty pieces between any of the separators. */
void strings_split(struct strings *list, const char *string, const char *separators);
char *strings_join(const struct strings *list, const char *separator);
void strings_free(struct strings *list);

char *replace_all(const char *string, const char *old, const char *replacement);
/* Only where it is a whole identifier. */
char *replace_word(const char *string, const char *old, const char *replacement);
bool is_word_character(char c);
/* In place; returns the start of what is left. */
char *trim(char *string);
bool starts_with(const char *string, const char *prefix);
bool is_identifier(const char *string);
/* Identifiers joined by the separator, as in "a.b" or "a::b". */
bool is_qualified_name(const char *string, const char *separator);

/* Finds the valid name nearest to a misspelt one. Offer each valid name, then print `hint`. */
struct suggestion {
    const char *wrong;
    size_t distance;
    char hint[160];
};

void suggest(struct suggestion *suggestion, const char *valid);
