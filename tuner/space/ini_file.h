/* INI files as a list of entries with line numbers. Takes a byte-order mark, CRLF, indentation, comments
 * after
 * `#` or `;`, lines of any length, and a backslash that continues a line. A repeated key is an error. */
#pragma once

#include "tuner/base/error.h"

#include <stddef.h>

struct ini_heading {
    char *section; /* The first word between the brackets, in lower case. */
    char *detail;  /* What follows that word. */
    int line;
};

struct ini_entry {
    const char *section; /* These two are its heading's. */
    const char *detail;
    char *key;
    char *value;
    int section_line;
    int line;
};

struct ini_file {
    struct ini_entry *entries;
    size_t count;
    struct ini_heading *headings;
    size_t heading_count;
};

/* `path` is for messages. Free the file after a failure too. */
bool ini_read(struct ini_file *file, const char *path, const char *text, size_t length, struct error *error);
void ini_free(struct ini_file *file);
