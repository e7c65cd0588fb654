/* Text that fits the terminal. */
#pragma once

#include "tuner/base/text.h"

/* $COLUMNS, or else the terminal's width, or else 100. */
size_t terminal_width(void);
/* Appends the pieces of one line, each at most `width` bytes long. It breaks at a space, but not between an
 * option and its value; within a word that is too long, after a comma, dot or equals sign. */
void wrap_line(const char *line, size_t width, struct strings *pieces);
/* A copy in which long lines go on below, indented as they began. */
char *wrap_text(const char *text, size_t width);
