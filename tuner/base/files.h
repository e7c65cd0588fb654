/* Whole files and folders. */
#pragma once

#include "tuner/base/error.h"
#include "tuner/base/text.h"

/* The caller frees the contents, which end in a NUL that `length` (optional) doesn't count. */
char *file_read(const char *path, size_t limit, size_t *length, struct error *error);
/* Readers see the old contents or the new, never a part. A device or pipe is written in place. */
bool file_write(const char *path, const void *bytes, size_t length, struct error *error);
/* Fails as file_write() would, and changes nothing. */
bool file_check_writable(const char *path, struct error *error);
bool is_sqlite_file(const char *path);
bool file_exists(const char *path);
bool is_folder(const char *path);
bool is_same_file(const char *a, const char *b);
bool folder_create(const char *path, struct error *error);
/* A symbolic link, in place of any that is there. */
bool link_create(const char *folder, const char *name, const char *target, struct error *error);
void folder_remove(const char *path);
/* Appends the paths of the entries that end in `suffix`, sorted. Hidden entries are left out. */
void folder_list(const char *path, const char *suffix, struct strings *paths);
char *path_parent(const char *path);
/* What follows the last slash, and what follows the last dot of that, or "". Both point into the path. */
const char *path_name(const char *path);
const char *path_extension(const char *path);

const char *own_executable(void);
/* A path under the folder that holds search_spaces/, kernels/ and exporters/, which is found from the
 * executable. */
char *data_path(const char *relative);
