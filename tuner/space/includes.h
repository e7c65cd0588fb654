/* A space file with the files that it includes, as one list of entries. An entry takes the place of one of
 * the same name from an earlier file. */
#pragma once

#include "tuner/base/text.h"
#include "tuner/space/ini_file.h"

enum { LARGEST_SPACE_FILE = 1 << 20 };

struct placed_entry {
    struct ini_entry entry; /* Its strings are borrowed from its file. */
    const char *path;
    size_t order; /* How many entries were read before it. */
};

/* Starts zeroed. */
struct assembly {
    struct placed_entry *entries;
    size_t count;
    size_t read_count; /* With those that others have replaced. */
    struct ini_file *files;
    size_t file_count;
    struct strings paths;
    struct text text;
};

/* As if `path` held this text. Free the assembly after a failure too. */
bool assembly_read(struct assembly *assembly, const char *path, const char *text, size_t length,
                   struct error *error);
void assembly_free(struct assembly *assembly);

/* The full path of a file that lies beside `neighbour`, or else in that folder of cubtune's own; or null. */
char *locate_beside(const char *neighbour, const char *name, const char *shipped_folder);
