/* Finding one's way in C++ source, as far as CUB's headers need it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A copy of the same length, with spaces in place of comments, literals and preprocessor directives. */
char *cpp_code_only(const char *source);

/* These take such a copy. */
const char *cpp_skip_space(const char *at);
/* The bracket that closes the one at `open`; the end of the text if there is none. */
const char *cpp_closing(const char *open);
/* The first occurrence of a whole identifier from `from` up to `end`, or null. */
const char *cpp_find_word(const char *from, const char *end, const char *word);
